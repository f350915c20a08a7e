"""The d20 roll, with advantage and disadvantage."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import frozen

from fracas import Check, CheckResult, Dice, Fight, Fighter, Roll, RollingMechanic, hookimpl, option
from fracas_dnd.conditions import (
    ADVANTAGE,
    BLESSED,
    DISADVANTAGE,
    EXHAUSTION,
    FRIGHTENED,
    POISONED,
    is_afraid,
)

TWENTY = Dice.of(1, 20)
BLESSING = Dice.of(1, 4)
_TWICE = {1: Dice.parse("2d20kh1"), -1: Dice.parse("2d20kl1")}
_WORDS = {1: ADVANTAGE, -1: DISADVANTAGE}
_RULING = "the GM"
#: What advantage adds under a rolling mechanic that is not this one.
_FLAT_ADVANTAGE = 3


@frozen
class D20(RollingMechanic):
    """A d20 and a bonus against a DC. Only on an attack is a 20 sure to hit, and a 1 to miss."""

    conditions = (ADVANTAGE, DISADVANTAGE)

    dice: Dice = option(TWENTY, "the dice for checks and opposed rolls")
    dc: int = option(10, "the total to reach, when the check sets none")

    @hookimpl
    def roll_check(self, fight: Fight, check: Check) -> CheckResult:
        if check.fighter.conditions and self.dice.high == TWENTY.high:
            _heed_rulings(check)
        roll = fight.roll_for(check, self.dice)
        needs = (self.dc if check.difficulty is None else check.difficulty) - check.level
        if check.purpose == "attack" and (extreme := roll.extreme()):
            return CheckResult(roll, needs, extreme > 0, critical=extreme > 0, under=False)
        return CheckResult(roll, needs, roll.at_least(needs), under=False)


def _heed_rulings(check: Check) -> None:
    """Count an edge that the GM gave at the very roll, or to a check that is another rule's."""
    # A plain d20 that is asked for by name stands for an advantage that is cancelled.
    helps = [ADVANTAGE] * (check.dice in (_TWICE[1], TWENTY))
    hinders = [DISADVANTAGE] * (check.dice in (_TWICE[-1], TWENTY))
    if (lead := edge(*with_rulings(check.fighter, helps, hinders))) != edge(helps, hinders):
        check.dice = _TWICE.get(lead, TWENTY)
        change = f"with {_WORDS[lead]}" if lead else "cancelled"
        check.label = f"{check.label or check.purpose}, {change} ({_RULING})"


def with_rulings(
    fighter: Fighter, helps: Sequence[str] = (), hinders: Sequence[str] = ()
) -> tuple[Sequence[str], Sequence[str]]:
    """Add what the GM has set to the reasons for and against a roll."""
    if ADVANTAGE in fighter.conditions:
        helps = [*helps, _RULING]
    if DISADVANTAGE in fighter.conditions:
        hinders = [*hinders, _RULING]
    return helps, hinders


def dice_for(fighter: Fighter, hinders: Sequence[str] = ()) -> Dice:
    """Return the dice for a d20 roll that goes through no rolling mechanic."""
    return _TWICE.get(edge(*with_rulings(fighter, (), hinders)), TWENTY)


def edge(helps: Sequence[str], hinders: Sequence[str]) -> int:
    """Return 1 for advantage, -1 for disadvantage, and 0 for neither or both."""
    return bool(helps) - bool(hinders)


@lru_cache(maxsize=4096)
def chance(bonus: int, target: int, lead: int = 0) -> float:
    """Estimate the chance of reaching a target, for fighters who weigh their options."""
    once = min(0.95, max(0.05, (21 + bonus - target) / 20))
    return once if not lead else once * once if lead < 0 else 1 - (1 - once) ** 2


def roll_d20(
    fight: Fight,
    fighter: Fighter,
    purpose: str,
    label: str,
    bonus: Mapping[str, int],
    target: int | None,
    helps: Sequence[str] = (),
    hinders: Sequence[str] = (),
    against: Fighter | None = None,
) -> CheckResult:
    """Roll an attack, a save or a check. `helps` and `hinders` are the reasons for an edge."""
    if BLESSED in fighter.conditions and purpose != "check":
        bonus = {**bonus, "Bless": fight.roll(BLESSING, fighter, "Bless").total}
    if fighter.conditions:
        helps, hinders = with_rulings(fighter, helps, hinders)
    dice = None
    if lead := edge(helps, hinders):
        label = f"{label} with {_WORDS[lead]} ({', '.join(helps or hinders)})"
        if _rolls_a_d20(fight):
            dice = _TWICE[lead]
        else:
            bonus = {**bonus, _WORDS[lead]: lead * _FLAT_ADVANTAGE}
    elif helps:
        label = f"{label} ({helps[0]} cancels {hinders[0]})"
        dice = TWENTY if _rolls_a_d20(fight) else None
    return fight.check(fighter, purpose, bonus, against, label, target, dice=dice)


def _rolls_a_d20(fight: Fight) -> bool:
    return type(rolling := fight.rules.rolling) is D20 and rolling.dice.high == TWENTY.high


def ability_check(fight: Fight, fighter: Fighter, skill: str, bonus: int, dc: int) -> CheckResult:
    return roll_d20(
        fight, fighter, "check", skill, {skill: bonus}, dc, (), _fumbles(fight, fighter)
    )


def contest(
    fight: Fight, fighter: Fighter, own: tuple[str, int], other: Fighter, theirs: tuple[str, int]
) -> bool:
    """Oppose two skills, each a name and a bonus. A tie leaves things as they are."""

    def roll(who: Fighter, skill: str, bonus: int) -> Roll:
        dice = dice_for(who, _fumbles(fight, who))
        return fight.roll(dice, who, "check", {skill: bonus}, label=skill)

    return roll(fighter, *own).compare(roll(other, *theirs)) > 0


def _fumbles(fight: Fight, fighter: Fighter) -> list[str]:
    """Return what gives disadvantage on ability checks."""
    hinders = [name for name in (POISONED, EXHAUSTION) if fighter.has(name)]
    return [*hinders, FRIGHTENED] if is_afraid(fight, fighter) else hinders
