"""The SQLite store. `database` opens it, `schema` makes it, and `table` reads and writes rows."""
