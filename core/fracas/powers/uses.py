"""Counting a power's uses, and getting them back."""

from __future__ import annotations

from functools import lru_cache

from fracas.dice import Dice
from fracas.engine import Fight
from fracas.engine.events import Secret
from fracas.engine.fighter import Fighter, stopped
from fracas.engine.records import option_name
from fracas.engine.store import Key
from fracas.powers.abilities import can_pay, pay, resource_for
from fracas.powers.power import Power

_D6 = Dice.of(1, 6)


def is_ready(fight: Fight, owner: Fighter, power: Power) -> bool:
    """Say whether a fighter could use a power now."""
    used_up = power.most_uses is not None and _used(owner, power) >= power.most_uses
    return not used_up and not owner.has(stopped(power.name)) and can_pay(fight, owner, power)


def uses_left(owner: Fighter, power: Power) -> int | None:
    """Say how many more times a fighter can use a power, or None if there is no limit."""
    return None if power.most_uses is None else max(0, power.most_uses - _used(owner, power))


def use_up(fight: Fight, owner: Fighter, power: Power) -> None:
    if power.most_uses:
        _count(owner, power, 1)
    pay(fight, owner, power)


def recharge(fight: Fight, owner: Fighter, power: Power) -> None:
    spent = power.recharge and _used(owner, power)
    if power.recharge and spent and roll_recharge(fight, owner, power.name, power.recharge):
        _count(owner, power, -1)


def roll_recharge(fight: Fight, owner: Fighter, name: str, least: int) -> bool:
    """Roll a d6 for something spent, and say whether it comes back. The caller restores it."""
    if ready := fight.roll(_D6, owner, "recharge", label=f"recharging {name}").at_least(least):
        fight.note("{who}'s {power} is ready again", Secret(owner), who=owner, power=name)
    return ready


def rest(fight: Fight, owner: Fighter, power: Power) -> None:
    """Give back the uses that a rest does, and any stat that the power spends."""
    if power.per == "rest":
        _count(owner, power, -_used(owner, power))
    own = {option_name(each) for _, rule in fight.rules.mechanics for each in rule.resources}
    for name in power.cost:
        if (pool := resource_for(fight.rules, owner.sheet, name)) and pool.name not in own:
            pool.restore(owner)


def _used(owner: Fighter, power: Power) -> int:
    return owner[_key(power.name)] if power.per == "fight" else owner.spent[power.name]


def _count(owner: Fighter, power: Power, uses: int) -> None:
    """What is spent goes on into later fights, and what is under a key does not."""
    if power.per == "fight":
        owner[_key(power.name)] += uses
    else:
        owner.spend(power.name, uses)


@lru_cache(maxsize=1024)
def _key(power: str) -> Key[int]:
    return Key(f"powers.used.{power}", 0)
