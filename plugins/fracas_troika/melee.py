"""An exchange of blows: both roll, and the winner deals damage whoever began it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fracas import Attack, Fight, Hit, Secret
from fracas_troika.blows import FUMBLE, MIGHTY, catch_unaware, hit, lead_of, melee_weapon
from fracas_troika.stats import Skills

if TYPE_CHECKING:
    from fracas_troika.versus import Versus


def exchange(rules: Versus, fight: Fight, attack: Attack) -> Sequence[Hit]:
    attacker, defender = attack.source, attack.target
    weapon = attack.weapon or melee_weapon(fight, attacker)
    if rules.is_unaware(fight, attacker, defender):
        blow = catch_unaware(fight, attack, weapon)
        return (blow,) if blow else ()

    dice, answer = fight.dice, melee_weapon(fight, defender)
    skill = attacker.stats(Skills).total(weapon.name)
    if attack.modifiers:
        skill.update(attack.modifiers)
    roll = fight.roll(dice, attacker, "attack", skill, defender)
    reply = fight.roll(
        dice, defender, "defence", defender.stats(Skills).total(answer.name), attacker
    )

    ours, theirs = roll.extreme(), reply.extreme()
    if ours != theirs:
        lead = ours - theirs
    elif ours == MIGHTY:
        fight.note("Two Mighty Blows meet")
        return (
            *rules.clash(fight, attacker, weapon, defender),
            *rules.clash(fight, defender, answer, attacker),
        )
    elif ours == FUMBLE:
        return (
            hit(fight, defender, attacker, answer, reply, theirs, ours),
            hit(fight, attacker, defender, weapon, roll, ours, theirs),
        )
    elif not (lead := roll.compare(reply)):
        fight.note("A tie at {total}", Secret(defender, instead="A tie"), total=roll)
        lead = lead_of(rules.settle_tie(fight, attacker, defender), attacker)
    elif fight.narrating:
        who, high, low = (attacker, roll, reply) if lead > 0 else (defender, reply, roll)
        secret = Secret(attacker, defender, instead="{who} wins")
        fight.note("{who} wins, {high} to {low}", secret, who=who, high=high, low=low)

    if lead > 0:
        return (hit(fight, attacker, defender, weapon, roll, ours, theirs),)
    return (hit(fight, defender, attacker, answer, reply, theirs, ours),) if lead else ()
