"""Hits and wounds as hashable values, so that a turn can be put down and taken up again."""

from __future__ import annotations

import operator
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn

import attrs

from fracas.engine.fighter import Fighter
from fracas.engine.records import Action, Hit, Times, Wound
from fracas.odds.exact.tracking import Tracked, Untrackable

_AS_THEY_ARE = frozenset({type(None), int, str, Action})
_EQUAL_TO_INTS = frozenset({bool, float, Times})
_SEQUENCES = frozenset({tuple, list})
_MAPPINGS = frozenset({dict, MappingProxyType})
_RECORDS: tuple[type, ...] = (Hit, Wound)


class Unfreezable(Untrackable):
    """A value holds something that cannot be copied with certainty."""


class StartOver(BaseException):
    """A rule needs something that rows had no room for. New rows will have."""


class _Copy(NamedTuple):
    kind: type
    parts: tuple[Any, ...]


@attrs.frozen
class _Same:
    """Something that never changes. Rules tell equal weapons apart, so this does too."""

    value: object = attrs.field(eq=id)


class Freezer:
    """Of a hit or a wound it keeps only the fields that rules read, so that more of them merge.

    It starts with none. Reading another from a thawed one adds it, and raises `StartOver`.
    """

    def __init__(self) -> None:
        self._kept: dict[type, list[str]] = {record: [] for record in _RECORDS}
        self._partial = {record: self._lacking_fields(record) for record in _RECORDS}

    def freeze(self, value: Any) -> Any:
        """Return a hashable value from which `thaw` makes a copy."""
        kind: Any = type(value)
        if kind in _AS_THEY_ARE or issubclass(kind, Fighter):
            return value
        if kind in _EQUAL_TO_INTS:
            return _Copy(kind, (value,))
        if kind in _SEQUENCES:
            return _Copy(kind, tuple(map(self.freeze, value)))
        if kind in _MAPPINGS:
            return _Copy(dict, tuple(map(self.freeze, value.items())))
        if kind is Tracked:
            return operator.index(value)
        if not attrs.has(kind):
            raise Unfreezable
        if kind.__hash__ is not None:
            return _Same(value)
        kind = getattr(kind, "_part_of", kind)
        return _Copy(
            kind, tuple([self.freeze(getattr(value, name)) for name in self._fields(kind)])
        )

    def thaw(self, frozen: Any) -> Any:
        if type(frozen) is not _Copy:
            return frozen.value if type(frozen) is _Same else frozen
        kind, parts = frozen
        if kind in _EQUAL_TO_INTS:
            return parts[0]
        if kind in _SEQUENCES or kind is dict:
            return kind(map(self.thaw, parts))
        value: object = object.__new__(self._partial.get(kind, kind))
        for name, part in zip(self._fields(kind), parts, strict=True):
            object.__setattr__(value, name, self.thaw(part))
        return value

    def _fields(self, kind: type) -> list[str]:
        return self._kept[kind] if kind in self._kept else _all_fields(kind)

    def _lacking_fields(self, record: type) -> type:
        def missing(_: object, name: str) -> NoReturn:
            if name not in _all_fields(record):
                raise AttributeError(name)
            self._kept[record].append(name)
            raise StartOver

        members = {"__slots__": (), "__getattr__": missing, "_part_of": record}
        return type(record.__name__, (record,), members)


@cache
def _all_fields(kind: type) -> list[str]:
    return [*attrs.fields_dict(kind)]
