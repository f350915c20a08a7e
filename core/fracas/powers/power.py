"""A power: when it works, on whom, against what test, to what effect and at what cost."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from attrs import evolve, field, frozen
from attrs.validators import ge, le, optional

from fracas import limits
from fracas.dice import Dice
from fracas.engine import Rules
from fracas.engine.effects import Effect
from fracas.engine.fighter import SURPRISED
from fracas.engine.mechanics import option
from fracas.engine.sheets import Row, Stats

When = Literal["action", "turn start", "hit", "wounded", "down", "always"]
Ability = int | tuple[str, ...]
"""A number; or names of stats and percentages, of which the first that a fighter has counts."""

MAGIC = "magic"

_FROM_ONE = optional(ge(1))


@frozen(kw_only=True)
class Power(Row):
    """A spell, a breath, a poison or the like. Its fields are the keys of a power in TOML."""

    when: When = option(
        "action", "as an action, as a turn starts, on a hit, when wounded or down, or always"
    )
    target: Literal["foe", "ally", "self"] | None = option(
        None, "a foe; or if it only helps, an ally, who may be oneself or fallen"
    )
    targets: int | Literal["all"] = option(1, 'how many, or "all"')
    range: int | None = option(
        None, "how far; any distance unless given", validator=optional(ge(0))
    )

    test: Ability | None = option(
        None, 'the owner\'s check: a number, a stat or a chance such as "50%"'
    )
    resist: Ability | None = option(None, "the target's check, likewise")
    difficulty: int | None = option(
        None, "of the target's check: the total to reach, or a penalty where dice roll under"
    )
    if_resisted: Literal["none", "half"] = option("none", "the damage that one who resists takes")

    damage: Dice | None = option(None, "dice or a number, through the ruleset's damage mechanic")
    type: tuple[str, ...] = option((), 'the type of the damage, such as "fire"')
    ignores_armour: bool = option(False, "whether the damage does")
    heal: Dice | None = option(None, "health given back: to the owner, if the target is a foe")
    temporary_health: Dice | None = option(None, "health on top, which wounds use up first")
    modifiers: dict[str, int] = field(
        factory=dict, metadata={"help": "by attack, defence, damage, initiative, armour or all"}
    )
    resists: dict[str, float] = field(
        factory=dict, metadata={"help": 'what wounds are multiplied by, for each type or "all"'}
    )
    lose_turns: int = option(0, "how many turns the target loses", validator=ge(0))
    condition: str = option("", "a condition to give, which the ruleset may have a rule for")
    lasts: int | None = option(
        None,
        "the rounds that a condition, modifiers and resists last; else the fight",
        validator=_FROM_ONE,
    )
    fragile: bool = option(False, "whether harm to the target ends it, as it does sleep")
    takes_out: Literal["fled", "removed", "dead"] | None = option(
        None, "the fate of whoever gets its condition"
    )

    unless: tuple[str, ...] = option((), "types of damage that stop it for a turn")
    weapon: tuple[str, ...] = option((), "for a hit: the weapons that carry it; else any")
    needs_wound: bool = option(False, "for a hit: whether it has to get through armour")
    uses: int | None = option(None, "how many times it can be used", validator=_FROM_ONE)
    per: Literal["fight", "rest", "ever"] = option("fight", "when the uses come back")
    recharge: int | None = option(
        None,
        "the least d6 that gives back a use as a turn starts",
        validator=optional([ge(1), le(6)]),
    )
    cost: dict[str, int] = field(
        factory=dict, metadata={"help": "what each use spends: health, a resource or a stat"}
    )
    takes: int = option(0, "turns spent preparing it first", validator=ge(0))

    def __attrs_post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise ValueError(fault)

    @property
    def aimed_at(self) -> str:
        """Its `target`, with the default filled in."""
        if self.target or self.when == "always":
            return self.target or "self"
        if self.damage or self.takes_out:
            return "foe"
        if self.heal or self.temporary_health:
            return "ally"
        if self.hinders or not self.strengthens:
            return "foe"
        # A rage that comes of being wounded is the owner's, not a friend's drawn by lot.
        return "ally" if self.when == "action" or self.most_targets > 1 else "self"

    @property
    def strengthens(self) -> bool:
        """Whether it gives a bonus or a resistance."""
        bonus = max(self.modifiers.values(), default=0) > 0
        return bonus or min(self.resists.values(), default=1) < 1

    @property
    def hinders(self) -> bool:
        """Whether it gives a penalty or a weakness, or takes turns away."""
        penalty = min(self.modifiers.values(), default=0) < 0
        return penalty or max(self.resists.values(), default=1) > 1 or bool(self.lose_turns)

    @property
    def most_targets(self) -> int:
        """Its `targets`, as a number."""
        return limits.FIGHTERS if self.targets == "all" else self.targets

    @property
    def most_uses(self) -> int | None:
        """Its `uses`, which is 1 for a power that recharges."""
        return self.uses or (1 if self.recharge else None)

    @property
    def mark(self) -> str:
        """The condition that shows it to be at work on someone, or "" if it leaves none."""
        lingers = self.condition or self.modifiers or self.resists or self.lose_turns
        return (self.condition or self.name) if lingers else ""

    @property
    def effect(self) -> Effect:
        """What its modifiers and resistances do."""
        return _effect((*self.modifiers.items(),), (*self.resists.items(),), self.fragile)

    def is_idle_under(self, rules: Rules) -> bool:
        """Say whether all that it does is to give a condition for which there is no rule."""
        at_once = self.damage or self.heal or self.temporary_health or self.takes_out
        lasting = self.modifiers or self.resists or self.lose_turns
        return not (at_once or lasting or self.condition in ruled_conditions(rules))

    def as_spell(self, name: str) -> Power:
        """Return it under a spell's name, with any damage counting as magic."""
        types = dict.fromkeys((MAGIC, *self.type) if self.damage else self.type)
        return evolve(self, name=name, type=(*types,))

    def _faults(self) -> Iterator[str]:
        at_once = self.damage or self.heal or self.temporary_health or self.takes_out
        if not (at_once or self.mark):
            yield "it does nothing: give it damage, heal, modifiers, lose_turns or the like"
        if self.most_targets < 1:
            yield 'targets must be 1 or more, or "all"'
        if min(self.resists.values(), default=0) < 0 or min(self.cost.values(), default=0) < 0:
            yield "neither resists nor a cost can be less than 0"
        if self.if_resisted == "half" and (self.resist is None or not self.damage):
            yield 'if_resisted = "half" needs both resist and damage'
        if self.difficulty is not None and self.resist is None:
            yield "difficulty goes with resist"
        if self.lasts and not self.mark:
            yield "lasts needs something that can last: modifiers, resists or a condition"
        if self.takes_out and not self.mark:
            yield "with takes_out, the power needs a condition to give"
        if self.takes and self.when != "action":
            yield "only an action takes turns to prepare"
        if (self.weapon or self.needs_wound) and self.when != "hit":
            yield 'weapon and needs_wound go with when = "hit"'
        timed = self.lose_turns or self.condition or self.lasts or self.most_uses or self.cost
        checked = self.test is not None or self.resist is not None
        if self.when == "always" and (at_once or timed or checked or self.aimed_at != "self"):
            yield 'with when = "always", give only modifiers, resists and unless'


@lru_cache(maxsize=1024)
def _effect(
    modifiers: tuple[tuple[str, int], ...], resists: tuple[tuple[str, float], ...], fragile: bool
) -> Effect:
    return Effect(
        modifiers={_purpose(name): value for name, value in modifiers},
        resists={name.casefold(): times for name, times in resists},
        fragile=fragile,
    )


@frozen
class Powers(Stats):
    """The powers on one sheet."""

    profile = "powers"

    known: tuple[Power, ...] = ()
    usual_harm: dict[object, float] = field(init=False, factory=dict, eq=False, repr=False)
    """What an ordinary attack of theirs is worth under each set of rules, once it is measured."""


def ruled_conditions(rules: Rules) -> list[str]:
    """Return the conditions that the rules give meaning to."""
    known = (name for _, mechanic in rules.mechanics for name in mechanic.conditions)
    return list(dict.fromkeys([*known, SURPRISED]))


def _purpose(name: str) -> str:
    return name.casefold().replace("defense", "defence").replace("armor", "armour")
