"""Logs go to standard error without tearing a progress bar, and to a file on request."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from pathlib import Path

LOGGERS = ("midship_cli", "solver")
_DETAILED = logging.Formatter("%(asctime)s %(processName)s %(levelname)s %(message)s")


class _BarSafeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        with contextlib.suppress(OSError):  # Nobody is reading, which is no reason to stop.
            tqdm.write(self.format(record), file=sys.stderr)


_terminal = _BarSafeHandler(logging.WARNING)


def configure() -> None:
    for name in LOGGERS:
        logging.getLogger(name).addHandler(_terminal)


def set_level(level: int) -> None:
    for name in LOGGERS:
        logging.getLogger(name).setLevel(level)


@contextlib.contextmanager
def detailed(verbosity: int, log_file: Path | None) -> Iterator[None]:
    """`-v` logs each deal and `-vv` each search. A file gets at least the first."""
    level = (logging.WARNING, logging.INFO, logging.DEBUG)[min(verbosity, 2)]
    _terminal.setLevel(level)
    _terminal.setFormatter(_DETAILED if verbosity else None)
    set_level(min(level, logging.INFO) if log_file else level)
    with contextlib.ExitStack() as cleanup:
        if log_file:
            handler = logging.FileHandler(log_file, encoding="utf-8", errors="backslashreplace")
            logging.raiseExceptions = False  # A full disk must not fill the screen with tracebacks.
            handler.setFormatter(_DETAILED)
            cleanup.callback(handler.close)
            for logger in map(logging.getLogger, LOGGERS):
                logger.addHandler(handler)
                cleanup.callback(logger.removeHandler, handler)
        yield
