"""The rows that a fight can be in between steps, and where a step leads from many at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fracas.odds.exact.budget import too_large
from fracas.odds.exact.bulk.arrays import CELL, MOST_ROWS, Array, Growing, Index
from fracas.odds.exact.bulk.moves import MoveTable, grades_of, widened
from fracas.odds.exact.bulk.rows import MOST_HARM, SCENE, Layout, Scene

MID_TURN, IN_ROUND, OPENS_ROUND, END = range(4)


class Reach(NamedTuple):
    """The chance that a step from each of some positions comes to a lesson with counters."""

    positions: Array
    lessons: Array
    chances: Array


class Step(NamedTuple):
    """The `matrix` has a row for each source, and a column for each position.

    It adds up so many `branches`.
    """

    matrix: csr_array
    branches: int
    reaches: list[Reach]


class PositionIndex(Index):
    """Numbers positions, from 0 for the first. Of an end, only the scene is kept."""

    def __init__(self, layout: Layout) -> None:
        first = widened(layout.first)
        super().__init__(len(first))
        self.layout = layout
        self._kinds = Growing(np.int8)
        self.numbers(np.array([first], CELL))

    def kinds(self, rows: Array) -> Array:
        self._kinds.extend([*map(_kind, self.layout.values[len(self._kinds) :])])
        return self._kinds.array.take(rows[:, SCENE])

    def scene(self, position: int) -> Scene:
        scene: Scene = self.layout.values[self.array[position, SCENE]]
        return scene

    def step(self, moves: MoveTable, sources: Array, floors: Array) -> Step:
        """Follow each source's branches through the stages, down to the chance in `floors`."""
        rows = self.array[sources]
        if np.abs(rows[:, self.layout.amounts], dtype=int).max() > MOST_HARM:
            raise too_large()
        origins, chances = np.arange(len(sources), dtype=np.int32), np.ones(len(sources))
        arrivals, reaches = [], []
        while True:
            grades = grades_of(floors.take(origins) / chances)
            lessons = moves.lessons(rows, grades)
            who, lesson, chance = _where(moves.have_counters(lessons), origins, lessons, chances)
            reaches.append(Reach(sources.take(who), lesson, chance))

            rows, places, shares = moves.follow(rows, lessons, grades)
            origins, chances = origins.take(places), chances.take(places) * shares
            over = self.kinds(rows) != MID_TURN
            if over.any() or not len(rows):
                who, reached, chance = _where(over, origins, rows, chances)
                reached[self.kinds(reached) == END, SCENE + 1 :] = 0
                arrivals.append((chance, who, self.numbers(reached)))
                origins, rows, chances = _where(~over, origins, rows, chances)
            if not len(rows):
                chance, who, to = map(np.concatenate, zip(*arrivals, strict=True))
                matrix = csr_array((chance, (who, to)), (len(sources), MOST_ROWS))
                return Step(matrix, len(chance), reaches)


def _where(kept: Array, *arrays: Array) -> list[Array]:
    places = np.flatnonzero(kept)
    return [array.take(places, 0) for array in arrays]


def _kind(value: object) -> int:
    if not isinstance(value, Scene) or value.progress is not None:
        return MID_TURN
    if value.field.outcome is not None:
        return END
    return IN_ROUND if value.field.phase == "in round" else OPENS_ROUND
