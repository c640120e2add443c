"""Tells subscribers outside the service of what has changed."""
