"""Dates as publishers, programs and people write them."""
