"""Finding every problem in a file of any kind, or in a folder of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from attrs import define, field

from fracas.checking.mix_check import mix_warnings
from fracas.checking.stat_sheets import flat_stats, stat_sheet
from fracas.errors import InputError, Problem
from fracas.loading import keys
from fracas.loading.encounters.campaign import CAMPAIGN_FILE, campaign_settings, find_campaign
from fracas.loading.encounters.encounter import Encounter
from fracas.loading.encounters.load import (
    find_encounter,
    is_save,
    read_encounter,
    ruleset_for,
)
from fracas.loading.rosters.entries import fighter_tables
from fracas.loading.rosters.groups import Group, files_behind, tier_notes
from fracas.loading.rosters.power_book import PowerBook
from fracas.loading.rosters.roster import Roster
from fracas.loading.rosters.standalone import read_groups, unknown_stats
from fracas.loading.rulesets.layers import warnings_in
from fracas.loading.rulesets.ruleset import Ruleset, load_ruleset
from fracas.registry.library import Library
from fracas.schema.files import exists, locate, read_text, read_toml
from fracas.schema.names import find, fold
from fracas.schema.node import Node
from fracas.schema.problems import MOST_PROBLEMS, Problems, explained_by, in_file
from fracas.table import Game

FileKind = Literal["file", "encounter", "ruleset", "roster", "campaign", "saved fight"]

_RULESET_ONLY = ("extends", *keys.SLOTS, "tables", "tiers")
_ENCOUNTER_ONLY = ("ruleset", "roster", "house_rules", "distance", "side")


@define
class FileCheck:
    """What checking one file found.

    `problems` stop it from loading, `warnings` may be mistakes, and `notes` say what was assumed.
    `cautions` name what a fight leaves out. `ruleset` and `encounter` are what it loaded as.
    """

    file: str
    kind: FileKind = "file"
    problems: list[Problem] = field(factory=list)
    warnings: list[str] = field(factory=list)
    notes: list[str] = field(factory=list)
    ruleset: Ruleset | None = None
    encounter: Encounter | None = None
    cautions: list[str] = field(factory=list)
    groups: list[Group] = field(factory=list, repr=False)

    @property
    def ok(self) -> bool:
        """Whether it has no problems."""
        return not self.problems

    @property
    def description(self) -> str:
        """What the file is, such as "encounter of 10 fighters under troika"."""
        words: str = self.kind
        if count := len(self.encounter.sheets if self.encounter else self.groups):
            sheets = self.encounter.sheets if self.encounter else ()
            up_to = "up to " if any(each.dice and each.dice.count for each in sheets) else ""
            words += f" of {up_to}{count:,} fighter{'' if count == 1 else 's'}"
        if self.ruleset and self.kind != "ruleset":
            words += f" under {self.ruleset.name}"
        return words

    def to_json(self) -> dict[str, Any]:
        """Return the same as plain data, with each fighter's stats as the rules read them."""
        document = {
            "file": self.file,
            "kind": self.kind,
            "ok": self.ok,
            "problems": [str(each) for each in self.problems],
            "warnings": self.warnings,
            "notes": self.notes,
            "cautions": self.cautions,
            "ruleset": self.ruleset and self.ruleset.name,
        }
        if self.encounter:
            fight = self.encounter.start(seed=0)
            return document | {"fighters": [stat_sheet(fight, each) for each in fight.fighters]}
        fighters = [
            {
                "name": each.name,
                "side": each.side or None,
                "stats": flat_stats(*each.stats.values()),
            }
            for each in self.groups
        ]
        return document | {"fighters": fighters} if fighters else document


def check_files(
    *sources: str | Path, ruleset: str | None = None, library: Library | None = None
) -> list[FileCheck]:
    """Check files of any kind, folders of them, or installed samples and rulesets.

    With `ruleset`, encounters and rosters are checked under it in place of their own. A file's
    problems are returned, not raised.
    """
    checker = FileChecker(library or Library.default(), ruleset)
    return [result for source in sources for result in checker.check(str(source))]


