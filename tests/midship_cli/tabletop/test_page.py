"""`show --html`. The tests that are marked `browser` open it in Chromium."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest

from midship_cli.tabletop.steps import steps_of
from solver import card_name, deal, replay, solve
from solver.boards import position_to_text
from tests.browser import DARK, probed, requests_from_pages
from tests.helpers import UNWINNABLE, assert_refused, scouted

UPRIGHT, SIDEWAYS, SMALL_SIDEWAYS = (390, 700), (844, 340), (667, 320)
TWENTY_PILES = "piles=20,depth=2,build=same-suit"


def in_the_browser(*call, size=UPRIGHT, flags=()):
    script = Path(__file__).with_name("page_probe.js").read_text(encoding="utf-8")
    probe = (
        f'<meta charset="utf-8"><iframe width="{size[0]}" height="{size[1]}"></iframe>'
        f"<script>{script}probe(...{json.dumps(call)})</script>"
    )
    return probed(probe, "--virtual-time-budget=30000", "--window-size=1000,1000", *flags)


def as_drawn(card):
    return card_name(card).translate(
        str.maketrans(dict(zip("CSHDT", [*"♣♠♥♦", "10"], strict=True)))
    )


def constant_in(page, name):
    return json.loads(re.search(rf"const {name} = (.*);", page)[1])


def without_scripts(page):
    """What can be read."""
    body = re.sub(r"(?s)<(script|style|title)>.*?</\1>", "", page)
    return " ".join(html.unescape(re.sub("<.*?>", " ", body)).split())


@pytest.mark.browser
@pytest.mark.parametrize(
    ("game", "unit", "size", "usual_font"),
    [
        ("midshipman", "steps", UPRIGHT, 20),
        ("midshipman", "steps", SIDEWAYS, 16),
        ("lucas", "steps", UPRIGHT, 16),
        ("lucas", "moves", SMALL_SIDEWAYS, 14),
        ("forty-and-eight", "moves", UPRIGHT, 20),
        (TWENTY_PILES, "steps", UPRIGHT, 16),
    ],
)
def test_every_position_is_in_view(midship, game, unit, size, usual_font):
    midship("show", 2, "--game", game, "--html", "line.html")
    start, seen = deal(2, game), in_the_browser("walk", unit, size=size)
    line, (opening, *shown) = solve(start).solution, seen["shown"]
    ends = [step.end for step in steps_of(start, line)]
    assert [each["place"] for each in shown] == (
        ends if unit == "steps" else [*range(1, len(line) + 1)]
    )
    assert (seen["paper"], seen["isTooWide"]) == ("rgb(255, 255, 255)", False)
    assert opening["font"] >= usual_font
    assert requests_from_pages() == []
    for each in shown:
        position = replay(start, line[: each["place"]])
        piles = zip(position.piles, position.face_down, strict=True)
        assert each["piles"] == [[""] * n + list(map(as_drawn, pile[n:])) for pile, n in piles]
        assert (each["hidden"], each["button"]) == ([], opening["button"])
        assert each["moved"][0] in each["words"]
        assert each["moved"][-1] in each["words"]
        assert each["ending"] == (
            "The game is won: all 104 cards are home." * position.is_won or None
        )


@pytest.mark.browser
def test_the_buttons_and_the_keys(midship):
    midship("show", 24, "--html", "line.html")
    ends = [0, *(step.end for step in steps_of(deal(24), solve(deal(24)).solution))]
    places = [ends[step] for step in (0, 1, 2, 1, 2, 1, -1, -1, 0, 3)]
    assert in_the_browser("controls") == {"places": places, "alsoPressesBack": False}


@pytest.mark.browser
def test_the_address_keeps_the_place(midship):
    midship("show", 24, "--html", "line.html", "--step", 4)
    Path("elsewhere.html").write_text("Another page")
    place = steps_of(deal(24), solve(deal(24)).solution)[9].end
    kept = dict.fromkeys(
        ["walked", "reloaded", "returned", "afterAJumpAndBack", "afterAScroll"], place
    )
    assert in_the_browser("address") == kept | {"hash": f"#move={place}", "shared": 125}


@pytest.mark.browser
@pytest.mark.parametrize("size", [UPRIGHT, SMALL_SIDEWAYS])
def test_a_near_miss_does_no_harm(midship, size):
    midship("show", 24, "--html", "line.html")
    buttons = in_the_browser("nearMisses", size=size)
    assert [(each["closeAbove"], each["others"], each["height"] >= 44) for each in buttons] == [
        (name, 0, True) for name in ("play", "back", "next")
    ]


@pytest.mark.browser
def test_a_loss_in_the_dark(midship):
    midship("show", "--board", UNWINNABLE, "--html", "line.html")
    seen = in_the_browser("walk", "steps", flags=[DARK])
    assert (seen["paper"], seen["shown"][-1]["hidden"]) == ("rgb(22, 24, 28)", [])
    assert seen["text"].startswith("✕ Proved lost, if no card comes back")
    assert "midship show --board" in seen["shown"][-1]["ending"]
    assert "A♣ is in pile 1 under 3♣ Q♣ 2♣" in seen["text"]


def test_the_page_is_small_and_starts_after_the_moves(midship):
    result = midship("show", 24, "--moves", "1-f d", "--html", "line.html")
    page = Path("line.html").read_text(encoding="utf-8")
    assert (result.stdout, "Open line.html" in result.stderr) == ("", True)
    assert len(constant_in(page, "changes")) == 1 + len(solve(replay(deal(24), "1-f d")).solution)
    assert (len(page.encode()) < 110_000, "http:" in page) == (True, False)
    assert constant_in(page, "changes")[0]["pile1"] == "# # J♣"


def test_it_can_be_read_without_scripts(midship):
    page = midship("show", 24, "--game", "forty-and-eight", "--html", "-").stdout
    text, steps = without_scripts(page), constant_in(page, "line")["steps"]
    assert text.startswith("✓ Can be won Forty and Eight, seed 24")
    assert text.endswith("The game is won: all 104 cards are home.")
    assert "There is one redeal" in text
    assert re.search(".*".join(re.escape(step["words"]) for step in steps[::10]), text)
    assert page.count("<li id=") == len(steps)


def test_it_gives_every_house_rule(midship):
    game = "piles=7,depth=3,face_down=2,build=any-suit,runs=yes,redeals=2,aces=home"
    text = without_scripts(midship("show", 1, "--game", game, "--html", "-").stdout)
    for words in ("House rules", "7 piles of 3", "2 face down", "down in any suit", "move as one"):
        assert words in text
    assert ("2 redeals" in text, "The Aces start there" in text) == (True, True)


@pytest.mark.parametrize(
    ("given", "verdict", "command"),
    [
        ("1 --budget 300", "? No win found", "show 1 --prove --budget 300 --html line.html"),
        ("3 --game piles=2,depth=40,build=any-suit", "✕ Proved lost", "show 4 --game"),
        ("--board lost --moves d", "✕ Proved lost", "hint --board lost"),
        ("--board <b>unknown", "? Unproved", "play --board '<b>unknown'"),
    ],
)
def test_a_line_that_stops_says_why_and_what_to_run(midship, given, verdict, command):
    Path("lost").write_text(Path(UNWINNABLE).read_text())
    Path("<b>unknown").write_text(position_to_text(scouted(deal(24))))
    *_, why, suggested, _ = midship(
        "show", *given.split(), "--html", "line.html"
    ).stderr.splitlines()
    text = without_scripts(Path("line.html").read_text(encoding="utf-8"))
    assert (text.startswith(verdict), text.endswith(f"{why} {suggested}")) == (True, True)
    assert suggested.startswith(f"midship {command}")
    assert "--prove" in suggested or midship(*shlex.split(suggested)[1:]).returncode == 0


def test_a_board_with_unknown_cards_gets_its_plan(midship):
    Path("board").write_text(position_to_text(scouted(deal(24))))
    plan = json.loads(midship("hint", "--board", "board", "--json").stdout)["plan"]
    page = midship("show", "--board", "board", "--html", "-").stdout
    assert len(changes := constant_in(page, "changes")) == 1 + len(plan)
    assert changes[-1][f"pile{plan[-1].partition('-')[0]}"].endswith("?")


def test_it_ruins_no_file(midship, store):
    Path("board").write_text(position_to_text(deal(24)))
    assert_refused(midship("show", "--board", "board", "--html", "./board"), "the board itself")
    assert_refused(midship("show", 24, "--html", store), "the store itself")
    assert_refused(midship("show", 24, "--html", "missing/line.html"), "cannot write")
    assert_refused(midship("show", 24, "--html", "board", "--step", 999), "past the end")
    assert_refused(
        midship("show", 24, "--html", "line.html", "--json"), "cannot be used together", 2
    )
    assert Path("board").read_text() == position_to_text(deal(24))


def test_it_opens_at_a_step_of_a_line_that_does_not_win(midship):
    page = midship("show", 1, "--budget", 300, "--html", "-", "--step", 3).stdout
    assert ('value="3"' in page, "No win found" in page) == (True, True)
