"""The `[powers]` that fighters can name, and reading the ones that a fighter lists."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import attrs

from fracas.engine import actions
from fracas.errors import Problem
from fracas.loading.keys import PLAIN_TEXT, SPREADSHEETS
from fracas.powers import Power
from fracas.registry.library import Library
from fracas.schema.fields import to_plain
from fracas.schema.files import read_toml
from fracas.schema.names import find, fold, near_miss, quote
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.structure import Structurer


@attrs.define
class PowerBook:
    """The `[powers]` tables of some files, over the installed ones. A later file's win."""

    library: Library
    tables: list[Node] = attrs.Factory(list)

    @cached_property
    def _rows(self) -> dict[str, Node]:
        rows = dict(self._installed)
        for table in self.tables:
            rows |= table.entries()
        return rows

    @cached_property
    def _installed(self) -> dict[str, Node]:
        tables = (read_toml(path).entries()["powers"] for path in self.library.power_files)
        return {key: row for table in tables for key, row in table.entries().items()}

    @cached_property
    def installed(self) -> list[Power]:
        """The library's powers, whatever the files put in their place."""
        structurer = Structurer({Power: self._installed})
        return [structurer.read(Power, row.holding(row.key)) for row in self._installed.values()]

    def is_in_a_file(self, name: str) -> bool:
        return any(find(name, table.entries()) for table in self.tables)

    @property
    def names(self) -> list[str]:
        return [row.key for row in self._rows.values()]

    def definitions(self) -> dict[str, Any]:
        """Return the files' own powers as plain data. Raises an InputError for any that is bad."""
        problems, plain = Problems(), {}
        for table in self.tables:
            with problems:
                for row in table.entries().values():
                    with problems:
                        plain[row.key] = as_table(self.read_one(row.holding(row.key)))
        problems.check()
        return plain

    def read_one(self, node: Node) -> Power:
        """Read a power's name, or its table."""
        if node.is_table and not node.entries().keys() & {"name", "like"}:
            raise node.error('a power needs a name, or like = "ANOTHER POWER"')
        power: Power = Structurer({Power: self._rows}).read(Power, node)
        if find(power.name, (*actions.NAMES, actions.FINISH.name)):
            raise node.error(
                f"{quote(power.name)} is a standard action; give the power another name"
            )
        return power

    def read(self, node: Node, warnings: list[Problem]) -> tuple[list[Power], list[str]]:
        """Read a fighter's powers. Also return the words of a spreadsheet's cell that name none."""
        problems, powers, unknown = Problems(), dict[str, Power](), []
        for item in _items(node):
            with problems:
                if _is_remark(item, self.names):
                    unknown.append(str(item.value))
                    warnings.append(
                        item.problem(f"there is no power {quote(unknown[-1])}, so it is ignored")
                    )
                elif (
                    powers.setdefault(fold((power := self.read_one(item)).name), power) is not power
                ):
                    raise item.error(f"there are two powers named {quote(power.name)}; rename one")
        problems.check()
        return list(powers.values()), unknown


def as_table(power: Power) -> dict[str, Any]:
    """Return a power as plain data that needs no other, without the keys that it leaves alone."""
    plain = {name: value for name, value in to_plain(power).items() if value not in ({}, [])}
    defaults = {field.name: field.default for field in attrs.fields(Power)}
    return {name: value for name, value in plain.items() if value != defaults[name]}


def _items(node: Node) -> list[Node]:
    if not isinstance(node.value, str):
        return node.items()
    return [node.holding(name) for name in Structurer().read(tuple[str, ...], node)]


def _is_remark(item: Node, known: Iterable[str]) -> bool:
    """A column headed "powers" may be a GM's own notes, which are no reason to refuse the sheet."""
    in_a_sheet = Path(item.file).suffix.lower() in (*SPREADSHEETS, PLAIN_TEXT)
    in_a_cell = in_a_sheet and isinstance(item.value, str)
    return in_a_cell and not near_miss(item.value, known)
