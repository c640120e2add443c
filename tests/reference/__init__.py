"""Writes the manual's tables of routes, fields, messages and settings from the models.

`python -m tests.reference` puts them into the pages, between the comments that name them.
"""
