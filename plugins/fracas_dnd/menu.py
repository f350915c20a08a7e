"""The actions that a fighter is offered, with the best of them suggested."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from attrs import evolve

from fracas import ATTACK, FLEE, SHOOT, WAIT, Action, Fight, Fighter, Memo
from fracas_dnd import manoeuvres, supplies
from fracas_dnd.conditions import disabled, speed
from fracas_dnd.moves import Move
from fracas_dnd.outlook import Outlook
from fracas_dnd.plans import Plan, in_area, plan
from fracas_dnd.repertoire import CHOSEN, LEGENDARY, Repertoire
from fracas_dnd.stats import Creature
from fracas_dnd.worth import URGENT

FINISH = Action("finish", priority=-1, summary="take no further action")

# Priorities, placed so that a fighter's powers compete as they do with the standard actions.
_URGENT, _BEST, _WALKING, _OTHER, _FUTILE = 65, 25, 10, 0, -5
_NEXT_TO_NOTHING = 0.05
_MOST_MENUS = 256
#: A legendary action that is kept for later counts for this much, as its chance may never come.
_LATER = 0.5

#: Each is kept with its steps, so that their ids cannot come to mean others.
_OUTLINES: Memo[tuple[Action, Sequence[Move]]] = Memo()

Weighed = tuple[float, Action]


def first_actions(fight: Fight, fighter: Fighter) -> Sequence[Action]:
    if fighter.conditions and (state := disabled(fighter)):
        return [Action("wait", f"{{fighter}} is {state}, and can do nothing", forced=True)]
    repertoire = fighter.stats(Creature).repertoire
    if (scene := _plain_scene(fight, fighter, repertoire)) in repertoire.menus:
        return repertoire.menus[scene]
    actions = (*_ranked(_weighed(fight, fighter)), WAIT, *[FLEE] * bool(speed(fighter)))
    if scene and len(repertoire.menus) < _MOST_MENUS and not any(each.aim for each in actions):
        repertoire.menus[scene] = actions
    return actions


def further_actions(fight: Fight, fighter: Fighter) -> list[Action]:
    """Return what the rest of the turn allows, best first."""
    if supplies.ACTION in fighter[supplies.DONE]:
        return _ranked(_weighed(fight, fighter))
    offered = [action for action in fight.offers(fighter) if action is not WAIT]
    forced = [action for action in offered if action.forced]
    return sorted(forced or offered, key=lambda action: -action.priority)


def legendary_actions(fight: Fight, fighter: Fighter, points: int) -> list[Action]:
    """Return those that the points allow, each weighed with what the rest could still buy."""
    legendary = fighter.stats(Creature).repertoire.legendary
    affordable = [option for option, price in legendary.items() if price <= points]
    outlook = Outlook(fight, fighter, moving=False)
    plans = [found for each in affordable if (found := plan(outlook, each))]
    weighed = []
    for found in plans:
        price = legendary[found.option]
        left = points - price
        later = max(each.value * (left // max(1, legendary[each.option])) for each in plans)
        action = _action(outlook, found)
        says, summary = f"Legendary action: {action.says}", f"costs {price}; {action.summary}"
        action = evolve(action, says=says, summary=summary, value=LEGENDARY, stands_for="")
        weighed.append((found.value + _LATER * later * (found.value > 0), action))
    return _ranked(weighed)


def _plain_scene(fight: Fight, fighter: Fighter, repertoire: Repertoire) -> object:
    """Return all that the menu depends on in a plain melee, or None if this is not one."""
    if fight.scattered or not repertoire.is_plain:
        return None
    friends, kinds = fight.standing(fighter.side), set()
    for friend in friends:
        if friend.conditions:
            return None
    for foe in fight.foes(fighter):
        if foe.conditions or foe.affected or foe.harm >= foe.full_health:
            return None
        kinds.add(foe.stats(Creature).repertoire)
    return frozenset(kinds), len(friends) > 1, fighter[manoeuvres.OPENED]


def _weighed(fight: Fight, fighter: Fighter) -> list[Weighed]:
    options = fighter.stats(Creature).repertoire.options.values()
    fitting = [each for each in options if supplies.fits_the_turn(fighter, each.lead)]
    outlook = Outlook(fight, fighter)
    plans = [found for each in fitting if (found := plan(outlook, each))]
    weighed = [(_with_the_action(each, plans), _action(outlook, each)) for each in plans]
    if supplies.ACTION not in fighter[supplies.DONE]:
        moves = [each.option.lead for each in plans if each.value > 0]
        harmful = [move for move in moves if move.target == "foe"]
        in_melee = any(move.is_melee for move in harmful)
        weighed += manoeuvres.offers(fight, fighter, can_strike=in_melee, can_harm=bool(harmful))
    return weighed


def _with_the_action(found: Plan, plans: Sequence[Plan]) -> float:
    """A bonus action leaves the action to come, though after a spell that can be only a cantrip."""
    move = found.option.lead
    if move.when != "bonus" or found.value <= 0:
        return found.value
    casts = move.is_spell and not found.is_free
    others = (each for each in plans if each.option.lead.when == "action")
    allowed = (each.value for each in others if not (casts and each.option.lead.level))
    return found.value + max((v for v in allowed if 0 < v < URGENT or not casts), default=0)


def _ranked(weighed: list[Weighed]) -> list[Action]:
    actions = []
    for place, (value, action) in enumerate(sorted(weighed, key=lambda each: -each[0])):
        priority = _FUTILE if value <= 0 else _OTHER
        if value > 0 and not place:
            walks = action.name == "dash" or value < _NEXT_TO_NOTHING
            priority = _URGENT if value > URGENT / 4 else _WALKING if walks else _BEST
        actions.append(action if action.priority == priority else _at(action, priority))
    return actions


@lru_cache(maxsize=4096)
def _at(action: Action, priority: int) -> Action:
    return evolve(action, priority=priority)


def _action(outlook: Outlook, found: Plan) -> Action:
    fight, fighter = outlook.fight, outlook.fighter
    move, here = found.option.lead, fighter.position
    sweeps = move.most_targets > 1 and _catches_all(fight, fighter, found)
    asks = move.target != "self" and not sweeps
    case = found.option, asks, found.is_free, *map(id, found.steps)
    outline, _ = _OUTLINES.get(case) or _OUTLINES.keep(case, (_outline(found, asks), found.steps))
    furthest = max([abs(here - each.position) for each in found.candidates])
    everyone = outlook.candidates(move) if asks else fight.friends(fighter)
    aim = tuple([each.index for each in found.aim]) if len(found.aim) < len(everyone) else ()
    return _aimed(outline, furthest, aim, found.value + found.price <= 0, found.value > 0)


@lru_cache(maxsize=8192)
def _aimed(action: Action, reach: int, aim: tuple[int, ...], futile: bool, gains: bool) -> Action:
    return evolve(
        action, reach=reach, aim=aim, futile=futile, priority=_OTHER if gains else _FUTILE
    )


def _outline(found: Plan, asks: bool) -> Action:
    """Return all of a plan's action that is the same wherever the targets are."""
    option, move, steps = found.option, found.option.lead, found.steps
    summary = ", ".join(step.name for step in steps)
    if len(steps) == 1 or all(step is move for step in steps):
        summary = f"{len(steps)} attacks, " * (len(steps) > 1) + steps[0].summary
    target: Literal["foe", "friend"] = "foe" if move.target == "foe" else "friend"
    kind: Literal["melee", "missile", "spell", "other"] = "spell" if move.is_spell else "other"
    if move.is_attack and not move.is_spell:
        kind = "melee" if move.is_melee else "missile"
    return Action(
        option.name,
        _says(found, aimed=asks and move.most_targets == 1),
        kind=kind,
        target=target if asks else None,
        summary=summary,
        value=CHOSEN,
        stands_for=_standard_name(move),
        spends=not found.is_free and any(step.is_scarce for step in steps),
    )


