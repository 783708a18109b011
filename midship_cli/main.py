"""The entry point: it gathers the commands, and turns every expected failure into one line."""

import contextlib
import io
import os
import signal
import sys
from typing import NoReturn

import click

from midship_cli import logs
from midship_cli.commands.daily import daily
from midship_cli.commands.export import export
from midship_cli.commands.games import games
from midship_cli.commands.hint import hint
from midship_cli.commands.play import play
from midship_cli.commands.report import report
from midship_cli.commands.show import show
from midship_cli.commands.simulate import simulate
from midship_cli.commands.solve import solve
from midship_cli.commands.verify import verify
from solver import InputError, ReplayError

INTERRUPTED = 130
_CLOSED_PIPE = 141


@click.group(
    commands=[solve, simulate, report, export, verify, show, hint, play, daily, games],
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
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # A scheduler's stop is a Ctrl-C.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # Closed input reads as empty.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logs.configure()
    sys.exit(exit_code(sys.argv[1:]))


def exit_code(arguments: list[str]) -> int:
    """Run a command. click's own `main` would answer a bad option with several lines."""
    try:
        with cli.make_context("midship", arguments) as context:
            cli.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except InputError as error:
        return _fail(str(error))
    except ReplayError as error:
        return _fail(f"BUG, please report it: {error}. Nothing was recorded for that deal.", 70)
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return _CLOSED_PIPE
    except OSError as error:
        _drop_output()
        return _fail(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
    except MemoryError:
        return _fail("out of memory: try a smaller --budget")
    return 0


def _fail(message: str, code: int = 1) -> int:
    click.echo(f"Error: {' '.join(message.splitlines())}", err=True)
    return code


def _drop_output() -> None:
    """Python flushes standard output as it exits, which would fail a second time."""
    with contextlib.suppress(OSError):
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
