"""`midship report`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from midship_cli import files, options, shell
from midship_cli.store.database import open_store
from solver import InputError, Rules
from solver.search.solving import MAX_BUDGET


@options.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    default="midship-report",
    help="The folder to write.",
)
@options.games("all that are stored")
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

        files.check_writable(out, is_folder=True)
        dataset = load_dataset(database, games)

    from reports import contents, folder, text
    from reports.summary import Retry, summarise

    retry = Retry(lambda name: shell.quote(str(out / name)), options.db_suffix(db), MAX_BUDGET)
    summary = summarise(dataset, retry)
    try:
        folder.replace_files(out, dict(contents.files_of(dataset, summary)))
    except folder.FolderError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        raise InputError(f"cannot write the report to {out}: {error.strerror}") from None
    if as_json:
        click.echo(json.dumps(summary, indent=2))
    else:
        click.echo(text.markdown(summary) if markdown else text.plain(summary))
    click.echo(f"\nThe page, with charts: {click.format_filename(out / 'index.html')}", err=True)
