"""A move: one attack, breath, spell or aura, as its stat block gives it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from math import ceil
from typing import Literal, cast, get_args

from attrs import field, frozen
from attrs.validators import ge, le, optional

from fracas import DEAD, Dice, Power, Row, Weapon, option, required

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
When = Literal[
    "action", "bonus", "free", "reaction", "legendary", "turn start", "aura", "struck", "death"
]
Ending = Literal[
    "fight", "save", "escape",
    "target's turn", "target's turn end", "owner's turn", "owner's turn end",
]  # fmt: skip

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
ADJACENT = 5

_FEET_FOR_A_TARGET = {"cone": 10, "cube": 5, "line": 30, "radius": 5}
_FROM_ONE = optional(ge(1))
#: A default that is always refused, so that the error can show an example.
_UNTYPED = cast("DamageType", "")


def sort_types(types: Iterable[str]) -> tuple[str, tuple[str, ...]]:
    """Part the types of a power's damage into its kind and its tags, such as "magical"."""
    words = ["magical" if word == "magic" else word for word in map(str.casefold, types)]
    kind = next((word for word in words if word in DAMAGE_TYPES), words[0] if words else "damage")
    return kind, tuple(words)


@cache
def _mean(dice: Dice) -> float:
    return float(dice.mean)


@frozen(kw_only=True)
class Damage(Row):
    """Dice of one type, written as "2d6+3 slashing"."""

    dice: Dice = required("the dice")
    type: DamageType = option(_UNTYPED, "the type of damage")

    def __attrs_post_init__(self) -> None:
        if not self.type:
            raise ValueError(f'needs a type of damage, as in "{self.dice} slashing"')

    @classmethod
    def shorthand(cls, text: str) -> Mapping[str, object]:
        dice, _, kind = text.rpartition(" ")
        return {"dice": dice, "type": kind} if dice and not kind[-1].isdigit() else {"dice": text}

    @property
    def mean(self) -> float:
        return _mean(self.dice)

    def __str__(self) -> str:
        return f"{self.dice} {self.type}"


