"""The attack mechanic: what a fighter may do with a round, and which rule settles it."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from operator import attrgetter
from typing import Any

from attrs import frozen
from attrs.validators import ge

from fracas import (
    FLEE,
    SURPRISED,
    Action,
    Attack,
    AttackMechanic,
    Checked,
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
from fracas_aff import advice, casters, fleeing, fumbles, magic, missiles, options, spells
from fracas_aff.fumbles import PICK_UP, STAND_UP
from fracas_aff.luck import LUCK, after_check, luck_scores
from fracas_aff.melee import Melee
from fracas_aff.options import DEFEND, DEFENDING, RAPID_SHOT
from fracas_aff.pairing import in_fair_order
from fracas_aff.stats import COMBAT_SKILLS, Luck, Magic, Skill, Training
from fracas_aff.tables import AffTables
from fracas_aff.totals import LOST_SKILL, current_skill

_target_conditions = attrgetter("target.conditions")


@frozen
class Combat(AttackMechanic):
    """Everyone rolls at once and adds SKILL, and hits their own target with a higher total."""

    reads = (Skill, Training, Luck, Magic, AffTables)
    listens = (Rested, Checked)
    choices = (*options.NAMES, STAND_UP.name, PICK_UP.name, *magic.CHOICES)
    conditions = (*fumbles.CONDITIONS, *spells.CONDITIONS, DEFENDING, SURPRISED)
    resources = (LUCK, LOST_SKILL, casters.MAGIC_POINTS)
    roll_purposes = ("spell", "magic", spells.MELEE, spells.MISSILE, "armour die", "flee")

    outnumbering: int = option(
        5, "the most that ganging up adds, at 1 for each foe beyond ATTACKS", validator=ge(0)
    )
    rabble_are_hordes: bool = option(False, "all rabble who attack one foe make one roll")
    fumble_table: bool = option(True, "a fumbler rolls on the table, as well as losing")
    leaving_test: bool = option(True, "fleeing from a melee takes a test, or a hit from each foe")
    long_range: int = option(2, "the penalty beyond half a missile's range", validator=ge(0))
    free_move: int = option(5, "metres that can be covered along with a blow", validator=ge(0))
    full_move: int = option(15, "metres covered in a round spent moving", validator=ge(1))

    # Rulings, for a subclass to change

    def settle_tie(self, fight: Fight, one: Fighter, other: Fighter) -> Fighter | None:
        """Return the winner of a tie in melee, or None. The two come in no telling order."""
        return None

    def is_ambushed(self, fight: Fight, attacker: Fighter, target: Fighter) -> bool:
        """Say whether an attack gets +6 on the total and +2 on the damage die."""
        return SURPRISED in target.conditions or (target.affected and bool(target.helpless))

    def outnumbering_bonus(self, fight: Fight, target: Fighter, attackers: int) -> int:
        """Say what each adds to their total when this many attack one target."""
        spare = attackers - target.stats(Training).attacks
        return min(spare, self.outnumbering) if spare > 0 else 0

    def make_critical(self, fight: Fight, hit: Hit) -> None:
        """Change a hit that was won with a double 6: double it, and take 1 SKILL."""
        hit.multiplier *= 2
        if current_skill(hit.target) > 0:
            hit.target.spend(LOST_SKILL)
            fight.note("A critical hit: {who} loses 1 SKILL", who=hit.target)

    # What the engine asks

    def more_choices(self, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        rows = (*tables[AffTables].spells.values(), *tables[AffTables].prayers.values())
        return dict.fromkeys(row.name for row in rows if row.has_rule)

    def spell_powers(self, tables: Mapping[type[Tables], Any]) -> Mapping[str, Power | None]:
        rows = (*tables[AffTables].prayers.values(), *tables[AffTables].spells.values())
        return {row.name: None if row.per_point else row.power for row in rows}

    def unmodelled(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        known = casters.known(sheet, tables[AffTables])
        yield from (each.title for each in known if each.matters and not each.has_rule)
        for art, rank in sheet.stats(Magic).arts.items():
            if rank and art != "minor" and art not in map(casters.art, known):
                yield f"Magic-{art.title()}"

    def is_caster(self, sheet: Sheet) -> bool:
        return sheet.stats(Magic).casts

    def scores(self, fight: Fight, fighter: Fighter) -> Mapping[str, float]:
        scores = luck_scores(fighter, current_skill(fighter))
        if fighter.stats(Magic).spells:
            scores[casters.MAGIC_POINTS.label] = casters.MAGIC_POINTS.left(fighter)
        return scores

    def expected_harm(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        return advice.expected_harm(fight, fighter, weapon)

    def review(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        """Point out slips for a fighting skill. Any other Special Skill is welcome on a sheet."""
        for spell in sheet.stats(Magic).spells:
            yield from spell.doubts(tables[AffTables].spells.values())
        for prayer in sheet.stats(Magic).prayers:
            yield from prayer.doubts(tables[AffTables].prayers.values())
        weapons = (*sheet.stats(Training).weapon, *tables[AffTables].weapons.values())
        meant = {w.name.casefold(): w.skill.casefold() for w in weapons if w.skill}
        known = {*COMBAT_SKILLS, *meant.values()}
        ranks = sheet.stats(Skill).ranks
        for name in ranks:
            if name in known:
                continue
            alike = get_close_matches(name, [k for k in known if k[0] == name[:1]], 1, 0.8)
            guess = meant.get(name) or next(iter(alike), None)
            if guess and guess not in ranks:
                yield f'the skill "{name}" adds nothing; did you mean "{guess}"?'

    def weapons(self, sheet: Sheet) -> Sequence[Weapon]:
        return sheet.stats(Training).weapon

    def pace(self, fight: Fight, fighter: Fighter) -> int:
        """Say how far they advance: if frail, no further than brings a foe within range."""
        reach = casters.reach(fight, fighter)
        short = (fight.gap(fighter) or 0) - reach
        stops = reach and 0 < short < self.full_move and advice.is_frail(fight, fighter)
        return short if stops else self.full_move

    def charge(self, fight: Fight, fighter: Fighter) -> int:
        return self.free_move

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        actions = options.offer(fight, fighter, super().offer_actions(fight, fighter))
        casts = fighter.stats(Magic).casts
        if fight.scattered and (casts or fighter.missiles):
            actions = advice.behind_the_line(fight, fighter, actions)
        if fighter.sheet.tactics.prefer:
            actions = advice.mark_futile(self, fight, fighter, actions)
        if fighter.conditions:
            disarmed = bool(fighter.has(fumbles.DISARMED))
            wants_weapon = disarmed and advice.wants_weapon_back(fight, fighter)
            actions += fumbles.recoveries(fighter, wants_weapon)
        return actions + magic.offer(self, fight, fighter) if casts else actions

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        fighter, action, target = intent.fighter, intent.action, intent.target
        if target and action.kind == "melee":
            return options.strike(fight, fighter, target, action)
        if target and action.name == RAPID_SHOT.name:
            return options.shoot_twice(fight, fighter, target, action)
        if action.value == "spell":
            magic.cast(self, fight, intent)
        elif action.name == FLEE.name and self.leaving_test:
            fleeing.break_away(fight, fighter)
            return () if fighter.out else None
        elif action.name == DEFEND.name:
            fighter.apply(DEFENDING, until="turn")
        elif action.name == STAND_UP.name:
            fumbles.stand_up(fighter)
        elif action.name == PICK_UP.name:
            fumbles.pick_up(fight, fighter)
        else:
            return None
        return ()

    @hookimpl
    def resolve_attacks(self, fight: Fight, attacks: Sequence[Attack]) -> Sequence[Hit]:
        hits: list[Hit] = []
        crowd = len(fight.turn.resolve) > 1
        shots: list[Attack] = []
        blows: list[Attack] = []
        for attack in attacks:
            (shots if attack.ranged else blows).append(attack)
        if shots:
            if crowd:
                fight.announce("Missiles")
            hits += missiles.volley(self, fight, shots)
        if blows:
            if crowd:
                fight.announce("Melee")
            hits += Melee(self, fight).resolve(blows)
        if shots or any(map(_target_conditions, hits)):
            return magic.past_defences(self, fight, in_fair_order(fight, hits))
        return in_fair_order(fight, hits)

    @hookimpl
    def on_event(self, fight: Fight, event: Event) -> None:
        if isinstance(event, Checked):
            after_check(event.check)
        elif isinstance(event, Rested):
            casters.rest(event.fighter)
            if lost := event.fighter.spent[LOST_SKILL]:
                event.fighter.spend(LOST_SKILL, -lost)
                fight.note("{who} regains {lost} SKILL", who=event.fighter, lost=lost)
