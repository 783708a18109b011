"""Charts of `why` and of `tips`."""

from collections.abc import Iterator
from typing import Any

from matplotlib.ticker import FuncFormatter

from reports import tables
from reports.charts.rows import Row, RowChart
from reports.charts.style import COLOURS, FAINT, Chart, percent_tick
from reports.tips import HARMFUL, HELPS
from reports.words import points
from solver.words import plural

Fields = dict[str, Any]


def draw(summary: Fields) -> Iterator[Chart]:
    for number, walk in enumerate(summary["why"]):
        yield _walk(name_of("why", number), walk)
    for number, measured in enumerate(summary["tips"]):
        yield _tips(name_of("tips", number), measured, summary["titles"][measured["game"]])


def name_of(kind: str, number: int) -> str:
    return f"{kind}_{number + 1}" if number else kind


def _walk(name: str, walk: Fields) -> Chart:
    rows = [Row(label, COLOURS[0], won) for label, won, *_ in tables.walk(walk)[1:]]
    chart = RowChart("One rule at a time", "Won without peeking, with 95% interval", rows)
    steps = walk["steps"]
    rates = [step["fair_won"] / walk["deals"] for step in steps]
    chart.draw_intervals(rates, [step["fair_interval"] for step in steps])
    chart.axes.locator_params(axis="x", nbins=5)
    low, high = chart.axes.get_xlim()
    chart.axes.set_xlim(max(low, -0.002), min(high, 1.002))
    chart.axes.xaxis.set_major_formatter(percent_tick)
    caption = f"Our expert player had the same {plural(walk['deals'], 'shuffle')} at every step."
    return chart.sheet.finish(name, caption, chart.alt)


def _tips(name: str, measured: Fields, title: str) -> Chart:
    tips, colours = measured["tips"], {HELPS: COLOURS[2], HARMFUL: COLOURS[1]}
    rows = [
        Row(t["name"], colours.get(t["effect"], FAINT), f"{points(t['difference'])}, {t['effect']}")
        for t in tips
    ]
    chart = RowChart(f"What each tip does in {title}", "Points of win rate gained", rows)
    chart.draw_intervals([tip["difference"] for tip in tips], [tip["interval"] for tip in tips])
    chart.axes.plot([0] * len(tips), chart.places, "|", color=FAINT, markersize=14)
    chart.axes.locator_params(axis="x", nbins=6)
    chart.axes.xaxis.set_major_formatter(
        FuncFormatter(lambda share, _: f"{round(100 * share, 6):+g}" if abs(share) > 1e-9 else "0")
    )
    caption = f"In {plural(measured['deals'], 'deal')}. The upright mark is no difference."
    return chart.sheet.finish(name, caption, chart.alt)
