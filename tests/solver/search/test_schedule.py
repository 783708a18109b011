import pytest

from solver import Build, deal
from solver.search import attempt, schedule
from solver.search.profiles import load_profile


@pytest.mark.parametrize("build", Build)
def test_a_large_budget_gives_the_proof_a_third_and_fits_4_gb(build):
    left, proving = 100_000_000, 0
    for share, profile in schedule.turns(build):
        proving += 0 if profile else min(share, left)
        if (left := left - share) <= 0:
            break
    assert proving >= 100_000_000 / 3
    assert schedule.peak_bytes(100_000_000) < 3.5 * 2**30


def test_workspaces_of_many_sizes_do_not_pile_up():
    for capacity in range(100_000, 100_020):
        attempt.Attempt(deal(1), load_profile("other-suit"), capacity)
    assert 100_019 in attempt._per_thread.kept
    assert len(attempt._per_thread.kept) < 15
