"""A spell of the published magic system, as a ruleset's `grimoire` lists it."""

from typing import Literal

from attrs import evolve, field, frozen

from fracas import Dice, Power, Row, option
from fracas_gurps.bounds import AMOUNT, LEVEL, between
from fracas_gurps.damage import read_damage
from fracas_gurps.gear import Mode

Aim = Literal["projectile", "beam", "breath", "gaze"]

_ROLLED_TO_HIT = ("missile", "melee", "jet")


@frozen(kw_only=True)
class BookSpell(Row):
    """How a spell is cast, and what one level of it does."""

    kind: Literal["regular", "area", "missile", "melee", "jet"] = option("regular", "its class")
    cost: int = option(1, "the energy for each level", validator=LEVEL)
    levels: int = option(1, "the most levels; a missile goes by Magery", validator=between(1, 20))
    time: int = option(1, "the seconds to cast it", validator=between(1, 1_000))
    resist: Literal["ST", "DX", "IQ", "HT", "Will"] | None = option(None, "what contests it")
    power: Power | None = field(
        default=None,
        hash=False,
        metadata={"help": "what it does; for an attack, what a hit does besides"},
    )
    ends: tuple[str, ...] = option((), "the conditions that it frees a friend of")
    taxing: bool = option(False, "-3 for each earlier casting on the same subject")
    damage: str = option("", 'of a missile, melee or jet spell, such as "1d burn"')
    ignores_armour: bool = option(False, "whether that damage does")
    explosive: bool = option(False, "others nearby take a share of that damage")
    aimed_as: Aim = option("projectile", "the Innate Attack skill of a missile or a jet")
    range: int = option(50, "of a missile, in yards", validator=AMOUNT)
    half_damage: int = option(0, "the range beyond which damage is halved", validator=AMOUNT)
    accuracy: int = option(0, "the bonus for aiming a missile", validator=LEVEL)

    is_attack: bool = field(init=False, repr=False, eq=False)
    is_held: bool = field(init=False, repr=False, eq=False)
    subject: str = field(init=False, repr=False, eq=False)
    is_first_aid: bool = field(init=False, repr=False, eq=False)
    modes: dict[int, Mode] = field(init=False, repr=False, eq=False, factory=dict)
    powers: dict[int, Power] = field(init=False, repr=False, eq=False, factory=dict)
    """These two hold the answers of `mode_at` and `power_at` so far, by level."""
    mark: str = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if self.is_attack != bool(self.damage):
            raise ValueError("damage is for missile, melee and jet spells, and they all need it")
        if self.damage and read_damage(self.damage).base:
            raise ValueError('a spell\'s damage is dice, such as "1d burn"')
        if not (self.damage or self.power or self.ends):
            raise ValueError("it does nothing: give it a power, such as power = { heal = 2 }")

    @is_attack.default
    def _is_attack(self) -> bool:
        """Whether it must be rolled to hit once it is cast."""
        return self.kind in _ROLLED_TO_HIT

    @is_held.default
    def _is_held(self) -> bool:
        """Whether casting it only puts it in the caster's hand."""
        return self.kind in ("missile", "melee")

    @subject.default
    def _subject(self) -> str:
        """Whom it is for: a "foe", an "ally" or the caster's "self"."""
        if self.is_attack:
            return "foe"
        return self.power.aimed_at if self.power else "ally"

    @is_first_aid.default
    def _is_first_aid(self) -> bool:
        return self.subject != "foe" and bool(self.ends or (self.power and self.power.heal))

    @property
    def whole_power(self) -> Power | None:
        """One level of it, if that is just a power. With no caster, a contest is a plain roll."""
        if self.is_attack or self.ends or not self.power:
            return None
        power = power_at(self, 1)
        return evolve(power, resist=(self.resist.lower(),)) if self.resist else power

    @mark.default
    def _mark(self) -> str:
        """The condition that it leaves on its subject, if any."""
        return power_at(self, 1).mark if self.power else ""


def mode_at(spell: BookSpell, levels: int) -> Mode:
    """The damage of an attack spell of so many levels."""
    return spell.modes.get(levels) or spell.modes.setdefault(levels, _mode_at(spell, levels))


def power_at(spell: BookSpell, levels: int) -> Power:
    """The power of a spell of so many levels, under the spell's name."""
    return spell.powers.get(levels) or spell.powers.setdefault(levels, _power_at(spell, levels))


def _mode_at(spell: BookSpell, levels: int) -> Mode:
    one = read_damage(spell.damage)
    dice = f"{one.count * levels}d{one.adds * levels:+}" if one.count else f"{one.adds * levels}"
    return Mode(name=spell.name, damage=f"{dice}x{one.times}({one.divisor:g}) {one.type}")


def _power_at(spell: BookSpell, levels: int) -> Power:
    power = spell.power
    assert power is not None
    return evolve(
        power,
        # A log would otherwise add up the Shield spell and a shield under one word.
        name=f"{spell.name} spell" if power.modifiers else spell.name,
        type=(*power.type, "magic"),
        damage=_times(power.damage, levels),
        heal=_times(power.heal, levels),
        temporary_health=_times(power.temporary_health, levels),
        modifiers={purpose: value * levels for purpose, value in power.modifiers.items()},
    )


def _times(dice: Dice | None, levels: int) -> Dice | None:
    if dice is None or levels == 1:
        return dice
    if dice.low is not None and dice.low == dice.high:
        return Dice.of(0, 6, dice.low * levels)
    if dice.sides:
        return Dice.of(dice.count * levels, dice.sides, dice.bonus * levels)
    return Dice.parse("+".join([str(dice)] * levels))
