"""Who faces whom in one turn."""

from collections.abc import Sequence
from itertools import chain

from attrs import define

from fracas import TARGET, Attack, Fight, Fighter, Key

#: The foes met earlier in this round, when the initiative takes a round in several turns.
FACED: Key[tuple[int, ...]] = Key("duel.faced", ())


@define(eq=False)
class Corner:
    """One fighter's half of an exchange.

    `attack` is theirs on this foe, if they made one. `earlier` counts those of their side whom
    the foe has to deal with before them.
    """

    fighter: Fighter
    foe: Fighter
    attack: Attack | None = None
    earlier: int = 0


Exchange = tuple[Corner, Corner]


def pair_off(attacks: Sequence[Attack]) -> list[Exchange]:
    """Return the exchanges that these attacks start. Two who attack each other share one."""
    exchanges: list[Exchange] = []
    unanswered: dict[tuple[Fighter, Fighter], Corner] = {}
    for attack in attacks:
        source, target = attack.source, attack.target
        if corner := unanswered.pop((source, target), None):
            corner.attack = attack
        else:
            corner = unanswered[target, source] = Corner(target, source)
            exchanges.append((Corner(source, target, attack), corner))
    if len(exchanges) > 1:
        # In the order listed, which is easiest to follow at the table.
        exchanges = [(a, b) if a.fighter.index < b.fighter.index else (b, a) for a, b in exchanges]
        exchanges.sort(key=lambda pair: (pair[0].fighter.index, pair[1].fighter.index))
    return exchanges


def count_opponents(fight: Fight, exchanges: Sequence[Exchange]) -> None:
    """Number each fighter's opponents of this round, side by side, and by lot if met at once."""
    crowds: dict[tuple[Fighter, str], list[Corner]] = {}
    for corner in chain.from_iterable(exchanges):
        crowds.setdefault((corner.foe, corner.fighter.side), []).append(corner)
    more_to_come = not fight.turn.ends_round
    for (foe, side), crowd in crowds.items():
        if foe.stored or more_to_come:
            _count_over_turns(fight, foe, side, crowd)
        elif len(crowd) > 1:
            _count(fight, crowd, {})


def _count(fight: Fight, crowd: list[Corner], places: dict[int, int]) -> None:
    """Give each of a crowd the next of the `places`, which go by index."""
    for corner in by_lot(fight, crowd):
        corner.earlier = places.setdefault(corner.fighter.index, len(places))


def _count_over_turns(fight: Fight, foe: Fighter, side: str, crowd: list[Corner]) -> None:
    """Go on from those whom a foe has met in this round, and remember these for later turns."""
    met = [index for index in foe[FACED] if fight.fighters[index].side == side]
    places = {index: place for place, index in enumerate(met)}
    _count(fight, [corner for corner in crowd if corner.fighter.index not in places], places)
    for corner in crowd:
        corner.earlier = places[corner.fighter.index]
    if not fight.turn.ends_round and len(fight.foes(foe)) > 1:
        foe[FACED] = tuple(dict.fromkeys((*foe[FACED], *places)))


def by_lot(fight: Fight, crowd: list[Corner]) -> list[Corner]:
    """Shuffle a crowd. Those of the largest group are alike, and need no lots among themselves."""
    groups: dict[str, list[Corner]] = {}
    for corner in crowd:
        groups.setdefault(corner.fighter.sheet.group, []).append(corner)
    if len(groups) < 2:
        return crowd
    # Where each is a group of one, the first will do.
    order = max(groups.values(), key=len) if len(groups) < len(crowd) else crowd[:1]
    largest = order[0].fighter.sheet.group
    for corner in crowd:
        if corner.fighter.sheet.group != largest:
            order.insert(fight.pick(range(len(order), -1, -1)), corner)
    return order


def surrounded(fight: Fight, fighter: Fighter) -> bool:
    """Whether a fighter stands alone among several foes, who all act in this same turn."""
    return (
        len(fight.standing(fighter.side)) == 1
        and not fight.scattered
        and 1 < len(fight.foes(fighter)) < len(fight.turn.resolve)
    )


def pick_opponent(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Find a surrounded fighter's target, asking only if some foe is not coming at them anyway."""
    foes = fight.foes(fighter, 0)
    if not foes:
        return None
    if all(foe.intent and foe.intent.target is fighter for foe in foes):
        return foes[0]
    return fight.choose(fighter, TARGET, foes)
