"""Running totals over fights. A simulation weighs each fight as 1, and exact odds by its chance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from attrs import Factory, define

from fracas.engine import Fight
from fracas.engine.fighter import DEAD, FLED, Fighter
from fracas.engine.records import Outcome

K = TypeVar("K")


def _sums() -> defaultdict[Any, float]:
    return defaultdict(float)


def _add(sums: defaultdict[K, float], more: Iterable[tuple[K, float]], weight: float = 1) -> None:
    for key, value in more:
        sums[key] += weight * value


@define
class Counters:
    """What adds up as a fight goes on. Fighters are known by their index."""

    taken: defaultdict[int, float] = Factory(_sums)
    dealt: defaultdict[int, float] = Factory(_sums)
    measured: defaultdict[tuple[str, int], float] = Factory(_sums)
    observations: defaultdict[tuple[str, int], float] = Factory(_sums)
    player_rolls: float = 0
    gm_rolls: float = 0
    attacks: float = 0

    def collect(self, fight: Fight, weight: float = 1) -> tuple[int, int]:
        """Add a fight's counters and clear them. Return its rolls by the players and the GM."""
        players, gm = 0, fight.gm_rolls
        for fighter in fight.fighters:
            if fighter.is_hero:
                players += fighter.rolls
            else:
                gm += fighter.rolls
            if fighter.taken:
                self.taken[fighter.index] += weight * fighter.taken
            if fighter.dealt:
                self.dealt[fighter.index] += weight * fighter.dealt
            fighter.rolls = fighter.taken = fighter.dealt = 0
        self.player_rolls += weight * players
        self.gm_rolls += weight * gm
        self.attacks += weight * fight.attacks
        fight.gm_rolls = fight.attacks = 0
        if fight.measures:
            for key, (total, count) in fight.measures.items():
                self.measured[key] += weight * total
                self.observations[key] += weight * count
            fight.measures = {}
        return players, gm

    def merge(self, other: Counters, weight: float = 1) -> None:
        _add(self.taken, other.taken.items(), weight)
        _add(self.dealt, other.dealt.items(), weight)
        _add(self.measured, other.measured.items(), weight)
        _add(self.observations, other.observations.items(), weight)
        self.player_rolls += weight * other.player_rolls
        self.gm_rolls += weight * other.gm_rolls
        self.attacks += weight * other.attacks


def added_up(weighed: Iterable[tuple[Counters, float]]) -> Counters:
    """Add up counters, each times a weight. Many come again and again, and are merged only once."""
    shared: dict[int, Counters] = {}
    weights: defaultdict[int, float] = defaultdict(float)
    for counters, weight in weighed:
        shared[id(counters)] = counters
        weights[id(counters)] += weight
    total = Counters()
    for key, counters in shared.items():
        total.merge(counters, weights[key])
    return total


@define
class Tally:
    """All that the odds are worked out from. Its size does not grow with the number of fights."""

    counters: Counters = Factory(Counters)
    outcomes: defaultdict[Outcome, float] = Factory(_sums)
    clean_wins: defaultdict[str, float] = Factory(_sums)
    down: defaultdict[int, float] = Factory(_sums)
    dead: defaultdict[int, float] = Factory(_sums)
    fled: defaultdict[int, float] = Factory(_sums)
    lengths: defaultdict[int, float] = Factory(_sums)

    # Only a sample has these. Squares give the intervals, and `through` counts a party's wins.
    fights: int = 0
    player_squares: int = 0
    gm_squares: int = 0
    through: int = 0

    def end(self, outcome: Outcome, fighters: Sequence[Fighter], weight: float = 1) -> None:
        """Count one way for a fight to end."""
        self.outcomes[outcome] += weight
        clean = True
        for fighter in fighters:
            if not fighter.out:
                continue
            if fighter.down:
                self.down[fighter.index] += weight
                if fighter.out == DEAD:
                    self.dead[fighter.index] += weight
                if fighter.side == outcome.winner:
                    clean = False
            elif fighter.out == FLED:
                self.fled[fighter.index] += weight
        if clean and outcome.winner is not None:
            self.clean_wins[outcome.winner] += weight

    def record(self, fight: Fight, outcome: Outcome) -> tuple[int, int]:
        """Count a simulated fight. Return its rolls by the players and by the GM."""
        self.end(outcome, fight.fighters)
        rolls = self.counters.collect(fight)
        self.sample(outcome, fight.rounds_begun, *rolls)
        return rolls

    def sample(self, outcome: Outcome, rounds: int, player_rolls: int, gm_rolls: int) -> None:
        self.fights += 1
        self.player_squares += player_rolls * player_rolls
        self.gm_squares += gm_rolls * gm_rolls
        if not outcome.unresolved:
            self.lengths[rounds] += 1

    def merge(self, other: Tally) -> None:
        self.counters.merge(other.counters)
        _add(self.outcomes, other.outcomes.items())
        _add(self.clean_wins, other.clean_wins.items())
        _add(self.down, other.down.items())
        _add(self.dead, other.dead.items())
        _add(self.fled, other.fled.items())
        _add(self.lengths, other.lengths.items())
        self.fights += other.fights
        self.player_squares += other.player_squares
        self.gm_squares += other.gm_squares
        self.through += other.through
