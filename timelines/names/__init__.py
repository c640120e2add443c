"""The names that are followed: tracking them, finding them in articles, and explaining why."""
