"""Choosing the deals of an export from the store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from midship_cli.formats.export import Loss
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.players.naming import find_player
from midship_cli.store import proof_tries, verdicts
from midship_cli.store.database import Database, command_on, unsolved_error
from midship_cli.store.deals import DealGroup, count_own
from midship_cli.store.plays import FAIR_GAMES, FairSetting, fair_settings, showings
from midship_cli.store.verdicts import RESULTS
from solver import InputError, Outcome
from solver.game.deals import seed_to_json
from solver.play import EXPERT
from solver.play.fair import DEFAULT_EFFORT
from solver.play.grades import DEFAULT_PLAYS, Showing
from solver.words import plural, shell_line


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
    fair: FairSetting | None = None  # Only deals won under this.
    showings: Mapping[int, Showing] = field(default_factory=dict)

    def resolved(self, database: Database) -> "Request":
        fair = _choose_setting(database, self) if self.fair_won else None
        return replace(self, fair=fair, showings=showings(database, self.group.key))

    def fair_face_down(self) -> int:
        rules = self.group.rules
        face_down = rules.face_down if self.face_down is None else self.face_down
        if rules.runs and face_down != rules.face_down:
            raise InputError(
                f"a face-down card stops a run, so {rules.name} with {face_down} face down is "
                "another game: give its rules with --game"
            )
        return face_down

    def settings_in(self, database: Database) -> list[FairSetting]:
        """Of this player's games of these deals."""
        wanted = self.group.key, self.player
        return [s for s in fair_settings(database) if (s.game, s.player) == wanted]


def test_of(database: Database, wanted: Request) -> Callable[[int], bool]:
    """Whether a seed's grade and fair game are the wanted ones. It may not be solved yet."""
    rules, fair = wanted.group.rules, wanted.fair
    won_fairly = {seed for (seed,) in FAIR_GAMES.rows(database, fair, [], won=True)} if fair else ()

    def fits(seed: int) -> bool:
        if fair and seed not in won_fairly:
            return False
        if not wanted.graded:
            return True
        if not (showing := wanted.showings.get(seed)):
            return False
        if not (grade := showing.grade(rules)):  # Leaving it out would silently change the export.
            raise _to_grade_again(database, wanted, showing.plays)
        return wanted.difficulty in (None, grade)

    return fits


def _to_grade_again(database: Database, wanted: Request, plays: int) -> InputError:
    group, stored = wanted.group, wanted.showings.items()
    seeds = SeedSet.of(s for s, each in stored if (each.plays, each.mean_score) == (plays, None))
    deals: dict[str, object] = {"start": seeds.first > 1 and seeds.first, "count": seeds.count}
    if group.own or seeds.ranges[1:]:
        deals = {"boards" if group.own else "seeds": "FILE"}
    deals["plays"] = plays != DEFAULT_PLAYS and plays
    return InputError(
        f"{group.label} is graded by the mean score, which the store lacks for "
        f"{plural(seeds.count, 'graded deal')}{f' ({seeds.abridged()})' * ('seeds' in deals)}: "
        f"run `{command_on(database.path, 'grade', game=group.rules.name, **deals)}`"
    )


def choose_wins(database: Database, wanted: Request) -> tuple[Mapping[int, object], int]:
    """The seed or id of each deal to export, and the newest solver that won any of them."""
    if not verdicts.groups(database) and not (wanted.showings or wanted.group.own):
        raise unsolved_error(database.path)
    wins = verdicts.having(database, wanted.group.key, Outcome.WON, "solver_version")
    ids, fits = wanted.group.ids(database), test_of(database, wanted)
    if wanted.group.own:
        by_number = {win[0]: win for win in wins}
        wins = (by_number[number] for number in ids if number in by_number)
    versions: dict[int, int] = dict(islice((w for w in wins if fits(w[0])), wanted.limit))
    if len(versions) < (wanted.limit or 1):
        raise _too_few(database, wanted, len(versions))
    names = {seed: ids[seed] if wanted.group.own else seed_to_json(seed) for seed in versions}
    return names, max(versions.values())


