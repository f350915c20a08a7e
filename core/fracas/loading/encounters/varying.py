"""Changing a number or the orders in an encounter, to see what difference it makes."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from attrs import evolve

from fracas.engine.mechanics import HouseRule
from fracas.errors import InputError
from fracas.loading.encounters.lineup import Lineup
from fracas.loading.keys import SLOTS
from fracas.loading.rosters.groups import Group
from fracas.loading.rulesets.ruleset import Ruleset, restore_ruleset
from fracas.schema.fields import fields_of
from fracas.schema.names import (
    changes_a_number,
    find,
    find_key,
    fold,
    listing,
    not_the_same,
    quote,
    unknown,
)
from fracas.schema.node import Node
from fracas.text import printable

_ORDERS = ("flee_below", "arrives", "position")
_NUMBERS = ("count", "harm", *_ORDERS)


def varied(lineup: Lineup, data: dict[str, Any], path: str, value: object) -> dict[str, Any]:
    """Set what `path` names in `data`, which holds the lineup's fighters and sides."""
    if fold(path) == "distance":
        return data | {"distance": value}
    parts = path.split(".")
    # A name can hold dots, as "St. George" does, so try the longest first.
    for cut in range(len(parts) - 1, 0, -1):
        name, keys = fold(".".join(parts[:cut])), parts[cut:]
        for group, entry in zip(lineup.groups, data["fighter"], strict=True):
            if fold(group.name) == name:
                _put(entry, _full_path(group, keys), value)
                return data
        if name in lineup.sides and len(keys) == 1 and (key := find_key(keys[0], _ORDERS)):
            _put(data["side"], [lineup.sides[name], key], value)
            return data
    if len(parts) == 1:
        raise InputError(f"say whose {quote(path)} to vary, as in {lineup.groups[-1].name}.count")
    raise InputError(unknown("fighter", parts[0], (group.name for group in lineup.groups)))


def varied_ruleset(lineup: Lineup, path: str, value: object) -> Ruleset | None:
    """Set an option or a table's value, if `path` names one and no fighter or side."""
    parts, data = path.split("."), lineup.ruleset.data
    starts = {fold(".".join(parts[:cut])) for cut in range(1, len(parts))}
    if starts & {*lineup.sides, *(fold(group.name) for group in lineup.groups)}:
        return None
    top = find_key(parts[0], (*SLOTS, "tables"))
    if top and parts[1:]:
        place, keys = data.get(top, {}), parts[1:]
    else:
        keys = parts[1:] if find_key(parts[0], ("house_rules",)) else parts
        if (place := _house_rule(lineup.ruleset, data, keys)) is None:
            return None
        keys = keys[2:]
    *parents, last = keys
    for parent in parents:
        key = _existing(place, parent, path)
        if top == "tables" and isinstance(place, dict):
            place[key] = _spelt_out(place[key], place)
        place = place[key]
    place[_existing(place, last, path)] = value
    with naming_the_value(path, value):
        return restore_ruleset(Node(data), lineup.ruleset.library)


@contextmanager
def naming_the_value(path: str, value: object) -> Iterator[None]:
    """Have any refusal say which of the values tried brought it about."""
    try:
        yield
    except InputError as error:
        shown = str(value).lower() if isinstance(value, bool) else value
        cause = printable(f"with {path} = {shown}")
        problems = (evolve(each, message=f"{cause}, {each.message}") for each in error.problems)
        raise type(error)(problems) from None


def _house_rule(ruleset: Ruleset, data: dict[str, Any], keys: list[str]) -> Any:
    """The options in `data` of the house rule that `keys` start with, or None if they name none."""
    written, rules = ".".join(keys[:2]), {rule["use"]: rule for rule in data["house_rules"]}
    if name := find(written, rules):
        if not keys[2:]:
            options = listing(key for key in rules[name] if key != "use")
            advice = f"name one of its options: {options}" if options else "it has no options"
            raise InputError(f"{name} is a house rule; {advice}")
        return rules[name]
    if not keys[1:] or not ruleset.library.has_plugin(keys[0]):
        return None
    try:
        name, _ = ruleset.library.mechanic(Node(written), HouseRule)
    except InputError:
        if keys[2:]:
            raise
        return None  # More likely a stat with no fighter's name, such as troika.skill.
    raise InputError(f"the house rule {name} is not in force; add --house-rule {name}")


def _spelt_out(row: Any, rows: Mapping[str, Any]) -> Any:
    """A row with its own copy of all that it takes from the one that it is `like`."""
    own = row if isinstance(row, dict) else {"like": row}
    like = own.get(find("like", own) or "like")
    if not isinstance(like, str) or not (name := find(like, rows)):
        return row
    others = {key: each for key, each in rows.items() if each is not row}
    base = _spelt_out(rows[name], others)
    if not isinstance(base, dict):
        return row
    return Node(own).over(Node(deepcopy(base))).plain()


