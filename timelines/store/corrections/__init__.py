"""What users have decided."""
