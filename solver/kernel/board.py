"""The packed board: the rules again, written to be fast. Tests hold it to `Position`.

A set of cards is a mask with bit `card` set, so `mask << 4` is the same suits one rank higher.
"""

import functools
from array import array
from typing import NamedTuple

from solver.game.cards import FACES, UNKNOWN
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.game.position import Position
from solver.game.rules import Build
from solver.kernel.support import count_bits, has, inlined, random_words, stir, zeros

NO_CARD = UNKNOWN + 1
ACES = 0xF
CLUBS = 0x1111111111111
EVERY_CARD = (1 << FACES) - 1

# Each place has a row of cells: its height, NO_CARD, its cards from the bottom up, then zeros.
# A row has room for both packs, so no position can overrun it.
ROW = 128
FLOOR = 1
ROW_WORDS = ROW // 8
# Where runs move, this marks the cell of a card that builds on a face-down one, so ends its run.
ENDS_RUN = 64

# Fields of Board.state. A snapshot keeps the first SAVED_FIELDS of them.
HOME_ONCE = 0  # Cards with at least one copy home.
HOME_TWICE = 1
PILES_KEY = 2
WASTE_KEY = 3
STOCK_KEY = 4
MOVES_MADE = 5  # Those onto piles. Every win has the same number of the others.
SAVED_FIELDS = 6
TRAIL_LENGTH = 6
PILE_COUNT = 7
SAME_SUIT = 8
RUNS = 9  # Whether a run moves as one, with no need of empty piles.
REDEALS_LEFT = 10  # `play` leaves it as it was loaded.
PER_FULL_STOCK = 11  # 2**16 over the size of the stock as dealt, to spare a division.

_CARD_KINDS = 64
_KEY_FACTOR = (1 << 27) - 1  # 104 products of two such factors stay below 2**61.


class Board(NamedTuple):
    cells: memoryview
    words: memoryview  # The same memory as cells, eight at a time, for quick copies.
    state: memoryview
    trail: memoryview  # The moves played, each with its card, for `undo_to`.
    accepts: memoryview  # For each card, the cards that build on it.
    key_factors: memoryview


def new_board(trail_length: int) -> Board:
    cells = zeros("b", (STOCK + 1) * ROW)
    state, accepts = zeros("q", PER_FULL_STOCK + 1), zeros("q", NO_CARD + 1)
    return Board(cells, cells.cast("q"), state, zeros("i", trail_length), accepts, _key_factors())


def load(board: Board, position: Position) -> None:
    """Set the board to a position. The keys are left for `reset_keys`."""
    cells = board.cells.cast("B")
    rows = (*enumerate(position.piles), (WASTE, position.waste), (STOCK, position.stock[::-1]))
    for place, cards in rows:
        cells[place * ROW : (place + 1) * ROW] = bytes((len(cards), NO_CARD, *cards)).ljust(
            ROW, b"\0"
        )
    if position.rules.runs:
        for pile, (cards, hidden) in enumerate(
            zip(position.piles, position.face_down, strict=True)
        ):
            for level in range(1, hidden + 1):
                builds = (cards[level], cards[level - 1]) in position.rules.build.pairs
                cells[pile * ROW + FLOOR + level + 1] |= ENDS_RUN * builds
    once = twice = 0
    for suit in range(4):
        once |= (CLUBS << suit) & ((1 << 4 * position.foundations[2 * suit]) - 1)
        twice |= (CLUBS << suit) & ((1 << 4 * position.foundations[2 * suit + 1]) - 1)
    state = board.state
    state[HOME_ONCE], state[HOME_TWICE] = once, twice
    state[MOVES_MADE] = state[TRAIL_LENGTH] = 0
    state[PILE_COUNT] = len(position.piles)
    state[SAME_SUIT] = position.rules.build is Build.SAME_SUIT
    state[RUNS], state[REDEALS_LEFT] = position.rules.runs, position.redeals_left
    state[PER_FULL_STOCK] = 2**16 // max(1, position.rules.stock_size) + 1
    board.accepts[:FACES] = accepts_of(position.rules.build)


@functools.cache
def accepts_of(build: Build) -> memoryview:
    masks = (
        sum(1 << card for card in range(FACES) if build.allows(card, onto)) for onto in range(FACES)
    )
    return memoryview(array("q", masks))


@functools.cache
def _key_factors() -> memoryview:
    return random_words("quick keys", _CARD_KINDS * (_CARD_KINDS + ROW))


@inlined
def pack_move(source: int, target: int, count: int) -> int:
    """A move of the top `count` cards, which keep their order."""
    return source | target << 5 | count << 10


TURN = pack_move(STOCK, WASTE, 1)
REDEAL = pack_move(WASTE, STOCK, 1)  # A redeal is this move for every card of the waste.


