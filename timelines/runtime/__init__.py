"""Processes: the supervisor, its workers, their logs and their metrics."""
