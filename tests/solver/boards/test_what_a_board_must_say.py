"""No road guesses the game, the face-down cards or the redeals, or skips a rule."""

import json
import random
import re
from pathlib import Path

import pytest

from midship_cli.tabletop.drawing import Pen, draw
from solver import GAMES, Adviser, InputError, deal, play_casually, play_fairly, replay, win_chance
from solver.boards import position_to_json, position_to_solvitaire, position_to_text, read_board
from solver.game.deals import is_untouched
from solver.game.position import positions_along
from solver.game.view import view_of
from tests.helpers import DATA, assert_refused, mid_game

MISREAD = json.loads((DATA / "misread-boards.json").read_text())  # Each once got a wrong answer.
TEXT, JSON = position_to_text(deal(24)), position_to_json(deal(24))
UNCOUNTED = MISREAD["a fair hint, under way, no face-down counts"]


def served(midship, *requests, flags=()):
    answers = midship("serve", *flags, stdin="\n".join(map(json.dumps, requests))).stdout
    return list(map(json.loads, answers.splitlines()))


def hinted(midship, board, *flags):
    return json.loads(midship("hint", "--board", "-", "--json", *flags, stdin=board).stdout)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a title that we do not know", "names no game that midship knows"),
        ("nine piles and no game", "one of midshipman, midshipman-alternate, maria"),
        ("a rule beside the game, in JSON", '"redeals_left"'),
        ("redeals in other words", "`redeals left: N`"),
        ("runs, under way, no face-down counts", '"face_down"'),
        ("the rule books' Lucas", "stock of 52: the game may be thirty-nine-steps or piles=13,"),
    ],
)
def test_every_road_refuses_alike(midship, name, cause):
    board = MISREAD[name]
    with pytest.raises(InputError, match=re.escape(cause)):
        read_board(board)
    for command in ("hint --board", "show --board", "solve --boards"):
        assert_refused(midship(*command.split(), "-", stdin=board), cause)
    assert cause in served(midship, {"ask": "hint", "board": board})[0]["error"]
    assert not Path("midship.db").exists()


@pytest.mark.parametrize("word", ["Solitaire", "patience", ""])
def test_a_title_may_end_in_solitaire(midship, word):
    answer = hinted(midship, MISREAD["a title that ends in Solitaire"].replace("Solitaire", word))
    assert (answer["outcome"], answer["game"]) == ("won", "forty-thieves")


def test_the_words_that_a_refusal_asks_for_settle_it(midship):
    beside = json.loads(MISREAD["a rule beside the game, in JSON"]) | {"redeals_left": 1}
    assert " ".join(hinted(midship, json.dumps(beside))["solution"]) == "d d w-f 1-f d w-f"
    used = MISREAD["redeals in other words"]
    assert hinted(midship, f"{used}redeals left: 0")["outcome"] == "lost"
    lucas = "piles=13,depth=3,build=same-suit,aces=home"
    assert hinted(midship, MISREAD["the rule books' Lucas"], "--game", lucas)["game"] == lucas


def test_unseen_cards_are_sent_where_they_can_be(midship):
    def refusal(name, *flags):
        return midship("hint", "--board", "-", *flags, stdin=MISREAD[name])

    assert_refused(refusal("only the face-up cards typed"), "put `??` under the piles")
    for flags in ((), ("--game", "midshipman")):
        assert_refused(refusal("that advice followed", *flags), "stock and waste are too large")


