"""The command line: it gathers the commands, and turns every expected failure into one line."""

import contextlib
import errno
import importlib
import sys
from collections.abc import Iterator, Mapping
from typing import NoReturn, cast

import click

from midship_cli.system import interrupts, logs, streams
from solver import InputError, ReplayError
from solver.errors import WrongProofError

_BUG = 70
_CLOSED_PIPE = 141
_BY_AUDIENCE = {
    "To study the games": ["solve", "prove", "simulate", "why", "tips", "report", "merge", "games"],
    "To build an app": ["export", "grade", "verify", "serve"],
    "To play, or when stuck": ["play", "hint", "show", "daily"],
}
_NAMES = [name for names in _BY_AUDIENCE.values() for name in names]


class _Commands(Mapping[str, click.Command]):
    """Each is imported when it is asked for, so that a command does not wait for the others."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in _NAMES:
            raise KeyError(name)
        module = importlib.import_module(f"midship_cli.commands.{name}")
        return cast(click.Command, getattr(module, name))

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for audience, names in _BY_AUDIENCE.items():
            rows = [
                (f"{name:{width}}", self.commands[name].get_short_help_str(100)) for name in names
            ]
            with formatter.section(audience):
                formatter.write_dl(rows)


@click.group(
    cls=_Group,
    commands=_Commands(),
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="midship-cli", prog_name="midship")
def cli() -> None:
    """Deal, solve and study Midshipman solitaire and its relatives.

    \b
      midship solve --count 10000
      midship report
      midship export -o winnable.json
    """


def run() -> NoReturn:
    streams.prepare()
    logs.configure()
    code = exit_code(sys.argv[1:])
    streams.settle()
    sys.exit(code)


def exit_code(arguments: list[str]) -> int:
    """Run a command. click's own `main` would answer a bad option with several lines."""
    try:
        with cli.make_context("midship", arguments or ["--help"]) as context:
            cli.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except InputError as error:
        return _fail(str(error))
    except ReplayError as error:
        return _fail(f"BUG, please report it: {error}. Nothing was recorded for that deal.", _BUG)
    except WrongProofError as error:
        return _fail(f"BUG, please report it: a proof was wrong. {error}. The win is kept.", _BUG)
    except (KeyboardInterrupt, click.Abort):
        return interrupts.STATUS
    except MemoryError:
        return _fail("not enough memory: raise any `ulimit -v`, or try a smaller --budget")
    except OSError as error:
        if streams.is_closed_pipe(error):
            return _CLOSED_PIPE
        if error.errno == errno.EBADF:
            return _fail("standard output is closed")
        return _fail(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
    return 0


def _fail(message: str, code: int = 1) -> int:
    with contextlib.suppress(OSError):
        click.echo(f"Error: {' '.join(message.splitlines())}", err=True)
    return code
