"""SQLite: all the SQL is here. Queries are plain functions, run inside Database.write or Database.read."""