def _standard_name(move: Move) -> str:
    """Return "attack" or "shoot" for a weapon or a cantrip, and "" for any other move."""
    if move.is_scarce or move.when != "action" or move.area or not (move.is_attack or move.damage):
        return ""
    return ATTACK.name if move.is_melee else SHOOT.name


def _catches_all(fight: Fight, fighter: Fighter, found: Plan) -> bool:
    """Say whether there is nothing to ask, since the move takes in every foe from here."""
    move, foes = found.option.lead, fight.foes(fighter)
    if len(found.steps) > 1 or move.target != "foe" or not 1 < len(foes) <= move.most_targets:
        return False
    within = all(fight.distance(fighter, foe) <= move.furthest for foe in foes)
    return within and len(in_area(move, fighter.position, foes[0], foes)) == len(foes)


def _says(found: Plan, *, aimed: bool) -> str:
    move, steps = found.option.lead, found.steps
    if len(steps) > 1:
        return f"{{fighter}} makes {sum(step.is_attack for step in steps)} attacks"
    move = steps[0]
    bonus = ", as a bonus action" if move.when == "bonus" else ""
    if move.is_attack and (found.is_free or not move.is_spell):
        return f"{{fighter}} attacks {{target}}: {move.name}{bonus}"
    verb = "casts" if move.is_spell else "uses"
    return f"{{fighter}} {verb} {move.name}{' on {target}' if aimed else ''}{bonus}"
