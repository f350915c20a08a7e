"""Who is still standing, and where. The ground is a line; those at one point are engaged."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

from fracas.engine.fighter import Fighter
from fracas.engine.store import Store

Fighters = tuple[Fighter, ...]

_index = attrgetter("index")

# A list of foes for each side of a huge free-for-all would fill the memory.
_SIDES_WORTH_CACHING = 50


class Field(Store):
    """The fighters, with lists of the standing kept up to date so that no turn has to search."""

    __slots__ = (
        "_crowds",
        "_foes",
        "_named",
        "_places",
        "_standing",
        "awaited",
        "fighters",
        "scattered",
        "sides",
        "sides_left",
    )

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        self.stored = {}
        self.fighters = tuple(fighters)
        self.reindex()

    def reindex(self) -> None:
        """Rebuild the lists, after a change that `remove_standing` and `relocate` miss."""
        standing: dict[str, list[Fighter]] = {}
        sides_left = set()
        self._crowds: dict[int, int] = {}
        self.awaited: list[Fighter] = []  # Reinforcements who are still on the way.
        for fighter in self.fighters:
            side = standing.setdefault(fighter.side, [])
            if not fighter.out:
                sides_left.add(fighter.side)
                self._crowds[fighter.position] = self._crowds.get(fighter.position, 0) + 1
                if fighter.arrives_in:
                    self.awaited.append(fighter)
                else:
                    side.append(fighter)
        self._standing = {side: tuple(members) for side, members in standing.items()}
        self._foes: dict[str, Fighters] = {}
        self._named: dict[str, Fighter] = {}
        self._places: dict[tuple[str, int], Fighters] = {}
        self.sides = tuple(standing)
        self.sides_left = len(sides_left)
        self.scattered = len(self._crowds) > 1

    def remove_standing(self, fighter: Fighter) -> None:
        side = self._standing[fighter.side]
        if fighter.arrives_in:
            self.reindex()
            return
        left = self._standing[fighter.side] = _without(side, fighter)
        for other, foes in self._foes.items():
            if other != fighter.side:
                self._foes[other] = left if foes is side else _without(foes, fighter)
        self._count(fighter.position, -1)
        if self._places:
            self._leave(fighter)
        if len(side) == 1:  # The side may still have some on the way.
            self.sides_left = len({each.side for each in self.fighters if not each.out})

    def relocate(self, fighter: Fighter, position: int) -> None:
        if self._places and fighter.standing:
            self._leave(fighter)
            there = self._places.get((fighter.side, position), ())
            place = bisect_left(there, fighter.index, key=_index)
            self._places[fighter.side, position] = (*there[:place], fighter, *there[place:])
        if not fighter.out:
            self._count(fighter.position, -1)
            self._count(position, 1)
        fighter.position = position

    def _count(self, position: int, change: int) -> None:
        """Keep `scattered` just what `reindex` would make it, since rules read it."""
        if crowd := self._crowds.pop(position, 0) + change:
            self._crowds[position] = crowd
        self.scattered = len(self._crowds) > 1

    def _leave(self, fighter: Fighter) -> None:
        place = fighter.side, fighter.position
        if left := _without(self._places.pop(place), fighter):
            self._places[place] = left

    def fighter(self, name: str) -> Fighter:
        """Return the fighter with this name."""
        if not self._named:
            self._named = {fighter.name: fighter for fighter in self.fighters}
        return self._named[name]

    def standing(self, side: str | None = None) -> Sequence[Fighter]:
        """Return those who are still fighting, on one side or on all, in the order listed."""
        if side is None:
            return [f for f in self.fighters if not f.out and not f.arrives_in]
        return self._standing[side]

    def rank(self, fighter: Fighter) -> int:
        """Say how many of a fighter's side are standing and are listed before them."""
        return bisect_left(self._standing[fighter.side], fighter.index, key=_index)

    def foes(self, fighter: Fighter, within: int | None = None) -> Sequence[Fighter]:
        """Return the standing fighters of all other sides, or only those within a distance."""
        if self.scattered and within is not None:
            return self._foes_near(fighter, within)
        return self._foes.get(fighter.side) or self._list_foes(fighter.side)

    def _list_foes(self, side: str) -> Fighters:
        others = self._standing.copy()
        others.pop(side, None)
        foes = _merged([*others.values()])
        if len(self._standing) < _SIDES_WORTH_CACHING:
            self._foes[side] = foes
        return foes

    def _foes_near(self, fighter: Fighter, within: int) -> Fighters:
        groups = self._by_place().items()
        side, here = fighter.side, fighter.position
        return _merged([g for (s, at), g in groups if s != side and abs(at - here) <= within])

    def _by_place(self) -> dict[tuple[str, int], Fighters]:
        """Return the standing by side and position. Most fights never need to know."""
        if not self._places:
            places: dict[tuple[str, int], list[Fighter]] = {}
            for fighter in self.standing():
                places.setdefault((fighter.side, fighter.position), []).append(fighter)
            self._places = {place: tuple(group) for place, group in places.items()}
        return self._places

    def allies(self, fighter: Fighter, within: int | None = None) -> Sequence[Fighter]:
        """Return the others standing on a fighter's side, or only those within a distance."""
        return [
            ally
            for ally in self._standing[fighter.side]
            if ally is not fighter and (within is None or self.distance(fighter, ally) <= within)
        ]

    def friends(self, fighter: Fighter, within: int | None = None) -> Sequence[Fighter]:
        """Do as `allies`, but count the fighter too, and those who are down but not dead."""
        return [
            each
            for each in self.fighters
            if each.side == fighter.side and (each.standing or each.dying)
            if within is None or self.distance(fighter, each) <= within
        ]

    def distance(self, fighter: Fighter, other: Fighter) -> int:
        """Say how far apart two fighters are."""
        return abs(fighter.position - other.position)

    def gap(self, fighter: Fighter) -> int | None:
        """Say how far off the nearest foe is: 0 when engaged, and None if no foe is standing."""
        if not self.scattered:
            return 0 if self.foes(fighter) else None
        return self._nearest_foe(fighter.side, fighter.position)

    def _nearest_foe(self, side: str, here: int) -> int | None:
        return min([abs(at - here) for s, at in self._by_place() if s != side], default=None)


def _without(group: Fighters, fighter: Fighter) -> Fighters:
    place = group.index(fighter)
    return group[:place] + group[place + 1 :]


def _merged(groups: Sequence[Fighters]) -> Fighters:
    """Return everyone in some groups, in the order listed."""
    return groups[0] if len(groups) == 1 else tuple(sorted(chain(*groups), key=_index))
