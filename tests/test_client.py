"""docs/client.mjs, under Node. `Position` referees what it plays."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from solver import GAMES, IllegalMoveError, deal, replay, solve
from solver.boards import board_from_json, position_to_json
from tests.helpers import KNOWN_POSITIONS, ROOT

pytestmark = pytest.mark.node

APPS = """
const tops = (game) => [...game.piles.keys()].map((pile) => pile + 1);
const sendHome = (game, places, goes) => {
  const hasOne = (place) => game.at(place).slice(-1).some(goes);
  for (let place; (place = places.find(hasOne)); ) game.play(`${place}-f`);
};
const apps = {
  none() {},
  safe: (game) => game.autoplay(),
  aces: (game) => sendHome(game, [...tops(game), "w"], (card) => card.name[0] === "A"),
  safeFromPiles: (game) => sendHome(game, tops(game), (card) => game.isSafe(card)),
  asWithOnePack(game) {
    const copies = (name) => game.home.filter((card) => card.name === name).length;
    const below = ({ name }) => "A23456789TJQK"["A23456789TJQK".indexOf(name[0]) - 1] + name[1];
    sendHome(game, tops(game), (card) => copies(below(card)) > copies(card.name));
  },
  safeAndRefill(game) {
    for (game.autoplay(); game.stock.length && !game.waste.length; game.autoplay()) game.play("d");
  },
};
"""


@pytest.fixture(autouse=True)
def _client(monkeypatch):
    assert shutil.which("node"), "install Node.js"
    shutil.copy(ROOT / "docs" / "client.mjs", ".")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def node(script):
    Path("app.mjs").write_text(script)
    result = subprocess.run(["node", "app.mjs"], capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout


def computed(body, given):
    """What a function's body returns for each of `given`, which it knows as `each`."""
    script = f"""import {{ deal, follow, Game, startServer }} from "./client.mjs";
        {APPS}
        const results = [];
        for (const each of {json.dumps(given)}) results.push(await (async () => {{ {body} }})());
        console.log(JSON.stringify(results));"""
    return json.loads(node(script))


def wins(start, moves):
    try:
        return replay(start, " ".join(moves)).is_won
    except IllegalMoveError:
        return False


def test_it_deals_our_cards():
    seeds = (1, 24, 31999, 32000, 32001, 2**32 - 1, 2**32 + 1, 2**53 + 1, 2**64, 10**20)
    cases = [(seed, rules) for seed in seeds for rules in GAMES.values()]
    dealt = computed("return deal(...each)", [(str(s), rules.as_dict()) for s, rules in cases])
    for case, position in zip(cases, dealt, strict=True):
        expected = {"face_down": [0] * case[1].piles} | position_to_json(deal(*case))
        assert sorted(position.pop("foundations")) == sorted(expected["foundations"])
        assert position == {key: expected[key] for key in ("piles", "face_down", "stock", "waste")}


@pytest.mark.parametrize("app", ["none", "aces", "safe", "safeFromPiles", "safeAndRefill"])
def test_it_follows_a_line_in_an_app_that_plays_by_itself(app):
    names = ("midshipman", "limited", "lucas", "number-ten", "san-juan-hill", "forty-and-eight")
    starts = (deal(seed, name) for name in names for seed in range(1, 16))
    won = [(start, line) for start in starts if (line := solve(start, 20_000).solution)]
    given = [(position_to_json(s), s.rules.as_dict(), list(map(str, line))) for s, line in won]
    played = computed(
        f"""const game = new Game(each[0], each[1]), moves = follow(game, each[2]);
        apps.{app}(game);
        for (const move of moves) {{ game.play(move); apps.{app}(game); }}
        return game.moves;""",
        given,
    )
    assert len(won) > 60
    assert all(wins(start, moves) for (start, _), moves in zip(won, played, strict=True))
    assert (played == [line for *_, line in given]) == (app == "none")


@pytest.mark.parametrize(("app", "loses_some"), [("safe", False), ("asWithOnePack", True)])
def test_safe_autoplay_keeps_the_wins_that_the_rule_for_one_pack_loses(app, loses_some):
    traps = [board_from_json(each["position"]).position for each in KNOWN_POSITIONS if each["trap"]]
    traps = [trap for trap in traps if app == "safe" or trap.rules.build == "same-suit"]
    played = computed(
        f"const game = new Game(...each); apps.{app}(game); return game.moves;",
        [(position_to_json(trap), trap.rules.as_dict()) for trap in traps],
    )
    ends = (replay(trap, " ".join(moves)) for trap, moves in zip(traps, played, strict=True))
    assert any(played)
    assert any(solve(end).outcome == "lost" for end in ends) == loses_some


@pytest.mark.parametrize("app", ["aces", "safe", "safeAndRefill"])
def test_listed_lines_answer_every_hint_in_such_an_app(midship, app):
    names = ("midshipman", "number-ten", "forty-and-eight")
    for name in names:
        midship("export", "--game", name, "--limit", 3, "--fill", "--details", "-o", name)
    exports = [json.loads(Path(name).read_text()) for name in names]
    options = json.dumps(["--budget", "1", *(f"--list={name}" for name in names)])
    played = computed(
        f"""const server = await startServer(...{options}), games = [];
        for (const seed of each.seeds) {{
          const game = new Game(deal(seed, each.rules), each.rules);
          for (apps.{app}(game); game.home.length < 104; apps.{app}(game)) {{
            const hint = await server.hint(game);
            if (hint.outcome !== "won" || hint.positions) throw new Error(game.moves.join(" "));
            game.play(hint.move);
          }}
          games.push(game.moves);
        }}
        server.close();
        return games;""",
        exports,
    )
    for export, games in zip(exports, played, strict=True):
        for seed, moves in zip(export["seeds"], games, strict=True):
            assert wins(deal(seed, export["game"]), moves)


def test_a_refusal_and_a_server_that_has_ended_are_errors():
    errors = computed(
        """const server = await startServer(...each), rules = { piles: 9, depth: 4, face_down: 0,
          build: "any-suit" }, game = new Game(deal(1, rules), rules);
        game.play("1-1");
        return server.hint(game).catch((error) => error.message).finally(server.close);""",
        [[], ["--list", "missing.json"]],
    )
    assert ("is illegal" in errors[0], errors[1]) == (True, "midship serve has ended")


def test_the_example_in_the_docs_runs(midship):
    midship("export", "--limit", 2, "--difficulty", "easy", "--fill", "-o", "easy.json")
    example = re.search(r"(?s)```js\n(.*?)```", (ROOT / "docs/apps.md").read_text())[1]
    assert node(example).split() == ["won", "104"]
