"""Corpora with journalists' timelines, and the metrics that compare ours with them."""
