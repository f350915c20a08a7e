"""What a spell is worth on one target, in hits, so that it can be weighed against a blow."""

from math import inf

from fracas import TEMPORARY, Fight, Fighter, Power, pressing_foes
from fracas_tnt.combat_dice import might
from fracas_tnt.damage import protection
from fracas_tnt.enchantments import HASTENED, MAGIC_ARMOUR, MAGIC_WEAPON
from fracas_tnt.spell_effects import enchantable, overcomes
from fracas_tnt.spellbook import Spell

#: The worth of a spell that does some good, but too little to cast it unprompted.
SLIGHT = 0.5

# Few fights last longer, so an effect is counted over no more rounds than this.
_ROUNDS = 3


def against_foe(
    fight: Fight, caster: Fighter, spell: Spell, foe: Fighter, hits: float, armour: int
) -> float:
    """Weigh a spell that would do this many hits, against this much armour."""
    if not overcomes(caster, spell, foe):
        return 0
    through = max(0, hits - armour)
    for _, effect in foe.effects() if foe.affected else ():
        through *= effect.multiplier(spell.damage_types)
    if spell.takes_out or through >= foe.health:
        return foe.health + (0 if foe.helpless else _ROUNDS * might(fight, foe))
    # In a melee, even the hits that do not wound count in the total.
    worth = hits if fight.gap(foe) == 0 else through
    return worth + (_of_power(fight, spell.named_power, foe) if spell.named_power else 0)


def nearest_first(
    fight: Fight, caster: Fighter, worths: dict[Fighter, float]
) -> dict[Fighter, float]:
    """Mark down the foes who can wait, while others are on the caster."""
    if not (pressing := pressing_foes(fight, caster, worths)):
        return worths
    most = max(worths[foe] for foe in pressing) or inf
    return {foe: each if foe in pressing else min(each, most) / 2 for foe, each in worths.items()}


def for_friend(fight: Fight, caster: Fighter, spell: Spell, friend: Fighter, heals: int) -> float:
    """Weigh a spell that would restore up to this much CON."""
    power = spell.named_power
    more_healing = float(power.heal.mean) if power and power.heal else 0
    worth = _of_healing(fight, friend, heals + more_healing)
    if not friend.standing:
        return worth
    if any(map(friend.has, spell.cures)):
        worth += might(fight, friend)
    boost = _of_power(fight, power, friend) if power else 0
    rounds = min(_ROUNDS, spell.lasts or _ROUNDS)
    if spell.weapon_times > 1 and (weapon := enchantable(spell, friend)):
        more = spell.weapon_times - max(1, _next_round(fight, friend, MAGIC_WEAPON))
        boost += max(0, more) * 3.5 * weapon.dice.count * rounds
    if spell.armour_times > 1 and not _next_round(fight, friend, MAGIC_ARMOUR):
        boost += (spell.armour_times - 1) * protection(friend) * rounds
    if friend.helpless or (friend is caster and rounds == 1 and friend.has(MAGIC_WEAPON)):
        return worth
    # A friend with no foe near has no use for it yet, and a caster in a melee no time.
    in_time = _in_action(fight, friend) and (friend is not caster or bool(fight.gap(caster)))
    return worth + (boost if in_time else min(boost, SLIGHT))


def _in_action(fight: Fight, fighter: Fighter) -> bool:
    attack = fight.rules.attack
    reach = fighter.weapon.range if fighter.weapon else 0
    return (fight.gap(fighter) or 0) <= max(reach, attack.pace(fight, fighter) if attack else 0)


def _next_round(fight: Fight, fighter: Fighter, condition: str) -> int:
    """Return the value that a condition will have once a spell that is cast now takes effect."""
    held = fighter.conditions.get(condition)
    if held is None:
        return 0
    counting = held.until == "round end" or (
        held.until == "full round" and fighter in fight.turn.resolve
    )
    return 0 if counting and held.left <= 1 else held.value


def _of_healing(fight: Fight, friend: Fighter, most: float) -> float:
    if (healed := min(most, friend.harm)) <= 0 or friend.health + healed <= 0:
        return 0
    badly_hurt = 2 * friend.health <= friend.full_health
    return healed + might(fight, friend) if badly_hurt else SLIGHT


def _of_power(fight: Fight, power: Power, target: Fighter) -> float:
    if power.is_idle_under(fight.rules):
        return 0
    worth = float(power.damage.mean) if power.damage else 0
    if power.temporary_health and not target.has(TEMPORARY):
        worth += float(power.temporary_health.mean)
    if not power.mark or target.has(power.mark) or target.helpless:
        return worth
    if power.lose_turns:
        return worth + min(_ROUNDS, power.lose_turns) * might(fight, target)
    each_round: float = sum(map(abs, power.modifiers.values()))
    if power.resists or not power.modifiers:
        each_round += might(fight, target) * (1 if power.condition == HASTENED else 0.5)
    return worth + each_round * min(_ROUNDS, power.lasts or _ROUNDS)
