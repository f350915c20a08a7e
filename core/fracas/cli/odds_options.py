"""What `odds`, `compare` and `balance` share: their flags, the progress bar and the output."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from fracas import limits
from fracas.cli import options
from fracas.cli.output import console, print_json, write_new
from fracas.cli.parameters import NumberOption, Points
from fracas.odds import (
    FIGHTS,
    METHODS,
    WITHIN,
    Balance,
    Comparison,
    Odds,
    Settings,
    Sweep,
    most_fights,
)
from fracas.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress

F = TypeVar("F", bound=Callable[..., Any])
Result = Odds | Comparison | Balance | Sweep
R = TypeVar("R", bound=Result)

jobs_option = click.option(
    "--jobs",
    cls=NumberOption,
    type=click.IntRange(min=1),
    metavar="N",
    help="How many cores to simulate on; all unless given. It never changes the result.",
)
effort_option = click.option(
    "--effort",
    cls=NumberOption,
    type=click.FloatRange(0, limits.EFFORT, min_open=True),
    default=1.0,
    metavar="TIMES",
    help="How hard to search for orders; 1, the default, takes about half a minute for a side.",
)

_SHARED = (
    click.option(
        "--method",
        type=click.Choice(METHODS, case_sensitive=False),
        default="auto",
        help="auto, the default, solves a small fight exactly and simulates any other.",
    ),
    click.option(
        "--fights",
        cls=NumberOption,
        type=click.IntRange(1, limits.FIGHTS),
        metavar="N",
        help=f"How many fights to simulate; with --within, the most. {FIGHTS:,} for --json.",
    ),
    click.option(
        "--within",
        cls=NumberOption,
        type=Points(0.01, 50),
        metavar="POINTS",
        help=f"Stop once each chance is known this nearly; {100 * WITHIN:g} unless given, "
        "but not with --fights or --json.",
    ),
    options.seed_option,
    options.rounds_option,
    jobs_option,
    click.option(
        "--report",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE.html",
        help="Also write a page with charts, which can be read offline.",
    ),
    options.force_option,
    options.json_option,
    options.library_option,
)


def shared_options(command: F) -> F:
    """Add the flags of all three commands. The first six are keys of `Settings`."""
    for option in reversed(_SHARED):
        command = option(command)
    return command


def work_out(find: Callable[[], R], settings: Settings, as_json: bool, runs: float = 1) -> R:
    """Turn the flags in `settings` into arguments, and call `find`, which uses them.

    On Ctrl-C, return the figures so far if there are any.
    """
    fights, points = settings.get("fights"), settings.get("within")
    settings["within"] = points / 100 if points else None if fights or as_json else WITHIN
    settings["fights"] = fights or (limits.FIGHTS if points else FIGHTS)
    seen: deque[R] = deque(maxlen=1)
    settings["watch"] = seen.append
    try:
        with progress_bar(settings, runs):
            return find()
    except KeyboardInterrupt:
        if not seen:
            raise
        return seen[0]


@contextmanager
def progress_bar(settings: Settings, runs: float = 1) -> Iterator[None]:
    """On a terminal, have the work done with `settings` show its answer as it forms."""
    if not sys.stderr.isatty():
        yield
        return
    from fracas.reports import so_far

    within, also = settings.get("within"), settings.get("watch")
    total = runs * min(settings["fights"], most_fights(within) if within else limits.FIGHTS)
    with _bar(spins=settings["method"] == "exact") as bar:
        task = bar.add_task(
            "Simulating" if settings["method"] == "simulate" else "Solving", total=None
        )

        def watch(result: Result) -> None:
            said = printable(so_far(result))
            if settings["method"] == "exact":
                bar.update(task, description=f"Solving. {said}")
            else:
                bar.update(task, total=total, description=said, refresh=True)
            if also:
                also(result)

        settings["progress"], settings["watch"] = partial(bar.advance, task), watch
        yield


@contextmanager
def search_bar() -> Iterator[Callable[[float], object] | None]:
    """On a terminal, give a function that shows each further share of a search done."""
    if not sys.stderr.isatty():
        yield None
        return
    with _bar(spins=False) as bar:
        task = bar.add_task("Trying orders", total=1)
        yield lambda share: bar.update(task, advance=share, refresh=True)


def _bar(spins: bool) -> Progress:
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeElapsedColumn,
        TimeRemainingColumn,
    )

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=15),  # A full line would wrap at an echoed ^C, and not be wiped.
        TaskProgressColumn(),
        TimeElapsedColumn() if spins else TimeRemainingColumn(),
        console=console(stderr=True),
        auto_refresh=spins,  # Forking workers beside a thread is unsafe.
        transient=True,
    )


def deliver(result: Result, as_json: bool, report: Path | None, force: bool) -> None:
    """Print a result, and write its page if one is wanted."""
    try:
        if as_json:
            print_json(result.to_json())
        else:
            from fracas.cli.odds_output import show
            from fracas.reports import outline

            show(outline(result))
    finally:  # The page is still wanted if the output's reader has gone, as with `| head`.
        if report is not None:
            from fracas.reports import html_report

            write_new(report, html_report(result), force)
            click.echo(f"Wrote {click.format_filename(report)}", err=True)
    if not result.complete:
        raise KeyboardInterrupt
