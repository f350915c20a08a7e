"""`fracas balance`: the number that makes a fight as hard as wanted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from math import prod
from pathlib import Path
from typing import Unpack

import click

from fracas import limits, odds
from fracas.cli import options
from fracas.cli.odds_options import deliver, shared_options, work_out
from fracas.cli.output import refuse_overwrite, warn_about
from fracas.cli.parameters import EncounterName
from fracas.errors import InputError, LimitError
from fracas.loading import Library, load_encounter
from fracas.odds import DEFAULT_TARGET, Balance, Settings, Sweep
from fracas.schema import quote

_NUMBER = r"\s*([+-]?[0-9]{1,12}(?:\.[0-9]{1,6})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.{_NUMBER}(?::{_NUMBER})?)?")


@click.command()
@click.argument("file", type=EncounterName())
@click.option(
    "--vary",
    required=True,
    multiple=True,
    metavar="WHAT=VALUES",
    help="A count, a stat or an option of the rules, and what to try: Orc.count=1..12, "
    "Ogre.mr=20..80:10, rolling.dice=2d6,1d12. Give it twice for a grid.",
)
@click.option("--side", metavar="SIDE", help="Whose chance to aim at; the first side unless given.")
@click.option(
    "--target",
    default=str(DEFAULT_TARGET),
    metavar="CHANCE",
    help=f"The chance of a win to aim at, such as 0.5 or 50%; {DEFAULT_TARGET} unless given.",
)
@options.ruleset_option
@options.house_rule_option
@shared_options
def balance(
    file: str,
    vary: Sequence[str],
    side: str | None,
    target: str,
    ruleset: str | None,
    house_rules: Sequence[str],
    report: Path | None,
    force: bool,
    as_json: bool,
    library: Library,
    **settings: Unpack[Settings],
) -> None:
    """Vary a number, and find where the odds come nearest a target.

    FILE is an encounter, or a sample such as "ambush".
    """
    if report is not None:
        refuse_overwrite(report, force)
    if len(vary := [*dict.fromkeys(vary)]) > 2:
        raise InputError("give --vary once for a curve, or twice for a grid")
    varied, aim = dict(map(_varied, vary)), _chance(target)
    encounter = load_encounter(file, ruleset, house_rules=house_rules, library=library)
    warn_about([encounter])

    def find() -> Balance | Sweep:
        if vary[1:]:
            return odds.sweep(encounter, varied, side=side, target=aim, **settings)
        ((path, values),) = varied.items()
        return odds.balance(encounter, path, values, side=side, target=aim, **settings)

    runs = prod(map(len, varied.values()))
    is_sketched = settings.get("within") or not (settings.get("fights") or as_json)
    result = work_out(find, settings, as_json, 2 + runs / 6 if is_sketched else runs)
    deliver(result, as_json, report, force)


def _varied(text: str) -> tuple[str, list[float | str]]:
    path, _, written = text.rpartition("=")
    if not path:
        raise InputError("--vary needs a name and its values, such as Orc.count=1..12")
    values = (value for part in written.split(",") for value in _values(part))
    return path.strip(), [*dict.fromkeys(values)]


def _values(text: str) -> Sequence[float | str]:
    """Read a number, FIRST..LAST with an optional :STEP, or a word such as an option takes."""
    if ".." not in text and re.search("[a-zA-Z]", text):
        return [{"true": True, "false": False}.get(text.strip().lower(), text.strip())]
    if not (match := _RANGE.fullmatch(text)):
        raise InputError(f"--vary cannot read {quote(text)}: write 1..12, or 10..50:5, or 2,4,8")
    first, last, step = Decimal(match[1]), Decimal(match[2] or match[1]), Decimal(match[3] or 1)
    if not step:
        raise InputError("--vary needs a step that is not 0")
    step = step.copy_sign(last - first)
    count = int((last - first) / step) + 1
    if count > limits.BALANCE_VALUES:
        raise LimitError(
            f"--vary gives {count:,} values, and the limit is {limits.BALANCE_VALUES}: "
            "add a step, as in 10..500:10"
        )
    values = (first + step * place for place in range(count))
    return [float(value) if value % 1 else int(value) for value in values]


def _chance(text: str) -> float:
    if match := re.fullmatch(r"\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", text):
        chance = float(match[1]) / (100 if match[2] else 1)
        if chance <= 1:
            return chance
    raise InputError(f"--target cannot be {quote(text)}: write a chance, such as 0.8 or 80%")
