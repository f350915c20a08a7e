"""Plain turn orders."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from attrs import frozen

from fracas import (
    Dice,
    Fight,
    Fighter,
    InitiativeMechanic,
    Key,
    Sheet,
    StatName,
    Turn,
    TurnOrder,
    hookimpl,
    option,
)
from fracas_basic.attack import roll_or_delegate

RANKING: Key[tuple[int, ...]] = Key("basic.ranking", ())
ROLLED: Key[int | None] = Key("basic.initiative_roll", None)
FIRST_SIDE = Key("basic.first_side", -1)

Score = tuple[float, ...]

_stat = lru_cache(maxsize=1024)(Sheet.stat)  # Finding one by name is slow, and sheets never change.


@frozen
class Everyone(InitiativeMechanic):
    """Everyone acts at once, and then the round ends."""

    def turns_to_come(self, fight: Fight) -> Sequence[Sequence[Fighter]]:
        return ()

    @hookimpl
    def next_turn(self, fight: Fight) -> Turn:
        return Turn(fight.standing(), ends_round=True)


@frozen
class _Ranked(TurnOrder):
    @abstractmethod
    def score(self, fight: Fight, fighter: Fighter) -> Score:
        """Find a fighter's score, rolling for it if need be."""

    def recall(self, fight: Fight, fighter: Fighter) -> Score:
        """Return the score of someone who has a place already."""
        return self.score(fight, fighter)

    def order(self, fight: Fight) -> Sequence[Fighter]:
        # Reinforcements are ranked from the start, so only the GM brings newcomers.
        ranking = [fight.fighters[index] for index in fight[RANKING]]
        if len(ranking) < len(fight.fighters):
            ranking = self._admit(fight, ranking)
            fight[RANKING] = tuple(fighter.index for fighter in ranking)
        return self._due(ranking)

    def _due(self, fighters: Iterable[Fighter]) -> list[Fighter]:
        dying_too = self.calls_the_dying
        return [f for f in fighters if not (f.out or f.arrives_in) or (dying_too and f.dying)]

    def _admit(self, fight: Fight, ranking: list[Fighter]) -> list[Fighter]:
        """Give a place to everyone who has none. The others keep their order."""
        scores = {fighter: self.recall(fight, fighter) for fighter in ranking}
        while len(scores) < len(fight.fighters):  # The GM may add more at any roll.
            newcomer = fight.fighters[len(scores)]
            scores[newcomer] = self.score(fight, newcomer)
        if not ranking:
            return _ranked(fight, scores)
        for newcomer in fight.fighters[len(ranking) :]:
            ahead = sum(scores[other] > scores[newcomer] for other in ranking)
            level = sum(scores[other] == scores[newcomer] for other in ranking)
            ranking.insert(ahead + fight.pick(range(level + 1)), newcomer)
        return ranking


def _ranked(fight: Fight, scores: Mapping[Fighter, Score]) -> list[Fighter]:
    """Return the fighters by score, highest first, with ties settled by lot."""
    tied: dict[Score, list[Fighter]] = {}
    for fighter, score in scores.items():
        tied.setdefault(score, []).append(fighter)
    return [f for score in sorted(tied, reverse=True) for f in fight.shuffle(tied[score])]


@frozen
class FixedOrder(_Ranked):
    """The highest stat goes first, all through the fight. Ties are settled once, by lot."""

    by: tuple[StatName, ...] = option(
        (), 'stats to compare in turn, such as "gurps.dx"; none keeps the order of the encounter'
    )
    lowest_first: bool = option(False, "reverse the order")

    def score(self, fight: Fight, fighter: Fighter) -> Score:
        sign = -1 if self.lowest_first else 1
        stats = [sign * _stat(fighter.sheet, name) for name in self.by]
        return tuple(stats or [-sign * fighter.index])


@frozen
class Rolled(_Ranked):
    """Everyone rolls for initiative, and the highest goes first."""

    dice: Dice = option(Dice.of(1, 20), "the initiative roll")
    bonus: StatName | None = option(None, 'a stat to add, such as "basic.initiative"')
    every_round: bool = option(False, "roll again each round")
    ties: Literal["bonus", "lot"] = option("bonus", "by the higher bonus first, or only by lot")
    dying_turns: bool = option(False, "the dying keep their places, and act there if healed")

    @property
    def calls_the_dying(self) -> bool:
        return self.dying_turns

    def score(self, fight: Fight, fighter: Fighter) -> Score:
        bonus = self._bonus(fighter)
        total = roll_or_delegate(fight, self.dice, fighter, "initiative", {"bonus": bonus}).total
        # Exact odds have no newcomers to place, and would need a state for every set of totals.
        if not self.every_round and fight.takes_newcomers:
            fighter[ROLLED] = total
        return total, bonus if self.ties == "bonus" else 0

    def recall(self, fight: Fight, fighter: Fighter) -> Score:
        total, bonus = fighter[ROLLED], self._bonus(fighter)
        # An older save holds only the order, so an average roll stands in.
        score = float(self.dice.mean) + bonus if total is None else total
        return score, bonus if self.ties == "bonus" else 0

    def order(self, fight: Fight) -> Sequence[Fighter]:
        if self.every_round:
            return _ranked(fight, {f: self.score(fight, f) for f in self._due(fight.fighters)})
        return super().order(fight)

    def _bonus(self, fighter: Fighter) -> int:
        return int(_stat(fighter.sheet, self.bonus)) if self.bonus else 0


@frozen
class Sides(TurnOrder):
    """One whole side acts, then the next."""

    first: Literal["listed", "random", "random each round"] = option(
        "listed", "which side starts, and the order within a side: as listed, or by lot"
    )
    together: bool = option(False, "a side's fighters act at once, not one by one")

    def order(self, fight: Fight) -> Iterable[Fighter | Sequence[Fighter]]:
        listed = self.first == "listed"
        sides = [fight.standing(side) for side in (fight.sides if listed else self._draw(fight))]
        if self.together:
            return sides
        return [f for side in sides for f in (side if listed else fight.shuffle_groups(side))]

    def _draw(self, fight: Fight) -> list[str]:
        first = fight[FIRST_SIDE]
        if first < 0:
            first = fight.pick(range(len(fight.sides)))
            fight.note("{side} go first", side=fight.sides[first])
            if self.first == "random":
                fight[FIRST_SIDE] = first
        leader = fight.sides[first]
        others = [side for side in fight.sides if side != leader and fight.standing(side)]
        return [leader, *fight.shuffle(others)]
