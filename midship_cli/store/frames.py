"""The store as DataFrames, for the report."""

import functools
from collections.abc import Container, Mapping, Sequence
from typing import Any

import pandas as pd

from midship_cli.players import CASUAL, EXPERT
from midship_cli.seeds.sets import SeedSet
from midship_cli.store import experiments, fair_games, own_deals, runs, verdicts
from midship_cli.store.database import Database, Row, empty_store_error
from midship_cli.store.deal_groups import DealGroup
from midship_cli.store.experiments import TIP_GAMES, WhyRun
from midship_cli.store.fair_games import FAIR_GAMES, Setting
from midship_cli.store.table import Table
from midship_cli.store.verdicts import RESULTS
from reports.dataset import OUTCOMES, PROOFS, Dataset, FairSample, Step
from solver import GAMES, Build, InputError, Rules, parse_game
from solver.game.variations import steps_between
from solver.play.casual import CASUAL_VERSION

# Every game is compared with the first, and Midshipman against Indian is the headline.
_NAMED_ORDER = list(dict.fromkeys([GAMES["midshipman"], GAMES["indian"], *GAMES.values()]))
_RESULT_TYPES = {
    "outcome": pd.CategoricalDtype(list(OUTCOMES)),
    "positions": "int64",
    "budget": "int64",
    "moves": "Int32",
    "best_score": "int64",
    "seconds": "float64",
    "solver_version": "int32",
    "proof": pd.CategoricalDtype(list(PROOFS)),
    "won_by_prove": "bool",
}


def load_dataset(database: Database, chosen: Sequence[Rules]) -> Dataset:
    """Everything stored about the chosen games, or about all of them if none is chosen."""
    solved, settings = verdicts.groups(database), fair_games.settings(database)
    tried = [game for game, version in TIP_GAMES.settings(database) if version == CASUAL_VERSION]
    others = map(DealGroup.from_key, [*(setting.game for setting in settings), *tried])
    stored = {group.rules for group in (*solved, *others)}
    if not stored and database.query("SELECT 1 FROM grades LIMIT 1"):
        raise InputError(
            f"the store {database.path} holds only grades, which a report leaves out: "
            "`midship grade --json` lists them, and `midship solve` adds verdicts"
        )
    if not stored:
        raise empty_store_error(database.path)
    for name in (rules.name for rules in chosen if rules not in stored):
        raise InputError(f"the store holds no {name} deals: run `midship solve --game {name}`")
    games = {rules.name: rules for rules in sorted(chosen or stored, key=_place)}
    settings.sort(key=lambda each: (each.player != EXPERT, each.player != CASUAL, each.player))
    results, fair = _kept(database, games, solved, settings, own=False)
    compared = (
        load_steps(database, why_run)
        for why_run in experiments.why_runs(database)
        if {why_run.from_game, why_run.to_game} <= games.keys()
    )
    return Dataset(
        games,
        results,
        fair,
        _runs(database),
        *_kept(database, games, solved, settings, own=True),
        own_counts={
            name: own_deals.count(database, DealGroup(games[name], True)) for name in games
        },
        tips={
            name: _frame(database, TIP_GAMES, (name, CASUAL_VERSION), {"wins": "int64"})
            for name in games
            if name in tried
        },
        walks=[steps for steps in compared if len(steps[0].results)],
    )


def load_steps(database: Database, why_run: WhyRun, only: SeedSet | None = None) -> list[Step]:
    steps = []
    for rules in steps_between(parse_game(why_run.from_game), parse_game(why_run.to_game)):
        setting = Setting(
            rules.name, rules.face_down, why_run.effort, why_run.player_version, EXPERT
        )
        steps.append(Step(rules, _results(database, rules.name), _played(database, setting)))
    seeds = functools.reduce(set.intersection, (set(f.seed) for step in steps for f in step[1:]))
    shared = [seed for seed in seeds if only is None or int(seed) in only]
    return [
        Step(rules, *(each[each.seed.isin(shared)].reset_index(drop=True) for each in frames))
        for rules, *frames in steps
    ]


def _place(rules: Rules) -> tuple[object, ...]:
    named = _NAMED_ORDER.index(rules) if rules in _NAMED_ORDER else len(_NAMED_ORDER)
    return named, list(Build).index(rules.build), rules.piles, rules.depth, rules.face_down


def _kept(
    database: Database,
    games: Mapping[str, Rules],
    solved: Container[DealGroup],
    settings: Sequence[Setting],
    own: bool,
) -> tuple[dict[str, pd.DataFrame], list[FairSample]]:
    """The results and the fair games of numbered deals, or of own deals."""
    results, fair = {}, []
    for name, group in ((name, DealGroup(rules, own)) for name, rules in games.items()):
        ids = own_deals.ids(database, group)
        if group in solved:
            results[name] = _named(_results(database, group.key), ids)
        for setting in (setting for setting in settings if setting.game == group.key):
            fair.append(FairSample(name, *setting[1:], _named(_played(database, setting), ids)))
    return results, fair


def _named(rows: pd.DataFrame, ids: Mapping[int, object]) -> pd.DataFrame:
    """Own deals get their ids in place of their numbers, and are put in order of id."""
    if not ids:
        return rows
    names = pd.DataFrame({"seed": list(ids), "id": pd.Series(list(ids.values()), dtype=object)})
    return names.merge(rows, on="seed").drop(columns="seed")


def _runs(database: Database) -> pd.DataFrame:
    rows = [(*kind, *rest) for kind, *rest in runs.all_runs(database)]
    frame = pd.DataFrame(rows, columns=list(runs.COLUMNS), dtype=object)
    return frame.infer_objects().astype({"first_seed": object, "last_seed": object})


def _results(database: Database, game: str) -> pd.DataFrame:
    return _frame(database, RESULTS, (game,), _RESULT_TYPES)


def _played(database: Database, setting: Setting) -> pd.DataFrame:
    return _frame(database, FAIR_GAMES, setting, {"won": "int64", "score": "int64"})


def _frame(
    database: Database, table: Table[Any], setting: Row, types: Mapping[str, Any]
) -> pd.DataFrame:
    def typed(page: list[Row]) -> pd.DataFrame:
        seeds = [int(row[0]) for row in page]
        # Python's own integers where int64 would overflow; never floats, which would round.
        seed = pd.Series(seeds, dtype=object if seeds and seeds[-1] >= 2**62 else "int64")
        return pd.DataFrame(page, columns=["seed", *types]).assign(seed=seed).astype(types)

    parts = list(map(typed, table.pages(database, setting, list(types))))
    return pd.concat(parts or [typed([])], ignore_index=True)
