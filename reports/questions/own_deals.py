"""What of the user's own deals?"""

from collections.abc import Iterator, Sequence

from reports import sheets
from reports.dataset import Dataset
from reports.sampling import method_of
from reports.section import Answer, Json, Section
from reports.tallies import Verdicts, Wins
from solver.words import plural

_METHOD = (
    "Own deals may not be a fair sample, so they have no intervals, and stay out of every other "
    "figure. FILE stands for the file that you gave them in."
)


def ask(dataset: Dataset) -> Answer:
    games, wins = list(map(Verdicts, dataset.own_solved)), list(map(Wins, dataset.own_played))
    summary: dict[str, Json] = {
        "own_games": {each.game.name: each.as_json(dataset.shell) for each in games},
        "own_fair_play": [each.as_json() for each in wins],
        "own_deals": {game.name: count for game, count in dataset.own_counts.items() if count},
    }
    if not (games or wins):
        return Answer([], summary)
    heading, *answer = _clauses(dataset, games, wins)
    method = method_of(dataset, [*dataset.own_solved, *dataset.own_played], _METHOD)
    both = [sheet(dataset, own=True).download for sheet in (sheets.results, sheets.fair_games)]
    section = Section(
        "own",
        "What of your own deals?",
        heading,
        [f"{each}." for each in answer],
        notes=[note for v in games for note in (*v.losses(), *v.how_to_settle(dataset.shell))],
        method=method._replace(downloads=both),
    )
    return Answer([section], summary)


def _clauses(dataset: Dataset, games: Sequence[Verdicts], wins: Sequence[Wins]) -> Iterator[str]:
    yield from (each.in_words(dataset.own_counts[each.game] - each.deals) for each in games)
    for each in wins:
        stored, deals = dataset.own_counts[each.played.game], each.deals
        yield (
            f"Without peeking, {each.played.player.title} won {each.won:,} of your "
            f"{plural(stored, 'own deal')} of {each.played.as_set_up}"
            f"{f' ({deals:,} played so far)' * (deals < stored)}, "
            f"with a mean score of {each.mean_score:.1f}"
        )
