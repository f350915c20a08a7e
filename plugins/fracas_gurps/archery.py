"""Whether a fighter who has missiles uses them or goes to melee, if left alone."""

from collections.abc import Sequence
from typing import NamedTuple

from fracas import SHOOT, Action, Fight, Fighter
from fracas_gurps import hands, manoeuvres, missiles, movement, prospects
from fracas_gurps.character import Character
from fracas_gurps.conditions import AIMING, RELOADING
from fracas_gurps.gear import GurpsWeapon
from fracas_gurps.missiles import AIM, READY, RELOAD
from fracas_gurps.options import Options
from fracas_gurps.tables import GurpsTables

_MELEE_ORDERS = frozenset(each.name for each in (*manoeuvres.MELEE, hands.DRAW))
_MISSILE_ORDERS = frozenset(each.name for each in (SHOOT, AIM, RELOAD, missiles.ALL_OUT_SHOT))
# What harm counts for when it is done from out of reach, and from a melee with no guard up.
_SAFETY, _EXPOSED = 1.5, 0.5
# An archer walks closer below the first chance, and uses up a last shot from the second.
_LONG_SHOT, _FAIR_SHOT = 0.3, 0.5
# A weapon is thrown only if the next best in melee is worth this share of it.
_SPARE = 0.75


class Plan(NamedTuple):
    """The next thing to do with a missile weapon, and the harm a turn that it promises."""

    action: Action
    weapon: GurpsWeapon
    harm: float
    odds: float


def plan(rules: Options, fight: Fight, fighter: Fighter, gap: int, *, frail: bool) -> Plan | None:
    """Return what to do with a missile, or None for one who should close or strike."""
    weapons, ordered = _as_ordered(fighter)
    foes, pace = fight.foes(fighter, gap), movement.pace(rules, fight, fighter)
    plans = [
        _plan_for(rules, fight, fighter, weapon, foes, hurried=gap <= pace)
        for weapon in weapons
        if weapon.range >= gap and (ordered or _can_spare(fight, fighter, weapon, foes))
    ]
    if not plans:
        return None
    for each in plans:
        if gap and each.weapon is fighter.weapon and _is_under_way(fighter, each, gap > pace):
            return each
    best = max(plans, key=lambda each: each.harm)
    if frail and gap and best.harm:
        return best
    if best.odds < _LONG_SHOT and 0 < pace < gap:
        return None
    if best.harm and best.action not in (RELOAD, READY) and _has_time(rules, fight, foes, gap):
        return best
    safety = _SAFETY if gap > movement.step(rules, fight, fighter) else 1 if gap else _EXPOSED
    better = ordered or safety * best.harm > prospects.by_closing(rules, fight, fighter, gap)
    return best if better else None


def is_ordered_to_melee(fighter: Fighter) -> bool:
    """Whether standing orders name a melee weapon or manoeuvre, before any missile or spell."""
    if not fighter.sheet.tactics.prefer:
        return False
    blades = {each.name.casefold() for each in fighter.melee}
    others = {
        each.name.casefold() for each in (*fighter.missiles, *fighter.stats(Character).spells)
    }
    for name in map(str.casefold, fighter.sheet.tactics.prefer):
        if name in _MELEE_ORDERS or name in blades:
            return True
        if name in _MISSILE_ORDERS or name in others:
            break
    return False


def _as_ordered(fighter: Fighter) -> tuple[Sequence[GurpsWeapon], bool]:
    """The missile weapons that standing orders leave open, and whether they call for one."""
    weapons = hands.missiles(fighter)
    if is_ordered_to_melee(fighter):
        return (), False
    for name in map(str.casefold, fighter.sheet.tactics.prefer):
        if named := [each for each in weapons if each.name.casefold() == name]:
            return named, True
        if name in _MISSILE_ORDERS:
            return weapons, True
    return weapons, False


def _has_time(rules: Options, fight: Fight, foes: Sequence[Fighter], gap: int) -> bool:
    """Whether the foes must come to the archer, who can shoot and still be armed to meet them."""
    return all(
        not (foe.missiles or foe.stats(Character).spells)
        and fight.gap(foe)
        and (rules.free_draw or gap > movement.pace(rules, fight, foe))
        for foe in foes
    )


def _can_spare(
    fight: Fight, fighter: Fighter, weapon: GurpsWeapon, foes: Sequence[Fighter]
) -> bool:
    """Whether using a weapon at range leaves something nearly as good for the melee."""
    if not (twin := hands.twin(fighter, weapon)):
        return True
    others: list[GurpsWeapon | None] = [each for each in hands.melee(fighter) if each is not twin]
    left = max(prospects.blow(fight, fighter, each, foes) for each in others or [None])
    return left >= _SPARE * prospects.blow(fight, fighter, twin, foes)


def _plan_for(
    rules: Options,
    fight: Fight,
    fighter: Fighter,
    weapon: GurpsWeapon,
    foes: Sequence[Fighter],
    *,
    hurried: bool,
) -> Plan:
    """Plan a shot at one of the nearest foes."""
    character, gap = fighter.stats(Character), fight.distance(fighter, foes[0])
    skill = character.skill_with(weapon) + fight.tables(GurpsTables).range_modifier(gap)
    skill += max([foe.stats(Character).sm for foe in foes])
    loading = weapon.reload / weapon.shots
    turns, odds = 0, prospects.chance(skill)
    if not hurried:
        turns, odds = missiles.best_aim(rules, skill, weapon.accuracy, loading)
    harm = odds * max([prospects.injury(fight, fighter, mode.harm, foes) for mode in weapon.ways])
    harm /= (1 + turns + loading) * (2 if 0 < weapon.half_damage < gap else 1)
    if hands.must_swap(rules, fighter, weapon):
        return Plan(READY, weapon, prospects.after(1, harm), odds)
    if not missiles.shots_left(fighter, weapon):
        return Plan(RELOAD, weapon, harm, odds)
    return Plan(AIM if turns > fighter.has(AIMING) else SHOOT, weapon, harm, odds)


def _is_under_way(fighter: Fighter, plan: Plan, far: bool) -> bool:
    """Whether the weapon in hand is half loaded, or aimed, or has one fair shot ready to use up."""
    if plan.action is RELOAD:
        return bool(fighter.has(RELOADING))
    weapon = plan.weapon
    last = weapon.thrown or (weapon.reload and missiles.shots_left(fighter, weapon) == 1)
    return bool(fighter.has(AIMING) or (last and far and plan.harm and plan.odds >= _FAIR_SHOT))
