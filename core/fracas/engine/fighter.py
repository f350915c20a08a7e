"""One fighter's part of the state of a fight."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, get_args

from fracas.engine.effects import Effect
from fracas.engine.sheets import PARTY, Sheet, StatsReader, Weapon
from fracas.engine.store import Store

if TYPE_CHECKING:
    from fracas.engine.records import Intent

T = TypeVar("T")

Until = Literal["turn", "turn end", "round end", "full round", "lost turn", "cleared", "healed"]
_UNTIL = get_args(Until)
_COUNTED_FROM_A_CHOICE: dict[Until, Until] = {"full round": "round end", "lost turn": "turn end"}

DOWN = "down"
DEAD = "dead"
FLED = "fled"
REMOVED = "removed"
SURPRISED = "surprised"
TEMPORARY = "temporary health"
PUT_OFF = "turn put off"

ByRange = tuple[tuple[Weapon, ...], tuple[Weapon, ...]]
"""The melee weapons, and the missile weapons."""

_range = attrgetter("range")


class Condition(NamedTuple):
    value: int
    until: Until
    left: int
    source: int | None = None
    effect: Effect | None = None


class Spent(dict[str, int]):
    """How much of each resource is spent, which is 0 for any that is not listed."""

    def __missing__(self, resource: str) -> int:
        return 0

    def add(self, resource: str, amount: int) -> None:
        if total := self.pop(resource, 0) + amount:
            _put_sorted(self, resource, total)


class Fighter(Store):
    """Someone in a fight. Read these attributes freely; change them through methods.

    `stats(MyStats)` gives their stats of one class, and `index` is their place in `fight.fighters`.
    `out` is "" while they fight on, and then a word such as "down", "dead" or "fled". `weapon` is
    in hand; `melee` and `missiles` are all the weapons of each sort that they still have. `intent`
    is the action that they have declared, which a rule spoils by setting it to None. `name`,
    `side`, `role`, `position`, `harm`, `full_health` and `sheet` are as they sound; `carried` is
    every weapon that they brought, and `conditions` holds the names of those that they have.
    `spent["luck"]` is how much of a resource they have spent, from 0. `is_hero` is true of a
    player's own character, and `in_party` of their hirelings too.
    """

    __slots__ = (
        "affected",
        "arrives_in",
        "carried",
        "conditions",
        "dealt",
        "full_health",
        "harm",
        "in_party",
        "index",
        "intent",
        "is_hero",
        "lost",
        "melee",
        "missiles",
        "name",
        "out",
        "position",
        "role",
        "rolls",
        "sheet",
        "side",
        "spent",
        "stats",
        "taken",
        "weapon",
    )

    def __init__(
        self,
        sheet: Sheet,
        index: int,
        health: int,
        weapons: Sequence[Weapon],
        by_range: ByRange | None = None,
    ) -> None:
        self.sheet = sheet
        # The commonest call in a fight, so it goes straight to the dict.
        self.stats: StatsReader = sheet.profiles.__getitem__
        self.index = index
        self.name = sheet.name
        self.side = sheet.side
        self.role = sheet.role
        self.is_hero = sheet.role == "hero"
        self.in_party = sheet.role in PARTY
        self.full_health = health
        self.carried = tuple(weapons)
        self.melee: tuple[Weapon, ...]
        self.missiles: tuple[Weapon, ...]
        self.melee, self.missiles = by_range or melee_and_missiles(weapons)

        self.harm = sheet.harm
        self.out = ""
        self.position = sheet.position
        self.arrives_in = sheet.arrives if sheet.arrives > 1 else 0
        self.weapon: Weapon | None = None
        self.intent: Intent | None = None
        self.conditions: dict[str, Condition] = {}
        # False only if no effect can be on them, which spares most rolls a search.
        self.affected = bool(sheet.effects)
        self.spent = Spent()
        self.stored = {}
        self.lost: tuple[int, ...] = ()
        if sheet.surprised:
            self.apply(SURPRISED, until="round end")

        # Running totals for reports. They are not state, and rules must not read them.
        self.rolls = self.dealt = self.taken = 0

    def __repr__(self) -> str:
        return f"<{self.name}>"

    @property
    def health(self) -> int:
        """What is left of full health. It can be negative."""
        return self.full_health - self.harm

    @property
    def standing(self) -> bool:
        """Whether they have arrived and are not out."""
        return not self.out and not self.arrives_in

    @property
    def down(self) -> bool:
        """Whether they are out because they were beaten, not because they left."""
        return self.out not in ("", FLED, REMOVED)

    @property
    def dying(self) -> bool:
        """Whether they are down but not dead, and so may yet be saved."""
        return self.down and self.out != DEAD

    def has(self, condition: str) -> int:
        """Return the value of a condition, which is 0 if they do not have it."""
        return self.conditions[condition].value if condition in self.conditions else 0

    def apply(
        self,
        condition: str,
        value: int = 1,
        *,
        until: Until = "cleared",
        count: int = 1,
        source: Fighter | None = None,
        effect: Effect | None = None,
    ) -> None:
        """Give them a condition, replacing any of that name. A value of 0 clears it.

        It lasts until their next "turn" starts, their next "turn end" or the "round end", `count`
        times over; or until it is "cleared" or the fight ends; or, into later fights, until
        it is "healed" by a rest. "full round" and "lost turn" are "round end" and "turn end",
        counted from when they next choose an action, so that they are sure to feel it.
        `source` is who caused it, and `effect` what it does with no rule to read it.
        """
        if until not in _UNTIL:
            raise ValueError(f"until must be one of {', '.join(_UNTIL)}, not {until!r}")
        if not value:
            self.clear(condition)
            return
        held = Condition(value, until, count, source.index if source else None, effect)
        _put_sorted(self.conditions, condition, held)
        if effect is not None:
            self.affected = True

    def caused_by(self, source: Fighter) -> list[str]:
        """Return those of their conditions that have this source."""
        return [name for name, held in self.conditions.items() if held.source == source.index]

    def effects(self) -> Iterator[tuple[str, Effect]]:
        """Yield the name and the effect of each lasting power and condition that is at work."""
        for name, effect in self.sheet.effects.items():
            if stopped(name) not in self.conditions:
                yield name, effect
        for name, held in self.conditions.items():
            if held.effect is not None:
                yield name, held.effect

    @property
    def helpless(self) -> str:
        """The name of an effect that takes away their turns, or "" if there is none."""
        if not self.affected:
            return ""
        return next((name for name, effect in self.effects() if effect.helpless), "")

    def clear(self, condition: str) -> None:
        """End a condition, if they have it."""
        self.conditions.pop(condition, None)

    def spend(self, resource: str, amount: int = 1) -> None:
        """Use up some of a resource, or regain what is spent with a negative amount."""
        spent = self.spent[resource]
        self.gain(resource, -max(amount, -max(spent, 0)))

    def gain(self, resource: str, amount: int = 1) -> None:
        """Get more of a resource, even above what they began with. `spent` is then negative."""
        self.spent.add(resource, -amount)

    def lose(self, weapon: Weapon) -> None:
        """Drop or break a weapon, so that it cannot be used."""
        for index, carried in enumerate(self.carried):
            if carried is weapon and index not in self.lost:
                self.set_lost(tuple(sorted((*self.lost, index))))
                break
        if self.weapon is weapon:
            self.weapon = None

    def recover(self, weapon: Weapon) -> None:
        """Get a lost weapon back."""
        self.set_lost(tuple(index for index in self.lost if self.carried[index] is not weapon))

    @property
    def melee_weapon(self) -> Weapon | None:
        """What they would strike a blow with: the weapon in hand if it serves, else the first."""
        if self.weapon is not None and not self.weapon.range:
            return self.weapon
        return self.melee[0] if self.melee else None

    def set_lost(self, lost: tuple[int, ...]) -> None:
        self.lost = lost
        kept = [weapon for index, weapon in enumerate(self.carried) if index not in lost]
        self.melee, self.missiles = melee_and_missiles(kept)

    def end_action(self) -> None:
        self.intent = None
        if self.conditions:
            self.expire("turn end")

    def start_counting(self) -> None:
        """Start the durations that count from when they choose an action."""
        for name, held in self.conditions.items():
            if held.until in _COUNTED_FROM_A_CHOICE:
                self.conditions[name] = held._replace(until=_COUNTED_FROM_A_CHOICE[held.until])

    def count_down(self, until: Until) -> None:
        """Take one off the durations that end in this way. Those at 0 last until `expire`."""
        for name, held in self.conditions.items():
            if held.until == until:
                value, _, left, source, effect = held
                self.conditions[name] = Condition(value, until, left - 1, source, effect)

    def expire(self, until: Until) -> None:
        for name, held in self.conditions.copy().items():
            if held.until == until and held.left <= 0:
                del self.conditions[name]

    def pass_time(self, until: Until) -> None:
        """Count down and expire at one moment."""
        for name, held in self.conditions.copy().items():
            if held.until != until:
                continue
            if held.left > 1:
                self.conditions[name] = held._replace(left=held.left - 1)
            else:
                del self.conditions[name]


def melee_and_missiles(weapons: Sequence[Weapon]) -> ByRange:
    return tuple(filterfalse(_range, weapons)), tuple(filter(_range, weapons))


def stopped(power: str) -> str:
    """Return the name of the condition that holds a lasting power in check."""
    return f"{power} stopped"


def _put_sorted(table: dict[str, T], key: str, value: T) -> None:
    """Keep the keys in the order that a restored fight has them, since rules can see it."""
    in_order = not table or key in table or next(reversed(table)) < key
    table[key] = value
    if not in_order:
        for name in sorted(table):
            table[name] = table.pop(name)
