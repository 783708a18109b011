"""Which game is easier? This is the report's headline, and claims only what a paired test shows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from reports import glance, words
from reports.charts.bars import Bar, BarRow, grid
from reports.charts.rows import Row, intervals
from reports.dataset import Dataset, Game, Played
from reports.intervals import Estimate
from reports.pairs import PAIRED_METHOD, SEARCH_METHOD, Lineup, is_one_problem, one_problem
from reports.sampling import method_of
from reports.section import Answer, Chart, Section
from reports.tallies import Search, Verdicts, Wins
from solver import Rules
from solver.words import plural, series, short_number

_MOST_SENTENCES = 3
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
    charts, tables, answer = [_overview(lineup.games, verdicts, played)], [], []
    if len(verdicts) > glance.FEW_GAMES:
        sentences = iter([*_about_many(verdicts), next(sentences)])
        charts.insert(0, _ranking(verdicts))
        tables, answer = [glance.table(verdicts)], list(_same_problems(verdicts))
    method = method_of(dataset, [*lineup.solved, *played], f"{PAIRED_METHOD} {SEARCH_METHOD}")
    method = method._replace(downloads=[glance.sheet(dataset).download, *method.downloads])
    headline = " ".join(islice(sentences, _MOST_SENTENCES))
    section = Section(
        "easier", "Which game is easier?", headline, answer, charts, tables, (), method
    )
    return Answer([section], {})


def _about_one(verdicts: Sequence[Verdicts], played: Sequence[Played]) -> Iterator[str]:
    for each in verdicts:
        yield from dict.fromkeys([f"{each.claim}.", f"{each.in_words()}."])
    yield from (f"{Wins(each).claim}." for each in played)
    yield from (doubt for each in verdicts for doubt in each.doubts())


def _about_two(lineup: Lineup, verdicts: Sequence[Verdicts]) -> Iterator[str]:
    solved, titles = lineup.solved_pair, [game.title for game in lineup.pair]
    findings = [pair.finding for pair in lineup.played_pairs]
    findings += [solved.winnability, solved.search] if solved else []
    # Backwards, so that each side keeps the first finding in its favour.
    sides = {each.easier: each.clause for each in findings[::-1] if each.easier is not None}
    if len(sides) == 2:
        yield f"Neither game is easier in every way: {sides[0]}, but {sides[1]}."
    elif sides:
        ((side, clause),) = sides.items()
        yield f"{titles[side]} is easier than {titles[1 - side]}: {clause}."
    elif solved and solved.is_one_problem:
        yield f"{one_problem(titles)}."
        yield from (words.sentences([each.finding.clause]) for each in lineup.played_pairs[:1])
    else:
        is_listed = any(p.is_listed for p in lineup.played_pairs) or (solved and solved.is_listed)
        data = "Hand-picked seeds" if is_listed else "The data"
        yield f"{data} cannot tell whether {titles[0]} or {titles[1]} is easier."
    both = [each for each in verdicts if each.game in lineup.pair]
    if len(both) == 2 and all(each.nearly_all for each in both):
        yield "Nearly every deal of both can be won."
    else:
        yield from (f"{each.claim}." for each in both)


def _about_many(verdicts: Sequence[Verdicts]) -> Iterator[str]:
    games = f"these {len(verdicts)} games"
    if nearly_all := sum(each.nearly_all for each in verdicts):
        some = f"{nearly_all} of" if nearly_all < len(verdicts) else "all of"
        yield f"Nearly every deal can be won in {some} {games}."
    sampled = [each for each in verdicts if not each.solved.is_listed and not each.nearly_all]
    if sampled and (hardest := min(sampled, key=lambda each: each.share.high)).lost:
        yield f"{hardest.claim}, going by {plural(hardest.share.deals, 'deal')}."
    elif not any(each.lost for each in verdicts):
        undecided = sum(each.undecided for each in verdicts)
        rest = f", and {words.counted(undecided)} undecided" * bool(undecided)
        yield f"No deal of {'them' if nearly_all else games} has been proved lost{rest}."


def _same_problems(verdicts: Sequence[Verdicts]) -> Iterator[str]:
    groups: dict[Rules, list[str]] = {}
    for game in (each.game for each in verdicts):
        twin = next((rules for rules in groups if is_one_problem(rules, game.rules)), game.rules)
        groups.setdefault(twin, []).append(game.title)
    if alike := [titles for titles in groups.values() if titles[1:]]:
        others = (f"so are {series(titles)}" for titles in alike[1:])
        yield words.sentences([one_problem(alike[0]), *others])


def _ranking(verdicts: Sequence[Verdicts]) -> Chart:
    rows = [
        Row(each.game.title, each.game.colour, words.span(each.share), each.share)
        for each in glance.in_order(verdicts)
    ]
    caption = "The dot is the share that was won. The bar also allows for the undecided deals."
    axis = "Share of deals, with 95% interval"
    return Chart("games", caption, intervals("Winnable, knowing every card", axis, rows, "whole"))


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
        caption += " A range is a 95% interval, and stripes are what undecided deals leave open."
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
            bars[game] = Bar(words.span(shares[game]), note, low, doubt=high - low)
    return bars
