"""A proved loss: finding it in the store, and its entry in `export --lost`."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from midship_cli import options
from midship_cli.formats.export_entries import Entry
from midship_cli.store import verdicts
from midship_cli.store.database import Database
from midship_cli.store.deal_groups import DealGroup
from midship_cli.store.proof_tries import PROOF_TRIES
from midship_cli.system import shell
from solver import InputError, Outcome, Proof, deal
from solver.boards import position_to_json
from solver.game.deals import seed_to_json
from solver.proof.proving import FORMULAS, MAX_CONFLICTS
from solver.search.solving import MAX_BUDGET


class Loss(NamedTuple):
    """How a deal was proved lost, and the limits within which that was done."""

    proof: Proof
    budget: int
    formula_version: int | None = None
    conflicts: int | None = None


def stored(database: Database, group: DealGroup) -> Iterator[tuple[int, Loss]]:
    for seed, name, budget in verdicts.having(database, group.key, Outcome.LOST, "proof", "budget"):
        loss = Loss(Proof(name) if name in FORMULAS else Proof.EXHAUSTIVE, budget)
        if loss.proof in FORMULAS:
            for tried in PROOF_TRIES.find(database, (group.key,), [seed]):
                loss = Loss(loss.proof, budget, tried.formula_version, tried.conflicts)
        yield seed, loss


def choose(database: Database, group: DealGroup, limit: int | None) -> dict[object, Entry]:
    """The entries of the lowest seeds, by each seed as the export writes it."""
    found = list(islice(stored(database, group), limit))
    if len(found) < (limit or 1):
        game, db = f"--game {shell.quote(group.rules.name)}", options.db_suffix(database.path)
        advice = f"run `midship solve {game}{db}` on more seeds, and then `midship prove{db}`"
        if not found and (other := _game_with_losses(database)):
            advice = f"give --game {shell.quote(other)} for the losses that it has, or {advice}"
        raise InputError(
            f"the store has {f'only {len(found):,}' if found else 'no'} {group.label} "
            f"deal{'s' * (len(found) != 1)} proved lost{f', not {limit:,}' if limit else ''}: "
            f"{advice}"
        )
    return {
        seed_to_json(seed): {
            "proof": loss.proof,
            "formula_version": loss.formula_version,
            "budget": loss.budget,
            "conflicts": loss.conflicts,
            "holds_in_pysolfc": loss.proof.holds_in_pysolfc,
            "position": position_to_json(deal(seed, group.rules)),
        }
        for seed, loss in found
    }


def _game_with_losses(database: Database) -> str | None:
    numbered = (group for group in verdicts.groups(database) if not group.own)
    return next((group.rules.name for group in numbered if any(stored(database, group))), None)


def claimed_by(entry: Entry) -> Loss:
    if entry.get("proof") not in tuple(Proof):
        raise InputError(f'its "proof" is not one of {", ".join(Proof)}')
    budget = _limit(entry, "budget", MAX_BUDGET)
    conflicts = _limit(entry, "conflicts", MAX_CONFLICTS)
    loss = Loss(Proof(entry["proof"]), budget or 1, conflicts=conflicts)
    if entry.get("holds_in_pysolfc") and not loss.proof.holds_in_pysolfc:
        raise InputError(f"its {loss.proof} proof does not show that it is lost in PySolFC")
    return loss


def _limit(entry: Entry, key: str, most: int) -> int | None:
    value = entry.get(key)
    if value is None or (type(value) is int and 1 <= value <= most):
        return value
    raise InputError(f'its "{key}" is not a whole number from 1 to {most:,}')
