"""A web page to its article."""
