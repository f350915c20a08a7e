"""What a published spell is worth on one subject, in injury a turn, and how big to make it."""

from collections.abc import Hashable, Sequence
from math import ceil

from fracas import TEMPORARY, Fight, Fighter, Memo, Power
from fracas_gurps import casters, fatigue
from fracas_gurps.casters import Known, Targets
from fracas_gurps.character import Character
from fracas_gurps.damage import ALSO_CALLED, Damage, type_named
from fracas_gurps.grimoire import BookSpell, mode_at, power_at
from fracas_gurps.prospects import chance, injury, vulnerability
from fracas_gurps.tables import GurpsTables

# About half of all blows are stopped, so what allows no defence counts double.
_UNDEFENDED = 2
# The share of a foe that is taken out of the fight by a stun, and by each point of a penalty.
_STUN, _PENALTY = 0.2, 0.05
_FOR_GOOD = 10
_BOONS = {"defence": 2, "all": 3}
_EVEN = 0.5
_FP_TO_A_TURN = 10
# A touch spell is readied only when a foe is about to arrive.
_TOUCHING = 5

_MEAN_DAMAGE: Memo[Damage] = Memo()
_TYPES_DEALT: Memo[set[str]] = Memo()


def levels(caster: Fighter, it: Known, subjects: Sequence[Fighter]) -> int:
    """The levels to cast unprompted, or 0 if even one takes too much."""
    return _levels(caster, it, subjects, _budget(caster, it.spell))


def _budget(caster: Fighter, spell: BookSpell) -> int:
    """First aid may take all but the last FP, an attack what does not tire, a boon only a third."""
    keep = 0 if spell.ends or spell.is_first_aid else 1 if spell.subject == "foe" else 2
    return fatigue.to_spare(caster, keep)


def _levels(caster: Fighter, it: Known, subjects: Sequence[Fighter], budget: int) -> int:
    spell, most = it.spell, it.most_levels(caster, budget, subjects)
    healing = spell.power.heal if spell.power and spell.subject != "foe" else None
    if healing and (harm := max([each.harm for each in subjects], default=0)):
        return min(most, ceil(harm / max(1, float(healing.mean))))
    return most


def worths(
    fight: Fight, caster: Fighter, it: Known, targets: Targets, running: int
) -> dict[Fighter, float]:
    """What casting a spell on each target promises for each turn that it takes."""
    spell, budget = it.spell, _budget(caster, it.spell)
    power = None if spell.is_attack or spell.ends else spell.power
    if it.least > budget or (power and power.is_idle_under(fight.rules)):
        return dict.fromkeys(targets, 0)
    found: dict[Fighter, float] = {}
    known: dict[Hashable, float] = {}
    for target, subjects in targets.items():
        if (likeness := _likeness(spell, target)) not in known:
            size = _levels(caster, it, subjects, budget)
            known[likeness] = size and _worth(fight, caster, it, size, target, subjects, running)
        found[target] = known[likeness]
    return found


def _likeness(spell: BookSpell, target: Fighter) -> Hashable:
    """A key that is the same for targets on whom a spell is sure to be worth the same."""
    if spell.taxing or spell.is_first_aid:
        return target
    if spell.kind == "area":
        return target.position
    marks = spell.mark and not spell.is_attack
    if spell.subject != "foe" or target.affected or (marks and target.conditions):
        return target
    return target.position, id(target.stats(Character)), marks and target.health


def _worth(
    fight: Fight,
    caster: Fighter,
    it: Known,
    size: int,
    target: Fighter,
    subjects: Sequence[Fighter],
    running: int,
) -> float:
    spell = it.spell
    skill = sum(casters.casting_skill(fight, caster, it, target, running).values())
    odds = chance(skill)
    if spell.is_attack:
        good = of_a_hit(fight, caster, spell, size, target)
    elif spell.subject == "foe":
        good = _UNDEFENDED * sum([_hurt(fight, caster, spell, size, skill, f) for f in subjects])
    elif odds < _EVEN:
        return 0
    else:
        good = sum([_help(fight, spell, size, friend) for friend in subjects])
    effort = (it.seconds + spell.is_held) * (1 + it.cost(size, subjects) / _FP_TO_A_TURN)
    return odds * good / effort


