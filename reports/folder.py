"""The report's folder, in which only files that a report wrote are ever replaced or deleted.

A manifest holds a digest of each such file, so one that the user has edited is theirs.
"""

import base64
import contextlib
import csv
import hashlib
import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import psutil

from reports import charts, page
from reports.dataset import OUTCOMES, UNDECIDED, Dataset
from reports.summary import undecided_file

MANIFEST = ".midship-report.json"
_DRAFT_PREFIX = ".midship-draft-"
_CSV_COLUMNS = ["game", "seed", "outcome", "positions", "budget", "moves", "best_score", "seconds"]


class FolderError(Exception):
    """A file is in the way. The message is one line, and names it."""


def write(folder: Path, dataset: Dataset, summary: dict[str, Any]) -> None:
    replace_files(folder, dict(_contents(dataset, summary)))


def _contents(dataset: Dataset, summary: dict[str, Any]) -> Iterator[tuple[str, bytes]]:
    """Every file of a report. Yielding a new one here is all that it takes to add it."""
    drawn = list(charts.draw_all(dataset, summary))
    yield "index.html", page.render(dataset, summary, drawn).encode()
    yield "summary.json", _json(summary)
    yield "results.csv", b"".join(_csv_parts(dataset))
    for chart in drawn:
        yield f"{chart.name}.png", chart.png
    for game, results in dataset.results.items():
        if len(seeds := results.seed[results.outcome == UNDECIDED]):
            yield undecided_file(game), "".join(f"{seed}\n" for seed in seeds).encode()


def _json(value: object) -> bytes:
    return (json.dumps(value, indent=2) + "\n").encode()


def _csv_parts(dataset: Dataset) -> Iterator[bytes]:
    yield (",".join(_CSV_COLUMNS) + "\n").encode()
    for game, results in dataset.results.items():
        rows = results.assign(game=game)[_CSV_COLUMNS]
        yield rows.to_csv(header=False, index=False, lineterminator="\n").encode()


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Swap the last report's files for these. Stopped at any point, it can be run again."""
    new = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    old = _earlier_files(folder, new)
    _refuse_strangers(folder / name for name in new if name not in old)
    for name in old:
        with _naming_a_held_file(folder / name):
            # Does nothing, except to fail on Windows while another program has the file open.
            (folder / name).rename(folder / name)

    folder.mkdir(parents=True, exist_ok=True)
    with _draft_folder(folder) as draft:
        for name, data in contents.items():
            _write_to_disk(draft / name, data)
        # Until the last file is in place, the manifest vouches for both reports.
        _write_manifest(folder, draft, old, new)
        for name in contents:
            with _naming_a_held_file(folder / name):
                (draft / name).replace(folder / name)
        for name in old.keys() - new.keys():
            with _naming_a_held_file(folder / name):
                (folder / name).unlink(missing_ok=True)
        _write_manifest(folder, draft, new)


def _refuse_strangers(paths: Iterable[Path]) -> None:
    if strangers := [path for path in paths if os.path.lexists(path)]:
        first, *others = strangers
        also = f" (likewise {', '.join(path.name for path in others)})" if others else ""
        raise FolderError(
            f"{first} was not written by a report, or has been changed since{also}: "
            "move it away, or choose another --out"
        )