@frozen(kw_only=True)
class Area(Row):
    """A shape and its size in feet, written as "60 cone"."""

    size: int = required("its length, or its radius", validator=ge(1))
    shape: Literal["cone", "cube", "line", "radius"] = required("its shape")

    @classmethod
    def shorthand(cls, text: str) -> Mapping[str, object] | None:
        match = re.fullmatch(r"(\d+)[- ]*(?:ft\.?|foot|feet)?[- ]*(\w+)", text)
        return {"size": match[1], "shape": match[2]} if match else None

    @property
    def targets(self) -> int:
        return ceil(self.size / _FEET_FOR_A_TARGET[self.shape])


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Move(Weapon):
    """Something that a creature does. With `to_hit` it is an attack, and with `level` a spell."""

    when: When = option("action", "what it takes, or what sets it off")
    target: Literal["foe", "ally", "self"] = option("foe", "an ally may be oneself, or fallen")
    reach: int = option(0, "in melee; 5 for an attack with no range", validator=ge(0))
    long_range: int = option(0, "how far it shoots with disadvantage", validator=ge(0))
    area: Area | None = option(None, 'such as "60 cone"; a cone, cube, line or radius')
    targets: int | Literal["all"] = option(1, 'how many within range, or "all"')
    needs: tuple[str, ...] = option((), "conditions, of which the target must have one")
    only: tuple[str, ...] = option((), "the types of creature that it works on")
    spares: tuple[str, ...] = option((), "the types of creature that it does not")
    largest: Size = option("gargantuan", "the largest creature that it works on")
    most_hp: int | None = option(None, "the most hit points that its target can have")
    pool: Dice | None = option(None, "hit points that it overcomes, from the weakest up")

    to_hit: int | Literal["spell"] | None = option(None, 'the attack bonus, or "spell"')
    conjured: bool = option(False, "whether it strikes from beside its target, wherever that is")
    times: int = option(1, "how many attacks it makes", validator=[ge(1), le(100)])
    save: Ability | None = option(None, "the saving throw that avoids it")
    dc: int | None = option(None, "of that save; else the caster's")
    first_save: bool = option(True, "false if the save can only end it, later")
    half: bool = option(False, "whether a save, or a miss, only halves the damage")
    magical: bool = option(False, "for resistances and Magic Resistance; all spells are")
    once: bool = option(False, "whether a save against it makes a foe immune")

    damage: tuple[Damage, ...] = option((), 'such as "2d10+8 piercing, 2d6 fire"')
    weakened: tuple[Damage, ...] = option((), "a swarm's damage at half its hit points")
    leaves_hp: int = option(0, "hit points that its damage cannot take", validator=ge(0))
    drains: DamageType | Literal["all"] | None = option(
        None, "the damage that also comes off the hit point maximum; in on_hit, the hit's"
    )
    at_zero: tuple[str, ...] = option(
        (), 'conditions for one whom its damage drops to 0, such as "stable" or "dead"'
    )
    feeds: bool = option(False, "whether the owner regains what it drains")
    heal: Dice | None = option(None, "hit points given back")
    up_to_half: bool = option(False, "whether the healing stops at half their hit points")
    condition: tuple[str, ...] = option((), 'conditions to give; "dead" kills')
    modifiers: dict[str, int] = field(
        factory=dict, metadata={"help": "as for a power; defence is Armour Class"}
    )
    ongoing: tuple[Damage, ...] = option((), "damage as each of the target's turns starts")
    until: Ending = option("fight", "what ends the conditions; a save is repeated each turn")
    lasts: int | None = option(None, "the most turns that they last", validator=_FROM_ONE)
    escape: int | None = option(None, "the DC to escape; with none, an action is enough")
    fragile: bool = option(False, "whether damage ends them")
    worsens: str = option("", "what failing the repeated save leads to")
    retreat: int = option(0, "feet that the owner withdraws, unprovoking", validator=ge(0))
    extra_action: bool = option(False, "whether the owner gains an action")
    on_hit: Move | None = option(None, "what else a hit does")
    on_charge: Move | None = option(None, "what a hit does after a run of this one's `range`")
    then: str = option("", "in those two: an attack that follows, if its conditions took hold")

    uses: int | None = option(None, "how often between rests", validator=_FROM_ONE)
    per: Literal["long rest", "short rest"] = option("long rest", "which rest gives them back")
    recharge: int | None = option(
        None, "the least d6 that gives it back", validator=optional([ge(1), le(6)])
    )
    shares: str = option("", "a name for uses that several moves draw on")
    after: str = option("", "for a bonus action: the attack that must come first")
    level: int | None = option(
        None, "a spell's level, with 0 for a cantrip", validator=optional([ge(0), le(9)])
    )
    upcast: Literal["target", "attack"] | Dice | None = option(
        None, "what each higher slot adds, or each tier to a cantrip"
    )
    upcast_every: int = option(1, "the levels of slot that each addition takes", validator=ge(1))
    add_modifier: bool = option(False, "add the casting modifier to its damage or healing")
    concentration: bool = option(False, "whether it needs that")
    sustained: Literal["repeat", "aura"] | None = option(
        None, "once cast, it can be used again for nothing, or acts as an aura"
    )
    worth: int = option(0, "what fighters reckon a boon is worth, in damage")

    def __attrs_post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise ValueError(fault)

    def _faults(self) -> Iterator[str]:
        if self.half and not ((self.save or self.is_attack) and self.damage):
            yield "half needs damage, and a save or to_hit"
        if self.until == "save" and not self.save:
            yield 'until = "save" needs a save'
        if self.is_attack and (self.save or self.condition or self.heal or self.area):
            yield "an attack does only damage; put the rest in on_hit = { ... }"
        if not self.is_attack and (self.on_hit or self.on_charge):
            yield "on_hit and on_charge need to_hit"
        if self.ongoing and not self.condition:
            yield "ongoing damage needs a condition that it goes with"
        if self.most_targets < 1:
            yield 'targets must be 1 or more, or "all"'

    @cached_property
    def is_attack(self) -> bool:
        return self.to_hit is not None

    @cached_property
    def bonus(self) -> int:
        return self.to_hit if isinstance(self.to_hit, int) else 0

    @cached_property
    def is_spell(self) -> bool:
        return self.level is not None

    @cached_property
    def is_melee(self) -> bool:
        return not self.range and not self.area

    @cached_property
    def normal_range(self) -> int:
        return self.range or (self.area.size if self.area else self.reach or ADJACENT)

    @cached_property
    def furthest(self) -> int:
        return max(self.normal_range, self.long_range)

    @cached_property
    def bearing(self) -> Hashable:
        """All about it that decides where its owner would go to use it."""
        return self.target, self.is_attack, self.is_melee, self.normal_range, self.furthest

    @cached_property
    def most_targets(self) -> int:
        if self.area:
            return self.area.targets
        return 10**6 if self.targets == "all" else self.targets

    @cached_property
    def most_uses(self) -> int | None:
        return self.uses or (1 if self.recharge else None)

    @cached_property
    def is_scarce(self) -> bool:
        return bool(self.most_uses or self.level)

    @cached_property
    def is_choosy(self) -> bool:
        """Whether there are any on whom it cannot be used."""
        limits = self.only or self.spares or self.needs or self.pool
        return bool(limits) or self.most_hp is not None or self.largest != SIZES[-1]

    @cached_property
    def is_plain(self) -> bool:
        """Whether its worth is the same against any two foes of a kind who have no conditions."""
        varies = self.is_scarce or self.once or self.most_hp or self.pool or self.sustained
        simple = self.target == "foe" and self.most_targets == 1 and not varies
        simple = simple and DEAD not in self.condition  # A life is worth its hit points.
        return simple and (self.on_hit is None or self.on_hit.is_plain)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """What its damage is made with, such as "magical" or "silver"."""
        made_with = ["magical"] * self.magical + ["spells"] * self.is_spell
        return (*made_with, *map(str.casefold, self.damage_types))

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """The conditions that show it to be at work on someone."""
        return self.condition or ((self.name,) if self.modifiers or self.sustained else ())

    @cached_property
    def power(self) -> Power | None:
        """Its modifiers, which are the same in any game."""
        if not self.modifiers:
            return None
        return Power(name=self.name, target="ally", modifiers=self.modifiers)

    @cached_property
    def mean(self) -> float:
        return self.times * sum(part.mean for part in self.damage)

    @cached_property
    def summary(self) -> str:
        """A line for the menu at the table."""
        parts = [
            self.when == "bonus" and "bonus action",
            self.times > 1 and f"{self.times} attacks",
            self.is_attack and f"{self.bonus:+} to hit",
            self.area and f"{self.area.size} ft {self.area.shape}",
            self.save and f"DC {self.dc} {self.save.title()}",
            " and ".join(map(str, self.damage)),
            self.heal and f"heal {self.heal}",
            *self.condition,
            self.retreat and f"withdraw {self.retreat} ft",
            self.extra_action and "one more action",
            self.level and f"level {self.level}",
        ]
        return ", ".join(str(part) for part in parts if part)

    @property
    def details(self) -> str:
        """Its `summary`, and the rest that a GM would look up."""
        parts = [
            self.summary,
            self.range and f"range {self.range}" + f"/{self.long_range}" * bool(self.long_range),
            self.reach and f"reach {self.reach}",
            self.recharge and f"recharge {self.recharge}",
            self.uses and f"{self.uses} per {self.per}",
            self.on_hit and f"on a hit {self.on_hit.summary}",
        ]
        return ", ".join(str(part) for part in parts if part)


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Spell(Move):
    """A move from the ruleset's table of spells."""

    def as_power(self, dc: int) -> Power | None:
        """Return it for the GM to use with no caster, if all that it does is one type of damage."""
        limited = self.only or self.spares or self.most_hp or self.leaves_hp
        lasting = self.marks or self.drains or self.at_zero
        if len(self.damage) != 1 or self.is_attack or self.add_modifier or limited or lasting:
            return None
        (part,) = self.damage
        return Power(
            name=self.name,
            damage=part.dice,
            type=(part.type, "magical", "spells"),
            resist=(f"{self.save} save",) if self.save else None,
            difficulty=self.dc or dc if self.save else None,
            if_resisted="half" if self.half else "none",
        )