def of_a_hit(fight: Fight, caster: Fighter, spell: BookSpell, size: int, foe: Fighter) -> float:
    """The harm to expect of attacking with a spell that has been cast."""
    yards = fight.distance(caster, foe)
    if yards > {"missile": spell.range, "jet": size}.get(spell.kind, _TOUCHING):
        return 0
    damage = mode_at(spell, size).harm
    skill = sum(casters.skill_to_hit(caster, spell).values()) + foe.stats(Character).sm
    if spell.kind == "missile":
        skill += fight.tables(GurpsTables).range_modifier(yards)
    harm = injury(fight, caster, damage, (foe,))
    if spell.ignores_armour:
        harm = (3.5 * damage.count + damage.adds) * vulnerability(foe, ALSO_CALLED[damage.type])
    if spell.explosive:
        if any(fight.distance(friend, foe) <= 1 for friend in fight.standing(caster.side)):
            return 0
        splash = Damage(damage.type, adds=int(3.5 * damage.count + damage.adds) // 3)
        others = [each for each in fight.foes(caster) if each.position == foe.position]
        harm += injury(fight, caster, splash, others) * (len(others) - 1)
    if spell.kind == "melee" and yards > 1:
        harm /= yards
    return chance(skill) * harm


def is_pointless(spell: BookSpell, subject: Fighter) -> bool:
    """Whether a spell would change nothing for its subject."""
    if spell.is_attack or (spell.ends and any(map(subject.has, spell.ends))):
        return False
    if not (power := spell.power):
        return True
    if power.damage or (power.heal and subject.harm):
        return False
    if power.temporary_health and not subject.has(TEMPORARY):
        return False
    if not spell.mark or spell.mark in subject.conditions or not subject.standing:
        return True
    return spell.subject == "foe" and bool(subject.affected and subject.helpless)


def _hurt(
    fight: Fight, caster: Fighter, spell: BookSpell, size: int, skill: int, foe: Fighter
) -> float:
    if is_pointless(spell, foe):
        return 0
    power, harm = power_at(spell, size), 0.0
    if power.damage:
        case = fight.rules, spell.name, size
        damage = _MEAN_DAMAGE.get(case) or _MEAN_DAMAGE.keep(case, _mean_damage(power))
        harm = injury(fight, caster, damage, (foe,))
    if spell.mark and spell.mark not in foe.conditions:
        harm += max(1, foe.health) * _share_disabled(fight, caster, power)
    character = foe.stats(Character)
    if spell.resist:
        resistance = character.attribute(spell.resist) + character.magic_resistance
        return harm * chance(10 + min(skill, 16) - resistance)
    if power.resist is None:
        return harm
    health = character.poison_ht if type_named(power.type) == "tox" else None
    return harm * (1 - chance(health or character.ht))


def _mean_damage(power: Power) -> Damage:
    mean = round(power.damage.mean) if power.damage else 0
    return Damage(type_named(power.type), adds=mean, divisor=100 if power.ignores_armour else 1)


def _share_disabled(fight: Fight, caster: Fighter, power: Power) -> float:
    if power.lose_turns >= _FOR_GOOD:
        return _EVEN if power.fragile else 1
    if power.modifiers:
        return -_PENALTY * sum(power.modifiers.values())
    # A short stun gains nothing unless someone else strikes meanwhile.
    return _STUN * bool(fight.allies(caster))


def _help(fight: Fight, spell: BookSpell, size: int, friend: Fighter) -> float:
    if is_pointless(spell, friend):
        return 0
    if spell.ends and any(map(friend.has, spell.ends)):
        return _STUN * friend.health
    power = power_at(spell, size)
    if power.heal:
        healed = min(friend.harm, float(power.heal.mean))
        needy = friend.health + healed > 0 if friend.down else friend.harm >= friend.health
        return needy * healed * friend.harm / friend.full_health
    boon = sum([_BOONS.get(purpose, 1) * value for purpose, value in power.modifiers.items()])
    for kind in power.resists:
        boon += any(kind in _types_dealt(fight, foe) for foe in fight.foes(friend)) * _BOONS["all"]
    return boon + (float(power.temporary_health.mean) / 2 if power.temporary_health else 0)


def _types_dealt(fight: Fight, fighter: Fighter) -> set[str]:
    """Every name for the types of damage that a fighter's weapons and spells do."""
    if (types := _TYPES_DEALT.get(case := (fight.rules, fighter.sheet))) is not None:
        return types
    character = fighter.stats(Character)
    modes = [mode for weapon in character.weapon for mode in weapon.ways]
    modes += [spell.mode for spell in character.spells if spell.damage]
    spells = [it.spell for it in casters.known(fight, fighter).values()]
    modes += [mode_at(spell, 1) for spell in spells if spell.is_attack]
    return _TYPES_DEALT.keep(case, {kind for each in modes for kind in ALSO_CALLED[each.harm.type]})