@inlined
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 31, (move >> 5) & 31, (move >> 10) & 127


@inlined
def height(board: Board, place: int) -> int:
    # The masks here and in `card_at` change no value. They show the compiler how small each is.
    return board.cells[(place & 31) * ROW] & 127


@inlined
def card_at(board: Board, place: int, level: int) -> int:
    """Levels count from 1 at the bottom. Level 0 holds NO_CARD."""
    return board.cells[((place & 31) * ROW + FLOOR + level) & 4095] & 63


@inlined
def run_mark(board: Board, place: int, level: int) -> int:
    """ENDS_RUN, or 0."""
    return board.cells[((place & 31) * ROW + FLOOR + level) & 4095] & ENDS_RUN


@inlined
def continues_run(board: Board, pile: int, level: int) -> bool:
    """Whether the card at this level builds on a face-up card."""
    builds = has(board.accepts[card_at(board, pile, level - 1)], card_at(board, pile, level))
    return builds == 1 and run_mark(board, pile, level) == 0


@inlined
def top(board: Board, place: int) -> int:
    return card_at(board, place, height(board, place))


@inlined
def count_unseen(board: Board, place: int) -> int:
    """The unknown cards at the bottom."""
    count = 0
    while count < height(board, place) and card_at(board, place, count + 1) == UNKNOWN:
        count += 1
    return count


@inlined
def set_top(board: Board, place: int, card: int) -> None:
    """Say what an unknown card is. The keys are left for `reset_keys`."""
    board.cells[place * ROW + FLOOR + height(board, place)] = card


@inlined
def next_in_suit(home: int) -> int:
    """The lowest card of each suit that is missing from `home`."""
    return ((home << 4) | ACES) & ~home & EVERY_CARD


@inlined
def wanted_home(board: Board) -> int:
    """The cards that a foundation would take now."""
    return next_in_suit(board.state[HOME_ONCE]) | next_in_suit(board.state[HOME_TWICE])


@inlined
def reach_of(wanted: int, cards: int) -> int:
    """How many of these cards could go home, taken in the best order."""
    reached = wanted & cards
    for ranks in (4, 8, 16, 32):  # Each round doubles the longest chain that is followed.
        reached |= ((reached & (EVERY_CARD >> ranks)) << ranks) & cards
        cards &= (cards & (EVERY_CARD >> ranks)) << ranks
    return count_bits(reached)


@inlined
def cards_home(board: Board) -> int:
    return count_bits(board.state[HOME_ONCE]) + count_bits(board.state[HOME_TWICE])


@inlined
def home_height(home: int, suit: int) -> int:
    return count_bits(home & (CLUBS << suit))


@inlined
def gap_of(board: Board, card: int) -> int:
    """How many cards must go home before this one can."""
    home = board.state[HOME_ONCE + has(board.state[HOME_ONCE], card)]
    return (card >> 2) - home_height(home, card & 3)


@inlined
def _link_key(board: Board, place: int, level: int) -> int:
    """One card's share of the quick key: what it lies on, how high, and over which bottom card."""
    link = card_at(board, place, level) * _CARD_KINDS + card_at(board, place, level - 1)
    spot = _CARD_KINDS * _CARD_KINDS + level * _CARD_KINDS + card_at(board, place, 1)
    return (board.key_factors[link] & _KEY_FACTOR) * (board.key_factors[spot] & _KEY_FACTOR)


@inlined
def row_key(board: Board, place: int) -> int:
    """For up to six cards, the row itself. Longer rows can share a key, so no proof may use it."""
    first_word = (place & 31) * ROW_WORDS
    key = board.words[first_word]
    for word in range((height(board, place) + FLOOR) >> 3):
        key ^= stir(board.words[first_word + 1 + word] >> 3) + stir(key >> 11)
        key ^= board.words[first_word + 1 + word] >> 1
    return key


@inlined
def waste_levels_known(board: Board, keys: memoryview) -> int:
    """The highest level up to which the waste is as it was when `keys` noted that level.

    It notes the levels above, so the caller must work those out afresh.
    """
    level, key = height(board, WASTE), board.state[WASTE_KEY]
    while level and keys[level] != key:
        keys[level] = key
        key -= _link_key(board, WASTE, level)
        level -= 1
    return level


@inlined
def home_key(board: Board) -> int:
    return stir(board.state[HOME_ONCE]) * 3 + stir(board.state[HOME_TWICE])


@inlined
def _key_field(place: int) -> int:
    return PILES_KEY + max(0, place - WASTE + 1)


@inlined
def reset_keys(board: Board) -> None:
    for field in range(PILES_KEY, STOCK_KEY + 1):
        board.state[field] = 0
    for place in range(STOCK + 1):
        if place < board.state[PILE_COUNT] or place >= WASTE:
            for level in range(1, height(board, place) + 1):
                board.state[_key_field(place)] += _link_key(board, place, level)


