"""Where a text names an entity, and what kind of thing a name is."""
