"""A driver answers the rules when they roll, draw or choose.

This one throws seeded dice and takes every suggestion. Table play, exact odds and scripted tests
are subclasses of it, which is how one copy of a rule serves them all.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from math import floor
from random import Random
from typing import TYPE_CHECKING, TypeVar

from fracas.dice import Dice
from fracas.engine.records import Choice
from fracas.engine.rolls import Roll, Thrown

if TYPE_CHECKING:
    from fracas.engine.fight import Fight
    from fracas.engine.fighter import Fighter

T = TypeVar("T")

_NO_DICE = Dice.of(0, 6)
_NO_THROW = _NO_DICE.from_total(0)


class Reconsider(BaseException):
    """Raised by a driver that has changed the fight while `fight.declaring`, to start it anew."""


class Abandon(BaseException):
    """Raised by a driver to drop the rest of a turn whose only actor it has put out."""


class Reweigh(BaseException):
    """Raised by a driver in place of a roll, to have its modifiers added up anew, with `more`."""

    def __init__(self, more: Mapping[str, int]) -> None:
        self.more = more

    def added_to(self, modifiers: Mapping[str, int]) -> Mapping[str, int]:
        return {**modifiers, **{name: modifiers.get(name, 0) + n for name, n in self.more.items()}}


def new_seed() -> int:
    """Return a fresh seed that is short enough to read out."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


class Driver:
    """Seeded chance, and choices left to the fighters' tactics and the rules' defaults."""

    #: False for a driver that merges fights from different rounds.
    knows_round = True
    #: Whether it has a `choose` of its own. If not, a default stands unless there are tactics.
    decides = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.decides = cls.choose is not Driver.choose

    def __init__(self, seed: int | str | None = None) -> None:
        self.seed = new_seed() if seed is None else seed
        self.generator = Random(self.seed)
        # Only random() is promised to give the same numbers in every version of Python.
        self.random = self.generator.random

    def roll(self, dice: Dice, bonus: int, fighter: Fighter | None, purpose: str) -> Roll:
        return Thrown(dice, bonus, dice.throw(self.random))

    def add_up(self, rolls: Sequence[Roll], bonus: int) -> Roll:
        for roll in rolls:
            bonus += roll.total
        return Thrown(_NO_DICE, bonus, _NO_THROW)

    def pick(self, count: int) -> int:
        """Return one of `count` equally likely numbers from 0: chance that no player handles."""
        return floor(self.random() * count)

    def draw(self, tokens: Sequence[str], purpose: str, fighter: Fighter | None = None) -> int:
        """Return the index of a token drawn blind. The tokens are sorted."""
        return floor(self.random() * len(tokens))

    def choose(
        self, fight: Fight, fighter: Fighter, question: str, options: Sequence[T], default: T | None
    ) -> T:
        """Return the suggestion: by the fighter's tactics, else the default, else at random."""
        tactics = fighter.sheet.tactics
        if tactics.given:
            advice: T | None = tactics.advise(fight, Choice(fighter, question, options, default))
            if advice is not None:
                return advice
        return options[self.pick(len(options))] if default is None else default
