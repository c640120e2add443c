"""Who is told by webhook or mail, and what they are still owed."""
