"""The store's tables, as the numbered steps that make them.

A store's `user_version` is the number of steps that it has had. A new store takes every step, so it
cannot differ from an upgraded one. A released step never changes: add another.
Key columns come first: otherwise some versions of SQLite report a sound table as damaged.
"""

APPLICATION_ID = 0x4D534850  # "MSHP"

_FIRST_TABLES = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE results (
        game TEXT NOT NULL,
        seed TEXT NOT NULL,
        outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'budget_exceeded')),
        positions INTEGER NOT NULL,
        budget INTEGER NOT NULL,
        moves INTEGER,
        best_score INTEGER NOT NULL,
        seconds REAL NOT NULL,
        solver_version INTEGER NOT NULL,
        line_id INTEGER REFERENCES lines,
        PRIMARY KEY (game, seed)
    ) WITHOUT ROWID""",
    "CREATE TABLE lines (id INTEGER PRIMARY KEY, moves BLOB NOT NULL)",
    """CREATE TABLE fair_games (
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        effort INTEGER NOT NULL,
        player_version INTEGER NOT NULL,
        seed TEXT NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        PRIMARY KEY (game, face_down, effort, player_version, seed)
    ) WITHOUT ROWID""",
    """CREATE TABLE runs (
        command TEXT NOT NULL,
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        work INTEGER NOT NULL,
        listed INTEGER NOT NULL,
        first_seed TEXT NOT NULL,
        last_seed TEXT NOT NULL,
        finished INTEGER NOT NULL,
        PRIMARY KEY (command, game, face_down, work, listed, first_seed, last_seed)
    ) WITHOUT ROWID""",
)

_PROOFS = (
    "ALTER TABLE results ADD COLUMN proof TEXT",
    "UPDATE results SET proof = 'exhaustive' WHERE outcome = 'lost'",
    """CREATE TABLE proof_tries (
        game TEXT NOT NULL,
        seed TEXT NOT NULL,
        answer TEXT NOT NULL CHECK (answer IN ('unsatisfiable', 'satisfiable', 'ran_out')),
        formula_version INTEGER NOT NULL,
        conflicts INTEGER NOT NULL,
        seconds REAL NOT NULL,
        PRIMARY KEY (game, seed)
    ) WITHOUT ROWID""",
)

# From here on, `game` may be `own:` and a game. `seed` is then a number in `own_deals`.
_PLAYERS_AND_OWN_DEALS = (
    "ALTER TABLE fair_games RENAME TO expert_games",
    """CREATE TABLE fair_games (
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        effort INTEGER NOT NULL,
        player_version INTEGER NOT NULL,
        player TEXT NOT NULL,
        seed TEXT NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        PRIMARY KEY (game, face_down, effort, player_version, player, seed)
    ) WITHOUT ROWID""",
    """INSERT INTO fair_games
        SELECT game, face_down, effort, player_version, 'expert', seed, won, score
        FROM expert_games""",
    "DROP TABLE expert_games",
    "ALTER TABLE runs RENAME TO earlier_runs",
    """CREATE TABLE runs (
        command TEXT NOT NULL,
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        work INTEGER NOT NULL,
        listed INTEGER NOT NULL,
        first_seed TEXT NOT NULL,
        last_seed TEXT NOT NULL,
        player TEXT NOT NULL,
        finished INTEGER NOT NULL,
        PRIMARY KEY (command, game, face_down, work, listed, first_seed, last_seed, player)
    ) WITHOUT ROWID""",
    """INSERT INTO runs
        SELECT command, game, face_down, work, listed, first_seed, last_seed,
            CASE command WHEN 'simulate' THEN 'expert' ELSE '' END, finished
        FROM earlier_runs""",
    "DROP TABLE earlier_runs",
    """CREATE TABLE own_deals (
        game TEXT NOT NULL,
        seed TEXT NOT NULL,
        id TEXT NOT NULL,
        cards BLOB NOT NULL,
        PRIMARY KEY (game, seed)
    ) WITHOUT ROWID""",
    """CREATE TABLE grades (
        game TEXT NOT NULL,
        player_version INTEGER NOT NULL,
        plays INTEGER NOT NULL,
        seed TEXT NOT NULL,
        wins INTEGER NOT NULL,
        PRIMARY KEY (game, player_version, plays, seed)
    ) WITHOUT ROWID""",
    """CREATE TABLE tip_games (
        game TEXT NOT NULL,
        player_version INTEGER NOT NULL,
        seed TEXT NOT NULL,
        wins INTEGER NOT NULL,
        PRIMARY KEY (game, player_version, seed)
    ) WITHOUT ROWID""",
    """CREATE TABLE walks (
        from_game TEXT NOT NULL,
        to_game TEXT NOT NULL,
        effort INTEGER NOT NULL,
        player_version INTEGER NOT NULL,
        PRIMARY KEY (from_game, to_game, effort, player_version)
    ) WITHOUT ROWID""",
)

# No table changes. But an earlier midship would misread a `lifting` loss or a win by `prove`.
_MORE_KINDS_OF_VERDICT = ()

_ONE_FACT_A_COLUMN = (
    "ALTER TABLE results ADD COLUMN won_by_prove INTEGER NOT NULL DEFAULT 0",
    "UPDATE results SET won_by_prove = 1 WHERE outcome = 'won' AND positions > budget",
    """CREATE TABLE search_tries (
        game TEXT NOT NULL,
        solver_version INTEGER NOT NULL,
        seed TEXT NOT NULL,
        budget INTEGER NOT NULL,
        PRIMARY KEY (game, solver_version, seed)
    ) WITHOUT ROWID""",
    """INSERT INTO search_tries
        SELECT game, solver_version, seed, budget FROM results WHERE outcome = 'budget_exceeded'""",
    "ALTER TABLE runs RENAME TO earlier_runs",
    """CREATE TABLE runs (
        command TEXT NOT NULL,
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        player TEXT NOT NULL,
        player_version INTEGER NOT NULL,
        effort INTEGER NOT NULL,
        budget INTEGER NOT NULL,
        listed INTEGER NOT NULL,
        first_seed TEXT NOT NULL,
        last_seed TEXT NOT NULL,
        finished INTEGER NOT NULL,
        PRIMARY KEY (command, game, face_down, player, player_version, effort, budget, listed,
            first_seed, last_seed)
    ) WITHOUT ROWID""",
    # `work` was a budget, the expert's effort, or another player's version. The expert's version
    # was not noted, so its run goes to each version that has games at that effort, or else to 2.
    """INSERT INTO runs
        SELECT command, game, face_down, player,
            CASE player WHEN 'expert' THEN coalesce(version, 2) WHEN '' THEN 0 ELSE work END,
            work * (player = 'expert'), work * (player = ''),
            listed, first_seed, last_seed, finished
        FROM earlier_runs LEFT JOIN (
            SELECT DISTINCT game, face_down, player, effort AS work, player_version AS version
            FROM fair_games WHERE player = 'expert'
        ) USING (game, face_down, player, work)""",
    "DROP TABLE earlier_runs",
    "ALTER TABLE walks RENAME TO why_runs",
)

_CUT_OFFS = (
    """CREATE TABLE cut_offs (
        game TEXT NOT NULL,
        budget INTEGER NOT NULL,
        conflicts INTEGER NOT NULL,
        seed TEXT NOT NULL,
        seconds REAL NOT NULL,
        PRIMARY KEY (game, budget, conflicts, seed)
    ) WITHOUT ROWID""",
    # A try with 0 conflicts was a cut-off. Its limit was not noted, so it gets the default.
    """INSERT INTO cut_offs
        SELECT game, 0, 300000, seed, seconds FROM proof_tries WHERE conflicts = 0""",
    "DELETE FROM proof_tries WHERE conflicts = 0",
)

_MEAN_SCORES = ("ALTER TABLE grades ADD COLUMN mean_score REAL",)

MIGRATIONS: list[tuple[str, ...]] = [
    _FIRST_TABLES,
    _PROOFS,
    _PLAYERS_AND_OWN_DEALS,
    _MORE_KINDS_OF_VERDICT,
    _ONE_FACT_A_COLUMN,
    _CUT_OFFS,
    _MEAN_SCORES,
]
