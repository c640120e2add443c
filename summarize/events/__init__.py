"""Articles to dated passages, and a day's passages to evidence."""
