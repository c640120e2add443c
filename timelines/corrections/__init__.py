"""What users change: entries, articles and outlets."""
