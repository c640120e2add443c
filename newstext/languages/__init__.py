"""The language of a text, and the sentences, day words and stems of six beside English."""
