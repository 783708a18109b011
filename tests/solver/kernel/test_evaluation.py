import random
from dataclasses import replace

import pytest

from benchmarks.explanation import describe_row, explain, unpack_row
from solver import GAMES, Build, deal, play_fairly, replay
from solver.game.view import view_of
from solver.kernel import board as packed
from solver.kernel.evaluation import evaluate, new_evaluator, prepare
from solver.kernel.learned import network, terms
from solver.kernel.movegen import MAX_MOVES, list_card_moves
from solver.kernel.support import zeros
from solver.play.fair import PROFILES
from solver.search.profiles import load_profile
from tests.helpers import ROOT, mid_game

BOTH = replace(load_profile("other-suit"), network_share=1000, network="same-suit")


def test_packed_rows_add_up_as_plain_ones_do():
    generator = random.Random(1)
    plain = [[generator.randint(-127, 127) for _ in range(network.UNITS)] for _ in range(30)]
    table = network.pack_rows([weight for row in plain for weight in row])
    outputs, rows, sums = zeros("i", network.UNITS), zeros("i", 31), zeros("q", 2 * network.WORDS)
    for unit in range(network.UNITS):
        outputs[unit] = generator.randint(-500, 500)
    for place, value in enumerate([31, *range(30)]):
        rows[place] = value
    network.add_rows(table, rows, 1, sums, 0, 1)
    totals = list(map(sum, zip(*plain, strict=True)))
    assert (unpack_row(table, 7), unpack_row(sums, 1)) == (plain[7], totals)
    expected = sum(max(0, total) * weight for total, weight in zip(totals, outputs, strict=True))
    assert network.output(network.Network(table, outputs), sums, 1, 0) == expected // 32


@pytest.mark.parametrize("game", ["midshipman", "maria", "limited"])
def test_what_is_remembered_never_changes_an_evaluation(game):
    generator, moves = random.Random(game), zeros("i", MAX_MOVES)
    board, remembering = packed.new_board(1000), new_evaluator(BOTH.mix)
    packed.load(board, deal(5, game))
    packed.reset_keys(board)
    prepare(board, remembering)
    for step in range(400):
        legal = [*moves[: list_card_moves(board, moves, 0, 0)]]
        legal += [packed.TURN] * bool(packed.height(board, packed.STOCK))
        home = [move for move in legal if packed.unpack_move(move)[1] == packed.FOUNDATION]
        if legal and step % 9:
            packed.play(board, generator.choice(home or legal))
        else:
            packed.undo_to(board, max(0, board.state[packed.TRAIL_LENGTH] - 3))
        fresh = new_evaluator(BOTH.mix)._replace(forecast=remembering.forecast)
        for memo in (fresh.linear, fresh.learned):
            for field in range(len(memo.waste_keys)):
                memo.waste_keys[field] = -1
        assert evaluate(board, remembering) == evaluate(board, fresh)


@pytest.mark.parametrize("game", GAMES)
def test_the_terms_add_up_to_the_evaluation(game):
    position = mid_game(random.Random(game), game)
    seen = view_of(position)
    for total, parts in (explain(position, BOTH), explain(seen, PROFILES[position.rules.build])):
        assert sum(part.value for part in parts) == pytest.approx(total, abs=len(parts) / 2)


def test_an_explanation_names_what_it_counts():
    parts = {part.name: part.detail for part in explain(replay(deal(1), "1-f d d"), BOTH)[1]}
    assert (parts["home"], parts["waste_card"]) == ("count 1", "count 2")
    assert parts["network: stock_size"] == "pairs 33"
    assert describe_row(terms.ROWS - 1) == ("chance", "fits 13, goes_home 5")


@pytest.mark.parametrize("rules", ["piles=20,depth=5,face_down=4", "piles=1,depth=104,face_down=9"])
def test_extreme_house_rules_play_alike_in_both_engines(rules):
    start = deal(1, f"{rules},build={Build.ANY_SUIT}")
    assert play_fairly(start, 1, "python") == play_fairly(start, 1)


def test_the_weights_stay_under_2_mb():
    files = (ROOT / "solver" / "search" / "weights").iterdir()
    assert 0 < sum(file.stat().st_size for file in files) < 2_000_000