def file_kind(path: str | Path, library: Library | None = None) -> FileKind:
    """Say what a file is meant as, without loading it. One that is not for Fracas is a "file".

    That is "encounter", "ruleset", "roster", "campaign" or "saved fight". It may still be faulty.
    """
    path = Path(path)
    if _may_be_ours(path):
        with suppress(InputError):
            return _kind_of(path)
        return "encounter"
    if path.suffix.lower() == ".json":
        with suppress(InputError):
            if '"fracas saved fight"' in read_text(path)[:100]:
                return "saved fight"
        return "file"
    return "roster" if FileChecker(library or Library.default())._is_sheet(path) else "file"


@define
class FileChecker:
    library: Library
    ruleset: str | None = None
    """A ruleset to check everything under, in place of the files' own."""

    def check(self, source: str) -> Iterator[FileCheck]:
        """Check a file, a folder, or an installed sample or ruleset."""
        if is_save(path := Path(source)):
            yield self._file(path, source, "saved fight")
            return
        if exists(path) and path.is_dir():
            yield from self._folder(path)
            return
        if not exists(path) and (name := find(source, self.library.rulesets)):
            path = self.library.rulesets[name]
            if sample := find(source, self.library.samples):
                yield self._file(self.library.samples[sample], source)
            yield self._file(path, source)
            return
        try:
            path = find_encounter(source, self.library)
        except InputError as error:
            yield FileCheck(source, problems=list(error.problems))
            return
        yield self._file(path, source)
        if path.name == CAMPAIGN_FILE:
            yield from (self._file(each, kind="roster") for each in _rosters_named(path))

    def _folder(self, folder: Path) -> Iterator[FileCheck]:
        """Our TOML files in and under a folder, with the rosters that they name.

        In a folder that has none, every spreadsheet and character sheet is taken for a roster.
        """
        paths = [each for each in sorted(_files(folder)) if _may_be_ours(each)]
        paths.sort(key=lambda each: each.name != CAMPAIGN_FILE)
        rosters = {each.resolve(): each for path in paths for each in _rosters_named(path)}
        if not paths:
            rosters = {each: each for each in sorted(_files(folder)) if self._is_sheet(each)}
        if not paths and not rosters:
            problem = Problem("there are no encounters, rulesets or rosters here", str(folder))
            yield FileCheck(str(folder), problems=[problem])
        yield from (self._file(each, kind="roster") for each in rosters.values())
        yield from (self._file(each) for each in paths if each.resolve() not in rosters)

    def _is_sheet(self, path: Path) -> bool:
        return path.suffix.lower() in keys.SPREADSHEETS or bool(self.library.importer(path.suffix))

    def _file(self, path: Path, label: str = "", kind: FileKind | None = None) -> FileCheck:
        result = FileCheck(label or str(path))
        try:
            result.kind = kind or _kind_of(path)
            if result.kind == "encounter":
                self._encounter(path, result)
            elif result.kind == "ruleset":
                result.ruleset = load_ruleset(path, library=self.library)
                result.warnings += map(str, result.ruleset.warnings)
                result.warnings += mix_warnings(result.ruleset)
                result.notes += result.ruleset.notes
                PowerBook(self.library, result.ruleset.powers).definitions()
            elif result.kind == "saved fight":
                game = Game.load(path, self.library)
                result.ruleset = game.encounter.ruleset
                result.warnings += [*game.warnings, *game.encounter.warnings]
            elif result.kind == "campaign":
                result.ruleset, roster = self._campaign(path.parent)
                result.warnings += map(str, roster.warnings)
            else:
                self._roster(path, result)
        except InputError as error:
            result.problems = in_file(result.file, error.problems)
        result.warnings = list(dict.fromkeys(result.warnings))
        return result

    def _encounter(self, path: Path, result: FileCheck) -> None:
        encounter, result.notes = read_encounter(path, self.ruleset, (), self.library)
        result.encounter, result.ruleset = encounter, encounter.ruleset
        result.cautions += encounter.cautions
        result.warnings += [*encounter.warnings, *mix_warnings(encounter.ruleset, encounter.sheets)]
        # Loading passes over the stats for other games, but a slip there will matter one day.
        for entry in fighter_tables(Node(encounter.to_data()["fighter"], str(path))):
            for name, table in entry.split(keys.FIGHTER_KEYS)[1].items():
                if not find(name, encounter.ruleset.table_set.tiers):
                    slips = islice(unknown_stats(table, self.library), MOST_PROBLEMS)
                    result.warnings += map(str, slips)

    def _campaign(self, folder: Path) -> tuple[Ruleset | None, Roster]:
        """The rules and the roster that hold in a folder, if any do."""
        problems = Problems()
        settings = campaign_settings(folder, problems)
        roster, ruleset = Roster(self.library, warnings=warnings_in([settings])), None
        roster.powers += [settings["powers"]] if "powers" in settings else []
        with problems:
            if self.ruleset or "ruleset" in settings:
                ruleset = ruleset_for([settings], self.ruleset, Node({}), self.library)
                roster.warnings += ruleset.warnings
        roster.ruleset = ruleset
        with problems:
            if "roster" in settings:
                roster.add(settings["roster"])
        with problems:
            PowerBook(
                self.library, [*(ruleset.powers if ruleset else ()), *roster.powers]
            ).definitions()
        with explained_by(roster.warnings):
            problems.check()
        return ruleset, roster

    def _roster(self, path: Path, result: FileCheck) -> None:
        result.ruleset, campaign = self._campaign(path.parent)
        roster = Roster(
            self.library, campaign.entries, left_out=campaign.left_out, powers=campaign.powers
        )
        roster.ruleset = result.ruleset
        if result.ruleset:
            roster.warnings += result.ruleset.warnings
        with explained_by(roster.warnings):
            result.groups = read_groups(path, roster, result.ruleset)
        result.warnings += map(str, roster.warnings)
        result.notes = tier_notes(result.groups)
        for name, notes in roster.losses(files_behind(result.groups)):
            result.notes += notes if name == path.name else (f"{name}: {note}" for note in notes)


