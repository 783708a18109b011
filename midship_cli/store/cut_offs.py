"""Work that the clock ended, so that later runs need not spend themselves on it in vain."""

from typing import NamedTuple

from midship_cli.store.table import DealTable


class CutOff(NamedTuple):
    seed: int
    seconds: float  # The longest that it has had.


# A search has 0 conflicts, and a proof a budget of 0.
CUT_OFFS = DealTable("cut_offs", ["game", "budget", "conflicts"], CutOff)
