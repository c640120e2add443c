"""Connections, tables and locks, alike on SQLite and PostgreSQL."""
