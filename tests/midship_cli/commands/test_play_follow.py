"""`play --follow`, with a player who has real cards and goes only by what is printed."""

import re
import shlex
from pathlib import Path

import pytest

from solver import WASTE, card_name, deal, parse_line, replay, solve
from solver.boards import position_to_text
from solver.game.view import view_of
from tests.helpers import UNWINNABLE, assert_refused, scouted
from tests.midship_cli.commands.test_play import TWINS

FOLLOW = ("play", "--board", "board", "--follow")


def moves_in(said):
    said = re.sub(r"(?s)These were the last steps.*?\n\n", "", said)
    return parse_line(" ".join(re.findall(r"(?m)^ *[\d-]+\. .*\[(.*)\]$", said)))


@pytest.fixture
def at_the_table(midship, monkeypatch, capsys):
    """Gives the real cards at the end, all that was printed, and all that was typed."""

    def sit_down(real, arguments, most_lines=999):
        said, typed = [], []

        def make_the_steps(new):
            nonlocal real
            said.append(new)
            real = replay(real, moves_in(new))

        def typed_lines():
            while len(typed) < most_lines:
                make_the_steps(capsys.readouterr().out)
                if "q to leave" in said[-1]:
                    return
                asked = re.search(r"on top of (?:pile (\d+)|the waste)\?", said[-1])
                place = int(asked[1]) - 1 if asked and asked[1] else WASTE
                typed.append(card_name(real.cards_at(place)[-1]).lower() if asked else "")
                yield typed[-1]

        monkeypatch.setattr("midship_cli.commands.play._typed_lines", typed_lines)
        make_the_steps(midship(*arguments).stdout)
        return real, "".join(said), typed

    return sit_down


def resuming(said):
    return shlex.split(said.splitlines()[-1])[1:]


def test_the_player_types_only_cards_and_can_leave_at_any_time(at_the_table):
    Path("board").write_text(position_to_text(view_of(deal(24))))
    real, said, first = at_the_table(deal(24), FOLLOW, most_lines=30)
    real, said, second = at_the_table(real, resuming(said))
    cards = [each for each in first + second if each]
    assert (real.is_won, len(cards), (first + second)[:86] == cards) == (True, 86, True)
    assert (said.count("Proved won"), "To resume" in said) == (1, False)
    assert said.endswith("The game is won: all 104 cards are home.\n")


def test_a_known_deal_takes_only_enter_and_resumes_on_its_line(at_the_table):
    real, before, first = at_the_table(deal(24), ("play", 24, "--follow"), most_lines=9)
    real, after, second = at_the_table(real, resuming(before))
    assert moves_in(before + after) == solve(deal(24)).solution
    assert (set(first + second), len(first + second) < 30) == ({""}, True)


@pytest.mark.parametrize("flags", [("--fair",), ("--budget", 300)])
def test_steps_that_are_not_proved_are_not_called_so(at_the_table, flags):
    real, said, _ = at_the_table(deal(1), ("play", 1, "--follow", *flags), most_lines=3)
    assert ("Proved" in said, real.score > 0, flags[0] in resuming(said)) == (False, True, True)
    assert (said.count("unproved"), said.count("]\n")) == (1, 4 * 5)


def test_u_goes_back_to_a_mistyped_card(midship):
    Path("board").write_text(position_to_text(view_of(deal(24))))
    clean = midship(*FOLLOW, stdin="4s\n8s\n").stdout
    mended = midship(*FOLLOW, stdin="\n5h\nnonsense\nAC\nkd\nu\nU\n4s\nb\n?\n8s\nq\n9s").stdout
    assert resuming(mended) == resuming(clean)
    for words in ("There you had typed 5H", "is not a card", "AC is there 3 times"):
        assert words in mended
    resumed = midship(*resuming(clean), stdin="u\n").stdout
    assert resuming(resumed) == resuming(midship(*FOLLOW, stdin="4s\n").stdout)


def test_u_goes_back_a_few_steps_of_a_known_deal(midship):
    def after(typed):
        return midship("play", 24, "--follow", stdin=typed).stdout

    assert resuming(after("\n\nu\nu\n\n")) == resuming(after("\n"))
    assert "nothing to go back to" in after("u\nu\n")
    assert "no unknown card has turned up" in after("7h\n")


def test_u_after_a_loss_does_not_give_the_losing_moves_again(midship):
    Path("board").write_text(TWINS)
    lost, _, again = midship(*FOLLOW, "--moves", "1-f", stdin="u\n\n").stdout.partition("> \n")
    assert ("Proved lost" in lost, "Proved won" in again) == (True, True)
    assert str(moves_in(again)[0]) != "1-f"


def test_a_resumed_game_shows_the_steps_that_it_takes_as_made(midship):
    left = midship("play", 24, "--follow", "--effort", 5).stdout
    again = midship(*resuming(left)).stdout.partition("Foundations")[0]
    assert again.splitlines()[3:-1] == re.findall(r"(?m)^.*\]$", left)
    assert resuming(left)[-2:] == ["--effort", "5"]


def test_a_loss_is_the_end(midship):
    said = midship("play", "--board", UNWINNABLE, "--follow", stdin="\n").stdout
    assert (said.count("Proved lost"), moves_in(said), "Press Enter" in said) == (2, (), False)


def test_moves_may_name_the_cards_that_they_turn_up(midship):
    Path("board").write_text(position_to_text(view_of(deal(24))))
    shown = midship("show", "--board", "board", "--moves", "d 4s, d 8♠ 1-f", "--text").stdout
    assert shown.strip() == position_to_text(view_of(replay(deal(24), "d d 1-f"))).strip()
    for moves, refusal in {
        "1-f 4S": "no unknown card has turned up",
        "d d 8S": "move 1 turns up an unknown card",
        "d AC": "AC is there 3 times",
        "d 4S 2-f": "move 2 (2-f) is illegal",
        "d 4S x": "move 2 is malformed",
        "d ??": "first type the card",
    }.items():
        assert_refused(midship(*FOLLOW, "--moves", moves), refusal)


def test_a_hint_gives_the_command_that_asks_for_the_card(midship):
    Path("board").write_text(position_to_text(scouted(deal(24))))
    said = midship(*resuming(midship("hint", "--board", "board").stdout)).stdout
    assert ("Which card is now on top of pile" in said, moves_in(said)) == (True, ())
