import pytest

from solver import Build
from solver.search import schedule


@pytest.mark.parametrize("build", Build)
def test_a_large_budget_gives_the_proof_a_third_and_fits_4_gb(build):
    left, proving = 100_000_000, 0
    for share, profile in schedule.turns(build):
        proving += 0 if profile else min(share, left)
        if (left := left - share) <= 0:
            break
    assert proving >= 100_000_000 / 3
    assert schedule.peak_bytes(100_000_000) < 3.5 * 2**30
