"""Samples made to order, and the report on them."""

import pandas as pd

from reports.assembly import assemble
from reports.dataset import Dataset, Played, Player, Run, Sample, Shell, Solved
from reports.titles import name_games
from solver import parse_game
from solver.words import suggested

TEN_PILES, EIGHT_PILES = "midshipman,piles=10", "midshipman,piles=8"
NAMES = ["midshipman", "indian", "forty-thieves", "san-juan-hill", TEN_PILES, EIGHT_PILES]
TWINS = name_games([parse_game("maria"), parse_game("midshipman-alternate")])
GAME = dict(zip(NAMES, name_games(list(map(parse_game, NAMES))), strict=True))
EXPERT = Player("expert", 2, 500, "the expert")
RUNS = [Run(1000, False, 1, 10**6, True)]


def solved(name, outcomes, start=1, positions=100, budget=1000, **columns):
    usual = {"moves": 250, "best_score": 104, "solver_version": 2, "won_by_prove": False}
    usual |= dict.fromkeys(["proof", "proof_answer", "proof_conflicts"])
    seeds = range(start, start + len(outcomes))
    given = {"seed": seeds, "outcome": outcomes, "positions": positions, "budget": budget}
    return Solved(GAME[name], pd.DataFrame(given | usual | columns), RUNS)


def played(name, wins, start=1):
    rows = pd.DataFrame({"seed": range(start, start + len(wins)), "won": wins, "score": 50})
    return Played(GAME[name], rows, RUNS, GAME[name].rules.face_down, EXPERT)


def report_of(*samples, **more):
    games = [game for game in GAME.values() if game in {each.game for each in samples}]
    kinds = {
        key: [
            each for game in games for each in samples if each.game == game and type(each) is kind
        ]
        for key, kind in (("solved", Solved), ("played", Played), ("tips", Sample))
    }
    return assemble(Dataset(games, Shell(suggested), **kinds, **more))


def section(report, anchor):
    (found,) = (each for each in report.sections if each.anchor == anchor)
    return found
