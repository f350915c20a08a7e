"""A fighter's stats, and the values that follow from them under any ruleset."""

from typing import Literal

from attrs import field, frozen

from fracas import Stats, option, required
from fracas_gurps.bounds import AMOUNT, LEVEL, MODIFIER, between, each_between
from fracas_gurps.damage import DamageType
from fracas_gurps.gear import Armour, GurpsWeapon, Mode, Protection, Shield, Spell, against
from fracas_gurps.grimoire import Aim
from fracas_gurps.tables import Location

Trait = Literal[
    "combat reflexes",
    "high pain threshold",
    "low pain threshold",
    "parry missiles",
    "martial arts",
    "unliving",
    "homogenous",
    "diffuse",
    "no brain",
    "no vitals",
    "no eyes",
    "no neck",
    "no head",
    "unnatural",
    "unkillable",
    "supernatural durability",
    "flight",
]
Part = Literal["eye", "skull", "face", "neck", "vitals", "groin", "arm", "hand", "leg", "foot"]

_TOLERANCES = ("diffuse", "homogenous", "unliving")
_MISSING = {"no eyes": ("eye",), "no neck": ("neck",), "no head": ("skull", "face")}
# The weak spots that each trait does away with, and the location that they are wounded like.
_PLAIN_SPOTS = {
    "no brain": {"skull": "face", "eye": "face"},
    "no head": {"eye": "face"},
    "no vitals": {"vitals": "torso", "groin": "torso"},
}


@frozen(kw_only=True)
class Body(Stats):
    """What injury and the order of turns need. Everything has a default."""

    profile = "gurps"
    home = "gurps-lite"
    armour_keys = ("armour", "dr", "shield")

    st: int = option(10, "Strength", validator=between(0, 10_000))
    dx: int = option(10, "Dexterity", validator=LEVEL)
    ht: int = option(10, "Health", validator=between(1, 1_000))
    hp: int | None = option(None, "Hit Points; ST if left out", validator=between(1, 1_000_000))
    speed: float | None = option(None, "Basic Speed; (DX + HT) / 4 if left out", validator=LEVEL)
    weapon: tuple[GurpsWeapon, ...] = option((), "one weapon or a list, the favourite first")
    armour: Armour | None = option(None, "a suit of armour, which adds its DR and its weight")
    dr: int = option(0, "Damage Resistance, besides that of the armour", validator=AMOUNT)
    dr_against: dict[DamageType, int] = against()
    dr_at: dict[Part, int | Protection] = field(
        factory=dict, metadata={"help": "the whole DR of other hit locations: { skull = 6 }"}
    )
    traits: tuple[Trait, ...] = option((), "advantages and disadvantages that change a fight")
    hard_to_kill: int = option(0, "added to HT against death", validator=LEVEL)
    hard_to_subdue: int = option(0, "added to HT to stay conscious", validator=LEVEL)
    bane: tuple[str, ...] = option((), 'types of damage that kill even the unkillable: "fire"')
    berserk: int = option(0, "the self-control number of a berserker", validator=LEVEL)
    sm: int = option(0, "Size Modifier", validator=MODIFIER)

    basic_speed: float = field(init=False, repr=False, eq=False)
    tolerance: str = field(init=False, repr=False, eq=False)
    lacks: frozenset[str] = field(init=False, repr=False, eq=False)
    wounded_like: dict[str, str] = field(init=False, repr=False, eq=False)
    hide: str = field(init=False, repr=False, eq=False)

    @basic_speed.default
    def _basic_speed(self) -> float:
        return (self.dx + self.ht) / 4 if self.speed is None else self.speed

    @tolerance.default
    def _tolerance(self) -> str:
        """The kind of Injury Tolerance, if any."""
        return next((kind for kind in _TOLERANCES if kind in self.traits), "")

    @lacks.default
    def _lacks(self) -> frozenset[str]:
        """The hit locations that this body does not have."""
        return frozenset(part for trait in self.traits for part in _MISSING.get(trait, ()))

    @wounded_like.default
    def _wounded_like(self) -> dict[str, str]:
        """For each location that is no weak spot on this body, the one that it is wounded like."""
        return {k: v for trait in self.traits for k, v in _PLAIN_SPOTS.get(trait, {}).items()}

    @hide.default
    def _hide(self) -> str:
        """A key that is the same for bodies whose torsos take damage alike."""
        return repr((self.dr, self.dr_against, self.armour, self.tolerance))

    def resistance(self, location: Location, kind: DamageType) -> int:
        """The DR of one location against one type of damage."""
        if self.dr_at:
            for part, own in self.dr_at.items():
                if part == location.name:
                    return max(0, own) if isinstance(own, int) else own.dr_against.get(kind, own.dr)
        if location.name == "eye":
            return location.dr
        worn = self.armour.dr_against.get(kind, self.armour.dr) if self.armour else 0
        return self.dr_against.get(kind, self.dr) + worn + location.dr


