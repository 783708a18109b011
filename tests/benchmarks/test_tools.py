import pytest
from click.testing import CliRunner

from benchmarks import explain
from benchmarks.files import WEIGHTS
from benchmarks.training.recipes import RECIPES as NETWORKS
from benchmarks.tuning.__main__ import tune
from benchmarks.tuning.recipes import RECIPES as PROFILES


def test_every_weight_file_has_a_recipe():
    made = {f"{name}.network" for name in NETWORKS} | {f"{name}.json" for name in PROFILES}
    assert {file.name for file in WEIGHTS.iterdir()} == made


def test_tuning_is_repeatable():
    recipe = PROFILES["other-suit"]._replace(steps=8, rate=1)
    tuned = tune("other-suit", recipe)
    assert tuned == tune("other-suit", recipe) != tune("other-suit", recipe._replace(steps=12))


@pytest.mark.slow
def test_training_is_repeatable_and_goes_on_from_its_parent():
    from benchmarks.training.__main__ import train

    recipe = NETWORKS["fair-alternate-colour"]._replace(games=64)
    first, second = (train("fair-alternate-colour", recipe) for _ in range(2))
    parent = (WEIGHTS / f"{recipe.parent}.network").read_bytes()
    assert first == second != parent
    assert sum(a == b for a, b in zip(first, parent, strict=True)) > len(parent) / 10


def test_explain_prints_a_row_for_each_term():
    lines = CliRunner().invoke(explain.main, ["1", "--moves", "1-f"]).output.splitlines()
    assert lines[0].startswith("home (count 1)")
    assert lines[-1].startswith("evaluation")
