"""The attack roll, and the dice that a hit adds."""

from collections.abc import Iterator
from functools import lru_cache, partial

from attrs import evolve

from fracas import SURPRISED, Attack, Dice, Fight, Fighter, Hit
from fracas_dnd import advantage, effects, reactions
from fracas_dnd import conditions as c
from fracas_dnd.d20 import edge, roll_d20, with_rulings
from fracas_dnd.damage import Blow, roll_damage
from fracas_dnd.movement import RUN
from fracas_dnd.moves import ADJACENT, Damage, Move
from fracas_dnd.stats import Creature
from fracas_dnd.supplies import DONE, SNEAKED, record


def strike(fight: Fight, attack: Attack) -> Hit | None:
    source, target = attack.source, attack.target
    if (move := _move_of(attack)) is None:
        return None
    if source.conditions and c.source_of(fight, source, c.CHARMED) is target:
        fight.note("{who} is charmed, and cannot attack {target}", who=source, target=target)
        return None
    helps, hinders = advantage.reasons(fight, source, target, move, source.position)
    defender = target.stats(Creature)
    armour = defender.ac
    if target.affected or fight.hooks.modifiers:
        armour = sum(fight.modifiers(target, "defence", {"AC": armour}, source).values())
    bonus = {"to hit": move.bonus, **attack.modifiers}
    result = roll_d20(fight, source, "attack", "attack", bonus, armour, helps, hinders, target)
    charged = bool(move.on_charge and source[RUN] >= move.on_charge.range)
    if move.on_charge or source.conditions or target.conditions:
        _use_up_openings(source, target, move)

    critical, least = result.critical, source.stats(Creature).critical
    if least < 20 and not (critical or move.is_spell or result.under):
        critical = result.roll.at_least(least)
        if critical:
            fight.note("That is a critical hit for {who}", who=source)
    defends = defender.parry or defender.repertoire.reactions
    if not critical and (
        not result.success
        or (defends and reactions.turns_aside(fight, source, target, move, result))
    ):
        if move.half:
            fight.defer(partial(_splash, fight, source, target, move))
        return None
    helpless = target.conditions and c.first_of(target, (c.PARALYZED, c.UNCONSCIOUS))
    if helpless and not critical and fight.distance(source, target) <= ADJACENT:
        fight.note("{who} is {state}, so the hit is critical", who=target, state=helpless)
        critical = True

    blow = Blow(move, charged=charged)
    if not move.damage:
        fight.defer(partial(effects.after_hit, fight, source, target, blow))
        return None
    if charged or source.stats(Creature).adds_dice:
        lead = edge(*with_rulings(source, helps, hinders))
        blow.extra = list(extra_dice(fight, source, target, blow, lead))
        if any(cause != "Charge" for cause, _ in blow.extra):
            record(source, SNEAKED)
    if "uncanny dodge" in defender.traits and reactions.dodges_uncannily(fight, source, target):
        blow.halved = "Uncanny Dodge"
    hit = Hit(source, target, None, move, critical=critical, detail=blow, roll=result.roll)
    hit.damage_types = (move.damage[0].type, "magical") if move.magical else (move.damage[0].type,)
    if move.is_spell:  # Another game's damage mechanic would roll a weapon in its place.
        blow.rolled = roll_damage(fight, source, blow, hit)
        hit.amount = sum(blow.rolled.values())
    return hit


def extra_dice(
    fight: Fight, source: Fighter, target: Fighter, blow: Blow, lead: int
) -> Iterator[tuple[str, Damage]]:
    """Yield what a weapon's hit would add, each with its cause."""
    creature, move = source.stats(Creature), blow.move
    if move.is_spell or not move.damage:
        return

    kind = move.damage[0]
    if blow.charged and move.on_charge:
        yield from (("Charge", part) for part in move.on_charge.damage)
    if creature.surprise_attack and target.has(SURPRISED):
        yield "Surprise Attack", _like(kind, creature.surprise_attack)
    if SNEAKED not in source[DONE]:
        backed = c.has_backing(fight, source, target)
        if creature.sneak_attack and (lead > 0 or (backed and lead == 0)):
            yield "Sneak Attack", _like(kind, creature.sneak_attack)
        if creature.martial_advantage and backed:
            yield "Martial Advantage", _like(kind, creature.martial_advantage)


@lru_cache(maxsize=256)
def _like(damage: Damage, dice: Dice) -> Damage:
    return evolve(damage, dice=dice)


def _splash(fight: Fight, source: Fighter, target: Fighter, move: Move) -> None:
    blow = Blow(move, halved="for the miss")
    blow.rolled = roll_damage(fight, source, blow)
    effects.inflict(fight, source, target, blow)


def _move_of(attack: Attack) -> Move | None:
    """Return the move behind an attack, which a house rule may have made with no weapon."""
    if isinstance(attack.weapon, Move):
        return attack.weapon
    repertoire = attack.source.stats(Creature).repertoire
    return next(iter(repertoire.blows or repertoire.weapons), None)


def _use_up_openings(source: Fighter, target: Fighter, move: Move) -> None:
    """End what lasts for one attack."""
    if move.on_charge:
        source[RUN] = 0
    for fighter, name in ((source, c.MOCKED), (target, c.EXPOSED)):
        fighter.clear(name)
