"""`export --fill`: grading, playing and solving seeds from 1 up until enough of them fit."""

import math
from dataclasses import replace

import click

from midship_cli.batch.command import BatchOptions, run_batch
from midship_cli.batch.jobs import FairJob, GradeJob, Job, SolveJob
from midship_cli.commands.export import choosing
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.players.naming import find_player
from midship_cli.store import verdicts
from midship_cli.store.database import open_store
from solver import InputError, Outcome
from solver.play.fair import DEFAULT_EFFORT
from solver.play.grades import DEFAULT_PLAYS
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
        seeds = SeedSet([range(1, count + 1)])
        for verb, job in jobs.items():
            if seeds.count:
                some = f"the {seeds.count:,} that fit, of " * seeds.listed
                click.echo(f"{verb} {some}{request.group.label} seeds 1-{count:,}.", err=True)
                run_batch({job: seeds}, chosen, quiet=True)
                seeds = _passing(job, seeds, request, chosen)
            _check_yield(request, seeds.count, limit, count)
        if seeds.count >= limit:
            return
        likely = math.ceil(1.1 * limit * count / max(seeds.count, 1))
        count = min(max(likely, count + _LEAST_ROUND), max(4 * count, _FAIR_TRIAL))


def _jobs(request: choosing.Request) -> dict[str, Job]:
    """Each gets the seeds that passed the last. A search that fails is the slowest by far."""
    group, jobs = request.group, dict[str, Job]()
    if request.graded:
        jobs["Grading"] = GradeJob(group, DEFAULT_PLAYS)
    if request.fair_won:
        if (face_down := request.fair_face_down()) >= group.rules.depth:
            raise InputError(f"the piles of {group.label} hide at most {group.rules.depth - 1}")
        player = find_player(request.player, request.effort or DEFAULT_EFFORT)
        jobs["Playing"] = FairJob(group, face_down, player)
    return jobs | {"Solving": SolveJob(group, DEFAULT_BUDGET)}


def _passing(job: Job, seeds: SeedSet, request: choosing.Request, chosen: BatchOptions) -> SeedSet:
    """Unless all pass they are listed, so that a report does not take them for a fair sample."""
    with open_store(chosen.db) as database:
        if isinstance(job, SolveJob):
            outcomes = verdicts.outcomes(database, job.group.key, seeds).items()
            passing = SeedSet.of(seed for seed, outcome in outcomes if outcome == Outcome.WON)
        else:
            so_far = replace(request, fair_won=isinstance(job, FairJob)).resolved(database)
            passing = SeedSet.of(filter(choosing.test_of(database, so_far), seeds))
    return passing if passing.count < seeds.count else seeds


def _check_yield(request: choosing.Request, found: int, limit: int, count: int) -> None:
    if found < limit and count >= _FAIR_TRIAL and found * _SEEDS_A_FIT < count:
        raise InputError(
            f"{request.group.label} yields next to none: {f'only {found:,}' if found else 'none'} "
            f"of seeds 1-{count:,} fit, so --fill has stopped, and kept its results. "
            "Ask for other deals, or solve more seeds yourself and export without --fill"
        )
