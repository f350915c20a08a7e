"""Missiles: a saving roll on DEX, at a level set by the target's size and range."""

from bisect import bisect_left
from collections.abc import Sequence

from attrs import evolve

from fracas import SHOOT, Action, Attack, CheckResult, Dice, Fight, Fighter, Hit, Roll, Secret
from fracas_tnt.combat_dice import combat_dice
from fracas_tnt.saving import penalty
from fracas_tnt.stats import Character
from fracas_tnt.tables import TntWeapon

# With less than this left of their DEX, an archer needs over 12 on the dice.
_WORTH_A_SHOT = 8


def is_fair(archer: Fighter, target: Fighter, yards: int, bands: Sequence[int]) -> bool:
    """Whether a shot at this distance has a chance worth taking."""
    return archer.stats(Character).dex + penalty(_level(target, yards, bands)) >= _WORTH_A_SHOT


def fair_targets(fight: Fight, archer: Fighter, bands: Sequence[int]) -> list[Fighter]:
    """Return the foes in range at whom an archer has a fair shot."""
    foes = fight.foes(archer, max(weapon.range for weapon in archer.missiles))
    return [foe for foe in foes if is_fair(archer, foe, fight.distance(archer, foe), bands)]


def wastes_time(fight: Fight, archer: Fighter, bands: Sequence[int]) -> bool:
    """Whether there is no fair shot, and no foe on the way to make a wild one worth a try."""
    if fair_targets(fight, archer, bands):
        return False
    foes = fight.foes(archer)
    return any(fight.gap(foe) == 0 for foe in foes) or all(
        foe.missiles or foe.helpless or foe.stats(Character).spells for foe in foes
    )


def advised(
    fight: Fight, archer: Fighter, actions: Sequence[Action], bands: Sequence[int]
) -> list[Action]:
    """Point a shot at the foes who could fairly be hit. Any other action is left as it is."""
    return [_pointed(fight, archer, a, bands) if a.name == SHOOT.name else a for a in actions]


def _pointed(fight: Fight, archer: Fighter, action: Action, bands: Sequence[int]) -> Action:
    if not (fair := fair_targets(fight, archer, bands)):
        return evolve(action, futile=wastes_time(fight, archer, bands))
    everyone = len(fair) == len(fight.foes(archer, action.reach))
    return action if everyone else evolve(action, aim=tuple(foe.index for foe in fair))


def aim(fight: Fight, attack: Attack, bands: Sequence[int], *, add_level: bool) -> CheckResult:
    """Roll for a shot."""
    archer, target = attack.source, attack.target
    stats, yards = archer.stats(Character), fight.distance(archer, target)
    level = _level(target, yards, bands)
    fight.note(
        "{archer} needs a level {level} saving roll to hit {target} at {yards} yards",
        Secret(),  # Size and distance are there for all to see.
        archer=archer,
        level=level,
        target=target,
        yards=yards,
    )
    modifiers = {"DEX": stats.dex, "size and range": penalty(level)}
    if add_level:
        modifiers["level"] = stats.level
    if target.affected and (cover := fight.with_effects({}, target, "defence", "all")):
        modifiers["target's defence"] = -sum(cover.values())
    return fight.check(archer, "attack", modifiers | dict(attack.modifiers), target, "shot")


def strike(
    fight: Fight, attack: Attack, shot: Roll, *, spite: bool, spite_on_top: bool
) -> list[Hit]:
    """Roll the damage of a missile that has hit."""
    archer, target, weapon = attack.source, attack.target, attack.weapon
    if not isinstance(weapon, TntWeapon):
        return [Hit(archer, target, weapon=weapon, roll=shot)]
    dice = combat_dice(fight, archer, weapon)
    roll = fight.roll(Dice.of(dice.count, 6), archer, "damage", dice.adds, target)
    sixes = roll.count(6) if spite else 0
    rest = max(0, roll.total - (0 if spite_on_top else sixes))
    hits = [Hit(archer, target, rest, weapon, cause=weapon.name, roll=shot)]
    if sixes:
        hits.insert(0, Hit(archer, target, sixes, ignores_armour=True, cause="spite", roll=shot))
    return hits


def _level(target: Fighter, yards: int, bands: Sequence[int]) -> int:
    return target.stats(Character).size * (bisect_left(bands, yards) + 1)
