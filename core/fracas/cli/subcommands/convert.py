"""`fracas convert`: the same fighters, with stats for another game."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

import click

from fracas import converting
from fracas.checking import check_files
from fracas.cli import options
from fracas.cli.output import fitted, refuse_overwrite, warn, write_new
from fracas.errors import InputError, Problem
from fracas.loading import Library
from fracas.text import printable, printable_lines


@click.command()
@click.argument("file")
@click.option("--to", required=True, metavar="NAME|PATH", help="The ruleset to add stats for.")
@click.option(
    "--ruleset", "-r", metavar="NAME|PATH", help="The old ruleset, in place of the file's own."
)
@click.option(
    "--write",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Save the result as this file, or for a campaign as this folder, and do not print it.",
)
@options.force_option
@options.library_option
def convert(
    file: str, to: str, ruleset: str | None, write: Path | None, force: bool, library: Library
) -> None:
    """Give fighters stats for another game, keeping their old ones.

    FILE is a roster, an encounter, a sample or a campaign's folder. An encounter's foes are tuned
    so that the party's chance stays within 10 points. No file is changed unless you ask.
    """
    is_folder = Path(file).is_dir()
    if write is not None:
        _check_destination(Path(file), write, is_folder, force)
    files = converting.convert(
        file, to, ruleset=ruleset, library=library, jobs=None, progress=_tell
    ).files
    if write is None:
        for path, text in files.items():
            click.echo(f"# --- {printable(path)}\n" if is_folder else "", nl=False)
            click.echo(printable_lines(text) if sys.stdout.isatty() else text, nl=is_folder)
        return
    if is_folder and write.resolve() != Path(file).resolve():
        try:
            shutil.copytree(file, write, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
        except OSError as error:
            raise InputError(Problem(f"cannot be written: {error}", str(write))) from None
    for path, text in files.items():
        written = write / path.relative_to(file) if is_folder else write
        _check_suffix(written, path.suffix)
        write_new(written, text, force or is_folder)
        _tell(f"Wrote {written}")
    for checked in check_files(write, library=library):
        for problem in checked.problems:  # Such as a roster that is not beside it any more.
            warn(str(problem))


def _check_destination(source: Path, destination: Path, is_folder: bool, force: bool) -> None:
    if not is_folder:
        refuse_overwrite(destination, force)
        if destination.suffix.lower() != ".toml":
            _check_suffix(
                destination, source.suffix if converting.takes_columns(source) else ".toml"
            )
    elif source.resolve() in destination.resolve().parents:
        raise InputError(
            Problem("is inside the campaign; choose a folder beside it", str(destination))
        )
    elif destination.exists() and not force:
        raise InputError(Problem("already exists; add --force to write into it", str(destination)))


def _check_suffix(destination: Path, suffix: str) -> None:
    if destination.suffix.lower() != suffix.lower():
        message = f"the result is a {suffix} file; give it a name that ends so"
        raise InputError(Problem(message, str(destination)))


def _tell(note: str) -> None:
    click.echo(fitted(note, stderr=True), err=True)
