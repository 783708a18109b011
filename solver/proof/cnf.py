"""Formulas in conjunctive normal form, and counting in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

Literal: TypeAlias = int  # A variable's number, or minus that for its negation.
Clause: TypeAlias = tuple[Literal, ...]
# A count in unary. Entry k must be true if the count is above k, and is free to be true otherwise.
Tally: TypeAlias = Sequence[Literal]

TRUE: Literal = 1  # A variable like any other, which the first clause makes true.
FALSE: Literal = -TRUE


class Formula:
    """It keeps its clauses, unless they go straight to a `sink`: millions take much memory."""

    def __init__(self, sink: Callable[[Clause], object] | None = None) -> None:
        self.variables = TRUE
        self.clauses: list[Clause] = []
        self._sink = sink or self.clauses.append
        self._sink((TRUE,))
        self.names: dict[int, str] = {TRUE: "true"}  # Variables that only count have none.

    def variable(self, name: str = "") -> Literal:
        self.variables += 1
        if name:
            self.names[self.variables] = name
        return self.variables

    def require(self, *literals: Literal) -> None:
        """At least one of these is true."""
        if TRUE not in literals:
            if FALSE in literals:
                literals = tuple(each for each in literals if each != FALSE) or (FALSE,)
            self._sink(literals)

    def implied_by(self, causes: Iterable[Sequence[Literal]]) -> Literal:
        """A literal that must be true if all the literals of any one cause are."""
        possible = [
            [each for each in cause if each != TRUE] for cause in causes if FALSE not in cause
        ]
        if not possible:
            return FALSE
        if not all(possible):
            return TRUE
        if len(possible) == len(possible[0]) == 1:
            return possible[0][0]
        result = self.variable()
        for cause in possible:
            self._sink((*(-each for each in cause), result))
        return result

    def add(self, one: Tally, other: Tally, most: int, less: int = 0) -> Tally:
        """The sum of two counts minus `less`, not below 0, and counted no higher than `most`."""
        highest = min(len(one) + len(other), most + less)
        ways = (_ways_to_reach(total, one, other) for total in range(less + 1, highest + 1))
        tally = [self.implied_by(each) for each in ways]
        while tally and tally[-1] == FALSE:
            tally.pop()
        return tally

    def total(self, tallies: Sequence[Tally], most: int) -> Tally:
        """A totalizer: the counts are added in pairs, neighbours first."""
        if len(tallies) <= 1:
            return tallies[0] if tallies else ()
        middle = len(tallies) // 2
        return self.add(
            self.total(tallies[:middle], most), self.total(tallies[middle:], most), most
        )

    def larger(self, tallies: Sequence[Tally]) -> Tally:
        longest = max(map(len, tallies))
        return [
            self.implied_by([each[index]] for each in tallies if index < len(each))
            for index in range(longest)
        ]

    def above(self, most: int, one: Tally, other: Tally) -> Literal:
        """A literal that must be true if the sum of two counts is more than `most`."""
        return self.implied_by(_ways_to_reach(most + 1, one, other))

    def require_at_most(self, most: int, one: Tally, other: Tally) -> None:
        for first, second in _ways_to_reach(most + 1, one, other):
            self.require(-first, -second)

    def dimacs(self, comments: Iterable[str]) -> Iterator[str]:
        """The lines of a file that any SAT solver reads."""
        yield from (f"c {comment}".rstrip() for comment in comments)
        yield from (f"c {number}: {name}" for number, name in self.names.items())
        yield f"p cnf {self.variables} {len(self.clauses)}"
        yield from (f"{' '.join(map(str, clause))} 0" for clause in self.clauses)


def _ways_to_reach(total: int, one: Tally, other: Tally) -> list[tuple[Literal, Literal]]:
    return [
        (one[part - 1] if part else TRUE, other[total - part - 1] if part < total else TRUE)
        for part in range(max(0, total - len(other)), min(total, len(one)) + 1)
    ]
