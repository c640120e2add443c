"""Finds articles, names and entries by their words."""
