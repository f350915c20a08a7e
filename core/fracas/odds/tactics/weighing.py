"""The work of weighing spells, which takes most of a fight's time and yet rolls no dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from fracas.engine import Driver, Fight
from fracas.engine.fighter import Fighter
from fracas.engine.records import Action
from fracas.engine.sheets import Sheet
from fracas.engine.targeting import is_caster

T = TypeVar("T")

# What a caster's menu takes, in the time of one roll: measured over the bundled games.
_A_MENU, _EACH_TARGET = 15, 5


class WeighingDriver(Driver):
    """A driver that fights as usual, and adds up the `weighing` that casters do."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.weighing = 0
        self._casts: dict[Sheet, bool] = {}

    def choose(
        self, fight: Fight, fighter: Fighter, question: str, options: Sequence[T], default: T | None
    ) -> T:
        if isinstance(default, Action):
            if fighter.sheet not in self._casts:
                self._casts[fighter.sheet] = is_caster(fight, fighter)
            if self._casts[fighter.sheet]:
                self.weighing += _A_MENU + _EACH_TARGET * len(fight.standing())
        return super().choose(fight, fighter, question, options, default)
