import contextlib
import time
from pathlib import Path

import pytest

from midship_cli.formats.seed_lists import read_seed_list
from solver import InputError
from tests.helpers import assert_refused


def seeds_in(text, encoding="utf-8"):
    Path("list").write_bytes(text.encode(encoding))
    return read_seed_list("list").seeds


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_list_opens_however_it_was_encoded(encoding):
    assert list(seeds_in("Mes donn\u00e9es\r\n3-5\r\n", encoding)) == [3, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "3\n4\n5\n24\n",
        "My favourite deals\r\n\r\n3-5  # a range\r\n#\r\n# 99 is a comment\r\n#ms24",
        "#24, 3 .. 5; 4",
        "Seed\n3\n4\n5\n#00000000000000000024",
        "game,seed,outcome\nindian,3,won\nindian,4,won\n,,\nmaria,5,won\nmaria,24,lost",
        'Results 2026;;\n;;\nGame;"SEED";x\na;3;1,5\n"b;c";4;\nd; 5 ;\ne;24.0;',
        "seed\tnote\n3-5\tfine\n24\t",
        '{"format": 1, "game": "indian", "seeds": [3, 4, 5, "24"]}',
        'note,seed\n"two\nlines",3-5\n,24\nnote,seed',
        '```json\n{"seeds": [3, 4, 5, 24]}\n```\n',
        "[3, 4, 5, 24]",
        "Seeds:\n3-5 24",
    ],
)
def test_lists_as_people_save_them(text):
    assert list(seeds_in(text)) == [3, 4, 5, 24]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n2\nthree\n", "line 3"),
        ("12x\n2", "line 1"),
        ("1\n1.23E+19", "line 2.*rounded"),
        ("seed;x\n1,23E+19;a", "line 2.*rounded"),
        ("1,23E+19", "rounded"),
        ("#ms32000", "another deal"),
        ("32,000", "could be 32000 or '32'"),
        ("deal,positions\n24,8123", "save columns as CSV, with one called seed"),
        ("9-3", "backwards"),
        ("-5", "line 1"),
        ("0", "out of range"),
        ("1-" + "9" * 19, "limit"),
        ("# nothing\n", "no seeds"),
        ('{"format": 2, "seeds": [1]}', "upgrade"),
        ('{"seeds": [1.2e19]}', "rounded"),
    ],
)
def test_bad_lists(text, cause):
    with pytest.raises(InputError, match=cause):
        seeds_in(text)


def test_a_quoted_cell_is_one_seed():
    assert list(seeds_in('seed\n"123,456"\n7')) == [7, 123456]


