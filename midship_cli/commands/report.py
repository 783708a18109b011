"""`midship report`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from midship_cli import options
from midship_cli.store.database import open_store
from midship_cli.system import files
from solver import Rules


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    default="midship-report",
    help="The folder to write.",
)
@options.games("all that are stored")
@click.option("--full", is_flag=True, help="Print every section.")
@options.as_json
@click.option("--markdown", is_flag=True, help="Print every section in Markdown, for pasting.")
@options.db
def report(
    out: Path, games: Sequence[Rules], full: bool, as_json: bool, markdown: bool, db: Path
) -> None:
    """Compare the games in statistics, charts and a page.

    \b
      midship report
      midship report --game midshipman --game maria --markdown

    The folder is always written. --full, --json and --markdown change only what is printed.
    """
    options.at_most_one(json=as_json, markdown=markdown)
    with open_store(db) as database:
        from midship_cli.store.frames import load_dataset

        dataset = load_dataset(database, games, out)

    from reports.assembly import assemble
    from reports.render import folder, page, text

    made = assemble(dataset)
    try:
        folder.replace_files(out, dict(page.files_of(made)))
    except OSError as error:
        raise files.cannot_write(error.filename2 or error.filename or out, error) from None
    if as_json:
        click.echo(json.dumps(made.summary, indent=2))
    elif markdown:
        click.echo(text.markdown(made))
    else:
        click.echo(text.plain(made) if full else text.brief(made))
    click.echo(f"\nThe page, with charts: {click.format_filename(out / 'index.html')}", err=True)
