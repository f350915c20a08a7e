"""What a move is worth against one target, in damage: how fighters weigh their options."""

from collections.abc import Sequence

from fracas import DEAD, DOWN, Fight, Fighter
from fracas_dnd import advantage, afflictions
from fracas_dnd import conditions as c
from fracas_dnd.d20 import chance, edge
from fracas_dnd.damage import Blow, adjusted, parts_of
from fracas_dnd.dying import SEARED
from fracas_dnd.effects import is_open_to, room_to_heal
from fracas_dnd.movement import MOVED, RUN, feet_left, room
from fracas_dnd.moves import ADJACENT, Damage, Move
from fracas_dnd.prices import TRIFLE
from fracas_dnd.saves import LEGENDARY_RESISTANCE, chance_to_fail, evades
from fracas_dnd.stats import Creature
from fracas_dnd.strikes import extra_dice

#: Bringing a friend back into the fight, or keeping a troll out of it, beats any blow.
URGENT = 1000

#: How many of the target's turns a condition is as good as.
_TURNS_WORTH = {
    **dict.fromkeys((DEAD, c.PETRIFIED), 3.0),
    **dict.fromkeys((c.PARALYZED, c.STUNNED, c.SWALLOWED), 2.0),
    **dict.fromkeys((c.UNCONSCIOUS, c.TURNED, c.INCAPACITATED), 1.5),
    **dict.fromkeys((c.BLINDED, c.RESTRAINED), 0.7),
    **dict.fromkeys((c.FRIGHTENED, c.POISONED, c.OUTLINED, c.SLOWED), 0.5),
    c.CHILLED: 0.02,
}
_ANY_CONDITION = 0.15
#: A legendary creature faces a party alone, so what it is spared counts for more than it deals.
_OUTNUMBERED = 2
#: What is left of a blow's worth if it wakes a foe.
_WAKING = 0.1
_BADLY_HURT = 1 / 3
_MOST_GUESSES = 20_000


def worth(fight: Fight, owner: Fighter, move: Move, target: Fighter, position: int) -> float:
    """Guess the good of using a move on a target, from a position."""
    if move.target != "foe":
        needless = move.heal and not target.harm
        if needless or not is_open_to(owner, move, target):
            return 0
        return _help(fight, owner, move, target)
    if owner.conditions and c.source_of(fight, owner, c.CHARMED) is target:
        return 0
    if move.is_attack:
        value = _attack(fight, owner, move, target, position)
    else:
        value = _if_it_lands(owner, move, target)
    if target.conditions and move.damage and value and is_lulled(fight, target):
        # A blow can wait until they are the last, but an area that takes them in does harm.
        roused = move.most_targets > 1 and value < target.health
        return -target.stats(Creature).repertoire.threat if roused else value * _WAKING
    return value


def is_lulled(fight: Fight, foe: Fighter) -> bool:
    """Say whether a foe is out of the way until they are hurt, and so is best left till last."""
    if not foe.conditions or not any(m.fragile for _, m in afflictions.afflictions(fight, foe)):
        return False
    return not all(map(c.disabled, fight.standing(foe.side)))


def tells_on(owner: Fighter, move: Move, foe: Fighter) -> bool:
    """Say whether a move could do a foe any harm, were they within its reach."""
    return move.target == "foe" and _if_it_lands(owner, move, foe) > 0


def _attack(fight: Fight, owner: Fighter, move: Move, target: Fighter, position: int) -> float:
    if not (value := _if_it_lands(owner, move, target)):
        return 0
    lead = edge(*advantage.reasons(fight, owner, target, move, position))
    charge, creature = move.on_charge, owner.stats(Creature)
    charged = bool(charge and abs(position - owner.position) >= charge.range)
    if charged or creature.adds_dice:
        extra = extra_dice(fight, owner, target, Blow(move, charged=charged), lead)
        value += _damage(move, [part for _, part in extra], target, capped=move.is_scarce)
    if charged and charge and charge.then:
        value += creature.repertoire.named(charge.then).lead.mean / 2
    value *= move.times * chance(move.bonus, target.stats(Creature).ac, lead)
    return value + _over_time(fight, owner, move) if move.sustained else value


def _if_it_lands(owner: Fighter, move: Move, target: Fighter) -> float:
    """Return the worth of a hit or a save, which is kept for each kind and state of foe."""
    varies = move.weakened or move.once or (move.on_hit and move.on_hit.once)
    if varies or target.sheet.effects:
        return _reckon(owner, move, target)
    guesses, health = owner.stats(Creature).repertoire.guesses, target.health
    kind, state = target.stats(Creature).repertoire, target.conditions
    key = (
        id(move),
        kind,
        health > 0 if move.is_plain else health,
        (*state.items(),) if state else (),
    )
    if (value := guesses.get(key)) is None:
        if len(guesses) >= _MOST_GUESSES:
            guesses.clear()
        value = guesses[key] = _reckon(owner, move, target)
    return value


def _reckon(owner: Fighter, move: Move, target: Fighter) -> float:
    if not is_open_to(owner, move, target):
        return 0
    if not move.is_attack:
        return _harm(owner, move, target, capped=move.is_scarce)
    value = _damage(move, parts_of(move, owner), target, capped=move.is_scarce)
    if (rider := move.on_hit) and is_open_to(owner, rider, target):
        value += _harm(owner, rider, target, capped=False)
        if rider.feeds:
            drained = [part for part in move.damage if rider.drains in ("all", part.type)]
            value += _damage(move, drained, target, capped=False)
    return value


