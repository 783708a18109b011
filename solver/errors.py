"""What the solver raises."""


class InputError(ValueError):
    """Something that a person gave us cannot be used. The message is one line, written for them."""


class MisspeltGameError(InputError):
    """No game has this name, but one has nearly this one."""


class MalformedMoveError(InputError):
    """The text is not a move."""


class IllegalMoveError(InputError):
    """The rules do not allow this move here."""


class ReplayError(RuntimeError):
    """The search or the player produced a line that the rules reject. Always a bug."""


class WrongProofError(RuntimeError):
    """A deal was both proved lost and replayed to a win. Always a bug, and the win stands."""


def quoted(text: object, limit: int = 40) -> str:
    """A person's text, made short and printable enough for a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")
