import contextlib
import csv
import json
import os
import shutil
import signal
from functools import partial
from pathlib import Path

import psutil
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from midship_cli.store import proof_tries
from midship_cli.store.database import open_store
from midship_cli.store.proof_tries import Finding, ProofTry
from solver import deal, replay, solve
from solver.boards import position_to_text
from solver.proof.room import FORMULA_VERSION
from solver.proof.scope import PROVED_FOR
from tests.helpers import (
    DATA,
    KNOWN_POSITIONS,
    LOST_BY_LIFTING,
    RELEASED,
    UNWINNABLE,
    assert_refused,
    is_gone,
    sql,
    wait_for,
    write_deals,
)

NARROW = "piles=3,depth=4,build=same-suit"  # The search drowns in it, and the formula does not.
TRIES = "SELECT answer, formula_version, conflicts FROM proof_tries"


def test_an_old_store_gets_room_losses_that_reach_the_report(midship, no_charts):
    shutil.copy(RELEASED / "store.db", "midship.db")
    sql("midship.db", f"DELETE FROM results WHERE game = '{NARROW}' AND seed + 0 > 1")
    assert f"midship prove --game {NARROW}" in midship("report", "--json").stdout
    assert "\n1 new" in midship("prove", "--game", NARROW).stdout
    assert "nothing to prove" in midship("prove", "--game", NARROW).stdout

    games = json.loads(midship("report", "--json").stdout)["games"]
    assert games[NARROW]["lost_by"] == {"exhaustive": 0, "room": 1, "lifting": 0}
    assert games["forty-thieves"]["lost_by"] == {"exhaustive": 1, "room": 0, "lifting": 0}
    rows = csv.DictReader(Path("midship-report/results.csv").read_text().splitlines())
    assert {(row["outcome"], row["proof"]) for row in rows} == {
        *[("won", ""), ("budget_exceeded", ""), ("lost", "room"), ("lost", "exhaustive")]
    }
    assert "by the room formula: seed 1.<" in Path("midship-report/index.html").read_text()
    assert "proved lost again" in midship("verify").stdout


def test_listed_seeds_are_solved_first_and_a_try_is_not_repeated(midship):
    flags = ("--game", "forty-thieves", "--seeds", "-", "--budget", 50_000, "--conflicts", 10)
    first = midship("prove", *flags, stdin="1 2").stdout
    assert "To retry the 1 that ran out, add --conflicts 50." in first
    assert sql("midship.db", "SELECT outcome FROM results") == [("budget_exceeded",), ("won",)]
    assert sql("midship.db", TRIES) == [("ran_out", FORMULA_VERSION, 10)]
    assert "\n0 new" in midship("prove", "--conflicts", 10).stdout


@pytest.mark.parametrize(
    ("answer", "version", "conflicts", "retried"),
    [
        ("ran_out", 1, 100, False),
        ("ran_out", 1, 101, True),
        ("ran_out", 2, 1, True),
        ("satisfiable", 1, 999, False),
        ("satisfiable", 2, 1, True),
        ("satisfiable", 0, 999, False),
    ],
)
def test_what_is_worth_another_try(answer, version, conflicts, retried):
    with open_store(Path("s.db"), create=True) as database:
        for each in (ProofTry(1, answer, 1, 100, 0), ProofTry(1, "ran_out", 1, 5, 0)):
            database.write(partial(proof_tries.save, game="g", findings=[Finding(each)]))
        settled = proof_tries.settled(database, "g", [1, 7], version, conflicts)
    assert settled == ({} if retried else {1: answer})


def test_a_proof_against_a_win_is_reported_and_the_win_kept(store):
    with open_store(Path(store), create=True) as database:
        wrong = [Finding(ProofTry(1, "unsatisfiable", 1, 1, 0), "room")]
        assert database.write(lambda each: proof_tries.save(each, "indian", wrong)) == [1]
    assert sql(store, "SELECT count(*) FROM results WHERE outcome = 'lost'") == [(0,)]


def test_a_win_against_a_proof_is_reported_and_kept(store):
    sql(store, "UPDATE results SET outcome = 'lost', proof = 'room' WHERE seed + 0 = 1")
    line = solve(deal(1, "indian")).solution
    with open_store(Path(store), create=True) as database:
        win = [Finding(ProofTry(1, "satisfiable", 2, 1, 0), None, line, 5)]
        assert database.write(lambda each: proof_tries.save(each, "indian", win)) == [1]
    kept = "SELECT outcome, proof FROM results WHERE game = 'indian' AND seed + 0 = 1"
    assert sql(store, kept) == [("won", None)]


