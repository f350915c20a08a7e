"""Writing to the terminal and to files, in ways that keep users' text as text."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from fracas.errors import InputError, Problem
from fracas.text import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from fracas.loading import Encounter

_EIGHTHS = " ▏▎▍▌▋▊▉"
_JSON_STREAM = "fracas.json_stream"
_PIPE_WIDTH = 160
_HANG = 4
_NARROWEST = 20
_STAND_INS = {"◀": "<", "─": "-", "…": "...", "█": "#"}
_USE_STAND_INS = "fracas.stand_ins"


def prepare_streams() -> None:
    """Make output the same in every locale: UTF-8 down a pipe, and never an encoding error."""
    codecs.register_error(_USE_STAND_INS, _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=_USE_STAND_INS)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return _STAND_INS.get(error.object[error.start], "?"), error.start + 1


def can_show(characters: str) -> bool:
    """Say whether standard output's encoding has all of these."""
    try:
        characters.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def fitted(line: object, *, stderr: bool = False, hang: int = _HANG) -> str:
    """Return a printable line, broken between words to fit a terminal or whole for a pipe."""
    text = printable(line)
    if not (sys.stderr if stderr else sys.stdout).isatty():
        return text
    import shutil  # A pipe is served sooner without these.
    import textwrap

    if len(text) <= (width := max(_NARROWEST, shutil.get_terminal_size().columns)):
        return text
    indent = " " * (len(text) - len(text.lstrip()) + hang)
    # A path in a message is left whole, to be copied.
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=not stderr
    )


class _Trimmed(io.StringIO):
    """Passes text on without the spaces that rich pads each line of a table with."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write("\n".join(line.rstrip(" ") for line in text.split("\n")))
        self._stream.flush()
        return len(text)


def console(*, stderr: bool = False) -> Console:
    """Return a console that reads no markup, is plain when piped and honours NO_COLOR."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    piped = not stream.isatty()
    return Console(
        file=_Trimmed(stream) if piped else None,
        stderr=stderr,
        markup=False,
        highlight=False,
        emoji=False,
        width=_PIPE_WIDTH if piped else None,
    )


def table(*headings: str, numbers: int = 0) -> Table:
    """Return a table in the house style, whose last `numbers` columns are aligned right."""
    from rich.table import Table

    made = Table(box=None, pad_edge=False, header_style="bold")
    for place, heading in enumerate(headings):
        right = place >= len(headings) - numbers
        made.add_column(printable(heading), justify="right" if right else "left", overflow="fold")
    return made


def warn(message: object) -> None:
    """Print a warning on standard error."""
    click.echo(fitted(f"Warning: {message}", stderr=True), err=True)


def reserve_stdout(context: click.Context) -> None:
    """Keep standard output for `print_json`, so that a plugin's `print` cannot spoil it."""
    context.meta[_JSON_STREAM] = sys.stdout
    context.with_resource(redirect_stdout(sys.stderr))


def print_json(document: Any) -> None:
    """Print one JSON document."""
    import json

    context = click.get_current_context()
    click.echo(json.dumps(document, indent=2), file=context.meta.get(_JSON_STREAM))


def bar(fraction: float, width: int = 30) -> str:
    """Return a bar that fills this fraction of `width` characters."""
    whole, part = divmod(round(max(0.0, min(1.0, float(fraction))) * width * 8), 8)
    if not can_show(_EIGHTHS):
        return "#" * (whole + (part >= 4))
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def refuse_overwrite(path: Path, force: bool) -> None:
    """Stop before any work is done if a file is in the way."""
    if not force and (path.exists() or path.is_symlink()):
        raise InputError(Problem("already exists; add --force to replace it", str(path)))


def write_new(path: Path, text: str, force: bool = False) -> None:
    """Write a text file, but never over another without --force."""
    refuse_overwrite(path, force)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(path))) from None


def warn_about(encounters: Iterable[Encounter]) -> None:
    """Print each warning about the files once, and any about a mix of rules that they make."""
    for warning in warnings_about(encounters):
        warn(warning)


def warnings_about(encounters: Iterable[Encounter]) -> list[str]:
    """Return what `warn_about` prints."""
    warnings: list[str] = []
    for encounter in encounters:
        warnings += encounter.warnings
        if encounter.ruleset.name not in encounter.ruleset.library.rulesets:
            from fracas.checking import check_mix  # Installed rulesets need no trial.

            warnings += check_mix(encounter)
    return list(dict.fromkeys(warnings))