def _existing(place: object, key: str, path: str) -> Any:
    """The key of a table that some text names, or the index in a list, counted from 1."""
    if isinstance(place, list):
        if not (key.isdecimal() and 1 <= int(key) <= len(place)):
            raise InputError(f"{path}: {quote(key)} should be a place from 1 to {len(place)}")
        return int(key) - 1
    if not isinstance(place, dict):
        whole = f"what comes before it is the one value {quote(str(place))}, so vary that"
        raise InputError(f"{path}: unknown key {quote(key)}; {whole}")
    known = [each for each in place if each != "use"]
    if found := find(key, known):
        return found
    raise InputError(f"{path}: {unknown('key', key, known)}")


def put_orders(
    lineup: Lineup,
    data: MutableMapping[str, Any],
    orders: Mapping[str, Any],
    new_table: Callable[[], Any],
) -> None:
    """Write orders into an encounter's data. A side's replace those of its own fighters."""
    listed = data[find_key("fighter", data) or "fighter"]
    tables = dict(zip((group.name for group in lineup.groups), listed, strict=True))
    for name, keys in orders.get("side", {}).items():
        if (side := lineup.sides.get(fold(name))) is None:
            raise InputError(unknown("side", name, lineup.sides.values()))
        sides = data.setdefault(find_key("side", data) or "side", new_table())
        _replace(sides.setdefault(find(side, sides) or side, new_table()), keys)
        for table in (tables[group.name] for group in lineup.groups if group.side == side):
            for key in filter(None, [find_key(key, table) for key in keys]):
                del table[key]
    for entry in orders.get("fighter", ()):
        keys = dict(entry)
        if (group := find(name := keys.pop("name", ""), tables)) is None:
            raise InputError(unknown("fighter", name, tables))
        _replace(tables[group], keys)


def _replace(table: MutableMapping[str, Any], keys: Mapping[str, Any]) -> None:
    for key, value in keys.items():
        table[find_key(key, table) or key] = value


def restated(group: Group, stat: str, value: object) -> dict[str, Any]:
    """Return a group's table with one stat changed."""
    table = group.plain()
    _put(table, _full_path(group, stat.split("."), numbers=()), value)
    return table


def _full_path(group: Group, keys: list[str], numbers: tuple[str, ...] = _NUMBERS) -> list[str]:
    """The keys from the top of a fighter's table, where the profile may have been left out."""
    first, *rest = keys
    if not rest and (key := find_key(first, numbers)):
        return [key]
    classes = list(group.stats)
    if rest and (profile := find(first, (cls.profile for cls in classes))):
        classes = [cls for cls in classes if cls.profile == profile]
        first, *rest = rest
    fields = {key: field for cls in classes for key, field in fields_of(cls).items()}
    if not rest and (key := find_key(first, fields)) and changes_a_number(first, key):
        raise InputError(f"{group.name}: {not_the_same(first, key, fields[key].help)}")
    found = {cls.profile: key for cls in classes if (key := find(first, fields_of(cls)))}
    found = found or {
        cls.profile: key for cls in classes if (key := find_key(first, fields_of(cls)))
    }
    found = found or {
        cls.profile: first
        for cls in classes
        if cls.open_field and (cls.profile in map(fold, keys) or _has_open(group, cls, first))
    }
    if not found:
        known = [*numbers, *(key for cls in classes for key in fields_of(cls))]
        raise InputError(f"{group.name}: {unknown('stat', first, known)}")
    if len(found) > 1:
        choices = listing(f"{group.name}.{profile}.{key}" for profile, key in found.items())
        raise InputError(f"{quote(first)} is in several profiles; choose from {choices}")
    return [*found.popitem(), *rest]


def _has_open(group: Group, cls: Any, key: str) -> bool:
    return bool(find(key, getattr(group.stats[cls], cls.open_field)))


def _put(table: dict[str, Any], keys: list[str], value: object) -> None:
    *parents, last = keys
    for parent in parents:
        key = find(parent, table) or parent
        if isinstance(table.setdefault(key, {}), str):
            table[key] = {"like": table[key]}
        table = table[key]
        if isinstance(table, list):
            advice = "if it names rows of the ruleset's tables, vary those by their own path"
            raise InputError(f"{quote(parent)} is a list, and cannot be varied in part; {advice}")
        if not isinstance(table, dict):
            raise InputError(f"{quote(parent)} is not a table, so it has no {quote(last)} to vary")
    table[find(last, table) or last] = value
