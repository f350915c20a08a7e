"""Answers that a rule keeps, so as not to work them out at every turn."""

from collections.abc import Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_MOST_ANSWERS = 5_000
_MEMOS: "WeakValueDictionary[int, Memo[Any]]" = WeakValueDictionary()


class Memo(dict[Hashable, T]):
    """Answers by their case: `memo.get(case) or memo.keep(case, work())`. A full memo starts anew.

    A case must hold all that the answer depends on. `fight.rules` stands for a ruleset's options
    and tables, and `fighter.sheet` for stats, since a GM who changes any makes a new sheet.
    An answer is shared, so hand other rules only a copy of one that they could change.
    """

    __slots__ = ("__weakref__",)

    def __init__(self) -> None:
        _MEMOS[id(self)] = self

    def keep(self, case: Hashable, answer: T) -> T:
        """Remember an answer, and return it."""
        if len(self) >= _MOST_ANSWERS:
            self.clear()
        self[case] = answer
        return answer


def forget_answers() -> None:
    """Empty every memo, whose cases would otherwise keep old rulesets alive."""
    for memo in [*_MEMOS.values()]:
        memo.clear()
