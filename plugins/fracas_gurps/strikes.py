"""One blow or shot: how and where to strike, the roll to hit, and the defence."""

from collections.abc import Sequence

from attrs import evolve

from fracas import Attack, CheckResult, Fight, Fighter, Hit, Key, Memo
from fracas_gurps import conditions as c
from fracas_gurps import criticals, hands, wounding
from fracas_gurps.character import Body, Character
from fracas_gurps.damage import ALSO_CALLED
from fracas_gurps.defences import Threat, defend
from fracas_gurps.gear import GurpsWeapon, Mode
from fracas_gurps.options import Options
from fracas_gurps.prospects import chance
from fracas_gurps.rolling import quick_contest
from fracas_gurps.tables import GurpsTables, Location
from fracas_gurps.wounding import Blow

STRONG = "all-out strong"
DECEPTIVE = "deceptive attack"
ON_THE_MOVE = "move and attack"

#: Whether anyone has struck at their weapon.
_DISARM_TRIED = Key("gurps.was_disarmed", False)

_MELEE_HINDRANCES = {c.PRONE: -4, c.KNEELING: -2, c.GRAPPLED: -4, c.CRIPPLED_ARM: -4}
_RANGED_HINDRANCES = {c.GRAPPLED: -4, c.CRIPPLED_ARM: -4}
_BEST_ON_THE_MOVE = 9
_MOST_FOR_SIZE = 4
# The least chance to hit a weapon and win the contest at which an order to disarm is followed.
_FAIR_BET = 0.25
_BEST_MODES: Memo[Mode] = Memo()


def roll_to_hit(
    fight: Fight, attack: Attack, ability: dict[str, int], label: str = ""
) -> CheckResult:
    """Roll an attack, adding its own modifiers and those of the attacker's state to `ability`."""
    source = attack.source
    if attack.modifiers:
        ability.update(attack.modifiers)
    size = attack.target.stats(Character).sm
    ranged = attack.ranged
    if not ranged and (size := size - source.stats(Character).sm):
        size = min(size, _MOST_FOR_SIZE)
    if size:
        ability["size"] = size
    for condition in source.conditions:
        if penalty := (_RANGED_HINDRANCES if ranged else _MELEE_HINDRANCES).get(condition):
            ability[condition] = penalty
    if attack.action.name == ON_THE_MOVE:
        level = sum(fight.modifiers(source, "attack", ability, attack.target, label).values())
        if level > _BEST_ON_THE_MOVE:
            ability["at most 9"] = _BEST_ON_THE_MOVE - level
    return fight.check(source, "attack", ability, attack.target, label)


def strike(rules: Options, fight: Fight, attack: Attack) -> Sequence[Hit]:
    source, tables = attack.source, fight.tables(GurpsTables)
    character = source.stats(Character)
    weapon = attack.weapon if isinstance(attack.weapon, GurpsWeapon) else None
    ways = (weapon or tables.unarmed).ways
    mode = _choose_mode(fight, attack, weapon) if weapon and len(ways) > 1 else ways[0]
    location = (
        _choose_location(fight, attack, mode, tables) if rules.hit_locations else tables.torso
    )
    ability = {"skill": character.skill_with(weapon, mode)}
    if location.to_hit:
        ability[location.name] = location.to_hit
    if weapon:
        if mode.has_guard or source.stored:
            hands.take_grip(source, weapon, mode)
        if weapon.unbalanced if mode.unbalanced is None else mode.unbalanced:
            source.apply(c.NO_PARRY, until="turn")

    result = roll_to_hit(fight, attack, ability, (weapon or tables.unarmed).labels[mode.name])
    if result.fumble:
        return criticals.fumble(fight, attack, mode)
    if not result.success:
        if not (rules.near_misses and location.near_torso and result.margin == -1):
            return ()
        fight.note("A miss by 1 strikes the torso instead")
        location = tables.torso
    threat = Threat(attack, result, mode)
    if attack.modifiers:
        threat.deception = -attack.modifiers.get(DECEPTIVE, 0) // 2
    if defend(rules, fight, threat):
        return threat.slips

    blow = Blow(mode, location)
    if weapon and 0 < weapon.half_damage < fight.distance(source, attack.target):
        blow.halved = "long range"
    hit = Hit(source, attack.target, None, attack.weapon)
    hit.detail, hit.roll = blow, result.roll
    if attack.action.name == STRONG:
        dice = tables.dice(mode.harm, character.st).count
        hit.modifiers = {"all-out": max(rules.strong, rules.strong_per_die * dice)}
    if result.critical:
        criticals.critical(fight, hit, blow)
    return (hit, *threat.slips)


