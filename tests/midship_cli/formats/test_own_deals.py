import json

import pytest

from midship_cli.formats.own_deals import read_deals
from solver import GAMES, InputError, deal, replay
from solver.boards import position_to_json, position_to_solvitaire, position_to_text
from tests.helpers import INPUTS, text_file

DEALS = [deal(1), deal(2, "indian"), replay(deal(3), "d d d"), replay(deal(1), "1-f d")]
OBJECTS = list(map(position_to_json, DEALS))
TEXTS = list(map(position_to_text, DEALS))


def read(text, game=None):
    return list(read_deals(text_file(text), [game]))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, OBJECTS)),
        "My deals\r\n\r\n" + "\r\n\r\n".join(map(json.dumps, OBJECTS)),
        json.dumps(OBJECTS),
        f"```json\n{json.dumps(OBJECTS)}\n```\n",
        "[Tuesday]\n" + json.dumps(OBJECTS, indent=2),
        json.dumps({"format": 1, "deals": [{"seed": 1, "position": each} for each in OBJECTS]}),
        "\n".join(TEXTS),
        "\r\n\r\n".join(f"Level {n}\n{text}".upper() for n, text in enumerate(TEXTS)),
        "\n---\n".join(f"# a comment\n{text}" for text in TEXTS),
    ],
)
def test_every_form_gives_the_same_deals_and_ids(text):
    deals = read(text)
    assert [each.position for each in deals] == DEALS
    assert (deals[0].id, len({each.id for each in deals})) == ("deal-0dae059c7ab7ba97", 4)


def test_bare_boards_and_other_programs():
    bare = [line.partition(": ")[2] for line in TEXTS[0].splitlines()[1:10]]
    board = "\n".join([*bare, TEXTS[0].splitlines()[10]])
    deals = read(f"{board}\n{board}\n\n{board}", GAMES["midshipman"])
    assert [each.position for each in deals] == [deal(1)] * 3
    solvitaire = json.dumps(position_to_solvitaire(deal(1, "maria")))
    assert read(solvitaire, GAMES["maria"])[0].position == deal(1, "maria")


def test_ids_keep_their_type():
    given = ["level-7", 7, 1.5, "007"]
    lines = (json.dumps({"id": name} | each) for name, each in zip(given, OBJECTS, strict=True))
    assert [each.id for each in read("\n".join(lines))] == given
    assert [each.id for each in read(f"id: a b\n{TEXTS[0]}\nID = c\n{TEXTS[1]}")] == ["a b", "c"]


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (json.dumps({"id": "x"} | OBJECTS[0] | {"stock": []}), "line 3, id 'x': the cards are not"),
        (json.dumps({"id": "x"} | OBJECTS[0])[:-40], "not valid JSON: .* at line 3"),
        (json.dumps({"id": True} | OBJECTS[0]), "line 3, id 'True': an id must be"),
        (json.dumps({"id": ""} | OBJECTS[0]), "line 3, id '': an id must have"),
        ("17", "line 3: a JSON board must be an object"),
        ('{"format": 1, "numbering": "pysolfc", "seeds": [1]}', "make it with --details"),
    ],
)
def test_a_bad_deal_is_named(last, cause):
    with pytest.raises(InputError, match=cause):
        read(f"{json.dumps(OBJECTS[1])}\n\n{last}")


def test_a_bad_text_board_is_named_by_the_files_lines():
    with pytest.raises(InputError, match="deal at line 14, id 'two': line 16: pile 1: '3X'"):
        read(f"{TEXTS[0]}\nid: two\n{TEXTS[0].replace('3D', '3X', 1)}")


@pytest.mark.parametrize(
    "first", [json.dumps(OBJECTS[0])[1:], "3D JD QC AD", "x " + TEXTS[0][-99:-20]]
)
def test_a_broken_first_deal_is_not_a_title(first):
    with pytest.raises(InputError, match="line 1: it is neither"):
        read(f"{first}\n{json.dumps(OBJECTS[1])}")


@pytest.mark.parametrize("case", INPUTS["own_deals"], ids=lambda case: case["name"])
def test_files_that_people_bring(case):
    assert [[each.position.rules.name, each.id] for each in read(case["text"])] == case["means"]


def test_a_files_game_counts_wherever_it_is():
    bare = position_to_json(deal(1, "maria")) | {"game": None}
    for text in (
        json.dumps({"deals": [bare, bare], "game": "maria"}),
        f"Maria\n{json.dumps([bare, bare])}",
        f"# Maria\n{position_to_text(deal(1, 'maria')).removeprefix('game: maria')}\n" * 2,
    ):
        assert [each.position for each in read(text)] == [deal(1, "maria")] * 2
    with pytest.raises(InputError, match="different games"):
        read(json.dumps({"game": "maria", "deals": OBJECTS}))


