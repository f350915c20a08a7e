"""The attack mechanic, which ties the other modules to the hooks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from fracas import (
    DEAD,
    Action,
    Afflicted,
    Attack,
    AttackMechanic,
    Event,
    Fight,
    Fighter,
    Hit,
    Intent,
    Moving,
    Power,
    Resistance,
    Rested,
    RoundStarted,
    Sheet,
    Suffered,
    Tables,
    TurnEnded,
    TurnStarted,
    Weapon,
    WentOut,
    hookimpl,
    option,
)
from fracas_dnd import (
    afflictions,
    conditions,
    dying,
    effects,
    manoeuvres,
    menu,
    performing,
    reactions,
    resting,
    saves,
    supplies,
    turns,
)
from fracas_dnd.moves import ABILITIES
from fracas_dnd.repertoire import CHOSEN, LEGENDARY, MANOEUVRES
from fracas_dnd.stats import Creature, Spellbook
from fracas_dnd.strikes import strike

_DAILY = (
    *supplies.SLOTS.values(),
    *(saves.LEGENDARY_RESISTANCE, saves.INDOMITABLE, dying.RELENTLESS, resting.ARCANE_RECOVERY),
)


@frozen
class Combat(AttackMechanic):
    """An action, a bonus action, a reaction and movement; attacks against AC, saves and spells."""

    reads = (Creature, Spellbook)
    listens = (RoundStarted, TurnStarted, TurnEnded, Moving, Suffered, Afflicted, WentOut, Rested)
    choices = (*MANOEUVRES, *reactions.CHOICES, *saves.CHOICES, menu.FINISH.name)
    conditions = conditions.ALL
    resources = _DAILY
    roll_purposes = ("check", "recharge")

    split_attacks: bool = option(
        False, "ask for the target of each attack of a multiattack, not only when one falls"
    )
    spell_dc: int = option(13, "the DC of a spell that the GM uses, with no caster")

    def weapons(self, sheet: Sheet) -> Sequence[Weapon]:
        return sheet.stats(Creature).repertoire.arms

    def unmodelled(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        creature = sheet.stats(Creature)
        if not creature.actions and all(spell.target != "foe" for spell in creature.spells):
            yield "any actions (an Unarmed Strike stands in)"

    def pace(self, fight: Fight, fighter: Fighter) -> int:
        return 2 * self.charge(fight, fighter)

    def charge(self, fight: Fight, fighter: Fighter) -> int:
        return conditions.speed(fighter)

    def own_choices(self, sheet: Sheet) -> Iterable[str]:
        repertoire = sheet.stats(Creature).repertoire
        return (*repertoire.options, *repertoire.by_name)

    def more_choices(self, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        return ("multiattack", *map(str.casefold, tables[Spellbook].spells))

    def spell_powers(self, tables: Mapping[type[Tables], Any]) -> Mapping[str, Power | None]:
        spells = tables[Spellbook].spells
        return {name: spell.as_power(self.spell_dc) for name, spell in spells.items()}

    def roll_resistance(
        self, fight: Fight, fighter: Fighter, power: Power, stat: str, bonus: int
    ) -> Resistance | None:
        return saves.save_against_power(fight, fighter, power, stat, bonus)

    def is_immune(self, fighter: Fighter, condition: str) -> bool:
        return condition.casefold() in fighter.stats(Creature).condition_immunities

    def is_caster(self, sheet: Sheet) -> bool:
        return bool(sheet.stats(Creature).spells)

    def scores(self, fight: Fight, fighter: Fighter) -> Mapping[str, float]:
        creature = fighter.stats(Creature)
        saves = {f"{ability} save": creature.save(ability) for ability in ABILITIES}
        return {"initiative": creature.initiative, **saves}

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        return menu.first_actions(fight, fighter)

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        fighter, action = intent.fighter, intent.action
        repertoire = fighter.stats(Creature).repertoire
        if (move := repertoire.move_of(action)) and intent.target:
            return (Attack(fighter, intent.target, action, move),)
        if action.value not in (CHOSEN, LEGENDARY):
            return None
        if fighter.conditions and conditions.disabled(fighter):  # Since they declared it.
            return ()
        own_turn = action.value == CHOSEN
        fighter[manoeuvres.OPENED] = action.name in manoeuvres.OPENINGS
        if found := (repertoire.options if own_turn else repertoire.by_name).get(action.name):
            return performing.perform(
                fight, intent, found, own_turn=own_turn, splits=self.split_attacks
            )
        return self._manoeuvre(fight, intent)

    def _manoeuvre(self, fight: Fight, intent: Intent) -> Sequence[Attack]:
        fighter, name, target = intent.fighter, intent.action.name, intent.target
        supplies.record(fighter, supplies.ACTION)
        if carry_out := manoeuvres.PERFORM.get(name):
            carry_out(fight, fighter, target or fighter)
        if target and name in (manoeuvres.GRAPPLE.name, manoeuvres.SHOVE.name):
            rest = fighter.stats(Creature).repertoire.extra_attacks
            return performing.run_steps(fight, fighter, rest, target, splits=self.split_attacks)
        return ()

    @hookimpl
    def resolve_attacks(self, fight: Fight, attacks: Sequence[Attack]) -> list[Hit]:
        return [hit for attack in attacks if (hit := strike(fight, attack))]

    @hookimpl
    def on_event(self, fight: Fight, event: Event) -> None:
        if isinstance(event, TurnStarted):
            turns.start_turn(fight, event.fighter)
        elif isinstance(event, TurnEnded):
            turns.end_turn(fight, event.fighter)
        elif isinstance(event, Suffered):
            effects.after_wound(fight, event)
        elif isinstance(event, RoundStarted):
            turns.start_round(fight)
        elif isinstance(event, Moving):
            reactions.opportunity_attacks(fight, event)
        elif isinstance(event, Afflicted):
            afflictions.let_go_if_disabled(fight, event.fighter)
        elif isinstance(event, WentOut):
            afflictions.let_go(fight, event.fighter)
            if event.status == DEAD and event.fighter.conditions:
                afflictions.end_on(fight, event.fighter, lambda move: True)
        elif isinstance(event, Rested):
            resting.regain_uses(fight, event.fighter, _DAILY)
