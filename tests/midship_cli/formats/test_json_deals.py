import json

import pytest

from midship_cli.formats.json_deals import DealList, decoded
from solver import InputError
from tests.helpers import text_file

DEALS = [{"id": n, "rules": {"runs": True}, "note": 'a "deals": [\n},'} for n in range(3)]
LINES = ",\n".join(map(json.dumps, DEALS))


def plain(text):
    """What `json.loads` should give, and whether any deal waited outside memory."""
    with decoded(text_file(text)) as value:
        lists = [value, *value.values()] if isinstance(value, dict) else [value]
        waited = any(isinstance(each, DealList) and each.waiting.tell() for each in lists)
        return json.loads(json.dumps(value, default=list)), waited


@pytest.mark.parametrize(
    ("text", "waits"),
    [
        (f"[\n{LINES}\n]", True),
        (f'{{\n"game": "indian",\n"deals": [\n{LINES}\n]\n}}\n', True),
        (f'\r\n{{"losses" : [ \r\n{LINES}],\r\n"game": "indian"}}', True),
        (f'{{"deals": [\n{LINES},\n{json.dumps(DEALS[0], indent=1)},\n{LINES}]}}', True),
        (f'{{"app": {{"deals": [\n{LINES}\n]}}, "deals": []}}', False),
        (f'{{"other": [\n{LINES}\n], "deals": [1]}}', False),
        ('[\n{"rules": {"runs": true},\n"id": 1}\n]', False),
        (f"[{LINES}]", False),
        ('{"stats": {"deals": [1], "losses": [2]}}', False),
        (json.dumps({"deals": DEALS}, indent=2), False),
        (json.dumps({"deals": DEALS}), False),
    ],
)
def test_any_layout_means_what_json_says(text, waits):
    assert plain(text) == (json.loads(text), waits)


def test_a_file_cut_anywhere_is_refused():
    text = f'{{"deals": [\n{LINES}\n]}}'
    for end in range(len(text)):
        with pytest.raises(InputError, match="not valid JSON"):
            plain(text[:end])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"[\n{LINES},\n{{oops}},\n{LINES}]", "at line 5"),
        (f"[\n{LINES}\n{LINES}]", "delimiter at line 5"),
        (f'{{"deals": [\n{LINES}],\n"deals": [\n{LINES}]}}', "given twice"),
        (f"[\n{LINES},\n]", "not valid JSON"),
        (f'{{"deals": [\n{LINES}],\n"deals": null}}', "given twice"),
        (f'{{"deals": [{LINES}], "Deals": []}}', "given twice"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        plain(text)


def test_only_one_deal_a_line_may_pass_the_limit(monkeypatch):
    monkeypatch.setattr("midship_cli.system.reading.MOST_AT_ONCE", 2**20)
    many = DEALS * 10_000
    assert plain("[\n" + ",\n".join(map(json.dumps, many)) + "\n]") == (many, True)
    for indent, cause in ((1, "one deal a line is too large"), (None, "line 1 is too large")):
        with pytest.raises(InputError, match=f"{cause}: the limit is 1 MB"):
            plain(json.dumps(many, indent=indent))
