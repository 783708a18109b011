"""Can the deals be won, by someone who knows every card?"""

from collections.abc import Iterator, Sequence

from reports import words
from reports.charts.rows import ZOOMED, Row, intervals, shares, spread, spread_key, spreads
from reports.charts.theme import INK, MIDDLE, PALE
from reports.dataset import WON, Dataset
from reports.pairs import Lineup
from reports.sampling import method_of, warnings_of
from reports.section import Answer, Chart, Section, Table
from reports.tallies import Verdicts

_MOST_IN_WORDS = 4  # With more games, the table says the same in less room.
_METHOD = (
    "A deal is won once its line has been replayed under the rules, and lost once that has been "
    "proved. The intervals are Wilson's. The low end counts every undecided deal as lost, and the "
    "high end counts each as won, following Blake and Gent, “The Winnability of Klondike Solitaire "
    "and Many Other Patience Games”. One game is called more often winnable than another only if "
    "McNemar's exact test says so with every undecided deal counted against it."
)


def ask(dataset: Dataset) -> Answer:
    games = list(map(Verdicts, dataset.solved))
    summary = {"games": {each.game.name: each.as_json(dataset.shell) for each in games}}
    return Answer([_section(dataset, games)] if games else [], summary)


def _section(dataset: Dataset, every: Sequence[Verdicts]) -> Section:
    lineup = Lineup(dataset)
    games = [each for each in every if each.game in lineup.shown]
    hardest = min(games, key=lambda each: each.share.low)
    told = games if len(games) <= _MOST_IN_WORDS else [hardest]
    percent = words.Percents.for_all(each.share for each in games)
    answer = [" ".join(text for each in told for text in (f"{each.in_words()}.", *each.doubts()))]
    if lineup.solved_pair:
        answer.append(words.sentences([lineup.solved_pair.winnability.clause]))
    header = ["game", "deals", "won", "lost", "undecided", "winnable (95%)"]
    rows: list[Sequence[str | int]] = [
        [v.game.title, v.deals, *v.counts, percent.interval(v.share)] for v in games
    ]
    method = method_of(dataset, lineup.solved, _METHOD)
    lists = [each.undecided_file for each in every if each.undecided]
    return Section(
        "winnable",
        "Can the deals be won, knowing every card?",
        "Nearly every deal can be won" if hardest.nearly_all and games[1:] else hardest.claim,
        answer,
        list(_charts(games, percent)),
        [Table("Verdicts", header, rows)],
        [note for each in every for note in each.how_to_settle(dataset.shell)],
        method._replace(downloads=[*method.downloads, *lists]),
        warnings_of(dataset, dataset.solved),
    )


def _charts(games: Sequence[Verdicts], percent: words.Percents) -> Iterator[Chart]:
    ends, counts, scores = [], [], []
    for each in games:
        (_, _, title, colour), rows = each.game, each.solved.rows
        ends.append(Row(title, colour, percent.interval(each.share), each.share))
        parts = (each.won, each.undecided, each.lost)
        counts.append(Row(title, colour, " / ".join(f"{part:,}" for part in parts), parts))
        if each.won < each.deals:
            scores.append(spread(title, colour, rows.best_score[rows.outcome != WON]))
    drawing = intervals("Share of deals that can be won", "95% interval", ends, "zoomed")
    yield Chart("intervals", f"The dot is the share that was won. {ZOOMED}", drawing)
    greys = {"won": MIDDLE, "undecided": PALE, "lost": INK}
    drawing = shares("Deals won / undecided / lost", "Share of the deals tried", counts, greys)
    yield Chart("outcomes", "An undecided deal is not a loss.", drawing)
    if scores:
        drawing = spreads("Best score in deals not won", "Cards home, of 104", scores, "score")
        yield Chart("best_scores", spread_key(scores), drawing)
