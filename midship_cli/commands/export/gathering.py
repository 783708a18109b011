"""Gathering from the store what an export says of the chosen deals. Each returns how many."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO

from midship_cli.commands.export.choosing import Request, choose_losses, choose_wins
from midship_cli.formats.export import LOST, NUMBERED, OWN, Entry, Win, write_export
from midship_cli.store.database import Database, in_blocks
from midship_cli.store.line_codec import decode_line
from midship_cli.store.plays import FAIR_GAMES, FairSetting
from midship_cli.store.verdicts import RESULTS
from midship_cli.system.reading import blaming
from solver import InputError, deal
from solver.game.deals import seed_to_json
from solver.play import EXPERT


def write_losses(stream: IO[str], database: Database, request: Request) -> int:
    losses, rules = choose_losses(database, request.group, request.limit), request.group.rules
    entries = (loss.entry(deal(seed, rules)) for seed, loss in losses.items())
    write_export(stream, LOST, rules, {}, list(map(seed_to_json, losses)), entries)
    return len(losses)


def write_wins(stream: IO[str], database: Database, request: Request, details: bool) -> int:
    wanted, group = request.resolved(database), request.group
    names, solver_version = choose_wins(database, wanted)
    chosen = {
        "difficulty": wanted.difficulty,
        "fair_won": wanted.fair and _fair_fields(wanted.fair),
        "difficulty_by": wanted.graded * "win_chance",
    }
    about = {"solver_version": solver_version} | {k: value for k, value in chosen.items() if value}
    entries = _entries(database, wanted, names) if details else None
    kind = OWN if group.own else NUMBERED
    write_export(stream, kind, group.rules, about, list(names.values()), entries)
    return len(names)


def _fair_fields(setting: FairSetting) -> Entry:
    """The expert goes unnamed, as it did when it was the only player."""
    _, face_down, effort, version, player = setting
    named = {} if player == EXPERT else {"player": player}
    return {"face_down": face_down, "effort": effort, "player_version": version, **named}


def _entries(database: Database, wanted: Request, seeds: Iterable[int]) -> Iterator[Entry]:
    group, settings = wanted.group, wanted.settings_in(database)
    damaged = f"the store {database.path} is damaged, so nothing was exported: {group.label}"
    for in_order in in_blocks(seeds):
        block, fair_play = sorted(in_order), defaultdict(list)
        for setting in settings:
            for seed, won, score in FAIR_GAMES.find(database, setting, block):
                fair_play[seed].append(_fair_fields(setting) | {"won": bool(won), "score": score})
        results = {each.seed: each for each in RESULTS.find(database, (group.key,), block)}
        deals = group.deals(database, block)
        for seed in in_order:
            with blaming(f"{damaged} {deals[seed].name}"):
                if not (result := results.get(seed)):
                    raise InputError("its result is missing")
                line, chance = decode_line(result.line), wanted.chances.get(seed)
                win = Win(line, result.positions, result.solver_version, fair_play[seed], chance)
                yield win.entry(deals[seed].position(group.rules))
