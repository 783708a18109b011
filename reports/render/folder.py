"""The report's folder, in which only files that a report wrote are ever replaced or deleted.

A manifest holds a digest of each such file, so one that the user has edited is theirs.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from solver.drafts import draft_folder, put_in_place, remove_abandoned
from solver.errors import InputError

MANIFEST = ".midship-report.json"


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Swap the last report's files for these. Stopped at any point, it can be run again."""
    new = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    old = _earlier_files(folder, new)
    _refuse_strangers(folder / name for name in new if name not in old)
    for name in old:
        # Does nothing, except to fail on Windows while another program has the file open.
        (folder / name).rename(folder / name)

    folder.mkdir(parents=True, exist_ok=True)
    remove_abandoned(folder)
    with draft_folder(folder) as draft:
        for name, data in contents.items():
            (draft / name).write_bytes(data)
        # Until the last file is in place, the manifest vouches for both reports.
        _write_manifest(folder, draft, old, new)
        for name in contents:
            put_in_place(draft / name, folder / name)
        for name in old.keys() - new.keys():
            (folder / name).unlink(missing_ok=True)
        _write_manifest(folder, draft, new)


def _refuse_strangers(paths: Iterable[Path]) -> None:
    if strangers := [path for path in paths if os.path.lexists(path)]:
        first, *others = strangers
        also = f" (likewise {', '.join(path.name for path in others)})" if others else ""
        raise InputError(
            f"{first} was not written by a report, or has been changed since{also}: "
            "move it away, or choose another --out"
        )


def _write_manifest(folder: Path, draft: Path, *reports: Mapping[str, str]) -> None:
    files: dict[str, list[str]] = {}
    for report in reports:
        for name, digest in report.items():
            files.setdefault(name, []).append(digest)
    (draft / MANIFEST).write_bytes(json.dumps({"format": 1, "sha256": files}, indent=2).encode())
    put_in_place(draft / MANIFEST, folder / MANIFEST)


def _earlier_files(folder: Path, new: Mapping[str, str]) -> dict[str, str]:
    """The digest of each file that a report wrote, or that is just what this one would write."""
    if not folder.is_dir():
        return {}
    present = {path.name for path in folder.iterdir() if _is_plain_file(path)}
    listed = _read_manifest(folder / MANIFEST) if os.path.lexists(folder / MANIFEST) else {}
    digests = {name: _digest(folder / name) for name in present & {*listed, *new}}
    return {
        name: digest
        for name, digest in sorted(digests.items())
        if digest in listed.get(name, ()) or digest == new.get(name)
    }


def _read_manifest(path: Path) -> dict[str, list[str]]:
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        files = json.loads(path.read_bytes() if _is_plain_file(path) else b"")["sha256"]
        return {name: list(digests) for name, digests in files.items()}
    raise InputError(f"{path} is not a report's manifest: move it away, or choose another --out")


def _is_plain_file(path: Path) -> bool:
    """A report writes no links, and reading a pipe would hang."""
    return not path.is_symlink() and path.is_file()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
