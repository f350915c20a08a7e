"""Hits, less armour, come off CON or Monster Rating."""

from attrs import frozen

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
from fracas_tnt.combat_dice import combat_dice
from fracas_tnt.enchantments import MAGIC_ARMOUR
from fracas_tnt.stats import Character
from fracas_tnt.tables import Rulebook, TntWeapon

#: The condition that counts the hits which a fighter's armour has absorbed in this round.
BATTERED = "battered"


@frozen
class Hits(DamageMechanic):
    """Armour absorbs its value each round. The rest comes off CON or MR, and 0 is dead."""

    reads = (Character, Rulebook)
    conditions = (BATTERED, MAGIC_ARMOUR)
    health_name = "CON"
    uses_protection = True

    dead_at: int = option(0, "a character is down at 0 CON, and dead at this or less")

    def health(self, sheet: Sheet) -> int:
        stats = sheet.stats(Character)
        return stats.mr or stats.con or 0

    def health_name_for(self, sheet: Sheet) -> str:
        return "MR" if sheet.stats(Character).mr else "CON"

    @hookimpl
    def assess_damage(self, fight: Fight, hit: Hit) -> Wound:
        rolled = _roll(fight, hit) if hit.amount is None else hit.amount
        hits, target = rolled * hit.multiplier, hit.target
        armour = 0 if hit.ignores_armour else armour_left(target, hit.armour)
        absorbed = min(hits, armour) if armour else 0
        if absorbed:
            target.apply(BATTERED, target.has(BATTERED) + absorbed, until="round end")
        elif hit.multiplier == 1:
            return Wound(hit, hits)
        name = "hit" if rolled == 1 else "hits"
        working = {name: rolled, "critical": Times(hit.multiplier), "armour": -absorbed}
        return Wound(hit, hits - absorbed, working)

    @hookimpl
    def suffer_wound(self, fight: Fight, wound: Wound) -> str:
        victim = wound.hit.target
        if victim.health > 0:
            return ""
        return DEAD if victim.health <= self.dead_at or victim.stats(Character).mr else DOWN


def protection(fighter: Fighter) -> int:
    """Say how many hits a fighter's armour absorbs in a round, with any enchantment."""
    return fighter.stats(Character).protection * max(1, fighter.has(MAGIC_ARMOUR))


def armour_left(fighter: Fighter, extra: int) -> int:
    """Say how many more hits their armour, and `extra` from effects, will absorb in this round."""
    if not fighter.conditions:
        left = fighter.stats(Character).protection + extra
    else:
        left = protection(fighter) + extra - fighter.has(BATTERED)
    return left if left > 0 else 0


def _roll(fight: Fight, hit: Hit) -> int:
    source, weapon = hit.source, hit.weapon
    if not isinstance(weapon, TntWeapon):
        weapon = hit.stand_in(source.stats(Character).weapons, strict=True)
    dice = combat_dice(fight, source, weapon)
    adds = {**dice.adds, **hit.modifiers}
    roll = fight.roll(Dice.of(dice.count, 6), source, "damage", adds, hit.target)
    return max(0, roll.total)
