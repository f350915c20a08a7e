"""Rough guesses at the harm that a fighter could do, from which suggestions are made."""

from collections.abc import Hashable, Sequence
from math import prod

from fracas import Fight, Fighter, Memo
from fracas_gurps import hands, movement, wounding
from fracas_gurps.character import Body, Character
from fracas_gurps.damage import ALSO_CALLED, Damage
from fracas_gurps.gear import GurpsWeapon
from fracas_gurps.options import Options
from fracas_gurps.tables import GurpsTables

# The turns of fighting over which time spent walking is made good.
_HORIZON = 6
# One who has an ally with so many times their harm in melee leaves the melee to them.
_OUTCLASSED = 3

_INJURIES: Memo[float] = Memo()
_IN_MELEE: Memo[float] = Memo()


def chance(skill: int) -> float:
    """About the chance of a success roll, on either 3d6 or 2d10."""
    return 0.02 if skill <= 5 else 0.98 if skill >= 15 else (skill - 5) / 10


def nearest(fight: Fight, fighter: Fighter) -> Sequence[Fighter]:
    return fight.foes(fighter, fight.gap(fighter))


def injury(fight: Fight, source: Fighter, damage: Damage, foes: Sequence[Fighter]) -> float:
    """The mean injury of a hit on one of these foes."""
    st = source.stats(Character).st
    if (known := _INJURIES.get(case := (fight.rules, st, damage, _hides(foes)))) is not None:
        return known
    total = 0.0
    for foe in foes:
        mean = wounding.mean_injury(fight, st, damage, foe.stats(Body))
        total += mean * vulnerability(foe, ALSO_CALLED[damage.type]) if foe.affected else mean
    return _INJURIES.keep(case, total / max(1, len(foes)))


def _hides(foes: Sequence[Fighter]) -> Hashable:
    """All about some foes that decides what a hit does to them."""
    hides: list[Hashable] = []
    for foe in foes:
        hides.append(foe.stats(Body).hide)
        if foe.affected:
            hides += [effect.resists for _, effect in foe.effects() if effect.resists]
    return tuple(hides)


def vulnerability(fighter: Fighter, types: Sequence[str]) -> float:
    """What powers and spells multiply a fighter's wounds of these types by."""
    return prod(effect.multiplier(types) for _, effect in fighter.effects())


def blow(
    fight: Fight, fighter: Fighter, weapon: GurpsWeapon | None, foes: Sequence[Fighter]
) -> float:
    """The harm to expect of one attack with a melee weapon, or bare hands for None."""
    character = fighter.stats(Character)
    return max(
        chance(character.skill_with(weapon, mode)) * injury(fight, fighter, mode.harm, foes)
        for mode in (weapon or fight.tables(GurpsTables).unarmed).ways
    )


def in_melee(fight: Fight, fighter: Fighter, foes: Sequence[Fighter]) -> float:
    """The harm to expect of a turn in melee."""
    case = fight.rules, fighter.sheet, fighter.lost, _hides(foes)
    if (known := _IN_MELEE.get(case)) is not None:
        return known
    weapons: Sequence[GurpsWeapon | None] = hands.melee(fighter) or (None,)
    best = max(blow(fight, fighter, weapon, foes) for weapon in weapons)
    return _IN_MELEE.keep(case, best * (1 + fighter.stats(Character).extra_attacks))


def by_closing(rules: Options, fight: Fight, fighter: Fighter, gap: int) -> float:
    """The harm a turn to expect of going to melee, allowing for the time to get there."""
    delay = float(hands.must_draw(rules, fighter))
    if yards := max(0, gap - movement.step(rules, fight, fighter)):
        if not (pace := movement.pace(rules, fight, fighter)):
            return 0
        delay += yards / pace
    return after(delay, in_melee(fight, fighter, fight.foes(fighter, gap)))


def after(delay: float, harm: float) -> float:
    """What so much harm a turn is worth, if it starts only after some turns."""
    return harm * _HORIZON / (_HORIZON + delay)


def is_threatened(rules: Options, fight: Fight, fighter: Fighter) -> bool:
    """Whether one who should leave the melee to others is within a foe's next turn of it."""
    foes = nearest(fight, fighter)
    near = any(fight.distance(fighter, foe) <= movement.pace(rules, fight, foe) for foe in foes)
    return near and is_outclassed(fight, fighter)


def is_outclassed(fight: Fight, fighter: Fighter, within: int | None = None) -> bool:
    """Whether an ally, perhaps one so near, is far better suited to the melee."""
    if not (allies := fight.allies(fighter, within)):
        return False
    foes = nearest(fight, fighter)
    enough = _OUTCLASSED * in_melee(fight, fighter, foes)
    return any(not ally.helpless and in_melee(fight, ally, foes) > enough for ally in allies)
