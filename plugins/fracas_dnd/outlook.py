"""What one fighter sees of the field, which is the same for every option that they weigh."""

from collections.abc import Hashable, Sequence

from fracas import Fight, Fighter
from fracas_dnd import movement, prices
from fracas_dnd.moves import Move
from fracas_dnd.stats import Creature

#: What is left of a move's worth if the way there provokes, or takes the frail to the front.
_PROVOKING, _EXPOSING = 0.3, 0.5
#: And if it is a shot by one who would rather close.
_SECOND_BEST = 0.9
_SAFE = 30

#: Where a move would be used from, and with what ease.
Way = tuple[int, float]


class Outlook:
    """Answers that hold until anything happens. A fighter who is not `moving` acts from here."""

    def __init__(self, fight: Fight, fighter: Fighter, *, moving: bool = True) -> None:
        self.fight, self.fighter, self.moving = fight, fighter, moving
        self._thrift: float | None = None
        self._candidates: dict[str, Sequence[Fighter]] = {}
        self._ways: dict[Hashable, dict[int, Way | None]] = {}
        self._provoking: dict[int, bool] = {}

    def thrift(self) -> float:
        if self._thrift is None:
            self._thrift = prices.thrift(self.fight, self.fighter)
        return self._thrift

    def candidates(self, move: Move) -> Sequence[Fighter]:
        if move.target not in self._candidates:
            self._candidates[move.target] = candidates_for(self.fight, self.fighter, move)
        return self._candidates[move.target]

    def ways(self, move: Move) -> dict[int, Way | None]:
        """Return the way to each candidate's position, or None for one that is out of reach."""
        if (ways := self._ways.get(move.bearing)) is None:
            ways = self._ways[move.bearing] = {}
            for target in self.candidates(move):
                if target.position not in ways:
                    ways[target.position] = self._way_to(move, target)
        return ways

    def _way_to(self, move: Move, target: Fighter) -> Way | None:
        position = here = self.fighter.position
        if self.moving and target.position != here:
            position = movement.place_for(self.fight, self.fighter, move, target)
        if (gap := abs(position - target.position)) > move.furthest:
            return None
        closes = self.fighter.stats(Creature).repertoire.closes
        if position != here and self._provokes(position):
            return position, _PROVOKING
        if position != here and not closes and gap < _SAFE:
            return position, _EXPOSING
        return position, _SECOND_BEST if closes and move.is_attack and not move.is_melee else 1

    def _provokes(self, position: int) -> bool:
        if position not in self._provoking:
            self._provoking[position] = bool(movement.provoked(self.fight, self.fighter, position))
        return self._provoking[position]


def candidates_for(fight: Fight, fighter: Fighter, move: Move) -> Sequence[Fighter]:
    if move.target == "self":
        return [fighter]
    return fight.foes(fighter) if move.target == "foe" else fight.friends(fighter)
