"""A power's checks and costs, in the terms of whatever ruleset is in use."""

from __future__ import annotations

import re
from functools import lru_cache

from fracas.dice import Dice
from fracas.engine import Driver, Fight, Rules
from fracas.engine.fighter import Fighter
from fracas.engine.records import Check, Resistance
from fracas.engine.resources import Resource
from fracas.engine.rolls import Roll, Thrown
from fracas.engine.sheets import Sheet
from fracas.powers.power import Ability, Power
from fracas.schema.names import find, fold

PERCENTAGE = re.compile(r"(100|\d{1,2}) ?%")

_ADJUSTED = re.compile(r"(.*\S) ?([+-] ?\d{1,3})")
_EVEN = 50
_D100 = Dice.of(1, 100)


@lru_cache(maxsize=1024)
def split_bonus(name: str) -> tuple[str, int]:
    """Part a name such as "ht-4" into the stat and what is added to it."""
    found = _ADJUSTED.fullmatch(name)
    return (found[1].strip(), int(found[2].replace(" ", ""))) if found else (name, 0)


def level_of(fight: Fight, fighter: Fighter, name: str) -> int | None:
    """Return a fighter's stat, or a score that the rules work out, if they have one."""
    name, bonus = split_bonus(name)
    profile, _, bare = name.rpartition(".")
    for _, mechanic in fight.rules.mechanics:
        is_theirs = any(kind.profile == fold(profile) for kind in mechanic.reads)
        if key := find(bare if is_theirs else name, scores := mechanic.scores(fight, fighter)):
            return int(scores[key]) + bonus
    stat = fighter.sheet.find_stat(fold(name))
    return None if stat is None else int(stat) + bonus


def resistance(fight: Fight, target: Fighter, power: Power, owner: Fighter | None) -> Resistance:
    """Roll to resist a power: in the game's own way if it has one, and else as any check."""
    assert power.resist is not None
    for name in () if isinstance(power.resist, int) else power.resist:
        if PERCENTAGE.fullmatch(name):
            break
        if level_of(fight, target, name) is not None:
            stat, bonus = split_bonus(name)
            for _, mechanic in fight.rules.mechanics:
                if result := mechanic.roll_resistance(fight, target, power, stat, bonus):
                    return result
            break
    return Resistance(passes(fight, target, power.resist, "resist", power, owner))


def passes(
    fight: Fight,
    fighter: Fighter,
    ability: Ability,
    purpose: str,
    power: Power,
    against: Fighter | None,
) -> bool:
    """Roll a power's check. One who has none of the stats that it names has an even chance."""
    label = power.name if purpose == "power" else f"resisting {power.name}"
    difficulty = power.difficulty if purpose == "resist" else None
    if isinstance(ability, int):
        stat = {"ability": ability}
        return fight.check(fighter, purpose, stat, against, label, difficulty).success
    chance = _EVEN
    for name in ability:
        if share := PERCENTAGE.fullmatch(name):
            chance = int(share[1])
            break
        if fight.rules.rolling and (level := level_of(fight, fighter, name)) is not None:
            stat = {name.rpartition(".")[2]: level}
            return fight.check(fighter, purpose, stat, against, label, difficulty).success
    roll = fight.roll(_D100, fighter, purpose, against=against, label=f"{label} on {101 - chance}+")
    return roll.at_least(101 - chance)


def is_health(rules: Rules, sheet: Sheet, name: str) -> bool:
    """Say whether a cost is paid in health."""
    called = [rules.damage.health_name_for(sheet)] if rules.damage else []
    return bool(called and find(name, ["health", "hp", *called]))


def resource_for(rules: Rules, sheet: Sheet, name: str) -> Resource | None:
    """Return what a cost is paid from: one of the rules' resources, or else a stat."""
    for _, mechanic in rules.mechanics:
        for each in mechanic.resources:
            if isinstance(each, Resource) and find(name, (each.name, each.label)):
                return each
    full = sheet.find_stat(fold(name))
    return None if full is None else Resource(name.rpartition(".")[2], lambda _: int(full))


def can_pay(fight: Fight, owner: Fighter, power: Power) -> bool:
    for name, amount in power.cost.items():
        if is_health(fight.rules, owner.sheet, name):
            if owner.health <= amount:
                return False
        elif (pool := resource_for(fight.rules, owner.sheet, name)) and pool.left(owner) < amount:
            return False
    return True


def pay(fight: Fight, owner: Fighter, power: Power) -> None:
    for name, amount in power.cost.items():
        if is_health(fight.rules, owner.sheet, name):
            fight.hurt(owner, amount, power.name)
        elif pool := resource_for(fight.rules, owner.sheet, name):
            pool.spend(owner, amount)
            says = "{who} spends {amount} {resource}, leaving {left}"
            fight.note(says, who=owner, amount=amount, resource=pool.label, left=pool.left(owner))


@lru_cache(maxsize=1024)
def chance_to_pass(sheet: Sheet, rules: Rules, level: int) -> float:
    """Find how often a check at this level succeeds, by trying each total of the dice."""
    trial, chance = Fight(rules, [sheet], narrate=False), 0.0
    for total, share in trial.dice.distribution().items():
        trial.driver = _Loaded(trial.dice, total)
        check = Check(trial.fighters[0], "check", {"level": level})
        chance += float(share) * trial.hooks.roll_check(trial, check).success
    return chance


class _Loaded(Driver):
    def __init__(self, dice: Dice, total: int) -> None:
        super().__init__(0)
        self._dice, self._total = dice, total

    def roll(self, dice: Dice, bonus: int, fighter: Fighter | None, purpose: str) -> Roll:
        if dice != self._dice:
            return super().roll(dice, bonus, fighter, purpose)
        return Thrown(dice, bonus, dice.from_total(self._total))
