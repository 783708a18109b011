"""From a seed to a deal, as PySolFC numbers its games. Stored results depend on every line here."""

import random
import re
from collections.abc import Callable

from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, Card, make_card, rank_of
from solver.game.naming import parse_game
from solver.game.position import Position
from solver.game.rules import Aces, Rules

MAX_SEED = 10**20
_FIRST_LONG_SEED = 32_000  # PySolFC changes generator here.
_LARGEST_EXACT_JSON_NUMBER = 2**53 - 1
_NEW_PACKS = tuple(make_card(place % 13, place // 13 % 4) for place in range(ALL_CARDS))


def deal(seed: int, game: Rules | str = "midshipman") -> Position:
    """The opening position of a numbered deal."""
    rules = parse_game(game) if isinstance(game, str) else game
    cards = _shuffled(check_seed(seed))[::-1]
    if rules.aces == Aces.HOME:
        cards = [card for card in cards if rank_of(card)]
    dealt = rules.piles * rules.depth
    piles = tuple(tuple(cards[pile : dealt : rules.piles]) for pile in range(rules.piles))
    face_down, foundations = (rules.face_down,) * rules.piles, (rules.starting_score // 8,) * 8
    return Position(rules, piles, face_down, tuple(cards[dealt:]), (), foundations)


def is_untouched(position: Position) -> bool:
    """Whether it lies as a deal does, before any move."""
    rules, piles = position.rules, position.piles
    has_scored = position.score != rules.starting_score
    has_begun = position.waste or has_scored or position.redeals_used
    return not has_begun and all(len(pile) == rules.depth for pile in piles)


def with_face_down(position: Position, count: int) -> Position:
    """A deal with so many face down in each pile. A game that has begun keeps what it has."""
    face_down = (count,) * position.rules.piles
    return position._replace(face_down=face_down) if is_untouched(position) else position


def as_batches_play(position: Position, face_down: int) -> Position:
    """A board's own face-down cards give way, unless they could stop a run."""
    return position if position.rules.runs else with_face_down(position, face_down)


def check_seed(seed: int) -> int:
    if not 1 <= seed <= MAX_SEED:
        raise InputError(f"seed {quoted(seed)} is out of range: seeds run from 1 to 10^20")
    return seed


def parse_seed(text: str) -> int:
    """Read a number, or a label as PySolFC shows it: `#ms24`, `#00000000000000032000`."""
    text = text.strip()
    match = re.fullmatch(r"#?(ms)?([0-9]{1,100})", text, re.IGNORECASE)
    if match is None:
        if re.fullmatch(r"[0-9]+([.,][0-9]+)?e\+?[0-9]+", text, re.IGNORECASE):
            raise InputError(
                f"{quoted(text)} looks rounded by a spreadsheet, so the seed is lost: "
                "write every digit, in a column formatted as text"
            )
        raise InputError(f"{quoted(text)} is not a seed: write a whole number from 1 to 10^20")
    seed = check_seed(int(match[2]))
    if match[1] and seed >= _FIRST_LONG_SEED:
        raise InputError(
            f"{quoted(text)} is another deal than {seed} in PySolFC: "
            f"ms numbers are supported only below {_FIRST_LONG_SEED}"
        )
    return seed


def seed_to_json(seed: int) -> int | str:
    """A string where a JavaScript number would lose digits."""
    return seed if seed <= _LARGEST_EXACT_JSON_NUMBER else str(seed)


def _shuffled(seed: int) -> list[Card]:
    pick = _short_generator(seed) if seed < _FIRST_LONG_SEED else _long_generator(seed)
    cards = list(_NEW_PACKS)
    for place in range(ALL_CARDS - 1, 0, -1):
        other = pick(place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def _short_generator(seed: int) -> Callable[[int], int]:
    """Microsoft's linear congruential generator."""
    state = seed

    def pick(choices: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        return state // 65536 % 32768 % choices

    return pick


def _long_generator(seed: int) -> Callable[[int], int]:
    # Python promises a stable sequence only for random(), and shuffle() gives another deal.
    generator = random.Random(seed)
    return lambda choices: int(generator.random() * choices)
