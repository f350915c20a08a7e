"""The house rule that runs fighters' powers. It joins only the fights that have some."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from attrs import evolve, frozen

from fracas.engine import Fight, events
from fracas.engine.fighter import Fighter, stopped
from fracas.engine.hooks import hookimpl
from fracas.engine.mechanics import HouseRule
from fracas.engine.memo import Memo
from fracas.engine.records import Action, Attack, Intent, Wound
from fracas.engine.sheets import Sheet
from fracas.engine.store import Key
from fracas.powers import advice, uses
from fracas.powers.effects import use_power
from fracas.powers.power import Power, Powers
from fracas.powers.triggers import powers_of, trigger

#: Whether their last action was a power that did no damage.
_HELD_BACK = Key("powers.held_back", False)
#: The `value` of a power's action, which tells it from a game's own of the same name.
_A_POWER = "power"

_OUTLINES: Memo[Action] = Memo()
#: `evolve`, for the actions that are offered turn after turn.
varied: Callable[..., Action] = lru_cache(maxsize=4096)(evolve)


def equip(sheet: Sheet, powers: Sequence[Power]) -> Sheet:
    """Return a sheet with these powers, and with the rule that runs them."""
    if not powers:
        return sheet
    return evolve(
        sheet,
        profiles={**sheet.profiles, Powers: Powers(tuple(powers))},
        effects={power.name: power.effect for power in powers if power.when == "always"},
        rules=(PowerRules(),) if any(p.when != "always" or p.unless for p in powers) else (),
    )


@frozen
class PowerRules(HouseRule):
    """Offers the powers that are actions, and sets off the others."""

    listens = (
        *(events.TurnStarted, events.DyingTurn, events.Rested),
        *(events.Wounded, events.Suffered),
    )

    def is_caster(self, sheet: Sheet) -> bool:
        powers = sheet.stats(Powers).known if Powers in sheet.profiles else ()
        return any(power.when == "action" and power.per == "fight" for power in powers)

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        return [*_actions(fight, fighter)]

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        owner, name = intent.fighter, intent.action.name
        known = powers_of(owner) if intent.action.value == _A_POWER else ()
        power = next((each for each in known if each.name == name), None)
        if owner.stored or power:
            owner[_HELD_BACK] = bool(power and not power.damage)
        if power is None:
            return None
        if (turns := owner.has(_preparing(power))) < power.takes:
            owner.apply(_preparing(power), turns + 1, until="turn end")
        elif uses.is_ready(fight, owner, power):
            owner.clear(_preparing(power))
            if intent.others:
                fight.note("It also reaches {others}", others=intent.others)
            uses.use_up(fight, owner, power)
            use_power(fight, power, owner, intent.targets or [owner])
        else:
            fight.note("{who} can no longer use {power}", who=owner, power=power)
        return ()

    @hookimpl
    def on_event(self, fight: Fight, event: events.Event) -> None:
        if isinstance(event, events.TurnStarted):
            if powers := powers_of(event.fighter):
                for power in powers:
                    uses.recharge(fight, event.fighter, power)
                trigger(fight, event.fighter, "turn start")
        elif isinstance(event, events.DyingTurn):
            _regenerate(fight, event.fighter)
        elif isinstance(event, events.Wounded):
            if event.wound.amount and event.wound.hit.damage_types:
                _stop_powers(fight, event.wound)
        elif isinstance(event, events.Suffered):
            _after_wound(fight, event.wound, event.felled)
        elif isinstance(event, events.Rested):
            for power in powers_of(event.fighter):
                uses.rest(fight, event.fighter, power)


def _actions(fight: Fight, owner: Fighter) -> Iterator[Action]:
    for place, power in enumerate(powers_of(owner)):
        if power.when != "action" or not uses.is_ready(fight, owner, power):
            continue
        prepared = owner.has(_preparing(power))
        reach = None if prepared < power.takes else power.range
        if not (candidates := _candidates(fight, owner, power, reach)):
            continue
        worthy = advice.worthy_targets(fight.rules, power, candidates)
        priority = advice.priority(fight, owner, power, worthy, owner[_HELD_BACK] and not prepared)
        if prepared and worthy:
            priority = advice.URGENT + 1  # Finish what is begun.
        case = owner.sheet, place, prepared < power.takes
        action = _OUTLINES.get(case) or _OUTLINES.keep(case, _outline(power, prepared))
        choosy = action.target and len(worthy) < len(candidates)
        aim = tuple([each.index for each in worthy]) if choosy else ()
        yield varied(action, priority=priority, futile=not worthy, aim=aim)


def _outline(power: Power, prepared: int) -> Action:
    """Return all of a power's action that is the same whoever is there."""
    spends = bool(power.most_uses or power.cost)
    action = Action(
        power.name, summary=summary_of(power), kind="spell", value=_A_POWER, spends=spends
    )
    if prepared < power.takes:
        return evolve(action, says=f"{{fighter}} prepares {power.name}")
    if power.aimed_at == "self":
        return evolve(action, says=f"{{fighter}} uses {power.name}")
    return evolve(
        action,
        says=f"{{fighter}} uses {power.name} on {{target}}",
        target="foe" if power.aimed_at == "foe" else "friend",
        reach=power.range,
        targets=power.most_targets,
    )


def _candidates(fight: Fight, owner: Fighter, power: Power, reach: int | None) -> Sequence[Fighter]:
    if power.aimed_at == "self":
        return [owner]
    return (fight.foes if power.aimed_at == "foe" else fight.friends)(owner, reach)


def _preparing(power: Power) -> str:
    return f"preparing {power.name}"


def summary_of(power: Power) -> str:
    """Say in a few words what a power does."""
    parts = [
        power.damage and " ".join([str(power.damage), *(power.type or ["damage"])]),
        power.heal and f"heal {power.heal}",
        power.temporary_health and f"{power.temporary_health} temporary health",
        power.condition,
        *(f"{value:+} to {purpose}" for purpose, value in power.modifiers.items()),
        *(f"{kind} x {times:g}" for kind, times in power.resists.items()),
        power.lose_turns and f"{power.lose_turns} lost turn{'s' * (power.lose_turns > 1)}",
        power.targets != 1 and f"{power.targets} targets",
        *(f"costs {amount} {name}" for name, amount in power.cost.items()),
    ]
    return ", ".join(str(part) for part in parts if part)


def _regenerate(fight: Fight, fighter: Fighter) -> None:
    """Let one who is down heal, and count this as the turn for which a power was stopped."""
    trigger(fight, fighter, "turn start")
    for power in powers_of(fighter):
        fighter.clear(stopped(power.name))


def _stop_powers(fight: Fight, wound: Wound) -> None:
    victim = wound.hit.target
    for power in powers_of(victim):
        if any(kind.casefold() in wound.hit.damage_types for kind in power.unless):
            victim.apply(stopped(power.name), until="turn end")
            fight.note("That stops {who}'s {power} for a turn", who=victim, power=power)


def _after_wound(fight: Fight, wound: Wound, felled: bool) -> None:
    hit = wound.hit
    if hit.attack and hit.source.side != hit.target.side:
        trigger(fight, hit.source, "hit", wound)
    if wound.amount and hit.target.standing:
        trigger(fight, hit.target, "wounded", wound)
    if felled:
        trigger(fight, hit.target, "down", wound)
