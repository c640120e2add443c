"""Measures screening, and trains the models that judge findings."""
