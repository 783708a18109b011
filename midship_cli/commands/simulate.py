"""`midship simulate`."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import FairJob
from midship_cli.batch.selection import Selection, deal_options
from midship_cli.players.naming import find_player
from midship_cli.store.database import command_on
from midship_cli.store.deals import DealGroup
from solver import InputError
from solver.play import EXPERT

log = logging.getLogger(__name__)


@click.command()
@click.option(
    "--player",
    "names",
    type=options.PLAYER,
    multiple=True,
    default=[EXPERT],
    help="expert, casual, or your own module:function. Repeatable.",
)
@click.option(
    "--face-down",
    type=options.FACE_DOWN,
    multiple=True,
    help="Face-down cards in each pile. Repeatable.  [default: the game's own]",
)
@options.effort
@deal_options
@batch_options
def simulate(names: Sequence[str], face_down: Sequence[int], effort: int, **given: Any) -> None:
    """Play many deals without peeking, and store the scores.

    \b
      midship simulate --count 1000
      midship simulate --player expert --player casual --player mine:choose
      midship simulate --game midshipman --face-down 0 --face-down 3

    Each deal is played once, with no undo. Stopping and resuming work as in `solve`.
    """
    selection, chosen = Selection.taken_from(given, tuple(face_down)), BatchOptions(**given)
    players = [find_player(name, effort) for name in dict.fromkeys(names)]
    groups = selection.groups(chosen.db)
    work = {
        FairJob(_with_hidden(group, hidden), hidden, player): groups[group]
        for group, hidden in _playable(groups, face_down)
        for player in players
    }
    run_batch(work, chosen)
    click.echo(f"Next: {command_on(chosen.db, 'report')}")


def _playable(groups: Iterable[DealGroup], counts: Sequence[int]) -> list[tuple[DealGroup, int]]:
    wanted = [(group, hidden) for group in groups for hidden in counts or [group.rules.face_down]]
    unfit = {
        (group, hidden): f"{group.rules.name} with {hidden} face down: {objection}"
        for group, hidden in wanted
        if (objection := _objection(group, hidden))
    }
    if not (playable := [each for each in wanted if each not in unfit]):
        raise InputError(f"cannot play {'; or '.join(unfit.values())}")
    for reason in unfit.values():
        log.warning("Skipping %s.", reason)
    return playable


def _objection(group: DealGroup, hidden: int) -> str | None:
    if hidden >= group.rules.depth:
        return f"its piles hide at most {group.rules.depth - 1}"
    if group.own and _with_hidden(group, hidden) != group:
        return "a face-down card stops a run, so your own deals keep those that they have"
    return None


def _with_hidden(group: DealGroup, hidden: int) -> DealGroup:
    """Face-down cards stop runs, so with runs another count makes another game."""
    rules = group.rules
    return group._replace(rules=replace(rules, face_down=hidden)) if rules.runs else group
