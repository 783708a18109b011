"""The export, written and read. docs/export.schema.json describes it."""

import contextlib
import json
import math
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import IO, Any, NamedTuple, TypeAlias

from midship_cli.formats.json_deals import DealList, decoded
from midship_cli.system.reading import TextFile
from solver import InputError, Move, Position, Proof, Rules, deal, parse_line, replay
from solver.boards import position_to_json
from solver.boards.completing import complete
from solver.boards.json_formats import fill_from_json
from solver.boards.splitting import cleaned
from solver.boards.stated import StatedBoard, game_from_json
from solver.errors import quoted
from solver.game.deals import parse_seed
from solver.game.validate import check_won
from solver.play.grades import Showing
from solver.proof.proving import MAX_CONFLICTS
from solver.search.solving import MAX_BUDGET

Id: TypeAlias = str | int | float
Entry: TypeAlias = dict[str, Any]  # For one win or one loss.

_LONGEST_ID = 200


class Kind(NamedTuple):
    """Each has its own format, so that no reader takes ids, or lost seeds, for winnable seeds."""

    format: int
    numbering: str
    key: str
    entries: str


NUMBERED, OWN = Kind(1, "pysolfc", "seed", "deals"), Kind(2, "own", "id", "deals")
LOST = Kind(3, "pysolfc", "seed", "losses")
_IN_THE_WRONG_PLACE = {
    NUMBERED: "it is an export of winnable seeds",
    OWN: "it is an export of own deals (`export --own`, format 2), which has ids and no seeds. "
    "With --details, such an export can be given to --boards",
    LOST: "it is an export of lost deals (`export --lost`, format 3), and not of winnable ones. "
    "`midship verify` checks it",
}


