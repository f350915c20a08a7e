"""A list and a dict, for millions of rows at a time."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from fracas.odds.exact.budget import too_large

Array = NDArray[Any]

CELL = np.int16
CELLS_IN_A_WORD = 4
_SLOT_BITS = 23
MOST_ROWS = 2**_SLOT_BITS // 2
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Growing:
    """An `array` that can be extended. `shape` is that of one entry."""

    def __init__(self, dtype: DTypeLike, *shape: int) -> None:
        self.array = self._room = np.zeros((0, *shape), dtype)

    def __len__(self) -> int:
        return len(self.array)

    def extend(self, entries: ArrayLike) -> None:
        start, stop = len(self), len(self) + len(entries := np.asarray(entries))
        if stop > len(self._room):
            self._room = np.zeros((2 * stop, *self._room.shape[1:]), self._room.dtype)
            self._room[:start] = self.array
        if stop > start:
            self._room[start:stop] = entries
        self.array = self._room[:stop]


class Index(Growing):
    """Distinct rows, up to `MOST_ROWS`, in a hash table. A row is a whole number of words."""

    def __init__(self, width: int) -> None:
        super().__init__(CELL, width)
        self._slots = np.full(2**_SLOT_BITS, -1, np.int32)

    def numbers(self, rows: Array) -> Array:
        """Return the place of each row in `array`, adding those that are new."""
        mixed = np.zeros(len(rows), np.uint64)
        for word in _words(rows):
            mixed ^= word ^ (mixed >> np.uint64(32))
            mixed *= _MIXER
        return self._probe(rows, (mixed >> np.uint64(64 - _SLOT_BITS)).astype(np.intp))

    def _probe(self, rows: Array, slots: Array) -> Array:
        found: Array = self._slots.take(slots)
        if len(free := np.flatnonzero(found < 0)):
            claimed, first = np.unique(slots[free], return_index=True)
            self._slots[claimed] = len(self) + np.arange(len(claimed))
            self.extend(rows[free[first]])
            if len(self) > MOST_ROWS:
                raise too_large()
            found[free] = self._slots[slots[free]]
        differs = np.zeros(len(rows), bool)
        for held, word in zip(_words(self.array.take(found, 0)), _words(rows), strict=True):
            differs |= held != word
        if len(others := np.flatnonzero(differs)):
            found[others] = self._probe(rows[others], (slots[others] + 1) % len(self._slots))
        return found


def _words(rows: Array) -> Array:
    return rows.view(np.uint64).T
