"""What a fighter may do this turn. The action with the highest priority is the default."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import inf

from attrs import evolve

from fracas import ADVANCE, ATTACK, FLEE, WAIT, Action, Fight, Fighter
from fracas_gurps import (
    archery,
    grappling,
    hands,
    magic,
    manoeuvres,
    missiles,
    movement,
    prospects,
    spell_menu,
    strikes,
    tasks,
)
from fracas_gurps import conditions as c
from fracas_gurps.character import Character
from fracas_gurps.defences import DOUBLE_DEFENCE, FULL_DEFENCE
from fracas_gurps.feints import FEINT, FEINT_AGAIN, FEINT_FOR_ALLY
from fracas_gurps.movement import varied
from fracas_gurps.options import Options

_ANY_TIME = (FULL_DEFENCE, DOUBLE_DEFENCE, tasks.COMPLEX, movement.FALL_BACK, WAIT, FLEE)
_ENGAGED = (*manoeuvres.ORDINARY, *manoeuvres.ALL_OUT_ATTACKS)
# Getting out of a melee comes before starting a spell or a shot, and after finishing a spell.
_GET_CLEAR = varied(movement.FALL_BACK, None, 38)
_HANG_BACK = varied(FULL_DEFENCE, None, ADVANCE.priority + 1)
_FEINT_FOR_NOBODY = evolve(FEINT_FOR_ALLY, futile=True)
_FURIOUS = (manoeuvres.DETERMINED, manoeuvres.STRONG, manoeuvres.DOUBLE)
_RUSHES = (manoeuvres.CHARGE, manoeuvres.MOVE_AND_ATTACK)
_SURE_BLOW = 13
# The everyday conditions, which change nothing on the menu.
_PASSING = frozenset({c.SHOCK, c.MOVED, c.PARRIED, c.BLOCKED, c.RETREATED, c.NO_PARRY})
_HAS_POINT: dict[str, Callable[[Fighter, Fighter], bool]] = {
    manoeuvres.DISARM.name: strikes.worth_disarming,
    grappling.GRAPPLE.name: lambda _, foe: not grappling.is_held(foe),
    grappling.ALL_OUT_THROW.name: lambda _, foe: not grappling.is_held(foe),
    FEINT.name: lambda _, foe: not foe.helpless and not foe.has(c.ALL_OUT),
}


def actions(rules: Options, fight: Fight, fighter: Fighter) -> Sequence[Action]:
    gap = fight.gap(fighter)
    if gap is None:
        return [WAIT, FLEE]
    unusual = not _PASSING.issuperset(fighter.conditions)
    if unusual and (tangled := _in_a_hold(fight, fighter)):
        return tangled
    versatile = fighter.missiles or fighter.stats(Character).spells
    if not (gap or versatile or unusual or fighter.sheet.tactics.prefer):
        friends = len(fight.standing(fighter.side)) > 1
        if not fight.scattered and (rules.free_draw or not hands.must_draw(rules, fighter)):
            return _toe_to_toe(rules.techniques, rules.feint_for_ally and friends)
    offered = _closing(rules, fight, fighter, gap) if gap else [*_ENGAGED]
    if not gap and c.FEINTING in fighter.conditions:
        offered[offered.index(FEINT)] = FEINT_AGAIN
    if not gap and rules.techniques:
        offered += manoeuvres.TECHNIQUES
    if not gap and rules.feint_for_ally and len(fight.standing(fighter.side)) > 1:
        alone = fight.scattered and not fight.allies(fighter, 0)
        offered.append(_FEINT_FOR_NOBODY if alone else FEINT_FOR_ALLY)
    if fighter.sheet.tactics.prefer:
        offered = [_with_point(fight, fighter, action) for action in offered]
    if c.BERSERK in fighter.conditions:
        return _raging(rules, fight, fighter, gap, offered)
    if versatile:
        offered += _from_afar(rules, fight, fighter, gap)
    elif hands.must_draw(rules, fighter):
        offered.append(hands.DRAW)
    if fighter.conditions:
        offered += _recovering(rules, fight, fighter, gap)
    offered.append(tasks.KEEP_WORKING if c.BUSY in fighter.conditions else tasks.LONG)
    offered += _ANY_TIME
    return _each_once(offered) if versatile else offered


@cache
def _toe_to_toe(techniques: bool, for_ally: bool) -> Sequence[Action]:
    """The commonest menu, which is worth keeping."""
    extras = (*manoeuvres.TECHNIQUES * techniques, *(FEINT_FOR_ALLY,) * for_ally)
    return (*_ENGAGED, *extras, tasks.LONG, *_ANY_TIME)


def _each_once(offered: list[Action]) -> list[Action]:
    """Of two offers of one action, keep the one with the higher priority."""
    best: dict[str, Action] = {}
    for action in offered:
        if action.name not in best or action.priority > best[action.name].priority:
            best[action.name] = action
    return [*best.values()]


def _from_afar(rules: Options, fight: Fight, fighter: Fighter, gap: int) -> list[Action]:
    """Shots and spells, and the choice between those and the melee."""
    offered, pace = [], movement.pace(rules, fight, fighter)
    near, is_caster = gap <= 2 * pace, bool(fighter.stats(Character).spells)
    ordered_in = archery.is_ordered_to_melee(fighter)
    frail = is_caster and not ordered_in and prospects.is_outclassed(fight, fighter)
    plan = archery.plan(rules, fight, fighter, gap, frail=frail) if fighter.missiles else None
    if fighter.missiles:
        advice, weapon = (plan.action, plan.weapon.name) if plan else (None, "")
        offered += missiles.offer(rules, fighter, gap, advice, weapon)
    if hands.must_draw(rules, fighter):
        advised = ordered_in or (near and not plan)
        offered.append(hands.DRAW if advised else varied(hands.DRAW, None, 0))
    if is_caster:
        usual = 0 if frail and gap else prospects.by_closing(rules, fight, fighter, gap)
        usual = inf if ordered_in else max(usual, plan.harm if plan else 0)
        offered += magic.offer(fighter, gap, keen=not ordered_in)
        offered += spell_menu.offer(rules, fight, fighter, gap, usual)
        if frail and gap and near:
            offered.append(_HANG_BACK)
    shy = (is_caster or plan) and not ordered_in
    if shy and not gap and pace > 1 and prospects.is_outclassed(fight, fighter, within=0):
        offered.append(_GET_CLEAR)
    return offered


def _with_point(fight: Fight, fighter: Fighter, action: Action) -> Action:
    """Aim an action at those on whom it has a point, so that standing orders can pass it over."""
    if action.name not in _HAS_POINT:
        return action
    foes = fight.foes(fighter, action.reach)
    worthy = tuple(foe.index for foe in foes if _HAS_POINT[action.name](fighter, foe))
    return action if len(worthy) == len(foes) else evolve(action, aim=worthy, futile=not worthy)


def _raging(
    rules: Options, fight: Fight, fighter: Fighter, gap: int, offered: list[Action]
) -> list[Action]:
    """A berserker attacks all out, or else gets up or rushes at the nearest foe."""
    sure = fighter.stats(Character).skill_with(hands.guard(fighter)) >= _SURE_BLOW
    usual = manoeuvres.DOUBLE if sure else manoeuvres.DETERMINED
    names = {each.name for each in _FURIOUS}
    if not any(action.name in names for action in offered):
        names = {each.name for each in (*_RUSHES, ADVANCE)}
    wild = [
        varied(action, action.reach, ATTACK.priority if action.name == usual.name else None)
        for action in offered
        if action.name in names
    ]
    armed = [hands.DRAW] if hands.must_draw(rules, fighter) else []
    return [*wild, *armed, *_recovering(rules, fight, fighter, gap)]


def _in_a_hold(fight: Fight, fighter: Fighter) -> list[Action]:
    if fighter.has(c.PINNED):
        return [grappling.BREAK_FREE, WAIT]
    escape = [grappling.BREAK_FREE] if fighter.has(c.GRAPPLED) else []
    if fighter.has(c.HOLDING):
        return [*escape, *grappling.with_a_hold(fight, fighter)]
    return [*escape, ATTACK, FULL_DEFENCE, WAIT] if escape else []


def _closing(rules: Options, fight: Fight, fighter: Fighter, gap: int) -> list[Action]:
    """The ways of reaching a foe who is some way off."""
    step, pace = movement.step(rules, fight, fighter), movement.pace(rules, fight, fighter)
    return [*_ways_in(gap, step, pace, rules.free_move, rules.techniques)]


@lru_cache(maxsize=1024)
def _ways_in(gap: int, step: int, pace: int, free_move: bool, techniques: bool) -> Sequence[Action]:
    lunge = step if free_move else max(step, pace // 2)
    dash = manoeuvres.CHARGE if free_move else manoeuvres.MOVE_AND_ATTACK
    ordinary = manoeuvres.ORDINARY + (manoeuvres.TECHNIQUES if techniques else ())
    reaches = ((ordinary, step), (manoeuvres.ALL_OUT_ATTACKS, lunge), ((dash,), pace))
    offered = [varied(each, yards) for group, yards in reaches if gap <= yards for each in group]
    return (*offered, varied(ADVANCE, gap))


def _recovering(rules: Options, fight: Fight, fighter: Fighter, gap: int) -> list[Action]:
    offered = []
    if not rules.free_move and movement.can_rise(fighter):
        # Whatever else is worth doing gets a fighter off their knees too, unless it needs the step.
        spare = not 0 < gap <= movement.step(rules, fight, fighter)
        free = rules.rise_as_step and spare and movement.is_kneeling(fighter)
        offered.append(varied(movement.STAND, None, ADVANCE.priority + 1 if free else None))
    if fighter.has(c.DISARMED) and hands.underfoot(fighter):
        offered.append(hands.PICK_UP)
    return offered