def test_a_lifting_loss_is_stored_and_can_be_checked(midship, no_charts):
    midship("solve", "--boards", LOST_BY_LIFTING, "--budget", 1)
    assert "\n2 new" in midship("prove").stdout
    assert sql("midship.db", "SELECT outcome, proof FROM results") == [("lost", "lifting")] * 2
    assert "Verified 2 deals" in midship("verify").stdout
    midship("report")
    assert "by the lifting formula: " in Path("midship-report/index.html").read_text()

    board, answers = LOST_BY_LIFTING.read_text().splitlines()[1], []
    for formula in ("room", "lifting"):
        text = midship("show", "--board", "-", "--cnf", "--formula", formula, stdin=board).stdout
        assert text.startswith(f"c midship's {formula} formula")
        with Solver(name="cadical195", bootstrap_with=CNF(from_string=text).clauses) as other:
            answers.append(other.solve())
    assert answers == [True, False]


def test_a_schema_3_store_opens_whole_and_its_satisfiable_deals_are_retried(midship):
    shutil.copy(DATA / "store-3.db", "midship.db")
    assert "\n2 new" in midship("prove").stdout
    proofs = sql("midship.db", "SELECT proof FROM results ORDER BY 1")
    assert proofs == [(None,), (None,), ("lifting",), ("lifting",), ("room",)]
    for kept in ("SELECT * FROM lines", "SELECT * FROM fair_games", "SELECT * FROM own_deals"):
        assert sql("midship.db", kept) == sql(DATA / "store-3.db", kept) != []
    assert midship("verify").returncode == 0


def late_position():
    return replay(deal(2, "forty-thieves"), solve(deal(2, "forty-thieves")).solution[:-70])


def test_a_win_by_prove_is_stored_but_counts_within_no_budget(midship, no_charts):
    write_deals("late.jsonl", {"late": late_position()})
    midship("solve", "--boards", "late.jsonl", "--budget", 1)
    midship("prove")
    stored = "SELECT outcome, budget, won_by_prove, best_score FROM results"
    assert sql("midship.db", stored) == [("won", 1, True, 104)]
    assert "Verified 1 deal" in midship("verify").stdout
    (game,) = json.loads(midship("report", "--json").stdout)["own_games"].values()
    assert (game["won"], game["won_by_prove"], game["prove_command"]) == (1, 1, None)

    midship("solve", "--boards", "late.jsonl", "--budget", 5000, "--db", "plain.db")
    midship("merge", "plain.db")
    assert sql("midship.db", stored) == [("won", 5000, False, 104)]


def test_the_budget_curve_stops_where_prove_took_over(midship, store, no_charts):
    sql(
        store,
        "UPDATE results SET budget = 100, positions = 150, won_by_prove = 1 WHERE seed + 0 = 1",
    )
    summary = json.loads(midship("report", "--json").stdout)
    assert summary["effort"]["games"]["indian"]["known_up_to"] == 100
    assert summary["comparisons"][0]["wins_within_budget"][-1]["won"] == [0, 0]
    assert any("the prove command then won" in each for each in summary["warnings"])
    assert any("found 1 of the 300 wins in Indian" in each for each in summary["findings"])


def test_hint_and_show_win_with_prove(midship):
    Path("late.txt").write_text(position_to_text(late_position()))
    flags = ("--board", "late.txt", "--budget", 1, "--prove")
    hinted = json.loads(midship("hint", *flags, "--json").stdout)
    assert (hinted["outcome"], hinted["move"]) == ("won", hinted["solution"][0])
    assert replay(late_position(), " ".join(hinted["solution"])).is_won
    assert replay(late_position(), midship("hint", *flags).stdout.split("keep it:")[1]).is_won
    shown = json.loads(midship("show", *flags, "--solution", "--json").stdout)
    assert shown["solution"] == hinted["solution"]
    assert "This line wins" in midship("show", *flags, "--html", "line.html").stderr
    assert "You won" in midship("play", *flags, stdin="h\ny x200\n").stdout


def test_a_review_uses_the_prover_when_asked(midship):
    flags = (1, "--game", NARROW, "--budget", 100)
    assert "play --prove" in midship("play", *flags, stdin="d\nreview\n").stdout
    proved = midship("play", *flags, "--prove", stdin="d\nreview\nq\n").stdout
    assert "proved lost from the start" in proved
    assert proved.endswith("--prove --budget 100\n")

    request = {"ask": "review", "seed": 1, "game": NARROW, "budget": 100, "prove": True}
    changes = [{"prove": False}, {}, {"ask": "hint"}, {"ask": "fair"}, {"seconds": 1}, {"prove": 1}]
    served = midship("serve", stdin="\n".join(json.dumps(request | each) for each in changes))
    without, review, hint, *refused = map(json.loads, served.stdout.splitlines())
    assert (without["proved"], review["proved"], hint["proof"]) == (False, True, "room")
    assert (["error" in each for each in refused], served.stderr) == ([True] * 3, "")


