"""`fracas import`: stat blocks, character sheets and spreadsheets, as a TOML roster."""

import sys

import click

from fracas.cli.options import library_option
from fracas.cli.output import warn
from fracas.loading import Library, import_roster
from fracas.text import printable


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=str)
@click.option(
    "--ruleset", "-r", metavar="NAME|PATH", help="The game that stat blocks and headings are for."
)
@library_option
def import_(files: tuple[str, ...], ruleset: str | None, library: Library) -> None:
    """Make a roster of stat blocks, character sheets or spreadsheets.

    A FILE of - is standard input. The roster goes to standard output, with comments on what was
    left out:

    \b
    fracas import ada.gcs monsters.xlsx ogre.md > party.toml
    """
    sources = (sys.stdin.buffer if file == "-" else file for file in files)
    roster = import_roster(*sources, library=library, ruleset=ruleset)
    click.echo(roster.toml, nl=False)
    if not sys.stdout.isatty():
        for note in roster.notes:
            click.echo(printable(note), err=True)
    for warning in roster.warnings:
        warn(warning)
