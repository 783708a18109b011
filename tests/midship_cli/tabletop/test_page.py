"""`show --html`. The tests that are marked `browser` open it in Chromium."""

import json
import re
from pathlib import Path

import pytest

from solver import card_name, deal, replay, solve
from solver.boards import position_to_text
from tests.browser import DARK, probed, requests_from_pages
from tests.helpers import UNWINNABLE, assert_refused, scouted

# Frames the untouched page at a phone's width, and does to it what a person would.
PROBE = """<meta charset="utf-8"><iframe src="line.html" width="390" height="700" onload="
  (async () => {
    const page = this.contentDocument, view = this.contentWindow, root = page.documentElement;
    const get = id => page.getElementById(id), box = each => each.getBoundingClientRect();
    const press = key =>
      page.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    const slider = get('slider');
    const slide = to => { slider.value = to; slider.dispatchEvent(new Event('input')); };
    const wait = milliseconds => new Promise(done => setTimeout(done, milliseconds));
    const numbers = [], note = () => numbers.push(get('number').textContent);
    note();
    for (const id of ['next', 'next', 'back']) { get(id).click(); note(); }
    for (const key of ['ArrowRight', 'ArrowLeft', 'End', 'ArrowRight', 'Home'])
      { press(key); note(); }
    get('play').click(); await wait(2000); press(' '); await wait(2000); note();
    const faults = [], steps = [], tops = new Set();
    for (let step = 0; step <= slider.max; step++) {
      slide(step);
      const felt = box(get('layout')), texts = all => [...all].map(each => each.textContent);
      for (const card of page.querySelectorAll('.card'))
        if (box(card).right > felt.right || box(card).bottom > felt.bottom) faults.push(step);
      if (root.scrollWidth > root.clientWidth) faults.push(step);
      tops.add(box(get('layout')).height);
      steps.push({
        words: get('words').textContent, moved: texts(page.querySelectorAll('.moved')),
        piles: [...page.querySelectorAll('#piles .place')].map(
          pile => texts(pile.querySelectorAll('.card:not(.gone)'))),
      });
    }
    document.body.textContent = JSON.stringify({
      numbers, faults, steps, heights: tops.size, text: page.body.innerText,
      paper: view.getComputedStyle(page.body).backgroundColor, button: box(get('next')).height,
    });
  })()"></iframe>"""


def in_the_browser(*flags):
    return probed(PROBE, "--virtual-time-budget=10000", *flags)


def as_drawn(card):
    return card_name(card).translate(
        str.maketrans(dict(zip("CSHDT", [*"♣♠♥♦", "10"], strict=True)))
    )


def steps_in(path):
    return json.loads(re.search(r"const steps = (.*);", Path(path).read_text(encoding="utf-8"))[1])


@pytest.mark.browser
@pytest.mark.parametrize(
    "game", ["midshipman", "lucas", "forty-and-eight", "piles=20,depth=2,build=same-suit"]
)
def test_it_steps_through_every_position(midship, game):
    midship("show", 2, "--game", game, "--html", "line.html")
    position, seen = deal(2, game), in_the_browser()
    line = solve(position).solution
    expected = [0, 1, 2, 1, 2, 1, len(line), len(line), 0, 2]
    assert seen["numbers"] == [f"move {number} of {len(line)}" for number in expected]
    assert (seen["faults"], seen["heights"], requests_from_pages()) == ([], 1, [])
    assert (seen["paper"], seen["button"] >= 44) == ("rgb(255, 255, 255)", True)
    for move, step in zip(line, seen["steps"][1:], strict=True):
        before, position = position, position.play(move)
        piles = zip(position.piles, position.face_down, strict=True)
        assert step["piles"] == [[""] * n + list(map(as_drawn, pile[n:])) for pile, n in piles]
        moved = (
            position.waste[-1:] if str(move) == "d" else before.cards_at(move.source)[-move.cards :]
        )
        assert step["moved"] == (list(map(as_drawn, moved)) or [""])
        assert " ".join(step["moved"]) in step["words"]


@pytest.mark.browser
def test_a_loss_in_the_dark(midship):
    midship("show", "--board", UNWINNABLE, "--html", "line.html")
    seen = in_the_browser(DARK)
    assert (seen["paper"], seen["faults"]) == ("rgb(22, 24, 28)", [])
    assert "illustration, and not the proof" in seen["text"]
    assert "A♣ is in pile 1 under 3♣ Q♣ 2♣" in seen["text"]


def test_the_page_is_small_and_starts_after_the_moves(midship):
    result = midship("show", 24, "--moves", "1-f d", "--html", "line.html")
    assert (result.stdout, "Open line.html" in result.stderr) == ("", True)
    assert len(steps_in("line.html")) == 1 + len(solve(replay(deal(24), "1-f d")).solution)
    assert Path("line.html").stat().st_size < 70_000
    assert "http:" not in Path("line.html").read_text(encoding="utf-8")
    assert steps_in("line.html")[0]["layout"]["pile1"] == "# # J♣"


def test_a_board_with_unknown_cards_gets_its_plan(midship):
    Path("board").write_text(position_to_text(scouted(deal(24))))
    plan = json.loads(midship("hint", "--board", "board", "--json").stdout)["plan"]
    assert "unproved" in midship("show", "--board", "board", "--html", "line.html").stderr
    assert len(steps := steps_in("line.html")) == 1 + len(plan)
    assert steps[-1]["layout"][steps[-1]["from"]].endswith("?")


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
