import json
import os
import re
from pathlib import Path

import pytest

from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.narration import verdict
from solver import Adviser, Hint, Outcome, Proof, deal, parse_line, replay, solve
from solver.boards import read_board
from solver.game.position import positions_along
from solver.kernel.deadline import NEVER
from solver.play.hindsight import look_back
from solver.play.memory import Searcher
from tests.helpers import KNOWN_POSITIONS, UNWINNABLE, assert_refused, run_process


def hint(midship, *arguments, **options):
    result = midship("hint", *arguments, "--json", **options)
    assert result.returncode == 0
    return json.loads(result.stdout)


def test_hint_gets_every_known_verdict(midship):
    for known in KNOWN_POSITIONS:
        answer = hint(midship, "--board", "-", stdin=json.dumps(known["position"]))
        assert answer["outcome"] == known["outcome"]


def test_hint_keeps_the_three_outcomes_apart(midship):
    won = hint(midship, 24)
    assert replay(deal(24), " ".join(won["solution"])).is_won
    assert won["move"] == won["solution"][0]
    assert "Proved lost" in midship("hint", "--board", UNWINNABLE).stdout
    assert "unproved" in midship("hint", 24, "--budget", 50).stdout
    undecided = hint(midship, 24, "--budget", 50)
    assert (undecided["outcome"], undecided["solution"]) == ("budget_exceeded", [])
    assert parse_line(undecided["move"])[0] in deal(24).legal_moves()


def test_hint_keeps_to_its_own_line(midship):
    line = hint(midship, 24)["solution"]
    assert hint(midship, 24, "--moves", " ".join(line[:40]))["solution"] == line[40:]


def _line_past_a_harder_position():
    """A seed, a budget that wins it, and the line up to a position that this budget cannot win."""
    for seed in range(1, 100):
        result = solve(deal(seed))
        for step, position in enumerate(positions_along(deal(seed), result.solution[:30]), 1):
            if solve(position, result.positions).outcome is not Outcome.WON:
                return seed, result.positions, result.solution, step
    raise AssertionError("no such deal")


def test_a_line_is_kept_where_a_fresh_search_would_fail(midship, monkeypatch):
    monkeypatch.setattr("solver.play.memory._RECALL_POSITIONS", 1)
    seed, budget, line, step = _line_past_a_harder_position()
    moves = list(map(str, line))
    arguments = (seed, "--budget", budget, "--moves", " ".join(moves[:step]))
    assert hint(midship, *arguments)["solution"] == moves[step:]
    assert f"wins in {len(line) - step} moves" in midship("play", *arguments, stdin="h\n").stdout


def test_asking_afresh_after_each_move_wins(monkeypatch):
    monkeypatch.setattr("solver.play.memory._RECALL_POSITIONS", 1)
    start, moves = deal(24, "indian"), parse_line("d d d")
    while move := Adviser().hint(start, moves, recall=True).move:
        moves += (move,)
        assert len(moves) < 600
    assert replay(start, moves).is_won


def test_hint_finds_the_last_winnable_move(midship):
    last = hint(midship, 1, "--moves", "d " * 68, "--budget", 20000)["last_winnable_move"]
    assert solve(replay(deal(1), "d " * last), 20000).outcome is Outcome.WON
    assert solve(replay(deal(1), "d " * (last + 1)), 20000).outcome is not Outcome.WON


def test_closed_input_reads_as_empty():
    assert_refused(run_process("hint", "--board", "-", preexec_fn=lambda: os.close(0)), "empty")


@pytest.mark.parametrize("flags", [(), ("--fair",)])
def test_the_json_names_its_game(midship, flags):
    assert hint(midship, 1, "--game", "indian", *flags)["game"] == "indian"


def test_looking_back_costs_less_than_one_search(monkeypatch):
    spent, budget = [], 1_000_000

    def counted(*arguments, **options):
        result = solve(*arguments, **options)
        spent.append(result.positions)
        return result

    monkeypatch.setattr("solver.play.memory.solve", counted)
    history = [deal(1), *positions_along(deal(1), "d " * 68)]
    searcher = Searcher(budget, NEVER)
    last = look_back(searcher, history).last_winnable_move
    assert replay(history[last], searcher.search(history[last]).solution).is_won
    assert (last > 10, sum(spent) < 0.6 * budget) == (True, True)


