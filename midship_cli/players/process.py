"""The process in which a user's function plays.

Its games are repeatable only where we seed the hashes of strings and nothing else draws from
`random`. Neither holds in a Dask worker, so each thread that plays keeps a process of this module.
"""

import contextlib
import os
import pickle
import queue
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from midship_cli.players.loading import load
from solver import InputError, Position
from solver.game.view import FairGame
from solver.play.strategies import play_strategy

_IDLE_SECONDS = 60  # A Dask worker outlives the run, and nothing tells it that the run is over.
_EXIT_SECONDS = 1


class Source(NamedTuple):
    name: str
    folder: str  # Where the module is looked for first.
    run: str  # A later run must load it afresh, since its data files may have changed.


class PlayerDiedError(InputError):
    """The process ended without an answer."""


class _Process:
    def __init__(self, source: Source) -> None:
        self._name = source.name
        self.child: Any = subprocess.Popen(
            # -B: a cached helper can outlive a quick edit. -P: the user may have a random.py.
            [sys.executable, "-B", "-P", "-m", __name__, source.name, source.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Out of Ctrl-C's reach. It ends when its input closes.
        )
        self.version: int = self.answer()

    def answer(self) -> Any:
        try:
            answer = pickle.load(self.child.stdout)
        except (EOFError, pickle.UnpicklingError):
            code = self.child.wait()
            raise PlayerDiedError(f"the player {self._name} ended with exit code {code}") from None
        if isinstance(answer, InputError):
            raise answer
        return answer


_this_thread = threading.local()


def version_of(source: Source) -> int:
    process = _Process(source)
    process.child.communicate()
    return process.version


def play_apart(source: Source, version: int, start: Position) -> FairGame:
    started = getattr(_this_thread, "processes", {})
    alive = {key: each for key, each in started.items() if each.child.poll() is None}
    process = alive[source, version] = alive.get((source, version)) or _Process(source)
    _this_thread.processes = alive
    if process.version != version:
        raise InputError("a worker found other source for it: was it edited during the run?")
    _send(process.child.stdin, start)
    game: FairGame = process.answer()
    return game


def _send(pipe: IO[bytes], message: object) -> None:
    with contextlib.suppress(OSError):  # If the other end has gone, the next read finds out.
        pickle.dump(message, pipe)
        pipe.flush()


def _serve(name: str, folder: str) -> None:
    # The pipes move aside, so that the function reads nothing and prints to standard error.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    starts: queue.SimpleQueue[Position | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, starts), daemon=True).start()
    random.seed(0)  # It may draw as it is imported.
    with _reporting_to(answers), contextlib.suppress(queue.Empty):
        strategy, version = load(name, folder)
        _send(answers, version)
        while start := starts.get(timeout=_IDLE_SECONDS):
            # A seed made from the deal's number, however hashed, would betray the hidden cards.
            piles = zip(start.piles, start.face_down, strict=True)
            random.seed(str(tuple(pile[hidden:] for pile, hidden in piles)))
            with _reporting_to(answers):
                _send(answers, play_strategy(start, strategy))


@contextlib.contextmanager
def _reporting_to(answers: IO[bytes]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        _send(answers, error)


def _listen(requests: IO[bytes], starts: "queue.SimpleQueue[Position | None]") -> None:
    """In a thread, so that the process ends with its parent even in the middle of a game."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            starts.put(pickle.load(requests))
    starts.put(None)
    time.sleep(_EXIT_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
