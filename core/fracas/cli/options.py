"""The flags and arguments that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from fracas import limits
from fracas.cli.output import reserve_stdout, warn
from fracas.cli.parameters import NumberOption

if TYPE_CHECKING:
    from fracas.loading import Library
    from fracas.table import Game


def open_save(file: str, library: Library) -> Game:
    """Open the saved fight that an argument names, and print its warnings."""
    from fracas.table import Game

    game = Game.load(file, library)
    for warning in game.warnings:
        warn(warning)
    return game


def _library(_: click.Context, __: click.Parameter, files: tuple[Path, ...]) -> Library:
    from fracas.loading import Library

    return Library(plugin_files=files)


def _json(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    if wanted:
        reserve_stdout(context)
    return wanted


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_json, help="Print one JSON document."
)
seed_option = click.option(
    "--seed",
    cls=NumberOption,
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help="The same seed gives the same dice.",
)
rounds_option = click.option(
    "--rounds",
    cls=NumberOption,
    type=click.IntRange(1, limits.ROUNDS),
    metavar="N",
    help="Stop after round N; a fight still going is unresolved.",
)
ruleset_option = click.option(
    "--ruleset", "-r", metavar="NAME|PATH", help="Use these rules in place of the encounter's."
)
house_rule_option = click.option(
    "--house-rule",
    "house_rules",
    multiple=True,
    metavar="NAME",
    help="Add a house rule, such as basic.minions.",
)
library_option = click.option(
    "--plugin",
    "library",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_library,
    metavar="FILE.py",
    help="Load a one-file plugin. This runs its code.",
)
rest_option = click.option("--rest", is_flag=True, help="Let the party rest between fights.")
force_option = click.option("--force", is_flag=True, help="Replace a file that is in the way.")
