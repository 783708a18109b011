"""Moving an ordered run: as one if the game allows it, or else by way of the empty piles."""

from solver.errors import IllegalMoveError
from solver.game.cards import card_name
from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.spelling import spell_run


def move_run(position: Position, source: int, count: int, target: int | None = None) -> list[Move]:
    """Move so many cards of a run to a pile: by default the first that takes them, or an empty one.

    Raises IllegalMoveError, which says how many more empty piles it would take.
    """
    piles = position.piles
    foot = piles[source][-count]
    empty = [pile for pile, cards in enumerate(piles) if not cards]
    takers = [
        pile
        for pile, cards in enumerate(piles)
        if cards and position.rules.build.allows(foot, cards[-1])
    ]
    if target is not None and target not in takers + empty:
        raise IllegalMoveError(f"pile {target + 1} does not take {card_name(foot)}")
    if target is None:
        target = next(iter(takers + empty), None)
    if position.rules.runs:
        if target is None:
            raise IllegalMoveError(f"no pile takes the run of {count} from {card_name(foot)}")
        return [Move(source, target, count)]
    # Each spare empty pile doubles the run that can be moved.
    needed = (count - 1).bit_length() + (target not in takers)
    if target is None or needed > len(empty):
        more = needed - len(empty)
        where = f"pile {target + 1}" if target is not None and piles[target] else "an empty pile"
        raise IllegalMoveError(
            f"moving the run of {count} from {card_name(foot)} to {where} "
            f"needs {more} more empty pile{'s' * (more > 1)}"
        )
    return list(spell_run(source, target, count, [pile for pile in empty if pile != target]))
