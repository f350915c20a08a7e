"""From attacks to wounds, with what rules and effects have to say on the way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from fracas.engine.effects import ARMOUR
from fracas.engine.events import Attacking, Hitting
from fracas.engine.fighter import TEMPORARY
from fracas.engine.records import Attack, Hit, Times, Wound

if TYPE_CHECKING:
    from fracas.engine.fight import Fight


def resolve(fight: Fight, attacks: Sequence[Attack]) -> Sequence[Hit]:
    """Return the hits of attacks that are made at once."""
    if fight.rules.reacts:
        attacks = _declared(fight, attacks)
    if not attacks or fight.rules.attack is None:
        return ()
    fight.attacks += len(attacks)
    fight.damage_modified = ()
    hits = fight.hooks.resolve_attacks(fight, attacks)
    if not hits:
        return ()
    modified = fight.damage_modified
    only = attacks[0] if len(attacks) == 1 else None
    for hit in hits:
        if hit.source.affected and hit.source not in modified:
            _add_damage_effects(fight, hit)
        if hit.attack is None:
            hit.attack = only
    if only is None:
        _match_attacks(hits, attacks)
    return hits


def assess_all(fight: Fight, hits: Sequence[Hit]) -> Sequence[Wound]:
    """Return the wounds that some hits make, for `land`."""
    dealt = []
    for hit in hits:
        if wound := assess(fight, hit):
            dealt.append(wound)
    return dealt


def land(fight: Fight, dealt: Sequence[Wound]) -> None:
    """Let all that was done at once take effect, so that both sides can fall."""
    deferred, fight.deferred = fight.deferred, None
    if deferred:
        for effect in deferred:
            effect()
    for wound in dealt:
        fight.land(wound)


def assess(fight: Fight, hit: Hit) -> Wound | None:
    """Return the wound that a hit makes, or None if it is stopped."""
    if fight.rules.damage is None:
        return None
    target = hit.target
    if hit.weapon and hit.weapon.damage_types:
        hit.damage_types += tuple(map(str.casefold, hit.weapon.damage_types))
    if target.affected:
        hit.armour += sum([effect.bonus(ARMOUR) for _, effect in target.effects()])
    if fight.wanted.Hitting:
        fight.emit(event := Hitting(hit))
        if event.hit is None:
            return None
        hit = event.hit
    wound = fight.hooks.assess_damage(fight, hit)
    if hit.armour and not fight.rules.damage.uses_protection:
        extra = min(hit.protection(0), wound.amount)
        wound = _changed(wound, wound.amount - extra, "extra armour", -extra)
    return _resisted(wound) if hit.target.affected and wound.amount else wound


def after_conditions(fight: Fight, wound: Wound) -> Wound:
    """Take a wound off any temporary health, and end the conditions that harm breaks."""
    victim = wound.hit.target
    if buffer := victim.conditions.get(TEMPORARY):
        absorbed = max(0, min(buffer.value, wound.amount))
        victim.apply(TEMPORARY, buffer.value - absorbed, until=buffer.until, count=buffer.left)
        wound = _changed(wound, wound.amount - absorbed, TEMPORARY, -absorbed)
    if victim.affected:
        for name in [name for name, effect in victim.effects() if effect.fragile]:
            victim.clear(name)
            fight.note("{who} is no longer {condition}", who=victim, condition=name)
    return wound


def past_zero(wound: Wound) -> Wound:
    """Bring a victim's health back up to 0, in a game where it stops there."""
    victim = wound.hit.target
    excess, victim.harm = -victim.health, victim.full_health
    return evolve(wound, excess=excess)


def _declared(fight: Fight, attacks: Sequence[Attack]) -> list[Attack]:
    """Let the rules react to each attack, and return what is left of them."""
    left = []
    for attack in attacks:
        if not attack.source.out:
            fight.emit(event := Attacking(attack))
            if event.attack and not attack.source.out:
                left.append(event.attack)
    return left


def _add_damage_effects(fight: Fight, hit: Hit) -> None:
    """Change damage that is not rolled, and so would meet no modifiers."""
    if hit.amount is None:
        return
    for name, bonus in fight.with_effects({}, hit.source, "damage").items():
        hit.amount = max(0, hit.amount + bonus)
        says = "{who}'s damage is {bonus} for {name}"
        fight.note(says, who=hit.source, bonus=f"{bonus:+}", name=name)


def _match_attacks(hits: Sequence[Hit], attacks: Sequence[Attack]) -> None:
    """Give each hit the attack that its striker made, or else the one that they answered."""
    last_by, last_between = {}, {}
    for attack in attacks:
        last_by[attack.source] = last_between[attack.source, attack.target] = attack
    for hit in hits:
        if hit.attack is None:
            hit.attack = (
                last_between.get((hit.source, hit.target))
                or last_by.get(hit.source)
                or last_between.get((hit.target, hit.source))
            )


def _resisted(wound: Wound) -> Wound:
    for name, effect in wound.hit.target.effects():
        if (times := effect.multiplier(wound.hit.damage_types)) != 1:
            wound = _changed(wound, int(wound.amount * times), name, Times(times))
    return wound


def _changed(wound: Wound, amount: int, label: str, step: float) -> Wound:
    working = {**(wound.working or {"damage": wound.amount}), label: step}
    return evolve(wound, amount=amount, working=working)
