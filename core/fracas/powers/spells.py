"""A row of a game's table of spells: whom it catches, what it does, and when it is worth a turn.

The casting roll, the cost and the fumbles are the game's own.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from statistics import fmean
from typing import Literal

from attrs import evolve, field, frozen
from attrs.validators import ge

from fracas.engine import Fight
from fracas.engine.fighter import Fighter
from fracas.engine.mechanics import option
from fracas.engine.records import Action, CheckResult
from fracas.engine.sheets import Row
from fracas.engine.targeting import pressing_foes
from fracas.powers import advice
from fracas.powers.abilities import PERCENTAGE, chance_to_pass, level_of
from fracas.powers.effects import apply_power
from fracas.powers.power import Power
from fracas.powers.rules import summary_of, varied
from fracas.schema.names import nearest

# What lasting effects are worth, as shares of their bearer's health.
_A_POINT, _A_LOST_TURN, _A_CONDITION, _AT_MOST = 0.08, 0.2, 0.4, 0.6
_NEARLY = 0.75

_make_action = lru_cache(maxsize=1024)(Action)


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class SpellRow(Row):
    """A spell that is cast in a game's own way. Subclass it to add the cost.

    A name that the table lacks is read as a spell with no rule, and is never refused.
    """

    range: int = option(0, "how far it reaches; 0 is touch", validator=ge(0))
    area: int = option(
        0,
        "it catches everyone else this near its target, or with no range the caster",
        validator=ge(0),
    )
    power: Power | None = field(default=None, hash=False, metadata={"help": "what it does"})
    takes_out: Literal["fled", "removed", "dead"] | None = option(
        None, "the fate of whoever gets the power's condition, or with no power of the target"
    )
    matters: bool = option(True, "whether to caution against the odds, if it has no rule")

    def __attrs_post_init__(self) -> None:
        if (power := self.power) is None:
            return
        timed = power.when != "action" or power.takes or power.most_uses
        if timed or power.cost or power.range is not None:
            raise ValueError(
                "a spell's power takes no when, takes, uses or recharge; "
                "give the cost and the range beside it"
            )
        power = evolve(power, takes_out=self.takes_out or power.takes_out)
        object.__setattr__(self, "power", power.as_spell(self.name))

    @classmethod
    def shorthand(cls, text: str) -> dict[str, object] | None:
        return {"name": text} if text else None

    @property
    def has_rule(self) -> bool:
        """Whether casting it does more than leave a note for the GM."""
        return bool(self.power or self.takes_out)

    def doubts(self, table: Iterable[Row]) -> Iterator[str]:
        """Warn of a spell that has neither a rule nor a row in the table."""
        names = [row.name for row in table]
        if self.matters and not self.has_rule and self.name not in names:
            alike = nearest(self.name, names, 0.7)
            guess = f'; did you mean "{alike}"?' if alike else ""
            yield f'there is no rule for the spell "{self.name}"{guess}'

    @staticmethod
    def is_fumbled(fight: Fight, result: CheckResult) -> bool:
        """Say whether a casting roll failed with a fumble, or rolling under with the worst dice."""
        if result.success:
            return False
        return result.fumble or (result.under and result.roll.shows(fight.dice.high))

    def take_effect(self, fight: Fight, caster: Fighter, targets: Sequence[Fighter]) -> None:
        """Apply a spell that was cast successfully, as the turn's wounds land."""
        if not self.has_rule:
            fight.note("The GM says what {spell} does", spell=self)
            return
        caught = self._caught(fight, caster, targets[0] if targets else caster)
        fight.defer(partial(self._apply, fight, caster, caught if self.area else targets or caught))

    def worth(self, fight: Fight, caster: Fighter, target: Fighter) -> float:
        """Guess how much it would hurt or help one fighter, in points of health."""
        if (power := self.power) is None:
            return target.health if self.takes_out else 0
        if power.is_idle_under(fight.rules):
            return 0
        if power.aimed_at != "foe":
            return _help(fight, power, caster, target)
        harm = 0.0
        if power.damage:
            harm = float(power.damage.mean)
            for _, effect in target.effects():
                harm *= effect.multiplier(map(str.casefold, power.type))
        if power.mark and not target.has(power.mark) and not target.helpless:
            harm += target.health * (1 if power.takes_out else _share(power))
        resists = _chance_to_resist(fight, power, target)
        return min(harm, target.health) * (1 - resists / (2 if power.if_resisted == "half" else 1))

    def _apply(self, fight: Fight, caster: Fighter, targets: Sequence[Fighter]) -> None:
        if self.power:
            apply_power(fight, self.power, caster, targets)
        elif self.takes_out:
            for target in targets:
                if not target.out:
                    fight.take_out(target, self.takes_out)

    def _caught(self, fight: Fight, caster: Fighter, target: Fighter) -> Sequence[Fighter]:
        if not self.area:
            return [target]
        near = (each for each in fight.standing() if fight.distance(target, each) <= self.area)
        return [each for each in near if each is not caster]

    def _weigh(self, fight: Fight, caster: Fighter) -> tuple[Action, float] | None:
        """Return the action that casts it and what success is worth, if anyone is in range."""
        power, says = self.power, "{fighter} casts " + self.name
        aimed_at = power.aimed_at if power else "foe"
        plainly = (
            "cast this spell" if self.has_rule else "a spell with no rule, for the GM to judge"
        )
        action = _make_action(
            self.name,
            says,
            # A spell on a friend comes before the turn's moves, which would take them out of reach.
            kind="spell" if aimed_at == "foe" else "other",
            priority=advice.LAST_RESORT,
            summary=summary_of(power) if power else plainly,
            value="spell",
        )
        if not self.has_rule:
            return (action, 0) if self.matters else None
        if aimed_at == "self" or (self.area and not self.range):
            return action, self._gain(fight, caster, caster)
        candidates = (fight.foes if aimed_at == "foe" else fight.friends)(caster, self.range)
        if not (gains := {each.index: self._gain(fight, caster, each) for each in candidates}):
            return None
        most = power.most_targets if power and not self.area else 1
        pressing = pressing_foes(fight, caster, candidates) if aimed_at == "foe" else []
        first = self._worthy({foe.index: gains[foe.index] for foe in pressing}, most)
        aim = tuple(sorted({*first, *self._worthy(gains, most)}))
        action = varied(
            action,
            says=says + (" at {target}" if aimed_at == "foe" else " on {target}"),
            target="foe" if aimed_at == "foe" else "friend",
            reach=self.range,
            targets=most,
            aim=aim if len(aim) < len(gains) else (),
        )
        if not aim:
            return action, 0
        worth = fmean(gains[index] for index in first or aim) * min(most, len(aim))
        return action, worth / 2 if pressing and not first else worth

    def _worthy(self, gains: Mapping[int, float], most: int) -> list[int]:
        """Return those on whom it would do about as much as on anyone."""
        # Plain damage is as good on one foe as on another, so its target is left to chance.
        is_choosy = self.area or self.takes_out or (self.power and not self.power.damage)
        least = _NEARLY * sorted(gains.values())[-most:][0] if is_choosy and gains else 0
        return [index for index, gain in gains.items() if gain > 0 and gain >= least]

    def _gain(self, fight: Fight, caster: Fighter, target: Fighter) -> float:
        """What it is worth to the caster's side, who count their own hurts double."""
        helps = self.power is not None and self.power.aimed_at != "foe"
        return sum(
            self.worth(fight, caster, each) * (1 if (each.side == caster.side) == helps else -2)
            for each in self._caught(fight, caster, target)
        )


