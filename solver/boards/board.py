"""What a file says of a board, whatever its format, and the one way from that to a position."""

import contextlib
import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver.errors import InputError, quoted
from solver.game.cards import UNKNOWN, UNKNOWN_NAME, Card, card_name, parse_card, rank_of, suit_of
from solver.game.deals import with_face_down
from solver.game.naming import parse_game, rules_from_dict
from solver.game.position import Position
from solver.game.rules import GAMES, Build, Rules
from solver.game.validate import check_position, could_have_made
from solver.game.view import has_unknown_cards

_GUESSES = {GAMES[name].piles: GAMES[name] for name in ("midshipman", "indian")}


class ReadBoard(NamedTuple):
    position: Position
    notice: str | None  # Set when the rules were guessed or overridden, or the piles renumbered.


@dataclass
class Board:
    """A reader fills in only what the file says. Every default is in `resolve`."""

    line: int = 1
    id: object = None
    games: list[Rules] = field(default_factory=list)  # One for each place that names a game.
    unknown_game: str = ""  # Why something that stands where a game's name would is not one.
    piles: list[list[Card]] = field(default_factory=list)
    face_down: list[int] | None = None  # None if the board has neither counts nor marks.
    cased_piles: list[list[str]] | None = None  # As spelled, where case may mark face-down cards.
    stock: list[Card] = field(default_factory=list)
    waste: list[Card] = field(default_factory=list)
    foundations: list[Card] = field(default_factory=list)  # The top cards.
    unlabelled: bool = False  # Its piles are bare lines, which may be the rows of a screen.
    has_stock: bool = False
    notice: str = ""
    doubt: str = ""  # Added to any refusal: a line that was skipped, but may have been meant.

    def add_name(self, name: object) -> None:
        """From a place that an app may use for something else, such as `variant`."""
        try:
            self.games.append(game_from_json(name))
        except InputError as error:
            self.unknown_game = str(error)

    def add_title(self, line: str) -> None:
        if labelled := re.match(r'\s*"?(?:game|variant)\s*[:=](.*)', line, re.IGNORECASE):
            self.add_name(labelled[1].strip(' \t",;'))
        elif game := game_in_title(line):
            self.games.append(game)


def game_from_json(game: object) -> Rules:
    if isinstance(game, dict):
        return rules_from_dict(game)
    if isinstance(game, str):
        return parse_game(game)
    raise InputError('"game" must be a name or an object of house rules')


def game_in_title(line: str) -> Rules | None:
    with contextlib.suppress(InputError):
        return game_from_json(line.strip(' \t\r"#*=_-:,;[]'))
    return None


def cards_from(names: list[str], where: str) -> list[Card]:
    try:
        return [parse_card(name) for name in names]
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def leading_unknowns(pile: list[Card]) -> int:
    return next((level for level, card in enumerate(pile) if card != UNKNOWN), len(pile))


def resolve(board: Board, chosen: Rules | None, allow_unknown: bool = False) -> ReadBoard:
    """The checked position. `chosen` overrides the games that the board names."""
    try:
        if not board.piles:
            raise InputError("the board has no piles")
        rules, notice = _named_rules(board, chosen)
        board = _upright(board, [rules.piles] if rules else list(_GUESSES))
        if rules is None:
            rules = _guess(board)
            notice = f"The board names no game; reading its {rules.piles} piles as {rules.name}."
        position = _position(board, rules)
        if not allow_unknown and (has_unknown_cards(position) or UNKNOWN in position.waste):
            raise InputError(
                "the board has unknown cards (##): give every card, as `show --reveal` does, "
                "or use `hint --fair` or `play --fair`"
            )
        check_position(position)
    except InputError as error:
        raise InputError(f"{error}{board.doubt}") from None
    return ReadBoard(position, f"{notice} {board.notice}".strip() or None)


def _named_rules(board: Board, chosen: Rules | None) -> tuple[Rules | None, str]:
    named = list(dict.fromkeys(board.games))
    said = " and ".join(rules.name for rules in named)
    if chosen:
        overridden = f"The board says {said}; reading it as {chosen.name}, as asked."
        return chosen, overridden if set(named) - {chosen} else ""
    if named[1:]:
        raise InputError(f"the board names different games, {said}: keep one, or give --game")
    if board.unknown_game and not named:
        raise InputError(board.unknown_game)
    return next(iter(named), None), ""


def _upright(board: Board, pile_counts: list[int]) -> Board:
    """Bare lines are the rows of a screen if only that gives the game its number of piles."""
    width, *other_widths = {len(row) for row in board.piles}
    hidden = board.face_down or []
    are_rows = board.unlabelled and not other_widths and hidden == sorted(hidden, reverse=True)
    if not are_rows or len(board.piles) in pile_counts or width not in pile_counts:
        return board
    counts = [sum(count > pile for count in hidden) for pile in range(width)]
    piles = list(map(list, zip(*board.piles, strict=True)))
    return replace(board, piles=piles, face_down=counts if hidden else None)


def _guess(board: Board) -> Rules:
    count, depths = len(board.piles), {len(pile) for pile in board.piles}
    if board.unlabelled and not board.has_stock and count > min(_GUESSES):
        raise InputError(
            "no line says which cards are the stock: put `stock:` before them, "
            "or on a line of its own if the stock is empty"
        )
    guess = _GUESSES.get(count)
    if guess and _fits(board, guess):
        return guess
    # A mistyped card is the likelier fault, and is one under any rules.
    check_position(_position(board, Rules(count, 1, 0, Build.ANY_SUIT)))
    fitting = [name for name, rules in GAMES.items() if _fits(board, rules)]
    house_rules = f"house rules, as in piles={count},depth={max(depths)},build=any-suit"
    raise InputError(
        f"the board has {count} piles{f' of {max(depths)}' * (len(depths) == 1)} and names no game"
        f"{f', and {guess.name} could not have made them' if guess else ''}: "
        f"give --game with {'one of ' * (len(fitting) > 1)}{', '.join(fitting) or house_rules}"
    )


def _fits(board: Board, rules: Rules) -> bool:
    with contextlib.suppress(InputError):
        return could_have_made(_position(board, rules))
    return False


def _position(board: Board, rules: Rules) -> Position:
    """Counts and marks stand. With none, only an untouched deal has its game's face-down cards."""
    marked = [leading_unknowns(pile) for pile in board.piles]
    if board.cased_piles and rules.face_down:
        marked = [_lower_case_count(row, number) for number, row in enumerate(board.cased_piles, 1)]
    piles, stock, waste = tuple(map(tuple, board.piles)), tuple(board.stock), tuple(board.waste)
    hidden = tuple(marked if board.face_down is None else board.face_down)
    position = Position(rules, piles, hidden, stock, waste, _heights(board.foundations))
    says_nothing = board.face_down is None and not any(marked)
    return with_face_down(position, rules.face_down) if says_nothing else position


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
