"""How a side or a fighter starts the fight, and what they mean to do in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING

from attrs import define, field

from fracas import limits
from fracas.engine import Rules, actions
from fracas.engine.mechanics import Tactic
from fracas.engine.rules import check_mechanic
from fracas.engine.sheets import Sheet
from fracas.engine.tactics import Tactics
from fracas.engine.targeting import PICKS, RANDOM, SORTS
from fracas.errors import Problem, blamed_on
from fracas.loading.rulesets.layers import Use
from fracas.registry import declarations
from fracas.registry.library import Library
from fracas.schema.names import find, key_in, near_miss, quote, unknown
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.scalars import (
    is_number,
    read_between,
    read_bool,
    read_float,
    read_int,
    read_name,
)
from fracas.schema.structure import Structurer

if TYPE_CHECKING:
    from fracas.orders import Duty

_PERCENTAGE = re.compile(r"(.+?)\s*%")


@define
class WrittenOrders:
    """The keys that a side and a fighter both take, read as far as they can be with no sheets."""

    targets: list[Node] = field(factory=list)
    prefer: list[Node] = field(factory=list)
    prefer_when_hurt: list[Node] = field(factory=list)
    guard: Node | None = None
    hold_line: bool = False
    keep_distance: int = 0
    morale: list[Node] = field(factory=list)
    flee_below: float = 0
    flee_is_share: bool = False
    advisers: list[Tactic] = field(factory=list)
    surprised: bool = False
    arrives: int = 1
    position: int | None = None

    @classmethod
    def read(
        cls, keys: Mapping[str, Node], library: Library, structurer: Structurer
    ) -> WrittenOrders:
        orders = cls()
        problems = Problems()
        for key, node in keys.items():
            with problems:
                orders._set(key, node, library, structurer)
        problems.check()
        return orders

    def _set(self, key: str, node: Node, library: Library, structurer: Structurer) -> None:
        if key == "tactics" or (key == "target" and _is_plugin_tactic(node, library)):
            for item in node.items():
                name, tactic = Use.read(item).build(Tactic, library, structurer)  # type: ignore[type-abstract]
                check_mechanic(name, tactic)
                self.advisers.append(tactic)
        elif key == "target":
            self.targets = [item.holding(read_name(item)) for item in node.items()]
        elif key in ("prefer", "prefer_when_hurt"):
            setattr(self, key, [*map(node.holding, structurer.read(tuple[str, ...], node))])
        elif key == "guard":
            self.guard = node.holding(read_name(node))
        elif key == "hold_line":
            self.hold_line = read_bool(node)
        elif key == "keep_distance":
            self.keep_distance = read_between(node, 0, limits.NUMBER)
        elif key == "morale":
            self.morale = [*map(_breaking_point, node.items())]
        elif key == "flee_below":
            self._set_flee_below(node)
        elif key == "surprised":
            self.surprised = read_bool(node)
        elif key == "arrives":
            self.arrives = read_between(node, 1, limits.ROUNDS)
        elif key == "position":
            self.position = read_int(node)

    def _set_flee_below(self, node: Node) -> None:
        if (share := _percentage(node)) is not None:
            self.flee_below, self.flee_is_share = share, True
        elif not is_number(node.value) or (health := read_float(node)) < 0 or health != int(health):
            raise node.expected('an amount of health, or a share such as "25%"')
        else:
            self.flee_below = health


@define
class TacticsReader:
    """Turns orders into tactics, once it is known who is in the fight."""

    rules: Rules
    library: Library
    sides: Mapping[str, tuple[str, str]]
    """The name and the side of every fighter and group, by folded name."""
    warnings: list[Problem]

    def tactics(
        self, orders: WrittenOrders, sheet: Sheet, health: int, weapons: Sequence[str]
    ) -> Tactics:
        problems = Problems()
        targets, duties = [RANDOM], []
        prefer: list[str] = []
        when_hurt: list[str] = []
        with problems:
            targets = self.targets(orders, sheet.side)
        with problems:
            duties = [*self._duties(orders, sheet)]
        for names, nodes in ((prefer, orders.prefer), (when_hurt, orders.prefer_when_hurt)):
            for node in nodes:
                with problems:
                    names.append(self._preference(node, weapons))
        problems.check()
        flee_below = orders.flee_below * health / 100 if orders.flee_is_share else orders.flee_below
        return Tactics(
            targets[0],
            tuple(prefer),
            ceil(flee_below),
            tuple(orders.advisers),
            then=tuple(targets[1:]),
            prefer_when_hurt=tuple(when_hurt),
            duties=tuple(duties),
        )

    def targets(self, orders: WrittenOrders, side: str) -> list[str]:
        targets = [self._target(node, side) for node in orders.targets]
        for target, node in zip(targets, orders.targets[1:], strict=False):
            if target == RANDOM or target in PICKS:
                raise node.error(f"nothing can follow {quote(target)}, which settles on one foe")
        return targets or [RANDOM]

    def _target(self, node: Node, side: str) -> str:
        name, theirs = self.sides.get(key_in(self.sides, node.value), ("", side))
        if policy := find(node.value, (RANDOM, *PICKS)):
            if theirs != side:
                message = f"this is taken as the tactic, not as the foe {quote(name)}; rename them"
                self.warnings.append(node.problem(message))
            return policy
        if theirs != side:
            return name
        if policy := find(node.value, SORTS):
            return policy
        if name:
            raise node.error(f"{quote(name)} is on the same side; name a foe")
        foes = (name for name, theirs in self.sides.values() if theirs != side)
        raise node.error(unknown("target", node.value, [RANDOM, *PICKS, *SORTS, *foes]))

    def _duties(self, orders: WrittenOrders, sheet: Sheet) -> Iterator[Duty]:
        if not (orders.morale or orders.keep_distance or orders.guard or orders.hold_line):
            return  # Most fights have none, and start sooner without the import.
        from fracas.orders import Guard, HoldLine, KeepDistance, Morale

        for node in orders.morale:
            if isinstance(node.value, float):
                yield Morale(share=node.value)
            else:
                yield Morale(
                    leader=self._ally(node, sheet.side, '; or give a share, such as "50%"')
                )
        if orders.keep_distance:
            yield KeepDistance(orders.keep_distance)
        # A whole side can be told to guard one of its number.
        if orders.guard and (ward := self._ally(orders.guard, sheet.side)) != sheet.group:
            yield Guard(ward)
        if orders.hold_line:
            yield HoldLine()

    def _ally(self, node: Node, side: str, or_else: str = "") -> str:
        name, theirs = self.sides.get(key_in(self.sides, node.value), ("", side))
        if theirs != side:
            raise node.error(f"{quote(name)} is on another side; name an ally")
        if not name:
            allies = (name for name, theirs in self.sides.values() if theirs == side)
            message = unknown("ally", node.value, allies)
            raise node.error(message if message.endswith("?") else message + or_else)
        return name

    def _preference(self, node: Node, weapons: Iterable[str]) -> str:
        name = str(node.value)
        question, _, option = map(str.strip, name.rpartition(":"))
        known = [*declared_choices(self.rules), *weapons]
        if found := find(name, known):
            return found
        if question and option:  # No rule lists its questions, and some list no options.
            if (guess := near_miss(option, known)) and not find(option, known):
                self.warnings.append(node.problem(unknown("choice", option, [guess])))
            return f"{question}: {find(option, known) or option}"
        if near_miss(name, known) and not declarations.is_choice(self.library, name):
            raise node.error(unknown("choice", name, known))
        self.warnings.append(node.problem(f"this ruleset offers no {quote(name)}"))
        return name


def declared_choices(rules: Rules) -> list[str]:
    """The names of the actions and options that these rules say they offer."""
    offered: list[str] = []
    for label, mechanic in rules.mechanics:
        with blamed_on(f"{label} failed in more_choices"):
            offered += [*mechanic.choices, *mechanic.more_choices(rules.tables)]
    return [*offered, *actions.NAMES]


def _percentage(node: Node) -> float | None:
    if not (isinstance(node.value, str) and (match := _PERCENTAGE.fullmatch(node.value.strip()))):
        return None
    if not 0 <= (share := read_float(node.holding(match[1]))) <= 100:
        raise node.expected("a share from 0% to 100%")
    return share


def _breaking_point(node: Node) -> Node:
    """The same node, holding the share of a side or the name of a leader."""
    if share := _percentage(node):
        return node.holding(share / 100)
    if share == 0 or not isinstance(node.value, str):
        raise node.expected(
            'the share of the side whose loss breaks it, such as "50%", or a leader'
        )
    return node.holding(read_name(node))


def _is_plugin_tactic(node: Node, library: Library) -> bool:
    if node.is_table or node.is_list:
        return node.is_table
    prefix, dot, name = read_name(node).partition(".")
    return bool(dot) and not name.startswith(" ") and library.has_plugin(prefix)
