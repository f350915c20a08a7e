"""Rosters, and the `from` key that draws on them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import Factory, define, field

from fracas import limits
from fracas.errors import InputError, Problem
from fracas.loading.keys import FIGHTER_KEYS, ROSTER_KEYS
from fracas.loading.rosters.bestiary import Bestiary
from fracas.loading.rosters.entries import by_name, fighter_tables, name_of
from fracas.loading.rulesets.ruleset import Ruleset
from fracas.registry.library import Library
from fracas.schema.files import locate, read_bytes, read_toml
from fracas.schema.names import fold, key_in, listing, near_miss, quote, unknown
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.scalars import read_name, read_str

if TYPE_CHECKING:
    from fracas.loading.rosters.sources import Source

_NOT_KEPT = ("name", "from", "notes")
_MAY_BE_A_BLOCK = re.compile(r"\D[\s:=]\d")
_FILE_NAME = re.compile(r"\.[A-Za-z]\w{0,8}$")


@define
class Roster:
    """Fighters that an encounter can draw on by name, and a reader of the files that hold them."""

    library: Library
    entries: dict[str, Node] = field(factory=dict)
    warnings: list[Problem] = field(factory=list)
    left_out: dict[str, list[str]] = field(factory=dict)
    """What importers said of each file that they read."""
    powers: list[Node] = field(factory=list)
    """The `[powers]` tables of the files that it has read."""
    bestiary: Bestiary = Factory(lambda self: Bestiary(self.library), takes_self=True)
    """Where `from` looks when no entry has the name."""
    ruleset: Ruleset | None = None
    """The rules in use, which settle what a plain heading or a stat block means."""
    spreadsheets: set[Path] = field(factory=set, init=False)
    """The files read so far that were spreadsheets."""
    _blocks: dict[tuple[str, str], list[Node]] = field(factory=dict, init=False)
    _files: dict[Path, dict[str, Node]] = field(factory=dict, init=False)

    def add(self, paths: Node) -> None:
        """Add the files that a `roster` key lists. They hide any earlier entries of one name."""
        problems = Problems()
        added: dict[str, Node] = {}
        for item in paths.items():
            with problems:
                for name, entry in self.read(locate(item)).items():
                    if added.setdefault(name, entry) is not entry:
                        message = f"this name is also in {added[name].file}; rename one"
                        problems.add(entry.problem(message))
        self.entries |= added
        problems.check()

    def read(self, path: Path) -> dict[str, Node]:
        """The fighters in a file of any kind, by folded name."""
        if path not in self._files:
            self._files[path] = by_name(self._tables_in(path))
        return self._files[path]

    def take(self, name: Path, content: bytes | str) -> None:
        """Have `read` find this under a name that is no file's. Text is taken for stat blocks."""
        if isinstance(content, bytes):
            self._files[name] = by_name(self._tables_of(name, content))
            return
        source = self._reader(str(name))
        if not (tables := source.blocks(content)):
            raise InputError(Problem(source.no_blocks(), source.file))
        self._files[name], self.left_out[source.file] = by_name(tables), source.notes

    def resolve(self, entry: Node, chain: tuple[Node, ...] = ()) -> Node:
        """A fighter laid over whatever it is `from`."""
        known, stats = entry.split(FIGHTER_KEYS)
        if "from" in known:
            base = self._source(known["from"], known.get("name"), entry)
        elif "name" in known and not (stats or chain or "tier" in known):
            # A name alone can only mean the roster's fighter of that name.
            base = self.entries.get(key_in(self.entries, read_name(known["name"])), entry)
            if base.value is entry.value:
                return entry
        else:
            return entry
        if any(base is each for each in chain) or len(chain) >= limits.EXTENDS_DEPTH:
            raise entry.error(f"`from` goes round in a circle, or over {limits.EXTENDS_DEPTH} deep")
        return entry.over(self.resolve(base, (*chain, base)))

    def losses(self, files: Iterable[str]) -> list[tuple[str, list[str]]]:
        """The name of each of these files that its importer had notes on, with the notes."""
        return [(Path(file).name, notes) for file in files if (notes := self.left_out.get(file))]

    def to_data(self) -> list[dict[str, Any]]:
        """As many entries as a saved fight has room for, as tables that need no other file."""
        import json  # A fight starts sooner without it.

        tables, room = [], limits.SAVED_ROSTER_CHARACTERS
        for entry in self.entries.values():
            # A faulty entry is reported by `check`, and by any encounter that uses it.
            with suppress(InputError):
                known, stats = self.resolve(entry).split(FIGHTER_KEYS)
                table: dict[str, Any] = {"name": name_of(entry)}
                table |= {key: node.plain() for key, node in known.items() if key not in _NOT_KEPT}
                table |= {node.key: node.plain() for node in stats.values()}
                if (room := room - len(json.dumps(table))) < 0:
                    break
                tables.append(table)
        return tables

    @classmethod
    def from_data(cls, tables: Node, library: Library) -> Roster:
        return cls(library, by_name(fighter_tables(tables)))

    def _source(self, source: Node, name: Node | None, asker: Node) -> Node:
        written = read_name(source)
        entry = self.entries.get(key_in(self.entries, written))
        # A roster's entry can be `from` the bestiary's fighter of its own name.
        if entry is None or entry.value is asker.value:
            entry = self.bestiary.find(written) or entry
        if entry:
            return entry
        if not (fighters := by_name(self._printed(source))):
            if "\n" in read_str(source):
                raise source.error(self._reader(source.file).no_blocks())
            if not Path(written).suffix[1:].isalnum():
                # One with stats of its own may be another game's, converted.
                has_stats = asker.split(FIGHTER_KEYS)[1]
                if has_stats and (entry := Bestiary(self.library).find(written)):
                    return entry
                raise source.error(self._not_listed(written))
            fighters = self.read(locate(source))
        if len(fighters) == 1:
            return next(iter(fighters.values()))
        if name and (entry := fighters.get(key_in(fighters, read_name(name)))):
            return entry
        raise source.error(
            f"{quote(written)} holds {len(fighters)} fighters; list it under `roster`, "
            "and name one of them here"
        )

    def _not_listed(self, name: str) -> str:
        if shipped := self.bestiary.names:
            names = [*map(name_of, self.entries.values()), *shipped]
            if series := [each for each in names if _unnumbered(each) == _unnumbered(name)]:
                return f"unknown fighter {quote(name)}; choose from {listing(series)}"
            if self.bestiary.rulesets is not None or near_miss(name, shipped):
                return unknown("fighter", name, names)
        if not self.entries:
            return f'there is no roster to take {quote(name)} from; add roster = "FILE" at the top'
        return unknown("roster entry", name, map(name_of, self.entries.values()))

    def _tables_in(self, path: Path) -> list[Node]:
        if path.suffix.lower() == ".toml":
            problems = Problems()
            top = read_toml(path)
            self.warnings += top.origin.warnings
            keys = top.pick(ROSTER_KEYS, problems)
            problems.check()
            self.powers += [keys["powers"]] if "powers" in keys else []
            return [*map(self._named, fighter_tables(keys["fighter"]))] if "fighter" in keys else []
        return self._tables_of(path, read_bytes(path))

    def _reader(self, file: str) -> Source:
        from fracas.loading.rosters.sources import Source  # A fight starts sooner without it.

        return Source(file, self.library, self.ruleset, self.warnings)

    def _tables_of(self, path: Path, data: bytes) -> list[Node]:
        source = self._reader(str(path))
        tables = source.read(data)
        self.left_out[source.file] = source.notes
        if source.is_spreadsheet:
            self.spreadsheets.add(path)
        return tables

    def _printed(self, source: Node) -> list[Node]:
        """The fighters in a `from` that is itself a stat block."""
        text = read_str(source)
        if not _MAY_BE_A_BLOCK.search(text) or ("\n" not in text and _FILE_NAME.search(text)):
            return []
        if (source.file, text) not in self._blocks:
            reader = self._reader(source.file)
            try:
                self._blocks[source.file, text] = reader.blocks(text)
            except InputError as error:
                raise type(error)(source.problem(e.message) for e in error.problems) from error
            self.left_out.setdefault(source.file, []).extend(reader.notes)
        return self._blocks[source.file, text]

    def _named(self, entry: Node) -> Node:
        """An entry that is `from` a stat block has the block's name, unless it gives its own."""
        with suppress(InputError):  # Any problem is met again when the entry is used.
            known, _ = entry.split(("name", "from"))
            if known.keys() == {"from"} and len(printed := self._printed(known["from"])) == 1:
                return entry.holding({"name": name_of(printed[0]), **entry.value})
        return entry


def _unnumbered(name: str) -> str:
    """What "Level 3 fighter" and "Level 5 fighter" have in common."""
    return re.sub(r"\d+", "#", fold(name))
