"""Choosing the deals of an export from the store, and gathering what it says of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from midship_cli import options
from midship_cli.formats.export_entries import Entry, check_line
from midship_cli.formats.export_writing import Kind
from midship_cli.players.naming import EXPERT, find_player
from midship_cli.store import fair_games, grades, own_deals, verdicts
from midship_cli.store.database import Database, Row, empty_store_error, in_blocks
from midship_cli.store.deal_groups import DealGroup
from midship_cli.store.fair_games import FAIR_GAMES, Setting
from midship_cli.store.line_codec import decode_line
from midship_cli.store.verdicts import RESULTS
from midship_cli.system import shell
from solver import InputError, Outcome, grade_of
from solver.boards import position_to_json
from solver.game.deals import seed_to_json
from solver.play.fair import DEFAULT_EFFORT


@dataclass(frozen=True)
class Request:
    """What the options ask for. `resolved` adds the grades and the fair games that they mean."""

    group: DealGroup
    limit: int | None
    graded: bool
    difficulty: str | None
    fair_won: bool
    player: str
    effort: int | None
    face_down: int | None
    fair: Setting | None = None  # Only deals won under this.
    chances: Mapping[int, float] = field(default_factory=dict)

    def resolved(self, database: Database) -> "Request":
        fair = _choose_setting(database, self) if self.fair_won else None
        return replace(self, fair=fair, chances=grades.win_chances(database, self.group.key))

    def difficulty_of(self, seed: int) -> str | None:
        return grade_of(self.chances[seed], self.group.rules) if seed in self.chances else None

    def fair_face_down(self) -> int:
        rules = self.group.rules
        face_down = rules.face_down if self.face_down is None else self.face_down
        if rules.runs and face_down != rules.face_down:
            raise InputError(
                f"a face-down card stops a run, so {rules.name} with {face_down} face down is "
                "another game: give its rules with --game"
            )
        return face_down


def fitting(database: Database, wanted: Request) -> Iterator[Row]:
    """The seed and the solver's version of each win that fits, lowest seed first."""
    wins = verdicts.having(database, wanted.group.key, Outcome.WON, "solver_version")
    if wanted.graded:
        wins = (win for win in wins if win[0] in wanted.chances)
    if wanted.difficulty:
        wins = (win for win in wins if wanted.difficulty_of(win[0]) == wanted.difficulty)
    if wanted.fair:
        won_fairly = {seed for (seed,) in FAIR_GAMES.rows(database, wanted.fair, [], won=True)}
        wins = (win for win in wins if win[0] in won_fairly)
    return wins


def choose(database: Database, wanted: Request) -> tuple[dict[int, object], set[int]]:
    """The seed or id of each deal to export, and the versions of the solver that won them."""
    if not verdicts.groups(database) and not (wanted.chances or wanted.group.own):
        raise empty_store_error(database.path)
    wins = fitting(database, wanted)
    ids = own_deals.ids(database, wanted.group)
    if wanted.group.own:
        by_number = {win[0]: win for win in wins}
        wins = (by_number[number] for number in ids if number in by_number)
    names: dict[int, object] = {}
    versions = set()
    for seed, version in islice(wins, wanted.limit):
        names[seed] = ids[seed] if wanted.group.own else seed_to_json(seed)
        versions.add(version)
    if len(names) < (wanted.limit or 1):
        raise _too_few(database, wanted, len(names))
    return names, versions


def _too_few(database: Database, wanted: Request, found: int) -> InputError:
    group, least, graded = wanted.group, wanted.limit or 1, wanted.graded
    solved = sum(map(len, RESULTS.pages(database, (group.key,), [])))
    count = max(round(1.2 * least * (solved + 1) / (found + 1)), solved + least, 100)
    if graded and not wanted.chances:  # Those that are solved may do.
        count = max(solved, 4 * least, 100)
    deals = "--boards FILE" if group.own else f"--count {count}"
    tail = f"--game {shell.quote(group.rules.name)} {deals}{options.db_suffix(database.path)}"
    kind = " ".join(filter(None, [wanted.difficulty, "winnable", group.label]))
    has_own = not group.own and own_deals.count(database, group._replace(own=True))
    return InputError(
        f"the store has {f'only {found:,}' if found else 'no'} {kind} deal{'s' * (found != 1)}"
        + " with a grade" * graded
        + (" that the fair player won" if wanted.fair else "")
        + (f", not {wanted.limit:,}" if wanted.limit else "")
        + f": run `midship solve {tail}`"
        + (", and `midship simulate` likewise" if wanted.fair else "")
        + f", and `midship grade {tail}`" * graded
        + (". Or add --fill" if wanted.limit and not group.own else "")
        + (". For your own deals, add --own" if has_own else "")
    )