def test_a_position_that_is_not_won_has_a_best_line_and_a_better_move(midship):
    answer = hint(midship, 1, "--moves", "d x68", "--budget", 20000)
    assert replay(deal(1), f"d x68 {' '.join(answer['best_line'])}").score == answer["best_score"]
    kept = replay(deal(1), f"{'d ' * answer['last_winnable_move']} {answer['better_move']}")
    assert solve(kept).outcome is Outcome.WON
    shown = midship("show", 1, "--solution", "--budget", 300).stdout
    assert f"brings {hint(midship, 1, '--budget', 300)['best_score']} of 104 cards home" in shown


def test_a_loss_is_explained_with_the_cards_in_the_way(midship):
    said = midship("hint", "--board", UNWINNABLE).stdout
    assert "Every way to play on was tried" in said
    assert "illustration, and not the proof" in said
    assert "AC is in pile 1 under 3C QC 2C, and in pile 5 under 3C QC 2C." in said


def test_the_illustration_is_the_end_of_the_best_line(midship):
    boards = (json.dumps(each["position"]) for each in KNOWN_POSITIONS if each["outcome"] == "lost")
    board, line = next(
        (board, line)
        for board in boards
        if (line := hint(midship, "--board", "-", stdin=board)["best_line"])
    )
    said = midship("hint", "--board", "-", stdin=board).stdout
    end = replay(read_board(board).position, " ".join(line))
    assert draw(end, Pen(), reveal=True) in said
    assert not re.search(r"\b\w+-(f|\d+)\b", said)


@pytest.mark.parametrize(("seed", "budget"), [(2, 10**6), (5, 10**6), (1, 300), (3, 1)])
def test_whole_plans_from_fresh_searches_never_circle(seed, budget):
    position, met = deal(seed), set()
    while (answer := Adviser(budget).hint(position).as_json())["move"]:
        assert answer["plan"][0] == answer["move"]
        position = replay(position, " ".join(answer["plan"]))
        lasting = position.stock, position.waste, position.foundations
        assert lasting not in met
        met.add(lasting)
    assert "plan" not in answer
    assert position.is_won or budget < 10**6


def test_a_plan_is_printed_whole(midship):
    seed, plan = next((s, plan) for s in range(1, 50) if (plan := hint(midship, s)["plan"])[1:])
    said = midship("hint", seed).stdout
    shown = parse_line(" ".join(re.findall(r"(?m)\[(.*)\]$", said)))
    assert list(map(str, shown[: len(plan)])) == plan
    assert "Make all these steps" in said


@pytest.mark.parametrize("flags", [(), ("--fair",)])
def test_a_seed_is_said_to_be_pysolfcs(midship, flags):
    assert "24 is PySolFC's number. KPatience's" in midship("hint", 24, *flags).stdout
    assert "number" not in midship("hint", "--board", UNWINNABLE, *flags).stdout


TAKE_BACK = """game: forty-thieves
1: 9H 6H
2: JH
3: KH
4: KH
5: KS
6: KS
7: KC
8: KC
9: KD
10: KD
stock:
waste: QS QS QC QC QD QD QH QH JH TH TH 9H 8H 8H 7H 7H 6H 5H 3H 4H
foundations: 5H 2H JS JS JC JC JD JD
"""


def test_a_loss_says_that_no_card_may_come_back(midship):
    Path("board").write_text(TAKE_BACK)
    for command in ("hint", "show --solution", "show --html -", "play --follow"):
        said = midship(*command.split(), "--board", "board").stdout
        assert re.search("Proved lost.*assumes that no card comes back from a foundation", said)
    game = midship("play", "--board", "board", stdin="review\n").stdout
    assert re.search("proved lost.*assumes that no card comes back", game)


def test_only_the_room_formula_lets_cards_come_back():
    def assumes(position, proof):
        lost = Hint("midshipman", Outcome.LOST, (), 1, 0, (), proof)
        return "comes back" in verdict(position, lost)

    aces_home, two_home = (replay(deal(24), line) for line in ("1-f 3-f", "1-f 4-f"))
    assert [assumes(aces_home, proof) for proof in Proof] == [p is not Proof.ROOM for p in Proof]
    assert assumes(two_home, Proof.ROOM)
