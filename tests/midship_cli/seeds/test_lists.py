import pytest

from midship_cli.seeds.lists import parse_seed_list
from solver import InputError


@pytest.mark.parametrize(
    "text",
    [
        "3\n4\n5\n24\n",
        "My 4 favourite deals\r\n\r\n3-5  # a range\r\n#\r\n# 99 is a comment\r\n#ms24",
        "#24, 3 .. 5; 4",
        "Seed\n3\n4\n5\n#00000000000000000024",
        "game,seed,outcome\nindian,3,won\nindian,4,won\n,,\nmaria,5,won\nmaria,24,lost",
        'Results 2026;;\n;;\nGame;"SEED";x\na;3;1,5\n"b;c";4;\nd; 5 ;\ne;24.0;',
        "seed\tnote\n3-5\tfine\n24\t",
        '{"format": 1, "game": "indian", "seeds": [3, 4, 5, "24"]}',
        'note,seed\n"two\nlines",3-5\n,24\nTotal,36',
        "[3, 4, 5, 24]",
        "Seeds: 3-5\n24",
    ],
)
def test_lists_as_people_save_them(text):
    assert list(parse_seed_list(text).seeds) == [3, 4, 5, 24]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n2\nthree\n", "line 3"),
        ("12x\n2", "line 1"),
        ("1\n1.23E+19", "line 2.*rounded"),
        ("seed;x\n1,23E+19;a", "line 2.*rounded"),
        ("1,23E+19", "rounded"),
        ("#ms32000", "another deal"),
        ("32,000", "one seed or several"),
        ("deal,positions\n24,8123", "no column .* is called seed"),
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
        parse_seed_list(text)


def test_a_quoted_cell_is_one_seed():
    assert list(parse_seed_list('seed\n"123,456"\n7').seeds) == [7, 123456]


def test_a_huge_range_is_not_spelled_out():
    assert parse_seed_list("1-100000000000\n5").seeds.count == 10**11
