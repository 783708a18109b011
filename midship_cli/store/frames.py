"""The store as DataFrames, for the report and for `midship_cli.load`."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import plays, runs, verdicts
from midship_cli.store.database import Database, Row, command_on, open_store
from midship_cli.store.deals import DealGroup, count_own
from midship_cli.store.plays import FAIR_GAMES, TIP_GAMES, FairSetting, WhyRun
from midship_cli.store.proof_tries import PROOF_TRIES
from midship_cli.store.runs import RunKind
from midship_cli.store.table import DealTable
from midship_cli.store.verdicts import RESULTS
from reports import glance, sheets
from reports.dataset import OUTCOMES, Dataset, Game, Played, Run, Sample, Shell, Solved
from reports.sampling import AnySample, on_shared_seeds
from reports.titles import name_games, name_player
from solver import GAMES, Answer, Build, InputError, Proof, Rules, parse_game
from solver.game.naming import steps_between
from solver.play import CASUAL, EXPERT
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
    "proof": pd.CategoricalDtype([each.value for each in Proof]),
    "won_by_prove": "bool",
}
_TRY_TYPES = {
    "answer": pd.CategoricalDtype([each.value for each in Answer]),
    "conflicts": "Int32",
    "seconds": "float64",
}


class Frames(NamedTuple):
    """Each has the columns of the report's CSV file of the same name."""

    results: pd.DataFrame
    fair_games: pd.DataFrame
    own_results: pd.DataFrame
    own_fair_games: pd.DataFrame
    games: pd.DataFrame


def load_frames(path: str | os.PathLike[str]) -> Frames:
    with open_store(Path(path)) as database:
        dataset = _Reader(database, _stored_games(database)).verdicts_and_games()
    kinds = (sheets.results, sheets.fair_games)
    every = [
        *(kind(dataset, own) for own in (False, True) for kind in kinds),
        glance.sheet(dataset),
    ]
    return Frames(*(each.frame() for each in every))


def load_dataset(database: Database, chosen: Sequence[Rules], out: Path) -> Dataset:
    """Everything stored about the chosen games, or about all of them if none is chosen."""
    stored = _stored_games(database)
    if not stored and database.query("SELECT 1 FROM grades LIMIT 1"):
        raise InputError(
            f"the store {database.path} holds only grades, which a report leaves out: "
            "`midship grade --json` lists them, and `midship solve` adds verdicts"
        )
    verdicts.check_stored(database, chosen, stored)
    chosen = [rules for rules in stored if rules in (chosen or stored)]
    reader = _Reader(database, chosen, str(out))
    routes = filter(None, map(reader.route, plays.why_runs(database)))
    tips = [each for each in map(reader.tips, reader.games.values()) if len(each.rows)]
    only = [
        word for rules in chosen if len(chosen) < len(stored) for word in ("--game", rules.name)
    ]
    shell = reader.nothing.shell._replace(only=only)
    return replace(reader.verdicts_and_games(), shell=shell, tips=tips, routes=list(routes))


def load_tips(database: Database, rules: Rules, seeds: SeedSet) -> Dataset:
    reader = _Reader(database, [rules])
    return replace(reader.nothing, tips=[_only(reader.tips(reader.games[rules]), seeds)])


def load_route(database: Database, why_run: WhyRun, seeds: SeedSet) -> Dataset:
    reader = _Reader(database, _steps_of(why_run))
    steps = [
        (_only(solved, seeds), _only(played, seeds)) for solved, played in reader.route(why_run)
    ]
    return replace(reader.nothing, routes=[steps])


