"""The SQLite store. `database` opens it; `verdicts`, `fair_games` and `runs` own its tables."""
