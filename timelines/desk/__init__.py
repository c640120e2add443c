"""The timelines: writing, reading and correcting them, and the brief."""
