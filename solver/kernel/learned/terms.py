"""The named terms in which a position is described to the network.

A term is a table with up to four axes. A position picks one row of it for each card, pile or suit
that the term is about, and the network adds up the rows that were picked. A number past the end of
its axis takes the last row. Changing a term calls for new networks: `make train`.

A *break* is a pile card that does not build on the one beneath. A pile without one is *tidy*.
A card's *gap* is how many cards of its suit must go home before it, and its *wait* grades the turns
of the stock before they have all appeared. An *opening* is a card that some pile would take.
"""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS
from solver.game.rules import MAX_PILES
from solver.kernel.support import inlined

# The first place of a list of rows holds its end. No card has more than three rows.
LONGEST_LIST = 3 * ALL_CARDS + MAX_PILES + 64


class Term(NamedTuple):
    first_row: int
    size_1: int
    size_2: int
    size_3: int
    size_4: int


ROW_NAMES: list[tuple[str, tuple[str, ...], Term]] = []  # Each term's name and axes, in order.


def row_count() -> int:
    return sum(term.size_1 * term.size_2 * term.size_3 * term.size_4 for _, _, term in ROW_NAMES)


def _term(name: str, **axes: int) -> Term:
    term = Term(row_count(), *(*axes.values(), 1, 1, 1)[:4])
    ROW_NAMES.append((name, tuple(axes), term))
    return term


# Each pile card. `footing`: nothing, a hidden card, a build or a break. `over`: nothing lower, a
# lower card, or a lower one of its suit. `slower`: by how much it outwaits a card beneath.
PILE_CARD = _term("pile_card", rank=13, footing=4, over=3, slower=3)
# `cover`: nothing, a run, only lower cards, or higher ones with one, two or more breaks.
PILE_NEED = _term("pile_need", gap=7, twin_home=2, wait=6, cover=6)
BREAK = _term("break", rank=13, run=4, breaks_above=3)

# Each pile.
TIDY_PILE = _term("tidy_pile", bottom_rank=13, cards=5, bottom_wait=6)
UNTIDY_PILE = _term("untidy_pile", top_rank=13, breaks=5, hidden=4)
TURNED_UP = _term("turned_up", hidden=5)  # A hidden card on top, about to be seen.

# Each waste card. `step`: the one beneath builds on it, it builds on that one, or else how much
# higher it is. `over`: none, one or both copies of a lower card of its suit.
WASTE_CARD = _term("waste_card", rank=13, step=7, over=3, twin_beneath=2)
# The cards that cannot go home while it stays there, and how early they could have gone.
WASTE_BLOCK = _term("waste_block", cards=14, delay=8)
# What the piles must hold when the waste is back down to it.
WASTE_HOLD = _term("waste_hold", runs_over_piles=16, cards=10)

# The top three cards of the waste, and the next three of the stock if they are known.
WASTE_TOP = _term("waste_top", depth=3, rank=13, gap=4, fits=2)
# `way`: 1 if a pile takes it, and 2 more if the card that it will cover builds on it.
STOCK_TOP = _term("stock_top", depth=3, rank=13, gap=4, way=4)

# Each suit, and where the next three cards of each of its foundations lie: see describing.py.
SUIT = _term("suit", taller=14, shorter=14)
CHAIN = _term("chain", shorter=2, next=8, second=8, third=8)

# The whole position. Each is a pair of counts that matter together.
STOCK_SIZE = _term("stock_size", pairs=40)
ROOM = _term("room", empty_piles=6, piles_over_5=9)
WASTE_SIZE = _term("waste_size", pairs=20, empty_piles=3)
WASTE_PEAK = _term("waste_peak", runs_over_piles=16, cards=12)
WASTE_WANTED = _term("waste_wanted", now=7, next=7)
REACH = _term("reach", from_piles=14, more_in_sight=14)  # Cards that could go home, order aside.
BLOCKED = _term("blocked", on_piles=16, stranded=8)  # Pile cards that wait for the waste.
BLOCKED_ROOM = _term("blocked_room", bottoms=8, to_come=10)
TWINS = _term("twins", on_piles=12, openings_for_breaks=5)
OPENINGS = _term("openings", all=14, in_waste=8)
# For the solver: openings for the next 3 and 12 cards, and the runs that the stock brings to them.
COMING = _term("coming", soon=4, later=10)
FEED = _term("feed", cards=24)
# For the fair player: the chance that the next card fits a pile or goes home, in sixteenths.
CHANCE = _term("chance", fits=14, goes_home=6)

ROWS = row_count()


@inlined
def note(rows: memoryview, term: Term, one: int, two: int, three: int, four: int) -> None:
    """Append a row of a term. No number may be negative."""
    row = min(one, term.size_1 - 1) * term.size_2 + min(two, term.size_2 - 1)
    row = (row * term.size_3 + min(three, term.size_3 - 1)) * term.size_4
    end = rows[0] & 511
    rows[end] = term.first_row + row + min(four, term.size_4 - 1)
    rows[0] = end + 1
