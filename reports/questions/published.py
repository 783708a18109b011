"""What of the published figures, which make Midshipman the easier game?"""

from reports import words
from reports.dataset import Dataset
from reports.sampling import method_of
from reports.section import Answer, Section
from reports.statistics import rate
from solver.words import plural, series

_BUDGET = 1_000_000
_HEADING = "The published figures measure another solver, and not the games"
_WHAT_WAS_PUBLISHED = (
    "The rules page of an online Midshipman says that its solver, with up to a million positions a "
    "deal, proved 60% of Midshipman deals and 47% of Indian deals winnable. It concludes that "
    "Midshipman is the easier game, and does not say how many deals it tried."
)
_WHY_THEY_DIFFER = (
    "A deal that a solver gives up on may still be winnable. So such a figure is only a lower "
    "bound, and a stronger solver gives a higher one."
)
_METHOD = (
    "We count the deals that our search won within the same million positions, or within our own "
    "budget if that was smaller. Two solvers may not count positions alike."
)


def ask(dataset: Dataset) -> Answer:
    both = (each for each in dataset.solved if each.game.name in ("midshipman", "indian"))
    if not (solved := [each.unpicked for each in both if not each.is_listed]):
        return Answer([], {})
    rates = [rate(each.won_within(_BUDGET)) for each in solved]
    percent, ours = words.Percents(each.value for each in rates), []
    for each, won in zip(solved, rates, strict=True):
        bound = "at least " * bool(each.known_up_to < _BUDGET and each.given_up.any())
        ours.append(f"{bound}{percent(won.value)} of {plural(won.deals, 'deal')} of {each.title}")
    found = f"Within that budget, ours wins {series(ours)}. {_WHY_THEY_DIFFER}"
    question, method = "What of the published figures?", method_of(dataset, solved, _METHOD)
    section = Section("published", question, _HEADING, [_WHAT_WAS_PUBLISHED, found], method=method)
    return Answer([section], {})
