"""Shooting: Aim, cover, shots into a melee, and the target who closes the gap."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from fracas import SHOOT, Action, Attack, Fight, Fighter, Hit, Roll, Secret
from fracas_troika import spellbook
from fracas_troika.blows import catch_unaware, hit, lead_of, melee_weapon
from fracas_troika.stats import DODGE, SHIELD, Skills

if TYPE_CHECKING:
    from fracas_troika.versus import Versus

AIM = Action(
    "aim", "{fighter} takes aim", priority=-5, summary="roll the next shot twice, keep the better"
)
AIMING = "aiming"
CLOSE_IN, HOLD_GROUND = CHOICES = ("close in", "hold ground")

_RISKY_SHOT = 22  # Above a blow with bare hands, and below hanging back.
_AIMED_SHOT = 45  # Above a spell, so that they finish what they began.


def with_aim(fight: Fight, fighter: Fighter, actions: Sequence[Action]) -> list[Action]:
    """Add Aim to an archer's actions, and advise against a shot that may hit a friend."""
    shot = next((action for action in actions if action.name == SHOOT.name), None)
    if shot is None:
        return list(actions)
    friends = {ally.position for ally in fight.allies(fighter)} - {fighter.position}
    foes = fight.foes(fighter, shot.reach)
    clear = tuple(foe.index for foe in foes if foe.position not in friends)
    aiming, cornered = AIMING in fighter.conditions, not fight.gap(fighter) and bool(fighter.melee)
    priority = shot.priority
    if not clear:
        priority = 0 if fighter.melee else _RISKY_SHOT
    elif aiming and not cornered:
        priority = _AIMED_SHOT
    advised = evolve(shot, priority=priority, aim=clear if len(clear) < len(foes) else ())
    offered = [advised if action is shot else action for action in actions]
    if aiming:
        return offered
    return [*offered, evolve(AIM, futile=True) if cornered or priority == 0 else AIM]


def shoot(rules: Versus, fight: Fight, attack: Attack) -> Sequence[Hit]:
    shooter, target = attack.source, attack.target
    if rules.is_unaware(fight, shooter, target):
        blow = catch_unaware(fight, attack, attack.weapon)
        return (_land(rules, fight, blow),) if blow else ()

    roll = _loose(fight, attack)
    reply = fight.roll(fight.dice, target, "defence", _evasion(fight, target, shooter), shooter)
    ours, theirs = roll.extreme(), reply.extreme()
    if ours or theirs:
        lead = ours - theirs
        fight.note("The shot hits outright" if lead > 0 else "The shot misses outright")
    elif lead := roll.compare(reply):
        verb = "hits" if lead > 0 else "misses"
        secret = Secret(shooter, target, instead="The shot {verb}")
        fight.note("The shot {verb}, {shot} to {reply}", secret, verb=verb, shot=roll, reply=reply)
    else:
        fight.note("A tie at {total}", Secret(target, instead="A tie"), total=roll)
        lead = lead_of(rules.settle_tie(fight, shooter, target), shooter)

    if lead > 0:
        shot = hit(fight, shooter, target, attack.weapon, roll, ours, theirs)
        return (_land(rules, fight, shot),)
    if lead and not fight.distance(shooter, target):
        fight.note("{who} is near enough to strike back", who=target)
        return (hit(fight, target, shooter, melee_weapon(fight, target), reply, theirs, ours),)
    if lead and rules.defender_closes:
        _close_the_gap(fight, target, shooter)
    return ()


def _loose(fight: Fight, attack: Attack) -> Roll:
    shooter = attack.source
    skill = shooter.stats(Skills).total(attack.weapon.name if attack.weapon else "")
    skill.update(attack.modifiers)
    roll = fight.roll(fight.dice, shooter, "attack", skill, attack.target)
    if AIMING not in shooter.conditions:
        return roll
    shooter.clear(AIMING)
    second = fight.roll(fight.dice, shooter, "attack", skill, attack.target)
    fight.note("{who} aimed, and keeps the better roll", who=shooter)
    return roll if roll.compare(second) >= 0 else second


def _evasion(fight: Fight, target: Fighter, shooter: Fighter) -> dict[str, int]:
    stats = target.stats(Skills)
    evasion = stats.total(max(DODGE, SHIELD, key=lambda name: stats.ranks.get(name, 0)))
    if stats.cover and target.position == target.sheet.position and fight.distance(target, shooter):
        evasion["cover"] = stats.cover
    return evasion


def _land(rules: Versus, fight: Fight, blow: Hit) -> Hit:
    blow.target = rules.shot_victim(fight, blow.source, blow.target)
    return blow


def _close_the_gap(fight: Fight, target: Fighter, shooter: Fighter) -> None:
    distance = fight.distance(target, shooter)
    can_reply = spellbook.reach(fight, target) >= distance
    advice = HOLD_GROUND if can_reply or fight.gap(target) == 0 else CLOSE_IN
    if fight.choose(target, "close the gap", CHOICES, advice) == CLOSE_IN:
        fight.note("{who} seizes the chance to close on {shooter}", who=target, shooter=shooter)
        fight.move(target, shooter.position)