def spell_hit(fight: Fight, threat: Threat, *, halved: str = "", area: bool = False) -> Hit:
    """The hit of a spell that was not stopped."""
    attack, mode = threat.attack, threat.mode
    blow = Blow(mode, fight.tables(GurpsTables).torso, halved, area=area)
    hit = Hit(attack.source, attack.target, cause=f"the {mode.name}", detail=blow)
    hit.roll, hit.damage_types = threat.result.roll, ("magic", *ALSO_CALLED[mode.harm.type])
    if threat.result.critical:
        criticals.critical(fight, hit, blow)
    # Rolled here, because another game's damage mechanic would roll the caster's weapon.
    hit.amount = wounding.roll_damage(fight, hit, blow)
    return hit


def _choose_mode(fight: Fight, attack: Attack, weapon: GurpsWeapon) -> Mode:
    source, victim = attack.source, attack.target.stats(Body)
    case = fight.rules, source.sheet, weapon, victim.hide
    if (best := _BEST_MODES.get(case)) is None:
        character = source.stats(Character)
        own = weapon.ways if weapon in character.weapon else ()
        skills = tuple(character.skill_with(weapon, mode) for mode in own)
        best = wounding.best_mode(fight, weapon, character.st, victim, skills)
        _BEST_MODES.keep(case, best)
    return fight.choose(source, "blow", weapon.ways, best)


def _choose_location(fight: Fight, attack: Attack, mode: Mode, tables: GurpsTables) -> Location:
    """Choose where to strike, and return that location as it is on the target's body."""
    body = attack.target.stats(Body)
    places = tables.targets[mode.harm.type]
    if body.lacks:
        places = [place for place in places if place.name not in body.lacks]
    place = fight.choose(attack.source, "hit location", places, tables.torso)
    if body.wounded_like and (plain := tables.locations.get(body.wounded_like.get(place.name, ""))):
        return evolve(
            place, wounding=plain.wounding, knockdown=plain.knockdown, tender=plain.tender
        )
    return place


def worth_disarming(fighter: Fighter, foe: Fighter) -> bool:
    """One try is enough, and none at long odds: success gains only a turn or so."""
    if (prize := hands.held(foe)) is None or foe[_DISARM_TRIED]:
        return False
    skill = fighter.stats(Character).skill_with(hands.guard(fighter))
    lands = chance(skill + sum(_size_penalty(prize).values()))
    return lands * chance(10 + skill - foe.stats(Character).skill_with(prize)) >= _FAIR_BET


def disarm(rules: Options, fight: Fight, attack: Attack) -> Sequence[Hit]:
    source, target = attack.source, attack.target
    if (prize := hands.held(target)) is None:
        fight.note("{who} holds nothing to strike at, so the blow goes to the body", who=target)
        return strike(rules, fight, attack)
    target[_DISARM_TRIED] = True
    weapon = attack.weapon if isinstance(attack.weapon, GurpsWeapon) else None
    mode = (weapon or fight.tables(GurpsTables).unarmed).ways[0]
    skill = {"skill": source.stats(Character).skill_with(weapon)}
    result = roll_to_hit(fight, attack, skill | _size_penalty(prize), "disarm")
    if not result.success:
        return criticals.fumble(fight, attack, mode) if result.fumble else ()
    threat = Threat(attack, result, mode)
    # A fumbled parry may already have cost the weapon.
    if not defend(rules, fight, threat) and hands.held(target):
        grip = {"skill": target.stats(Character).skill_with(prize)}
        if quick_contest(fight, "disarm", source, skill, target, grip) > 0:
            hands.drop(fight, target)
        else:
            fight.note("{who} keeps hold of the {weapon}", who=target, weapon=prize)
    return threat.slips


def _size_penalty(weapon: GurpsWeapon) -> dict[str, int]:
    if weapon.weight >= 4:
        return {"large weapon": -4}
    return {"small weapon": -6} if 0 < weapon.weight < 2 else {"medium weapon": -5}
