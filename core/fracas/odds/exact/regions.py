"""Things that hold for a range of each fighter's harm, and finding those that hold now.

In bulk/, each column of a row takes the place of a fighter's harm, here and in tracking.py.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Generic, TypeVar

T = TypeVar("T")

Harms = tuple[int, ...]
"""Each fighter's harm."""

Region = tuple[tuple[float, float], ...]
"""The least and the most harm, for each fighter."""

_ANY = -inf, inf


def everywhere(fighters: int) -> Region:
    return (_ANY,) * fighters


def narrowed(region: Region) -> list[int]:
    """Return the places at which a region has a limit."""
    return [place for place, ends in enumerate(region) if ends != _ANY]


class Regions(Generic[T]):
    """A value for each of some regions, which may overlap. `new` makes it on first use."""

    __slots__ = ("_bits", "_narrowed", "_new", "_regions", "_values")

    def __init__(self, new: Callable[[], T]) -> None:
        self._new = new
        self._values: dict[Region, T] = {}
        self._regions: list[tuple[Region, T]] = []
        self._narrowed: set[int] = set()
        # For a fighter and a harm: a bit for each region that allows it, and how many were tried.
        self._bits: dict[tuple[int, int], tuple[int, int]] = {}

    def __getitem__(self, region: Region) -> T:
        if region not in self._values:
            self._values[region] = self._new()
            self._regions.append((region, self._values[region]))
            self._narrowed.update(narrowed(region))
        return self._values[region]

    def around(self, harms: Harms) -> list[tuple[Region, T]]:
        """Return the regions that hold these harms, each with its value."""
        bits = (1 << len(self._regions)) - 1
        for fighter in self._narrowed:
            bits &= self._allowing(fighter, harms[fighter])
        found = []
        while bits:
            lowest = bits & -bits
            found.append(self._regions[lowest.bit_length() - 1])
            bits ^= lowest
        return found

    def _allowing(self, fighter: int, harm: int) -> int:
        bits, tried = self._bits.get((fighter, harm), (0, 0))
        if tried < len(self._regions):
            for place, (region, _) in enumerate(self._regions[tried:], tried):
                least, most = region[fighter]
                if least <= harm <= most:
                    bits |= 1 << place
            self._bits[fighter, harm] = bits, len(self._regions)
        return bits
