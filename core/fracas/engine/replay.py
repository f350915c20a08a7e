"""Going on from the middle of a step.

A rule cannot be paused inside a hook. So table play, odds from a prompt and exact odds all put the
fight back as the step found it, run the step again, and repeat its answers as far as they go.
The signals are BaseExceptions, which a plugin's `except Exception` cannot swallow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from attrs import Factory, frozen

from fracas.dice import Dice
from fracas.engine.driver import Driver
from fracas.engine.fight import Fight
from fracas.engine.fighter import Fighter
from fracas.engine.records import Turn
from fracas.engine.rolls import Roll
from fracas.engine.sheets import Sheet
from fracas.engine.snapshots import Snapshot, restore, snapshot

A = TypeVar("A")
T = TypeVar("T")


class OutOfAnswers(BaseException):
    """The step has asked for more than was recorded."""


class Diverged(BaseException):
    """The step has asked for something other than what was recorded."""


@frozen
class Clock:
    """The counters by which `advance` stops a fight that is going nowhere."""

    rounds: int = 0
    quiet_rounds: int = 0
    steps_in_round: int = 0


@frozen
class Checkpoint:
    """A fight between two steps: its state and clock, then its log, running totals and sheets."""

    state: Snapshot
    clock: Clock
    events: int = 0
    turn: Turn = Factory(Turn)
    attacks: int = 0
    gm_rolls: int = 0
    totals: tuple[tuple[int, int, int], ...] = ()
    measures: dict[tuple[str, int], tuple[float, int]] = Factory(dict)
    sheets: tuple[Sheet, ...] = ()

    @classmethod
    def of(cls, fight: Fight) -> Checkpoint:
        return cls(
            snapshot(fight),
            Clock(fight.rounds_begun, fight.quiet_rounds, fight.steps_in_round),
            len(fight.events),
            fight.turn,
            fight.attacks,
            fight.gm_rolls,
            tuple((fighter.rolls, fighter.dealt, fighter.taken) for fighter in fight.fighters),
            dict(fight.measures),
            tuple(fighter.sheet for fighter in fight.fighters),
        )

    def rewind(self, fight: Fight) -> None:
        """Put a fight back here, dropping any fighters and events that have come since."""
        fight.fighters = fight.fighters[: len(self.state.fighters)]
        change_sheets(fight, self.sheets)
        restore(fight, self.state)
        fight.reindex()
        del fight.events[self.events :]
        fight.rounds_begun = self.clock.rounds
        fight.quiet_rounds = self.clock.quiet_rounds
        fight.steps_in_round = self.clock.steps_in_round
        fight.turn, fight.attacks, fight.gm_rolls = self.turn, self.attacks, self.gm_rolls
        fight.measures = dict(self.measures)
        totals = self.totals or [(0, 0, 0)] * len(fight.fighters)
        for fighter, counted in zip(fight.fighters, totals, strict=True):
            fighter.rolls, fighter.dealt, fighter.taken = counted


def change_sheets(fight: Fight, sheets: Iterable[Sheet]) -> None:
    """Give the first fighters these sheets. They keep their harm, and their weapons by place."""
    for fighter, sheet in zip(fight.fighters, sheets, strict=False):
        if fighter.sheet is sheet:
            continue
        fresh = fight.rules.new_fighter(sheet, fighter.index)
        pairs = zip(fighter.carried, fresh.carried, strict=False)
        fighter.weapon = next((new for old, new in pairs if old is fighter.weapon), None)
        fighter.sheet, fighter.stats = sheet, fresh.stats
        fighter.full_health, fighter.carried = fresh.full_health, fresh.carried
        fighter.set_lost(fighter.lost)


class ReplayDriver(Driver, Generic[A]):
    """A driver that repeats recorded `answers` in order, and has `given` so many of them."""

    answers: Sequence[A] = ()
    given = 0

    @property
    def exhausted(self) -> bool:
        return self.given >= len(self.answers)

    def next_answer(self) -> A:
        try:
            answer = self.answers[self.given]
        except IndexError:
            raise OutOfAnswers from None
        self.given += 1
        return answer


class HandOver(Driver):
    """Asks `replay` until its answers run out, and from then on the fight's previous driver."""

    def __init__(self, fight: Fight, replay: Driver) -> None:
        self.fight, self.replay, self.successor = fight, replay, fight.driver
        self.seed, self.random = replay.seed, replay.random
        fight.driver = self

    def finish(self) -> Driver:
        """Give the fight back now."""
        self.fight.driver = self.successor
        return self.successor

    def roll(self, dice: Dice, bonus: int, fighter: Fighter | None, purpose: str) -> Roll:
        return self._ask(lambda driver: driver.roll(dice, bonus, fighter, purpose))

    def draw(self, tokens: Sequence[str], purpose: str, fighter: Fighter | None = None) -> int:
        return self._ask(lambda driver: driver.draw(tokens, purpose, fighter))

    def choose(
        self, fight: Fight, fighter: Fighter, question: str, options: Sequence[T], default: T | None
    ) -> T:
        return self._ask(lambda driver: driver.choose(fight, fighter, question, options, default))

    def _ask(self, question: Callable[[Driver], T]) -> T:
        try:
            return question(self.replay)
        except OutOfAnswers:
            return question(self.finish())
