"""The database: SQL and numbered migrations."""
