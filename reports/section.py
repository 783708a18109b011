"""What a report is made of. A question makes these, and a renderer only lays them out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Json: TypeAlias = Mapping[str, "Json"] | Sequence["Json"] | str | int | float | bool | None


class Picture(NamedTuple):
    alt: str
    png: bytes
    svg: str
    themed_svg: str  # Its greys are CSS variables, which follow the page's theme.


class Chart(NamedTuple):
    name: str  # Of its files.
    caption: str
    draw: Callable[[], Picture]  # Drawing is slow, and the terminal needs none.


class Table(NamedTuple):
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]

    @property
    def cells(self) -> list[list[str]]:
        return [[c if isinstance(c, str) else f"{c:,}" for c in row] for row in self.rows]


class Note(NamedTuple):
    text: str
    commands: Sequence[str] = ()


class Download(NamedTuple):
    name: str
    make: Callable[[], bytes]


class Method(NamedTuple):
    deals: str
    text: str
    commands: Sequence[str]  # They make the section's figures again.
    downloads: Sequence[Download]  # The rows behind them.


@dataclass(frozen=True)
class Section:
    """The first chart and the first table are the main ones. The rest are detail."""

    anchor: str
    question: str
    heading: str
    answer: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[Note] = ()  # Lists of seeds, and what to do next.
    method: Method | None = None
    warnings: Sequence[Note] = ()
    terms: Sequence[str] = ()  # Explanations of the words that it is the first to use.


class Answer(NamedTuple):
    sections: Sequence[Section]
    summary: Mapping[str, Json]  # Its keys of summary.json.


class Report(NamedTuple):
    title: str
    headline: str
    warnings: Sequence[Note]
    sections: Sequence[Section]
    downloads: Sequence[Download]
    summary: Mapping[str, Json]
    made_by: str
