"""The store as DataFrames, for the report."""

from collections.abc import Iterable, Sequence

import pandas as pd

from midship_cli.store import fair_games, runs, verdicts
from midship_cli.store.database import Database, Row, empty_store_error
from reports.dataset import OUTCOMES, PROOFS, Dataset, FairSample, Game
from solver import GAMES, InputError, Rules, parse_game


def load_dataset(database: Database, chosen: Sequence[Rules]) -> Dataset:
    """Everything stored about the chosen games, or about all of them if none is chosen."""
    solved, settings = verdicts.games(database), fair_games.settings(database)
    stored = {*solved, *(setting.game for setting in settings)}
    if not stored:
        raise empty_store_error(database.path)
    for rules in chosen:
        if rules.name not in stored:
            raise InputError(
                f"the store holds no {rules.name} deals: run `midship solve --game {rules.name}`"
            )
    # Colours follow this order, so that choosing games does not change them. Indian comes
    # second because every game is compared with the first, and that pair is the headline.
    order = list(dict.fromkeys(["midshipman", "indian", *GAMES, *sorted(stored)]))
    wanted = {rules.name for rules in chosen} or stored
    names = [name for name in order if name in wanted]
    return Dataset(
        games={name: _game(name, order.index(name)) for name in names},
        results={name: _results(database, name) for name in names if name in solved},
        fair=[
            FairSample(*setting, _frame(fair_games.pages(database, setting), ["won", "score"]))
            for name in names
            for setting in settings
            if setting.game == name
        ],
        runs=pd.DataFrame(runs.all_runs(database), columns=list(runs.Run._fields), dtype=object),
    )


def _game(name: str, order: int) -> Game:
    rules = parse_game(name)
    return Game(name, order, rules.as_dict(), rules.in_words)


def _results(database: Database, game: str) -> pd.DataFrame:
    return _frame(verdicts.pages(database, game), verdicts.COLUMNS)


def _frame(pages: Iterable[list[Row]], columns: Sequence[str]) -> pd.DataFrame:
    parts = []
    for page in pages:
        part = pd.DataFrame(page, columns=["seed", *columns])
        seeds = [int(row[0]) for row in page]
        # Python's own integers where int64 would overflow; never floats, which would round.
        part["seed"] = pd.Series(seeds, dtype="int64" if seeds[-1] < 2**62 else object)
        if "outcome" in columns:
            part = part.astype(
                {
                    "outcome": pd.CategoricalDtype(list(OUTCOMES)),
                    "moves": "Int32",
                    "proof": pd.CategoricalDtype(list(PROOFS)),
                }
            )
        parts.append(part)
    return pd.concat(parts, ignore_index=True)
