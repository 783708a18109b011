"""Can the deals be won, by someone who knows every card?"""

from collections.abc import Iterator, Sequence

from reports import glance, words
from reports.charts.rows import ZOOMED, Row, intervals, shares, spread, spread_key, spreads
from reports.charts.theme import INK, MIDDLE, UNKNOWN
from reports.dataset import WON, Dataset
from reports.pairs import Lineup
from reports.sampling import method_of, warnings_of
from reports.section import Answer, Chart, Note, Section
from reports.tallies import Verdicts
from solver.words import plural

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
    is_few = len(games) <= glance.FEW_GAMES
    hardest = min(
        games, key=lambda v: (not v.solved.is_listed, v.nearly_all, v.share.high, v.share.low)
    )
    heading = "Nearly every deal can be won" if hardest.nearly_all and games[1:] else hardest.claim
    told = games if is_few else [hardest]
    counts = (text for each in told for text in (f"{each.in_words()}.", *each.doubts()))
    answer = [" ".join(text for text in counts if text != f"{heading}."), *_in_all(games)]
    if lineup.solved_pair:
        answer.append(words.sentences([lineup.solved_pair.winnability.clause]))
    notes = [note for each in every for note in each.how_to_settle(dataset.shell)]
    method = method_of(dataset, lineup.solved, _METHOD)
    lists = [each.undecided_file for each in every if each.undecided]
    return Section(
        "winnable",
        "Can the deals be won, knowing every card?",
        heading,
        list(filter(None, answer)),
        list(_charts(games)),
        [glance.table(games)] if is_few else [],
        notes if is_few else list(_retry_all(dataset, every)),
        method._replace(downloads=[*method.downloads, *lists]),
        warnings_of(dataset, dataset.solved),
    )


def _in_all(games: Sequence[Verdicts]) -> Iterator[str]:
    if (open_games := [each for each in games if each.undecided])[1:]:
        undecided, untried = sum(v.undecided for v in games), sum(v.untried for v in games)
        deals = f"In all, {undecided:,} deals of {len(open_games)} games are undecided"
        some = f"{untried:,}" if untried < undecided else "any"
        rest = f"has not yet tried {some} of them" if untried else "has tried them all"
        yield f"{deals}, and the prove command {rest}."


def _retry_all(dataset: Dataset, games: Sequence[Verdicts]) -> Iterator[Note]:
    if undecided := sum(each.undecided for each in games):
        budget, shell = max(each.next_budget for each in games if each.undecided), dataset.shell
        text = (
            f"To search on in the {plural(undecided, 'undecided deal')}, and then try a SAT solver:"
        )
        yield Note(text, [shell.command("prove", *shell.only, "--budget", budget)])


def _charts(games: Sequence[Verdicts]) -> Iterator[Chart]:
    percent = words.Percents.for_all(each.share for each in games)
    ends, counts, scores = [], [], []
    for each in glance.in_order(games):
        (_, _, title, colour), rows = each.game, each.solved.rows
        ends.append(Row(title, colour, percent.interval(each.share), each.share))
        parts = (each.won, each.undecided, each.lost)
        counts.append(Row(title, colour, " / ".join(f"{part:,}" for part in parts), parts))
        if each.won < each.deals:
            scores.append(spread(title, colour, rows.best_score[rows.outcome != WON]))
    drawing = intervals("Share of deals that can be won", "95% interval", ends, "zoomed")
    if len(games) <= glance.FEW_GAMES:  # With more, the report opens with their intervals.
        yield Chart("intervals", f"The dot is the share that was won. {ZOOMED}", drawing)
    colours = {"won": MIDDLE, "undecided": UNKNOWN, "lost": INK}
    drawing = shares("Deals won / undecided / lost", "Share of the deals tried", counts, colours)
    yield Chart("outcomes", "An undecided deal is not a loss.", drawing)
    if scores:
        drawing = spreads("Best score in deals not won", "Cards home, of 104", scores, "score")
        yield Chart("best_scores", spread_key(scores), drawing)
