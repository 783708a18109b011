"""What a file says of a board, whatever its format, and the one way from that to a position."""

import contextlib
import re
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from solver.errors import InputError, quoted
from solver.game.cards import (
    ALL_CARDS,
    UNKNOWN,
    UNKNOWN_NAME,
    Card,
    card_name,
    parse_card,
    rank_of,
    suit_of,
)
from solver.game.deals import with_face_down
from solver.game.naming import likely_meant, parse_game, rules_from_dict
from solver.game.position import Position
from solver.game.rules import GAMES, RULES, Aces, Build, Rules
from solver.game.validate import check_position, could_have_made
from solver.game.view import has_unknown_cards
from solver.words import plural

NAMING_KEYS = ("game", "variant", "rules")
NAMING_LINE = re.compile(rf'\s*"?({"|".join(NAMING_KEYS)})\s*[:=](.*)', re.IGNORECASE)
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
    redeals_left: int | None = None
    vague_redeals: str = ""  # A label such as `redeals`, which may count those used or those left.
    unlabelled: bool = False  # Its piles are bare lines, which may be the rows of a screen.
    has_stock: bool = False
    notice: str = ""
    doubt: str = ""  # Added to any refusal: a line that was skipped, but may have been meant.

    def add_name(self, key: str, name: object) -> None:
        """An app may use `variant` or `rules` for something of its own, such as "daily"."""
        try:
            self.games.append(game_from_json(name))
        except InputError as error:
            if key == "game" or _looks_like_ours(name):
                self.unknown_game = str(error)

    def add_redeals(self, label: str, count: object) -> None:
        if not re.fullmatch(r"redeals?[-_\s]*left", label):
            self.vague_redeals = label
        elif not re.fullmatch("[0-9]{1,6}", str(count)):
            raise InputError(f"{label} must be a whole number, not {quoted(count)}")
        elif self.redeals_left is not None:
            raise InputError(f"{label} is given twice")
        else:
            self.redeals_left = int(str(count))

    def add_title(self, line: str) -> None:
        if labelled := NAMING_LINE.match(line):
            self.add_name(labelled[1].lower(), labelled[2].strip(' \t",;'))
        elif game := game_in_title(line):
            self.games.append(game)


def _looks_like_ours(name: object) -> bool:
    """Whether it is likely to be one of our names, or house rules, with a slip."""
    if isinstance(name, dict):
        return bool(name) and name.keys() <= RULES.keys()
    first = re.split("[,=]", str(name))[0].strip().lower()
    return isinstance(name, str) and (first in RULES or likely_meant(first) is not None)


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
        return list(map(parse_card, names))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def leading_unknowns(pile: list[Card]) -> int:
    count = 0
    while count < len(pile) and pile[count] == UNKNOWN:
        count += 1
    return count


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
        if not allow_unknown and has_unknown_cards(position):
            raise InputError(
                "the board has unknown cards (##): give every card, as `show --reveal` does, "
                "or use `hint` or `play`"
            )
        check_position(position)
    except InputError as error:
        raise InputError(f"{error}{board.doubt}") from None
    return ReadBoard(position, f"{notice} {board.notice}".strip() or None)


def _named_rules(board: Board, chosen: Rules | None) -> tuple[Rules | None, str]:
    named = list(dict.fromkeys(board.games))
    if len(named) == 1 and chosen in (None, *named):
        return named[0], ""
    said = " and ".join(rules.name for rules in named)
    if chosen:
        overridden = f"The board says {said}; reading it as {chosen.name}, as asked."
        return chosen, overridden if named else ""
    if named:
        raise InputError(f"the board names different games, {said}: keep one, or give --game")
    if board.unknown_game:
        raise InputError(board.unknown_game)
    return None, ""


def _upright(board: Board, pile_counts: list[int]) -> Board:
    """Bare lines are the rows of a screen if only that gives the game its number of piles."""
    if not board.unlabelled:
        return board
    width, *other_widths = {len(row) for row in board.piles}
    hidden = board.face_down or []
    are_rows = not other_widths and hidden == sorted(hidden, reverse=True)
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
    in_play = sum(map(len, (*board.piles, board.stock, board.waste)))
    lacks_aces = in_play == ALL_CARDS - 8 and not (board.foundations or _aces_in_play(board))
    # A mistyped card is the likelier fault, and is one under any rules.
    any_game = Rules(count, 1, 0, Build.ANY_SUIT, aces=Aces.HOME if lacks_aces else Aces.DEALT)
    check_position(_position(replace(board, redeals_left=None), any_game))
    games = (rules for rules in GAMES.values() if rules.aces == Aces.HOME or not lacks_aces)
    fitting = [rules.name for rules in games if _fits(board, rules)]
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
    if board.cased_piles and rules.face_down:
        marked = [_lower_case_count(row, number) for number, row in enumerate(board.cased_piles, 1)]
    else:
        marked = board.face_down or list(map(leading_unknowns, board.piles))
    piles, stock, waste = tuple(map(tuple, board.piles)), tuple(board.stock), tuple(board.waste)
    hidden = tuple(marked if board.face_down is None else board.face_down)
    heights, redeals = _foundations(board, rules), _redeals_used(board, rules)
    position = Position(rules, piles, hidden, stock, waste, heights, redeals)
    says_nothing = board.face_down is None and not any(marked)
    return with_face_down(position, rules.face_down) if says_nothing else position


def _redeals_used(board: Board, rules: Rules) -> int:
    left = board.redeals_left
    if left is None and rules.redeals and board.vague_redeals:
        raise InputError(
            f"{quoted(board.vague_redeals)} is not clear: give the redeals that are left, "
            'as "redeals_left" in JSON or `redeals left:` in text'
        )
    # A board that has used none of its own game's has used none of the game that overrides it.
    if left is None or {left} == {named.redeals for named in board.games}:
        return 0
    if left > rules.redeals:
        has = plural(rules.redeals, "redeal")
        raise InputError(f"{rules.name} has {has}, so the board cannot have {left} left")
    return rules.redeals - left


def _foundations(board: Board, rules: Rules) -> tuple[int, ...]:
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


def _aces_in_play(board: Board) -> list[Card]:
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
