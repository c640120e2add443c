"""Code shortlists, a language model chooses and words, and code checks. Nothing here sends."""

# Raise this whenever the same articles and answers would give other packets or other events.
METHOD = 1
