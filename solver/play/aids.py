"""What players expect besides the rules: quick moves, runs, auto-complete, being stuck."""

from dataclasses import replace
from itertools import pairwise, repeat

from solver.errors import IllegalMoveError
from solver.game.cards import UNKNOWN, card_name, make_card, rank_of
from solver.game.moves import FOUNDATION, WASTE, Move
from solver.game.position import Position
from solver.game.view import filled_in, has_unknown_cards, view_of
from solver.kernel.exhaustive import Reductions
from solver.kernel.spelling import spell_run
from solver.kernel.support import EXHAUSTED
from solver.proof.exhaustive import ExhaustiveSearch

_STUCK_LIMITS = (30, 300, 3_000, 30_000)  # Nearly always, the first few positions show a way on.


def quick_move(position: Position, source: int, cards: int = 1) -> Move | None:
    """Home, else onto the first pile that it builds on, else into an empty pile."""
    piles = sorted(range(len(position.piles)), key=lambda pile: not position.piles[pile])
    moves = (Move(source, target, cards) for target in (FOUNDATION, *piles))
    return next((move for move in moves if position.objection(move) is None), None)


def quick_moves(position: Position) -> list[Move]:
    """One for each source that has one. A top card that cannot move alone may go in a run."""
    moves = []
    for source in (*range(len(position.piles)), WASTE):
        longest = len(position.run_on(source)) if position.rules.runs and source != WASTE else 1
        tried = (quick_move(position, source, cards) for cards in range(1, longest + 1))
        moves.append(next(filter(None, tried), None))
    return list(filter(None, moves))


def auto_completion(position: Position) -> list[Move]:
    """The rest of the game once only ordered, face-up piles are left. Otherwise no moves."""
    in_order = all(
        rank_of(card) <= rank_of(beneath)
        for pile in position.piles
        for beneath, card in pairwise(pile)
    )
    if position.stock or position.waste or any(position.face_down) or not in_order:
        return []
    cards = sorted((rank_of(card), pile) for pile, row in enumerate(position.piles) for card in row)
    return [Move(pile, FOUNDATION) for _, pile in cards]


def is_stuck(position: Position) -> bool:
    """True if it is proved that no further card can go home, and no unknown one can turn up."""
    if has_unknown_cards(position):
        return looks_stuck(position)
    return _cannot_score(position, Reductions())


def looks_stuck(position: Position) -> bool:
    """True if it is proved that no card can go home and no new card can be seen."""
    seen = view_of(position)
    return UNKNOWN not in seen.stock and is_stuck_whatever_is_unknown(seen)


def is_stuck_whatever_is_unknown(position: Position) -> bool:
    """True if it is proved that no card can go home, and no unknown one can turn up."""
    # With a card that can go home in place of each unknown one, uncovering counts as a way on.
    height = min(position.foundations)
    wanted = make_card(height, position.foundations.index(height) // 2)
    # Pile symmetry counts on there being only two copies of a card.
    return _cannot_score(filled_in(position, repeat(wanted)), Reductions(pile_symmetry=False))


def _cannot_score(position: Position, reductions: Reductions) -> bool:
    search = ExhaustiveSearch(position, reductions)
    for limit in _STUCK_LIMITS:
        status = search.run(limit)
        if search.best_score > position.score:
            return False
        if status == EXHAUSTED:
            return True
    return False


def moved_as_one(position: Position, move: Move) -> Position:
    """The position after a move, as if the game moved runs. Raises IllegalMoveError."""
    with_runs = position._replace(rules=replace(position.rules, runs=True))
    return with_runs.play(move)._replace(rules=position.rules)


def move_run(position: Position, source: int, count: int, target: int | None = None) -> list[Move]:
    """Move so many cards of a run to a pile: by default the first that takes them, or an empty one.

    Unless the game moves runs, it goes by way of the empty piles. IllegalMoveError says how many
    more it would take.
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
    return list(spell_run(source, target, count, *(pile for pile in empty if pile != target)))
