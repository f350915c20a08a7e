"""Success rolls, whose criticals depend on skill, and Quick Contests."""

from collections.abc import Mapping

from attrs import field, frozen

from fracas import Check, CheckResult, Dice, Fight, Fighter, RollingMechanic, hookimpl, option

MAJOR_WOUND, KNOCKDOWN = KNOCKDOWN_ROLLS = "major wound", "knockdown"

# A critical means nothing to these rolls, and not looking for one keeps exact odds small.
_PASS_OR_FAIL = frozenset(
    {"health", "balance", "concentration", "skill", "feint", "contest", "resist"}
)
_DEFENCES = ("defence", "desperate defence")
# These are rolled however poor the chance, since nobody chooses to attempt them.
_RESISTANCE = frozenset({*_DEFENCES, "health", "balance", "concentration", "contest", "resist"})
#: A score to resist with that stands for immunity, whatever the penalty.
IMMUNE = 999
_USUAL_SKILLS = 30


@frozen
class SuccessRoll(RollingMechanic):
    """Roll at or under skill. The better the skill, the more rolls are critical."""

    dice: Dice = option(Dice.of(2, 10), "the dice for success rolls")
    critical: int = option(3, "this roll or less is critical at any skill")
    critical_from_skill: dict[int, int] = field(
        factory=lambda: {4: 14, 5: 16, 6: 18},
        metadata={"help": "higher critical rolls, each with the least skill that it needs"},
    )
    always_fails: int = option(19, "this roll or more fails at any skill")
    fumble: int = option(19, "this roll or more is a fumble at any skill")
    sure_skill: int = option(0, "below this skill, a roll that always fails is a fumble too")
    fumble_margin: int = option(0, "failing by this much is a fumble; 0 for no such rule")
    defences_fumble: bool = option(False, "a defence can be fumbled too")
    knockdown_fumbles: bool = option(False, "a fumbled roll against knockdown is a knockout")
    least_skill: int = option(0, "below this skill only a defence or a roll to resist can succeed")

    bands: tuple[tuple[int, int, int], ...] = field(init=False, repr=False, eq=False)

    @bands.default
    def _bands(self) -> tuple[tuple[int, int, int], ...]:
        return tuple(map(self._bands_at, range(_USUAL_SKILLS)))

    @hookimpl
    def roll_check(self, fight: Fight, check: Check) -> CheckResult:
        skill = check.level - (check.difficulty or 0)
        roll = fight.roll_for(check, self.dice)
        if self.least_skill and skill < self.least_skill and check.purpose not in _RESISTANCE:
            fight.note("No attempt can succeed below skill {least}", least=self.least_skill)
            return CheckResult(roll, skill, success=False)
        usual = 0 <= skill < _USUAL_SKILLS
        highest, critical, fumble = self.bands[skill] if usual else self._bands_at(skill)
        success = roll.at_most(highest)
        if check.purpose in _PASS_OR_FAIL:
            success = success or (check.purpose == "resist" and 2 * skill > IMMUNE)
            risky = self.knockdown_fumbles and not success and check.label in KNOCKDOWN_ROLLS
            return CheckResult(roll, skill, success, False, risky and roll.at_least(fumble))
        if success:
            return CheckResult(roll, skill, True, roll.at_most(critical))
        risky = self.defences_fumble or check.purpose not in _DEFENCES
        return CheckResult(roll, skill, False, False, risky and roll.at_least(fumble))

    def _bands_at(self, skill: int) -> tuple[int, int, int]:
        """The highest roll that succeeds, the highest that is critical, and the lowest fumble."""
        highest = max(self.critical, min(skill, self.always_fails - 1))
        earned = [roll for roll, needed in self.critical_from_skill.items() if skill >= needed]
        fumble = min(self.fumble, self.always_fails) if skill < self.sure_skill else self.fumble
        if self.fumble_margin:
            fumble = min(fumble, skill + self.fumble_margin)
        return highest, max([self.critical, *earned]), fumble


def margin(result: CheckResult) -> int:
    """The margin of a roll, which is negative for any failure, even an automatic one."""
    return max(0, result.margin) if result.success else min(-1, result.margin)


def quick_contest(
    fight: Fight,
    label: str,
    fighter: Fighter,
    ability: Mapping[str, int],
    rival: Fighter,
    resistance: Mapping[str, int],
) -> int:
    """Roll for both, and return the first fighter's margin of victory: 0 or less is no win."""
    first = fight.check(fighter, "contest", ability, rival, label)
    second = fight.check(rival, "contest", resistance, fighter, label)
    return margin(first) - margin(second)
