"""How a side's chance changes with two things at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from attrs import asdict, evolve, frozen

from fracas import limits
from fracas.engine import new_seed
from fracas.errors import InputError, LimitError
from fracas.loading import Encounter
from fracas.odds.balancing import (
    DEFAULT_TARGET,
    Balance,
    Value,
    all_alike,
    balance,
    checked_values,
    no_change_note,
)
from fracas.odds.estimation import Settings
from fracas.schema.names import fold


@frozen
class Sweep:
    """A grid of odds. Each of the `rows` is the curve at one of the `values` of `vary`."""

    vary: str
    values: tuple[Value, ...]
    rows: tuple[Balance, ...]
    complete: bool = True

    def to_json(self) -> dict[str, Any]:
        """Return the same as plain data."""
        return asdict(self)


def sweep(
    encounter: Encounter,
    vary: Mapping[str, Iterable[Value]],
    *,
    side: str | None = None,
    target: float = DEFAULT_TARGET,
    **settings: Unpack[Settings],
) -> Sweep:
    """Do as `balance` for two things, such as `{"Orc.count": [2, 4], "Orc.skill": [6, 7, 8]}`.

    The first gives the rows of the grid, and the second its columns.
    """
    if len({*map(fold, vary)}) != 2:
        raise InputError("a sweep varies two different things")
    (down, rows), (across, columns) = (
        (name, checked_values(encounter, name, values)) for name, values in vary.items()
    )
    if len(rows) * len(columns) > limits.SWEEP_CELLS:
        raise LimitError(f"a grid may have at most {limits.SWEEP_CELLS:,} cells")
    if settings.get("seed") is None:
        settings["seed"] = new_seed()
    curves: list[Balance] = []

    def grid(found: Sequence[Balance], complete: bool) -> Sweep:
        return Sweep(down, tuple(rows[: len(found)]), tuple(found), complete)

    if watch := settings.get("watch"):
        settings["watch"] = lambda curve: watch(grid([*curves, curve], False))
    for value in rows:
        varied = encounter.vary(down, value)
        curves.append(balance(varied, across, columns, side=side, target=target, **settings))
    if all_alike([row.curve for row in curves]):
        curves = [evolve(row, notes=(*row.notes, no_change_note(down))) for row in curves]
    return grid(curves, True)