def _choose_setting(database: Database, request: Request) -> Setting:
    """One setting, so that "won" is never the best of several tries."""
    group, player, effort = request.group, request.player, request.effort
    face_down = request.fair_face_down()
    stored = [
        setting
        for setting in settings_of(database, group, player)
        if setting.face_down == face_down and effort in (None, setting.effort)
    ]
    if ":" in player and len(stored) > 1:  # A hash does not say which is newest, but the file does.
        version = find_player(player, 0).version
        stored = [setting for setting in stored if setting.player_version == version]
    if not stored:
        flags = f"--game {shell.quote(group.rules.name)} --face-down {face_down}"
        flags += f" --effort {effort}" * bool(effort) + " --boards FILE" * group.own
        flags += f" --player {shell.quote(player)}" * (player != EXPERT)
        raise InputError(
            "the store has no such fair games: "
            f"run `midship simulate {flags}{options.db_suffix(database.path)}`"
        )
    efforts = sorted({setting.effort for setting in stored})
    if len(efforts) > 1 and DEFAULT_EFFORT not in efforts:
        raise InputError(f"the store has fair games at efforts {efforts}: choose one with --effort")
    return max(
        stored, key=lambda setting: (setting.effort == DEFAULT_EFFORT, setting.player_version)
    )


def settings_of(database: Database, group: DealGroup, player: str) -> list[Setting]:
    return [s for s in fair_games.settings(database) if (s.game, s.player) == (group.key, player)]


def header(kind: Kind, wanted: Request, solver_versions: set[int]) -> dict[str, object]:
    chosen = {
        "difficulty": wanted.difficulty,
        "fair_won": wanted.fair and _fair_fields(wanted.fair),
        "difficulty_by": wanted.graded * "win_chance",
    }
    head = kind.heading(wanted.group.rules) | {"solver_version": max(solver_versions)}
    return head | {name: value for name, value in chosen.items() if value}


def _fair_fields(setting: Setting) -> dict[str, object]:
    """The expert goes unnamed, as it did when it was the only player."""
    _, face_down, effort, version, player = setting
    named = {} if player == EXPERT else {"player": player}
    return {"face_down": face_down, "effort": effort, "player_version": version, **named}


def details(database: Database, wanted: Request, seeds: Sequence[int]) -> Iterator[Entry]:
    group, settings = wanted.group, settings_of(database, wanted.group, wanted.player)
    for in_order in in_blocks(seeds):
        block = sorted(in_order)
        fair_play: dict[int, list[dict[str, object]]] = {seed: [] for seed in block}
        for setting in settings:
            for seed, won, score in FAIR_GAMES.find(database, setting, block):
                fair_play[seed].append(_fair_fields(setting) | {"won": bool(won), "score": score})
        wins = {win.seed: win for win in RESULTS.find(database, (group.key,), block)}
        deals = {deal.seed: deal for deal in own_deals.deals(database, group, block)}
        for seed in in_order:
            try:
                if seed not in wins:
                    raise InputError("its result is missing")
                win, start = wins[seed], deals[seed].position(group.rules)
                check_line(line := decode_line(win.line), start)
            except InputError as error:
                raise InputError(
                    f"the store {database.path} is damaged, so nothing was exported: "
                    f"{group.label} {deals[seed].name}: {error}"
                ) from None
            entry: Entry = {
                "positions": win.positions,
                "difficulty": wanted.difficulty_of(seed),
                "solver_version": win.solver_version,
                "position": position_to_json(start),
                "solution": [str(move) for move in line],
            }
            if fair_play[seed]:
                entry["fair_play"] = fair_play[seed]
            if seed in wanted.chances:
                entry["win_chance"] = wanted.chances[seed]
            yield entry
