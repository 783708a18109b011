"""A pool with no workers, for a run that is over sooner than they could start."""

from midship_cli.batch.chunks import Chunk, Done, run_chunk


class InProcessPool:
    deaths_allowed = 0
    chunk_seconds = 0.0  # One deal at a time, so that Ctrl-C keeps each that has finished.

    def __init__(self) -> None:
        self._waiting: list[Chunk] = []

    def free_slots(self) -> int:
        return 1 - len(self._waiting)

    def submit(self, chunk: Chunk) -> None:
        self._waiting.append(chunk)

    def collect(self, timeout: float) -> list[tuple[Chunk, Done | None]]:
        chunk = self._waiting.pop()
        return [(chunk, run_chunk(chunk))]

    def close(self) -> None:
        pass
