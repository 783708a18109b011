"""The report for the terminal, and in Markdown."""

import html
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from reports import findings, tables, walks
from reports import tips as tip_measures
from reports.words import markdown_table
from solver.words import listing, plural, text_table

Fields = dict[str, Any]
Block = str | tables.Table  # In a paragraph, every line after the first is a command.

WINNABLE_MEANS = (
    "Winnable means that a winning line exists for someone who knows every card. "
    "It is not a player's odds."
)
OWN_DEALS_MEAN = "Own deals may not be a fair sample, so they stay out of every other figure."
_SEEDS_SHOWN = 12
_MOST_BULLETS = 12  # With more, the tables say the same in less room.


def plain(summary: Fields) -> str:
    bullets = "\n".join(_wrapped(sentence, "- ") for sentence in _bullets(summary))
    blocks = [_wrapped(summary["headline"]), bullets, *map(_plain, _body(summary))]
    blocks += [_wrapped(warning, "Warning: ") for warning in summary["warnings"]]
    return "\n\n".join(filter(None, [*blocks, *map(_wrapped, _undecided_blocks(summary))]))


def markdown(summary: Fields) -> str:
    bullets = "\n".join(f"- {_escaped(sentence)}" for sentence in _bullets(summary))
    blocks = ["## Findings", f"**{_escaped(summary['headline'])}**", bullets]
    blocks += map(_marked_down, _body(summary))
    blocks += [f"> **Warning:** {_marked_down(warning)}" for warning in summary["warnings"]]
    return "\n\n".join(filter(None, [*blocks, *map(_marked_down, _undecided_blocks(summary))]))


def tips(measured: Fields) -> str:
    return "\n\n".join(map(_plain, _tips(measured)))


def walk(measured: Fields) -> str:
    return "\n\n".join(map(_plain, _walk(measured)))


def undecided(summary: Fields, most: int = _SEEDS_SHOWN) -> Iterator[tuple[str, list[str]]]:
    """For each game with undecided deals, a sentence that lists them and the commands to try."""
    for key, whose in (("games", ""), ("own_games", "your own deals of ")):
        for name, game in summary[key].items():
            if game["budget_exceeded"]:
                shown = names_of(game["undecided_seeds"][:most], own=bool(whose))
                more = game["budget_exceeded"] - len(shown)
                seeds = listing(shown, most) + (f" and {more:,} more" if more else "")
                yield (
                    f"Undecided in {whose}{summary['titles'][name]}: {seeds}. "
                    "To search further, or to try a SAT solver:",
                    [game["retry_command"], game["prove_command"]],
                )


def names_of(seeds: list[Any], own: bool) -> list[str]:
    """An id is in quotes, with nothing in it that a terminal would act on."""
    return [repr(each) if own else str(each) for each in seeds]


def _bullets(summary: Fields) -> list[str]:
    sentences: list[str] = summary["findings"]
    if len(sentences) > _MOST_BULLETS:
        return findings.about_solving(summary) + findings.about_fair_play(summary)
    return sentences


def _body(summary: Fields) -> Iterator[Block]:
    yield from filter(None, (tables.outcomes(summary), tables.fair_play(summary)))
    if summary["games"]:
        yield WINNABLE_MEANS
    for each in summary["why"]:
        yield from _walk(each)
    for each in summary["tips"]:
        yield from (block for block in _tips(each) if block != summary["headline"])
    if own := list(filter(None, (tables.own_outcomes(summary), tables.own_fair_play(summary)))):
        yield from own
        yield OWN_DEALS_MEAN


def _tips(measured: Fields) -> list[Block]:
    deals = f"In {plural(measured['deals'], 'deal')} of {measured['game']}."
    return [
        f"{tip_measures.finding(measured)}.",
        tables.tips(measured),
        f"{deals} {tip_measures.METHOD}",
    ]


def _walk(measured: Fields) -> list[Block]:
    deals = f"Every step has the same {plural(measured['deals'], 'shuffle')}."
    return [f"{walks.finding(measured)}.", tables.walk(measured), f"{deals} {walks.ORDER_MATTERS}"]


def _undecided_blocks(summary: Fields) -> Iterator[str]:
    return ("\n".join([sentence, *commands]) for sentence, commands in undecided(summary))


def _plain(block: Block) -> str:
    return _wrapped(block) if isinstance(block, str) else text_table(block)


def _wrapped(text: str, bullet: str = "") -> str:
    prose, *commands = text.split("\n")  # A command stays on one line, for copying.
    indent = " " * len(bullet)
    lines = textwrap.wrap(bullet + prose, 80, subsequent_indent=indent, break_on_hyphens=False)
    return "\n".join([*lines, *(f"  {command}" for command in commands)])


def _marked_down(block: Block) -> str:
    if not isinstance(block, str):
        return markdown_table([list(map(_escaped, row)) for row in block])
    prose, *commands = block.split("\n")
    return _escaped(prose) + ("\n".join(["\n\n```", *commands, "```"]) if commands else "")


def _escaped(text: str) -> str:
    """Ids and players' names are the user's text. An underscore inside a word is harmless."""
    return re.sub(r"[\\`*\[\]|]|\b_|_\b", r"\\\g<0>", html.escape(text, quote=False))