class _Reader:
    def __init__(self, database: Database, games: Sequence[Rules], folder: str = "") -> None:
        self._database, self._runs = database, runs.all_runs(database)
        self.games = {game.rules: game for game in name_games(games)}
        shell = Shell(partial(command_on, database.path), folder)
        self.nothing = Dataset(list(self.games.values()), shell)
        settings = plays.fair_settings(database)
        self._settings = [s for s in settings if DealGroup.from_key(s.game).rules in self.games]
        self._settings.sort(key=lambda s: (s.player != EXPERT, s.player != CASUAL, s.player))

    def verdicts_and_games(self) -> Dataset:
        numbered, own = (list(self._samples(own)) for own in (False, True))
        return replace(
            self.nothing,
            solved=[each for each in numbered if isinstance(each, Solved)],
            played=[each for each in numbered if isinstance(each, Played)],
            own_solved=[each for each in own if isinstance(each, Solved)],
            own_played=[each for each in own if isinstance(each, Played)],
            own_counts={game: count_own(self._database, game.rules) for game in self.nothing.games},
        )

    def tips(self, game: Game) -> Sample:
        rows = self._frame(TIP_GAMES, (game.name, CASUAL_VERSION), {"wins": "int8"})
        kind = RunKind("tips", game.name, game.rules.face_down, CASUAL, CASUAL_VERSION)
        return Sample(game, rows, self._runs_of(kind))

    def route(self, why_run: WhyRun) -> list[tuple[Solved, Played]]:
        """On the seeds that every step has both solved and played. Empty if there are none."""
        steps = _steps_of(why_run)
        if steps[0] not in self.games or steps[-1] not in self.games:
            return []
        # The steps between are shown even if they are not among the chosen games.
        games = {
            each.rules: each for each in name_games(list(dict.fromkeys([*self.games, *steps])))
        }
        samples: list[Any] = []
        for game in map((games | self.games).__getitem__, steps):
            setting = FairSetting(game.name, game.rules.face_down, *why_run[2:], EXPERT)
            samples += [self._solved(game, game.name), self._played(game, setting)]
        shared = on_shared_seeds(*samples)
        return list(zip(shared[::2], shared[1::2], strict=True)) if len(shared[0].rows) else []

    def _samples(self, own: bool) -> Iterator[Sample]:
        solved = verdicts.groups(self._database)
        for group, game in ((DealGroup(rules, own), game) for rules, game in self.games.items()):
            names = self._ids(group)
            if group in solved:
                yield _named(self._solved(game, group.key), names)
            for setting in (each for each in self._settings if each.game == group.key):
                yield _named(self._played(game, setting), names)

    def _solved(self, game: Game, key: str) -> Solved:
        rows = self._frame(RESULTS, (key,), _RESULT_TYPES)
        tries = self._frame(PROOF_TRIES, (key,), _TRY_TYPES).set_index("seed").reindex(rows.seed)
        for name, column in tries.items():
            rows[f"proof_{name}"] = column.array
        return Solved(game, rows, self._runs_of(RunKind("solve", key, game.rules.face_down)))

    def _played(self, game: Game, setting: FairSetting) -> Played:
        key, face_down, effort, version, name = setting
        everyone = {(s.player, s.player_version, s.effort) for s in (*self._settings, setting)}
        rows = self._frame(FAIR_GAMES, setting, {"won": "int64", "score": "int64"})
        made_by = self._runs_of(RunKind("simulate", key, face_down, name, version, effort))
        return Played(game, rows, made_by, face_down, name_player(name, version, effort, everyone))

    def _runs_of(self, kind: RunKind) -> list[Run]:
        alike = (run for run in self._runs if run.kind._replace(budget=0) == kind)
        return [Run(run.kind.budget, *run[1:]) for run in alike]

    def _ids(self, group: DealGroup) -> pd.DataFrame:
        ids = group.ids(self._database)
        return pd.DataFrame({"seed": list(ids), "id": pd.Series(list(ids.values()), dtype=object)})

    def _frame(self, table: DealTable[Any], setting: Row, types: Mapping[str, Any]) -> pd.DataFrame:
        def typed(page: list[Row]) -> pd.DataFrame:
            seeds = [int(row[0]) for row in page]
            # Python's own integers where int64 would overflow; never floats, which would round.
            seed = pd.Series(seeds, dtype=object if seeds and seeds[-1] >= 2**62 else "int64")
            rows = pd.DataFrame(page, columns=["seed", *types], dtype=object)
            return rows.assign(seed=seed).astype(types)

        parts = list(map(typed, table.pages(self._database, setting, list(types))))
        return pd.concat(parts or [typed([])], ignore_index=True)


def _stored_games(database: Database) -> list[Rules]:
    played = (setting.game for setting in plays.fair_settings(database))
    tried = (game for game, version in TIP_GAMES.settings(database) if version == CASUAL_VERSION)
    groups = (*verdicts.groups(database), *map(DealGroup.from_key, [*played, *tried]))
    return sorted({group.rules for group in groups}, key=_place)


def _place(rules: Rules) -> tuple[object, ...]:
    named = _NAMED_ORDER.index(rules) if rules in _NAMED_ORDER else len(_NAMED_ORDER)
    return named, list(Build).index(rules.build), *astuple(rules)


def _steps_of(why_run: WhyRun) -> list[Rules]:
    return steps_between(parse_game(why_run.from_game), parse_game(why_run.to_game))


def _only(sample: AnySample, seeds: SeedSet) -> AnySample:
    wanted = np.array([int(seed) in seeds for seed in sample.rows.seed], dtype=bool)
    return sample.where(wanted, picked=seeds.listed)


def _named(sample: AnySample, names: pd.DataFrame) -> AnySample:
    """Own deals get their ids in place of their numbers, and are put in order of id."""
    if names.empty:
        return sample
    return replace(sample, rows=names.merge(sample.rows, on="seed").drop(columns="seed"))