def test_verify_fails_on_a_loss_that_does_not_hold(midship):
    game = "piles=20,depth=1,build=any-suit"
    midship("solve", "--count", 1, "--game", game, "--budget", 20000)
    sql("midship.db", "UPDATE results SET outcome = 'lost', proof = 'exhaustive'")
    result = midship("verify", "--losses", "--budget", 20000)
    assert (result.returncode, "but it can be won" in result.stdout) == (1, True)


@pytest.mark.slow
def test_verify_fails_on_a_room_loss_that_does_not_hold(midship):
    midship("solve", "--count", 1, "--game", "busy-aces")
    sql("midship.db", "UPDATE results SET outcome = 'lost', proof = 'room'")
    result = midship("verify", "--losses")
    assert (result.returncode, "is satisfiable" in result.stdout) == (1, True)


def test_the_printed_formula_gives_another_solver_the_same_answers(midship):
    answers = []
    for known in (KNOWN_POSITIONS[0], next(k for k in KNOWN_POSITIONS if k["outcome"] == "lost")):
        board = json.dumps(known["position"])
        text = midship("show", "--board", "-", "--cnf", stdin=board).stdout
        assert f"c game: {known['position']['game']}" in text
        assert " moves before " in text
        with Solver(name="glucose4", bootstrap_with=CNF(from_string=text).clauses) as other:
            answers.append(other.solve())
    assert answers == [True, False]


def test_hint_proves_a_position_in_mid_game(midship):
    arguments = ("hint", 1, "--game", NARROW, "--moves", "d d", "--budget", 100, "--json")
    assert json.loads(midship(*arguments).stdout)["outcome"] == "budget_exceeded"
    proved = json.loads(midship(*arguments, "--prove").stdout)
    assert (proved["outcome"], proved["proof"], proved["move"]) == ("lost", "room", None)
    searched = json.loads(midship("hint", "--board", UNWINNABLE, "--json").stdout)
    assert searched["proof"] == "exhaustive"


def test_bad_input(midship, store, monkeypatch):
    assert_refused(midship("prove", "--game", "maria"), "no maria deals")
    assert_refused(midship("prove", "--db", "none.db"), "no store")
    assert_refused(midship("hint", 1, "--fair", "--prove"), "cannot be used together", 2)
    assert_refused(midship("show", 1, "--formula", "lifting"), "goes with --cnf", 2)
    assert_refused(midship("verify", "--prove"), "seeds of a FILE", 2)
    assert_refused(midship("show", 1, "--prove"), "goes with --solution", 2)
    assert_refused(midship("verify", "-", "--losses"), "takes no FILE", 2)
    monkeypatch.setattr("importlib.util.find_spec", lambda _name: None)
    assert_refused(midship("prove"), "python-sat")


def is_solving(process):
    with contextlib.suppress(psutil.Error):
        loaded = any("pysolvers" in each.path for each in process.memory_maps())
        return loaded and any(t.user_time > 0.5 for t in process.threads() if t.id != process.pid)
    return False


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("command", ["prove --seeds list", "hint 3 --prove"])
def test_a_stop_leaves_no_process(launch, command, stop):
    Path("list").write_text("3")
    run = launch(*command.split(), "--game", "forty-thieves", "--budget", 10)

    def family_once_solving():
        family = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
        return any(is_solving(each) for each in family) and family

    family = wait_for(family_once_solving)
    (os.kill if stop == signal.SIGKILL else os.killpg)(run.pid, stop)
    assert "Traceback" not in run.communicate(timeout=5)[1]
    wait_for(lambda: all(map(is_gone, family)), 3)


@pytest.mark.parametrize("rule", ["runs=yes", "redeals=1", "aces=home"])
def test_a_loss_is_proved_and_verified_under_each_further_rule(midship, rule):
    game = f"piles=2,depth=6,build=same-suit,{rule}"
    midship("prove", "--game", game, "--seeds", "-", "--budget", 1, "--workers", 1, stdin="1")
    assert sql("midship.db", "SELECT outcome, proof FROM results") == [("lost", "room")]
    assert "proved lost again" in midship("verify", "--losses").stdout


def test_a_game_with_no_proved_formula_is_refused(midship, monkeypatch):
    monkeypatch.setitem(PROVED_FOR, "room", {**PROVED_FOR["room"], "runs": [False]})
    reason = "the room formula is not proved for a game with runs"
    midship("solve", "--game", "josephine", "--count", 1, "--budget", 1)
    assert_refused(midship("prove", "--workers", 1), reason)
    assert sql("midship.db", TRIES) == []
    result = midship("hint", 1, "--game", "josephine", "--budget", 1, "--prove", "--json")
    assert (result.returncode, result.stdout, reason in result.stderr) == (1, "", True)
