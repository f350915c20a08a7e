"""Choosing actions and their targets, and carrying them out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import TYPE_CHECKING

from attrs import evolve

from fracas.engine import wounds
from fracas.engine.actions import (
    ADVANCE,
    ATTACK,
    FINISH,
    FLEE,
    STARTLED,
    WAIT,
    lost_turn,
    prepare_attack,
)
from fracas.engine.events import Acted, Acting
from fracas.engine.fighter import FLED, SURPRISED, Fighter
from fracas.engine.movement import Approach, approach_together
from fracas.engine.records import STRIKES, Action, Attack, Intent
from fracas.engine.tactics import ACTION, ALLY, TARGET
from fracas.engine.targeting import Candidates, pressing_foes

if TYPE_CHECKING:
    from fracas.engine.fight import Fight


def choose_action(fight: Fight, fighter: Fighter) -> Action:
    if SURPRISED in fighter.conditions:
        return STARTLED
    if fighter.affected and (reason := fighter.helpless):
        return lost_turn(reason)
    actions: list[Action] = []
    for offer in fight.hooks.offer_actions:
        actions += offer(fight, fighter) or ()
    return _choose_among(fight, fighter, ACTION, actions) if actions else WAIT


def _choose_among(fight: Fight, fighter: Fighter, question: str, actions: list[Action]) -> Action:
    suggestion = actions[0]
    best = suggestion.rank
    for action in actions:  # Three times as quick as max() with a key.
        if action.rank > best:
            suggestion, best = action, action.rank
    if not (fight.driver.decides or fighter.sheet.tactics.given):
        return suggestion
    if suggestion.forced:
        actions = [action for action in actions if action.forced]
    return fight.choose(fighter, question, actions, suggestion)


def choose_target(
    fight: Fight, fighter: Fighter, action: Action, candidates: Sequence[Fighter] | None = None
) -> Fighter | None:
    if candidates is None:
        candidates = targets_of(fight, fighter, action)
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    question, default = TARGET if action.target == "foe" else ALLY, None
    if action.aim or action.kind == "spell":
        candidates, default = _aimed(fight, fighter, action, candidates)
    return fight.driver.choose(fight, fighter, question, candidates, default)


def _aimed(
    fight: Fight, fighter: Fighter, action: Action, candidates: Sequence[Fighter]
) -> tuple[Sequence[Fighter], Fighter | None]:
    """Return the candidates with any that are worthy marked, and the one to suggest, if any."""
    likely = candidates
    if worthy := [each for each in candidates if each.index in action.aim]:
        candidates, likely = Candidates(candidates), worthy
        candidates.worthy = worthy
    if action.kind == "spell" and action.target == "foe" and fight.scattered:
        likely = pressing_foes(fight, fighter, likely) or likely
    return candidates, fight.pick(likely) if worthy or len(likely) < len(candidates) else None


def targets_of(fight: Fight, fighter: Fighter, action: Action) -> Sequence[Fighter]:
    """Return everyone at whom a fighter could aim an action now."""
    if action.target == "foe":
        return fight.foes(fighter, action.reach)
    return (fight.allies if action.target == "ally" else fight.friends)(fighter, action.reach)


def act(fight: Fight, intent: Intent) -> None:
    """Carry out one action whole, leaving any other that is under way as it was."""
    fighter = intent.fighter
    if not fighter.standing or fighter.helpless:
        return
    held, deferred = fighter.intent, fight.deferred
    fighter.intent, fight.deferred = intent, []
    hits = wounds.resolve(fight, perform(fight, intent))
    wounds.land(fight, wounds.assess_all(fight, hits))
    fighter.intent, fight.deferred = None if fighter.out else held, deferred


def follow_up(fight: Fight) -> None:
    """Offer each further action that the rules have given, one after another."""
    while fight.follow_ups:
        (fighter, offered), *later = fight.follow_ups
        fight.follow_ups = tuple(later)
        actions = [each for each in offered if not each.target or targets_of(fight, fighter, each)]
        if actions and fighter.standing and not fighter.helpless:
            action = _choose_among(fight, fighter, "next action", [*actions, FINISH])
            if action is not FINISH:
                fight.act(fighter, action)


def perform_at_once(fight: Fight, intents: Sequence[Intent]) -> Sequence[Attack]:
    """Perform stances, then moves, then blows, so that it cannot matter who is listed first."""
    attacks: list[Attack] = []
    advances: list[Approach] = []
    strikes = [intent for intent in intents if intent.action.kind in STRIKES]
    if len(strikes) < len(intents):
        others = [intent for intent in intents if intent.action.kind not in STRIKES]
        # A game's own moves happen as it makes them, so they can only be put in a fair order.
        moves = fight.shuffle([*filter(_is_own_move, others)])
        for intent in (*filterfalse(_is_own_move, others), *moves):
            attacks += perform(fight, intent, advances)
        approach_together(fight, advances)
    if fight.scattered and len(strikes) > 1:
        _charge_together(fight, strikes)
    for intent in strikes:
        attacks += perform(fight, intent)
    return attacks


def _is_own_move(intent: Intent) -> bool:
    return intent.action.kind == "move" and intent.action.name not in (ADVANCE.name, FLEE.name)


def _charge_together(fight: Fight, strikes: Sequence[Intent]) -> None:
    """Close at once for the standard blows. A game's own attacks move as the game says."""
    charges = {
        fighter: Approach(fighter, target, reach)
        for fighter, action, target in map(attrgetter("fighter", "action", "target"), strikes)
        if action.name == ATTACK.name and fighter.standing and target and target.standing
        if 0 < fight.distance(fighter, target) <= (reach := _charge(fight, fighter))
    }
    approach_together(fight, [*charges.values()])
    for intent in strikes:
        if intent.fighter in charges:  # They have made their move, though the target may be gone.
            intent.action = evolve(intent.action, reach=0)


