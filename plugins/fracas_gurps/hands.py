"""What a fighter holds: drawing, dropping and picking up weapons."""

from collections.abc import Sequence

from fracas import Action, Fight, Fighter, Intent, Key, Weapon
from fracas_gurps.conditions import DISARMED
from fracas_gurps.gear import GurpsWeapon, Mode
from fracas_gurps.options import Options

DRAW = Action("draw", "{fighter} draws a weapon", priority=25, summary="ready a melee weapon")
PICK_UP = Action(
    "pick up", "{fighter} picks up a weapon", priority=26, summary="recover a dropped weapon"
)

#: The place in `carried` of each weapon on the ground, and the point on the line where it lies.
_DROPPED: Key[tuple[tuple[int, int], ...]] = Key("gurps.dropped", ())
#: The names of the weapon and the mode last struck with, if that mode has a guard of its own.
_GRIP: Key[tuple[str, str] | None] = Key("gurps.grip", None)


def melee(fighter: Fighter) -> Sequence[GurpsWeapon]:
    return fighter.melee  # type: ignore[return-value]  # A cast would cost a call at every blow.


def missiles(fighter: Fighter) -> Sequence[GurpsWeapon]:
    return fighter.missiles  # type: ignore[return-value]


def held(fighter: Fighter) -> GurpsWeapon | None:
    """The weapon in hand, unless it is part of the body."""
    weapon = fighter.weapon
    return weapon if isinstance(weapon, GurpsWeapon) and not weapon.natural else None


def guard(fighter: Fighter) -> GurpsWeapon | None:
    """The melee weapon that a fighter fences with just now, or None for bare hands."""
    weapon = held(fighter)
    if weapon and not weapon.range:
        return weapon
    if weapon and (same := twin(fighter, weapon)):
        return same
    return next((each for each in melee(fighter) if each.natural and each.parries), None)


def twin(fighter: Fighter, weapon: GurpsWeapon) -> GurpsWeapon | None:
    """A weapon that can be both thrown and struck with is listed twice. This is its melee half."""
    if not weapon.thrown:
        return None
    return next((each for each in melee(fighter) if each.name == weapon.name), None)


def take_grip(fighter: Fighter, weapon: GurpsWeapon, mode: Mode) -> None:
    """Note how a blow leaves the weapon held, which lasts until `relax`."""
    fighter[_GRIP] = (weapon.name, mode.name) if mode.has_guard else None


def relax(fighter: Fighter) -> None:
    fighter[_GRIP] = None


def grip(fighter: Fighter, weapon: GurpsWeapon | None) -> Mode | None:
    """The mode that a weapon must parry in, or None if it parries as usual."""
    if weapon and fighter.stored and (last := fighter[_GRIP]):
        for mode in weapon.ways:
            if (weapon.name, mode.name) == last:
                return mode
    return None


def fences(fighter: Fighter, weapon: GurpsWeapon | None) -> bool:
    mode = grip(fighter, weapon)
    return bool(weapon and weapon.fencing) if not mode or mode.fencing is None else mode.fencing


def must_draw(rules: Options, fighter: Fighter) -> bool:
    """Whether a fighter's melee weapons are all sheathed, where drawing one takes a turn."""
    if rules.free_draw or (fighter.weapon and not fighter.weapon.range):
        return False
    if (weapon := held(fighter)) and twin(fighter, weapon):
        return False
    return any(not weapon.natural for weapon in melee(fighter))


def must_swap(rules: Options, fighter: Fighter, missile: GurpsWeapon) -> bool:
    """Whether another weapon is in hand, where readying this one takes a turn."""
    if rules.free_draw or missile.natural or (weapon := held(fighter)) is None:
        return False
    return weapon.name != missile.name


def take_up(
    fight: Fight, fighter: Fighter, weapons: Sequence[GurpsWeapon], usual: Weapon | None = None
) -> GurpsWeapon:
    """Have a fighter choose one of these weapons, and put it in their hand."""
    weapon = weapons[0]
    if len(weapons) > 1:
        for each in weapons:
            if each is (usual or fighter.weapon):
                weapon = each
        weapon = fight.choose(fighter, "weapon", weapons, weapon)
    # A wound from the GM, while the question was open, may have made them drop it.
    if weapon is not fighter.weapon and not weapon.natural and _has(fighter, weapon):
        fight.ready(fighter, weapon)
    return weapon


def _has(fighter: Fighter, weapon: GurpsWeapon) -> bool:
    return any(each is weapon for each in (*fighter.melee, *fighter.missiles))


def melee_weapon(rules: Options, fight: Fight, fighter: Fighter) -> GurpsWeapon | None:
    """Choose what to strike with, from what is within reach this turn."""
    weapons = melee(fighter)
    if len(weapons) == 1 and weapons[0] is fighter.weapon:
        return weapons[0]
    if must_draw(rules, fighter):
        weapons = [weapon for weapon in weapons if weapon.natural]
    return take_up(fight, fighter, weapons) if weapons else None


def lose(fighter: Fighter, weapon: Weapon) -> None:
    """Part with a weapon, both for striking and for throwing."""
    for half in _halves((*fighter.melee, *fighter.missiles), weapon):
        fighter.lose(half)


def _halves(weapons: Sequence[Weapon], weapon: Weapon) -> list[Weapon]:
    for other in weapons:
        blade, missile = (other, weapon) if weapon.range else (weapon, other)
        thrown = isinstance(missile, GurpsWeapon) and missile.thrown
        if thrown and not blade.range and other.name == weapon.name:
            return [weapon, other]
    return [weapon]


def drop(fight: Fight, fighter: Fighter) -> None:
    if weapon := held(fighter):
        place = next(index for index, each in enumerate(fighter.carried) if each is weapon)
        lose(fighter, weapon)
        fighter[_DROPPED] += ((place, fighter.position),)
        fighter.apply(DISARMED)
        fight.note("{who} drops the {weapon}", who=fighter, weapon=weapon)


def underfoot(fighter: Fighter) -> tuple[int, int] | None:
    """The first of a fighter's dropped weapons that lies where they are."""
    return next((each for each in fighter[_DROPPED] if each[1] == fighter.position), None)


def pick_up(rules: Options, fight: Fight, intent: Intent) -> None:
    fighter = intent.fighter
    if found := underfoot(fighter):
        weapon = fighter.carried[found[0]]
        fighter[_DROPPED] = tuple(each for each in fighter[_DROPPED] if each != found)
        fighter.apply(DISARMED, int(bool(fighter[_DROPPED])))
        for half in _halves(fighter.carried, weapon):
            fighter.recover(half)
        fight.ready(fighter, weapon)


def draw(rules: Options, fight: Fight, intent: Intent) -> None:
    if sheathed := [weapon for weapon in melee(intent.fighter) if not weapon.natural]:
        take_up(fight, intent.fighter, sheathed)
