"""The one way from what a board states to a position. docs/formats.md says what it must state.

A fact is filled in only if the cards settle it, or if the answer cannot depend on it.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from solver.boards.stated import StatedBoard
from solver.errors import InputError, quoted
from solver.game.cards import UNKNOWN, UNKNOWN_NAME, Card, card_name, rank_of, suit_of
from solver.game.deals import is_untouched, with_face_down
from solver.game.naming import RULE_BOOKS_LUCAS, rules_from_dict
from solver.game.position import Position
from solver.game.rules import GAMES, Aces, Build, Rules
from solver.game.validate import check_position, could_have_made
from solver.game.view import NotGiven, check_face_down_given, has_unknown_cards, leading_unknowns
from solver.words import plural


class ReadBoard(NamedTuple):
    position: Position
    notice: str | None  # Set when a chosen game and the board differ, or piles are renumbered.


def complete(
    board: StatedBoard, chosen: Rules | None, allow_unknown: bool = False, fair: bool = False
) -> ReadBoard:
    """The checked position. `chosen` overrides the board's game. A `fair` answer may not peek."""
    try:
        if not board.piles:
            raise InputError("the board has no piles")
        rules, notice = _rules(board, chosen)
        position = _position(board, rules)
        if len(position.piles) != rules.piles:
            _check_stock_is_labelled(board)
        if not allow_unknown and has_unknown_cards(position):
            raise InputError(
                "the board has unknown cards (##): give every card, as `show --reveal` does, "
                "or use `hint` or `play`"
            )
        check_position(position)
        _check_stock_size(board, position)
        _check_redeals_given(board, position)
        if fair or rules.runs:
            check_face_down_given(position)
    except InputError as error:
        raise InputError(f"{error}{board.doubt}") from None
    return ReadBoard(position, f"{notice} {board.notice}".strip() or None)


def _rules(board: StatedBoard, chosen: Rules | None) -> tuple[Rules, str]:
    games = list(dict.fromkeys(board.games))
    if chosen is None:
        if not games:
            raise _no_game(board)
        if games[1:]:
            said = " and ".join(rules.name for rules in games)
            raise InputError(f"the board names different games, {said}: keep one, or give --game")
        return _with_house_rules(board, games[0]), ""
    if not games:
        rules = _with_house_rules(board, chosen)
        return rules, f"The board has house rules; reading it as {rules.name}." * (rules != chosen)
    said = " and ".join(_with_house_rules(board, rules).name for rules in games)
    overridden = f"The board says {said}; reading it as {chosen.name}, as asked."
    return chosen, overridden * (said != chosen.name)


def _with_house_rules(board: StatedBoard, rules: Rules) -> Rules:
    return rules_from_dict(rules.as_dict() | board.house_rules) if board.house_rules else rules


def _no_game(board: StatedBoard) -> InputError:
    count, depths = len(board.piles), {len(pile) for pile in board.piles}
    if not (fitting := list(_games_that_fit(board))):
        # A slip in the cards is the likelier fault, and is one under any rules.
        _check_stock_is_labelled(board)
        aces = Aces.DEALT if board.foundations or _aces_in_play(board) else Aces.HOME
        any_game = Rules(count, 1, 0, Build.ANY_SUIT, aces=aces)
        check_position(_position(replace(board, redeals_left=None), any_game))
    house_rules = f"house rules, as in piles={count},depth={max(depths)},build=any-suit"
    return InputError(
        f"the board has {count} piles{f' of {max(depths)}' * (len(depths) == 1)} and names no "
        "game that midship knows: add `game: NAME`, or give --game with "
        f"{'one of ' * (len(fitting) > 1)}{', '.join(fitting) or house_rules}"
    )


def _games_that_fit(board: StatedBoard) -> Iterator[str]:
    for rules in (*GAMES.values(), RULE_BOOKS_LUCAS):
        with contextlib.suppress(InputError):
            check_position(position := _position(board, _with_house_rules(board, rules)))
            if could_have_made(position):
                yield rules.name + " (the rule books' Lucas)" * (rules is RULE_BOOKS_LUCAS)


def _check_stock_is_labelled(board: StatedBoard) -> None:
    if board.unlabelled and not board.has_stock:
        raise InputError(
            "no line says which cards are the stock: put `stock:` before them, "
            "or on a line of its own if the stock is empty"
        )


