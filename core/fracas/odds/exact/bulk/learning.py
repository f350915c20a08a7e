"""What a stage does to a row. The rules are run only for branches that no other row has shown."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from fracas.engine.replay import Diverged
from fracas.odds.exact.branching import BranchingDriver, Gaps, Negligible, nothing_known
from fracas.odds.exact.budget import UnsolvableError
from fracas.odds.exact.bulk.rows import SCENE, Change, Layout, Row
from fracas.odds.exact.bulk.stages import run_stage
from fracas.odds.exact.recipes import Recipe
from fracas.odds.exact.regions import narrowed
from fracas.odds.exact.tracking import Untrackable
from fracas.odds.tally import Counters

_RUNS_BETWEEN_AUDITS = 32
_ROUNDING = 1e-9
_BYTES_IN_A_RUN = 1_500
_NOTHING_COUNTED = Counters()


class Lesson(NamedTuple):
    """The chance of each thing that a stage adds to a row, and the mean of its counters.

    Unless it is `whole`, unlikely branches are missing.
    """

    moves: dict[Row, float]
    counters: list[Counters]
    whole: bool


class Learner:
    """`read` holds, for each scene, the columns that any of its branches has read so far."""

    def __init__(self, layout: Layout, driver: BranchingDriver, *, cut: bool) -> None:
        self.layout, self.driver, self.cut = layout, driver, cut
        self.read: defaultdict[int, set[int]] = defaultdict(lambda: {SCENE})
        self._known: dict[tuple[int, int], tuple[Recipe, Gaps]] = {}
        self._runs = 0

    def learn(self, row: Row, least: float) -> Lesson:
        """Return the branches of a row's next stage: at least those with this chance."""
        key = row[SCENE], self._blow(row)
        if key not in self._known:
            self._known[key] = nothing_known(len(row))
        recipe, gaps = self._known[key]
        try:
            for _ in self.driver.branches(recipe, gaps, row, least):
                self._record(row, recipe)
        except UnsolvableError:
            raise
        except (Exception, Diverged):
            raise Untrackable from None
        moves: defaultdict[Row, float] = defaultdict(float)
        parts = [part for _, part in recipe.around(row)]
        for part in parts:
            for move, chance in part.moves.items():
                moves[move] += chance
        if sum(moves.values()) > 1 + _ROUNDING:  # A read went unnoticed, and parts overlap.
            raise Untrackable
        counters = [part.counters for part in parts if part.counters != _NOTHING_COUNTED]
        return Lesson(moves, counters, self.driver.whole)

    def _blow(self, row: Row) -> int:
        """The hit or wound that a stage is sure to read. Filing by it keeps searches short."""
        progress = self.layout.values[row[SCENE]].progress
        slot = progress.to_come[0].slot if progress else None
        return 0 if slot is None else row[self.layout.blows[slot]]

    def _record(self, row: Row, recipe: Recipe) -> None:
        driver, layout = self.driver, self.layout
        driver.budget.spend(driver.budget.step)
        driver.budget.hold(_BYTES_IN_A_RUN)
        self._runs += 1
        change, counters = tracked = self._run(row)
        if change is None:
            return
        # Looking up a value reads any tracked number in it, so that comes before the region.
        is_new = None in [*map(layout.numbers.get, change.values.values())]
        region, chance = driver.watch.region, driver.chance
        if is_new or not self._runs % _RUNS_BETWEEN_AUDITS:
            with driver.again():  # As Stepper does, and so that no tracked number is kept.
                change, _ = plain = self._run(row)
            if change is None or plain != tracked:
                raise Untrackable
        part = recipe[region]
        if not part.moves:
            self.read[row[SCENE]].update(narrowed(region))
        part.moves[layout.difference(row, change)] += chance
        part.counters.merge(counters, chance)

    def _run(self, row: Row) -> tuple[Change | None, Counters]:
        layout, counters = self.layout, Counters()
        try:
            progress = run_stage(layout, layout.load(row, self.driver.watch), cut=self.cut)
        except Negligible:
            return None, counters
        finally:
            counters.collect(layout.fight)
        return layout.change(progress), counters
