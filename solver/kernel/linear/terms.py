"""The named terms of the evaluation. A position's value is the sum of each count times its weight.

A *break* is a pile card that does not build on the one beneath. A pile without one is *tidy*.
A card's *wait* is the number of turns of the stock before the lower cards of its suit have all
appeared, in fours.

A weight has one value for a full stock and one for an empty stock, and is blended in between.
"""

from typing import NamedTuple

from solver.game.moves import STOCK
from solver.kernel.board import PER_FULL_STOCK, Board, height
from solver.kernel.support import inlined

_LATE_SHIFT = 30
_HALF = 1 << (_LATE_SHIFT - 1)
PHASES = 64


class Weights(NamedTuple):
    """Each field is a `pair`: one weight for a full stock and one for an empty stock."""

    # Foundations.
    home: int  # A card home.
    home_twice: int  # A card with both copies home: level foundations keep twins playable.
    home_high: int  # A card of rank seven or more home, where it no longer holds other cards.
    home_in_reach: int  # A card that could go home if the piles' order were no obstacle.

    # Room on the piles.
    empty_pile: int
    first_empty_pile: int  # One empty pile is worth more, or less, than each further one.
    second_empty_pile: int
    opening: int  # A card that some pile would take.
    opening_soon: int  # An opening for one of the next few stock cards.
    opening_later: int  # An opening for one of the next dozen.
    opening_for_waste: int  # An opening for the top of the waste.
    opening_under_waste: int  # An opening for the card under it.
    opening_for_break: int  # An opening for the run on top of an untidy pile.
    twin_on_piles: int  # Both copies on the piles: one of them will stay long.

    # Each pile card.
    pile_rank: int  # Its rank.
    pile_wait: int  # Its wait.
    pile_break: int
    pile_rise: int  # Each rank by which it is higher than the card beneath.
    pile_drop: int  # Each rank that it skips below the card beneath.
    over_lower: int  # It lies above a lower rank.
    over_own_suit: int  # It lies above a lower card of its suit, which must go home first.
    over_sooner: int  # How much longer it waits than the soonest card under it.
    raised_king: int  # A King off the bottom, which only an empty pile will take.
    covered_next: int  # Each card above one that could go home now.
    buried_first: int  # Under a card no lower: nearness to the taller foundation, by cards above.
    buried_second: int  # The same for the shorter foundation.
    buried_ready: int  # It has no wait, but lies under a card no lower.

    # Each pile.
    tidy_pile: int
    tidy_rank: int  # The rank of its bottom card: high ones have room for long runs.
    tidy_king: int
    tidy_wait: int  # The wait of its bottom card, which is how long the pile stays taken.
    tidy_card: int
    lone_card: int  # A pile of one, a single move from empty.
    untidy_top_run: int  # Each card built on top of a break.
    untidy_top_rank: int
    untidy_bottom_rank: int
    last_break: int  # A pile with just one break.

    # Each waste card.
    waste_card: int
    waste_rank: int
    waste_rise: int  # Each rank by which it is higher than the card beneath.
    waste_follows: int  # The card beneath builds on it, so they come off as a run.
    waste_over_own_suit: int  # It lies above a lower card of its suit.
    waste_over_pair: int  # It lies above both copies of one.
    waste_twin: int  # Its twin is in the waste too.
    waste_blocks: int  # Each card that cannot go home while it stays there.
    waste_delays: int  # The same, weighted by how early those cards could have gone.
    waste_held: int  # What the piles must hold when the waste is back down to it, in eights.

    # The whole waste.
    waste_peak: int  # The most cards that the piles must hold at any depth of the waste.
    waste_wanted: int  # A card in it that a foundation would take now.
    waste_wanted_near_top: int  # The same, by nearness to the top.

    # Looking further ahead.
    fed_top: int = 0  # Cards that the stock brings, in order, to build on a pile; sooner is more.
    home_in_sight: int = 0  # A card that could go home with the piles and the next dozen cards.
    opening_in_waste: int = 0  # An opening for a card anywhere in the waste.
    blocked_on_piles: int = 0  # A pile card of which one copy must wait for the waste to clear.
    stranded_on_piles: int = 0  # One of which both must.
    blocked_bottom: int = 0  # A blocked card at the bottom of a pile, which then stays taken.
    blocked_to_come: int = 0  # A blocked card among the next dozen.


def pair(early: int, late: int) -> int:
    """Two weights in one integer, so that one sum evaluates a position for both."""
    return early + (late << _LATE_SHIFT)


@inlined
def blend(paired: int, earliness: int) -> int:
    """Mix a sum of pairs. `earliness` runs from PHASES, for a full stock, down to 0."""
    late = (paired + _HALF) >> _LATE_SHIFT
    early = paired - (late << _LATE_SHIFT)
    return (early * earliness + late * (PHASES - earliness)) >> 6


@inlined
def earliness_of(board: Board) -> int:
    return min(PHASES, height(board, STOCK) * PHASES * board.state[PER_FULL_STOCK] >> 16)
