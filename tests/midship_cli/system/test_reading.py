from pathlib import Path

import pytest

from midship_cli.system.reading import open_text
from solver import InputError
from tests.helpers import text_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_are_the_same_however_they_were_saved(encoding, ending):
    lines = ["A" + "\u2660" * length + "\n" for length in (1, 65_532, 0, 100_000, 2)]
    Path("long.txt").write_text("".join(lines), encoding=encoding, newline=ending)
    with open_text("long.txt") as file:
        assert (list(file), file.lines_read) == (lines, 5)
    with open_text("long.txt") as file:
        assert [next(iter(file)), file.rest()] == [lines[0], "".join(lines[1:])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\3\4\0\0", "odd: it is not text"), (b"1" * (2**20 + 1), "odd: it is too large")],
    ids=["binary", "large"],
)
def test_a_file_is_refused_by_name_before_it_is_read(data, cause):
    Path("odd").write_bytes(data)
    with pytest.raises(InputError, match=cause), open_text("odd", 2**20):
        pass


@pytest.mark.parametrize("read", [list, lambda file: file.rest()])
def test_a_pipe_is_refused_once_it_passes_the_limit(read):
    with pytest.raises(InputError, match="too large: the limit is 1 MB"):
        read(text_file("1234567\n" * 2**18, 2**20))
