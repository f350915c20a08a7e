"""`fracas compare`: the same fight under different rules."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

import click

from fracas import odds
from fracas.cli.odds_options import deliver, shared_options, work_out
from fracas.cli.output import refuse_overwrite, warn_about
from fracas.cli.parameters import EncounterName
from fracas.errors import InputError
from fracas.loading import Encounter, Library, load_encounter
from fracas.odds import Settings


@click.command()
@click.argument("file", type=EncounterName())
@click.option(
    "--ruleset",
    "-r",
    "rulesets",
    multiple=True,
    metavar="NAME|PATH",
    help="Rules to compare. The first is the base; one alone is set against the encounter's own.",
)
@click.option(
    "--house-rule",
    "house_rules",
    multiple=True,
    metavar="NAME",
    help="A house rule to try on the base, such as basic.minions. Each is tried on its own.",
)
@shared_options
def compare(
    file: str,
    rulesets: Sequence[str],
    house_rules: Sequence[str],
    report: Path | None,
    force: bool,
    as_json: bool,
    library: Library,
    **settings: Unpack[Settings],
) -> None:
    """Compare the odds under several rulesets, or with a house rule.

    FILE is an encounter, or a sample such as "ambush".
    """
    if report is not None:
        refuse_overwrite(report, force)
    encounters = _versions(file, rulesets, house_rules, library)
    warn_about(encounters.values())
    result = work_out(
        lambda: odds.compare(encounters, **settings), settings, as_json, len(encounters)
    )
    deliver(result, as_json, report, force)


def _versions(
    file: str, rulesets: Sequence[str], house_rules: Sequence[str], library: Library
) -> dict[str, Encounter]:
    if not rulesets and not house_rules:
        raise InputError("say what to compare: --ruleset A --ruleset B, or --house-rule NAME")
    sources = [*rulesets] if len(rulesets) > (not house_rules) else [None, *rulesets]
    versions: dict[str, Encounter] = {}
    for source in sources:
        encounter = load_encounter(file, source, library=library)
        name = encounter.ruleset.name
        versions[f"{name} ({len(versions) + 1})" if name in versions else name] = encounter
    base = next(iter(versions))
    for rule in house_rules:
        amended = load_encounter(file, sources[0], house_rules=[rule], library=library)
        versions[f"{base} + {rule}"] = amended
    return versions
