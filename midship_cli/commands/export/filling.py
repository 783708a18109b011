"""`export --fill`: solving, grading and playing seeds from 1 up until enough of them fit."""

import math
from itertools import takewhile

import click

from midship_cli.batch.command import BatchOptions, run_batch
from midship_cli.batch.jobs import FairJob, GradeJob, Job, SolveJob
from midship_cli.commands.export import choosing
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.players.naming import find_player
from midship_cli.store.database import open_store
from solver import InputError
from solver.play.casual import DEFAULT_PLAYS
from solver.play.fair import DEFAULT_EFFORT
from solver.search.solving import DEFAULT_BUDGET

_LEAST_ROUND = 20
_FAIR_TRIAL = 200  # Seeds, after which too low a yield stops it.
_SEEDS_A_FIT = 100  # At the lowest yield that is worth the wait.


def fill(request: choosing.Request, limit: int, chosen: BatchOptions) -> None:
    """Every round starts at seed 1 and has a size that the last one fixes, so a rerun resumes."""
    jobs, count = _jobs(request), min(max(limit, _LEAST_ROUND), _FAIR_TRIAL)
    with open_store(chosen.db, create=True):
        pass  # If it is refused, that is all that is said.
    while True:
        for verb, job in jobs.items():
            click.echo(f"{verb} {request.group.label} seeds 1-{count:,}.", err=True)
            progress = run_batch({job: SeedSet([range(1, count + 1)])}, chosen, quiet=True)
            if isinstance(job, GradeJob) and request.difficulty:  # Before the slower work.
                _check_yield(request, progress.tallies[job][request.difficulty], limit, count)
        if (found := _fitting(request, count, chosen)) >= limit:
            return
        _check_yield(request, found, limit, count)
        likely = math.ceil(1.1 * limit * count / max(found, 1))
        count = min(max(likely, count + _LEAST_ROUND), max(4 * count, _FAIR_TRIAL))


def _jobs(request: choosing.Request) -> dict[str, Job]:
    group, jobs = request.group, dict[str, Job]()
    if request.graded:
        jobs["Grading"] = GradeJob(group, DEFAULT_PLAYS)
    if request.fair_won:
        if (face_down := request.fair_face_down()) >= group.rules.depth:
            raise InputError(f"the piles of {group.label} hide at most {group.rules.depth - 1}")
        player = find_player(request.player, request.effort or DEFAULT_EFFORT)
        jobs["Playing"] = FairJob(group, face_down, player)
    return jobs | {"Solving": SolveJob(group, DEFAULT_BUDGET)}


def _fitting(request: choosing.Request, count: int, chosen: BatchOptions) -> int:
    """A higher seed that is stored does not count: a lower one that is not might fit."""
    with open_store(chosen.db) as database:
        wins = choosing.fitting(database, request.resolved(database))
        return sum(1 for _ in takewhile(lambda win: win[0] <= count, wins))


def _check_yield(request: choosing.Request, found: int, limit: int, count: int) -> None:
    if found < limit and count >= _FAIR_TRIAL and found * _SEEDS_A_FIT < count:
        raise InputError(
            f"{request.group.label} yields next to none: {f'only {found:,}' if found else 'none'} "
            f"of seeds 1-{count:,} fit, so --fill has stopped, and kept its results. "
            "Ask for other deals, or solve more seeds yourself and export without --fill"
        )