@pytest.mark.parametrize("case", INPUTS["boards"][2:], ids=lambda case: case["name"])
def test_any_board_can_be_one_of_many(case):
    deals = read(f"{case['text']}\n" * 3)
    assert [position_to_json(each.position) for each in deals] == [case["means"]] * 3


def test_another_game_brings_its_own_face_down_count():
    face_up = json.dumps(position_to_json(deal(1, "maria")))
    assert read(face_up, GAMES["midshipman"])[0].position == DEALS[0]


def test_a_rule_between_two_boards_goes_to_its_own_or_is_refused():
    with_runs = deal(1, "midshipman,runs=yes")
    for board in (f"runs: yes\n{TEXTS[0]}\n", f"{TEXTS[0]}\nruns: yes\n"):
        assert [each.position for each in read(board * 3)] == [with_runs] * 3
    for unclear in ("{0}\nruns: yes\n{0}", "runs: yes\n{0}\n{0}", "{0}\nruns: yes\n{0}\ndraw: 1"):
        with pytest.raises(InputError, match="not clear which boards this rule is for"):
            read(unclear.format(TEXTS[0]))
    mixed = [deal(1, "forty-and-eight"), with_runs, deal(1)]
    inside = TEXTS[0].replace("\n", "\nruns: yes\n", 1)
    deals = read(f"{position_to_text(mixed[0])}\n{inside}\n{TEXTS[0]}")
    assert [each.position for each in deals] == mixed
    beside = json.dumps({"deals": [OBJECTS[0]] * 2, "runs": True})
    assert [each.position for each in read(beside)] == [with_runs] * 2


def test_a_variant_line_below_the_last_board_is_not_dropped():
    nameless = position_to_text(deal(1, "maria")).removeprefix("game: maria")
    with pytest.raises(InputError, match="no board follows"):
        read(f"{nameless}\nVariant: maria", GAMES["maria"])
    assert [each.position for each in read(f"variant: maria{nameless}\n" * 2)] == [
        deal(1, "maria")
    ] * 2


def test_a_line_may_hold_a_list_of_deals():
    listed = {" Deals": OBJECTS[:1], "game": "midshipman"}
    text = "\n".join(map(json.dumps, [*OBJECTS * 30, listed, *OBJECTS]))
    assert [each.position for each in read(text)] == [*DEALS * 30, DEALS[0], *DEALS]


@pytest.mark.parametrize("layout", ["{0}\n{0}", "[{0}, {0}]", "[\n{0},\n{0}\n]"])
def test_long_lists_of_deals_may_follow_each_other(layout):
    pack = json.dumps({"format": "v2", "numbering": "ours", "piles": 9, "deals": OBJECTS * 30})
    assert [each.position for each in read(layout.format(pack))] == DEALS * 60


@pytest.mark.parametrize("above", ["", f"{json.dumps(OBJECTS[0])}\n"])
def test_a_second_list_of_deals_does_not_replace_the_first(above):
    listed = json.dumps(OBJECTS)
    with pytest.raises(InputError, match='"deals" is given twice'):
        read(f'{above}{{"deals": {listed}, "deals": {listed}}}')


@pytest.mark.parametrize("layout", ["[{}]", "[\n{}\n]"])
def test_a_bad_deal_in_a_list_is_named_by_its_place(layout):
    deals = ",\n".join(map(json.dumps, [OBJECTS[0], OBJECTS[1] | {"stock": []}, OBJECTS[2]]))
    with pytest.raises(InputError, match="the deal at entry 2: the cards are not"):
        read(layout.format(deals))


def test_one_deals_rules_do_not_reach_the_next():
    text = json.dumps({"game": "midshipman", "deals": [OBJECTS[0] | {"runs": True}, OBJECTS[0]]})
    assert [each.position for each in read(text)] == [deal(1, "midshipman,runs=yes"), deal(1)]


@pytest.mark.parametrize("text", [*TEXTS, TEXTS[0].replace("|", ""), TEXTS[0].replace(": ", ": |")])
def test_tidy_lines_read_as_others_do(text):
    def reading(written):
        try:
            return read(written)
        except InputError as error:
            return str(error)

    assert reading(text) == reading("\n".join(f" {line}" for line in text.splitlines()))
