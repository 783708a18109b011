"""Warnings about text with two readings. They wait until the whole list is accepted."""

_MOST_SHOWN = 5


class Doubts:
    def __init__(self) -> None:
        self._shown: list[str] = []
        self._count = 0

    def add(self, line: int, doubt: str) -> None:
        self._count += 1
        if self._count <= _MOST_SHOWN:
            self._shown.append(f"line {line}: {doubt}.")

    def warnings(self) -> list[str]:
        hidden = self._count - len(self._shown)
        return self._shown + ([f"and {hidden:,} more with two readings."] if hidden else [])