def choose_losses(database: Database, group: DealGroup, limit: int | None) -> dict[int, Loss]:
    found = dict(islice(proof_tries.losses(database, group.key), limit))
    if len(found) >= (limit or 1):
        return found
    solve = command_on(database.path, "solve", game=group.rules.name)
    advice = f"run `{solve}` on more seeds, and then `{command_on(database.path, 'prove')}`"
    if not found and (others := other_games(database, group, Outcome.LOST)):
        advice = f"give {shell_line(['--game', others[0]])} for the losses that it has, or {advice}"
    raise InputError(
        f"{_store_has(len(found), group.label)} proved lost{f', not {limit:,}' if limit else ''}: "
        f"{advice}"
    )


def other_games(database: Database, than: DealGroup, outcome: Outcome) -> list[str]:
    """Those that the same export could be made of."""
    alike = (each for each in verdicts.groups(database) if each.own == than.own and each != than)
    return [each.rules.name for each in alike if any(verdicts.having(database, each.key, outcome))]


def _store_has(count: int, kind: str) -> str:
    return f"the store has {f'only {count:,}' if count else 'no'} {kind} deal{'s' * (count != 1)}"


def _too_few(database: Database, wanted: Request, found: int) -> InputError:
    group, least, graded = wanted.group, wanted.limit or 1, wanted.graded
    solved = sum(map(len, RESULTS.pages(database, (group.key,), [])))
    count = max(round(1.2 * least * (solved + 1) / (found + 1)), solved + least, 100)
    if graded and not wanted.showings:  # Those that are solved may do.
        count = max(solved, 4 * least, 100)
    deals = {"game": group.rules.name} | ({"boards": "FILE"} if group.own else {"count": count})
    has_own = not group.own and count_own(database, group.rules)
    others = [] if solved else other_games(database, group, Outcome.WON)
    return InputError(
        _store_has(found, " ".join(filter(None, [wanted.difficulty, "winnable", group.label])))
        + " with a grade" * graded
        + (" that the fair player won" if wanted.fair else "")
        + (f", not {wanted.limit:,}" if wanted.limit else "")
        + f": run `{command_on(database.path, 'solve', **deals)}`"
        + (", and `midship simulate` likewise" if wanted.fair else "")
        + f", and `{command_on(database.path, 'grade', **deals)}`" * graded
        + (". Or add --fill" if wanted.limit and not group.own else "")
        + (". For your own deals, add --own" if has_own else "")
        + (f". For the deals that it has, add {shell_line(['--game', *others[:1]])}" * bool(others))
    )


def _choose_setting(database: Database, request: Request) -> FairSetting:
    """One setting, so that "won" is never the best of several tries."""
    group, player, effort = request.group, request.player, request.effort
    face_down = request.fair_face_down()
    stored = [
        setting
        for setting in request.settings_in(database)
        if setting.face_down == face_down and effort in (None, setting.effort)
    ]
    if ":" in player and len(stored) > 1:  # A hash does not say which is newest, but the file does.
        version = find_player(player, 0).version
        stored = [setting for setting in stored if setting.player_version == version]
    if not stored:
        options = {"game": group.rules.name, "face_down": face_down, "effort": effort}
        options |= {"boards": group.own and "FILE", "player": player != EXPERT and player}
        simulate = command_on(database.path, "simulate", **options)
        raise InputError(f"the store has no such fair games: run `{simulate}`")
    efforts = sorted({setting.effort for setting in stored})
    if len(efforts) > 1 and DEFAULT_EFFORT not in efforts:
        raise InputError(f"the store has fair games at efforts {efforts}: choose one with --effort")
    return max(
        stored, key=lambda setting: (setting.effort == DEFAULT_EFFORT, setting.player_version)
    )
