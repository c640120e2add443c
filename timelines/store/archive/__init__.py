"""The articles, with their index and their totals."""
