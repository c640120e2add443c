"""What users dismissed, and which articles were read for alerts."""
