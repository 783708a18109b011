import contextlib
import io
import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import psutil

from midship_cli.system.reading import TextFile
from solver import Build, Position, Rules, deal, parse_game
from solver.boards import position_to_json
from solver.game.cards import make_card
from solver.game.view import view_of

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
UNWINNABLE = ROOT / "docs" / "unwinnable.txt"
RELEASED = DATA / "release-3f47df6"
LOST_BY_LIFTING = DATA / "lost-by-lifting.jsonl"  # The room formula is satisfiable for each.
INPUTS = json.loads((DATA / "inputs.json").read_text())  # Boards, each with its right reading.
COMMAND = [sys.executable, "-m", "midship_cli"]
# Verdicts from two unpruned brute-force searches. `trap` names the shortcut that would lose a win.
KNOWN_POSITIONS = [json.loads(line) for line in (DATA / "positions.jsonl").read_text().splitlines()]


def text_file(text, *limit):
    return TextFile(io.StringIO(text, newline=None), *limit)


def python_block(page, number=0):
    return re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text())[number]


def random_walk(start, generator, steps):
    position = start
    for _ in range(steps):
        yield position
        if not (moves := position.legal_moves()):
            return
        position = position.play(generator.choice(moves))


def mid_game(generator, game="midshipman"):
    start = deal(generator.randrange(1, 10**6), game)
    return list(random_walk(start, generator, generator.randrange(1, 150)))[-1]


def small_position(generator):
    """A late position on 3 to 5 piles, small enough to search without any reduction."""
    rules = Rules(generator.randint(3, 5), 4, 0, generator.choice(list(Build)))
    heights = [
        h for _ in range(4) for h in sorted(generator.choices(range(8, 12), k=2), reverse=True)
    ]
    cards = [
        make_card(rank, index // 2) for index, h in enumerate(heights) for rank in range(h, 13)
    ]
    generator.shuffle(cards)
    rows = [[] for _ in range(rules.piles + 3)]
    for card in cards:
        generator.choices(rows, [0.5] + [1] * (len(rows) - 1))[0].append(card)
    stock, waste, more_waste, *piles = map(tuple, rows)
    return Position(
        rules, tuple(piles), (0,) * rules.piles, stock, waste + more_waste, tuple(heights)
    )


def small_position_with(generator, runs, redeals, hidden):
    """Tighter than `small_position`, and with many cards in sequence, face down or not."""
    pile_count = generator.randint(1, 2) if redeals else generator.randint(2, 4)
    rules = Rules(pile_count, 4, 0, generator.choice(list(Build)), runs, redeals)
    heights = [h for _ in range(4) for h in sorted(generator.choices(range(8, 14), k=2))[::-1]]
    cards = [make_card(rank, n // 2) for n, h in enumerate(heights) for rank in range(h, 13)]
    generator.shuffle(cards)
    stock, waste, *piles = rows = [[] for _ in range(rules.piles + 2)]
    for card in cards:
        takers = [pile for pile in piles if pile and rules.build.allows(card, pile[-1])]
        generator.choice(takers if takers and generator.random() < 0.6 else rows).append(card)
    face_down = tuple(generator.randrange(len(pile) or 1) * hidden for pile in piles)
    piles = tuple(map(tuple, piles))
    return Position(rules, piles, face_down, tuple(stock), tuple(waste), tuple(heights))


def run_position(changes):
    """Pile 1 has the run QC JC TC on KS, pile 2 has KC, and the stock has KH."""
    king, queen, jack, ten = (make_card(rank, 0) for rank in (12, 11, 10, 9))
    rules = parse_game(f"piles=3,depth=4,build=same-suit,{changes}")
    piles = ((make_card(12, 1), queen, jack, ten), (king,), ())
    return Position(
        rules, piles, (0, 0, 0), (make_card(12, 2),), (), (13, 9, 13, 12, 13, 12, 13, 13)
    )


def is_winnable(start, most_positions=1500):
    """By trying every legal move. None if that meets too many positions."""
    seen, waiting = {start}, [start]
    while waiting and len(seen) < most_positions:
        if (position := waiting.pop()).is_won:
            return True
        after = [position.play(move) for move in position.legal_moves()]
        waiting += sorted((each for each in after if each not in seen), key=lambda p: p.score)
        seen.update(after)
    return None if waiting else False


def with_unseen_shuffled(position, generator):
    pairs = list(zip(position.piles, position.face_down, strict=True))
    seen_stock = position.stock if position.redeals_used else ()
    unseen = [card for pile, hidden in pairs for card in pile[:hidden]]
    unseen += position.stock[len(seen_stock) :]
    generator.shuffle(unseen)
    piles = tuple(
        (*(unseen.pop() for _ in range(hidden)), *pile[hidden:]) for pile, hidden in pairs
    )
    return position._replace(piles=piles, stock=seen_stock or tuple(unseen))


def scouted(position):
    """With the stock known, and the face-down cards not."""
    return position._replace(piles=view_of(position).piles)


def write_deals(name, positions):
    lines = (json.dumps({"id": key} | position_to_json(each)) for key, each in positions.items())
    Path(name).write_text("\n".join(lines))


def sql(store, statement):
    with contextlib.closing(sqlite3.connect(store, timeout=30)) as connection, connection:
        return connection.execute(statement).fetchall()


def stored_results(store):
    """Everything but the timings."""
    return sql(
        store,
        """SELECT game, seed, outcome, positions, best_score, lines.moves
           FROM results LEFT JOIN lines ON id = line_id ORDER BY game, seed""",
    )


def rows_in(store):
    try:
        return sql(store, "SELECT count(*) FROM results")[0][0] if Path(store).exists() else 0
    except sqlite3.OperationalError:  # The run has not made its tables yet.
        return 0


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return value


def run_process(*arguments, env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=150,
        **options,
    )


def assert_refused(result, cause, status=1):
    """A bad option has status 2."""
    assert result.returncode == status, result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    assert cause in result.stderr


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
