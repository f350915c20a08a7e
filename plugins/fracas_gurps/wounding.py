"""From damage to injury: armour, the type of damage, and where it lands."""

from attrs import define

from fracas import Fight, Hit, Memo, Secret, Times, Wound
from fracas_gurps.character import Body
from fracas_gurps.damage import (
    ALSO_CALLED,
    TYPE_NAMES,
    Damage,
    carried,
    least,
    mean_past,
    type_named,
)
from fracas_gurps.gear import GurpsWeapon, Mode
from fracas_gurps.tables import GurpsTables, Location

_PLAIN = {kind: Mode(damage=f"0 {kind}") for kind in TYPE_NAMES}
_NO_BRUISE = ("burn", "cor", "tox")
# Between these two, skill is roughly in proportion to the chance of a hit.
_HOPELESS, _CERTAIN = 5, 16
_MEAN_INJURIES: Memo[float] = Memo()


@define
class Blow:
    """What `gurps.combat` tells `gurps.injury` about a hit, as its `detail`."""

    mode: Mode
    location: Location
    halved: str = ""
    """Why the damage is halved, if it is."""
    maximum: bool = False
    stuns: bool = False
    area: bool = False
    """Whether it fills a space, and so wounds even a swarm in full."""
    force: int = 0
    """The damage that can knock its victim back, filled in by `assess`."""


def assess(fight: Fight, hit: Hit, *, carry: bool, bruise: bool) -> Wound:
    tables, body = fight.tables(GurpsTables), hit.target.stats(Body)
    blow = hit.detail if isinstance(hit.detail, Blow) else _plain_blow(fight, hit)
    damage, location = blow.mode.harm, blow.location
    if blow.mode is not _PLAIN["cr"]:
        hit.damage_types += ALSO_CALLED[damage.type]

    basic = roll_damage(fight, hit, blow, carry=carry) if hit.amount is None else hit.amount
    working: dict[str, float] = {"damage": basic}
    if damage.times != 1 or hit.multiplier != 1:
        basic *= damage.times * hit.multiplier
        working["critical" if hit.critical else "multiplied"] = Times(damage.times * hit.multiplier)
    if blow.halved:
        basic //= 2
        working[blow.halved] = Times(0.5)
    worn = hit.protection(body.resistance(location, damage.type))
    dr = worn if damage.divisor == 1 or hit.ignores_armour else _divided(worn, damage)
    if dr:
        working["DR"] = -dr
    if damage.type == "cr" or (damage.type == "cut" and basic <= dr):
        blow.force = basic
    if basic <= dr:
        trauma = _blunt_trauma(body, damage, basic) if bruise else 0
        return Wound(hit, trauma, {"blunt trauma": trauma} if trauma else working)

    times = multiplier(tables, body, damage, location)
    if times != 1:
        reason = location.name if damage.type in location.wounding else TYPE_NAMES[damage.type]
        working[reason] = Times(times)
    injury = max(1, rounded_down((basic - dr) * times))
    most = least_to_cripple(hit.target.full_health, location) if location.limb else injury
    if body.tolerance and not blow.area:
        most = min(most, tables.tolerance[body.tolerance].most.get(damage.type, most))
    if most < injury:
        working["excess"] = most - injury
    return Wound(hit, min(injury, most), working)


def _plain_blow(fight: Fight, hit: Hit) -> Blow:
    tables, weapon, striker = fight.tables(GurpsTables), hit.weapon, hit.source.stats(Body)
    if hit.amount is not None and weapon is None:
        return Blow(_PLAIN[type_named(hit.damage_types)], tables.torso)
    if not isinstance(weapon, GurpsWeapon):
        weapon = hit.stand_in(striker.weapon) or tables.unarmed
    return Blow(best_mode(fight, weapon, striker.st, hit.target.stats(Body)), tables.torso)


def roll_damage(fight: Fight, hit: Hit, blow: Blow, *, carry: bool = False) -> int:
    """The damage of a blow before armour. With `carry`, each +3 becomes a die at -1."""
    damage, modifiers = blow.mode.harm, hit.modifiers
    dice = fight.tables(GurpsTables).dice(damage, hit.source.stats(Body).st)
    bonus = sum(modifiers.values()) if modifiers else 0
    if carry and dice.count and dice.bonus + bonus >= 3:
        plain, dice, modifiers = dice, carried(dice, bonus), {}
        if hit.modifiers:
            secret = Secret(hit.source)
            fight.note("With the bonus, {plain} becomes {dice}", secret, plain=plain, dice=dice)
    if blow.maximum or not dice.count:
        modifiers = fight.modifiers(hit.source, "damage", modifiers, hit.target)
        total = 6 * dice.count + dice.bonus + sum(modifiers.values())
    else:
        total = fight.roll(dice, hit.source, "damage", modifiers, hit.target).total
    return max(total, least(damage.type))


def _blunt_trauma(body: Body, damage: Damage, basic: int) -> int:
    if not (body.armour and body.armour.flexible) or damage.type in _NO_BRUISE:
        return 0
    return basic // (5 if damage.type == "cr" else 10)


def _divided(dr: int, damage: Damage) -> int:
    if damage.divisor < 1 and not dr:  # Even bare skin hinders such a weapon.
        return 1
    return dr if damage.divisor == 1 else rounded_down(dr / damage.divisor)


def multiplier(tables: GurpsTables, body: Body, damage: Damage, location: Location) -> float:
    usual = tables.wounding.get(damage.type, 1)
    if body.tolerance:
        # Only the unliving still have weak spots.
        if body.tolerance == "unliving" and not location.limb and damage.type in location.wounding:
            return location.wounding[damage.type]
        return tables.tolerance[body.tolerance].wounding.get(damage.type, usual)
    return location.wounding.get(damage.type, usual)


def best_mode(
    fight: Fight, weapon: GurpsWeapon, st: int, victim: Body, skills: tuple[int, ...] = ()
) -> Mode:
    """The mode that promises the most injury, allowing for the skill with each if it is given."""
    worth = [mean_injury(fight, st, mode.harm, victim) for mode in weapon.ways]
    for index, skill in enumerate(skills):
        worth[index] *= max(1, min(skill, _CERTAIN) - _HOPELESS)
    return weapon.ways[worth.index(max(worth))]


def mean_injury(fight: Fight, st: int, damage: Damage, victim: Body) -> float:
    """The average injury of a hit to the torso."""
    case = fight.rules, damage, st, victim.hide
    if (mean := _MEAN_INJURIES.get(case)) is not None:
        return mean
    tables = fight.tables(GurpsTables)
    dr = _divided(victim.resistance(tables.torso, damage.type), damage)
    past = mean_past(tables.dice(damage, st), damage, dr)
    return _MEAN_INJURIES.keep(case, past * multiplier(tables, victim, damage, tables.torso))


def least_to_cripple(hp: int, location: Location) -> int:
    return hp // location.crippled_over + 1


def rounded_down(amount: float) -> int:
    # A third, written as a decimal, must still make 1 of 3.
    return int(amount + 1e-3)