@contextlib.contextmanager
def _naming_a_held_file(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise FolderError(
            f"cannot replace {path}: {error.strerror}. "
            "If it is open in Excel or another program, close it and try again"
        ) from None


@contextlib.contextmanager
def _draft_folder(folder: Path) -> Iterator[Path]:
    """Not from `tempfile`, which on Windows keeps trying names in a folder it cannot write."""
    for path in folder.iterdir():
        left_by = re.fullmatch(re.escape(_DRAFT_PREFIX) + "([0-9]{1,9})", path.name)
        if left_by and (int(left_by[1]) == os.getpid() or not psutil.pid_exists(int(left_by[1]))):
            shutil.rmtree(path, ignore_errors=True)
    draft = folder / f"{_DRAFT_PREFIX}{os.getpid()}"
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _write_manifest(folder: Path, draft: Path, *reports: Mapping[str, str]) -> None:
    files: dict[str, list[str]] = {}
    for report in reports:
        for name, digest in report.items():
            files.setdefault(name, []).append(digest)
    _write_to_disk(draft / MANIFEST, _json({"format": 1, "sha256": files}))
    with _naming_a_held_file(folder / MANIFEST):
        (draft / MANIFEST).replace(folder / MANIFEST)


def _earlier_files(folder: Path, new: Mapping[str, str]) -> dict[str, str]:
    """The digest of each file that a report wrote, or that is just what this one would write."""
    if not folder.is_dir():
        return {}
    present = {path.name for path in folder.iterdir() if _is_plain_file(path)}
    if os.path.lexists(folder / MANIFEST):
        listed = _read_manifest(folder / MANIFEST)
    else:
        listed = {name: [_digest(folder / name)] for name in _recognised_by_contents(folder)}
    digests = {name: _digest(folder / name) for name in present & {*listed, *new}}
    return {
        name: digest
        for name, digest in sorted(digests.items())
        if digest in listed.get(name, ()) or digest == new.get(name)
    }


def _read_manifest(path: Path) -> dict[str, list[str]]:
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        files = json.loads(_bytes_of(path))["sha256"]
        return {name: list(digests) for name, digests in files.items()}
    raise FolderError(f"{path} is not a report's manifest: move it away, or choose another --out")


def _is_plain_file(path: Path) -> bool:
    """A report writes no links, and reading a pipe would hang."""
    return not path.is_symlink() and path.is_file()


def _digest(path: Path) -> str:
    with _naming_a_held_file(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _bytes_of(path: Path) -> bytes:
    with _naming_a_held_file(path):
        return path.read_bytes() if _is_plain_file(path) else b""


# Release 0.1.0 wrote no manifest. What follows describes its output, so it never needs to grow.
_RELEASED_SUMMARY_KEYS = {
    *("format", "games", "comparisons", "fair_play", "fair_comparisons", "warnings", "findings")
}
_RELEASED_CSV_HEADER = b"game,seed,outcome,positions,budget,moves,best_score,seconds\n"
_RELEASED_PAGE = (b"<!DOCTYPE html>", b"<p>A seed is a PySolFC game number.", b"</html>")


def _recognised_by_contents(folder: Path) -> Iterator[str]:
    """Each file must agree with another: the page embeds the charts, the summary counts rows."""
    html = _bytes_of(folder / "index.html").strip()
    opening, sentence, ending = _RELEASED_PAGE
    if html.startswith(opening) and sentence in html and html.endswith(ending):
        yield "index.html"
        for name in (f"{chart}.png" for chart in charts.NAMES):
            if b'base64,%b"' % base64.b64encode(_bytes_of(folder / name)) in html:
                yield name
    with contextlib.suppress(
        ValueError, LookupError, TypeError, AttributeError, RecursionError, csv.Error
    ):
        summary = json.loads(_bytes_of(folder / "summary.json"))
        if summary.keys() != _RELEASED_SUMMARY_KEYS or summary["format"] != 1:
            return
        yield "summary.json"
        for game, figures in summary["games"].items():
            if _lists_the_undecided(_bytes_of(folder / undecided_file(game)), figures):
                yield undecided_file(game)
        if _has_the_summarised_rows(_bytes_of(folder / "results.csv"), summary["games"]):
            yield "results.csv"


def _lists_the_undecided(data: bytes, figures: Mapping[str, Any]) -> bool:
    seeds = data.splitlines()
    first = [str(seed).encode() for seed in figures["undecided_seeds"]]
    return bool(seeds) and len(seeds) == figures[UNDECIDED] and seeds[: len(first)] == first


def _has_the_summarised_rows(data: bytes, games: Mapping[str, Any]) -> bool:
    if not data.startswith(_RELEASED_CSV_HEADER):
        return False
    rows = csv.reader(data.decode().splitlines()[1:])
    counted = Counter((game, outcome) for game, _, outcome, _, _, _, _, _ in rows)
    return counted == Counter({(g, each): games[g][each] for g in games for each in OUTCOMES})
