"""How a side's chance changes with one number, and which value comes nearest a target."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import inf, isclose
from typing import Any, Unpack

from attrs import Factory, asdict, define, frozen

from fracas import limits
from fracas.engine import new_seed
from fracas.errors import InputError, LimitError
from fracas.loading import Encounter
from fracas.odds.assumptions import describe_orders
from fracas.odds.estimation import Settings, estimate
from fracas.odds.intervals import Chance, Mean
from fracas.odds.results import Odds, Orders
from fracas.odds.simulation.batches import shared_executor
from fracas.odds.start import find_side

DEFAULT_TARGET = 0.8
_SKETCH = 0.08
_ROUNDING = 1e-9

Value = Any
"""A number, or for an option of the rules, perhaps a word, dice or a boolean."""


@frozen
class Point:
    """The odds at one value. `fights` is None where they are exact."""

    value: Value
    method: str
    fights: int | None
    wins: Mapping[str, Chance]
    clean_wins: Mapping[str, Chance]
    draw: Chance
    unresolved: Chance
    rounds: Mean | None


@frozen(kw_only=True)
class Balance:
    """A curve of odds. `best` is the value at which `side` wins most nearly `target` of fights."""

    title: str
    ruleset: str
    vary: str
    side: str
    target: float
    best: Value
    curve: tuple[Point, ...]
    health: str | None
    seed: int | None
    round_limit: int | None
    tactics: tuple[Orders, ...]
    notes: tuple[str, ...]
    cautions: tuple[str, ...] = ()
    complete: bool = True

    @property
    def nearest(self) -> Point:
        """The odds at the best value."""
        return next(point for point in self.curve if point.value == self.best)

    def to_json(self) -> dict[str, Any]:
        """Return the same as plain data."""
        return asdict(self)


def balance(
    encounter: Encounter,
    vary: str,
    values: Iterable[Value],
    *,
    side: str | None = None,
    target: float = DEFAULT_TARGET,
    **settings: Unpack[Settings],
) -> Balance:
    """Find the odds, as `estimate` does, at each value of something such as "Orc.count".

    `side` is the first listed, unless given. With `within`, the curve is only sketched, and that
    precision goes to the values that could be nearest the target.
    """
    side = encounter.sides[0] if side is None else find_side(encounter, side)
    if not 0 <= target <= 1:
        raise InputError("the target is a chance from 0 to 1, such as 0.8")
    values = checked_values(encounter, vary, values)
    if settings.get("seed") is None:
        settings["seed"] = new_seed()
    drawing = _Drawing(encounter, vary, side, target, settings)
    within = settings.get("within")
    # A sketch is many small jobs, which are not worth a pool of workers each.
    with shared_executor(
        settings.get("jobs", 1) if within else 1, settings.get("executor")
    ) as pool:
        settings["executor"] = pool
        precision = within and max(within, _SKETCH)
        for value in values:
            drawing.find(value, precision)
        # Asked now, while every value has had the same dice.
        drawing.is_flat = all_alike([[point] for point in drawing.curve])
        while within and precision and precision > within:
            precision = max(within, precision / 2)
            while (value := drawing.next_to_refine(precision)) is not None:
                drawing.find(value, precision)
    return drawing.result(complete=True)


def checked_values(encounter: Encounter, vary: str, values: Iterable[Value]) -> list[Value]:
    """Refuse what cannot be tried, before it has cost a long wait."""
    values = list(islice(values, limits.BALANCE_VALUES + 1))
    if not 1 <= len(values) <= limits.BALANCE_VALUES:
        raise LimitError(f"give from 1 to {limits.BALANCE_VALUES} values to try")
    words = [value for value in values if isinstance(value, str | bool)]
    numbers = sorted(value for value in values if not isinstance(value, str | bool))
    for value in (*words, *numbers[:1], *numbers[-1:]):
        encounter.vary(vary, value)
    return values


def in_words(values: Iterable[Value]) -> bool:
    """Say whether these are choices with no order, and not numbers along a scale."""
    return any(isinstance(value, str | bool) for value in values)


def all_alike(curves: Sequence[Sequence[Point]]) -> bool:
    """Say whether there are several curves, and all have the same figures."""
    first, *others = ([x for point in curve for x in _figures(point)] for curve in curves)
    return bool(others) and all(
        len(other) == len(first)
        and all(isclose(a, b, abs_tol=_ROUNDING) for a, b in zip(first, other, strict=True))
        for other in others
    )


def no_change_note(vary: str) -> str:
    return f"Varying {vary} changes nothing here: every value tried gives the same odds."


def _worth(odds: Odds) -> float:
    """How many fights an estimate rests on. No number of them beats exact odds."""
    return odds.fights or inf


def _figures(point: Point) -> list[float]:
    chances = (*point.wins.values(), *point.clean_wins.values(), point.draw, point.unresolved)
    return [*(chance.p for chance in chances), point.rounds.mean if point.rounds else 0]


@define
class _Drawing:
    """A curve as it is found."""

    encounter: Encounter
    vary: str
    side: str
    target: float
    settings: Settings
    is_flat: bool = False
    _found: dict[Value, Odds] = Factory(dict)
    _precisions: dict[Value, float | None] = Factory(dict)

    @property
    def curve(self) -> tuple[Point, ...]:
        return tuple(_point(value, odds) for value, odds in self._found.items())

    def find(self, value: Value, precision: float | None) -> None:
        watch = self.settings.get("watch")

        def keep(odds: Odds) -> None:
            # A value that is being refined starts again, and at first knows less than it did.
            if value not in self._found or _worth(odds) >= _worth(self._found[value]):
                self._found[value] = odds
            if watch:
                watch(self.result(complete=False))

        settings = self.settings | {"within": precision, "watch": watch and keep}
        keep(odds := estimate(self.encounter.vary(self.vary, value), **settings))
        self._precisions[value] = precision
        if odds.method == "simulation":
            self.settings["method"] = "simulate"  # The next value is most likely too large as well.

    def next_to_refine(self, precision: float) -> Value | None:
        """Return the nearest value that could be the nearest of all, and is not yet this sure."""
        chances = {value: odds.wins[self.side] for value, odds in self._found.items()}
        at_worst = min(max(c.high - self.target, self.target - c.low) for c in chances.values())
        open_values = (
            value
            for value, chance in chances.items()
            if self._found[value].fights and self._precisions[value] != precision
            if max(chance.low - self.target, self.target - chance.high) < at_worst
        )
        return min(open_values, key=self._distance, default=None)

    def result(self, complete: bool) -> Balance:
        chances = [odds.wins[self.side].p for odds in self._found.values()]
        notes, last = self.encounter.notes, [*self._found.values()][-1]
        if self.is_flat:
            notes += (no_change_note(self.vary),)
        elif complete and not min(chances) <= self.target <= max(chances):
            where = "above" if self.target < min(chances) else "below"
            more = "others" if in_words(self._found) else "a wider range"
            notes += (f"Every value leaves {self.side} {where} the target: try {more}.",)
        return Balance(
            title=self.encounter.title,
            ruleset=self.encounter.ruleset.name,
            vary=self.vary,
            side=self.side,
            target=self.target,
            best=min(self._found, key=self._distance),
            curve=self.curve,
            health=last.health,
            seed=last.seed,
            round_limit=last.round_limit,
            tactics=describe_orders(self.encounter),
            notes=notes,
            cautions=self.encounter.cautions,
            complete=complete,
        )

    def _distance(self, value: Value) -> float:
        return abs(self._found[value].wins[self.side].p - self.target)


def _point(value: Value, odds: Odds) -> Point:
    return Point(
        value,
        odds.method,
        odds.fights,
        odds.wins,
        odds.clean_wins,
        odds.draw,
        odds.unresolved,
        odds.rounds.mean,
    )
