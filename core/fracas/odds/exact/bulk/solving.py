"""Builds ever larger parts of a chain, until what they leave out does not matter."""

from __future__ import annotations

from math import inf, log

import numpy as np
from attrs import evolve

from fracas import limits
from fracas.engine.steps import ROUND_LIMIT
from fracas.loading import Encounter
from fracas.odds.assumptions import with_mirror_note
from fracas.odds.exact.branching import BranchingDriver
from fracas.odds.exact.budget import Budget, too_large
from fracas.odds.exact.bulk.arrays import Array
from fracas.odds.exact.bulk.chain import MOST_BYTES, Course, LikelyChain
from fracas.odds.exact.bulk.freezing import StartOver
from fracas.odds.exact.bulk.learning import Learner
from fracas.odds.exact.bulk.moves import MoveTable
from fracas.odds.exact.bulk.positions import END, PositionIndex
from fracas.odds.exact.bulk.rows import SCENE, Layout, Needs
from fracas.odds.exact.tracking import Untrackable
from fracas.odds.results import Odds
from fracas.odds.start import Position, open_fight
from fracas.odds.summary import summarise
from fracas.odds.tally import Tally

_NOTE = (
    "The unlikeliest ways for this fight to go are left out: together, 1 fight in {fights:,}. "
    "No chance is out by more than that."
)
_ROUNDING = 1e-12
_FIRST_LEAST, _LAST_LEAST = 1e-5, 1e-22
_MOST_REFINEMENT = 100
# What is left out falls about as this power of the least flow that is kept.
_LEAK_POWER = 0.82
_CAUTION = 0.9
# The work and the memory grow at least as these powers of that fall.
_WORK_POWER, _SIZE_POWER = 0.3, 0.35
_PACE = 0.2
# Rounds are followed until the fights that go on are this share of what may be left out.
_TAIL = 1 / 100
_AUDITS, _AUDITED_CHANCE = 100, 1 / 500


def solve_in_bulk(
    encounter: Encounter,
    position: Position | None = None,
    rounds: int | None = None,
    budget: int = limits.EXACT_BRANCHES,
    tolerance: float = limits.EXACT_TOLERANCE,
) -> Odds:
    """Return odds in which no chance is out by more than `tolerance`."""
    work, needs, cut = Budget(budget, len(encounter.sheets)), Needs(), True
    while True:
        try:
            odds = _Solver(encounter, position, rounds, work, needs, cut).odds(tolerance)
        except StartOver:
            continue
        except Untrackable:
            if not cut:
                raise too_large() from None
            cut = False
        else:
            return odds if position else with_mirror_note(odds, encounter)


class _Solver:
    def __init__(
        self,
        encounter: Encounter,
        position: Position | None,
        rounds: int | None,
        budget: Budget,
        needs: Needs,
        cut: bool,
    ) -> None:
        self.encounter, self.rounds, self.budget = encounter, rounds, budget
        self.driver = BranchingDriver(budget, None)
        fight = open_fight(encounter, self.driver, position, trusted=True)
        self.over = fight.rounds_begun - (fight.phase == "in round")
        self.to_begin = None if rounds is None else rounds - fight.rounds_begun
        self.layout = Layout(fight, needs)
        self.moves = MoveTable(Learner(self.layout, self.driver, cut=cut))
        self.positions = PositionIndex(self.layout)
        self._kept_before = 0.0

    def odds(self, tolerance: float) -> Odds:
        visits, least, left_out = np.ones(1), _FIRST_LEAST, 1.0
        while least > _LAST_LEAST:
            chain = LikelyChain(self.moves, self.positions, visits, least, self.to_begin)
            is_small = self._is_small(chain)
            aim = _ROUNDING if is_small else tolerance
            flow = chain.flow(_TAIL * max(aim, left_out * _TAIL**2))
            if self.rounds is None and flow.going.any():
                raise too_large()  # Only the whole chain can tell whether it ever ends.
            visits = flow.visits
            left_out = max(0.0, float(1 - visits[chain.kinds == END].sum() - flow.going.sum()))
            if left_out <= aim:
                self._audit(chain, visits)
                return self._report(chain, flow, left_out)
            self._look_ahead(chain, left_out / max(1 - left_out, _ROUNDING) / tolerance)
            wanted = inf if is_small else (left_out / aim / _CAUTION) ** (1 / _LEAK_POWER)
            least /= min(wanted, _MOST_REFINEMENT)
            del chain  # Two would not fit in memory.
        raise too_large()

    def _is_small(self, chain: LikelyChain) -> bool:
        """Whether it has been quick so far, or could be run branch by branch to full precision."""
        return self.budget.spent <= limits.AUTO_BRANCHES or chain.branches <= limits.EXACT_BRANCHES

    def _look_ahead(self, chain: LikelyChain, excess: float) -> None:
        """Refuse now if it looks too costly to leave out so many times less."""
        spent = self.budget.spent
        self.budget.check_expected_work(spent, spent * (excess**_WORK_POWER - 1))
        if chain.bytes * excess**_SIZE_POWER > MOST_BYTES:
            raise too_large()
        if self._kept_before:  # What is learnt grows at a pace that differs from game to game.
            growth = self.budget.kept / self._kept_before
            self.budget.check_expected_memory(
                self.budget.kept * growth ** (_PACE * log(max(1, excess)))
            )
        self._kept_before = self.budget.kept

    def _audit(self, chain: LikelyChain, visits: Array) -> None:
        """Run a sample of steps uncut, in case a rule remembers something from stage to stage."""
        weights = visits[chain.sources] / visits[chain.sources].sum()
        sample = np.unique(np.random.default_rng(0).choice(chain.sources, _AUDITS, p=weights))
        uncut = MoveTable(Learner(self.layout, self.driver, cut=False))
        floors = np.full(len(sample), _AUDITED_CHANCE)
        whole = self.positions.step(uncut, sample, floors).matrix
        staged = self.positions.step(self.moves, sample, floors**2).matrix
        unexplained = (whole - staged).maximum(0).sum(axis=1)
        if (unexplained > 1 - staged.sum(axis=1) + 1e-9).any():
            raise Untrackable

    def _report(self, chain: LikelyChain, flow: Course, left_out: float) -> Odds:
        """Share out what is left out in proportion, so that the chances add up to 1."""
        scale, fight = 1 / (1 - left_out), self.layout.fight
        tally = Tally(chain.counters(flow.visits))
        stops = flow.visits * (chain.kinds == END) + flow.going
        scenes = np.bincount(self.positions.array[: len(stops), SCENE], stops)
        for scene in np.flatnonzero(scenes).tolist():
            self.layout.show(scene)
            tally.end(fight.outcome or ROUND_LIMIT, fight.fighters, scale * float(scenes[scene]))
        for number, chance in enumerate(flow.lengths, self.over + 1):
            if chance:
                tally.lengths[number] = scale * chance
        odds = summarise(self.encounter, tally, self.rounds)
        odds = evolve(odds, positions=len(chain.sources))
        if left_out <= _ROUNDING:
            return odds
        note = _NOTE.format(fights=int(1 / left_out))
        return evolve(odds, left_out=left_out, notes=(*odds.notes, note))