def write_export(
    stream: IO[str],
    kind: Kind,
    rules: Rules,
    about: Mapping[str, object],
    names: Sequence[object],
    entries: Iterable[Entry] | None,
) -> None:
    """One key, or one deal, a line. `names` are the seeds or ids, and each has an entry in turn."""
    fields = {"format": kind.format, "game": rules.name, "rules": rules.as_dict()}
    fields |= {"numbering": kind.numbering, **about, "count": len(names)}
    if kind is not LOST:  # A careless reader would take "seeds" for winnable ones.
        fields[f"{kind.key}s"] = names
    stream.write("{\n")
    stream.write(",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()))
    if entries is not None:
        stream.write(f',\n  "{kind.entries}": [')
        for index, (name, entry) in enumerate(zip(names, entries, strict=True)):
            written = json.dumps({kind.key: name} | entry, separators=(",", ":"))
            stream.write(f"{',' if index else ''}\n    {written}")
        stream.write("\n  ]")
    stream.write("\n}\n")


def may_be_export(file: TextFile) -> bool:
    return cleaned(file.opening).lstrip().startswith("{")


@contextlib.contextmanager
def read_export(file: TextFile) -> Iterator["Export"]:
    with decoded(file) as fields:
        yield Export(fields)


class Export:
    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self.kind, self.rules = _kind(fields), _rules(fields)
        self.has_entries = self.kind.entries in fields
        self._read_name = id_from_json if self.kind is OWN else seed_from_json
        key, listed = f"{self.kind.key}s", fields.get(f"{self.kind.key}s")
        if self.kind is LOST:
            if "deals" in fields or "seeds" in fields:
                raise InputError('it is an export of losses, but has "deals" or "seeds"')
            listed = [entry.get("seed") for entry in self.entries()]
        if not isinstance(listed, list):
            raise InputError(f'it is JSON, but has no "{key}" list')
        if not listed:
            raise InputError(f"no {key} found")
        self.names: list[Any] = (  # The seeds or the ids.
            list(map(id_from_json, listed)) if self.kind is OWN else seeds_from_json(listed)
        )

    def entries(self) -> Iterator[Entry]:
        listed = self._fields.get(self.kind.entries, [])
        for entry in listed if isinstance(listed, list | DealList) else [None]:
            if not isinstance(entry, dict):
                raise InputError(f'"{self.kind.entries}" must be a list of objects')
            yield entry

    def name_of(self, entry: Entry) -> Any:
        return self._read_name(entry.get(self.kind.key))

    def start_of(self, entry: Entry, rules: Rules) -> Position:
        return position_of(entry, rules) if self.kind is OWN else deal(self.name_of(entry), rules)

    def check_kind(self, kinds: Container[Kind]) -> None:
        if self.kind not in kinds:
            raise InputError(_IN_THE_WRONG_PLACE[self.kind])

    def deals_with_cards(self) -> Iterator[Entry]:
        self.check_kind([NUMBERED, OWN])
        if not self.has_entries:
            raise InputError("this export has no cards: make it with --details")
        return self.entries()

    def check_consistent(self) -> None:
        """Its parts must agree before it is verified, though not for its seeds to be used."""
        names, key = set(self.names), self.kind.key
        if not self._fields.get("count", len(names)) == len(self.names) == len(names):
            raise InputError(
                f'its "count" or a repeated {key} disagrees with its {len(names):,} {key}s'
            )
        if self.has_entries:
            detailed = list(map(self.name_of, self.entries()))
            if unmatched := names.symmetric_difference(detailed):
                name = quoted(min(map(str, unmatched))) if self.kind is OWN else min(unmatched)
                raise InputError(f'{key} {name} is in only one of "{key}s" and "deals"')
            if len(names) < len(detailed):
                raise InputError(f'"deals" repeats {"an id" if self.kind is OWN else "a seed"}')


def seeds_from_json(values: list[object]) -> list[int]:
    seeds: list[int] = []
    try:
        seeds.extend(map(seed_from_json, values))
    except InputError as error:
        raise InputError(f"entry {len(seeds) + 1} of the seeds: {error}") from None
    return seeds


def seed_from_json(value: object) -> int:
    if isinstance(value, float):
        raise InputError(f"{value!r} is not a whole number, and may have been rounded")
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("a seed must be a number, or a string of digits")
    return parse_seed(str(value))


def id_from_json(value: object) -> Id:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("an id must be text or a number")
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError("an id must be text or a finite number")
    if not 1 <= len(str(value)) <= _LONGEST_ID:
        raise InputError(f"an id must have from 1 to {_LONGEST_ID} characters")
    return value


def _kind(fields: dict[str, Any]) -> Kind:
    stated = fields.get("format", NUMBERED.format), fields.get("numbering", NUMBERED.numbering)
    for kind in (NUMBERED, OWN, LOST):
        if stated == (kind.format, kind.numbering):
            return kind
    if stated[0] in (NUMBERED.format, LOST.format):
        raise InputError('its "numbering" is not "pysolfc", so its seeds mean other cards')
    raise InputError(
        f"its format is {quoted(stated[0])}, not the number 1, 2 or 3: if newer, upgrade midship"
    )


def _rules(fields: dict[str, Any]) -> Rules | None:
    named = {game_from_json(fields[key]) for key in ("game", "rules") if key in fields}
    if len(named) > 1:
        raise InputError('its "game" and its "rules" disagree')
    return next(iter(named), None)


class Win(NamedTuple):
    line: Sequence[Move]
    positions: int
    solver_version: int
    fair_play: Sequence[Entry]
    showing: Showing | None

    def entry(self, start: Position) -> Entry:
        check_line(self.line, start)
        _, chance, score = self.showing or (0, None, None)
        if_known = {"fair_play": self.fair_play or None, "win_chance": chance, "mean_score": score}
        return {
            "positions": self.positions,
            "difficulty": self.showing and self.showing.grade(start.rules),
            "solver_version": self.solver_version,
            "position": position_to_json(start),
            "solution": list(map(str, self.line)),
            **{key: value for key, value in if_known.items() if value is not None},
        }


class Loss(NamedTuple):
    """How a deal was proved lost, and the limits within which that was done."""

    proof: Proof
    formula_version: int | None
    budget: int
    conflicts: int | None

    def entry(self, start: Position) -> Entry:
        holds = self.proof.holds_in_pysolfc
        return self._asdict() | {"holds_in_pysolfc": holds, "position": position_to_json(start)}


def position_of(entry: Entry, rules: Rules) -> Position:
    if not isinstance(entry.get("position"), dict):
        raise InputError('its "position" is not an object')
    board = fill_from_json(StatedBoard(is_exported=True), entry["position"])
    position, other_game = complete(board, rules)
    if other_game:
        raise InputError("its position names another game")
    return position


def winning_line(entry: Entry, start: Position) -> tuple[Move, ...]:
    """Raises InputError unless the entry shows this deal and wins it."""
    check_line(line := claimed_line(entry, start), start)
    return line


def claimed_line(entry: Entry, start: Position) -> tuple[Move, ...]:
    """Raises InputError unless the entry shows this deal. The line is not replayed here."""
    _check_cards(entry, start)
    solution = entry.get("solution")
    if not isinstance(solution, list) or not all(isinstance(move, str) for move in solution):
        raise InputError('its "solution" is missing, or is not a list of moves')
    return parse_line(solution)


def claimed_loss(entry: Entry, start: Position) -> Loss:
    """Raises InputError unless the entry shows this deal. The loss itself is not proved here."""
    _check_cards(entry, start)
    if entry.get("proof") not in tuple(Proof):
        raise InputError(f'its "proof" is not one of {", ".join(Proof)}')
    proof, budget = Proof(entry["proof"]), _limit(entry, "budget", MAX_BUDGET)
    if entry.get("holds_in_pysolfc") and not proof.holds_in_pysolfc:
        raise InputError(f"its {proof} proof does not show that it is lost in PySolFC")
    return Loss(proof, None, budget or 1, _limit(entry, "conflicts", MAX_CONFLICTS))


def check_line(line: Sequence[Move], start: Position) -> None:
    check_won(replay(start, line))


def _check_cards(entry: Entry, start: Position) -> None:
    if "position" in entry and (given := position_of(entry, start.rules)) != start:
        if given.redeals_used != start.redeals_used:
            raise InputError("its redeals left are not the game's")
        if given._replace(face_down=start.face_down) != start:
            raise InputError("its cards are not the ones that this seed deals")
        raise InputError("its face-down counts are not the game's")


def _limit(entry: Entry, key: str, most: int) -> int | None:
    value = entry.get(key)
    if value is None or (type(value) is int and 1 <= value <= most):
        return value
    raise InputError(f'its "{key}" is not a whole number from 1 to {most:,}')
