"""The conditions that spells leave, and what they do to a fighter's dice and turns."""

from collections.abc import Mapping

from fracas import Action, Fighter

#: The value of each of these two is a multiplier.
MAGIC_WEAPON = "enchanted weapon"
MAGIC_ARMOUR = "enchanted armour"
WEAKENED = "weakened"
SLOWED = "slowed"
HASTENED = "hastened"
CONDITIONS = (MAGIC_WEAPON, WEAKENED, SLOWED, HASTENED)

LAG = Action("wait", "{fighter} is too slow to act this round", forced=True, value=SLOWED)
_CAUGHT_UP = "caught up"


def altered(fighter: Fighter, count: int, adds: Mapping[str, int]) -> tuple[int, Mapping[str, int]]:
    """Return the dice and adds of one who may fight at double speed, or at half strength."""
    if fighter.has(HASTENED):
        count, adds = 2 * count, {**adds, HASTENED: sum(adds.values())}
    if fighter.has(WEAKENED):
        count, adds = (count + 1) // 2, {**adds, WEAKENED: -(max(0, sum(adds.values())) // 2)}
    return count, adds


def lags(fighter: Fighter) -> bool:
    """Whether this is a turn that a slowed fighter loses, as they do every other one."""
    return bool(fighter.has(SLOWED)) and not fighter.has(_CAUGHT_UP)


def catch_up(fighter: Fighter) -> None:
    """Let one who has just lagged take their next turn."""
    fighter.apply(_CAUGHT_UP, until="turn end")
