"""The summary as tables of text, for the terminal, Markdown and the page alike."""

from typing import Any

from reports.findings import sides_of
from reports.titles import setting_title, version_among
from reports.walks import change_in_words
from reports.words import interval, p_value, percent, points
from solver.words import listing

Table = list[list[str]]
Fields = dict[str, Any]

_COUNTS = ("deals", "won", "lost", "budget_exceeded")


def outcomes(summary: Fields) -> Table:
    return _table(
        ["game", "deals", "won", "lost", "budget exceeded", "winnable (95%)"],
        [
            [name, *(f"{game[count]:,}" for count in _COUNTS), interval(game["interval"])]
            for name, game in summary["games"].items()
        ],
    )


def own_outcomes(summary: Fields) -> Table:
    """Without intervals, since own deals may not be a fair sample."""
    return _table(
        ["own deals", "deals", "won", "lost", "budget exceeded"],
        [
            [name, *(f"{game[count]:,}" for count in _COUNTS)]
            for name, game in summary["own_games"].items()
        ],
    )


def fair_play(summary: Fields) -> Table:
    return _table(
        ["fair play", "player", "face down", "effort", "deals", "won", "rate (95%)", "mean score"],
        [
            [*_fair_cells(sample, summary), interval(sample["interval"]), _mean_score(sample)]
            for sample in summary["fair_play"]
        ],
    )


def fair_play_in_brief(summary: Fields, key: str = "fair_play") -> Table:
    """Narrow enough for a phone."""
    return _table(
        ["game", "deals", "won", "mean score"],
        [
            [
                setting_title(sample, summary, key),
                f"{sample['deals']:,}",
                percent(sample["won"] / sample["deals"]),
                _mean_score(sample),
            ]
            for sample in summary[key]
        ],
    )


def own_fair_play(summary: Fields) -> Table:
    return _table(
        ["own deals in fair play", "player", "face down", "effort", "deals", "won", "mean score"],
        [[*_fair_cells(each, summary), _mean_score(each)] for each in summary["own_fair_play"]],
    )


def _fair_cells(sample: Fields, summary: Fields) -> list[str]:
    version = version_among(sample, summary)
    return [
        sample["game"],
        sample["player"] + (f" ({version})" if version else ""),
        str(sample["face_down"]),
        f"{sample['effort']:,}" if sample["effort"] else "-",
        f"{sample['deals']:,}",
        percent(sample["won"] / sample["deals"]),
    ]


def _mean_score(sample: Fields) -> str:
    return f"{sample['mean_score']:.1f}"


def effort(summary: Fields) -> Table:
    budget = summary["effort"]["budget"]
    mean = f"mean, counting up to {budget:,} a deal" if budget else "mean positions"
    return _table(
        ["game", "median positions", mean, "median moves"],
        [
            [
                name,
                f"over {game['known_up_to']:,}"
                if game["median_positions"] is None
                else f"{game['median_positions']:,.0f}",
                f"{game['mean_positions']:,.0f}",
                f"{moves:,.0f}" if (moves := summary["games"][name]["median_moves"]) else "-",
            ]
            for name, game in summary["effort"]["games"].items()
        ],
    )


def tips(measured: Fields) -> Table:
    return _table(
        ["tip", "won with", "without", "points", "interval", "effect"],
        [
            [
                tip["name"],
                *(percent(tip[key] / measured["deals"]) for key in ("won_with", "won_without")),
                points(tip["difference"]),
                " to ".join(map(points, tip["interval"])),
                tip["effect"],
            ]
            for tip in measured["tips"]
        ],
    )


def walk(measured: Fields) -> Table:
    first, *changes = measured["steps"]
    labels = [first["game"], *(f"then {change_in_words(step)}" for step in changes)]
    labels[-1] += f" = {changes[-1]['game']}" * ("=" not in changes[-1]["game"])
    return _table(
        ["step", "fair wins", "points (95%)", "median positions", "search, times"],
        [
            [
                label,
                percent(step["fair_won"] / measured["deals"]),
                _gain(step) if step["change"] else "",
                "over budget" if step["median_over_budget"] else f"{step['median_positions']:,.0f}",
                f"{ratio['ratio']:.2f}" if (ratio := step.get("effort_ratio")) else "",
            ]
            for label, step in zip(labels, measured["steps"], strict=True)
        ],
    )


def _gain(step: Fields) -> str:
    low, high = map(points, step["fair_difference_interval"])
    return f"{points(step['fair_difference'])} ({low} to {high})"


def paired_wins(summary: Fields) -> Table:
    return _table(
        ["first; second", "budget", "shared seeds", "won in first only", "in second only", "p"],
        [
            [_pair_title(pair, summary), f"{test['budget']:,}", *_test_cells(pair, test)]
            for pair in summary["comparisons"]
            for test in pair.get("wins_within_budget", [])
        ],
    )


def paired_effort(summary: Fields) -> Table:
    return _table(
        ["first; second", "won in both", "first / second", "95% interval", "more often winnable"],
        [
            [
                _pair_title(pair, summary),
                f"{ratio['seeds']:,}",
                f"{ratio['ratio']:.3g}",
                "{:.3g} to {:.3g}".format(*ratio["interval"]),
                summary["titles"].get(pair["more_often_winnable"], "cannot tell"),
            ]
            for pair in summary["comparisons"]
            if (ratio := pair.get("effort_ratio"))
        ],
    )


def paired_fair_play(summary: Fields) -> Table:
    return _table(
        ["first; second", "shared seeds", "won in first only", "in second only", "p"],
        [
            [
                "; ".join(setting_title(side, summary) for side in sides_of(pair, summary)),
                *_test_cells(pair, pair),
            ]
            for pair in summary["fair_comparisons"]
        ],
    )


def provenance(summary: Fields) -> Table:
    solved = [
        [
            name,
            _seed_ranges(game),
            f"budget {' / '.join(f'{budget:,}' for budget in game['budgets'])}",
            f"solver {listing(game['solver_versions'], 8)}",
        ]
        for name, game in summary["games"].items()
    ]
    played = [
        [
            f"{summary['titles'][sample['game']]}, fair play, {sample['face_down']} face down",
            _seed_ranges(sample),
            f"effort {sample['effort']:,}" if sample["effort"] else "-",
            f"{sample['player']} {sample['player_version']}",
        ]
        for sample in summary["fair_play"]
    ]
    return _table(["results", "seeds", "work allowed", "version"], solved + played)


def _seed_ranges(fields: Fields) -> str:
    shown = fields["seed_ranges"][:5]
    text = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in shown)
    more = fields["seed_range_count"] - len(shown)
    return f"{text} and {more:,} more ranges" if more else text


def _pair_title(pair: Fields, summary: Fields) -> str:
    return "; ".join(summary["titles"][game] for game in pair["games"])


def _test_cells(pair: Fields, test: Fields) -> list[str]:
    counts = (pair["shared_seeds"], *test["won_only"])
    return [*(f"{count:,}" for count in counts), p_value(test["p_value"])]


def _table(header: list[str], rows: Table) -> Table:
    """Empty, header and all, when there is nothing to show."""
    return [header, *rows] if rows else []
