"""How a reader tells games and players apart. Each gets its name, and its colour, once."""

from collections.abc import Collection, Sequence

from reports.dataset import Game, Player
from solver import GAMES, Rules
from solver.game.rules import RULES
from solver.play import CASUAL, EXPERT
from solver.words import series

# Mostly Okabe and Ito's, which colour-blind readers can tell apart.
_KEPT_COLOURS = {"midshipman": "#0072B2", "indian": "#D55E00"}
_OTHER_COLOURS = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8C6BB1")


def name_games(games: Sequence[Rules]) -> list[Game]:
    """House rules are told by how they differ from one named game, the nearest to them all."""
    house = [rules for rules in games if rules.name not in GAMES]
    named = [rules for rules in GAMES.values() if rules in games] or GAMES.values()
    base = min(named, key=lambda each: sum(len(each.differences(rules)) for rules in house))
    others = [rules.name for rules in games if rules.name not in _KEPT_COLOURS]
    enough = len(others) <= len(_OTHER_COLOURS)  # If not they share one: a repeat suggests a link.
    colours = _KEPT_COLOURS | {name: _OTHER_COLOURS[n * enough] for n, name in enumerate(others)}
    return [Game(each.name, each, _title(each, base), colours[each.name]) for each in games]


def name_player(
    name: str, version: int, effort: int, everyone: Collection[tuple[str, int, int]]
) -> Player:
    """An edited function is another player, and so is the expert at another effort."""
    versions = {version for other, version, _ in everyone if other == name}
    efforts = {effort for other, _, effort in everyone if other == name}
    title = {EXPERT: "the expert", CASUAL: "the casual player"}.get(name, name)
    title += f" (version {version})" * (len(versions) > 1)
    return Player(name, version, effort, title + f" at effort {effort:,}" * (len(efforts) > 1))


def name_step(before: Rules, after: Rules) -> str:
    """For games that differ in one rule: "from 9 piles to 10"."""
    (rule,) = before.differences(after)
    is_count = isinstance(RULES[rule].values, range)
    end = getattr(after, rule) if is_count else after.rule_in_words(rule)
    return f"from {before.rule_in_words(rule)} to {end}"


def _title(rules: Rules, base: Rules) -> str:
    if rules.name in GAMES:
        return rules.title
    changes = [rules.rule_in_words(rule) for rule in base.differences(rules)]
    return f"{base.title} with {series(changes)}"
