"""Damage: the winner's die on the weapon's track, less the loser's on the armour's."""

from attrs import frozen
from attrs.validators import ge

from fracas import (
    DEAD,
    DOWN,
    DamageMechanic,
    Dice,
    Fight,
    Fighter,
    Hit,
    Sheet,
    Times,
    Wound,
    hookimpl,
    option,
)
from fracas_aff.luck import LUCK
from fracas_aff.options import ALL_OUT
from fracas_aff.stats import Kit, Luck, Stamina
from fracas_aff.tables import COLUMNS, AffTables, AffWeapon
from fracas_aff.totals import bonuses

_D6 = Dice.of(1, 6)


@frozen
class Tracks(DamageMechanic):
    """A d6 on the weapon's track, less a d6 on the track of the armour and shield."""

    reads = (Stamina, Kit, Luck, AffTables)
    choices = LUCK.choices
    resources = (LUCK,)
    health_name = "STAMINA"
    uses_protection = True

    heroes_die_at: int = option(-4, "the STAMINA at which a hero is dead, not just down")
    test_luck_from: int = option(8, "the least LUCK at which a hero is advised to test it")
    sleep: int = option(4, "the STAMINA that a night's sleep restores", validator=ge(0))

    def health(self, sheet: Sheet) -> int:
        return sheet.stats(Stamina).stamina

    @hookimpl
    def assess_damage(self, fight: Fight, hit: Hit) -> Wound:
        weapon = hit.weapon
        if not isinstance(weapon, AffWeapon):
            weapon = (
                hit.stand_in(hit.source.stats(Kit).weapon) or fight.tables(AffTables).bare_hands
            )
        amount = self._roll_damage(fight, hit, weapon) if hit.amount is None else hit.amount
        extra = hit.modifiers.get(ALL_OUT.name, 0) if hit.amount is None else 0
        named = hit.amount is None or weapon is hit.weapon
        working: dict[str, float] = {weapon.name if named else "damage": amount}
        if hit.multiplier != 1:
            working["critical" if hit.critical else "full force"] = Times(hit.multiplier)
        if extra:
            working[ALL_OUT.name] = extra
        amount = amount * hit.multiplier + extra

        kit = hit.target.stats(Kit)
        if amount and (kit.worn or hit.armour) and not hit.ignores_armour:
            stopped = hit.protection(self._roll_armour(fight, hit, kit, amount) if kit.worn else 0)
            working[kit.worn_name or "armour"] = -stopped
            amount -= stopped
        return Wound(hit, max(amount, 0), working)

    def _roll_damage(self, fight: Fight, hit: Hit, weapon: AffWeapon) -> int:
        source, target, track = hit.source, hit.target, weapon.damage
        die = hit.detail if isinstance(hit.detail, Dice) and weapon is hit.weapon else _D6
        # An all-out attack adds to the STAMINA lost, where all else shifts the die.
        shifts = hit.modifiers
        if ALL_OUT.name in shifts:
            shifts = {name: shift for name, shift in shifts.items() if name != ALL_OUT.name}
        if hit.source.side != target.side and (left := LUCK.left(source)):
            decisive = track[0] < target.health / max(hit.multiplier, 1) <= track[die.sides - 1]
            advised = decisive and left >= self.test_luck_from
            lucky = LUCK.offer_test(fight, source, "fix the damage die", advised=advised)
            if lucky is not None:
                face = die.sides if lucky else 1
                fight.note("The damage die counts as {face}", face=face)
                shift = sum(fight.modifiers(source, "damage", shifts, target).values())
                return track[min(max(face + shift, 1), COLUMNS) - 1]
        if weapon.dice:
            return max(0, fight.roll(weapon.dice, source, "damage", shifts, target).total)
        return fight.roll(die, source, "damage", shifts, target).look_up(track)

    def _roll_armour(self, fight: Fight, hit: Hit, kit: Kit, damage: int) -> int:
        wearer, track = hit.target, kit.stops
        shifts = bonuses(wearer, "armour die") if wearer.affected else {}
        if left := LUCK.left(wearer):
            decisive = track[0] <= damage - wearer.health < track[_D6.sides - 1]
            advised = decisive and left >= self.test_luck_from
            lucky = LUCK.offer_test(fight, wearer, "fix the armour die", advised=advised)
            if lucky is not None:
                face = _D6.sides if lucky else 1
                fight.note("The armour die counts as {face}", face=face)
                return track[min(max(face + sum(shifts.values()), 1), COLUMNS) - 1]
        roll = fight.roll(_D6, wearer, "armour", shifts, hit.source, kit.worn_name)
        return roll.look_up(track)

    @hookimpl
    def suffer_wound(self, fight: Fight, wound: Wound) -> str:
        victim = wound.hit.target
        if victim.health > 0:
            return ""
        return DOWN if victim.is_hero and victim.health > self.heroes_die_at else DEAD

    def rest(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.harm:
            fight.heal(fighter, self.sleep, "sleep")
