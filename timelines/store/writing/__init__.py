"""A name's days, drafts, standing timeline and announcements."""
