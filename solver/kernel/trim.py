"""Shorten a winning line: leave a move out, and see whether the rest can be made to work.

Here a card is one of the 104 copies, and a step names a card and what it goes onto. Such steps keep
their meaning when an earlier one changes, as moves between numbered piles do not.
"""

from array import array
from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.kernel.board import pack_move, unpack_move
from solver.kernel.support import has, inlined, random_words, zeros

BASE = ALL_CARDS  # What a pile's bottom card lies on. Each other place has a base of its own.
_HOME_BASE = BASE + 1 + FOUNDATION - WASTE  # Every card home lies on this, in no order.

# Sections of a layout.
UNDER = 0  # By card.
PLACE = UNDER + ALL_CARDS  # By card.
TOP = PLACE + ALL_CARDS  # By place.
HOME = TOP + FOUNDATION + 1  # By face: how many copies are home.
LAYOUT = HOME + FACES

# What to do with a card in place of the move that is left out. Each is tried in turn.
_SEND_HOME = 0
_LEAVE = 1
_SEND_AHEAD = 2  # Straight to where its next move takes it.
_WAYS = 3

_NOWHERE = -1
_DETOURS_ALLOWED = 3  # A repair that is this many moves behind will hardly catch up.
_ROUNDS = 8
_WORK_ALLOWED = 300_000_000  # Steps replayed: seconds, should a depth-first line be enormous.
_KEYS = memoryview(array("i", [word >> 38 for word in random_words("trim", _HOME_BASE + 1)]))


class Trimmer(NamedTuple):
    faces: memoryview  # Of the cards at the start: a place at a time, and its bottom card first.
    places: memoryview
    start: memoryview  # Layouts: at the start, at the step being tried, and during the trial.
    before: memoryview
    trial: memoryview
    steps: memoryview
    repaired: memoryview
    accepts: memoryview
    keys: memoryview  # A random number for each card and base.


def new_trimmer(moves: int, accepts: memoryview) -> Trimmer:
    faces, places, start, before, trial = (zeros("b", LAYOUT) for _ in range(5))
    room = moves + _DETOURS_ALLOWED + 2
    return Trimmer(
        faces, places, start, before, trial, zeros("i", room), zeros("i", room), accepts, _KEYS
    )


def trim(trimmer: Trimmer, piles: int, length: int) -> int:
    """Shorten the line in `steps`, given and returned as packed moves; return its new length."""
    steps, before = trimmer.steps, trimmer.before
    _lay_out(trimmer)
    _copy(trimmer.start, before)
    for index in range(length):
        source, target, _ = unpack_move(steps[index])
        steps[index] = _move(before, before[TOP + source], target)

    last_idle = _last_idle(steps, length)
    work = in_vain = 0  # Steps tried since the last gain: once that is all of them, it is done.
    for _ in range(_ROUNDS):
        _copy(trimmer.start, before)
        index = 0
        while index < length and in_vain < length and work < _WORK_ALLOWED:
            work += length - index
            _, target, card = unpack_move(steps[index])
            count, way = length, 0
            while count >= length - index and way < _WAYS and target < WASTE:
                count = _try_without(trimmer, piles, index, length, way, last_idle)
                way += 1
            if count < length - index:
                for offset in range(count):
                    steps[index + offset] = trimmer.repaired[offset]
                length, in_vain = index + count, 0
                last_idle = _last_idle(steps, length)
            else:
                _move(before, card, target)
                index, in_vain = index + 1, in_vain + 1
    return length


@inlined
def _lay_out(trimmer: Trimmer) -> None:
    """Number the copies: the first one met is its face, and the second is FACES more."""
    layout, met = trimmer.start, 0
    for place in range(FOUNDATION + 1):
        layout[TOP + place] = BASE + max(0, 1 + place - WASTE)
    for index in range(ALL_CARDS):
        face, place = trimmer.faces[index], trimmer.places[index]
        card = face + FACES * has(met, face)
        met |= 1 << face
        layout[UNDER + card], layout[PLACE + card] = layout[TOP + place], place
        layout[TOP + place], layout[TOP + FOUNDATION] = card, _HOME_BASE
        layout[HOME + face] += place == FOUNDATION


@inlined
def _copy(layout: memoryview, into: memoryview) -> None:
    for field in range(LAYOUT):
        into[field] = layout[field]


