"""Which game is easier? This is the report's headline, and claims only what a paired test shows."""

import math
from collections.abc import Iterator, Mapping, Sequence

from reports import words
from reports.charts.bars import Bar, BarRow, grid
from reports.charts.theme import short_number
from reports.dataset import Dataset, Game, Played
from reports.intervals import Estimate
from reports.pairs import PAIRED_METHOD, Lineup
from reports.sampling import method_of
from reports.section import Answer, Chart, Section
from reports.tallies import Search, Verdicts, Wins

_METHOD = f"{PAIRED_METHOD} A typical deal takes the median number of positions."
_COLUMNS = {
    "Can it be won?": ("winnable,", "knowing every card"),
    "Is it won fairly?": ("one try each,", "without peeking"),
    "Hard to solve?": ("positions searched,", "in a typical deal"),
}


def ask(dataset: Dataset) -> Answer:
    lineup = Lineup(dataset)
    if not lineup.games:
        return Answer([], {})
    verdicts, played = list(map(Verdicts, lineup.solved)), lineup.played
    if lineup.played_pairs and not lineup.games[2:]:  # The chart has the headline's player.
        player = lineup.played_pairs[0].sides[0].player
        usual = (each for each in dataset.played if each.is_as_dealt and each.game in lineup.pair)
        played = [each for each in usual if each.player == player]
    sentences = _about_two(lineup, verdicts) if lineup.pair else _about_one(verdicts, played)
    charts = [_overview(lineup.games, verdicts, played)]
    method = method_of(dataset, [*lineup.solved, *played], _METHOD)
    question, headline = "Which game is easier?", " ".join(sentences)
    return Answer([Section("easier", question, headline, [], charts, method=method)], {})


def _about_one(verdicts: Sequence[Verdicts], played: Sequence[Played]) -> Iterator[str]:
    for each in verdicts:
        yield from (f"{each.claim}.", f"{each.in_words()}.", *each.doubts())
    yield from (f"{Wins(each).claim}." for each in played)


def _about_two(lineup: Lineup, verdicts: Sequence[Verdicts]) -> Iterator[str]:
    solved, titles = lineup.solved_pair, [game.title for game in lineup.pair]
    measures = [[pair.finding for pair in lineup.played_pairs]]
    measures += [[solved.winnability], solved.search] if solved else []
    clear = [[each for each in found if each.easier is not None] for found in measures]
    # Backwards, so that each side keeps the first finding in its favour.
    sides = {each.easier or 0: each.clause for found in clear[::-1] for each in found[::-1]}
    if len(sides) == 2:
        yield f"Neither game is easier in every way: {sides[0]}, but {sides[1]}."
    elif sides:
        (side,), (first, *rest) = sides, [found[0].clause for found in clear if found]
        yield f"{titles[side]} is easier than {titles[1 - side]}: {first}."
        yield from (words.sentences([clause]) for clause in rest[:1])
    else:
        yield f"The data cannot tell whether {titles[0]} or {titles[1]} is easier."
    both = [each for each in verdicts if each.game in lineup.pair]
    if len(both) == 2 and all(each.nearly_all for each in both):
        yield "Nearly every deal of both can be won."
    for each in (each for each in both if each.share.at_least and not each.nearly_all):
        yield from (f"{each.claim}.", *each.doubts())


def _overview(
    games: Sequence[Game], verdicts: Sequence[Verdicts], played: Sequence[Played]
) -> Chart:
    columns = (
        _share_bars({each.game: each.share for each in verdicts}),
        _share_bars({each.game: Wins(each).share for each in played}),
        _search_bars({each.game: Search(each.solved) for each in verdicts}),
    )
    rows = [BarRow(game.title, game.colour, [bars.get(game) for bars in columns]) for game in games]
    caption = "To measure wins without peeking, run midship simulate."
    if played:
        caption = f"The games without peeking are by {played[0].player.title}."
    if any(each.share.at_least for each in verdicts):
        caption += " A range is a 95% interval that allows for the undecided deals."
    return Chart("overview", caption, grid("The games side by side", _COLUMNS, rows))


def _search_bars(searches: Mapping[Game, Search]) -> dict[Game, Bar]:
    """A median that the budget cut may reach any length, or a small budget would look easy."""
    longest, bars = max((each.median.value for each in searches.values()), default=1), {}
    for game, search in searches.items():
        length = search.median.value / longest
        doubt = 1 - length if search.median.at_least else 0
        bars[game] = Bar(str(search), "", length, doubt, has_track=False)
    return bars


def _share_bars(shares: Mapping[Game, Estimate]) -> dict[Game, Bar]:
    percent, bars = words.Percents(each.value for each in shares.values()), {}
    for game, (value, low, high, deals, at_least) in shares.items():
        note = f"of {deals:,}" if deals < 10_000 else f"of {short_number(float(f'{deals:.3g}'))}"
        bars[game] = Bar(percent(value), note, value)
        if at_least:
            ends = f"{math.floor(100 * low)}-{math.ceil(100 * high)}%"
            bars[game] = Bar(ends, note, low, doubt=high - low)
    return bars
