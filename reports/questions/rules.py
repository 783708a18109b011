"""What are the games' rules?"""

from reports.dataset import Dataset
from reports.section import Answer, Note, Section

_HEADING = "Build eight foundations from Ace to King, with two packs"
_SHARED = (
    "An empty pile takes any card, and no card comes back from a foundation. Unless a game has "
    "runs or redeals, one card moves at a time and the stock is turned once."
)
_WHICH_MIDSHIPMAN = (
    "Here Midshipman is built in any suit but the card's own. Some rule books build it in "
    "alternate colours, which is a much harder game."
)


def ask(dataset: Dataset) -> Answer:
    titles = {game.name: game.title for game in dataset.games}
    answer = [_SHARED, *[_WHICH_MIDSHIPMAN] * ("midshipman" in titles)]
    notes = [Note(f"{game.title}: {game.rules.in_words}.") for game in dataset.games]
    section = Section("rules", "What are the rules?", _HEADING, answer, notes=notes)
    return Answer([section], {"titles": titles})
