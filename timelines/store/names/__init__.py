"""The followed names, and the articles that match them."""
