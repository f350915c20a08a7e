"""Carrying out an option: paying for it, moving up, and each of its steps."""

from collections.abc import Sequence

from fracas import ALLY, TARGET, Attack, Fight, Fighter, Intent
from fracas_dnd import afflictions, effects, movement, plans, reactions, supplies
from fracas_dnd import conditions as c
from fracas_dnd.moves import Move
from fracas_dnd.outlook import Outlook, candidates_for
from fracas_dnd.repertoire import Option
from fracas_dnd.stats import Creature
from fracas_dnd.worth import worth


def perform(
    fight: Fight, intent: Intent, option: Option, *, own_turn: bool, splits: bool
) -> Sequence[Attack]:
    """Carry out an option, and return those of its attacks that are left to the engine."""
    fighter, lead = intent.fighter, option.lead
    target = intent.target or next(iter(candidates_for(fight, fighter, lead)), None)
    kept_up = plans.repeated(fight, fighter, option)
    steps = [kept_up] if kept_up else _steps(fight, fighter, option, own_turn=own_turn)
    if target is None or not steps:
        return ()
    if own_turn:
        _take_up_the_turn(fighter, steps, casts=lead.is_spell and not kept_up)
        if fight.scattered:
            movement.go(fight, fighter, movement.place_for(fight, fighter, lead, target))
            if fighter.out or c.disabled(fighter):
                return ()
    if len(steps) > 1:
        return run_steps(fight, fighter, steps, target, splits=splits)
    (move,) = steps
    if fight.distance(fighter, target) > move.furthest:
        fight.note("{who} cannot reach {target}", who=fighter, target=target)
        return ()
    if not kept_up and not _begin(fight, fighter, move):
        return ()
    if move.times > 1:
        return run_steps(fight, fighter, [move] * move.times, target, splits=splits, paid=True)
    if move.is_attack:
        return (Attack(fighter, target, intent.action, move),)
    if move.sustained != "aura":
        _use(fight, fighter, move, target)
    return ()


def run_steps(
    fight: Fight,
    fighter: Fighter,
    steps: Sequence[Move],
    target: Fighter,
    *,
    splits: bool,
    paid: bool = False,
) -> Sequence[Attack]:
    """Make each attack in turn, unless others act at the same moment: then all land together."""
    repertoire, at_once = fighter.stats(Creature).repertoire, len(fight.turn.resolve) > 1
    attacks = []
    for place, step in enumerate(steps):
        if fighter.out or (fighter.conditions and c.disabled(fighter)):
            break
        if not step.is_attack:
            if _has_a_victim(fight, fighter, step) and _begin(fight, fighter, step):
                fight.note("{who} uses {move}", who=fighter, move=step)
                _use(fight, fighter, step, target, now=not at_once)
            continue
        unfit = target.out or step.needs or target.health <= 0 or (splits and place)
        if unfit or (fight.scattered and fight.distance(fighter, target) > step.furthest):
            if (found := _next_target(fight, fighter, step, target, asks=splits)) is None:
                continue
            target = found
        if step.is_scarce and not paid:
            supplies.use_up(fight, fighter, step)
        if at_once:
            attacks.append(Attack(fighter, target, repertoire.step(step), step))
        else:
            fight.act(fighter, repertoire.step(step), target)
    return attacks


def _steps(fight: Fight, fighter: Fighter, option: Option, *, own_turn: bool) -> Sequence[Move]:
    if len(option.castings) < 2:
        return plans.steps_of(fighter, option)
    castings = {f"level {each.level}": each for each in supplies.ready_castings(fighter, option)}
    if len(castings) < 2:
        return list(castings.values())
    best = plans.plan(Outlook(fight, fighter, moving=own_turn), option)
    advised = f"level {best.steps[0].level}" if best else next(iter(castings))
    return [castings[fight.choose(fighter, "slot", list(castings), advised)]]


