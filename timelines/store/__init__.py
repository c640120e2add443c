"""The store, on SQLite or PostgreSQL: a module of queries for each kind of record."""
