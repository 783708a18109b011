"""Games that differ in one rule alone, on the deals that they all have."""

from collections.abc import Sequence

from reports.charts.lines import Line, Panel, Point, against
from reports.dataset import Played, Sample, Solved
from reports.intervals import Estimate
from reports.sampling import AnySample, on_shared_seeds, share_their_seeds
from reports.section import Chart
from reports.tallies import Search, Verdicts, Wins
from solver.game.rules import RULES, spelled
from solver.words import capitalised

_MOST_CUT = 4  # A game is cut down to no less than a quarter of its deals.


class Series:
    """Games with few seeds in common keep their own deals, and no line joins them."""

    def __init__(self, rule: str, solved: Sequence[Solved], played: Sequence[Played]) -> None:
        self.rule, self.rules = rule, (solved or played)[0].game.rules
        self.solved, self.played = self._lined_up(solved), self._lined_up(played)
        self.verdicts = list(map(Verdicts, self.solved))
        self.lines = (
            self._line(self.solved, [each.share for each in self.verdicts]),
            self._line(self.played, [Wins(each).share for each in self.played]),
            self._line(self.solved, [Search(each).median for each in self.solved]),
        )

    def label(self, among: Sequence["Series"]) -> str:
        differing = {name for other in among for name in self.rules.differences(other.rules)}
        held = (name for name in RULES if name in differing and name != self.rule)
        return ", ".join(self.rules.rule_in_words(name) for name in held)

    def _place(self, sample: Sample) -> int:
        return RULES[self.rule].values.index(getattr(sample.game.rules, self.rule))

    def _lined_up(self, samples: Sequence[AnySample]) -> list[AnySample]:
        own = [each.measured for each in samples]
        shared = on_shared_seeds(*(each.unpicked for each in samples))
        is_enough = all(len(each.rows) <= _MOST_CUT * len(shared[0].rows) for each in own)
        return sorted(shared if is_enough else own, key=self._place)

    def _line(self, samples: Sequence[Sample], estimates: Sequence[Estimate]) -> Line:
        ticks = (spelled(getattr(each.game.rules, self.rule)) for each in samples)
        colours = (each.game.colour for each in samples)
        points = map(Point, map(self._place, samples), ticks, colours, estimates)
        return Line(list(points), is_joined=share_their_seeds(samples))


def chart_of(all_series: Sequence[Series]) -> Chart:
    winnable, fair, search = zip(*(each.lines for each in all_series), strict=True)
    panels = [
        Panel("Proved winnable", winnable, is_share=True),
        Panel("Won without peeking", fair, is_share=True),
        Panel("Positions to solve a typical deal (log scale)", search, is_share=False),
    ]
    panels = [panel for panel in panels if any(line.points for line in panel.lines)]
    caption = "The bars are 95% intervals. A line joins games that had the same deals."
    players = dict.fromkeys(each.played[0].player.title for each in all_series if each.played)
    if players:
        caption += f" The games without peeking are by {' or '.join(players)}."
    if any(point.estimate.at_least for line in (*winnable, *search) for point in line.points):
        caption += " A hollow mark is only a lower bound, because of the undecided deals."
    rule, labels = all_series[0].rule, [each.label(all_series) for each in all_series]
    axis = capitalised(RULES[rule].noun.removeprefix("the "))
    return Chart(
        f"by_{rule}", caption, against(f"What {RULES[rule].noun} changes", axis, panels, labels)
    )
