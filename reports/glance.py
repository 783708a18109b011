"""The games at a glance, with one row each: their table, and games.csv."""

from collections.abc import Iterator, Sequence

import pandas as pd

from reports import words
from reports.dataset import OUTCOMES, Dataset
from reports.section import Table
from reports.sheets import Sheet
from reports.tallies import Search, Verdicts
from solver.words import short_number

FEW_GAMES = 4  # With more, a table says it in less room than sentences.
_MEASURES = ("interval_low", "interval_high", "median_positions")


def in_order(games: Sequence[Verdicts]) -> Sequence[Verdicts]:
    """Many games are ranked, by the middle of their intervals."""
    ranked = sorted(games, key=lambda each: -sum(each.share.ends))
    return ranked if len(games) > FEW_GAMES else games


def table(games: Sequence[Verdicts]) -> Table:
    percent = words.Percents.for_all(each.share for each in games)
    header = ["game", "deals", "won", "lost", "undecided", "winnable (95%)", "positions"]
    rows: list[Sequence[str | int]] = [
        [title, v.deals, *v.counts, percent.interval(v.share), _positions(Search(v.solved))]
        for each in in_order(games)
        for title, v in _parts(each)
    ]
    return Table("Verdicts, and the positions searched in a typical deal", header, rows)


def _positions(search: Search) -> str:
    """Short enough for a table of every game to fit a terminal."""
    median = search.median
    return f"over {short_number(median.value)}" if median.at_least else str(search)


def _parts(game: Verdicts) -> Iterator[tuple[str, Verdicts]]:
    """Listed seeds have a row of their own, so that each row's figures are of its own deals."""
    solved = game.solved
    if solved.measured is solved:
        yield solved.title, game
    else:
        yield solved.title, Verdicts(solved.measured)
        yield f"{solved.title}, listed seeds", Verdicts(solved.where(solved.origins.picked))


def sheet(dataset: Dataset) -> Sheet:
    columns = ["game", "deals", *OUTCOMES, *_MEASURES]

    def parts() -> Iterator[pd.DataFrame]:
        for each in map(Verdicts, dataset.solved):
            ends = (None, None) if each.solved.is_listed else each.share.ends
            row = each.game.name, each.deals, *each.counts, *ends, Search(each.solved).exact[0]
            yield pd.DataFrame([row], columns=columns).astype(dict.fromkeys(_MEASURES, float))

    return Sheet("games", columns, parts)
