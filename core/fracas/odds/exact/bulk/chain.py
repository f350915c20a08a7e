"""The likely part of a fight's chain, and how chance flows through it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from fracas import limits
from fracas.odds.exact.budget import too_large
from fracas.odds.exact.bulk.arrays import MOST_ROWS, Array
from fracas.odds.exact.bulk.moves import MoveTable
from fracas.odds.exact.bulk.positions import END, IN_ROUND, OPENS_ROUND, PositionIndex, Reach
from fracas.odds.tally import Counters, added_up

# So many positions make arrays that stay in the processor's cache.
_AT_A_TIME = 1_000
# A position that is new gets this many times more visits than those that found it.
_YET_TO_COME = 3
# Its moves share out a position's visits, so with fewer than this for each, none would be kept.
_WORTH_A_STEP = 10
MOST_BYTES = 1_200_000_000
_WORK_OF_A_PRODUCT = 1 / 100_000
_TRACE = 1e-18


class Course(NamedTuple):
    """The mean `visits` to each position, and the chance of a result in each round.

    `going` is the chance of being in each position when the last round is over.
    """

    visits: Array
    lengths: list[float]
    going: Array


class LikelyChain:
    """The moves that a fight makes at least `least` times on average, by a guess at its `visits`.

    A bad guess only makes the chain larger, or leave out more. `matrix` has a row for each of
    `sources`, and a column for each position. `rounds` is how many may yet begin.
    """

    def __init__(
        self,
        moves: MoveTable,
        positions: PositionIndex,
        visits: Array,
        least: float,
        rounds: int | None,
    ) -> None:
        self.moves, self.positions, self.least = moves, positions, least
        self._is_timed = rounds is not None
        self.rounds = limits.DEFAULT_ROUNDS if rounds is None else rounds
        self._visits, self._inflow = np.zeros(MOST_ROWS), np.zeros(MOST_ROWS)
        self._visits[: len(visits)] = visits
        # For each position, the fewest rounds that are known to begin before it, if that matters.
        self._soonest = np.full(MOST_ROWS, 0 if rounds is None else rounds + 1, np.int32)
        self._soonest[0] = 0
        self._done = np.zeros(MOST_ROWS, bool)
        self._reaches: list[Reach] = []
        self.branches = self.bytes = 0
        steps: list[tuple[Array, csr_array]] = []
        sooner = True
        while sooner:  # A short cut may turn up after a position has had its step.
            steps += [(some, self._step(some)) for some in self._due()]
            sooner = self._is_timed and sum(self._pass_on_time(*step) for step in steps) > 0
        self.sources = np.concatenate([some for some, _ in steps])
        self.matrix: csr_array = vstack([block for _, block in steps], format="csr")
        self.matrix.resize(len(self.sources), len(positions))
        self.kinds = positions.kinds(positions.array)

    def _due(self) -> Iterator[Array]:
        """Yield positions that are worth a step, until those steps have found no more."""
        while True:
            known, kinds = slice(len(self.positions)), self.positions.kinds(self.positions.array)
            guess = self._guess(known)
            in_time = self._soonest[known] + (kinds == OPENS_ROUND) <= self.rounds
            worthy = (guess > _WORTH_A_STEP * self.least) & in_time & (kinds != END)
            if not len(due := np.flatnonzero(worthy & ~self._done[known])):
                return
            self._done[due] = True
            due = due[np.argsort(-guess[due], kind="stable")].astype(np.int32)
            yield from np.split(due, range(_AT_A_TIME, len(due), _AT_A_TIME))

    def _pass_on_time(self, sources: Array, block: csr_array) -> bool:
        """Note how soon the steps in a block arrive, and say whether any is sooner than known."""
        opening = self.positions.kinds(self.positions.array[sources]) == OPENS_ROUND
        arrivals = (self._soonest[sources] + opening).repeat(np.diff(block.indptr))
        sooner = arrivals < self._soonest[block.indices]
        np.minimum.at(self._soonest, block.indices[sooner], arrivals[sooner])
        return bool(sooner.any())

    def _guess(self, places: Array | slice, yet_to_come: float = _YET_TO_COME) -> Array:
        guess: Array = np.maximum(self._visits[places], yet_to_come * self._inflow[places])
        return guess

    def _step(self, sources: Array) -> csr_array:
        floors, known = self.least / self._guess(sources), self._guess(sources, 1)
        block, branches, reaches = self.positions.step(self.moves, sources, floors)
        np.add.at(self._inflow, block.indices, block.data * known.repeat(np.diff(block.indptr)))
        if self._is_timed:
            self._pass_on_time(sources, block)
        self._reaches += reaches
        self.branches += branches
        self.bytes += 2 * (block.data.nbytes + block.indices.nbytes)  # Stacking makes a copy.
        self.bytes += sum([array.nbytes for reach in reaches for array in reach])
        if self.bytes > MOST_BYTES:
            raise too_large()
        return block

    def flow(self, tail: float) -> Course:
        """Follow the fight round by round, until the last or until only a `tail` goes on."""
        size = len(self.kinds)
        visits, going = np.zeros(size), np.zeros(size)
        lengths: list[float] = []
        going[0] = 1
        onward, budget = self.matrix.T, self.moves.budget
        in_round, opens = self.kinds == IN_ROUND, self.kinds == OPENS_ROUND
        results = self._results()
        for _ in range(self.rounds + in_round[0]):
            if going.sum() < tail:
                return Course(visits, lengths, np.zeros(size))
            waiting, arrived = going, np.zeros(size)
            while waiting.sum() > max(_TRACE, tail / 1_000):
                budget.spend((self.matrix.nnz + size) * _WORK_OF_A_PRODUCT + 1)
                waiting = onward @ waiting[self.sources]
                arrived += waiting
                waiting *= in_round
            lengths.append(float(arrived[results].sum()))
            visits += going + arrived * ~opens
            going = arrived * opens
        return Course(visits, lengths, going)

    def _results(self) -> list[int]:
        ends = np.flatnonzero(self.kinds == END).tolist()
        return [end for end in ends if not self.positions.scene(end).field.outcome.unresolved]

    def counters(self, visits: Array) -> Counters:
        """Add up the counters of a whole fight."""
        times = np.zeros(len(self.moves.counters))
        for positions, lessons, chances in self._reaches:
            np.add.at(times, lessons, visits[positions] * chances)
        lessons_met = zip(self.moves.counters, times.tolist(), strict=True)
        return added_up((part, count) for parts, count in lessons_met if count for part in parts)
