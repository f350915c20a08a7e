"""Hits and wounds as hashable values, so that a turn can be put down and taken up again."""

from __future__ import annotations

import operator
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn

import attrs

from fracas.engine.fighter import Fighter
from fracas.engine.records import Action, Times
from fracas.engine.rolls import Roll
from fracas.odds.exact.tracking import Tracked, Untrackable

_AS_THEY_ARE = frozenset({type(None), int, str, Action})
_EQUAL_TO_INTS = frozenset({bool, float, Times})
_SEQUENCES = frozenset({tuple, list})
_MAPPINGS = frozenset({dict, MappingProxyType})


class Unfreezable(Untrackable):
    """A value holds something that cannot be copied with certainty."""


class _Copy(NamedTuple):
    kind: type
    parts: tuple[Any, ...]


@attrs.frozen
class _Same:
    """Something that never changes. Rules tell equal weapons apart, so this does too."""

    value: object = attrs.field(eq=id)


class _Forgotten:
    """Stands for a hit's roll or a wound's working, which would keep equal ones from merging."""

    def _refuse(self, *_: object) -> NoReturn:
        raise Untrackable

    __getattr__ = __bool__ = __getitem__ = __iter__ = __len__ = _refuse


FORGOTTEN: Any = _Forgotten()


def freeze(value: Any) -> Any:
    """Return a hashable value from which `thaw` makes a copy."""
    kind: Any = type(value)
    if kind in _AS_THEY_ARE or value is FORGOTTEN:
        return value
    if kind in _EQUAL_TO_INTS:
        return _Copy(kind, (value,))
    if kind in _SEQUENCES:
        return _Copy(kind, tuple(map(freeze, value)))
    if kind in _MAPPINGS:
        return _Copy(dict, tuple(map(freeze, value.items())))
    if kind is Tracked:
        return operator.index(value)
    if issubclass(kind, Fighter):
        return value
    if attrs.has(kind):
        if kind.__hash__ is not None:
            return _Same(value)
        return _Copy(kind, tuple([freeze(getattr(value, name)) for name in _fields(kind)]))
    if issubclass(kind, Roll):
        return FORGOTTEN
    raise Unfreezable


def thaw(frozen: Any) -> Any:
    if type(frozen) is not _Copy:
        return frozen.value if type(frozen) is _Same else frozen
    kind, parts = frozen
    if kind in _EQUAL_TO_INTS:
        return parts[0]
    if kind in _SEQUENCES or kind is dict:
        return kind(map(thaw, parts))
    value: object = object.__new__(kind)
    for name, part in zip(_fields(kind), parts, strict=True):
        object.__setattr__(value, name, thaw(part))
    return value


@cache
def _fields(kind: type) -> tuple[str, ...]:
    return tuple(attrs.fields_dict(kind))
