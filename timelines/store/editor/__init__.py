"""What the editor is asked, what it answered, and what came of that."""
