"""Headless Chromium, for `make test-browser`."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --allow-file-access-from-files --user-data-dir=profile
--no-proxy-server --log-net-log=net.json --dump-dom"""
DARK = "--blink-settings=preferredColorScheme=0"


def probed(probe, *more_flags):
    """Open a page whose script leaves JSON as its whole body, and return that."""
    Path("probe.html").write_text(probe, encoding="utf-8")
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert browser, "install Chromium, or set CHROMIUM"
    flags = [*FLAGS.split(), *more_flags, "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags, Path("probe.html").resolve().as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))


def requests_from_pages():
    """In the last run. Chromium's own have no origin, and one from a file's page has "null"."""
    events = json.loads(Path("net.json").read_text())["events"]
    requests = (event.get("params", {}) for event in events)
    urls = (r["url"] for r in requests if r.get("initiator", "not an origin") != "not an origin")
    return [url for url in urls if not url.startswith(("file:", "data:"))]
