"""What passes between the driver and a worker."""

import time
from dataclasses import dataclass
from typing import Any, NamedTuple

from midship_cli.batch.jobs import Job
from midship_cli.players.process import PlayerDiedError
from midship_cli.store.deals import Deal
from solver import InputError, ReplayError
from solver.kernel.deadline import cutting_off_after
from solver.kernel.engine import EngineName, using_engine
from solver.play import casual, fair
from solver.proof import room
from solver.search import solving

_CHUNK_SECONDS = 1.0  # A worker hands back what it has after this long.


@dataclass(frozen=True, eq=False)
class Chunk:
    job: Job
    deals: list[Deal]
    versions: str
    engine: EngineName
    seconds_allowed: float  # From when a worker starts on it, since machines' clocks differ.


class Done(NamedTuple):
    results: list[Any]  # For the first deals of the chunk. The rest ran out of time.
    seconds: float


def versions() -> str:
    return (
        f"solver version {solving.SOLVER_VERSION}, player version {fair.PLAYER_VERSION}, "
        f"formula version {room.FORMULA_VERSION}, casual player version {casual.CASUAL_VERSION}"
    )


def run_chunk(chunk: Chunk) -> Done | None:
    """None if a user's player died, which counts as the death of its worker."""
    if chunk.versions != versions():
        raise InputError(
            f"a worker has {versions()}, but this client has {chunk.versions}: "
            "install the same midship everywhere"
        )
    with using_engine(chunk.engine):
        chunk.job.prepare()  # Before the clock starts, and outside any deal's own timing.
        started, results = time.monotonic(), []
        with cutting_off_after(chunk.seconds_allowed):
            for deal in chunk.deals:
                try:
                    results.append(chunk.job.run(deal))
                except PlayerDiedError:
                    return None
                except (InputError, ReplayError) as error:
                    kind = InputError if isinstance(error, InputError) else ReplayError
                    raise kind(f"{chunk.job.label}, {deal.name}: {error}") from None
                if time.monotonic() - started > _CHUNK_SECONDS:
                    break
    return Done(results, time.monotonic() - started)