@frozen(kw_only=True)
class Character(Body):
    """All that the manoeuvres and defences need."""

    skill: int = required("weapon skill", validator=LEVEL)
    iq: int = option(10, "Intelligence", validator=LEVEL)
    will: int | None = option(None, "Will; IQ if left out", validator=LEVEL)
    fp: int | None = option(None, "Fatigue Points; HT if left out", validator=AMOUNT)
    per: int | None = option(None, "Perception; IQ if left out", validator=LEVEL)
    fright: int | None = option(None, "the roll against Terror; 999 never fails", validator=LEVEL)
    poison_ht: int | None = option(None, "HT against poison; 999 never fails", validator=LEVEL)
    move: int | None = option(None, "Basic Move, before load; from Basic Speed", validator=AMOUNT)
    dodge: int | None = option(None, "Dodge after load, before the shield's bonus", validator=LEVEL)
    parry: int | None = option(None, "Parry, before the shield's bonus", validator=LEVEL)
    block: int | None = option(None, "Block, before the shield's bonus", validator=LEVEL)
    defence_base: int | None = option(
        None,
        "the constant in the Dodge, Parry and Block given, if they should follow the ruleset",
        validator=LEVEL,
    )
    shield: Shield | None = option(None, "a shield, which allows a Block")
    shield_skill: int | None = option(None, "Shield skill; skill if left out", validator=LEVEL)
    brawling: int | None = option(
        None, "hand-to-hand skill; DX if left out, or skill for the unarmed", validator=LEVEL
    )
    bluff: int = option(0, "feints in place of weapon skill, if higher", validator=LEVEL)
    sense_motive: int = option(0, "resists feints, if higher", validator=LEVEL)
    acrobatics: int = option(0, "a chance to stand up without spending the move", validator=LEVEL)
    skills: dict[str, int] = field(
        factory=dict,
        validator=each_between(0, 1_000),
        metadata={"help": "other skills, for complex actions: { lockpicking = 13 }"},
    )
    extra_attacks: int = option(0, "further blows with each attack", validator=between(0, 20))
    load: float = option(0, "pounds carried besides weapons, armour and shield", validator=AMOUNT)
    encumbrance: int | None = option(
        None, "the level from 0 to 4, in place of weighing the gear", validator=between(0, 4)
    )
    spells: tuple[Spell, ...] = option((), 'one spell or a list: "Major Healing-15"')
    magic: int | None = option(None, "skill with spells; IQ if left out", validator=LEVEL)
    magery: int = option(1, "the levels that a missile gains in a second", validator=between(0, 20))
    innate_attack: dict[Aim, int] = field(
        factory=dict,
        validator=each_between(0, 1_000),
        metadata={"help": "skill at aiming spells; DX - 4 if left out: { projectile = 13 }"},
    )
    magic_resistance: int = option(0, "hinders spells cast on them", validator=LEVEL)

    lifts: float = field(init=False, repr=False, eq=False)
    fatigue_points: int = field(init=False, repr=False, eq=False)

    @fatigue_points.default
    def _fatigue_points(self) -> int:
        return self.ht if self.fp is None else self.fp

    @property
    def willpower(self) -> int:
        return self.iq if self.will is None else self.will

    @property
    def hand_to_hand(self) -> int:
        if self.brawling is not None:
            return self.brawling
        return self.dx if self.weapon else self.skill

    @lifts.default
    def _lifts(self) -> float:
        """The weight of everything carried, in multiples of Basic Lift."""
        gear = (*self.weapon, self.armour, self.shield)
        weight = self.load + sum(item.weight for item in gear if item)
        return weight / basic_lift(max(1, self.st))

    def attribute(self, name: str) -> int:
        """ST, DX, IQ, HT or Will."""
        return self.willpower if name == "Will" else int(getattr(self, name.lower()))

    def skill_at(self, spell: Spell) -> int:
        return next(each for each in (spell.skill, self.magic, self.iq) if each is not None)

    def skill_with(self, weapon: GurpsWeapon | None, mode: Mode | None = None) -> int:
        """The skill with a weapon, or with bare hands for None."""
        if weapon is None:
            return self.hand_to_hand
        own = (mode or weapon.ways[0]).skill
        return own if own is not None else self.skill if weapon.skill is None else weapon.skill


def basic_lift(st: int) -> float:
    pounds = st * st / 5
    return round(pounds) if pounds >= 10 else pounds
