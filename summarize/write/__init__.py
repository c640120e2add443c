"""A day's evidence to a line for each of its events."""
