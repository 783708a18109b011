"""Which deals are lost, and how can a reader check that?"""

from dataclasses import replace

from reports.dataset import LOST, Dataset
from reports.glance import FEW_GAMES
from reports.sampling import method_of
from reports.section import Answer, Section, Table
from reports.tallies import Verdicts
from solver import Proof
from solver.words import plural

_METHOD = (
    "An exhaustive search visits every position that can be reached. The room formula and the "
    "stronger lifting formula are conditions that every win meets, so a deal is lost if a SAT "
    "solver shows that one cannot be met. The last command proves each loss again, and midship "
    "show SEED --cnf prints a formula for any other SAT solver."
)
_IN_PYSOLFC = (
    "PySolFC lets a card come back from a foundation. Only the room formula allows for that, so a "
    "deal with another proof may be winnable there."
)


def ask(dataset: Dataset) -> Answer:
    if not (solved := [each for each in dataset.solved if (each.rows.outcome == LOST).any()]):
        return Answer([], {})
    games = list(map(Verdicts, solved))
    whose = f"in {len(games)} games" if games[1:] else f"of {solved[0].title}"
    heading = f"{plural(sum(each.lost for each in games), 'deal')} {whose} cannot be won"
    method = method_of(dataset, solved, _METHOD, dataset.shell.command("verify"))
    section = Section("losses", "Which deals are lost?", heading, [_IN_PYSOLFC], method=method)
    lists = [note for each in games for note in each.losses()]
    if len(dataset.solved) <= FEW_GAMES:
        return Answer([replace(section, answer=[*(each.text for each in lists), _IN_PYSOLFC])], {})
    rows: list[list[str | int]] = [[each.game.title, *each.lost_by.values()] for each in games]
    table = Table("Losses, by their proof", ["game", *(each.value for each in Proof)], rows)
    return Answer([replace(section, tables=[table], notes=lists)], {})
