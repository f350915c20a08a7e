"""The combat round: missiles and spells land, each side makes a total, and the losers pay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from attrs import evolve, frozen
from attrs.validators import ge

from fracas import (
    ADVANCE,
    ATTACK,
    Action,
    Attack,
    AttackMechanic,
    Fight,
    Fighter,
    Hit,
    Intent,
    Power,
    Rested,
    Roll,
    Secret,
    Sheet,
    SpellRow,
    Tables,
    Weapon,
    hookimpl,
    option,
    prepare_attack,
)
from fracas_tnt import enchantments, missiles, rear, sharing, spellbook
from fracas_tnt.berserk import BERSERK, GO_BERSERK, STAY_CALM
from fracas_tnt.combat_dice import ST, WIZ, combat_dice
from fracas_tnt.melee import Team, added_damage, form_melees, rank, roll_team
from fracas_tnt.sharing import Bearers, as_bearers
from fracas_tnt.spell_effects import Bolt, harm_foe
from fracas_tnt.spells import CAST, Magic, lacks
from fracas_tnt.stats import Character
from fracas_tnt.tables import Rulebook

MELEE = evolve(ATTACK, says="", target=None, summary="add dice and adds to the side's total")


@frozen
class Totals(AttackMechanic):
    """Each side's dice and adds make one total, and the losers share out the difference."""

    reads = (Character, Rulebook)
    listens = (Rested,)
    choices = (CAST.name, GO_BERSERK, STAY_CALM, *sharing.CHOICES)
    conditions = (BERSERK, *enchantments.CONDITIONS)
    resources = (ST, WIZ)
    roll_purposes = ("casting", "shot")
    harm_types = ("fire", "cold")

    sharing: Literal["choice", "safest", "evenly", "best armour"] = option(
        "choice", "how the losers share out the hits"
    )
    spite: bool = option(True, "each natural 6 does 1 hit past armour, win or lose")
    spite_on_top: bool = option(False, "the winners' spite is extra, and not part of their margin")
    pool_monsters: bool = option(True, "the GM makes one roll for each group of monsters")
    berserk: Literal["berserkers", "anyone"] = option(
        "berserkers", "who can go berserk: those with the berserker stat, or any character"
    )
    missiles_count: bool = option(False, "a missile that hits adds to its side's total")
    range_bands: tuple[int, ...] = option(
        (5, 50, 100), "the yards at which point-blank, near and far range end"
    )
    level_helps_shots: bool = option(False, "an archer adds their level to the saving roll")
    magic: Magic = option(
        Magic(), "spells: paid_in (st or wiz), ignores_armour, resisted, doubles and saving_roll"
    )
    move: int = option(20, "the yards that a fighter advances in a round", validator=ge(1))

    def __attrs_post_init__(self) -> None:
        if list(self.range_bands) != sorted(self.range_bands):
            raise ValueError("range_bands must go from near to far, as [5, 50, 100]")

    def more_choices(self, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        return [spell.name for spell in tables[Rulebook].spells.values()]

    def spell_powers(self, tables: Mapping[type[Tables], Any]) -> Mapping[str, Power | None]:
        spells = tables[Rulebook].spells
        return {name.replace("_", " "): spell.whole_power for name, spell in spells.items()}

    def review(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterator[str]:
        stats = sheet.stats(Character)
        ruled = [spell for spell in tables[Rulebook].spells.values() if not spell.no_rule]
        for name in self.unmodelled(sheet, tables):
            yield from SpellRow(name=name).doubts(ruled)
        for spell in stats.spells:
            if needs := " and ".join(lacks(stats, spell)):
                yield f'the spell "{spell.name}" needs {needs}, so it is never cast'

    def unmodelled(self, sheet: Sheet, tables: Mapping[type[Tables], Any]) -> Iterable[str]:
        return spellbook.left_out(sheet.stats(Character).spells, tables[Rulebook].harmless_spells)

    def is_caster(self, sheet: Sheet) -> bool:
        return bool(sheet.stats(Character).spells)

    def weapons(self, sheet: Sheet) -> Sequence[Weapon]:
        return sheet.stats(Character).weapons

    def pace(self, fight: Fight, fighter: Fighter) -> int:
        return self.move * (2 if fighter.has(enchantments.HASTENED) else 1)

    def expected_harm(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        return combat_dice(fight, fighter, weapon).might

    def would_rather_close(self, fight: Fight, fighter: Fighter) -> bool:
        if not fighter.missiles:
            return False
        if fighter.stats(Character).mr and not fight.gap(fighter):
            return True  # A monster lists no melee weapon, but its rating is one.
        wasted = missiles.wastes_time(fight, fighter, self.range_bands)
        return wasted or super().would_rather_close(fight, fighter)

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        stats, acting = fighter.stats(Character), len(fight.turn.resolve)
        # If the whole side acts in this turn, a target would mean nothing.
        as_one = acting > 1 and acting >= len(fight.standing(fighter.side))
        actions = super().offer_actions(fight, fighter)
        if as_one and actions[0].kind == "melee":
            actions = (MELEE, *actions[1:])
        if fighter.missiles:
            actions = missiles.advised(fight, fighter, actions, self.range_bands)
        if fighter.conditions:
            if enchantments.lags(fighter):
                return (enchantments.LAG,)
            if fighter.has(BERSERK):
                return [a for a in actions if a.name in ("attack", "advance")] or actions
        frail = fight.scattered and stats.calling.spared
        if frail and rear.is_not_needed(fight, fighter, self._point_blank):
            actions = [rear.HOLD_BACK if a.name == rear.HOLD_BACK.name else a for a in actions]
        return (*actions, *self.magic.offer(fight, fighter)) if stats.spells else actions

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        fighter, action = intent.fighter, intent.action
        if action.target:
            foe = intent.target if action.name == ADVANCE.name else None
            if foe and self._keeps_back(fight, fighter, foe):
                pace = self.pace(fight, fighter)
                return () if rear.stop_short(fight, fighter, foe, self._point_blank, pace) else None
            return None
        if action.name == MELEE.name:
            foes = fight.foes(fighter, 0)
            return (prepare_attack(fight, fighter, foes[0], action),) if foes else ()
        if action.name == CAST.name:
            return self.magic.cast(fight, fighter, action)
        if action.value == enchantments.SLOWED:
            enchantments.catch_up(fighter)
        return None

    @hookimpl
    def resolve_attacks(self, fight: Fight, attacks: Sequence[Attack]) -> Sequence[Hit]:
        blows, shots, counted = [], [], []
        for attack in attacks:
            if attack.action.kind == "melee":
                blows.append(attack)
                continue
            landed = self._shoot(fight, attack)
            shots += landed
            if self.missiles_count or isinstance(attack.weapon, Bolt):
                counted += landed
        if len(blows) < len(attacks):  # A spell may have put someone out of the melee.
            blows = [blow for blow in blows if _goes_ahead(blow)]
        hits = list(shots)
        for position, teams in form_melees(fight, blows).items():
            here = counted and [hit for hit in counted if hit.target.position == position]
            hits += self._melee(fight, teams, shots, here)
        return hits

    @hookimpl
    def on_event(self, event: Rested) -> None:
        for resource in self.resources:
            resource.restore(event.fighter)

    @property
    def _point_blank(self) -> int:
        return self.range_bands[0] if self.range_bands else 0

    def _keeps_back(self, fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
        """Whether they are a wizard, or an archer who would do best from just behind the line."""
        if fighter.stats(Character).calling.spared:
            return True
        return (
            bool(fighter.missiles)
            and missiles.is_fair(fighter, foe, self._point_blank, self.range_bands)
            and not super().would_rather_close(fight, fighter)
        )

    def _shoot(self, fight: Fight, attack: Attack) -> list[Hit]:
        if isinstance(bolt := attack.weapon, Bolt):
            return harm_foe(fight, attack, bolt, ignores_armour=self.magic.ignores_armour)
        if attack.target.out:
            return []
        shot = missiles.aim(fight, attack, self.range_bands, add_level=self.level_helps_shots)
        if not shot.success:
            return []
        return missiles.strike(
            fight, attack, shot.roll, spite=self.spite, spite_on_top=self.spite_on_top
        )

    def _melee(
        self, fight: Fight, teams: Sequence[Team], shots: Sequence[Hit], counted: Sequence[Hit]
    ) -> list[Hit]:
        """Fight one melee. The `counted` hits land anyway, and also add to their side's total."""
        ranked = rank(fight, teams, [self._total(fight, team, counted) for team in teams])
        (best, winners), (second, runners_up) = ranked[0], ranked[1]
        # Asked of the losers too, or the engine would add it to their spite.
        added = {team: added_damage(fight, team) for team in teams}[winners]
        if best == second:
            fight.note("{one} and {other} tie", one=winners.side, other=runners_up.side)

        shared = []
        for score, team in ranked:
            # Each side's spite goes to its strongest rival.
            rival = runners_up if team is winners else winners
            spite = rival.spite if team is runners_up else 0
            if team is winners:
                spite = sum([other.spite for other in teams if other is not team])
            hits = best - score
            if hits:
                afar = _landed(counted, winners, team) if counted else 0
                sixes = 0 if self.spite_on_top else spite
                hits = max(0, hits - afar - sixes)
                won, lost = winners.side, team.side
                if fight.narrating:
                    says, margin = _MARGINS[bool(afar), bool(sixes)], best - score
                    secret = Secret(won, lost, instead="{winners} beat {losers}")
                    fight.note(says, secret, winners=won, losers=lost, margin=margin, left=hits)
                if added:
                    hits = max(0, hits + added)
                    fight.note("Effects on damage make that {hits}", Secret(won, lost), hits=hits)
            if hits or spite:
                shared += self._share(fight, rival, team, shots, spite, hits)
        return shared

    def _total(self, fight: Fight, team: Team, counted: Sequence[Hit]) -> Roll:
        anyone = self.berserk == "anyone"
        roll_team(fight, team, spite=self.spite, pool=self.pool_monsters, anyone_rages=anyone)
        afar = _landed(counted, team) if counted else 0
        total = team.total = fight.add_up(team.rolls, team.bonus + afar)
        if fight.narrating:
            says = _TOTALS[bool(afar), bool(team.spite)]
            fight.note(says, side=team.side, total=total, afar=afar, spite=team.spite)
        return total

    def _share(
        self, fight: Fight, rival: Team, team: Team, shots: Sequence[Hit], spite: int, hits: int
    ) -> list[Hit]:
        """Share out a team's spite, which passes armour, and then its hits, which do not."""
        bearers = as_bearers(team.members, armoured=bool(hits or shots))
        for shot in shots:
            if shot.target in team.members:
                place = bearers.fighters.index(shot.target)
                bearers.take(place, shot.amount or 0, shot.ignores_armour)
        shared = []
        for amount, is_spite in ((spite, True), (hits, False)):
            if not amount:
                continue
            if not (bearers := bearers.alive()).fighters:
                nothing = [0] * len(team.members)
                bearers = Bearers([*team.members], nothing, nothing)
            for place, share in enumerate(self._split(fight, amount, bearers, is_spite)):
                if share:
                    victim = bearers.fighters[place]
                    source = rival.striker(victim.index + victim.harm + spite + hits)
                    blow = rival.members[source]
                    hit = Hit(source, victim, share, blow.weapon if blow else None)
                    hit.roll = rival.total
                    if is_spite:
                        hit.ignores_armour, hit.cause = True, "spite"
                        if hits:
                            bearers.take(place, share, True)
                    shared.append(hit)
        return shared

    def _split(self, fight: Fight, hits: int, bearers: Bearers, is_spite: bool) -> list[int]:
        if (count := len(bearers.fighters)) == 1:
            return [hits]
        if self.sharing == "evenly" or not bearers.health[0]:  # Then none has any left.
            return sharing.fairly(fight, sharing.EVENLY, hits, bearers)
        if is_spite:
            if any(bearers.armour):
                bearers = Bearers(bearers.fighters, [0] * count, bearers.health)
            return sharing.fairly(fight, sharing.SAFEST, hits, bearers)
        if self.sharing == "choice":
            return sharing.by_choice(fight, hits, bearers)
        return sharing.fairly(fight, self.sharing, hits, bearers)


_TOTALS = {
    (False, False): "Total for {side}: {total}",
    (False, True): "Total for {side}: {total}, with {spite} spite",
    (True, False): "Total for {side}: {total}, counting {afar} from spells and missiles",
    (True, True): "Total for {side}: {total}, counting {afar} from spells and missiles, "
    "with {spite} spite",
}
_BEAT = "{winners} beat {losers} by {margin}"
_MARGINS = {
    (False, False): _BEAT,
    (False, True): _BEAT + ", leaving {left} after spite",
    (True, False): _BEAT + ", leaving {left} after spells and missiles",
    (True, True): _BEAT + ", leaving {left} after spite, spells and missiles",
}


def _goes_ahead(blow: Attack) -> bool:
    striker = blow.source
    lost_target = blow.target.out and blow.action.target
    return not (striker.out or striker.helpless or lost_target)


def _landed(hits: Sequence[Hit], by: Team, on: Team | None = None) -> int:
    return sum(
        hit.amount or 0
        for hit in hits
        if hit.source.side == by.side and (on is None or hit.target.side == on.side)
    )
