"""The report in headless Chromium: `make test-browser`."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

# Frames the untouched page at a phone's width, and writes down what the browser made of it.
PROBE = """<iframe src="midship-report/index.html" width="375" height="700" onload="
  const page = this.contentDocument, root = page.documentElement;
  document.body.textContent = JSON.stringify({
    text: page.body.innerText,
    images: [...page.images].map(image => [image.naturalWidth, image.alt]),
    overflow: root.scrollWidth - root.clientWidth,
    cutOff: (table => table.scrollWidth - table.clientWidth)(page.querySelector('.scroll')),
    answerEnds: page.querySelector('#findings li').getBoundingClientRect().bottom,
  })"></iframe>"""
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --allow-file-access-from-files --user-data-dir=profile
--no-proxy-server --log-net-log=net.json --dump-dom"""


def test_the_page(midship, store):
    summary = json.loads(midship("report", "--json").stdout)
    Path("probe.html").write_text(PROBE)
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert browser, "install Chromium, or set CHROMIUM"
    flags = [*FLAGS.split(), "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags, Path("probe.html").resolve().as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))

    assert all(sentence in seen["text"] for sentence in summary["findings"])
    for name, game in summary["games"].items():
        assert f"{name}\t300\t{game['won']}\t0\t{game['budget_exceeded']}\t" in seen["text"]
    assert len(seen["images"]) == len(list(Path("midship-report").glob("*.png"))) > 6
    assert all(width > 0 and len(alt) > 30 for width, alt in seen["images"])
    assert (seen["overflow"], seen["cutOff"], seen["answerEnds"] < 700) == (0, 0, True)

    # Chromium's own background requests have no origin. A request from a file's page has "null".
    requests = [
        event.get("params", {}) for event in json.loads(Path("net.json").read_text())["events"]
    ]
    from_page = [
        r["url"] for r in requests if r.get("initiator", "not an origin") != "not an origin"
    ]
    assert [url for url in from_page if not url.startswith(("file:", "data:"))] == []
