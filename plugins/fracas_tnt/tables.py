"""The ruleset's tables: gear, spells, character types, and the sums that differ by edition."""

import re
from typing import Literal

from attrs import field, frozen
from attrs.validators import and_, ge, le

from fracas import Dice, Row, Tables, Weapon, option, required
from fracas_tnt.spellbook import Spell

MOST_DICE = 5_000

_DICE_AND_ADDS = re.compile(r"([1-9][0-9]{0,2})([+-][0-9]+)?")


def _as_in_the_book(dice: Dice) -> Dice:
    """Read "3+4" as the weapon tables mean it: three dice and four adds."""
    match = _DICE_AND_ADDS.fullmatch(str(dice))
    return Dice.of(int(match[1]), 6, int(match[2] or 0)) if match else dice


@frozen(kw_only=True, cache_hash=True)
class TntWeapon(Weapon):
    """A weapon. One with a `range`, in yards, is a missile weapon."""

    dice: Dice = field(
        converter=_as_in_the_book, metadata={"help": 'its dice and adds, such as "3+4" or "3d6+4"'}
    )
    blade: bool = option(False, "whether it is a sword or a dagger, for spells that need one")

    def __attrs_post_init__(self) -> None:
        if self.dice.sides != 6 or not 1 <= self.dice.count <= MOST_DICE:
            raise ValueError(
                f'a weapon rolls 1 to {MOST_DICE} six-sided dice and adds, such as "3d6+4", '
                f"not {self.dice}"
            )
        if self.range < 0:
            raise ValueError("range must be 0 for a melee weapon, or a number of yards")


@frozen(kw_only=True)
class Armour(Row):
    """A piece of armour, or a shield."""

    hits: int = required("the hits that it absorbs each round", validator=ge(0))
    kind: Literal["suit", "shield", "piece"] = option("piece", "what sort of protection it is")


@frozen(kw_only=True)
class CharacterType(Row):
    """What a warrior, a wizard or a rogue can do."""

    armour_times: int = option(1, "multiplies their armour", validator=ge(0))
    armour_bonus: int = option(0, "added for each full suit and each shield", validator=ge(0))
    adds_per_level: int = option(0, "further personal adds for each of their levels")
    trained_caster: bool = option(False, "whether levels and a staff make their spells cheaper")
    spared: bool = option(False, "whether they get the smaller share of hits that do not divide")


@frozen(kw_only=True)
class MonsterRating:
    """How a Monster Rating turns into dice."""

    extra_dice: int = option(0, "added to MR/10 dice", validator=and_(ge(0), le(100)))
    dice_from: Literal["starting", "current"] = option("starting", "the MR that sets the dice")

    def dice(self, starting: int, current: int) -> int:
        """Say how many dice a monster rolls. Even the feeblest has one."""
        rating = current if self.dice_from == "current" else starting
        return rating // 10 + self.extra_dice or 1


@frozen(kw_only=True)
class PersonalAdds:
    """How attributes turn into adds."""

    attributes: tuple[Literal["st", "lk", "dex", "spd"], ...] = option(
        ("st", "lk", "dex"), "the attributes that count"
    )
    above: int = option(12, "each point over this gives an add")
    below: int = option(9, "each point under this costs an add")
    missile_dex_twice: bool = option(True, "whether DEX counts twice with a missile")

    def of(self, score: int) -> int:
        """Say what one attribute gives or costs."""
        return max(0, score - self.above) - max(0, self.below - score)


@frozen(kw_only=True)
class Rulebook(Tables):
    """Everything under `[tables.tnt]`."""

    profile = "tnt"
    home = "tunnels-and-trolls"

    monster_rating: MonsterRating
    personal_adds: PersonalAdds
    types: dict[str, CharacterType]
    weapons: dict[str, TntWeapon]
    armour: dict[str, Armour]
    spells: dict[str, Spell]
    harmless_spells: tuple[str, ...] = ()
