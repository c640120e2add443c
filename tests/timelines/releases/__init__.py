"""A data folder from each stored format. Released ones are never written again."""
