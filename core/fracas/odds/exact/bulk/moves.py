"""Takes many rows through a stage at once, from the lessons of the few that differ to it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from fracas.odds.exact.bulk.arrays import CELL, CELLS_IN_A_WORD, Array, Growing, Index
from fracas.odds.exact.bulk.learning import Learner, Lesson
from fracas.odds.exact.bulk.rows import MOST_VALUES, SCENE, Row
from fracas.odds.tally import Counters

# Chances are graded by their power of two: grade n is from 1 in 2**n to twice that.
_GRADES = 48
_ALL_BITS = -1
_WORK_OF_A_MOVE = 1 / 2_000
_WORK_OF_A_LESSON = 1 / 4
_BYTES_IN_A_LESSON = 500


class Branches(NamedTuple):
    """Rows after a stage, each with the place of the row that it came from, and its chance."""

    rows: Array
    origins: Array
    chances: Array


class MoveTable:
    """A *case* is a row with all that its stage does not read blanked out. Each has a lesson."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.budget = learner, learner.driver.budget
        self.width = len(widened(learner.layout.first))
        self._masks = np.zeros((MOST_VALUES, self.width), CELL)
        self._masks[:, SCENE] = _ALL_BITS
        self._cases = Index(self.width)
        # For each case: the grade that it is learnt to, and its lesson.
        self._learnt, self._lessons = Growing(np.int8), Growing(np.int32)
        # For each lesson: its first move, how many reach each grade, and its counters.
        self._starts, self._counts = Growing(np.int32), Growing(np.int32, _GRADES)
        self._counting = Growing(bool)
        self.counters: list[Sequence[Counters]] = []
        # For each move, with a lesson's likeliest first.
        self._chances, self._added = Growing(float), Growing(CELL, self.width)

    def lessons(self, rows: Array, grades: Array) -> Array:
        """Return each row's lesson, having it learnt down to that row's grade."""
        while True:
            cases = self._cases.numbers(rows & self._masks.take(rows[:, SCENE], 0))
            new = len(self._cases) - len(self._learnt)
            self._learnt.extend(np.full(new, -1))
            self._lessons.extend(np.zeros(new))
            wanting = np.flatnonzero(self._learnt.array.take(cases) < grades)
            if not len(wanting):
                return self._lessons.array.take(cases)
            wanting = wanting[np.argsort(-grades[wanting], kind="stable")]
            keenest = wanting[np.unique(cases[wanting], return_index=True)[1]]
            self._learn(cases[keenest], rows[keenest], grades[keenest])
            if not self._widen_masks():
                return self._lessons.array.take(cases)

    def have_counters(self, lessons: Array) -> Array:
        return self._counting.array.take(lessons)

    def follow(self, rows: Array, lessons: Array, grades: Array) -> Branches:
        """Return the branches of each row's lesson, down to its grade."""
        counts = self._counts.array.ravel().take(lessons * _GRADES + grades)
        origins = np.repeat(np.arange(len(rows), dtype=np.int32), counts)
        self.budget.spend(1 + len(origins) * _WORK_OF_A_MOVE)
        offsets = self._starts.array.take(lessons) - (counts.cumsum() - counts)
        moves = offsets.take(origins) + np.arange(len(origins))
        after = rows.take(origins, 0)
        after += self._added.array.take(moves, 0)
        return Branches(after, origins, self._chances.array.take(moves))

    def _learn(self, cases: Array, rows: Array, grades: Array) -> None:
        self.budget.spend(len(cases) * _WORK_OF_A_LESSON)
        width = self.learner.layout.width
        asked = zip(rows[:, :width].tolist(), np.ldexp(1.0, -grades).tolist(), strict=True)
        lessons = [self.learner.learn(tuple(row), least) for row, least in asked]
        self._learnt.array[cases] = np.where([each.whole for each in lessons], _GRADES, grades)
        self._lessons.array[cases] = len(self._starts) + np.arange(len(cases))
        self._keep(lessons)

    def _keep(self, lessons: Sequence[Lesson]) -> None:
        sizes = np.array([len(lesson.moves) for lesson in lessons])
        owners = np.repeat(np.arange(len(lessons)), sizes)
        chances = np.array([chance for lesson in lessons for chance in lesson.moves.values()])
        width = self.learner.layout.width
        added = np.zeros((len(chances), self.width), CELL)
        cells = chain.from_iterable(move for lesson in lessons for move in lesson.moves)
        added[:, :width] = np.fromiter(cells, CELL).reshape(-1, width)
        order = np.lexsort((-chances, owners))
        counts = np.zeros((len(lessons), _GRADES), np.int32)
        np.add.at(counts, (owners, grades_of(chances)), 1)
        self._starts.extend(len(self._chances) + sizes.cumsum() - sizes)
        self._counts.extend(counts.cumsum(1))
        self._chances.extend(chances[order])
        self._added.extend(added[order])
        self._counting.extend([bool(lesson.counters) for lesson in lessons])
        self.budget.hold(len(lessons) * _BYTES_IN_A_LESSON + added.nbytes + chances.nbytes)
        self.counters += [lesson.counters for lesson in lessons]

    def _widen_masks(self) -> bool:
        """Keep the columns that stages turn out to read, and say whether there were any more."""
        wider = [s for s, read in self.learner.read.items() if len(read) != self._masks[s, -1]]
        for scene in wider:
            self._masks[scene, [*self.learner.read[scene]]] = _ALL_BITS
            self._masks[scene, -1] = len(self.learner.read[scene])  # So all its cases are new.
        return bool(wider)


def widened(row: Row) -> Row:
    """Fill a row out to whole words, with at least one more cell.

    In a mask, the last cell counts the columns that it keeps, so a wider mask makes new cases.
    """
    return (*row, *[_ALL_BITS] * (CELLS_IN_A_WORD - len(row) % CELLS_IN_A_WORD))


def grades_of(chances: Array) -> Array:
    grades: Array = 1 - np.frexp(chances)[1]
    return grades.clip(0, _GRADES - 1, out=grades)