def _charge(fight: Fight, fighter: Fighter) -> int:
    return fight.rules.attack.charge(fight, fighter) if fight.rules.attack else 0


def perform(
    fight: Fight, intent: Intent, advances: list[Approach] | None = None
) -> Sequence[Attack]:
    """Carry out an action, and return its attacks. An advance waits in `advances`, if given."""
    fighter, action, target = intent.fighter, intent.action, intent.target
    if fighter.out:
        return ()
    if action.target and (
        target is None
        or (target.out and not (action.target == "friend" and target.dying))
        or (fight.scattered and _too_far(fighter, action, target))
    ):
        target = intent.target = choose_target(fight, fighter, action)
        if target is None:
            fight.note("{fighter} has nobody left within reach", fighter=fighter)
            return ()
    if action.targets > 1:
        intent.others = _choose_others(fight, intent)
    if fight.narrating and action.says:
        fight.events.append(Acted(fighter, action, target))
    if fight.wanted.Acting:
        fight.emit(Acting(intent))
        if fighter.out:
            return ()
    for hook in fight.hooks.perform_action:
        if (attacks := hook(fight, intent)) is not None:
            return attacks
    if target is not None and action.kind in STRIKES:
        attack = prepare_attack(fight, fighter, target, action)
        return _repeated(attack, intent.others) if intent.others else (attack,)
    if action.name == FLEE.name:
        fight.take_out(fighter, FLED)
    elif action.name == ADVANCE.name and target is not None and fight.rules.attack:
        approach = Approach(fighter, target, fight.rules.attack.pace(fight, fighter))
        if advances is None:
            fight.approach(*approach)
        else:
            advances.append(approach)
    return ()


def _repeated(attack: Attack, others: Sequence[Fighter]) -> list[Attack]:
    return [attack, *(evolve(attack, target=other) for other in others)]


def _choose_others(fight: Fight, intent: Intent) -> list[Fighter]:
    fighter, action = intent.fighter, intent.action
    left = [each for each in targets_of(fight, fighter, action) if each is not intent.target]
    if len(left) < action.targets:
        return left
    others = []
    for _ in range(action.targets - 1):
        if chosen := choose_target(fight, fighter, action, tuple(left)):
            left.remove(chosen)
            others.append(chosen)
    return others


def _too_far(fighter: Fighter, action: Action, target: Fighter) -> bool:
    if action.reach is None or action.kind == "move":
        return False
    return abs(fighter.position - target.position) > action.reach
