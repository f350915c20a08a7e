"""Fighters whom the players do not know of: those the GM hides, and foes who have yet to arrive."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import Factory, asdict, define, evolve, frozen

from fracas.engine import Event, Fight
from fracas.engine.carry import foe_sides
from fracas.engine.events import Acted, Checked, Declared, Drew, Ended, Noted, Round, Wounded
from fracas.engine.fighter import Fighter
from fracas.narration.retelling import Retold

SOMEONE = "someone"
NO_SIDE = "(no side)"
"""As a hidden side, this makes a view the players' without hiding anyone's numbers."""


@define(eq=False)
class Hid(Event):
    """The GM has hidden fighters from the players. The rules know nothing of it."""

    says = "The GM hides {fighters}"
    fighters: Sequence[Fighter]


@define(eq=False)
class StillHid(Hid):
    """Stands for the hiding in a log that was kept only as text."""

    says = ""


@define(eq=False)
class Revealed(Event):
    """The GM has shown hidden fighters to the players."""

    says = "The GM reveals {fighters}"
    fighters: Sequence[Fighter]


def concealed(fight: Fight) -> frozenset[Fighter]:
    """Return those whom the GM is hiding."""
    hid: frozenset[Fighter] = frozenset()
    for event in fight.events:
        hid = _after(event, hid)
    return hid


def secret_sides(fight: Fight) -> tuple[str, ...]:
    """Return the sides to hide from players: the foes, or `NO_SIDE` if only fighters are hidden."""
    return foe_sides(fight) or ((NO_SIDE,) if any(map(_keeps_a_secret, fight.events)) else ())


def known_fighters(fight: Fight, hidden: Collection[str]) -> list[Fighter]:
    """Return everyone whom the players know of, or with no `hidden` sides everyone."""
    hid = concealed(fight) if hidden else ()
    return [f for f in fight.fighters if f not in hid and not (f.arrives_in and f.side in hidden)]


@frozen(slots=False)
class Veil:
    """Keeps `unknown` fighters out of events, and `secret` names out of text and data.

    A `known` name may contain a secret one. A fighter's own name is secret even if a known group
    or one of the known `sides` shares it, since text cannot show which is meant.
    """

    secret: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    unknown: frozenset[Fighter] = frozenset()
    sides: frozenset[str] = frozenset()
    earlier: Mapping[int, Veil] = Factory(dict)
    """By its `id`, the veil for each event that happened while the GM hid anyone."""

    @classmethod
    def of(cls, fight: Fight, hidden: Collection[str], also: Iterable[str] = ()) -> Veil:
        """Return the veil for players. It `also` covers these names, unless a known one's."""
        if not hidden:
            return cls()
        seen = frozenset(known_fighters(fight, hidden))
        everyone, names = frozenset(fight.fighters), _names(fight.fighters) | {*also}
        veils: dict[frozenset[Fighter], Veil] = {}
        earlier = {}
        hid: frozenset[Fighter] = frozenset()
        for event in fight.events:
            if hid := _after(event, hid):
                if hid not in veils:
                    veils[hid] = cls._showing(seen - hid, everyone, names)
                earlier[id(event)] = veils[hid]
        return evolve(cls._showing(seen, everyone, names), earlier=earlier)

    @classmethod
    def _showing(
        cls, seen: frozenset[Fighter], everyone: frozenset[Fighter], names: frozenset[str]
    ) -> Veil:
        known = _names(seen) - {fighter.name for fighter in everyone - seen}
        return cls(names - known, known, everyone - seen, frozenset(each.side for each in seen))

    @cached_property
    def for_sides(self) -> Veil:
        """The veil for text in which a known side's name can be taken to mean that side."""
        return evolve(self, secret=self.secret - self.sides, known=self.known | self.sides)

    def at(self, event: Event) -> Veil:
        """What was done in hiding stays untold, even once the doer is revealed."""
        veil = self.earlier.get(id(event), self)
        return veil.for_sides if isinstance(event, Drew | Ended) else veil

    def hides(self, event: Event) -> bool:
        """Say whether an event is about anyone who is unknown, as their hiding itself is.

        A heading is about whoever it names first, so that a known fighter's turn keeps its own.
        """
        if not self.unknown:
            return False
        return not self.unknown.isdisjoint(_involved(event)[: 1 if is_heading(event) else None])

    def is_known_heading(self, event: Event) -> bool:
        """Say whether an event heads what a known fighter does."""
        return is_heading(event) and bool(_involved(event)) and not self.hides(event)

    def follows_from(self, event: Event, heading: Event) -> bool:
        """Say whether an event is the doing of the unknown fighter whose heading it is under."""
        match event:
            case Wounded(wound) if wound.hit.source in self.unknown:
                return True
            case Checked(check) if check.against in self.unknown:
                return True
        return not set(_involved(heading)).isdisjoint(_involved(event))

    def covers(self, text: str) -> bool:
        """Say whether some text names anyone who is secret."""
        return bool(self.secret) and not self.secret.isdisjoint(self._name.findall(text))

    def mask(self, text: str) -> str:
        """Drop secret names from lists and suggestions, and elsewhere say "someone"."""
        if not self.covers(text):
            return text
        text = self._name.sub(lambda name: "\0" if name[0] in self.secret else name[0], text)
        text = re.sub(r'; did you mean "\0"\?|, \0', "", text).replace("\0, ", "")
        text = re.sub(r"; (choose from|did you mean one of) \0\??", "", text)
        return text.replace("\0", SOMEONE)

    def scrub(self, data: Any) -> Any:
        """Mask plain data. A value that is only a secret name becomes None."""
        if not self.secret:
            return data
        if isinstance(data, dict):
            return {self.mask(key): self.scrub(value) for key, value in data.items()}
        if isinstance(data, list):
            return [self.scrub(item) for item in data]
        if isinstance(data, str):
            return None if data in self.secret else self.mask(data)
        return data

    @cached_property
    def _name(self) -> re.Pattern[str]:
        names = sorted(self.secret | self.known, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")


def is_heading(event: Event) -> bool:
    """Say whether the lines after an event's are filed under it."""
    match event:
        case Acted(_, action):
            return bool(action.says)
        case Noted():
            return event.heading
    return isinstance(event, Round | Drew | Declared)


def _involved(event: Event) -> list[Fighter]:
    """A wound is about its victim alone, so that one from an unknown hand is still told."""
    values: Iterable[object]
    match event:
        case Wounded(wound):
            return [wound.hit.target]
        case Checked(check):
            return [check.fighter]
        case Noted():
            values = event.values.values()
        case _:
            values = asdict(event, recurse=False).values()
    items = (each for v in values for each in (v if isinstance(v, list | tuple) else [v]))
    return [each for each in items if isinstance(each, Fighter)]


def _keeps_a_secret(event: Event) -> bool:
    return isinstance(event, Hid) or (isinstance(event, Retold) and event.players is not None)


def _after(event: Event, hid: frozenset[Fighter]) -> frozenset[Fighter]:
    if isinstance(event, Hid):
        return hid.union(event.fighters)
    return hid.difference(event.fighters) if isinstance(event, Revealed) else hid


def _names(fighters: Iterable[Fighter]) -> frozenset[str]:
    return frozenset(name for f in fighters for name in (f.name, f.sheet.group, f.side))
