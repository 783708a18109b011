"""index.html, which has its charts inside it, and the files that it links to."""

import json
import re
from collections.abc import Iterator

import jinja2

from reports.section import Report


def files_of(report: Report) -> Iterator[tuple[str, bytes]]:
    pictures = {chart.name: chart.draw() for each in report.sections for chart in each.charts}
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reports.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["inline"] = _inline
    page = environment.get_template("index.html").render(report=report, pictures=pictures)
    yield "index.html", page.encode()
    yield "summary.json", (json.dumps(report.summary, indent=2) + "\n").encode()
    for name, picture in pictures.items():
        yield f"{name}.png", picture.png
        yield f"{name}.svg", picture.svg.encode()
    for name, make in report.downloads:
        yield name, make()


def _inline(svg: str, name: str) -> str:
    """All after `<svg`, with ids that no other chart has."""
    unique = re.sub(r'( id="|href="#|url\(#)(?=[hmp][0-9a-f]{10}[")])', rf"\1{name}-", svg)
    return unique.removeprefix("<svg")
