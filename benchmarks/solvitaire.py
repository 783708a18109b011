"""Run a Solvitaire binary on our deals."""

import json
import resource
import subprocess
import tempfile
from pathlib import Path

import click

from solver import Position
from solver.boards import position_to_solvitaire

FLAGS = ("--timeout", "5000", "--streamliners", "both")


def wins_and_seconds(binary: Path, game: str, starts: list[Position]) -> tuple[int, float]:
    wins, started = 0, _children_seconds()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "deal.json")
        for start in starts:
            file.write_text(json.dumps(position_to_solvitaire(start)))
            command = [str(binary), "--type", game, "--classify", *FLAGS, str(file)]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            verdict = run.stdout.rpartition(",")[2].strip()
            if run.returncode or verdict not in ("solved", "unsolvable", "timed-out"):
                raise click.ClickException(f"Solvitaire gave no verdict: {run.stdout}{run.stderr}")
            wins += verdict == "solved"
    return wins, _children_seconds() - started


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