def _kind_of(path: Path) -> FileKind:
    if path.name == CAMPAIGN_FILE:
        return "campaign"
    try:
        top = read_toml(path)
    except InputError:
        if path.suffix.lower() == ".toml":
            raise
        return "roster"
    given, _ = top.split(("fighter", *_RULESET_ONLY, *_ENCOUNTER_ONLY))
    if not given and path.suffix.lower() != ".toml":
        return "roster"
    if "fighter" not in given:
        return "ruleset" if given.keys() & _RULESET_ONLY else "encounter"
    fighters = (each.split(keys.FIGHTER_KEYS) for each in given["fighter"].items() if each.is_table)
    tables = [known | stats for known, stats in fighters]
    sides = {fold(str(each["side"].value)) for each in tables if "side" in each}
    if len(sides) > 1 or given.keys() & _ENCOUNTER_ONLY:
        return "encounter"
    # In a campaign, an encounter needs no key of its own: even sides can come from the rosters.
    campaign = find_campaign(path.parent)
    listed = campaign is None or path.resolve() in map(Path.resolve, _rosters_named(campaign))
    called_up = any(each.keys() & {"from", "count"} or each.keys() == {"name"} for each in tables)
    return "encounter" if called_up and not listed else "roster"


def _files(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for each in folder.iterdir():
            if each.name.startswith(".") or exists(each / "pyvenv.cfg"):
                continue
            if each.is_dir() and not each.is_symlink():
                yield from _files(each)
            elif each.is_file():
                yield each


def _may_be_ours(path: Path) -> bool:
    """Whether this is TOML, and not some other program's, such as a pyproject.toml."""
    if path.suffix.lower() != ".toml":
        return False
    try:
        given, _ = read_toml(path).split(("fighter", *_RULESET_ONLY, *_ENCOUNTER_ONLY))
    except InputError:
        return True
    return bool(given) or path.name == CAMPAIGN_FILE


def _rosters_named(path: Path) -> Iterator[Path]:
    """The rosters that a file names. Its own check reports any that cannot be found."""
    with suppress(InputError):
        given, _ = read_toml(path).split(("roster",))
        for item in given["roster"].items() if given else ():
            with suppress(InputError):
                yield locate(item)
