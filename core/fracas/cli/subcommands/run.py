"""`fracas run`: narrated fights."""

from __future__ import annotations

from collections.abc import Sequence

import click

from fracas.cli import options
from fracas.cli.log import print_fighters, print_heading, print_lines
from fracas.cli.output import print_json
from fracas.cli.parameters import EncounterName
from fracas.errors import InputError
from fracas.loading import Library, is_save, load_encounter, run_in_a_row
from fracas.narration import Narrator, fight_data


@click.command()
@click.argument("files", type=EncounterName(), nargs=-1, required=True, metavar="FILE...")
@options.ruleset_option
@options.house_rule_option
@options.seed_option
@options.rounds_option
@options.rest_option
@click.option("--short", is_flag=True, help="Leave the dice out of the log.")
@options.json_option
@options.library_option
def run(
    files: Sequence[str],
    ruleset: str | None,
    house_rules: Sequence[str],
    seed: int | None,
    rounds: int | None,
    rest: bool,
    short: bool,
    as_json: bool,
    library: Library,
) -> None:
    """Narrate a fight from start to finish.

    FILE is an encounter, a sample such as "ambush", or a saved fight to play out. Several are
    fought in a row, and the party carries its wounds from each into the next.
    """
    saved = is_save(files[0])
    if saved and len(files) == 1 and (ruleset or house_rules or seed is not None):
        raise InputError("a saved fight keeps its own rules and dice: leave out the flags for them")
    encounters = [
        load_encounter(file, ruleset, house_rules=house_rules, library=library)
        for file in files[saved:]
    ]
    fought = []
    if saved:
        game = options.open_save(files[0], library)
        game.finish(rounds)
        fought.append((game.encounter, game.fight))
    fights = run_in_a_row(encounters, seed, rounds, after=[fight for _, fight in fought], rest=rest)
    fought += zip(encounters, fights, strict=False)

    if as_json:
        documents = [fight_data(fight, encounter) for encounter, fight in fought]
        print_json({**documents[-1], "fights": documents} if len(files) > 1 else documents[0])
        return
    for place, (encounter, fight) in enumerate(fought):
        if place:
            click.echo()
        print_heading(encounter, fight.driver.seed)
        print_lines(Narrator.of(fight, short=short).lines(fight.events))
        click.echo()
        print_fighters(fight)
    if len(fought) < len(files):
        click.echo(f"\nThe party gets no further than fight {len(fought)} of {len(files)}.")
