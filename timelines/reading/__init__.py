"""Views of a timeline, each from one snapshot."""
