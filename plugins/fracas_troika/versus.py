"""The attack mechanic: what a fighter may do with a turn, and which rule settles it."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from attrs import frozen
from attrs.validators import ge

from fracas import (
    SURPRISED,
    Action,
    Attack,
    AttackMechanic,
    Checked,
    Dice,
    Event,
    Fight,
    Fighter,
    Hit,
    Intent,
    Power,
    Rested,
    Sheet,
    Tables,
    Weapon,
    hookimpl,
    option,
)
from fracas_troika import advice, healing, melee, shooting, spellbook, spells
from fracas_troika.blows import takes_the_tie
from fracas_troika.healing import HEAL
from fracas_troika.luck import LUCK, luck_score, rest_luck, wear_luck
from fracas_troika.shooting import AIM, AIMING
from fracas_troika.spells import CAST, MIRRORED
from fracas_troika.stats import (
    HEALING,
    OTHER_SKILLS,
    SILENCED,
    Luck,
    Skills,
    Spell,
    TroikaTables,
    TroikaWeapon,
    skill_name,
)

_JARRED = Dice.of(1, 6)


@frozen
class Versus(AttackMechanic):
    """Both roll and add Skill, and the winner deals damage. With shooting and spells."""

    reads = (Skills, Luck, TroikaTables)
    listens = (Rested, Checked)
    choices = (AIM.name, CAST.name, HEAL.name, *shooting.CHOICES, *spells.CHOICES, *LUCK.choices)
    conditions = (AIMING, MIRRORED, SILENCED, SURPRISED)
    resources = (LUCK,)
    roll_purposes = ("spell", "magic", "healing")
    harm_types = ("fire", "lightning")

    defender_closes: bool = option(True, "a target who beats a shooter may close the gap at once")
    free_move: int = option(11, "metres that can be covered along with an action", validator=ge(0))
    full_move: int = option(24, "metres covered in a turn spent moving", validator=ge(1))
    test_luck_from: int = option(7, "the least Luck at which a hero is advised to test it on a tie")
    oops_table: bool = option(True, "a fumbled spell draws its Oops! result; else the GM rolls it")

    # Rulings, for a subclass to change

    def settle_tie(self, fight: Fight, attacker: Fighter, defender: Fighter) -> Fighter | None:
        """Return the winner of a tied exchange or shot, or None. A hero may test Luck for it."""
        if takes_the_tie(fight, attacker, self.test_luck_from):
            return attacker
        if attacker.intent and attacker.intent.action.kind in ("missile", "spell"):
            return None  # A tied shot already misses, so its target has no need of Luck.
        return defender if takes_the_tie(fight, defender, self.test_luck_from) else None

    def is_unaware(self, fight: Fight, attacker: Fighter, defender: Fighter) -> bool:
        """Say whether an attack is a Roll Under, which the defender cannot answer."""
        return SURPRISED in defender.conditions or (defender.affected and bool(defender.helpless))

    def clash(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> Sequence[Hit]:
        """Settle one side of two Mighty Blows: the weapon breaks, or hurts if it is natural."""
        if isinstance(weapon, TroikaWeapon) and weapon.natural:
            jarred = fight.roll(_JARRED, fighter, "clash").total
            return (Hit(foe, fighter, jarred, ignores_armour=True, cause="clash"),)
        fight.note("{who}'s {weapon} shatters", who=fighter, weapon=weapon)
        fighter.lose(weapon)
        return ()

    def shot_victim(self, fight: Fight, shooter: Fighter, target: Fighter) -> Fighter:
        """Return whom a successful shot hits: in a melee, anyone in it, at random."""
        if not fight.distance(shooter, target) or not (foes := fight.foes(target, 0)):
            return target
        victim = fight.pick([target, *fight.allies(target, 0), *foes])
        fight.note("It flies into the melee, and finds {who}", who=victim)
        return victim

    # What the engine asks

    def more_choices(self, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        return [spell.name for spell in tables[TroikaTables].spells.values() if spell.has_rule]

    def spell_powers(self, tables: Mapping[type[Tables], Any]) -> Mapping[str, Power | None]:
        spells = tables[TroikaTables].spells.values()
        return {spell.name: None if spell.damage else spell.power for spell in spells}

    def review(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        """Point out slips for a fighting skill. Any other Advanced Skill is welcome on a sheet."""
        stats, book = sheet.stats(Skills), tables[TroikaTables]
        for spell in spellbook.known(stats, book):
            yield from spell.doubts(book.spells.values())
        bolts = (spell for spell in book.spells.values() if spell.damage)
        rows = (*stats.weapon, *stats.spells, *book.weapons.values(), *bolts)
        known = (*OTHER_SKILLS, *(row.name.casefold() for row in rows))
        spell_skills = [*map(str.casefold, stats.spell_skills)]
        for written in stats.skills:
            if (name := skill_name(written)) in known or name in spell_skills:
                continue
            lacking = [each for each in known if each[:1] == name[:1] and each not in stats.ranks]
            if alike := get_close_matches(name, lacking, 1, 0.8):
                yield f'the skill "{name}" adds nothing; did you mean "{alike[0]}"?'
            elif written.casefold().endswith(" fighting"):
                yield f'the skill "{name}" adds nothing: there is no such weapon'

    def unmodelled(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        known = spellbook.known(sheet.stats(Skills), tables[TroikaTables])
        return [spell.name for spell in known if spell.matters and not spell.has_rule]

    def is_caster(self, sheet: Sheet) -> bool:
        return sheet.stats(Skills).casts

    def scores(self, fight: Fight, fighter: Fighter) -> Mapping[str, float]:
        return {LUCK.name: luck_score(fighter)}

    def expected_harm(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        return advice.expected_harm(fight, fighter, weapon)

    def weapons(self, sheet: Sheet) -> Sequence[Weapon]:
        return sheet.stats(Skills).weapon

    def pace(self, fight: Fight, fighter: Fighter) -> int:
        """Say how far they advance. One who is no match in a melee stops once in range."""
        reach, gap = spellbook.reach(fight, fighter), fight.gap(fighter) or 0
        if 0 < reach < gap and advice.is_outclassed(fight, fighter):
            return min(self.full_move, gap - reach)
        return self.full_move

    def charge(self, fight: Fight, fighter: Fighter) -> int:
        return self.free_move

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        actions = super().offer_actions(fight, fighter)
        stats = fighter.stats(Skills)
        if fighter.missiles:
            actions = shooting.with_aim(fight, fighter, actions)
        if fight.scattered and (fighter.missiles or stats.casts):
            actions = advice.held_back(fight, fighter, actions)
        if stats.casts:
            actions = [*actions, *spells.offer(self, fight, fighter)]
        if stats.skills and HEALING in stats.ranks:
            can_heal = healing.patients(fight, fighter, self.free_move)
            actions = [*actions, HEAL] if can_heal else actions
        return actions

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        if intent.action.kind == "melee":
            return None
        name = intent.action.name
        if intent.action.value == "spell" or (name == CAST.name and intent.target):
            return spells.begin(self, fight, intent)
        if name == AIM.name:
            intent.fighter.apply(AIMING, until="turn end")
        elif name == HEAL.name:
            healing.heal(fight, intent.fighter, self.free_move)
        else:
            return None
        return ()

    @hookimpl
    def resolve_attacks(self, fight: Fight, attacks: Sequence[Attack]) -> Sequence[Hit]:
        hits: list[Hit] = []
        # Under a turn order with several attacks at once, lots say which is settled first.
        for attack in fight.shuffle(attacks) if len(attacks) > 1 else attacks:
            if attack.action.kind == "melee":
                hits += melee.exchange(self, fight, attack)
            elif isinstance(attack.weapon, Spell):
                hits += spells.cast(self, fight, attack, attack.weapon)
            else:
                hits += shooting.shoot(self, fight, attack)
        for hit in hits:
            if hit.target.conditions or (hit.weapon and hit.weapon.range):
                return self._past_spells(fight, hits)
        return hits

    def _past_spells(self, fight: Fight, hits: Sequence[Hit]) -> list[Hit]:
        return [hit for hit in hits if spells.gets_through(self, fight, hit)]

    @hookimpl
    def on_event(self, fight: Fight, event: Event) -> None:
        if isinstance(event, Rested):
            rest_luck(fight, event.fighter, self)
        elif isinstance(event, Checked) and event.check.purpose != LUCK.name:
            wear_luck(event.check)
