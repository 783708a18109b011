"""The report for the terminal, and in Markdown."""

import textwrap
from collections.abc import Iterator
from typing import Any

from reports import tables
from reports.words import listing, markdown_table, text_table, title

WINNABLE_MEANS = (
    "Winnable means that a winning line exists for someone who knows every card. "
    "It is not a player's odds."
)
_SEEDS_SHOWN = 12


def plain(summary: dict[str, Any]) -> str:
    def wrapped(text: str, bullet: str = "") -> str:
        prose, *commands = text.split("\n")  # A command stays on one line, for copying.
        indent = " " * len(bullet)
        lines = textwrap.wrap(bullet + prose, 80, subsequent_indent=indent, break_on_hyphens=False)
        return "\n".join([*lines, *(f"  {command}" for command in commands)])

    blocks = ["\n".join(wrapped(sentence, "- ") for sentence in summary["findings"])]
    blocks += map(text_table, _tables(summary))
    blocks += [wrapped(WINNABLE_MEANS)] if summary["games"] else []
    blocks += [wrapped(warning, "Warning: ") for warning in summary["warnings"]]
    blocks += [wrapped("\n".join([seeds, *commands])) for seeds, commands in undecided(summary)]
    return "\n\n".join(blocks)


def markdown(summary: dict[str, Any]) -> str:
    blocks = ["## Findings", "\n".join(f"- {sentence}" for sentence in summary["findings"])]
    blocks += map(markdown_table, _tables(summary))
    blocks += [WINNABLE_MEANS] if summary["games"] else []
    blocks += [f"> **Warning:** {warning}" for warning in summary["warnings"]]
    blocks += ["\n    ".join([f"{seeds}\n", *commands]) for seeds, commands in undecided(summary)]
    return "\n\n".join(blocks)


def undecided(summary: dict[str, Any], most: int = _SEEDS_SHOWN) -> Iterator[tuple[str, list[str]]]:
    """For each game with undecided deals, a sentence that lists them and the commands to try."""
    for name, game in summary["games"].items():
        if game["budget_exceeded"]:
            shown = game["undecided_seeds"][:most]
            more = game["budget_exceeded"] - len(shown)
            seeds = listing(shown, most) + (f" and {more:,} more" if more else "")
            commands = [game["retry_command"], game["prove_command"]]
            yield (
                f"Undecided in {title(name)}: {seeds}. To search further, or to prove them lost:",
                commands,
            )


def _tables(summary: dict[str, Any]) -> list[tables.Table]:
    return [table for table in (tables.outcomes(summary), tables.fair_play(summary)) if table]
