"""Carries requests to the editor, and its answers to the timelines."""
