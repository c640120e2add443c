"""The sources, and the links that they listed."""
