"""The rules that each part of a proof is proved for, in docs/proofs.md.

For any other rules a reduction is switched off, and a formula or the search says nothing. So a new
rule, or a new value of one, can cost time but never a wrong `lost`.
"""

from collections.abc import Container, Mapping

from solver.game.rules import RULES, Aces, Build, Rules, Value

Scope = Mapping[str, Container[Value]]

# The values are spelled out, so that one added to `RULES` is not taken for proved.
_ANY_DEAL: Scope = {
    "piles": range(1, 21),
    "depth": range(1, 105),
    "face_down": range(104),
    "build": (Build.SAME_SUIT, Build.ALTERNATE_COLOUR, Build.OTHER_SUIT, Build.ANY_SUIT),
    "aces": (Aces.DEALT, Aces.HOME),
}
_EITHER, _UP_TO_THREE = (False, True), range(4)
PROVED_FOR: dict[str, Scope] = {
    "exhaustive": {**_ANY_DEAL, "runs": _EITHER, "redeals": _UP_TO_THREE},
    "safe_moves": {**_ANY_DEAL, "runs": _EITHER, "redeals": _UP_TO_THREE},
    "pile_symmetry": {**_ANY_DEAL, "runs": _EITHER, "redeals": _UP_TO_THREE},
    "late_turns": {**_ANY_DEAL, "runs": _EITHER, "redeals": _UP_TO_THREE},
    "room": {**_ANY_DEAL, "runs": _EITHER, "redeals": _UP_TO_THREE},
    "lifting": {**_ANY_DEAL, "runs": [False], "redeals": _UP_TO_THREE},
}


def unproved(part: str, rules: Rules) -> list[str]:
    """The names of the rules that this part is not proved for. An unstated one must be off."""
    scope = PROVED_FOR[part]
    return [
        name
        for name, rule in RULES.items()
        if getattr(rules, name) not in scope.get(name, [rule.default])
    ]
