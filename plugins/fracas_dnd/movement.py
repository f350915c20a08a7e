"""Moving on the line, in feet: how far, to where, and past whom."""

from fracas import SURPRISED, Fight, Fighter, Key
from fracas_dnd import afflictions
from fracas_dnd import conditions as c
from fracas_dnd.moves import ADJACENT, Move
from fracas_dnd.stats import Creature
from fracas_dnd.supplies import BONUS, DONE, can_react, record

#: The feet of this turn's movement that are spent, and those of a run that could be a charge.
MOVED = Key("dnd.moved", 0)
RUN = Key("dnd.run", 0)

_BONUS_DASH = {"aggressive": "Aggressive", "cunning action": "Cunning Action"}
_OUT_OF_REACH = 2 * ADJACENT


def feet_left(fighter: Fighter) -> int:
    return max(0, c.speed(fighter) - fighter[MOVED])


def stand_up(fight: Fight, fighter: Fighter) -> None:
    speed = c.speed(fighter)
    if fighter.has(c.PRONE) and speed and not (c.disabled(fighter) or fighter.has(SURPRISED)):
        fighter.clear(c.PRONE)
        fighter[MOVED] += speed // 2
        fight.note("{who} stands up, for half their movement", who=fighter)


def room(fight: Fight, fighter: Fighter, target: Fighter, *, hurrying: bool) -> int:
    """Say how far a fighter can still go towards a target. If `hurrying`, a bonus Dash counts."""
    if fighter.conditions and c.is_afraid(fight, fighter):
        feared = c.source_of(fight, fighter, c.FRIGHTENED) or target
        if (feared.position - fighter.position) * (target.position - fighter.position) > 0:
            return 0
    return feet_left(fighter) + (c.speed(fighter) if hurrying and _bonus_dash(fighter) else 0)


def place_for(fight: Fight, fighter: Fighter, move: Move, target: Fighter) -> int:
    """Say where a fighter would go to use a move on a target, which may not be near enough."""
    ahead = target.position - fighter.position
    if not ahead:
        return fighter.position
    gap = abs(ahead)
    feet = max(0, gap - move.normal_range)
    if move.is_melee:
        feet = gap if feet and move.normal_range <= ADJACENT else feet
    elif fighter.stats(Creature).repertoire.closes and move.target == "foe":
        feet = max(feet, (fight.gap(fighter) or 0) - _OUT_OF_REACH)
    if feet:
        feet = min(feet, room(fight, fighter, target, hurrying=move.is_melee))
    return fighter.position + (feet if ahead > 0 else -feet)


def go(fight: Fight, fighter: Fighter, position: int) -> None:
    """Walk to a position, spending movement and, if that is not enough, a bonus action."""
    if not (feet := abs(position - fighter.position)):
        return
    if feet > feet_left(fighter) and (trait := _bonus_dash(fighter)):
        record(fighter, BONUS)
        fighter[MOVED] -= c.speed(fighter)
        fight.note("{who} covers more ground with {trait}", who=fighter, trait=trait)
    fighter[MOVED] += feet
    fighter[RUN] = feet
    afflictions.release_grapples(fight, fighter)
    fight.move(fighter, position)


def withdraw(fight: Fight, fighter: Fighter, feet: int) -> None:
    """Move away from the foes, provoking nobody."""
    foes = fight.foes(fighter)
    lean = sum(foe.position - fighter.position for foe in foes)
    homewards = -1 if fighter.side == fight.sides[0] else 1
    way = homewards if not lean else -1 if lean > 0 else 1
    afflictions.release_grapples(fight, fighter)
    fight.move(fighter, fighter.position + way * feet, forced=True)


def back_off(fight: Fight, fighter: Fighter, feet: int) -> None:
    """Withdraw on foot, as far as the turn's movement allows."""
    feet = min(feet, feet_left(fighter))
    fighter[MOVED] += feet
    withdraw(fight, fighter, feet)


def provoked(fight: Fight, mover: Fighter, position: int) -> list[tuple[Fighter, Move]]:
    """Return the foes out of whose reach a walk leads, each with the attack they would make."""
    if "flyby" in mover.stats(Creature).traits:
        return []
    low, high = sorted((mover.position, position))
    found = []
    for foe in fight.foes(mover):
        there = foe.position
        nearest = low - there if there < low else there - high if there > high else 0
        for blow in foe.stats(Creature).repertoire.blows:
            if nearest <= blow.furthest < abs(position - there):
                if can_react(foe) and c.sees(foe, mover):
                    found.append((foe, blow))
                break
    return sorted(found, key=lambda threat: fight.distance(mover, threat[0]))


def _bonus_dash(fighter: Fighter) -> str:
    for trait in _BONUS_DASH:
        if trait in fighter.stats(Creature).traits and BONUS not in fighter[DONE]:
            return _BONUS_DASH[trait]
    return ""
