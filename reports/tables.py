"""The summary as tables of text, for the terminal, Markdown and the page alike."""

from typing import Any

from reports.words import interval, listing, p_value, percent

Table = list[list[str]]
Fields = dict[str, Any]


def outcomes(summary: Fields) -> Table:
    counts = ("deals", "won", "lost", "budget_exceeded")
    return _table(
        ["game", "deals", "won", "lost", "budget exceeded", "winnable (95%)"],
        [
            [name, *(f"{game[count]:,}" for count in counts), interval(game["interval"])]
            for name, game in summary["games"].items()
        ],
    )


def fair_play(summary: Fields) -> Table:
    return _table(
        ["fair play", "face down", "effort", "deals", "won", "rate (95%)", "mean score"],
        [
            [
                fair_name(sample, summary),
                *(f"{sample[key]:,}" for key in ("face_down", "effort", "deals")),
                percent(sample["won"] / sample["deals"]),
                interval(sample["interval"]),
                f"{sample['mean_score']:.1f}",
            ]
            for sample in summary["fair_play"]
        ],
    )


def fair_name(sample: Fields, summary: Fields) -> str:
    mixed = len({each["player_version"] for each in summary["fair_play"]}) > 1
    return f"{sample['game']} (player {sample['player_version']})" if mixed else str(sample["game"])


def effort(summary: Fields) -> Table:
    return _table(
        ["game", "mean positions", "median positions", "median moves"],
        [
            [
                name,
                f"{game['mean_positions']:,.0f}",
                f"{game['median_positions']:,.0f}" if _mostly_decided(game) else "over budget",
                f"{game['median_moves']:,.0f}" if game["median_moves"] else "-",
            ]
            for name, game in summary["games"].items()
        ],
    )


def _mostly_decided(game: Fields) -> bool:
    return bool(2 * game["budget_exceeded"] < game["deals"])


def paired_wins(summary: Fields) -> Table:
    return _table(
        ["first, second", "budget", "shared seeds", "won in first only", "in second only", "p"],
        [
            [", ".join(pair["games"]), f"{test['budget']:,}", *_test_cells(pair, test)]
            for pair in summary["comparisons"]
            for test in pair.get("wins_within_budget", [])
        ],
    )


def paired_effort(summary: Fields) -> Table:
    return _table(
        ["first, second", "won in both", "first / second", "95% interval", "more often winnable"],
        [
            [
                ", ".join(pair["games"]),
                f"{ratio['seeds']:,}",
                f"{ratio['ratio']:.3g}",
                "{:.3g} to {:.3g}".format(*ratio["interval"]),
                pair["more_often_winnable"] or "cannot tell",
            ]
            for pair in summary["comparisons"]
            if (ratio := pair.get("effort_ratio"))
        ],
    )


def paired_fair_play(summary: Fields) -> Table:
    return _table(
        [
            "first, second (face down)",
            "effort",
            "shared seeds",
            "won in first only",
            "in second only",
            "p",
        ],
        [
            [
                ", ".join(map("{} ({})".format, pair["games"], pair["face_down"])),
                f"{pair['effort']:,}",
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
            f"{sample['game']}, fair play, {sample['face_down']} face down",
            _seed_ranges(sample),
            f"effort {sample['effort']:,}",
            f"player {sample['player_version']}",
        ]
        for sample in summary["fair_play"]
    ]
    return _table(["results", "seeds", "work allowed", "version"], solved + played)


def _seed_ranges(fields: Fields) -> str:
    shown = fields["seed_ranges"][:5]
    text = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in shown)
    more = fields["seed_range_count"] - len(shown)
    return f"{text} and {more:,} more ranges" if more else text


def _test_cells(pair: Fields, test: Fields) -> list[str]:
    counts = (pair["shared_seeds"], *test["won_only"])
    return [*(f"{count:,}" for count in counts), p_value(test["p_value"])]


def _table(header: list[str], rows: Table) -> Table:
    """Empty, header and all, when there is nothing to show."""
    return [header, *rows] if rows else []
