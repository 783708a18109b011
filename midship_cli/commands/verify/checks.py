"""What `verify` does to each deal. A test raises InputError for a fault."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from midship_cli.formats.export import (
    LOST,
    Entry,
    Export,
    Id,
    Loss,
    check_line,
    claimed_loss,
    winning_line,
)
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import proof_tries, verdicts
from midship_cli.store.database import Database, in_blocks
from midship_cli.store.deals import Deal, DealGroup, number_of
from midship_cli.store.line_codec import decode_line
from midship_cli.store.verdicts import RESULTS
from midship_cli.system import machine
from midship_cli.tabletop.winnable import find_listed_win
from solver import Answer, InputError, Outcome, Position, Proof, Rules, prove, settle, solve
from solver.search.solving import solve_exhaustively


class Check(NamedTuple):
    group: DealGroup
    deal: Deal
    test: Callable[[], object]


def of_entries(group: DealGroup, export: Export, budget: int, conflicts: int) -> Iterator[Check]:
    def test(entry: Entry) -> None:
        start = export.start_of(entry, group.rules)
        if export.kind is LOST:
            _test_loss(claimed_loss(entry, start), budget, conflicts, start)
        else:
            winning_line(entry, start)

    for entry in export.entries():
        yield Check(group, Deal.named(export.name_of(entry), group.own), partial(test, entry))


def by_solving(
    seeds: Mapping[Rules, SeedSet], budget: int, conflicts: int | None
) -> Iterator[Check]:
    more = "a larger --budget or --conflicts" if conflicts else "a larger --budget, or --prove,"
    for rules, each in seeds.items():
        for seed in each:
            test = partial(find_listed_win, seed, rules, f"{more} may win it", budget, conflicts)
            yield Check(DealGroup(rules), Deal(seed), test)


def of_wins(database: Database, groups: Iterable[DealGroup]) -> Iterator[Check]:
    for group in groups:
        for block in in_blocks(verdicts.seeds_of(database, group.key, Outcome.WON)):
            yield from _of_lines(database, group, block)


def of_stored_ids(database: Database, group: DealGroup, ids: Iterable[Id]) -> Iterator[Check]:
    for deal in (Deal(number_of(each), each) for each in ids):
        if verdicts.outcomes(database, group.key, [deal.seed]).get(deal.seed) == Outcome.WON:
            yield from _of_lines(database, group, [deal.seed])
        else:
            yield Check(group, deal, partial(_refuse, f"{database.path} holds no win for it"))


def of_losses(
    database: Database, groups: Iterable[DealGroup], budget: int, conflicts: int
) -> Iterator[Check]:
    for group in groups:
        for seed, loss in proof_tries.losses(database, group.key):
            deal = group.deals(database, [seed])[seed]
            yield _afresh(group, deal, partial(_test_loss, loss, budget, conflicts))


def _of_lines(database: Database, group: DealGroup, seeds: Sequence[int]) -> Iterator[Check]:
    deals = group.deals(database, seeds)
    for win in RESULTS.find(database, (group.key,), seeds).values():
        yield _afresh(group, deals[win.seed], partial(_test_stored, win.line))


def _afresh(group: DealGroup, deal: Deal, test: Callable[[Position], None]) -> Check:
    return Check(group, deal, lambda: test(deal.position(group.rules)))


def _refuse(reason: str) -> None:
    raise InputError(reason)


def _test_loss(loss: Loss, budget: int, conflicts: int, start: Position) -> None:
    """It gets the proof that it claims, and at least the work that it had then."""
    if loss.proof is Proof.EXHAUSTIVE:
        _test_exhaustive(max(budget, loss.budget), start)
    else:
        _test_formula(loss.proof, max(conflicts, loss.conflicts or 0), start)


def _test_formula(formula: Proof, conflicts: int, start: Position) -> None:
    answer = prove(start, conflicts, formula)
    if answer is Answer.RAN_OUT and formula is Proof.LIFTING:
        # It was first proved after a hunt, from which the SAT solver may have learned much.
        answer = settle(start, conflicts).answer
    if answer is Answer.SATISFIABLE:
        raise InputError(f"it is given as lost, but its {formula} formula is satisfiable")
    if answer is Answer.RAN_OUT:
        raise InputError(
            f"its {formula} formula was not refuted within {conflicts:,} conflicts: "
            "a larger --conflicts may do it"
        )


def _test_exhaustive(budget: int, start: Position) -> None:
    machine.prepare_search(budget)
    outcome = solve_exhaustively(start, budget).outcome
    if outcome is Outcome.BUDGET_EXCEEDED:  # The plain search is poor at finding a win.
        outcome = solve(start, budget).outcome
    if outcome is Outcome.WON:
        raise InputError("it is given as lost, but it can be won")
    if outcome is Outcome.BUDGET_EXCEEDED:
        raise InputError(f"its exhaustive search did not end within {budget:,} positions")


def _test_stored(line: bytes | None, start: Position) -> None:
    check_line(decode_line(line), start)
