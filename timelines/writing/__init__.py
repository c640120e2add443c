"""Drafts a name's days, refreshes its standing timeline, and announces its news."""
