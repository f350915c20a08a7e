"""The attack mechanic, which routes each action and event to the module that has its rule."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from fracas import (
    SHOOT,
    Action,
    Attack,
    Event,
    Fight,
    Fighter,
    Hit,
    Intent,
    Power,
    Rested,
    Sheet,
    Tables,
    TurnStarted,
    Weapon,
    WentOut,
    Wounded,
    hookimpl,
)
from fracas_gurps import (
    casters,
    casting,
    defences,
    fatigue,
    feints,
    grappling,
    hands,
    magic,
    manoeuvres,
    menu,
    missiles,
    movement,
    prospects,
    scores,
    spell_attacks,
    strikes,
    tasks,
)
from fracas_gurps import conditions as c
from fracas_gurps.character import Body, Character
from fracas_gurps.options import Options
from fracas_gurps.tables import GurpsTables

Performer = Callable[[Options, Fight, Intent], Sequence[Attack] | None]
Resolver = Callable[[Options, Fight, Attack], Sequence[Hit]]

_HOLDS = (grappling.SQUEEZE, grappling.BEAR_DOWN, grappling.THROW)

_PERFORMERS: dict[str, Performer] = {
    **{action.name: manoeuvres.attack for action in manoeuvres.MELEE},
    **{action.name: grappling.use_hold for action in _HOLDS},
    feints.FEINT.name: feints.perform,
    feints.FEINT_AGAIN.name: feints.perform,
    feints.FEINT_FOR_ALLY.name: feints.perform,
    defences.FULL_DEFENCE.name: defences.full_defence,
    defences.DOUBLE_DEFENCE.name: defences.double_defence,
    SHOOT.name: missiles.shoot,
    missiles.ALL_OUT_SHOT.name: missiles.shoot,
    missiles.AIM.name: missiles.aim,
    missiles.HOLD_AIM.name: missiles.aim,
    missiles.RELOAD.name: missiles.reload,
    missiles.READY.name: missiles.ready,
    grappling.BREAK_FREE.name: grappling.break_free,
    grappling.RELEASE.name: grappling.release,
    hands.DRAW.name: hands.draw,
    hands.PICK_UP.name: hands.pick_up,
    movement.STAND.name: movement.stand,
    movement.FALL_BACK.name: movement.fall_back,
    magic.PREPARE.name: magic.prepare,
    magic.CAST.name: magic.cast,
    magic.CONCENTRATE.name: magic.concentrate,
    casting.HURL.name: casting.release,
    casting.TOUCH.name: casting.release,
    casting.ENLARGE.name: casting.enlarge,
    casting.DISMISS.name: casting.dismiss,
    tasks.COMPLEX.name: tasks.complex_action,
    tasks.LONG.name: tasks.long_action,
}
_RESOLVERS: dict[str, Resolver] = {
    **{action.name: grappling.work_hold for action in _HOLDS},
    grappling.GRAPPLE.name: grappling.grab,
    grappling.ALL_OUT_THROW.name: grappling.grab,
    manoeuvres.DISARM.name: strikes.disarm,
    casting.HURL.name: spell_attacks.resolve,
    casting.TOUCH.name: spell_attacks.resolve,
}
_SPELLS = (magic.CAST.name, magic.CONCENTRATE.name)
_ON_THE_MOVE = frozenset(
    action.name
    for action in (
        *(SHOOT, missiles.AIM, missiles.RELOAD, magic.PREPARE, magic.CAST, magic.CONCENTRATE),
        *(defences.FULL_DEFENCE, defences.DOUBLE_DEFENCE),
    )
)
# The manoeuvres that allow no step.
_ROOTED = frozenset(
    action.name for action in (movement.STAND, movement.FALL_BACK, hands.PICK_UP, tasks.LONG)
)
_FOCUS = frozenset({c.AIMING, c.PREPARED, c.CONCENTRATING, c.CASTING, c.CHARGED})
_WHILE_CASTING = -3


@frozen
class Combat(Options):
    """Choose a manoeuvre, roll to hit, and let the target dodge, parry or block."""

    reads = (Body, Character, GurpsTables)
    listens = (TurnStarted, Wounded, WentOut, Rested, c.Felled, c.Dazed, c.KnockedBack, c.LostGrip)
    conditions = c.OF_COMBAT
    resources = (fatigue.FP,)
    roll_purposes = ("casting", "contest", "health", "concentration", "balance")
    choices = (
        *(*_PERFORMERS, *defences.NAMES, "stay down", *grappling.ATTRIBUTES, "IQ"),
        *(*manoeuvres.DECEPTIONS, *tasks.LENGTHS, *movement.FOOTWORK, "swing", "thrust", "swung"),
    )

    def more_choices(self, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        own: GurpsTables = tables[GurpsTables]
        return [*own.locations, *own.spells, *own.grimoire]

    def spell_powers(self, tables: Mapping[type[Tables], Any]) -> Mapping[str, Power | None]:
        own: GurpsTables = tables[GurpsTables]
        simple = dict.fromkeys(spell.name for spell in own.spells.values())
        return simple | {spell.name: spell.whole_power for spell in own.grimoire.values()}

    def review(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        return casters.slips(sheet.stats(Character), tables[GurpsTables])

    def unmodelled(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        return casters.lacking(sheet.stats(Character), tables[GurpsTables])

    def is_caster(self, sheet: Sheet) -> bool:
        return bool(sheet.stats(Character).spells)

    def weapons(self, sheet: Sheet) -> Sequence[Weapon]:
        return sheet.stats(Character).weapon

    def pace(self, fight: Fight, fighter: Fighter) -> int:
        return movement.pace(self, fight, fighter)

    def charge(self, fight: Fight, fighter: Fighter) -> int:
        return movement.step(self, fight, fighter)

    def scores(self, fight: Fight, fighter: Fighter) -> Mapping[str, float]:
        character = fighter.stats(Character)
        own = scores.of(self, fight, fighter)
        found = {"dodge": own.dodge, "encumbrance": own.load}
        weapon = next(iter(hands.melee(fighter)), None)
        if weapon is None or weapon.parries:
            found["parry"] = scores.parry(self, character, weapon)
        if own.block is not None:
            found["block"] = own.block
        if character.shield and character.shield.counted:  # As the character's own sheet has them.
            for kind in found.keys() & c.FULL.keys():
                found[kind] += own.shield.get(kind, 0)
        per = character.iq if character.per is None else character.per
        return found | {"will": character.willpower, "per": per, "fp": fatigue.FP.left(fighter)}

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        return menu.actions(self, fight, fighter)

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        name = intent.action.name
        perform = casting.cast if intent.action.value == casting.SPELL else _PERFORMERS.get(name)
        if perform is None:
            return None
        if name in _ON_THE_MOVE and self.free_move:
            movement.take_free_move(self, fight, intent)
        elif self.free_move and perform is casting.cast and intent.target is None:
            shy = prospects.is_threatened(self, fight, intent.fighter)
            movement.take_free_move(self, fight, intent, "back off" if shy else "stay put")
        if self.rise_as_step and intent.fighter.conditions and name not in _ROOTED:
            movement.rise_as_step(fight, intent)
        return perform(self, fight, intent) or ()

    @hookimpl
    def resolve_attacks(self, fight: Fight, attacks: Sequence[Attack]) -> Sequence[Hit]:
        hits: list[Hit] = []
        for attack in attacks:
            name = attack.action.name
            if attack.source.out or attack.target.out:
                continue
            if attack.action.value == casting.SPELL:
                hits += spell_attacks.resolve(self, fight, attack)
            elif name in _SPELLS and attack.source.stats(Character).spells:
                hits += magic.resolve(self, fight, attack)
            else:
                hits += _RESOLVERS.get(name, strikes.strike)(self, fight, attack)
        return hits

    @hookimpl
    def on_event(self, fight: Fight, event: Event) -> None:
        if isinstance(event, TurnStarted):
            self._start_turn(fight, event.fighter)
        elif isinstance(event, Wounded):
            if event.wound.amount and event.wound.hit.target.conditions:
                _keep_focus(fight, event.wound.hit.target)
        elif isinstance(event, WentOut):
            grappling.part(fight, event.fighter)
        elif isinstance(event, c.Felled | c.Dazed):
            _lose_focus(event.fighter)
            if isinstance(event, c.Felled):
                movement.fall(fight, event.fighter)
            grappling.let_go(fight, event.fighter)
        elif isinstance(event, c.KnockedBack):
            grappling.part(fight, event.fighter)
            movement.knock_back(fight, event.fighter, event.source, event.yards)
        elif isinstance(event, c.LostGrip):
            hands.drop(fight, event.fighter)
            grappling.let_go(fight, event.fighter)
        elif isinstance(event, Rested):
            fatigue.FP.restore(event.fighter)

    def _start_turn(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.spent:
            fatigue.keep_going(fight, fighter)
        if fighter.stored:
            casting.forget(fighter)
            feints.forget(fighter)
            defences.end_retreat(fighter)
            hands.relax(fighter)
            grappling.part_if_apart(fight, fighter)
        if fighter.conditions and movement.can_rise(fighter) and self._gets_up_free(fighter):
            fight.announce("{who} starts the turn on the ground", who=fighter)
            movement.rise_as_move(fight, fighter)

    def _gets_up_free(self, fighter: Fighter) -> bool:
        return self.free_move and not fighter.out and c.STUNNED not in fighter.conditions


def _keep_focus(fight: Fight, fighter: Fighter) -> None:
    """A wound spoils an aim or a spell, unless Will holds."""
    if not _FOCUS.isdisjoint(fighter.conditions):
        will = {"Will": fighter.stats(Character).willpower}
        if fighter.has(c.CASTING):
            will["casting"] = _WHILE_CASTING
        if not fight.check(fighter, "concentration", will).success:
            fight.note("{who} loses concentration", who=fighter)
            _lose_focus(fighter)


def _lose_focus(fighter: Fighter) -> None:
    for condition in _FOCUS:
        fighter.clear(condition)
