"""A loaded encounter: sheets under a ruleset, ready to fight any number of times."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from attrs import evolve, field, frozen

from fracas import limits
from fracas.engine import Driver, Fight, check_round_limit, finish
from fracas.engine.carry import in_a_row
from fracas.engine.muster import Muster
from fracas.engine.sheets import Sheet
from fracas.errors import InputError
from fracas.loading.encounters.cautions import loss_notes
from fracas.loading.encounters.lineup import Lineup
from fracas.loading.encounters.varying import (
    naming_the_value,
    put_orders,
    restated,
    varied,
    varied_ruleset,
)
from fracas.loading.rosters.bestiary import Bestiary
from fracas.loading.rosters.damage_types import types_in
from fracas.loading.rosters.entries import fighter_tables, name_of
from fracas.loading.rosters.groups import files_behind, tier_notes
from fracas.loading.rosters.power_book import PowerBook
from fracas.loading.rosters.roster import Roster
from fracas.loading.rulesets.ruleset import Ruleset, restore_ruleset
from fracas.powers import Power
from fracas.registry.library import Library
from fracas.schema.fields import to_plain
from fracas.schema.names import find, fold, fold_keeping_marks, key_in, quote, unknown
from fracas.schema.node import SETTLED, Node
from fracas.schema.problems import Problems
from fracas.schema.scalars import read_between, read_str
from fracas.schema.structure import Structurer

_DATA_KEYS = (
    *("title", "summary", "ruleset", "roster"),
    *("distance", "fighter", "side", "warnings", "notes", "cautions", "powers", "rolled"),
)


@frozen(eq=False)
class Encounter:
    """Who fights whom, under which rules. Make one with `load_encounter`."""

    title: str
    summary: str = field(repr=False)
    sheets: tuple[Sheet, ...] = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)
    """What may be a mistake in the files."""
    notes: tuple[str, ...] = field(repr=False)
    """What was assumed, such as stats taken from a tier."""
    _lineup: Lineup = field(repr=False)
    _roster: Roster | None = field(default=None, repr=False)
    cautions: tuple[str, ...] = field(default=(), repr=False)
    """What is left out that could change the result."""
    _muster: Muster | None = field(default=None, repr=False)

    @property
    def ruleset(self) -> Ruleset:
        """The rules that it is fought under, with any house rules."""
        return self._lineup.ruleset

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the sides, in the order listed."""
        return tuple(dict.fromkeys(sheet.side for sheet in self.sheets))

    @property
    def recruitable(self) -> list[str]:
        """The names that `recruit` takes: those of the groups, the rosters and the bestiary."""
        listed = self._roster.entries.values() if self._roster else ()
        names = [*(group.name for group in self._lineup.groups), *map(name_of, listed)]
        known = {fold_keeping_marks(name): name for name in names}
        shipped = Bestiary.of(self.ruleset).names
        return [*known.values(), *(n for n in shipped if fold_keeping_marks(n) not in known)]

    @property
    def power_names(self) -> list[str]:
        """The names that `power` takes: the fighters', the files', the game's and the library's."""
        own = (power.name for group in self._lineup.groups for power in group.powers)
        spells = (name for name, power in self._spells.items() if power)
        names = (*self._lineup.powers.names, *spells, *own)
        return list({fold(name): name for name in names}.values())

    @property
    def spell_names(self) -> list[str]:
        """The names of the game's own spells, whether or not `power` takes them."""
        return [*self._spells]

    @property
    def damage_types(self) -> list[str]:
        """The types of damage that the rules, the library and the fighters' powers know."""
        own = types_in(power for group in self._lineup.groups for power in group.powers)
        return list(dict.fromkeys((*self._lineup.settled_types(), *own)))

    @property
    def _spells(self) -> dict[str, Power | None]:
        rules = self.ruleset.rules
        tables = (mechanic.spell_powers(rules.tables) for _, mechanic in rules.mechanics)
        return {name: power for table in tables for name, power in table.items()}

    def power(self, source: str | Mapping[str, Any]) -> Power:
        """Return the power with this name, or the one that a table describes."""
        own = {fold(each.name): each for group in self._lineup.groups for each in group.powers}
        if isinstance(source, str) and fold(source) in own:
            return own[fold(source)]
        book = self._lineup.powers
        if isinstance(source, str) and (name := find(source, spells := self._spells)):
            if (power := spells[name]) and not book.is_in_a_file(name):
                return power
            if not find(name, book.names):
                raise InputError(
                    f"the spell {quote(name)} is not written as a power, so it cannot be used by "
                    'itself; have a caster cast it, or rule on it with "hit", "mod" or "set"'
                )
        return book.read_one(Node.root(source))

    def start(
        self, driver: Driver | None = None, *, seed: int | None = None, narrate: bool = True
    ) -> Fight:
        """A fresh fight, before its first step."""
        return Fight(self.ruleset.rules, self.sheets, driver or Driver(seed), narrate=narrate)

    def run(self, seed: int | None = None, rounds: int | None = None) -> Fight:
        """A whole fight, or its first `rounds` rounds, with seeded dice and default choices."""
        check_round_limit(rounds)
        fight = self.start(seed=seed)
        finish(fight, rounds)
        return fight

    def as_rolled(self, muster: Muster) -> Encounter:
        """The same encounter with the counts and the health that were rolled for one fight."""
        muster = deepcopy(muster)
        sheets = muster.settle(self.sheets, Driver(0).random)
        return evolve(self, sheets=tuple(sheets), muster=muster)

    def vary(self, path: str, value: float | str) -> Encounter:
        """The same encounter with one thing changed: "Orc.count", "Orc.skill", "distance".

        It can also be an option or a table's value, as `Ruleset.data` has it: "rolling.dice",
        "basic.deadly.times" for a house rule, or "tables.troika.weapons.sword.damage.7".
        """
        data = self._fighter_data()
        if not (ruleset := varied_ruleset(self._lineup, path, value)):
            data = varied(self._lineup, data, path, value)
        with naming_the_value(path, value):
            return self._reread(data, ruleset)

    def with_orders(self, orders: Mapping[str, Any]) -> Encounter:
        """The same encounter with some orders replaced.

        `orders` is shaped like the file: `{"side": {NAME: {...}}, "fighter": [{"name": ...}]}`.
        """
        data = self._fighter_data()
        put_orders(self._lineup, data, orders, dict)
        return self._reread(data)

    def _reread(self, data: dict[str, Any], ruleset: Ruleset | None = None) -> Encounter:
        top = Node(data, origin=self._lineup.groups[0].node.origin)
        lineup = read_lineup(top, top.entries(), ruleset or self.ruleset, Problems())
        encounter = evolve(self, sheets=tuple(lineup.sheets), lineup=lineup)
        return encounter.as_rolled(self._muster) if self._muster else encounter

    def entry(self, source: str | Mapping[str, Any]) -> dict[str, Any]:
        """A `[[fighter]]` table that needs no roster, from a table or a name that `recruit` takes.

        A saved fight keeps this, so that its journal replays whatever the roster holds.
        """
        return self._lineup.read(self._resolve(source)[0]).plain()

    def remarks(self, source: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
        """The `warnings`, `notes` and `cautions` that a newcomer's table adds to those here."""
        table, roster = self._resolve(source)
        trial = self._lineup.trial(table)
        if self._roster:
            roster.left_out |= self._roster.left_out
        lost = roster.losses(files_behind(trial.groups))
        found = {
            "warnings": map(str, [*trial.warnings, *roster.warnings]),
            "notes": [*tier_notes(trial.groups), *loss_notes(lost)],
            "cautions": trial.cautions,
        }
        return {
            kind: tuple(text for text in dict.fromkeys(texts) if text not in getattr(self, kind))
            for kind, texts in found.items()
        }

    def _resolve(self, source: str | Mapping[str, Any]) -> tuple[Node, Roster]:
        roster = Roster(self.ruleset.library, dict(self._roster.entries) if self._roster else {})
        roster.bestiary, roster.ruleset = Bestiary.of(self.ruleset), self.ruleset
        for group in self._lineup.groups:
            one = group.plain() | {"count": 1}
            roster.entries[fold_keeping_marks(group.name)] = Node(
                one, group.node.file, origin=SETTLED
            )
        if isinstance(source, str):
            listed = key_in(roster.entries, source) in roster.entries
            if not listed and not roster.bestiary.find(source):
                raise InputError(unknown("fighter", source, self.recruitable))
            source = {"from": source, "count": 1}
        (table,) = fighter_tables(Node.root([source]))
        return roster.resolve(table), roster

    def with_stat(self, entry: Mapping[str, Any], stat: str, value: object) -> dict[str, Any]:
        """A table from `entry` with one stat changed, such as "skill" or "troika.skill"."""
        return restated(self._lineup.read(Node(dict(entry), origin=SETTLED)), stat, value)

    def with_rolls(self, entry: Mapping[str, Any], totals: Iterable[int]) -> dict[str, Any]:
        """A table from `entry` with these totals in place of any stats that are dice."""
        group, left = self._lineup.read(Node(dict(entry), origin=SETTLED)), iter(totals)
        return dict(entry) | {
            each.profile.name: each.profile.plain(each.holding([next(left) for _ in each.nodes]))
            for each in group.rolled
        }

    def recruit(
        self,
        entry: str | Mapping[str, Any],
        taken: Iterable[str] = (),
        seed: int | str | None = None,
    ) -> list[Sheet]:
        """Sheets for newcomers to a fight under way, with names that are not `taken`.

        `entry` is a `[[fighter]]` table, or the name of a group or of a roster entry, which adds
        one fighter. A table can name either in `from`, to give a `count` or a `side`. A count that
        is dice is rolled from `seed`.
        """
        (table,) = fighter_tables(Node(self.entry(entry), origin=SETTLED))
        return self._lineup.recruit(table, list(taken), seed)

    def to_data(self, *, roster: bool = False) -> dict[str, Any]:
        """Plain data that JSON can hold, with the whole ruleset and every fighter's stats.

        With `roster` it also holds the rosters' entries, so that `Game.add` can use them.
        """
        entries = self._roster.to_data() if roster and self._roster else []
        rolled = {"rolled": to_plain(self._muster)} if self._muster else {}
        return {
            "title": self.title,
            "summary": self.summary,
            "ruleset": self.ruleset.data,
            **self._fighter_data(),
            "warnings": list(self.warnings),
            "notes": list(self.notes),
            "cautions": list(self.cautions),
            **rolled,
        } | ({"roster": entries} if entries else {})

    @classmethod
    def from_data(cls, data: Mapping[str, Any], library: Library | None = None) -> Encounter:
        """The encounter that gave this data. No file is read, and no code is loaded by path."""
        problems = Problems()
        top = Node.root(data, origin=SETTLED)
        keys = top.pick(_DATA_KEYS, problems)
        keys = {key: top.child(key, None) for key in ("title", "summary", "ruleset")} | keys
        ruleset = restore_ruleset(keys["ruleset"], library or Library.default())
        lineup = read_lineup(top, keys, ruleset, problems)
        warnings, notes, cautions = (
            Structurer().read(tuple[str, ...], keys.get(key, Node([])))
            for key in ("warnings", "notes", "cautions")
        )
        title, summary = read_str(keys["title"]), read_str(keys["summary"])
        roster = Roster.from_data(keys.get("roster", Node([])), ruleset.library)
        sheets = tuple(lineup.sheets)
        encounter = cls(title, summary, sheets, warnings, notes, lineup, roster, cautions)
        if "rolled" in keys:
            return encounter.as_rolled(Structurer(verbatim=True).read(Muster, keys["rolled"]))
        return encounter

    def __reduce__(self) -> tuple[Any, ...]:
        return Encounter.from_data, (self.to_data(), self.ruleset.library)

    def _fighter_data(self) -> dict[str, Any]:
        return {
            "distance": self._lineup.distance,
            "fighter": [group.plain() for group in self._lineup.groups],
            "side": {table.key: table.plain() for table in self._lineup.side_tables.values()},
        } | ({"powers": powers} if (powers := self._lineup.powers.definitions()) else {})


def run_in_a_row(
    encounters: Iterable[Encounter],
    seed: int | None = None,
    rounds: int | None = None,
    *,
    after: Iterable[Fight] = (),
    rest: bool = False,
) -> list[Fight]:
    """Run encounters one after another, as far as the first that the party does not win.

    The party carries its wounds from each fight into the next, starting with those of the fights
    in `after`. With `rest`, it rests in between.
    """
    check_round_limit(rounds)
    driver = Driver(seed)
    return list(in_a_row((each.start(driver) for each in encounters), rounds, rest, after))


def read_lineup(
    top: Node,
    keys: Mapping[str, Node],
    ruleset: Ruleset,
    problems: Problems,
    roster: Roster | None = None,
) -> Lineup:
    """Read an encounter's fighters, and raise every problem found so far."""
    lineup = Lineup(ruleset, {}, 0, PowerBook(ruleset.library))
    with problems:
        lineup.distance = (
            read_between(keys["distance"], 0, limits.NUMBER) if "distance" in keys else 0
        )
    with problems:
        lineup.side_tables = keys["side"].entries() if "side" in keys else {}
    entries = []
    tables = fighter_tables(keys["fighter"]) if "fighter" in keys else []
    for table in tables:
        with problems:
            entries.append(roster.resolve(table) if roster else table)
    own = [keys["powers"]] if "powers" in keys else []
    lineup.powers.tables += (*ruleset.powers, *(roster.powers if roster else ()), *own)
    with problems:
        lineup.powers.definitions()
    lineup.add_fighters(entries, problems)
    if len(lineup.groups) == len(tables):
        lineup.check_sides(top, problems)
    problems.check()
    return lineup