def _check_stock_size(board: StatedBoard, position: Position) -> None:
    rules, held = position.rules, len(position.stock) + len(position.waste)
    if held <= rules.stock_size or board.is_exported:
        return
    advice = "count them again" + ", and put `??` under the piles for each face-down card" * (
        bool(rules.face_down) and has_unknown_cards(position)
    )
    if fitting := " or ".join(_games_that_fit(board)):
        advice = f"the game may be {fitting}; if not, {advice}"
    raise InputError(
        f"the stock and waste are too large: they hold {held} cards, and {rules.name} has a stock "
        f"of {rules.stock_size}: {advice}"
    )


def _check_redeals_given(board: StatedBoard, position: Position) -> None:
    if board.redeals_left is not None:
        return
    advice = 'add `redeals left: N`, or "redeals_left" in JSON'
    for key, count in board.vague_redeals.items():
        if key == "redeals" or position.rules.redeals or str(count) not in ("0", "False"):
            raise InputError(f"{quoted(key)} is not clear about the redeals left: {advice}")
    if position.rules.redeals and not is_untouched(position):
        raise InputError(f"the game has begun, and its redeals left are not given: {advice}")


def _position(board: StatedBoard, rules: Rules) -> Position:
    """It is not checked. Counts and marks stand, whatever the game deals."""
    board = _upright(board, rules.piles)
    if board.cased_piles and rules.face_down:
        marked = [_lower_case_count(row, number) for number, row in enumerate(board.cased_piles, 1)]
    else:
        marked = board.face_down or list(map(leading_unknowns, board.piles))
    piles, stock, waste = tuple(map(tuple, board.piles)), tuple(board.stock), tuple(board.waste)
    hidden = tuple(marked if board.face_down is None else board.face_down)
    heights, redeals = _foundations(board, rules), _redeals_used(board, rules)
    position = Position(rules, piles, hidden, stock, waste, heights, redeals)
    if board.face_down is not None or any(marked) or not rules.face_down:
        return position
    return with_face_down(position._replace(face_down=NotGiven(hidden)), rules.face_down)


def _upright(board: StatedBoard, pile_count: int) -> StatedBoard:
    """Bare lines are the rows of a screen if only that gives the game its number of piles."""
    if not board.unlabelled or len(board.piles) == pile_count:
        return board
    hidden = board.face_down or []
    if set(map(len, board.piles)) != {pile_count} or hidden != sorted(hidden, reverse=True):
        return board
    counts = [sum(count > pile for count in hidden) for pile in range(pile_count)]
    piles = list(map(list, zip(*board.piles, strict=True)))
    return replace(board, piles=piles, face_down=counts if hidden else None)


def _redeals_used(board: StatedBoard, rules: Rules) -> int:
    left = board.redeals_left
    # A board that has used none of its own game's has used none of the game that overrides it.
    own = {board.house_rules.get("redeals", named.redeals) for named in board.games}
    if left is None or (left and own == {left}):
        return 0
    if left > rules.redeals:
        has = plural(rules.redeals, "redeal")
        raise InputError(f"{rules.name} has {has}, so the board cannot have {left} left")
    return rules.redeals - left


def _foundations(board: StatedBoard, rules: Rules) -> tuple[int, ...]:
    """Where the Aces start at home, a board need not list them."""
    heights = _heights(board.foundations)
    if rules.aces == Aces.DEALT:
        return heights
    if aces := _aces_in_play(board):
        raise InputError(
            f"{rules.name} starts with every Ace at home, but the board has "
            f"{' '.join(map(card_name, aces[:8]))} in play"
        )
    return tuple(max(1, height) for height in heights)


def _aces_in_play(board: StatedBoard) -> list[Card]:
    return [card for card in chain(*board.piles, board.stock, board.waste) if not rank_of(card)]


def _lower_case_count(names: list[str], number: int) -> int:
    hidden = [name[-1].islower() or name == UNKNOWN_NAME for name in names]
    if hidden != sorted(hidden, reverse=True) or (hidden and hidden[-1]):
        card = names[-1 - hidden[::-1].index(True)]
        raise InputError(
            f"pile {number}: in a Solvitaire file a lower-case suit means face down, "
            f"and {quoted(card)} cannot be face down there"
        )
    return sum(hidden)


def _heights(tops: list[Card]) -> tuple[int, ...]:
    if not tops:
        return (0,) * 8
    if UNKNOWN in tops:
        raise InputError("a foundation's top card cannot be unknown")
    heights: list[int] = []
    for suit in range(4):
        cards = sorted((card for card in tops if suit_of(card) == suit), reverse=True)
        if len(cards) > 2:
            raise InputError(
                f"a suit has only two foundations, but these are topped by "
                f"{' '.join(map(card_name, cards[:6]))}: give just the top card of each"
            )
        heights += [rank_of(card) + 1 for card in cards] + [0] * (2 - len(cards))
    return tuple(heights)
