"""The report in headless Chromium: `make test-browser`."""

import json
from pathlib import Path

import pytest

from solver import deal
from tests.browser import DARK, probed, requests_from_pages
from tests.helpers import sql, write_deals

pytestmark = pytest.mark.browser

# Frames the untouched page at a phone's width, and writes down what the browser made of it.
PROBE = """<iframe src="midship-report/index.html" width="390" height="700" onload="
  const page = this.contentDocument, root = page.documentElement;
  const folded = page.body.innerText, box = element => element.getBoundingClientRect();
  const answerEnds = box(page.querySelector('#chart-overview svg')).bottom;
  const height = root.scrollHeight;
  const unseen = () => [...page.querySelectorAll('table')].filter(t => !t.checkVisibility()).length;
  const foldedTables = unseen(), rules = [...page.styleSheets[0].cssRules].filter(r => r.media);
  const media = rules.map(rule => rule.media.mediaText);
  const swapped = {screen: 'print', print: 'screen'};
  rules.forEach((r, n) => r.media.mediaText = media[n].replace(/screen|print/, m => swapped[m]));
  const unprinted = unseen();
  rules.forEach((rule, n) => rule.media.mediaText = media[n]);
  page.querySelectorAll('details').forEach(each => each.open = true);
  const faults = [];
  for (const chart of page.querySelectorAll('figure > svg')) {
    const words = [...chart.querySelectorAll('text')], frame = box(chart);
    words.forEach((word, index) => {
      const a = box(word);
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.height < 10)
        faults.push(word.textContent);
      for (const other of words.slice(0, index)) {
        const b = box(other);
        if (a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2)
          faults.push(word.textContent + ' on ' + other.textContent);
      }
    });
  }
  document.body.textContent = JSON.stringify({
    folded, answerEnds, faults, height, foldedTables, unprinted,
    commandsCutOff: [...page.querySelectorAll('pre')].map(e => e.scrollWidth - e.clientWidth),
    brokenWords: [...page.querySelectorAll('pre span')].filter(
      word => word.getClientRects().length > 1).length,
    commands: [...page.querySelectorAll('pre')].map(each => each.innerText),
    colours: [page.body, page.querySelector('svg path'), page.querySelector('svg text')].map(
      each => getComputedStyle(each)[each == page.body ? 'backgroundColor' : 'fill']),
    lostLinks: [...page.querySelectorAll('a[href^=\\'#\\']')].filter(
      link => !page.querySelector(link.hash)).length,
    scripts: page.scripts.length,
    text: page.body.innerText,
    charts: [...page.querySelectorAll('figure > svg')].map(chart => chart.ariaLabel),
    overflow: root.scrollWidth - root.clientWidth,
    cutOff: (table => table.scrollWidth - table.clientWidth)(page.querySelector('.scroll')),
  })"></iframe>"""


def in_the_browser(*more_flags):
    seen = probed(PROBE, *more_flags)
    assert len(seen["charts"]) == len(list(Path("midship-report").glob("*.png"))) > 6
    assert min(map(len, seen["charts"])) > 30
    assert (seen["overflow"], seen["cutOff"], seen["faults"]) == (0, 0, [])
    assert (seen["lostLinks"], seen["scripts"]) == (0, 0)
    assert (seen["foldedTables"] > 0, seen["unprinted"]) == (True, 0)
    assert (set(seen["commandsCutOff"]), seen["brokenWords"]) == ({0}, 0)
    assert any("midship solve --budget " in each for each in seen["commands"])
    assert "100.0%" not in seen["text"]
    return seen


def test_a_sweep_of_twelve(midship):
    games = ("--game", "midshipman,piles=7-10,build=same-suit/other-suit/any-suit", "--count", 12)
    midship("solve", *games, "--budget", 5000)
    midship("simulate", *games, "--player", "casual")
    midship("tips", "--count", 50)
    midship("report")
    assert "12 solitaire games compared" in in_the_browser()["folded"]


def test_the_whole_family(midship):
    midship("solve", "--game", "all", "--count", 12, "--budget", 2000)
    midship("report")
    assert "Napoleon's Square\t12\t" in in_the_browser()["folded"]


def test_warnings_losses_and_own_deals(midship, store):
    sql(store, "UPDATE runs SET finished = 0")
    for table in ("results", "fair_games"):
        sql(store, f"DELETE FROM {table} WHERE seed + 0 = 2")
    sql(store, "UPDATE results SET outcome = 'lost', proof = 'room' WHERE seed + 0 IN (7, 9)")
    write_deals("deals.jsonl", {"<b>" + "long" * 40: deal(1), "level-2": deal(2)})
    midship("solve", "--boards", "deals.jsonl", "--budget", 1)
    midship("simulate", "--boards", "deals.jsonl", "--player", "casual")
    midship("report")
    seen = in_the_browser()
    assert (seen["folded"].count("Warning:"), seen["text"].count("Warning:")) == (2, 4)
    assert "Proved lost in Indian, by the room formula: seeds 7 and 9." in seen["folded"]
    assert "Of your 2 own deals of Midshipman, 2 are undecided" in seen["folded"]
    assert "ids '<b>longlong" in seen["text"]


def test_the_page(midship, store):
    summary = json.loads(midship("report", "--json").stdout)
    seen = in_the_browser()
    assert summary["headline"] in seen["folded"]
    assert ("McNemar" in seen["folded"], "McNemar" in seen["text"]) == (False, True)
    assert seen["answerEnds"] < 700
    assert ("Contents" in seen["folded"], seen["height"] < 5000) == (True, True)
    assert seen["colours"] == ["rgb(255, 255, 255)"] * 2 + ["rgb(34, 34, 34)"]
    dark = in_the_browser(DARK)
    assert dark["colours"] == ["rgb(22, 24, 28)"] * 2 + ["rgb(232, 232, 232)"]
    for name, game in summary["games"].items():
        assert f"{name.title()}\t300\t{game['won']}\t0\t{game['budget_exceeded']}\t" in seen["text"]
    assert requests_from_pages() == []
