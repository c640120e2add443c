"""Polite and guarded fetching."""
