"""How well questions are answered, with and without an editor."""