def test_a_huge_range_is_not_spelled_out():
    assert seeds_in("1-100000000000\n5").count == 10**11


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("Seed list\n5 8 13", [5, 8, 13]),
        ("Seeds\n5 8 13", [5, 8, 13]),
        ("1-100,200-300", [*range(1, 101), *range(200, 301)]),
        ('seed,note\n"999-1,001",x', [999, 1000, 1001]),
        ("1-2,100-101", [1, 2, 100, 101]),
        ("#\tseed\tscore\n1\t24\t80\n2\t31\t90", [24, 31]),
        ("seed\n5,\n8,", [5, 8]),
        ("My favourites\n1-3\n#ms24, #32000   # Two more.\n5, 8", [1, 2, 3, 5, 8, 24, 32000]),
        ("123, 456", [123, 456]),
        ("# Top 10 deals\n5", [5]),
        ("My favourites\n5, 8, 13\n", [5, 8, 13]),
        ("My best deals\n5 8 13 21", [5, 8, 13, 21]),
        ("Export of 2026-12-01\n\nNote;SEED\na;5\n\nb;8\n", [5, 8]),
        ("Export of 2026-12-01\nseed\n5", [5]),
        ("[101,102,103]", [101, 102, 103]),
        ("seed,moves,,\n24,252,,", [24]),
    ],
)
def test_text_with_one_reading(text, seeds):
    assert list(seeds_in(text)) == seeds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-1,500\n", "line 1: '1-1,500' could be 1-1500 or '1-1, 500'"),
        ("7,1-1,500", "1-1500 or '1-1, 500'"),
        ("1,500-2,500", "1500-2500 or '1, 500-2, 500'"),
        ("123,456\n", "line 1: '123,456' could be 123456 or '123, 456'"),
        ("101,102,103", "101102103 or '101, 102, 103'"),
        ('"123,456"', "123456 or '123, 456'"),
        ("7\n12 345", "line 2: '12 345' could be 12345 or '12, 345'"),
        ("1-3,100", "1-3100 or '1-3, 100'"),
        ("7\n1,500, 2,500", "line 2: '1,500' could be 1500 or"),
        ("24.000", "24000 or '24'"),
        ("seeds: 5, 8\n13, 21", "take the words out of that line"),
        ("seed  score\n24\n31    90", "may be a header: save columns as CSV"),
        ("seed  score  time\n24    80\n31    90     12", "may be a header"),
        ("deal,score\n24,\n31,90", "may be a header"),
        ("Seed 24\nSeed 25\n26\n", "line 1: 'Seed' is not a seed"),
        ("Top 10 deals\n5", "if it is only a title, put # and a space before it"),
        ("easy: 5, 8, 13 (best)\n26", "line 1: 'easy:' is not a seed"),
        ("Hard ones\nDeal (24).\n26", "line 2: 'Deal' is not a seed"),
        ("(24, 252)\n(31, 260)", "line 1"),
        ("rank number\n1 24\n2 25", "'rank number' may be a header"),
        ("seed moves\n24 52", "line 1: 'seed moves' may be a header"),
        ("deal number;moves made\n24;52", "may be a header"),
        ("deal number  moves made\n24 52\n31 60", "may be a header"),
        ("seed moves\n1 24 52\n2 31 60", "may be a header"),
        ("seed;note\n24.000;x\n", "line 2: '24.000' could be 24000 or 24"),
        ("seed;note\n24,000;x\n", "line 2: '24,000' could be 24000 or 24"),
        ("seed,moves\n24,252,", "line 2: it has more cells than the header"),
        ("note;seed;moves\na;24;252;x", "more cells than the header"),
        ("seeds,,\n5,8,13", "more cells than the header"),
        ("seed\n12345\n250,500\n", "line 3: it has more cells than the header"),
        ("seed\n12 345\n", "line 2: '12 345' is not a seed"),
        ("seed,note\n24,x\n1,500,y\n", "line 3: it has more cells than the header"),
        ("moves,seed\n1,252,24", "more cells than the header"),
        ("5\n8\nseed\n13", "line 1: '5' may hold a seed, above the header"),
        ("a,5\nnote,seed\nb,8", "line 1: 'a,5' may hold a seed"),
        ("Seed 24\nseed\n25", "line 1: 'Seed 24' may hold a seed"),
        ("note,seed\na,5\nsum,8", "line 3: it looks like a total"),
    ],
)
def test_text_with_two_readings_is_refused_in_one_line(midship, text, cause):
    assert_refused(midship("solve", "--seeds", "-", stdin=text), cause)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("13 5 8 5", ["Read 3 seeds: 5, 8, 13"]),
        ("1-3 5 7 9 11 13 15 17 19", ["Read 11 seeds: 1-3, 5, 7, 9, 11, 13, ..., 19"]),
        ("Top deals\n5", ["Read 1 seed: 5"]),
    ],
)
def test_it_says_what_was_read(midship, text, said):
    assert (
        midship("verify", "-", "--budget", 1, "--no-prove", stdin=text).stderr.splitlines()[:-1]
        == said
    )


@pytest.mark.parametrize("command", ["solve", "grade", "prove"])
def test_a_repeated_option_adds_its_seeds(midship, command):
    Path("first.txt").write_text("1, 2")
    result = midship(
        command, "--game", "indian", "--seeds", "first.txt", "--seeds", "-", stdin="2-3"
    )
    assert "\n3 new" in result.stdout


def test_only_a_list_of_the_users_is_announced(midship):
    mine = '{"game": "indian", "seeds": [7]}'
    assert midship("daily", "--list", "-", stdin=mine).stderr == "Read 1 seed: 7\n"
    assert midship("daily").stderr == ""


@pytest.mark.parametrize("run", [*' \t\u00a0,.-#"(1a\n', "1,", ",000", "# ", "seed "])
def test_a_long_run_takes_linear_time(run):
    started = time.process_time()
    for shape in ("1{}2", "{}x", "seed,x\n1{}2,y", "seed{}x\n1", '{{"seeds":{}[1]}}'):
        with contextlib.suppress(InputError):
            seeds_in(shape.format(run * (40_000 // len(run))))
    assert time.process_time() - started < 2
