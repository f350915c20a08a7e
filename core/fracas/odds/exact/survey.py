"""Sizes up a chain before it is built, from a few simulated fights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from statistics import fmean, median
from typing import Any

from attrs import frozen

from fracas import limits
from fracas.engine import Driver, Fight, Snapshot, advance, restore, snapshot, step
from fracas.loading import Encounter
from fracas.odds.exact.branching import NEGLIGIBLE, Branches, BranchingDriver, Negligible
from fracas.odds.exact.budget import Budget
from fracas.odds.exact.positions import setting_of
from fracas.odds.start import Position, open_fight, resume

FEWEST_FIGHTS = 10
_GROUPS = 5
_PROBES_IN_A_GROUP = 12
# So brief a survey finds these few in fights that have millions.
_STEPS_FOR_BULK, _POSITIONS_FOR_BULK, _BRANCHES_FOR_BULK = 2_000, 12_000, 20_000


@frozen
class Survey:
    """Estimates that err low: of the positions, the settings, and the branches of one step."""

    positions: float
    settings: float
    branches: float


def survey(
    encounter: Encounter,
    start: Position | None,
    rounds: int | None,
    steps: int,
    driver: BranchingDriver,
) -> Survey:
    """Simulate about this many steps, and probe some of them with a `driver` like this."""
    dice, longest = Driver(0), max(1, steps // FEWEST_FIGHTS)
    dice.knows_round = False  # Or rules would keep state for newcomers, which the chain has not.
    positions: Counter[Snapshot] = Counter()
    settings: set[Hashable] = set()
    while steps > 0:
        fight, met = resume(encounter, dice, start, trusted=False), {}
        if start is None or start.opening is None:
            met[snapshot(fight)] = setting_of(fight)
        for _ in range(longest):
            steps -= 1
            advance(fight, rounds)
            if fight.outcome is not None:
                break
            met[snapshot(fight)] = setting_of(fight)
        positions.update(met.keys())
        settings.update(met.values())
    probe = _Probe(driver)
    branches = probe.mean_branches(open_fight(encounter, probe, trusted=False), [*positions])
    return Survey(_how_many(positions), len(settings), branches)


def suits_bulk(encounter: Encounter, start: Position | None, rounds: int | None) -> bool:
    """Whether a fight is worth trying to solve in bulk. That takes seconds to refuse one."""
    if encounter.ruleset.rules.damage is None or (start is not None and start.opening):
        return False
    driver = BranchingDriver(Budget(limits.EXACT_BRANCHES, len(encounter.sheets)), None)
    size = survey(encounter, start, rounds, _STEPS_FOR_BULK, driver)
    return size.positions <= _POSITIONS_FOR_BULK and size.branches <= _BRANCHES_FOR_BULK


def _how_many(fights_with: Counter[Snapshot]) -> float:
    """Chao's rule: the more things are met in one fight only, the more have not been met at all."""
    once, twice = (list(fights_with.values()).count(times) for times in (1, 2))
    return len(fights_with) + once * (once - 1) / (2 * (twice + 1))


class _Probe(BranchingDriver):
    """Knuth's estimate of a tree's size: take any branch at each fork, and multiply the widths."""

    def __init__(self, driver: BranchingDriver) -> None:
        super().__init__(driver.budget, None)
        self.tables = driver.tables
        self.width = 1.0

    def fork(self, branches: Branches) -> tuple[Any, ...]:
        if self.chance < NEGLIGIBLE:
            raise Negligible
        branch = self.generator.choice(branches)
        self.width *= len(branches)
        self.chance *= branch[0]
        return branch

    def mean_branches(self, fight: Fight, states: list[Snapshot]) -> float:
        """A lucky probe can be far too high, which a median of means leaves out."""
        if not states:
            return 0
        groups = [self.generator.choices(states, k=_PROBES_IN_A_GROUP) for _ in range(_GROUPS)]
        return median(fmean(self._probe(fight, state) for state in group) for group in groups)

    def _probe(self, fight: Fight, state: Snapshot) -> float:
        restore(fight, state)
        self.width = self.chance = 1.0
        with suppress(Negligible):
            step(fight)
        return self.width
