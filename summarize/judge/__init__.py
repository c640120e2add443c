"""The learned models, and how they are fitted. They see signs, never articles."""
