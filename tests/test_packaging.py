"""pyproject.toml asks for all that is imported, and for nothing that would have to be built."""

import re
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.helpers import ROOT
from tests.test_layout import IMPORTS

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIREMENTS = [Requirement(each) for each in PROJECT["dependencies"]]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
DISTRIBUTIONS = {"pysat": "python-sat", "llvmlite": "numba", "distributed": "dask"}


def required(name, system, machine, python):
    environment = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    named = (each for each in REQUIREMENTS if each.name == name)
    return [each.specifier for each in named if each.marker.evaluate(environment)]


def test_every_library_that_is_imported_is_declared():
    imported = {name.partition(".")[0] for used in IMPORTS.values() for name in used}
    libraries = imported - sys.stdlib_module_names - {*IMPORTS}
    needed = {DISTRIBUTIONS.get(name, name.replace("_", "-")) for name in libraries}
    assert needed == {each.name for each in REQUIREMENTS} | {"dask"}


@pytest.mark.parametrize(
    ("system", "machine", "with_numba", "has_sat"),
    [
        ("linux", "x86_64", PYTHONS, True),
        ("linux", "aarch64", PYTHONS, True),
        ("darwin", "arm64", PYTHONS, True),
        ("darwin", "x86_64", PYTHONS[:3], True),
        ("win32", "AMD64", PYTHONS, True),
        ("win32", "ARM64", PYTHONS[1:4], False),
    ],
)
def test_a_platform_is_asked_only_for_what_has_a_wheel(system, machine, with_numba, has_sat):
    for python in PYTHONS:
        assert len(required("numba", system, machine, python)) == (python in with_numba)
        assert len(required("python-sat", system, machine, python)) == has_sat


def test_an_intel_mac_gets_its_last_numba():
    (versions,) = required("numba", "darwin", "x86_64", "3.13")
    assert list(versions.filter(["0.62.1", "0.63.0"])) == ["0.62.1"]


def test_the_compiler_accepts_the_numbas_that_are_required():
    source = (ROOT / "solver/kernel/compiler.py").read_text(encoding="utf-8")
    low, high = re.search(r"\(0, (\d+)\) <= numba.* < \(0, (\d+)\)", source).groups()
    assert required("numba", "linux", "x86_64", "3.11") == [f">=0.{low},<0.{high}"]
    assert f"needs 0.{low} to 0.{int(high) - 1}" in source