@inlined
def quick_key(board: Board) -> int:
    """A positive hash that ignores the order of the piles. Too weak for a proof to rest on."""
    state = board.state
    return 1 + state[PILES_KEY] + (state[WASTE_KEY] >> 1) + (state[STOCK_KEY] >> 2)


@inlined
def _put(board: Board, place: int, card: int) -> None:
    level = height(board, place) + 1
    board.cells[place * ROW] = level
    if (level + FLOOR) & 7 == 0 and place != STOCK:  # `restore` may have left this word stale.
        board.words[place * ROW_WORDS + ((level + FLOOR) >> 3)] = 0
    board.cells[place * ROW + FLOOR + level] = card
    board.state[_key_field(place)] += _link_key(board, place, level)


@inlined
def _lift(board: Board, place: int) -> None:
    level = height(board, place)
    board.state[_key_field(place)] -= _link_key(board, place, level)
    board.cells[place * ROW] = level - 1
    if place != STOCK:  # Snapshots rely on the stock's cells staying as they are.
        board.cells[place * ROW + FLOOR + level] = 0


@inlined
def _transfer(board: Board, source: int, target: int, count: int) -> None:
    if count == 1:
        _put(board, target, top(board, source))
        _lift(board, source)
        return
    lowest = height(board, source) - count + 1
    for level in range(lowest, lowest + count):
        _put(board, target, card_at(board, source, level))
    for _ in range(count):
        _lift(board, source)


@inlined
def _cost_of(board: Board, target: int, count: int) -> int:
    return (1 if board.state[RUNS] else 2 * count - 1) * (target < WASTE)


@inlined
def play(board: Board, move: int) -> None:
    source, target, count = unpack_move(move)
    state = board.state
    card = top(board, source)
    mark = run_mark(board, source, height(board, source) - count + 1) if state[RUNS] else 0
    if target == FOUNDATION:
        _lift(board, source)
        state[HOME_ONCE + has(state[HOME_ONCE], card)] |= 1 << card
    else:
        _transfer(board, source, target, count)
    board.trail[state[TRAIL_LENGTH]] = move | (card | mark) << 17
    state[TRAIL_LENGTH] += 1
    state[MOVES_MADE] += _cost_of(board, target, count)


@inlined
def has_just_turned(board: Board) -> bool:
    length = board.state[TRAIL_LENGTH]
    return length > 0 and board.trail[length - 1] & 31 == STOCK


@inlined
def undo_to(board: Board, trail_length: int) -> None:
    state = board.state
    while state[TRAIL_LENGTH] > trail_length:
        state[TRAIL_LENGTH] -= 1
        entry = board.trail[state[TRAIL_LENGTH]]
        source, target, count = unpack_move(entry)
        if target == FOUNDATION:
            card = (entry >> 17) & 63
            state[HOME_ONCE + has(state[HOME_TWICE], card)] ^= 1 << card
            _put(board, source, card)
        else:
            _transfer(board, target, source, count)
        if (entry >> 17) & ENDS_RUN:
            board.cells[source * ROW + FLOOR + height(board, source) - count + 1] |= ENDS_RUN
        state[MOVES_MADE] -= _cost_of(board, target, count)


@inlined
def save(board: Board, store: memoryview, offset: int) -> int:
    """Write a snapshot at `offset` and return its end. The stock's cells never change."""
    for field in range(SAVED_FIELDS):
        store[offset + field] = board.state[field]
    store[offset + SAVED_FIELDS] = height(board, STOCK)
    offset += SAVED_FIELDS + 1
    for index in range(board.state[PILE_COUNT] + 1):
        place = pile_or_waste(board, index)
        word = place * ROW_WORDS
        last_word = word + ((height(board, place) + FLOOR) >> 3)
        while word <= last_word:
            store[offset] = board.words[word]
            offset += 1
            word += 1
    return offset


@inlined
def restore(board: Board, store: memoryview, offset: int) -> None:
    for field in range(SAVED_FIELDS):
        board.state[field] = store[offset + field]
    board.cells[STOCK * ROW] = store[offset + SAVED_FIELDS]
    offset += SAVED_FIELDS + 1
    for index in range(board.state[PILE_COUNT] + 1):
        place = pile_or_waste(board, index)
        word = 0
        # The first word holds the height, which tells how many more there are.
        while word == 0 or word <= (height(board, place) + FLOOR) >> 3:
            board.words[place * ROW_WORDS + word] = store[offset]
            offset += 1
            word += 1
    board.state[TRAIL_LENGTH] = 0


@inlined
def pile_or_waste(board: Board, index: int) -> int:
    """Numbers the places that a card can be played from: each pile, then the waste."""
    return index if index < board.state[PILE_COUNT] else WASTE
