"""Who plays in `simulate`: the expert, the casual player, or a function of the user's."""

import os
import uuid
from typing import NamedTuple

from midship_cli.players.process import Source, play_apart, version_of
from solver import InputError, Position
from solver.errors import quoted
from solver.game.view import FairGame
from solver.kernel.engine import load_dealer, load_engine
from solver.play import CASUAL, EXPERT, casual, fair


class Player(NamedTuple):
    name: str
    version: int  # For a user's function, a hash of its source.
    effort: int = 0  # Only the expert searches.
    source: Source | None = None  # Only a user's function has one.

    def prepare(self) -> None:
        if self.name == EXPERT:
            load_engine()
        elif self.name == CASUAL:
            load_dealer()

    def play(self, start: Position) -> FairGame:
        if self.source:
            return play_apart(self.source, self.version, start)
        if self.name == CASUAL:
            return casual.play_casually(start)
        return fair.play_fairly(start, self.effort)


def player_name(text: str) -> str:
    """The one spelling under which a player's games are stored."""
    text = text.strip()
    if text.lower() in (EXPERT, CASUAL):
        return text.lower()
    module, _, function = text.rpartition(":")
    module = os.path.normpath(module).removesuffix(".py")
    if not (function.isidentifier() and module.strip(".") and text.isprintable()):
        raise InputError(f"{quoted(text)} is not a player: use expert, casual or module:function")
    return f"{module}:{function}"


def find_player(name: str, effort: int) -> Player:
    if name == EXPERT:
        return Player(name, fair.PLAYER_VERSION, effort)
    if name == CASUAL:
        return Player(name, casual.CASUAL_VERSION)
    source = Source(name, os.getcwd(), uuid.uuid4().hex)
    return Player(name, version_of(source), source=source)