@pytest.mark.parametrize(
    ("board", "game"),
    [
        (MISREAD["a rule on a line of its own"], "midshipman,runs=yes"),
        (MISREAD["a rule inside `rules`"], "midshipman-alternate"),
        (f"{TEXT}\nRUNS,Yes,,", "midshipman,runs=yes"),
        (f"- **Build:** alternate color\n{TEXT}", "midshipman-alternate"),
        (f"rules: runs=yes\nDraw 1\n{TEXT}", "midshipman,runs=yes"),
        (f"Face down: 3\n{TEXT.replace('|', '')}", "midshipman,face_down=3"),
        (f"runs = yes\n{json.dumps(JSON)}", "midshipman,runs=yes"),
        (f"> (runs: yes)\n{TEXT}", "midshipman,runs=yes"),
        (f"Midshipman\n{draw(deal(24), Pen(), True)}\n\nruns: yes", "midshipman,runs=yes"),
        (json.dumps({"Runs": True, "position": JSON}), "midshipman,runs=yes"),
        (json.dumps(JSON | {"redeals": 2, "redeals_left": 2}), "midshipman,redeals=2"),
        (json.dumps(JSON | {"level": 3, "created": "today", "aces": None}), "midshipman"),
        (json.dumps(JSON | {"redealCost": 50}), "midshipman"),
    ],
    ids=range(13),
)
def test_a_house_rule_counts_wherever_it_is(midship, board, game):
    assert read_board(board) == (deal(24, game), None)
    name = deal(24, game).rules.name
    assert f"1 {name} deal" in midship("solve", "--boards", "-", "--budget", 1, stdin=board).stderr


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (json.dumps(JSON | {"draw": 3}), "one card at a time"),
        (json.dumps(JSON | {"rules": {"draw": 3}}), "one card at a time"),
        (f"Draw three\n{TEXT}", "one card at a time"),
        (f"Runs allowed\n{TEXT}", "unknown runs"),
        (json.dumps(JSON | {"rules": ["runs"]}), "a rule in rules cannot be read"),
        (f"rules: piles=9,depth=4,build=other-suit,run=yes\n{TEXT}", "unknown rule 'run'"),
        (f"rules: alternate-colour\n{TEXT}", "cannot be read"),
        (f"House rules: build=any-suit\n{TEXT}", "cannot be read"),
        (f"build:\nany suit\n{TEXT}", "unknown build"),
        (json.dumps(JSON | {"variant": "with a redeal"}), "unknown game"),
        (json.dumps(JSON | {"rules": {"redeals": 1}}), "redeals left"),
        (json.dumps(JSON | {"redealsAllowed": 2}), "redeals left"),
        (json.dumps(JSON | {"runs": True, "rules": {"runs": False}}), "runs is given twice"),
    ],
    ids=range(13),
)
def test_a_rule_that_is_not_understood_is_refused_with_any_game(board, cause):
    for chosen in (None, GAMES["midshipman"]):
        with pytest.raises(InputError, match=cause):
            read_board(board, chosen)


def test_only_an_option_overrides_a_board_and_it_says_so():
    nameless = read_board(f"runs: yes\n{TEXT.partition('midshipman')[2]}", GAMES["midshipman"])
    assert (nameless.position.rules.runs, "house rules" in nameless.notice) == (True, True)
    named = read_board(f"runs: yes\n{TEXT}", GAMES["maria"])
    assert (named.position.rules, "runs=yes" in named.notice) == (GAMES["maria"], True)
    spent = f"{position_to_text(replay(deal(1, 'forty-thieves'), 'd'))}\nredeals left: 0"
    redealing = deal(1, "forty-thieves,redeals=1").rules
    assert read_board(spent, redealing).position.redeals_left == 0


def test_serves_game_is_for_what_names_none(midship):
    nameless = JSON | {"game": None}
    requests = [{"board": nameless}, {"seed": 1}, {"board": JSON}, {"seed": 1, "game": "indian"}]
    asked = ({"ask": "hint", "budget": 1} | each for each in requests)
    games = [each["game"] for each in served(midship, *asked, flags=("--game", "maria"))]
    assert games == ["maria", "maria", "midshipman", "indian"]
    misspelt = {"ask": "hint", "board": {"game": "Mariah", "position": nameless}}
    assert "did you mean" in served(midship, misspelt, flags=("--game", "midshipman"))[0]["error"]


def test_no_fair_answer_goes_by_counts_that_were_not_given(midship):
    Path("board").write_text(UNCOUNTED)
    assert hinted(midship, UNCOUNTED)["outcome"] == "won"
    for command in ("hint --fair --board", "play --fair --board", "grade --boards"):
        assert_refused(midship(*command.split(), "board"), '"face_down"')
    assert_refused(midship("simulate", "--face-down", 2, "--boards", "board"), '"face_down"')
    assert '"face_down"' in midship("play", "--board", "board", stdin="d\nfair\n").stdout
    asks = [{"ask": "fair"}, {"ask": "status", "fair": True}, {"ask": "status"}]
    answers = served(midship, *(ask | {"board": UNCOUNTED} for ask in asks))
    assert ["error" in answer for answer in answers] == [True, True, False]
    later = replay(read_board(UNCOUNTED).position, "d")
    for fair in (Adviser().fair, play_fairly, play_casually, win_chance):
        with pytest.raises(InputError, match="face_down"):
            fair(later)


def test_no_writer_passes_such_counts_on(midship):
    Path("board").write_text(UNCOUNTED)
    for flag in ("--json", "--text", "--reveal"):
        written = midship("show", "--board", "board", flag).stdout
        assert_refused(midship("hint", "--fair", "--board", "-", stdin=written), '"face_down"')
    midship("solve", "--boards", "board")
    midship("export", "--own", "--details", "-o", "own.json")
    assert midship("verify", "own.json").returncode == 0
    assert_refused(midship("grade", "--boards", "own.json"), '"face_down"')

    counted = json.dumps(json.loads(UNCOUNTED) | {"face_down": [2] * 9})
    assert midship("grade", "--boards", "-", "--plays", 3, stdin=counted).returncode == 0
    assert midship("solve", "--boards", "board").returncode == 0
    (entry,) = json.loads(midship("export", "--own", "--details").stdout)["deals"]
    assert entry["position"]["face_down"] == [2] * 9


