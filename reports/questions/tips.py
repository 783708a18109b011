"""Which strategy tips work, for the casual player?"""

from collections.abc import Sequence
from typing import NamedTuple

from reports import sheets, words
from reports.charts.rows import Row, intervals
from reports.charts.theme import FAINT, INK
from reports.dataset import Dataset, Sample
from reports.sampling import method_of, warnings_of
from reports.section import Answer, Chart, Json, Section, Table
from reports.statistics import PairedWins, paired_wins
from solver.play.casual import TIP_NAMES, USUAL
from solver.words import plural

_ADVICE = {
    "uncover-first": "Prefer moves that turn up a face-down card",
    "short-piles": "Keep the piles short",
    "empty-pile-for-king": "Give an empty pile to a King",
    "waste-strings": "Play a waste card first if the next can then be played too",
    "twin-with-hidden": "Of two equal cards, move the one that covers more face-down cards",
}
_EFFECTS = {0: "helps", 1: "harmful", None: "no measurable effect"}
_METHOD = (
    "The casual player played the same deals with each tip and without it, and kept its other "
    "habits. Each interval is Fay and Lumbard's, which agrees with McNemar's exact test. They are "
    "at 99%, so that all five hold together 95 times in 100."
)


class Tip(NamedTuple):
    name: str
    is_habit: bool
    test: PairedWins  # With it, against without.

    def __str__(self) -> str:
        return f"“{_ADVICE[self.name]}” ({words.points(self.test)[0]} points)"

    def as_json(self) -> Json:
        return {
            "name": self.name,
            "won_with": self.test.wins[0],
            "won_without": self.test.wins[1],
            "difference": self.test.difference.value,
            "interval": self.test.difference.ends,
            "effect": _EFFECTS[self.test.leader],
            "usual_habit": self.is_habit,
        }


def ask(dataset: Dataset) -> Answer:
    sections, summary = [], list[Json]()
    for each in dataset.tips:
        trials = list(sheets.tip_trials(each.rows).values())
        tests = map(paired_wins, trials[::2], trials[1::2], [len(USUAL)] * len(USUAL))
        tips = list(map(Tip, TIP_NAMES, USUAL, tests))
        sections.append(
            _section(dataset, each, sorted(tips, key=lambda tip: -tip.test.difference.value))
        )
        listed = [tip.as_json() for tip in tips]
        summary.append({"game": each.game.name, "deals": len(each.rows), "tips": listed})
    return Answer(sections, {"tips": summary})


def _section(dataset: Dataset, sample: Sample, tips: Sequence[Tip]) -> Section:
    helpful, harmful = ([tip for tip in tips if tip.test.leader == side] for side in (0, 1))
    heading = "No tip measurably helps"
    if helpful:
        which = "tip that helped most" if helpful[1:] else "only tip that measurably helps"
        heading = f"The {which} is {helpful[0]}"
    if sample.origins.picked.any():
        heading = f"On these hand-picked deals, {heading[0].lower()}{heading[1:]}"
    tried = f"The casual player tried each tip on {plural(len(sample.rows), 'deal')}"
    answer = words.sentences([tried, *(f"The costliest was {tip}" for tip in harmful[-1:])])
    percent = words.Percents(wins / tip.test.deals for tip in tips for wins in tip.test.wins)
    rows, cells = [], []
    for name, is_habit, test in tips:
        advice = f"{_ADVICE[name]} ({'a habit' if is_habit else 'not a habit'})"
        effect, colour = _EFFECTS[test.leader], FAINT if test.leader is None else INK
        figure = words.points(test)[0] + (f", {effect}" if colour == INK else "")
        rows.append(Row(advice, colour, figure, test.difference))
        shares = (percent(wins / test.deals) for wins in test.wins)
        cells.append((advice, *shares, words.bracketed(words.points(test)), effect))
    caption = "The bars are 99% intervals. A habit is a tip that the player usually follows."
    drawing = intervals(f"What each tip does in {sample.title}", "Points gained", rows, "points")
    return Section(
        "tips",
        f"Which tips work in {sample.title}?",
        heading,
        [answer],
        [Chart("tips", caption, drawing)],
        [Table("Wins", ["tip", "with it", "without", "points (99%)", "effect"], cells)],
        method=method_of(dataset, [sample], _METHOD),
        warnings=warnings_of(dataset, [sample]),
    )
