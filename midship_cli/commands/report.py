"""`midship report`."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

import click

from midship_cli import options, shell
from midship_cli.store.database import open_store
from solver import InputError, Rules
from solver.search.solving import MAX_BUDGET


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    default="midship-report",
    help="The folder to write.",
)
@click.option(
    "--game",
    "games",
    type=options.GAME,
    multiple=True,
    help="Report on this game only. Repeatable.  [default: all that are stored]",
)
@options.as_json
@click.option("--markdown", is_flag=True, help="Print Markdown, for pasting.")
@options.db
def report(out: Path, games: Sequence[Rules], as_json: bool, markdown: bool, db: Path) -> None:
    """Compare the games in statistics, charts and a page.

    \b
      midship report
      midship report --game midshipman --game maria --markdown

    The folder is always written. --json and --markdown change only what is printed.
    """
    options.at_most_one(json=as_json, markdown=markdown)
    with open_store(db) as database:
        from midship_cli.store.frames import load_dataset

        dataset = load_dataset(database, games)

    from reports import folder, text
    from reports.summary import Retry, summarise

    retry = Retry(
        lambda name: _as_unicode(shell.quote(str(out / name))),
        _as_unicode(options.db_suffix(db)),
        MAX_BUDGET,
    )
    summary = summarise(dataset, retry)
    try:
        folder.write(out, dataset, summary)
    except folder.FolderError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        raise InputError(f"cannot write the report to {out}: {error.strerror}") from None
    if as_json:
        click.echo(json.dumps(summary, indent=2))
    else:
        click.echo(text.markdown(summary) if markdown else text.plain(summary))
    click.echo(f"\nThe page, with charts: {click.format_filename(out / 'index.html')}", err=True)


def _as_unicode(quoted: str) -> str:
    """Respell the bytes of a quoted name that are not UTF-8, so that a shell still finds it."""

    def spelled(stray: re.Match[str]) -> str:
        if os.name == "nt":
            return "?"
        octal = "".join(f"\\{byte:03o}" for byte in os.fsencode(stray[0]))
        return f"""'"$(printf '{octal}')"'"""

    return re.sub(r"[\ud800-\udfff]+", spelled, quoted)