@inlined
def _move(layout: memoryview, card: int, target: int) -> int:
    """Move a top card, and return the step.

    That is a packed move with the card for a count, then what it goes onto and what it comes off.
    """
    source, onto, off = layout[PLACE + card], layout[TOP + target], layout[UNDER + card]
    layout[TOP + source] = off
    layout[UNDER + card] = onto
    layout[TOP + target], layout[TOP + FOUNDATION] = card, _HOME_BASE
    layout[PLACE + card] = target
    layout[HOME + card % FACES] += target == FOUNDATION
    return pack_move(source, target, card) | onto << 17 | off << 24


@inlined
def _onto(step: int) -> int:
    return (step >> 17) & 127


@inlined
def _change(keys: memoryview, step: int) -> int:
    """What the step adds to a hash of the layout, which ignores the order of the piles."""
    return keys[unpack_move(step)[2]] * (keys[_onto(step)] - keys[step >> 24])


@inlined
def _last_idle(steps: memoryview, length: int) -> int:
    """The last step that takes a lone card to an empty pile, which any repair will leave out."""
    while length and _onto(steps[length - 1]) != steps[length - 1] >> 24:
        length -= 1
    return length - 1


@inlined
def _can_go_home(layout: memoryview, card: int) -> bool:
    face = card % FACES
    return face < 4 or layout[HOME + face - 4] > layout[HOME + face]


@inlined
def _pile_for(trimmer: Trimmer, piles: int, card: int, onto: int) -> int:
    """The pile topped by `onto`, else any that the card builds on, else an empty one."""
    layout = trimmer.trial
    builds = empty = _NOWHERE
    for pile in range(piles):
        top = layout[TOP + pile]
        if top == onto:
            return pile
        if top == BASE:
            empty = pile
        elif has(trimmer.accepts[top % FACES], card % FACES):
            builds = pile
    return empty if builds == _NOWHERE else builds


@inlined
def _next_resting_place(trimmer: Trimmer, first: int, length: int) -> int:
    """The pile that holds what this step's card next goes onto, if that is on top already."""
    layout, card = trimmer.before, unpack_move(trimmer.steps[first])[2]
    for index in range(first + 1, length):
        _, target, moved = unpack_move(trimmer.steps[index])
        if moved == card:
            onto = _onto(trimmer.steps[index])
            place = target if onto >= BASE else layout[PLACE + onto]
            return place if place < WASTE and layout[TOP + place] == onto else _NOWHERE
    return _NOWHERE


@inlined
def _try_without(
    trimmer: Trimmer, piles: int, first: int, length: int, way: int, last_idle: int
) -> int:
    """Replay from a move to a pile without making it, into `repaired`; return how many steps.

    A failure returns `length`, never an improvement.
    """
    card, instead = unpack_move(trimmer.steps[first])[2], _NOWHERE
    if way == _SEND_HOME and _can_go_home(trimmer.before, card):
        instead = FOUNDATION
    elif way == _SEND_AHEAD:
        instead = _next_resting_place(trimmer, first, length)
    if instead == _NOWHERE and way != _LEAVE:
        return length
    layout, repaired = trimmer.trial, trimmer.repaired
    _copy(trimmer.before, layout)
    count = 0
    if instead != _NOWHERE:
        repaired[0] = _move(layout, card, instead)
        count = 1

    drift = counted = 0
    for index in range(first + 1, length):
        # Once play is back where the line was, the rest can gain nothing.
        drift -= _change(trimmer.keys, trimmer.steps[index - 1])
        while counted < count:
            drift += _change(trimmer.keys, repaired[counted])
            counted += 1
        if drift == 0 and count >= index - first and index > last_idle:
            return length
        _, target, card = unpack_move(trimmer.steps[index])
        place, onto = layout[PLACE + card], _onto(trimmer.steps[index])
        if place == FOUNDATION:
            continue
        if target < WASTE and place < WASTE and layout[UNDER + card] == onto:
            continue  # It is there already.
        if target < WASTE and place < WASTE and layout[TOP + place] != card:
            continue  # It is covered, and may not need to move at all.

        while layout[TOP + place] != card:
            cover = layout[TOP + place]
            home = _can_go_home(layout, cover)
            spot = FOUNDATION if home else _pile_for(trimmer, piles, cover, _NOWHERE)
            if spot == _NOWHERE or count > index - first + _DETOURS_ALLOWED:
                return length
            repaired[count] = _move(layout, cover, spot)
            count += 1

        if target < WASTE:
            target = _pile_for(trimmer, piles, card, onto)
        elif place != STOCK and not _can_go_home(layout, card):
            return length
        if target != _NOWHERE:
            repaired[count] = _move(layout, card, target)
            count += 1
    return count
