"""A fight as a row of small numbers, loaded so that a run of the rules shows which it reads.

The first column is the scene, which any rule may read unseen. Then come as many hits or wounds in
flight as there are fighters; and each fighter's harm, bearing and spent resources. Harm and
resources stand as they are. The other columns hold the number of a value.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Hashable
from itertools import count, islice
from typing import Any, NamedTuple

from attrs import Factory, frozen

from fracas.engine import Fight, Snapshot, restore, snapshot
from fracas.engine.fighter import Fighter, Spent
from fracas.engine.snapshots import FighterState
from fracas.odds.exact.budget import too_large
from fracas.odds.exact.bulk.freezing import Freezer, StartOver
from fracas.odds.exact.bulk.stand_ins import TrackedSpent, unread_fighter
from fracas.odds.exact.tracking import Tracked, Watch

Row = tuple[int, ...]
SCENE = 0
# Cells are of 16 bits, and must have room for all the wounds of a turn.
MOST_VALUES, MOST_HARM = 2**15, 2**11
# The parts of a `FighterState` after its harm. Its `spent` is left empty.
_PLACE, _BEARING = slice(1, 4), slice(4, None)
_UNWATCHED = Watch((), (), lambda _: None)


@frozen
class Needs:
    """What rows must hold, which grows with each `StartOver`.

    That is the `resources` that each fighter spends, and what rules read of hits and of wounds.
    """

    resources: defaultdict[int, list[str]] = Factory(lambda: defaultdict(list))
    hits: Freezer = Factory(Freezer)
    wounds: Freezer = Factory(Freezer)


class Scene(NamedTuple):
    """The turn's `progress`, and the `field`: a snapshot that has only each fighter's place.

    `affected` says who has any effect on them, which rules ask before they look at conditions.
    """

    progress: Any
    field: Any
    affected: tuple[bool, ...]


class Change(NamedTuple):
    """What a run did: the `values` that columns now stand for, and what others have gained."""

    values: dict[int, Hashable]
    gains: dict[int, int]


class Layout:
    """Puts rows into one fight, and reads off what the rules then do to it."""

    def __init__(self, fight: Fight, needs: Needs) -> None:
        self.fight, self.needs = fight, needs
        columns, each = count(SCENE + 1), len(fight.fighters)
        self.blows, self.harms, self.bearings = ([*islice(columns, each)] for _ in range(3))
        self.spent = [dict(zip(needs.resources[i], columns, strict=False)) for i in range(each)]
        self.width = next(columns)
        self.amounts = [*self.harms, *[at for spent in self.spent for at in spent.values()]]
        self.values: list[Any] = [None]
        self.numbers: dict[Hashable, int] = {None: 0}
        self._unread = unread_fighter(lambda fighter: self._pin(self.bearings[fighter.index]))
        self._row: Row = (0,) * self.width
        self._state: Snapshot
        self._watch = _UNWATCHED
        self._in_flight: dict[int, Hashable] = {}
        self.first = self.difference(self._row, self.change(None))

    def load(self, row: Row, watch: Watch) -> Any:
        """Put the fight in this state, and return its turn's progress.

        The `watch` learns of all that is read from now on, unless it has no numbers to watch.
        """
        fighters, (progress, field, affected) = self.fight.fighters, self.values[row[SCENE]]
        if row != self._row:  # A row is loaded once for each of its branches.
            pairs = zip(field.fighters, self.bearings, strict=True)
            states = [FighterState(0, *place, *self.values[row[at]]) for place, at in pairs]
            self._state = field._replace(fighters=tuple(states))
        self._row, self._watch, self._in_flight = row, watch, {}
        for fighter in fighters:
            fighter.__class__ = Fighter
        restore(self.fight, self._state)
        for fighter, harm, spent in zip(fighters, self.harms, self.spent, strict=True):
            fighter.harm, fighter.affected = self._amount(harm), affected[fighter.index]
            if spent:
                amounts: Any = TrackedSpent({name: self._amount(at) for name, at in spent.items()})
                fighter.spent = amounts
            fighter.__class__ = self._unread
        return progress

    def show(self, scene: int) -> None:
        """Put the fight in a scene, for a look at its outcome and at who is out."""
        self.load((scene, *self.first[SCENE + 1 :]), _UNWATCHED)

    def take(self, slot: int) -> Any:
        """Take a frozen hit or wound out of flight."""
        self._pin(column := self.blows[slot])
        self._in_flight[column] = None
        return self.values[self._row[column]]

    def put(self, slot: int, blow: Hashable) -> None:
        """Put a frozen hit or wound in a slot that is empty."""
        self._in_flight[self.blows[slot]] = blow

    def change(self, progress: Hashable) -> Change:
        """Return what has become of the fight since it was loaded."""
        fighters, gains = self.fight.fighters, {}
        touched = [fighter.index for fighter in fighters if type(fighter) is Fighter]
        for fighter, harm in zip(fighters, self.harms, strict=True):
            gains[harm] = self._gain(harm, fighter.harm)
            gains |= self._spending(fighter)
            fighter.__class__, fighter.spent = Fighter, Spent()
        state: Any = snapshot(self.fight)
        places = tuple([each[_PLACE] for each in state.fighters])
        values = {self.bearings[index]: state.fighters[index][_BEARING] for index in touched}
        affected = tuple(map(_is_affected, fighters))
        values[SCENE] = Scene(progress, state._replace(fighters=places), affected)
        return Change(values | self._in_flight, gains)

    def difference(self, row: Row, change: Change) -> Row:
        """Return what a change adds to each column of a row, numbering any new values."""
        added = [0] * self.width
        for column, gain in change.gains.items():
            added[column] = gain
        for column, value in change.values.items():
            number = self.numbers.setdefault(value, len(self.values))
            if number == len(self.values):
                self.values.append(value)
            added[column] = number - row[column]
        if len(self.values) > MOST_VALUES or max(map(abs, change.gains.values())) > MOST_HARM:
            raise too_large()
        return tuple(added)

    def _spending(self, fighter: Fighter) -> dict[int, int]:
        columns, spent = self.spent[fighter.index], fighter.spent
        amounts = spent.amounts if isinstance(spent, TrackedSpent) else spent
        if new := [name for name in amounts if name not in columns and amounts[name]]:
            self.needs.resources[fighter.index].extend(new)
            raise StartOver
        return {at: self._gain(at, amounts.get(name, 0)) for name, at in columns.items()}

    def _amount(self, column: int) -> Any:
        amount = self._row[column]
        return self._watch.number(column, 1, amount) if self._watch.harms else amount

    def _gain(self, column: int, now: Any) -> int:
        if type(now) is Tracked and now.follows(self._watch, column):
            return now.peek() - self._row[column]
        self._pin(column)
        return operator.index(now) - self._row[column]

    def _pin(self, column: int) -> None:
        if self._watch.harms:
            self._watch.narrow(column, self._row[column], self._row[column])


def _is_affected(fighter: Fighter) -> bool:
    if not fighter.affected:
        return False
    return bool(fighter.sheet.effects) or any(held.effect for held in fighter.conditions.values())
