"""`fracas tactics`: a side's best standing orders."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from fracas.cli import options
from fracas.cli.odds_options import effort_option, jobs_option, search_bar
from fracas.cli.odds_output import show
from fracas.cli.output import print_json, refuse_overwrite, warn_about, write_new
from fracas.cli.parameters import EncounterName
from fracas.loading import Library, load_encounter, text_with_orders
from fracas.odds import best_orders
from fracas.reports import outline


@click.command()
@click.argument("file", type=EncounterName())
@click.option("--side", metavar="SIDE", help="Whose orders to find; the first side unless given.")
@click.option(
    "--write",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.toml",
    help="Save the encounter with these orders.",
)
@effort_option
@options.ruleset_option
@options.house_rule_option
@options.seed_option
@options.rounds_option
@jobs_option
@options.force_option
@options.json_option
@options.library_option
def tactics(
    file: str,
    side: str | None,
    write: Path | None,
    effort: float,
    ruleset: str | None,
    house_rules: Sequence[str],
    seed: int | None,
    rounds: int | None,
    jobs: int | None,
    force: bool,
    as_json: bool,
    library: Library,
) -> None:
    """Find a side's best standing orders, and what they are worth.

    FILE is an encounter, or a sample such as "ambush". The other sides keep their own orders.
    """
    if write is not None:
        refuse_overwrite(write, force)
    encounter = load_encounter(file, ruleset, house_rules=house_rules, library=library)
    warn_about([encounter])
    with search_bar() as progress:
        found = best_orders(
            encounter, side, effort=effort, seed=seed, rounds=rounds, jobs=jobs, progress=progress
        )
    try:
        if as_json:
            print_json(found.to_json())
        else:
            show(outline(found))
    finally:  # The file is still wanted if the output's reader has gone.
        if write is not None:
            write_new(write, text_with_orders(encounter, found.orders, file, write), force)
            click.echo(f"Wrote {click.format_filename(write)}", err=True)