def _take_up_the_turn(fighter: Fighter, steps: Sequence[Move], *, casts: bool) -> None:
    creature, move = fighter.stats(Creature), steps[-1]
    if "reckless" in creature.traits and move.is_attack and move.is_melee:
        fighter.apply(c.RECKLESS, until="turn")
    if not creature.repertoire.has_more:
        return
    supplies.record(fighter, *(step.name.casefold() for step in steps))
    if move.when == "bonus":
        supplies.record(fighter, supplies.BONUS, *[supplies.BONUS_SPELL] * casts)
    elif move.when == "action":
        supplies.record(fighter, supplies.ACTION, *[supplies.SPELL] * bool(move.level))


def _begin(fight: Fight, fighter: Fighter, move: Move) -> bool:
    """Pay for a move, and say whether it goes ahead."""
    if move.is_scarce:
        supplies.use_up(fight, fighter, move)
    if move.concentration:
        afflictions.stop_concentrating(fight, fighter)
    if move.is_spell and reactions.is_countered(fight, fighter, move):
        return False
    if move.sustained:
        afflictions.afflict(fight, fighter, fighter, move)
    return True


def _use(fight: Fight, fighter: Fighter, move: Move, target: Fighter, *, now: bool = False) -> None:
    if move.extra_action:
        fighter[supplies.DONE] = tuple(x for x in fighter[supplies.DONE] if x != supplies.ACTION)
    if move.retreat and move.is_spell:
        afflictions.end_on(fight, fighter, lambda held: held.until == "escape")
        fighter.clear(c.GRAPPLED)
        movement.withdraw(fight, fighter, move.retreat)
    elif move.retreat:
        movement.back_off(fight, fighter, move.retreat)
    caught = _caught(fight, fighter, move, target)

    def effect() -> None:
        effects.take_effect(fight, fighter, move, caught)

    if now:
        effect()
    else:
        fight.defer(effect)


def _caught(fight: Fight, fighter: Fighter, move: Move, target: Fighter) -> list[Fighter]:
    """Return whom a move catches. It asks only if there are more than it can."""
    everyone = candidates_for(fight, fighter, move)
    near = plans.in_area(move, fighter.position, target, everyone)
    near = [each for each in near if effects.is_open_to(fighter, move, each)]
    if move.heal and move.most_targets > 1:
        near = [each for each in near if each.harm]
    caught = near
    if len(near) > move.most_targets and not move.pool:
        values = {each: worth(fight, fighter, move, each, fighter.position) for each in near}
        caught = [target] if values.pop(target, None) is not None else []
        question = TARGET if move.target == "foe" else ALLY
        while len(caught) < move.most_targets:
            most = max(values.values())
            best = fight.pick([each for each, value in values.items() if value == most])
            caught.append(fight.choose(fighter, question, list(values), best))
            del values[caught[-1]]
    if move.most_targets > 1 and caught and not move.pool:
        fight.note("It is aimed at {caught}", caught=caught)
    return caught


def _has_a_victim(fight: Fight, fighter: Fighter, move: Move) -> bool:
    near = fight.foes(fighter, move.furthest)
    return any(effects.is_open_to(fighter, move, foe) for foe in near)


def _next_target(
    fight: Fight, fighter: Fighter, step: Move, last: Fighter, *, asks: bool
) -> Fighter | None:
    """Find someone for the next attack, and walk up to them with what movement is left."""
    found = plans.plan_step(Outlook(fight, fighter, moving=fighter in fight.turn.resolve), step)
    if found is None:
        return None
    target = last
    if asks or last not in found.aim:
        advised = last if last in found.aim else fight.pick(found.aim)
        target = fight.choose(fighter, TARGET, found.candidates, advised)
    if fight.distance(fighter, target) > step.furthest:
        movement.go(fight, fighter, movement.place_for(fight, fighter, step, target))
    return target if target.standing and fight.distance(fighter, target) <= step.furthest else None
