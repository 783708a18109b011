"""Games and players as a reader would name them."""

from collections.abc import Iterable, Mapping
from typing import Any

from reports.dataset import EXPERT
from solver import GAMES, Rules

Fields = dict[str, Any]

_MOST_CHANGES = 2
_RULES_IN_WORDS = {
    "piles": "{} piles",
    "depth": "depth {}",
    "face_down": "{} face down",
    "build": "{} building",
}


def titles_of(games: Iterable[Rules]) -> dict[str, str]:
    """House rules are told by how they differ from one named game, the nearest to them all."""
    listed = list(games)
    house = [rules for rules in listed if rules.name not in GAMES]
    base = min(
        GAMES.values(),
        key=lambda named: (named not in listed, sum(len(named.differences(r)) for r in house)),
    )
    return {
        rules.name: _title(rules, base, _MOST_CHANGES if base in listed else 1) for rules in listed
    }


def rule_in_words(rule: str, value: object) -> str:
    return "1 pile" if (rule, value) == ("piles", 1) else _RULES_IN_WORDS[rule].format(value)


def _title(rules: Rules, base: Rules, most_changes: int) -> str:
    if rules.name in GAMES:
        return rules.name.capitalize()
    changes = [rule_in_words(rule, getattr(rules, rule)) for rule in base.differences(rules)]
    if len(changes) <= most_changes:
        return f"{base.name.capitalize()} with {' and '.join(changes)}"
    piles = rule_in_words("piles", rules.piles)
    return f"{piles} of {rules.depth}, {rules.face_down} down, {rules.build}"


def player_in_words(sample: Mapping[str, Any], summary: Fields) -> str:
    """With its version if the report has several, since an edited function is another player."""
    name = sample["player"]
    words = {EXPERT: "our expert player", "casual": "the casual player"}.get(name, name)
    version = version_among(sample, summary)
    return f"{words} (version {version})" if version else str(words)


def version_among(sample: Mapping[str, Any], summary: Fields) -> int | None:
    everyone = summary["fair_play"] + summary["own_fair_play"]
    versions = {each["player_version"] for each in everyone if each["player"] == sample["player"]}
    return sample["player_version"] if len(versions) > 1 else None


def setting_title(sample: Mapping[str, Any], summary: Fields, key: str = "fair_play") -> str:
    """A game, with whatever tells this way of playing it from the others in the report."""
    samples = summary[key]
    same_player = [each for each in samples if each["player"] == sample["player"]]
    details = []
    if len({each["face_down"] for each in samples if each["game"] == sample["game"]}) > 1 or (
        sample["face_down"] != sample["rules"]["face_down"]
    ):
        details.append(f"{sample['face_down']} down")
    if version := version_among(sample, summary):
        details.append(f"{sample['player']} version {version}")
    elif len(same_player) < len(samples):
        details.append(sample["player"])
    if len({each["effort"] for each in same_player}) > 1:
        details.append(f"effort {sample['effort']}")
    return str(summary["titles"][sample["game"]]) + (f" ({', '.join(details)})" if details else "")
