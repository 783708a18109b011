"""The ways in which a position is proved lost."""

from enum import StrEnum


class Proof(StrEnum):
    EXHAUSTIVE = "exhaustive"  # A complete search found no win.
    ROOM = "room"  # The room formula has no model.
    LIFTING = "lifting"  # The lifting formula, which is stronger, has none.