def offer_spells(
    fight: Fight,
    caster: Fighter,
    spells: Iterable[tuple[SpellRow, int | None, float]],
    usual: float,
) -> list[Action]:
    """Return an action for each spell, and advise the best if it beats a `usual` turn's harm.

    Give each spell with the level of its check, or None if it cannot fail, and with its price
    in points of health. The actions go by the spells' names, and their `value` is "spell".
    """
    actions: list[Action] = []
    advised: tuple[int, int] | None = None
    for spell, level, price in spells:
        if weighed := spell._weigh(fight, caster):
            action, worth = weighed
            gain = (
                worth * (1 if level is None else chance_to_pass(caster.sheet, fight.rules, level))
                - price
            )
            if worth > 0 and gain > usual:
                heals = spell.power and spell.power.heal and action.target != "foe"
                usual, advised = gain, (len(actions), advice.URGENT if heals else advice.WORTHWHILE)
            actions.append(action if worth > 0 else _futile(action))
    if advised:
        actions[advised[0]] = varied(actions[advised[0]], priority=advised[1])
    return actions


def _futile(action: Action) -> Action:
    return varied(action, futile=True, priority=advice.POINTLESS)


def _help(fight: Fight, power: Power, caster: Fighter, friend: Fighter) -> float:
    good = 0.0
    if power.heal and 2 * friend.health <= friend.full_health:
        good = min(float(power.heal.mean), friend.harm)
        if friend.down:
            good = good + friend.full_health / 2 if good + friend.health > 0 else 0
    if not friend.standing or (friend is caster and fight.gap(caster)):
        return good
    if power.temporary_health and advice.worthy_targets(
        fight.rules, evolve(power, heal=None), [friend]
    ):
        good += float(power.temporary_health.mean)
    if power.mark and not friend.has(power.mark):
        good += _share(power) * min(friend.health, sum(foe.health for foe in fight.foes(caster)))
    return good


def _share(power: Power) -> float:
    """Say how much of a fighter a power's lasting effects are worth."""
    in_combat = [value for purpose, value in power.modifiers.items() if purpose != "spell"]
    points = abs(sum(in_combat)) or 2 * len(power.resists)
    share = min(_A_POINT * points + _A_LOST_TURN * power.lose_turns, _AT_MOST) or _A_CONDITION
    return share / 2 if power.fragile or power.lasts == 1 else share


def _chance_to_resist(fight: Fight, power: Power, target: Fighter) -> float:
    if power.resist is None:
        return 0
    if isinstance(power.resist, int):
        return chance_to_pass(target.sheet, fight.rules, power.resist)
    for name in power.resist:
        if share := PERCENTAGE.fullmatch(name):
            return int(share[1]) / 100
        if (level := level_of(fight, target, name)) is not None:
            return chance_to_pass(target.sheet, fight.rules, level)
    return 0.5
