"""How games share a run, and what a stop leaves, on two workers whose clock is simulated."""

import json
import time
from collections import Counter

import pytest

from midship_cli.batch.chunks import Done
from midship_cli.batch.jobs import ProveJob
from midship_cli.store.proof_tries import Finding, ProofTry
from midship_cli.store.verdicts import Verdict
from solver import GAMES, deal, settle, solve
from solver.kernel.deadline import cutting_off_after
from solver.proof.room import FORMULA_VERSION
from solver.search.solving import SOLVER_VERSION
from tests.helpers import assert_refused, sql, stored_results

THREE = ("--game", "indian", "--game", "maria", "--game", "streets")
NARROW = "piles=3,depth=4,build=same-suit"


class Workers:
    """The search leaves every deal undecided, and the formula refutes it."""

    deaths_allowed, chunk_seconds = 1, 0.25

    def __init__(self):
        self.now, self.running, self.spent = time.monotonic(), [], Counter()
        self.search = self.proof = lambda game, seed: 1
        self.interrupt_after = float("inf")

    def free_slots(self):
        return 2 - len(self.running)

    def submit(self, chunk):
        job, seed = chunk.job, chunk.deals[0].seed
        if isinstance(job, ProveJob):
            needed = self.proof(job.label, seed)
            tried = ProofTry(seed, "unsatisfiable", FORMULA_VERSION, job.conflicts, needed)
            result = Finding(tried, "room")
        else:
            needed = self.search(job.label, seed)
            counts = job.budget, job.budget, None, 9
            result = Verdict(seed, "budget_exceeded", *counts, needed, SOLVER_VERSION, None)
        seconds = min(needed, chunk.seconds_allowed)
        self.spent[job.label] += seconds
        done = Done([result] if seconds == needed else [], seconds)
        self.running.append((self.now + seconds, chunk, done))

    def collect(self, timeout):
        self.now += timeout
        self.interrupt_after -= timeout
        if self.interrupt_after < 0:
            raise KeyboardInterrupt
        ended = [(chunk, done) for end, chunk, done in self.running if end <= self.now]
        self.running = [each for each in self.running if each[0] > self.now]
        return ended

    def close(self):
        self.running.clear()


@pytest.fixture
def workers(monkeypatch):
    pool = Workers()
    monkeypatch.setattr("midship_cli.batch.local.LocalPool", lambda _size: pool)
    monkeypatch.setattr(time, "monotonic", lambda: pool.now)
    return pool


def seeds(game, outcome="%"):
    where = f"game = '{game}' AND outcome LIKE '{outcome}'"
    return [int(seed) for (seed,) in sql("midship.db", f"SELECT seed FROM results WHERE {where}")]


def test_games_get_equal_time_and_the_run_stops_on_time(midship, workers):
    workers.proof = lambda game, seed: {"indian": 1, "maria": 4, "streets": 15}[game]
    started = workers.now
    result = midship("solve", *THREE, "--prove", "--minutes", 5)
    assert (result.returncode, workers.now - started) == (0, pytest.approx(300, abs=1))
    assert list(workers.spent.values()) == pytest.approx([200] * 3, abs=20)
    assert "The time is up" in result.stdout
    for game in THREE[1::2]:
        assert len(seeds(game, "budget_exceeded")) <= 2  # No search runs ahead of the proofs.
        (row,) = (line.split() for line in result.stdout.splitlines() if line.startswith(game))
        assert (int(row[1]), row[5], row[6]) == (len(seeds(game)), "0%", "to")


def test_a_finished_game_gives_its_share_to_the_others(midship, workers):
    workers.search = lambda game, seed: 0.5 if game == "indian" else 10
    midship("solve", *THREE, "--count", 40, "--minutes", 3)
    assert list(workers.spent.values()) == pytest.approx([20, 170, 170], abs=10)


def test_prove_takes_turns_too(midship, workers):
    midship("solve", *THREE, "--count", 30)
    workers.proof = lambda game, seed: 2 if game == "indian" else 8
    assert midship("prove", "--minutes", 1).returncode == 0
    assert [len(seeds(game, "lost")) for game in THREE[1::2]] == pytest.approx([20, 5, 5], abs=2)


@pytest.mark.parametrize(("stop", "status"), [("--minutes", 0), ("Ctrl-C", 130)])
def test_quick_deals_never_count_while_an_earlier_slow_one_is_left_out(
    midship, workers, no_charts, stop, status
):
    workers.search = lambda game, seed: 100 if seed == 7 else 0.5
    command = ("solve", "--game", "indian", "--count", 200)
    workers.interrupt_after = 30 if status else 1000
    assert midship(*command, *[stop, 0.5] * (not status)).returncode == status
    assert seeds("indian") == [1, 2, 3, 4, 5, 6]
    assert json.loads(midship("report", "--json").stdout)["warnings"] == []
    workers.interrupt_after = 1000
    assert "194 new" in midship(*command).stdout
    assert seeds("indian") == list(range(1, 201))


def test_a_retry_is_kept_at_once_and_the_table_counts_those_not_retried(midship, workers):
    midship("solve", "--game", "indian", "--count", 50, "--budget", 10)
    workers.search = lambda game, seed: 100 if seed == 1 else 1
    printed = midship("solve", "--game", "indian", "--count", 50, "--minutes", 0.5).stdout
    assert sql("midship.db", "SELECT count(*) FROM results WHERE budget > 10")[0][0] > 25
    assert printed.splitlines()[1].split()[:5] == ["indian", "50", "0", "0", "50"]