def _harm(owner: Fighter, move: Move, target: Fighter, *, capped: bool) -> float:
    if move.pool and target.health > move.pool.mean / 2:
        return 0
    fails = chance_to_fail(target, move)
    lands = fails + (1 - fails) / 2 if move.half else fails
    if evades(target, move):
        lands = fails / 2
    if move.sustained:
        lands, capped = 2 * lands, True
    value = _damage(move, parts_of(move, owner), target, capped=capped, share=lands)
    if move.condition:
        hindrance = _hindrance(owner, move, target, capped=capped)
        value += fails * hindrance / (4 if move.save and LEGENDARY_RESISTANCE.full(target) else 1)
    return value


def _hindrance(owner: Fighter, move: Move, target: Fighter, *, capped: bool) -> float:
    """Count a move's conditions as turns that the target loses, and as openings for the owner."""
    fresh = [name for name in c.takes_hold(move, target) if not target.has(name)]
    creature = target.stats(Creature)
    if DEAD in fresh:
        return target.health + _TURNS_WORTH[DEAD] * min(creature.repertoire.threat, target.health)
    if not fresh or c.disabled(target):
        return 0
    turns = max(_TURNS_WORTH.get(name, _ANY_CONDITION) for name in fresh)
    if move.until == "save" and move.save:
        # The table is for an even chance to shake it off.
        turns *= min(2, 0.5 / chance(creature.save(move.save), move.dc or 0))
    if owner.stats(Creature).legendary:
        turns *= _OUTNUMBERED
    value = turns * creature.repertoire.threat + _damage(move, move.ongoing, target, capped=False)
    weapons = owner.stats(Creature).repertoire.weapons
    value += max((each.mean / 2 for each in weapons if set(each.needs) & set(fresh)), default=0)
    return min(value, target.health) if capped else value


def _damage(
    move: Move, parts: Sequence[Damage], target: Fighter, *, capped: bool, share: float = 1
) -> float:
    creature, tags = target.stats(Creature), move.tags
    total = 0.0
    for part in parts:
        amount, _ = adjusted(target, part.mean, part.type, tags)
        for _, effect in target.effects() if target.affected else ():
            amount *= effect.multiplier((part.type, *tags))
        total += amount * share
    total = min(total, target.health) if capped or target.health <= 0 else total
    sears = any(part.type in creature.regeneration_unless for part in parts)
    if sears and not target.has(SEARED):
        total += share * (creature.regeneration if target.health > 0 else URGENT / 10)
    return total


def _help(fight: Fight, owner: Fighter, move: Move, friend: Fighter) -> float:
    repertoire = owner.stats(Creature).repertoire
    if move.heal:
        amount = min(float(move.heal.mean), room_to_heal(move, friend))
        if friend.out:
            # How much hardly matters, so the cheapest and quickest means wins.
            return URGENT + amount / 10 if friend.out == DOWN and amount else 0
        if friend.health <= _BADLY_HURT * friend.full_health:
            return 0.6 * amount
        return amount / 2 if not move.is_spell and amount >= move.heal.mean else amount * TRIFLE
    if move.extra_action:
        busy = _work_left(fight, owner) >= repertoire.usual / 2 and _has_a_mark(fight, owner)
        return repertoire.usual if busy else TRIFLE
    if move.retreat:
        return _relief(fight, owner, move)
    if not friend.standing or any(map(friend.has, move.marks)):
        return 0
    return _over_time(fight, owner, move)


def _has_a_mark(fight: Fight, owner: Fighter) -> bool:
    """Say whether one more action could bring a weapon to bear on a foe that it hurts."""
    repertoire = owner.stats(Creature).repertoire
    return any(
        fight.distance(owner, foe) <= room(fight, owner, foe, hurrying=False) + weapon.furthest
        and tells_on(owner, weapon, foe)
        for weapon in repertoire.weapons
        if weapon.is_melee or not repertoire.closes
        for foe in fight.foes(owner)
    )


def _over_time(fight: Fight, owner: Fighter, move: Move) -> float:
    """What lasts needs a few more rounds to repay its casting."""
    pace = sum([each.stats(Creature).repertoire.usual for each in fight.standing(owner.side)])
    return move.worth * min(1, _work_left(fight, owner) / max(1, pace) / 3)


def _work_left(fight: Fight, fighter: Fighter) -> int:
    return sum([foe.health for foe in fight.foes(fighter)])


def _relief(fight: Fight, fighter: Fighter, move: Move) -> float:
    """The frail step back from a melee, but only while a friend holds the line."""
    near = [foe for foe in fight.foes(fighter, ADJACENT) if not c.disabled(foe)]
    if not near or not (move.is_spell or feet_left(fighter)):
        return 0
    allies = fight.allies(fighter, ADJACENT)
    covered = any(ally.stats(Creature).repertoire.closes for ally in allies)
    dashed_in = fighter[RUN] > fighter[MOVED]
    if fighter.stats(Creature).repertoire.closes or dashed_in or not covered:
        return TRIFLE
    share = sum(foe.stats(Creature).repertoire.usual for foe in near) / (1 + len(allies))
    return min(share, fighter.health) if not move.is_spell or 2 * share > fighter.health else TRIFLE
