"""What counts against a name: findings, verdicts for a list of names, dismissals and alerts."""
