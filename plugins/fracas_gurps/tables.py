"""The tables that a ruleset gives: gear, base damage, hit locations, range and load."""

from bisect import bisect_left
from typing import Any, Literal

from attrs import field, frozen

from fracas import Dice, Row, Tables, option, required
from fracas_gurps.bounds import AMOUNT, LEVEL, MODIFIER, between, each_between
from fracas_gurps.damage import TYPE_NAMES, Damage, DamageType
from fracas_gurps.gear import Armour, GurpsWeapon, Shield, Spell
from fracas_gurps.grimoire import BookSpell

Critical = Literal[
    "normal damage",
    "maximum damage",
    "double damage",
    "triple damage",
    "ignores armour",
    "stunning blow",
    "knocked down",
    "weapon dropped",
]
Fumble = Literal[
    "near thing",
    "off balance",
    "weapon dropped",
    "weapon broken",
    "knocked down",
    "hit an ally",
    "graze yourself",
    "hit yourself",
]
Multipliers = dict[DamageType, float]


def _multipliers() -> Any:
    return field(factory=dict, validator=each_between(0, 100))


def _plainly(name: str) -> str:
    return name.casefold().replace("armour", "armor")


@frozen(kw_only=True)
class Location(Row):
    to_hit: int = option(0, "the modifier to hit it", validator=MODIFIER)
    dr: int = option(0, "its own DR", validator=AMOUNT)
    wounding: Multipliers = _multipliers()
    only: tuple[DamageType, ...] = option((), "the only types of damage that can reach it")
    limb: Literal["arm", "leg"] | None = option(None, "what is lost if it is crippled")
    crippled_over: int = option(2, "crippled by more than HP over this", validator=between(1, 100))
    knockdown: int = option(0, "the modifier to HT after a major wound", validator=MODIFIER)
    tender: bool = option(False, "any wound here calls for a knockdown roll")
    near_torso: bool = option(False, "a miss by 1 strikes the torso, where the ruleset allows")


@frozen(kw_only=True)
class Tolerance:
    """How a body that is not flesh and blood takes damage."""

    wounding: Multipliers = _multipliers()
    most: dict[DamageType, int] = field(factory=dict, validator=each_between(0, 1_000_000))


@frozen(kw_only=True)
class Burden:
    """One level of encumbrance."""

    lifts: float = required("the most weight, in multiples of Basic Lift", validator=AMOUNT)
    move: int = required("the percentage of Move that is left", validator=LEVEL)


@frozen(kw_only=True)
class GurpsTables(Tables):
    profile = "gurps"
    home = "gurps-lite"

    weapons: dict[str, GurpsWeapon]
    armour: dict[str, Armour]
    shields: dict[str, Shield]
    spells: dict[str, Spell]
    grimoire: dict[str, BookSpell] = field(factory=dict)
    idle_spells: tuple[str, ...] = ()
    """The spells that cannot matter in a fight, so that having no rule for them is no loss."""
    locations: dict[str, Location]
    unarmed: GurpsWeapon
    strength: dict[int, tuple[Dice, Dice]]
    """Thrust and swing, from each ST upwards."""
    wounding: Multipliers = _multipliers()
    tolerance: dict[str, Tolerance]
    range: dict[int, int]
    """The modifier to hit at up to so many yards."""
    encumbrance: tuple[Burden, ...]
    criticals: tuple[Critical, ...]
    fumbles: tuple[Fumble, ...]

    torso: Location = field(init=False, repr=False, eq=False)
    targets: dict[DamageType, list[Location]] = field(init=False, repr=False, eq=False)
    columns: list[int] = field(init=False, repr=False, eq=False)
    book: dict[str, BookSpell] = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if not self.encumbrance:
            raise ValueError("encumbrance needs at least one level")
        if bare := [name for name, spell in self.spells.items() if not spell.damage]:
            raise ValueError(f'the spell "{bare[0]}" needs damage, such as "2d burn"')
        if self.torso.only:
            raise ValueError("every type of damage must be able to reach the torso")
        for pair in self.strength.values():
            if any(dice.sides != 6 or dice.count > 1_000 for dice in pair):
                raise ValueError('strength takes plain six-sided dice, such as "2d-1"')

    @torso.default
    def _torso(self) -> Location:
        return self.locations["torso"]

    @targets.default
    def _targets(self) -> dict[DamageType, list[Location]]:
        """The locations that each type of damage can be aimed at."""
        places = self.locations.values()
        return {kind: [p for p in places if not p.only or kind in p.only] for kind in TYPE_NAMES}

    @columns.default
    def _columns(self) -> list[int]:
        return sorted(self.range)

    @book.default
    def _book(self) -> dict[str, BookSpell]:
        return {_plainly(spell.name): spell for spell in self.grimoire.values()}

    def book_spell(self, name: str) -> BookSpell | None:
        return self.book.get(_plainly(name))

    def dice(self, damage: Damage, st: int) -> Dice:
        """The dice for a blow by someone of this ST."""
        if damage.base is None:
            return Dice.of(damage.count, 6, damage.adds)
        row = st
        if st not in self.strength:
            row = max((each for each in self.strength if each < st), default=min(self.strength))
        base = self.strength[row][damage.base == "swing"]
        # Past the end of the table, each 10 ST is one more die.
        return Dice.of(base.count + max(0, st - row) // 10, 6, base.bonus + damage.adds)

    def range_modifier(self, yards: int) -> int:
        """The modifier of the first column that reaches so far, or else of the last."""
        return self.range[self.columns[bisect_left(self.columns, yards, 0, len(self.columns) - 1)]]
