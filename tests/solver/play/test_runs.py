import pytest

from solver import Build, IllegalMoveError, Position, Rules, replay
from solver.game.cards import make_card
from solver.play.aids import move_run


def table(length, empty):
    run = tuple(make_card(rank, 0) for rank in range(11, 11 - length, -1))
    piles = ((make_card(3, 1), *run), (make_card(12, 0),), *[()] * empty)
    return Position(Rules(len(piles), 1, 0, Build.SAME_SUIT), piles, (0,) * len(piles), ())


@pytest.mark.parametrize(("length", "needed"), [(2, 1), (3, 2), (4, 2), (5, 3), (8, 3), (12, 4)])
def test_a_run_moves_whole_or_says_what_it_lacks(length, needed):
    start = table(length, needed)
    end = replay(start, move_run(start, 0, length))
    assert len(start.run_on(0)) == length
    assert end.piles == (start.piles[0][:1], start.piles[1] + start.piles[0][1:], *[()] * needed)
    with pytest.raises(IllegalMoveError, match=f"to pile 2 needs {needed} more empty pile"):
        move_run(table(length, 0), 0, length)
    with pytest.raises(IllegalMoveError, match=r"needs 1 more empty pile$"):
        move_run(start, 0, length, target=2)
