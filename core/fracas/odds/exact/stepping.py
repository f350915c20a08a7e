"""Finds all the ways that a step can go, running only those that no earlier position has shown."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from fracas.engine import Fight, Snapshot, restore, step
from fracas.engine.replay import Diverged
from fracas.errors import InputError, LimitError
from fracas.loading import Encounter
from fracas.odds.exact.branching import BranchingDriver, Gaps, Negligible, nothing_known
from fracas.odds.exact.budget import CELL, Budget, UnsolvableError
from fracas.odds.exact.positions import Positions, setting_of
from fracas.odds.exact.recipes import Recipe
from fracas.odds.exact.regions import Harms
from fracas.odds.exact.tracking import Untrackable
from fracas.odds.exact.tree import ChanceNode
from fracas.odds.start import Position, open_fight
from fracas.odds.tally import Counters

_CHECKED_BRANCHES = 200
_BRANCHES_BETWEEN_AUDITS = 16
# Past this many branches and gaps, or about 500 MB, what is known is forgotten and found anew.
_MOST_REMEMBERED = 1_500_000
_BYTES_IN_A_MOVE = 80
_BYTES_IN_AN_OPTION = 1_000


class _Result(NamedTuple):
    """Where one branch led. A negligible one has no setting."""

    setting: Hashable
    changes: Harms
    counters: Counters


class Stepper:
    """Runs the steps of an encounter. `after_branch` is called after each branch that it runs."""

    def __init__(
        self,
        encounter: Encounter,
        start: Position | None,
        driver: BranchingDriver,
        positions: Positions,
        after_branch: Callable[[], None],
    ) -> None:
        self.driver, self.positions, self.after_branch = driver, positions, after_branch
        self.budget: Budget = driver.budget
        self.checked = open_fight(encounter, driver, start, trusted=False)
        self.trusted = open_fight(encounter, driver, start, trusted=True)
        self.opening: Callable[[Fight], None] | None = None
        self.known: dict[int, tuple[Recipe, Gaps]] = {}
        self.branches = self._forgotten = 0

    def reusing(self, position: int) -> ChanceNode:
        """Return a position's step, from what is known of its setting and what that leaves out."""
        address, before = self.positions.addresses[position], self.branches
        setting, harms = address[0], address[1:]
        if setting not in self.known:
            self.known[setting] = nothing_known(len(harms))
        try:
            node = self._complete(*self.known[setting], self.positions.states[position], harms)
        except LimitError as error:
            raise _unsolvable(error) from None
        except (Exception, Diverged):
            raise Untrackable from None  # If the fault is the rule's, plain numbers will show it.
        self._charge(node, self.branches - before)
        if (made := self.branches + self.driver.gaps_made) > self._forgotten + _MOST_REMEMBERED:
            self.known.clear()
            self._forgotten = made
        return node

    def afresh(self, position: int, opening: Callable[[Fight], None] | None) -> ChanceNode:
        """Return a position's step, by running every branch with plain numbers."""
        state, self.opening = self.positions.states[position], opening
        try:
            return self._complete(*nothing_known(0), state, ())
        except Diverged:
            raise UnsolvableError("a rule keeps state or takes chances outside the fight") from None
        except LimitError as error:
            raise _unsolvable(error) from None
        except InputError:
            raise
        except Exception:
            # An unchecked hook may have returned nonsense: checking names the plugin at fault.
            self.trusted = self.checked
            self._complete(*nothing_known(0), state, ())
            raise
        finally:
            self.opening = None

    def _charge(self, node: ChanceNode, branches: int) -> None:
        """Pay for what was reused: never more than the branches that it saved, one for a move."""
        moves = len([*node.possible()]) if node.decisions else len(node.moves)
        reused = max(0, moves - branches)
        self.budget.spend(min(reused, self.budget.step + moves * CELL))
        if reused:
            self.budget.hold(reused * _BYTES_IN_A_MOVE + node.options() * _BYTES_IN_AN_OPTION)

    def _complete(self, recipe: Recipe, gaps: Gaps, state: Snapshot, harms: Harms) -> ChanceNode:
        for _ in self.driver.branches(recipe, gaps, harms):
            self.branches += 1
            self.budget.spend(self.budget.step)
            self._record(state, harms)
            self.after_branch()
        return recipe.make(harms, self.positions)

    def _record(self, state: Snapshot, harms: Harms) -> None:
        driver, positions = self.driver, self.positions
        early = self.branches <= _CHECKED_BRANCHES
        fight = self.checked if early else self.trusted
        result = self._run(fight, state)
        setting = None if result.setting is None else positions.settings.get(result.setting)
        part, chance = driver.recipe[driver.watch.region], driver.chance
        if harms and (early or setting is None or not self.branches % _BRANCHES_BETWEEN_AUDITS):
            self._audit(fight, state, result, harms)
        if result.setting is None:
            return
        if setting is None:
            setting = positions.setting(fight)
        if positions.is_end(setting):
            part.ends[setting,] += chance
        else:
            part.moves[setting, *result.changes] += chance
        part.counters.merge(result.counters, chance)

    def _run(self, fight: Fight, state: Snapshot) -> _Result:
        restore(fight, state)
        watch, counters = self.driver.watch, Counters()
        watch.track(fight.fighters)
        if self.opening is not None:
            fight.driver = self.driver
            self.opening(fight)
        try:
            step(fight)
        except Negligible:
            counters.collect(fight)
            return _Result(None, (), counters)
        if len(fight.fighters) != len(state.fighters):
            raise UnsolvableError("a rule adds fighters")
        counters.collect(fight)
        changes = watch.changes(fight.fighters) if fight.outcome is None else ()
        return _Result(setting_of(fight), changes, counters)

    def _audit(self, fight: Fight, state: Snapshot, tracked: _Result, harms: Harms) -> None:
        """Run a branch again with plain numbers, in case a rule can tell them from tracked ones.

        This also leaves the fight with no tracked number in it, fit to be kept as an example.
        """
        with self.driver.again():
            setting, reached, counters = self._run(fight, state)
        changes = tuple([now - before for now, before in zip(reached, harms, strict=False)])
        if (setting, changes, counters) != tracked:
            raise Untrackable


def _unsolvable(error: LimitError) -> UnsolvableError:
    return error if isinstance(error, UnsolvableError) else UnsolvableError(str(error))