def test_a_batch_overrides_marks_only_when_asked(midship):
    Path("board").write_text(MISREAD["three cards marked face down"])
    simulate = ("simulate", "--player", "casual", "--boards", "board")
    for command in (simulate, (*simulate, "--game", "midshipman"), ("grade", "--boards", "board")):
        assert_refused(midship(*command), "--face-down 3")
    assert "2 face down" in midship(*simulate, "--face-down", 2).stdout
    midship("solve", "--boards", "board")
    (entry,) = json.loads(midship("export", "--own", "--details").stdout)["deals"]
    assert entry["position"]["face_down"] == [3] * 9


def test_our_own_export_is_spared_the_check_on_the_stock(midship):
    start = deal(1, "piles=20,depth=1,build=any-suit")
    position = position_to_json(start) | {"game": "piles=20,depth=5,build=any-suit"}
    assert_refused(midship("hint", "--board", "-", stdin=json.dumps(position)), "too large")
    line = list(map(str, Adviser().hint(start).solution))
    head = {"format": 2, "game": position["game"], "numbering": "own", "ids": ["a"]}
    export = json.dumps(head | {"deals": [{"id": "a", "position": position, "solution": line}]})
    assert "Verified 1 deal" in midship("verify", "-", stdin=export).stdout
    assert "1 new" in midship("solve", "--boards", "-", stdin=export).stdout


def test_a_solvitaire_file_is_refused_where_it_would_be_another_game(midship):
    lost = f"{MISREAD['redeals in other words']}redeals left: 0"
    result = midship("show", "--board", "-", "--solvitaire", stdin=lost)
    assert_refused(result, "a redeal has been used")
    assert result.stdout == ""
    for game, count in (("number-ten", 0), ("josephine", 1)):
        with pytest.raises(InputError, match="what is face down"):
            position_to_solvitaire(deal(1, game)._replace(face_down=(count,) * 10))


def played(generator, game):
    """By a player, who gets far, or by random moves, which use redeals and empty piles."""
    start = deal(generator.randrange(1, 10**6), game)
    line = play_casually(start).line
    begun = [each for each in positions_along(start, line) if any(each.piles)]
    return [generator.choice(begun), begun[-1], mid_game(generator, game)]


def without_one_part(position):
    """Each format whole, and without each of its lines or keys."""
    documents = [position_to_json(position), position_to_json(view_of(position))]
    if not position.redeals_used:
        documents.append(position_to_solvitaire(position) | {"game": position.rules.name})
    for document in documents:
        parts = (json.dumps(document | {key: None}) for key in document)
        dropped = (json.dumps({k: v for k, v in document.items() if k != key}) for key in document)
        yield json.dumps(document), [*parts, *dropped]
    text, heading = position_to_text(position), f"{position.rules.name}, seed 1. Piles build down."
    texts = [text, position_to_text(view_of(position)), text.removeprefix("game: ")]
    texts.append(re.sub(r"(?m)^\d+:", ":", text).replace("stock", "Talon"))
    texts += (f"{heading}\n{draw(position, Pen(), reveal)}" for reveal in (True, False))
    for whole in texts:
        lines = whole.splitlines()
        yield whole, ["\n".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))]


def reading(board):
    """What a solver goes by, and what a fair player does. None for a refusal."""
    try:
        position = read_board(board, allow_unknown=True).position
    except InputError:
        return None, None
    try:
        return position, view_of(position)
    except InputError:
        assert not position.rules.runs
        return position._replace(face_down=None), None


@pytest.mark.parametrize("game", [*GAMES, "midshipman,runs=yes,redeals=2,aces=home"])
def test_dropping_any_line_or_key_changes_nothing_or_is_refused(game):
    refused = 0
    for position in played(random.Random(game), game):
        for whole, partial in [] if is_untouched(position) else without_one_part(position):
            read, seen = reading(whole)
            assert seen == view_of(position) or "tableau piles" in whole
            for board in partial:
                outcomes = [
                    (None, None),
                    (read, seen),
                    (read and read._replace(face_down=None), None),
                ]
                assert reading(board) in outcomes, board
                refused += reading(board) == (None, None)
    assert refused > 50


def test_a_verdict_and_its_plan_do_not_depend_on_counts_that_may_be_left_out():
    generator = random.Random(5)
    for game in ("midshipman", "indian", "emperor") * 3:
        position = played(generator, game)[0]
        uncounted = read_board(json.dumps(position_to_json(position) | {"face_down": None}))
        assert Adviser(3000).hint(uncounted.position) == Adviser(3000).hint(position)
