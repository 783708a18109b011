"""Imports run one way."""

import ast
import graphlib
import re
from collections import Counter

import pytest

from midship_cli.main import cli
from reports.assembly import QUESTIONS
from tests.helpers import ROOT

MAY_IMPORT = {
    "game": set(),
    "boards": {"game"},
    "kernel": {"game"},
    "proof": {"game", "kernel"},
    "search": {"game", "kernel", "proof"},
    "play": {"game", "kernel", "proof", "search"},
}
# Top floor first. Each imports only those after it.
FLOORS = [
    *("__main__", "main", "commands", "batch", "tabletop", "options"),
    *("store", "players", "formats", "system"),
]
SHARED = ("drafts", "errors", "words")
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("solver", "reports", "midship_cli")
    for file in (ROOT / package).rglob("*.py")
}


def imports_of(module):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module


IMPORTS = {module: set(imports_of(module)) for module in MODULES}


def imported_under(prefix):
    under = [module for module in MODULES if f"{module}.".startswith(f"{prefix}.")]
    return {name for module in under for name in IMPORTS[module]}


def test_every_module_of_the_solver_has_a_folder():
    folders = {module.split(".")[1] for module in MODULES if module.startswith("solver.")}
    assert folders == {*MAY_IMPORT, *SHARED}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_those_below_it(folder):
    used = {
        ".".join(name.split(".")[:2]) for name in imported_under(f"solver.{folder}") & {*MODULES}
    }
    assert used <= {f"solver.{name}" for name in (*MAY_IMPORT[folder], folder, *SHARED)}


def test_every_module_of_the_command_line_has_a_floor():
    floors = {module.split(".")[1] for module in MODULES if module.startswith("midship_cli.")}
    assert floors == set(FLOORS)


@pytest.mark.parametrize("floor", FLOORS)
def test_a_floor_imports_only_those_below_it(floor):
    names = imported_under(f"midship_cli.{floor}")
    used = {name.split(".")[1] for name in names if name.startswith("midship_cli.")}
    assert used <= set(FLOORS[FLOORS.index(floor) :])


def test_a_command_keeps_its_modules_to_itself():
    commands = {module.split(".")[2] for module in MODULES if ".commands." in module}
    assert commands == set(cli.commands)
    for command in commands:
        names = imported_under(f"midship_cli.commands.{command}")
        assert {name.split(".")[2] for name in names if ".commands." in name} <= {command}


@pytest.mark.parametrize("package", ["solver", "reports", "midship_cli"])
def test_a_name_is_given_to_one_class(package):
    sources = (MODULES[name].read_text("utf-8") for name in MODULES if name.startswith(package))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_report_knows_nothing_of_the_command_line():
    assert [name for name in imported_under("reports") if name.startswith("midship_cli")] == []


def test_only_the_commands_that_report_import_reports():
    importers = {
        module.removeprefix("midship_cli.")
        for module, used in IMPORTS.items()
        if module.startswith("midship_cli") and any(name.startswith("reports") for name in used)
    }
    assert importers == {
        *("commands.report", "commands.solve", "commands.tips", "commands.why", "store.frames")
    }


@pytest.mark.parametrize("part", ["dataset", "statistics", "section", "charts", "render"])
def test_the_parts_of_a_report_that_know_no_question(part):
    used = {
        name.split(".")[1]
        for name in imported_under(f"reports.{part}")
        if name.startswith("reports.")
    }
    allowed = {"charts": {"section"}, "render": {"section"}}.get(part, set())
    assert used - {part, "intervals"} <= allowed


def test_a_question_is_one_module_and_one_line():
    modules = {name for name in MODULES if name.startswith("reports.questions.")}
    assert modules == {f"reports.questions.{name}" for name in QUESTIONS}
    assert not imported_under("reports") & modules


def test_only_the_layered_search_can_send_cards_home_eagerly():
    def reached_from(module):
        return {module}.union(*map(reached_from, IMPORTS[module] & {*MODULES}))

    steps = "solver.kernel.steps"
    importers = {name for name, used in IMPORTS.items() if steps in used}
    assert importers == {"solver.kernel.layered", "solver.kernel.tree"}
    assert steps not in reached_from("solver.kernel.exhaustive")


def test_no_import_is_circular():
    assert set(MODULES) <= set(graphlib.TopologicalSorter(IMPORTS).static_order())


def test_one_module_knows_numba():
    assert [name for name, used in IMPORTS.items() if "numba" in used] == ["solver.kernel.compiler"]
