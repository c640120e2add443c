"""Builds rows to train the filter on: what Wikipedia cites, and what it passed over."""
