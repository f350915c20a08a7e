"""A row of the table of spells, and what to say of a sheet's spells that have no row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from attrs import field, frozen
from attrs.validators import and_, ge, le, optional

from fracas import Dice, Power, Row, option, required

Attribute = Literal["st", "iq", "lk", "dex", "chr"]

_MULTIPLIER = and_(ge(1), le(100))


@frozen(kw_only=True)
class Spell(Row):
    """A spell. One that says nothing of what it does hurts one foe, by the caster's IQ."""

    level: int = option(1, "the level of the spell", validator=ge(1))
    cost: int = required("the ST or WIZ that it costs", validator=ge(1))
    iq: int = option(0, "the IQ that it needs")
    dex: int = option(0, "the DEX that it needs")
    range: int = required("how far it reaches, in yards", validator=ge(0))
    targets: Literal["one", "level", "crowd"] = option(
        "one", "one, as many as the caster's level, or all at the target's position"
    )

    hits: int | Dice | None = option(None, "the hits that it does, as a number or dice")
    blast: bool = option(False, "it does a die for each of the caster's levels, and their adds")
    type: tuple[str, ...] = option((), 'the type of its hits, such as "fire"')
    takes_out: str = option("", 'how it puts a foe out of the fight, such as "fled" or "dead"')
    overcomes: tuple[Attribute, ...] = option(
        (), "attributes whose total must exceed the foe's, or their MR"
    )
    save: Attribute | None = option(None, "the foe escapes by a saving roll on this, at its level")

    heals: int = option(0, "the CON that each payment of the cost restores", validator=ge(0))
    cures: tuple[str, ...] = option((), "conditions that it ends")
    weapon_times: int = option(1, "multiplies a friend's weapon dice", validator=_MULTIPLIER)
    blades_only: bool = option(False, "whether that weapon has to be a sword or a dagger")
    armour_times: int = option(1, "multiplies a friend's armour", validator=_MULTIPLIER)
    lasts: int | None = option(
        None, "the rounds that those multipliers last; else the fight", validator=optional(ge(1))
    )

    power: Power | None = field(
        default=None, hash=False, metadata={"help": "anything else that it does, as a power"}
    )
    no_rule: bool = option(False, "it is only a name, and is never cast")

    helps: bool = field(init=False, repr=False, eq=False)
    hurts: bool = field(init=False, repr=False, eq=False)
    named_power: Power | None = field(init=False, repr=False, eq=False)

    @classmethod
    def shorthand(cls, text: str) -> Mapping[str, object]:
        """Keep a name that is not in the table, so that a real sheet is never refused."""
        return {"name": text, "cost": 1, "range": 0, "no_rule": True}

    def __attrs_post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise ValueError(fault)

    @helps.default
    def _helps(self) -> bool:
        """Whether it is cast on a friend, and not on a foe."""
        enchants = self.weapon_times > 1 or self.armour_times > 1
        kindly = self.power is not None and self.power.aimed_at != "foe"
        return bool(self.heals or self.cures or enchants or kindly)

    @hurts.default
    def _hurts(self) -> bool:
        """Whether it does hits, which count in its side's total."""
        other = self.helps or self.takes_out or self.power
        return self.hits is not None or self.blast or not other

    @named_power.default
    def _named_power(self) -> Power | None:
        """Its power, under the spell's name."""
        return self.power and self.power.as_spell(self.name)

    @property
    def whole_power(self) -> Power | None:
        """Its power, if that is all there is to it once it is cast."""
        enchants = self.weapon_times > 1 or self.armour_times > 1
        more = self.hurts or self.takes_out or self.save or self.heals or self.cures or enchants
        return None if more else self.named_power

    @property
    def damage_types(self) -> tuple[str, ...]:
        """The types of its hits, which are always magic."""
        return ("magic", *map(str.casefold, self.type))

    def _faults(self) -> Iterator[str]:
        if isinstance(self.hits, int) and self.hits < 0:
            yield "hits must be 0 or more"
        if self.blast and self.hits is not None:
            yield "give either hits or blast, not both"
        power = self.power
        hostile = self.hurts or self.takes_out or self.overcomes or self.save
        if self.helps and (hostile or (power and power.aimed_at == "foe")):
            yield "a spell either helps a friend or harms a foe, not both"
        if self.heals and self.targets != "one":
            yield "a spell that heals by the point has one target"
        if self.lasts and self.weapon_times == self.armour_times == 1:
            yield "lasts goes with weapon_times or armour_times; a power has its own lasts"
        if power and (power.range is not None or power.targets != 1 or power.cost):
            yield "give range, targets and cost for the spell, not for its power"
        if power and (power.when != "action" or power.uses or power.recharge or power.takes):
            yield "a spell's power cannot have when, uses, recharge or takes"


def left_out(spells: Sequence[Spell], harmless: Sequence[str]) -> list[str]:
    """Name the spells that have no rule, but for those that cannot matter in a fight."""
    names = [spell.name for spell in spells if spell.no_rule]
    known = {*map(_letters, harmless)} if names else ()
    return [name for name in names if _letters(name) not in known]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
