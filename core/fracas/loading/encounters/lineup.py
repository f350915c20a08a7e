"""Everyone in an encounter: from `[[fighter]]` and `[side]` tables to sheets."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

from attrs import define, evolve, field

from fracas import limits
from fracas.engine import Rules
from fracas.engine.fighter import Fighter
from fracas.engine.muster import SheetDice
from fracas.engine.sheets import Sheet
from fracas.errors import InputError, Problem, blamed_on
from fracas.loading.encounters.cautions import cautions_for
from fracas.loading.keys import SIDE_KEYS, unknown_key
from fracas.loading.rosters.damage_types import slips, types_in, types_of_rules
from fracas.loading.rosters.entries import too_many_fighters
from fracas.loading.rosters.groups import Group, GroupReader
from fracas.loading.rosters.orders import TacticsReader, WrittenOrders
from fracas.loading.rosters.power_book import PowerBook
from fracas.loading.rosters.power_check import power_warnings
from fracas.loading.rosters.rolled import RolledHealth
from fracas.loading.rulesets.ruleset import Ruleset, amend, readers_of
from fracas.powers import equip
from fracas.registry.declarations import Read
from fracas.schema.names import fold, fold_keeping_marks, near_miss, quote, unknown
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.structure import Structurer

_ONLY_SIDE = "Players"
_FEW_SIDES = 12


@define
class Lineup:
    ruleset: Ruleset
    side_tables: dict[str, Node]
    """Each `[side.NAME]`, by folded name."""
    distance: int
    powers: PowerBook
    groups: list[Group] = field(factory=list)
    sheets: list[Sheet] = field(factory=list)
    sides: dict[str, str] = field(factory=dict)
    """Each side as it was first spelt, by folded name."""
    names: dict[str, tuple[str, str]] = field(factory=dict)
    """The name and the side of every fighter and group, by folded name."""
    warnings: list[Problem] = field(factory=list)
    cautions: list[str] = field(factory=list)
    """What is left out of each group that could change the result."""
    _unsure: set[str] = field(factory=set)
    """The folded names of those whom the dice for a count may leave out."""

    def add_fighters(self, entries: Sequence[Node], problems: Problems) -> None:
        """Read the fighters of an encounter, and make sheets for those with no problem."""
        self._read_for_tactics(entries)
        reader = self._reader(self.warnings)
        ready: list[tuple[Group, WrittenOrders]] = []
        faulty: list[tuple[Group, WrittenOrders]] = []
        for entry in entries:
            own = Problems()
            with own:
                self.groups.append(group := reader.read(entry, own))
                with own:
                    self._register(group)
                orders = self._orders(group)
                (faulty if own else ready).append((group, orders))
            with problems:
                own.check()
        for group, orders in faulty:
            with problems:
                self._tactics_reader().targets(orders, group.side)
        for group, orders in ready:
            with problems:
                self.sheets += self._sheets(group, orders, group.names())

    def recruit(self, entry: Node, taken: Collection[str], seed: int | str | None) -> list[Sheet]:
        """Sheets for newcomers to a fight under way."""
        group = self.read(entry)
        if group.count_dice:
            count = group.count_dice.dice.throw(Random(seed).random).total
            group = evolve(group, count=count, count_dice=None)
        scratch = evolve(self, sheets=[], sides=dict(self.sides), warnings=[], cautions=[])
        scratch._join_side(group)
        if len(taken) + group.count > limits.FIGHTERS:
            raise too_many_fighters(entry)
        orders = evolve(self._orders(group), arrives=1, surprised=False)
        return scratch._sheets(group, orders, group.further_names(taken))

    def trial(self, entry: Node) -> Lineup:
        """A lineup of one sound table alone, for its warnings and cautions."""
        scratch = evolve(self, sheets=[], sides=dict(self.sides), warnings=[], cautions=[])
        group = scratch._reader(scratch.warnings).read(entry, Problems())
        scratch._join_side(group)
        scratch._sheets(group, self._orders(group), [group.name])
        return evolve(scratch, groups=[group])

    def read(self, entry: Node) -> Group:
        """Read one table without adding it to the lineup."""
        problems = Problems()
        group = self._reader([]).read(entry, problems)
        problems.check()
        return group

    def _reader(self, warnings: list[Problem]) -> GroupReader:
        return GroupReader(
            self.ruleset.table_set.profiles(), self.ruleset.library, warnings, self.powers
        )

    def _tactics_reader(self) -> TacticsReader:
        return TacticsReader(self.ruleset.rules, self.ruleset.library, self.names, self.warnings)

    def _read_for_tactics(self, entries: Iterable[Node]) -> None:
        """Have the ruleset read any stats that the plugins' tactics need."""
        library, structurer = self.ruleset.library, Structurer()
        reads: list[Read] = []
        for table in (*self.side_tables.values(), *entries):
            # Any problem is met again, and reported, when the orders are read in full.
            with Problems():
                keys, _ = table.split(("tactics", "target"))
                for tactic in WrittenOrders.read(keys, library, structurer).advisers:
                    reads += tactic.reads
        for node in structurer.stat_names:
            reads += readers_of(node, [*self.ruleset.table_set.reads, *reads], library)
        self.ruleset = amend(self.ruleset, reads=reads)

    def _register(self, group: Group) -> None:
        self._join_side(group)
        for name in dict.fromkeys([group.name, *group.names()]) if group.name else ():
            key = fold_keeping_marks(name)
            # At the table, a newcomer can take the name of one who did not turn up.
            if key in self.names and not (key in self._unsure and group.node.origin.settled):
                raise group.node.error(
                    f"there are two fighters named {quote(name)}; rename one, or use `count`"
                )
            self.names[key] = name, group.side
            if group.count_dice:
                self._unsure.add(key)
        if len(self.names) > 2 * limits.FIGHTERS:
            raise too_many_fighters(group.node)

    def _join_side(self, group: Group) -> None:
        if "side" not in group.keys:
            if self.ruleset.rules.attack:
                example = next(iter(self.sides.values()), "Heroes")
                raise group.node.error(f"needs a side, such as side = {quote(example)}")
            group.side = _ONLY_SIDE
        if group.side:
            group.side = self.sides.setdefault(fold(group.side), group.side)

    def _orders(self, group: Group) -> WrittenOrders:
        side = self.side_tables.get(fold(group.side))
        keys = (side.split(SIDE_KEYS)[0] if side and side.is_table else {}) | group.keys
        return WrittenOrders.read(
            keys, self.ruleset.library, Structurer(self.ruleset.table_set.rows)
        )

    def _sheets(self, group: Group, orders: WrittenOrders, names: Sequence[str]) -> list[Sheet]:
        if len(self.sheets) + len(names) > limits.FIGHTERS:
            raise too_many_fighters(group.node)
        first_side = group.side == next(iter(self.sides.values()))
        position = 0 if first_side else self.distance
        sheet = Sheet(
            name=group.name,
            side=group.side,
            role=group.role or ("hero" if first_side else "tough"),
            profiles=group.stats,
            position=position if orders.position is None else orders.position,
            harm=group.harm,
            surprised=orders.surprised,
            arrives=orders.arrives,
        )
        rules = self.ruleset.rules
        fighter = rules.new_fighter(sheet, 0)
        self.warnings += map(group.node.problem, _sheet_warnings(rules, fighter))
        self._check_powers(group, sheet)
        self._check_types(group, fighter)
        for table in group.rolled:
            table.check(sheet, rules)
        self.cautions += cautions_for(group, sheet, rules) if names else ()
        own = [each.name for each in (*fighter.carried, *group.powers)]
        for name, mechanic in rules.mechanics if orders.prefer else ():
            with blamed_on(f"{name} failed in own_choices"):
                own += mechanic.own_choices(sheet)
        tactics = self._tactics_reader().tactics(orders, sheet, fighter.full_health, own)
        sheet = evolve(equip(sheet, group.powers), tactics=tactics)
        if tactics.duties:
            from fracas.orders import with_tactics  # Only duties need its rule.

            sheet = with_tactics(sheet, tactics)
        if not (group.count_dice or group.rolled):
            return [evolve(sheet, name=name) for name in names]
        count = group.count_dice.dice if group.count_dice else None
        flee_share = orders.flee_below if orders.flee_is_share else 0
        health = RolledHealth(group.rolled, rules, flee_share) if group.rolled else None
        return [
            evolve(sheet, name=name, dice=SheetDice(count, member, health))
            for member, name in enumerate(names, 1)
        ]

    def _check_powers(self, group: Group, sheet: Sheet) -> None:
        rules, library, problems = self.ruleset.rules, self.ruleset.library, Problems()
        for power in group.powers:
            at = group.keys["powers"].child(power.name, None)
            try:
                self.warnings += map(at.problem, power_warnings(power, sheet, rules, library))
            except InputError as error:
                problems.add(at.problem(str(error)))
        problems.check()

    def _check_types(self, group: Group, fighter: Fighter) -> None:
        types = [kind for weapon in fighter.carried for kind in weapon.damage_types]
        if types := types + types_in(group.powers):
            others = types_in(power for each in self.groups for power in each.powers)
            self.warnings += map(group.node.problem, slips(types, self.settled_types(), others))

    def settled_types(self) -> list[str]:
        """Return the types of damage that the rules and the library know."""
        return [*types_of_rules(self.ruleset.rules), *types_in(self.powers.installed)]

    def check_sides(self, top: Node, problems: Problems) -> None:
        for key, table in self.side_tables.items():
            with problems:
                if not table.is_table:
                    raise table.error("a side's keys go under its name, as in [side.Heroes]")
                for node in table.split(SIDE_KEYS)[1].values():
                    problems.add(node.problem(unknown_key(node.key, SIDE_KEYS)))
                if key not in self.sides:
                    raise table.error(unknown("side", table.key, self.sides.values()))
        present = {group.side for group in self.groups if group.count}
        if not present and not problems:
            problems.add(top.problem("there are no fighters; add [[fighter]] tables"))
        elif len(present) == 1 and "" not in present and self.ruleset.rules.attack:
            message = f"everyone is on the side {quote(present.pop())}; give some another side"
            problems.add(top.problem(message))
        elif unsure := [g for g in self.groups if g.count_dice and not g.count_dice.low]:
            sure = {group.side for group in self.groups if group.count and group not in unsure}
            for group in (each for each in unsure if each.count and each.side not in sure):
                message = f"this can come to 0 and leave nobody on the side {quote(group.side)}"
                problems.add(
                    group.keys["count"].problem(f"{message}; use dice that give 1 or more")
                )
        for one, other in _look_alikes(self.sides):
            message = f"{quote(one)} and {quote(other)} are different sides, and will fight"
            self.warnings.append(top.problem(message))


def _sheet_warnings(rules: Rules, fighter: Fighter) -> list[str]:
    """What the rules find odd about a fighter who can nonetheless fight."""
    warnings = []
    if rules.damage and fighter.health <= 0:
        warnings.append(f"starts with {fighter.health} {rules.damage.health_name}")
    try:
        for _, mechanic in rules.mechanics:
            warnings += mechanic.review(fighter.sheet, rules.tables)
    except Exception as error:
        rules.blame(error)
        raise
    return warnings


def _look_alikes(sides: Mapping[str, str]) -> list[tuple[str, str]]:
    """Sides that may be one side misspelt. Names such as "Team A" and "Team B" are not."""
    if not 2 < len(sides) <= _FEW_SIDES:
        return []
    pairs = combinations(sides.values(), 2)
    return [
        (one, other) for one, other in pairs if one[:-1] != other[:-1] and near_miss(one, [other])
    ]
