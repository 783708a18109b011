"""What a file states of a board, whatever its format. What it does not state is left unset."""

import contextlib
import functools
import re
from dataclasses import dataclass, field

from solver.errors import InputError, MisspeltGameError, quoted
from solver.game.cards import Card, parse_card
from solver.game.naming import parse_game, read_rule_values, rule_value, rules_from_dict
from solver.game.rules import RULES, Rules, Value

_NAMING_KEYS = ("game", "variant", "rules")
NAMING_LINE = re.compile(rf'\s*"?({"|".join(_NAMING_KEYS)})"?\s*[:=,;\t](.*)', re.IGNORECASE)
_HOUSE_RULES = ("build", "runs", "redeals", "aces", "face_down")
_RULE_WORD = re.compile(
    r"\b(redeals?(?:[-_ ]?[a-z]+)?(?:_\w+)?|build|runs|aces|draw|face[-_ ]?down)\b"
)
_BUILD_WORD = re.compile(r"(same|other|any).?suit|alternate")
_ORNAMENTS = ' \t\r"*=_-:,;[]()>\u2022'


@dataclass
class StatedBoard:
    line: int = 1
    id: object = None
    games: list[Rules] = field(default_factory=list)  # One for each place that names a game.
    house_rules: dict[str, Value] = field(default_factory=dict)
    piles: list[list[Card]] = field(default_factory=list)
    face_down: list[int] | None = None  # None if the board has neither counts nor marks.
    cased_piles: list[list[str]] | None = None  # As spelled, where case may mark face-down cards.
    stock: list[Card] = field(default_factory=list)
    waste: list[Card] = field(default_factory=list)
    foundations: list[Card] = field(default_factory=list)  # The top cards.
    redeals_left: int | None = None
    vague_redeals: dict[str, object] = field(default_factory=dict)  # Such as `redeals used`.
    unlabelled: bool = False  # Its piles are bare lines, which may be the rows of a screen.
    has_stock: bool = False
    is_exported: bool = False  # By us, perhaps by a release that checked less.
    notice: str = ""
    doubt: str = ""  # Added to any refusal: something that was skipped, but may have been meant.

    def add(self, key: str, value: object) -> None:
        """Take a key or a labelled line that stands beside the cards. An app's own is ignored."""
        if key in _NAMING_KEYS:
            self._add_name(key, value)
        elif key == "title":
            self.games += filter(None, [game_in_title(str(value))])
        elif key == "numbering":
            self.is_exported = True
        elif _RULE_WORD.match(key):
            self._add_rule(key, value, _HOUSE_RULES)

    def _add_name(self, place: str, name: object) -> None:
        """An app may use `variant` or `rules` for something of its own, such as "daily"."""
        if isinstance(name, str) and name.partition("=")[0].strip().lower() in RULES:
            settings = read_rule_values(name)
            name = settings if settings.keys() <= RULES.keys() else name
        if isinstance(name, dict):
            values = {key.strip().lower(): value for key, value in name.items()}
            is_whole = {"piles", "depth", "build"} <= values.keys()
            name = {rule: values.pop(rule) for rule in RULES if is_whole and rule in values}
            for key, value in values.items():
                self._add_rule(key, value, tuple(RULES))
        try:
            self.games += [game_from_json(name)] if name else []
        except InputError as error:
            if _RULE_WORD.search(words := str(name).lower()) or _BUILD_WORD.search(words):
                raise InputError(f"a rule in {place} cannot be read: {error}") from None
            if place == "game" or isinstance(error, MisspeltGameError):
                self.doubt = f" ({error})"

    def _add_rule(self, key: str, value: object, house_rules: tuple[str, ...]) -> None:
        if value is None:
            return
        if re.fullmatch(r"redeals?[-_ ]?left", key):
            if not re.fullmatch("[0-9]{1,6}", str(value)):
                raise InputError(f"{key} must be a whole number, not {quoted(value)}")
            if self.redeals_left not in (None, left := int(str(value))):
                raise InputError(f"{key} is given twice")
            self.redeals_left = left
        elif re.match(r"redeals|redeal$|redeal.?(used|count)", key):
            self.vague_redeals[key] = value
        elif key == "draw" and str(value) != "1":
            raise InputError(f"draw is {quoted(value)}, but these games turn one card at a time")
        rule = re.sub("^face[- ]?down$", "face_down", key)
        if rule in house_rules:
            given = rule_value(rule, value)
            if self.house_rules.setdefault(rule, given) != given:
                raise InputError(f"{rule} is given twice")


def rule_in(line: str) -> tuple[str, str] | None:
    """The key and the value of a line that begins with a rule. It is never taken for a title."""
    text = line.lstrip(_ORNAMENTS).lower()
    rule = _RULE_WORD.match(text)
    value = rule and text[rule.end() :].lstrip(' \t"*:=,;').rstrip(_ORNAMENTS)
    return (rule[1], value or "") if rule and (value or ":" in text) else None


def statement_in(title: str) -> tuple[str, str]:
    """What a line above the cards says, as a key and a value for `StatedBoard.add`."""
    if named := NAMING_LINE.match(title):
        return named[1].lower(), named[2].strip(' \t",;')
    has_a_rule = re.search(rf"{_RULE_WORD.pattern}\W{{0,3}}[:=]", title.partition("#")[0].lower())
    return rule_in(title) or (
        "rules" if has_a_rule and not game_in_title(title) else "title",
        title,
    )


def game_from_json(game: object) -> Rules:
    if isinstance(game, dict):
        return rules_from_dict(game)
    if isinstance(game, str):
        return parse_game(game)
    raise InputError('"game" must be a name or an object of house rules')


@functools.lru_cache(maxsize=8)  # A file's titles count for each of its deals.
def game_in_title(line: str) -> Rules | None:
    with contextlib.suppress(InputError):
        return parse_game(line.strip(f"{_ORNAMENTS}#"))
    return None


def cards_from(names: list[str], where: str) -> list[Card]:
    try:
        return list(map(parse_card, names))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
