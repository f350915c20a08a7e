"""`fracas odds`: who wins, and at what cost."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Unpack

import click
from attrs import evolve

from fracas.cli import options
from fracas.cli.odds_options import deliver, effort_option, search_bar, shared_options, work_out
from fracas.cli.output import refuse_overwrite, warn_about
from fracas.cli.parameters import EncounterName
from fracas.errors import InputError
from fracas.loading import Library, is_save, load_encounter
from fracas.odds import Odds, Settings, estimate, spread


@click.command()
@click.argument("files", type=EncounterName(), nargs=-1, required=True, metavar="FILE...")
@options.ruleset_option
@options.house_rule_option
@click.option("--best-play", metavar="SIDE", help="Solve this side's choices for its best chance.")
@click.option(
    "--spread", "with_spread", is_flag=True, help="Also give the odds with each side's best orders."
)
@effort_option
@options.rest_option
@shared_options
def odds(
    files: Sequence[str],
    ruleset: str | None,
    house_rules: Sequence[str],
    best_play: str | None,
    with_spread: bool,
    effort: float,
    rest: bool,
    report: Path | None,
    force: bool,
    as_json: bool,
    library: Library,
    **settings: Unpack[Settings],
) -> None:
    """Say who wins a fight, and at what cost.

    FILE is an encounter, a sample such as "ambush", or a saved fight, whose odds are those from
    where it stands. Several are fought in a row, with the party's wounds carried over.
    """
    if report is not None:
        refuse_overwrite(report, force)
    if with_spread and (files[1:] or is_save(files[0]) or best_play):
        raise InputError("--spread is for one encounter from its start, without --best-play")
    game = None
    if is_save(files[0]):
        if len(files) == 1 and (ruleset or house_rules):
            raise InputError("a saved fight keeps its own rules: leave out the flags for them")
        game = options.open_save(files[0], library)
    encounters = [
        load_encounter(file, ruleset, house_rules=house_rules, library=library)
        for file in files[bool(game) :]
    ]
    warn_about([game.encounter, *encounters] if game else encounters)
    if best_play is not None and settings["method"] == "auto":
        settings["method"] = "exact"  # So that the progress bar keeps moving.

    def find() -> Odds:
        if game:
            return game.odds(then=encounters, best_play=best_play, rest=rest, **settings)
        fought = encounters[0] if len(encounters) == 1 else encounters
        return estimate(fought, best_play=best_play, rest=rest, **settings)

    result = work_out(find, settings, as_json)
    if with_spread and result.complete:
        plain, result = result, evolve(result, complete=False)
        with suppress(KeyboardInterrupt), search_bar() as bar:
            result = spread(
                encounters[0], plain, effort=effort, jobs=settings["jobs"], progress=bar
            )
    deliver(result, as_json, report, force)
