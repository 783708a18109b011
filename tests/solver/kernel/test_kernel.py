"""The packed board against `Position`, and the compiled engine against the interpreter."""

import os
import random
import subprocess
import sys

import pytest

from solver import GAMES, Move, deal, play_fairly, replay, solve
from solver.game.moves import DRAW, STOCK, WASTE
from solver.kernel import board as packed
from solver.kernel.board import cards_home
from solver.kernel.engine import using_engine
from solver.kernel.movegen import MAX_MOVES, list_card_moves, list_run_moves
from solver.kernel.spelling import spell_out
from solver.kernel.support import zeros
from solver.search.solving import solve_exhaustively
from tests.helpers import ROOT, small_position

BUILDS = ["midshipman", "maria", "limited", "diplomat"]
# The lines of 1, 2, 3... moves from deal 24, as counted by a separate program from the rules.
MOVE_COUNTS = {
    "midshipman": [9, 65, 404, 2270, 12011],
    "maria": [8, 51, 290, 1513, 7361],
    "limited": [10, 89, 719, 5359, 37210],
    "diplomat": [13, 138, 1262, 10478, 81088],
}


def loaded(position):
    board = packed.new_board(1000)
    packed.load(board, position)
    packed.reset_keys(board)
    return board


def packed_moves(board):
    moves = zeros("i", MAX_MOVES)
    turns = [packed.pack_move(STOCK, WASTE, 1)] if packed.height(board, STOCK) else []
    return [*moves[: list_card_moves(board, moves, 0, 0)], *turns]


def contents(board):
    places = [*range(board.state[packed.PILE_COUNT]), WASTE, STOCK]
    rows = [
        [packed.card_at(board, place, level + 1) for level in range(packed.height(board, place))]
        for place in places
    ]
    return rows, list(board.state[: packed.MOVES_MADE])


def perft(position, depth):
    return sum(perft(position.play(m), depth - 1) for m in position.legal_moves()) if depth else 1


def packed_perft(board, depth):
    if not depth:
        return 1
    total, mark = 0, board.state[packed.TRAIL_LENGTH]
    for move in packed_moves(board):
        packed.play(board, move)
        total += packed_perft(board, depth - 1)
        packed.undo_to(board, mark)
    return total


@pytest.mark.parametrize(("game", "counts"), MOVE_COUNTS.items())
def test_move_counts(game, counts):
    start = deal(24, game)
    assert [perft(start, depth) for depth in range(1, len(counts) + 1)] == counts
    assert packed_perft(loaded(start), len(counts)) == counts[-1]


@pytest.mark.parametrize("game", GAMES)
def test_random_walks_agree(game):
    generator = random.Random(game)
    start = position = deal(generator.randrange(1, 10**9), game)
    board = loaded(start)
    for _ in range(150):
        moves = {Move(*packed.unpack_move(move)[:2]): move for move in packed_moves(board)}
        assert sorted(moves) == sorted(move for move in position.legal_moves() if move.cards == 1)
        if not moves:
            break
        move = generator.choice([move for move in sorted(moves) if move != DRAW] * 2 + [*moves])
        packed.play(board, moves[move])
        position = position.play(move)
        assert contents(board) == contents(loaded(position))
        assert cards_home(board) == position.score
    packed.undo_to(board, 0)
    assert contents(board) == contents(loaded(start))


def test_run_moves_spell_out_to_legal_moves():
    position, tried = deal(7, "diplomat"), 0
    moves = zeros("i", MAX_MOVES)
    for step in solve(position).solution:
        position = position.play(step)
        for index in range(list_run_moves(loaded(position), moves, 0)):
            board = loaded(position)
            packed.play(board, moves[index])
            after = replay(position, spell_out(position, moves[index : index + 1]))
            assert contents(board) == contents(loaded(after))
            tried += 1
    assert tried > 20


@pytest.mark.parametrize("game", BUILDS)
def test_engines_give_the_same_result(game):
    start = deal(2, game)
    assert solve(start, 5000, "python") == solve(start, 5000, "auto")


def test_engines_give_the_same_proofs_and_fair_games():
    generator = random.Random(1)
    for position in (small_position(generator) for _ in range(10)):
        with using_engine("python"):
            interpreted = solve_exhaustively(position, 500)
        assert interpreted == solve_exhaustively(position, 500)
    assert play_fairly(deal(3), 15, "python") == play_fairly(deal(3), 15, "auto")


def test_the_solver_works_with_the_standard_library_alone():
    script = "import solver; print([solver.solve(solver.deal(2), 300) for _ in 'ab'][0])"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(
        [sys.executable, "-S", "-c", script], capture_output=True, text=True, env=environment
    )
    assert run.stdout.strip() == repr(solve(deal(2), 300))
    assert run.stderr.count("very slow") == 1
