"""Searches the archive, and writes the timeline of a query."""