def test_long_proofs_hold_up_neither_the_other_games_nor_later_runs(midship, workers, no_charts):
    workers.proof = lambda game, seed: 500 if game != "streets" and seed < 3 else 1
    command = ("solve", *THREE, "--count", 20, "--prove")
    midship(*command, "--minutes", 1)
    assert len(seeds("streets", "lost")) > 5
    for _ in range(5):
        midship(*command, "--minutes", 1)
    assert seeds("indian", "budget_exceeded") == seeds("maria", "budget_exceeded") == [1, 2]
    assert len(seeds("indian")) == 20
    games = json.loads(midship("report", "--json").stdout)["games"]
    assert games["maria"]["not_tried_by_prove"] == 2
    assert "4 new" in midship(*command).stdout
    assert sql("midship.db", "SELECT DISTINCT outcome FROM results") == [("lost",)]


def test_a_long_search_takes_only_its_games_share(midship, workers):
    workers.search = lambda game, seed: 1 if game == "streets" else 500
    midship("solve", *THREE, "--minutes", 3)
    assert (seeds("indian"), len(seeds("streets")) > 100) == ([], True)


def test_later_runs_get_past_a_search_that_outlasts_its_games_share(midship, workers):
    workers.search = lambda game, seed: 12 if seed == 2 else 0.5
    command = ("solve", "--game", "all", "--minutes", 1)  # A share is under 5 seconds.
    midship(*command)
    assert {len(seeds(game)) for game in GAMES} <= {0, 1}
    for _ in range(6):
        midship(*command)
    assert min(len(seeds(game)) for game in GAMES) >= 2


def test_a_game_whose_search_outlasts_the_whole_run_is_named(midship, workers):
    workers.search = lambda game, seed: 500 if game == "maria" else 1
    printed = [midship("solve", *THREE, "--minutes", 1).stdout for _ in range(2)]
    assert all("more --minutes to finish a deal of maria." in each for each in printed)
    assert len(seeds("indian")) + len(seeds("streets")) > 180  # Only the first run tried it.


def test_a_long_proof_goes_last_though_a_try_with_fewer_conflicts_was_quick(midship, workers):
    midship("solve", "--game", "indian", "--count", 5)
    sql(
        "midship.db", "INSERT INTO proof_tries SELECT game, seed, 'ran_out', 1, 1, 0.1 FROM results"
    )
    workers.proof = lambda game, seed: 500 if seed < 3 else 1
    for _ in range(2):
        midship("prove", "--minutes", 1)
    assert seeds("indian", "lost") == [3, 4, 5]


def test_listed_seeds_are_kept_as_they_finish(midship, workers):
    workers.search = lambda game, seed: 100 if seed == 1 else 1
    printed = midship("solve", "--game", "indian", "--seeds", "-", "--minutes", 0.5, stdin="1 5 9")
    assert (seeds("indian"), "%" in printed.stdout) == ([5, 9], False)


def test_a_stopped_ranges_table_leaves_out_the_listed_seeds_beyond_it(midship, workers):
    midship("solve", "--game", "indian", "--seeds", "-", stdin="3 40 90")
    workers.search = lambda game, seed: 100 if seed == 7 else 1
    printed = midship("solve", "--game", "indian", "--count", 100, "--minutes", 0.5).stdout
    assert seeds("indian") == [1, 2, 3, 4, 5, 6, 40, 90]
    assert " ".join(printed.splitlines()[1].split()) == "indian 6 0 0 6 0% to 100%"


def test_one_command_gives_what_two_do(midship):
    deals = ("--game", NARROW, "--game", "indian", "--count", 2, "--budget", 400)
    midship("solve", *deals, "--db", "two.db")
    midship("solve", *deals, "--prove", "--conflicts", 1, "--db", "one.db")
    assert stored_results("one.db") != stored_results("two.db")
    midship("prove", "--conflicts", 1, "--db", "two.db")
    assert stored_results("one.db") == stored_results("two.db")
    tries = "SELECT game, seed, answer, conflicts FROM proof_tries"
    assert sql("one.db", tries) == sql("two.db", tries)
    assert (
        "\n0 new" in midship("solve", *deals, "--prove", "--conflicts", 1, "--db", "two.db").stdout
    )


def test_work_that_is_cut_off_gives_no_answer_and_spoils_none():
    start, answers = deal(3, "midshipman"), []
    before = solve(start)
    for work in (solve, settle):
        with cutting_off_after(0):
            answers.append(work(deal(1, NARROW)))
    assert (answers, solve(start)) == ([], before)


def test_all_is_every_named_game(midship, no_charts):
    midship("solve", "--game", "All", "--count", 1, "--budget", 1)
    assert {game for (game,) in sql("midship.db", "SELECT game FROM results")} == set(GAMES)
    sql("midship.db", "DELETE FROM results WHERE game != 'maria'")
    assert midship("report", "--game", "all").stdout.count("Maria") > 1
    assert_refused(midship("hint", 1, "--game", "all"), "names several games", 2)
