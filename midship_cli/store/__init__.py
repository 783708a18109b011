"""The SQLite store. `database` opens it, `schema` makes it, and each table has a module."""
