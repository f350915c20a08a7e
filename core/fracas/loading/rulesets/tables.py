"""A ruleset's `[tables]` and `[tiers]`, for the profiles that its mechanics read."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from attrs import define, field

from fracas.engine.sheets import Row, Stats, Tables
from fracas.errors import PluginError
from fracas.loading.rulesets.layers import Layer, Layers
from fracas.loading.rulesets.profiles import Profile
from fracas.registry import declarations
from fracas.registry.declarations import Read, of_profile
from fracas.registry.library import Library
from fracas.schema.fields import fields_of
from fracas.schema.files import read_toml
from fracas.schema.names import find, fold, unknown
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.structure import Structurer, row_type


@define
class TableSet:
    """The tables and tiers of one ruleset, over those that it borrows from their home."""

    reads: Sequence[Read]
    library: Library
    tables: dict[str, dict[str, Node]] = field(factory=dict)
    """By profile, then by the name of the table."""
    tiers: dict[str, dict[str, Node]] = field(factory=dict)
    """By profile, then by the folded name of the tier."""
    rows: dict[type[Row], dict[str, Node]] = field(factory=dict)

    @classmethod
    def read(
        cls, layers: Layers, reads: Sequence[Read], library: Library, settled: Collection[str] = ()
    ) -> TableSet:
        """`settled` names the profiles that have already borrowed all that they need."""
        table_set = cls(reads, library)
        problems = Problems()
        names = dict.fromkeys(each.profile for each in reads)
        with problems:
            table_set._check_profiles(layers, names, problems)
            for name in names:
                homes = [] if name in settled else table_set._homes(name, layers)
                table_set._add(name, Layers([*homes, *layers.layers]))
        problems.check()
        return table_set

    def profiles(self) -> list[Profile]:
        structurer = Structurer(self.rows)
        return [
            Profile(name, classes, tiers, structurer, self.library)
            for name, tiers in self.tiers.items()
            if (classes := of_profile(self.reads, Stats, name))
        ]

    def build(self) -> dict[type[Tables], Tables]:
        """Check every table and tier, and make the `Tables` that the mechanics read."""
        problems = Problems()
        structurer = Structurer(self.rows)
        built = {}
        for profile, entries in self.tables.items():
            for cls in of_profile(self.reads, Tables, profile):
                file = next((each.file for each in entries.values()), "")
                with problems:
                    built[cls] = structurer.build(cls, entries, Node({}, file, f"tables.{profile}"))
        for each in self.profiles():
            for tier in each.tiers.values():
                with problems:
                    each.check_tier(tier)
        problems.check()
        return built

    def plain(self) -> dict[str, Any]:
        tiers: dict[str, dict[str, Any]] = {}
        for profile in self.profiles():
            for name, tier in profile.tiers.items():
                tiers.setdefault(name, {})[profile.name] = profile.plain(tier)
        tables = {
            profile: {name: table.plain() for name, table in entries.items()}
            for profile, entries in self.tables.items()
        }
        return {"tables": tables, "tiers": tiers}

    def _homes(self, profile: str, own: Layers) -> list[Layer]:
        paths: list[Path] = []
        for cls in {each.home: each for each in self.reads if each.profile == profile}.values():
            if not cls.home:
                continue
            if not (home := find(cls.home, self.library.rulesets)):
                raise PluginError(
                    f"{cls.__module__}.{cls.__qualname__} has its home in the ruleset "
                    f"{cls.home!r}, which is not installed"
                )
            paths.insert(0, self.library.rulesets[home])
        if len(paths) == 1 and own.extend(paths[0]):
            return []  # Laying a file over itself would only double the work.
        homes = (Layers.read(read_toml(path), self.library, Problems()) for path in paths)
        return [layer for each in homes for layer in each.layers]

    def _add(self, profile: str, layers: Layers) -> None:
        tiers = layers.merged("tiers").entries().items()
        by_tier = {name: tier.entries().get(fold(profile)) for name, tier in tiers}
        self.tiers[profile] = {name: stats for name, stats in by_tier.items() if stats}

        classes = of_profile(self.reads, Tables, profile)
        keys = {name: key for cls in classes for name, key in fields_of(cls).items()}
        given = layers.merged("tables").entries().get(fold(profile), Node({}))
        self.tables[profile], others = given.split(keys)
        for name, table in self.tables[profile].items():
            if kind := row_type(keys[name].type):
                self.rows.setdefault(kind, {}).update(table.entries())
        problems = Problems()
        for node in others.values():
            if not declarations.declares(self.library, Tables, profile, node.key):
                problems.add(node.problem(unknown("table", node.key, keys)))
        problems.check()

    def _check_profiles(self, layers: Layers, read: Collection[str], problems: Problems) -> None:
        tiers = layers.merged("tiers").entries().values()
        for table in (layers.merged("tables"), *tiers):
            for node in table.entries().values():
                if not (find(node.key, read) or declarations.is_profile(self.library, node.key)):
                    known = [*read, *declarations.profiles(self.library)]
                    problems.add(node.problem(unknown("profile", node.key, known)))
