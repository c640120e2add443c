"""All that is particular to English: its words, its grammar, and what it lets an editor cut."""
