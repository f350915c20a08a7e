"""A roster, an encounter or a campaign, with another game's stats added."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import tomli
from attrs import Factory, define, frozen

from fracas.checking import FileCheck, check_files
from fracas.converting.editing import Addition, Tables, with_csv_stats, with_toml_stats
from fracas.converting.placing import Placement, as_tier, place
from fracas.converting.tuning import PROMISED, Tuning, chance_of, tune
from fracas.converting.yardstick import StatSet, Yardstick, nest
from fracas.engine.sheets import PARTY, Role, Stats
from fracas.errors import InputError, Problem
from fracas.loading import Encounter, Library, Ruleset, import_roster, load_ruleset
from fracas.loading.encounters.load import find_encounter, read_encounter
from fracas.loading.keys import DELIMITED
from fracas.loading.rosters.groups import Group
from fracas.loading.rulesets.ruleset import name_from
from fracas.registry import declarations
from fracas.schema.files import read_text
from fracas.schema.names import find, find_key, fold
from fracas.schema.node import Node


@frozen
class Conversion:
    """The new text of each file that changes, by its path, and `notes` on what was done.

    A roster that cannot take new columns, such as a character sheet, is given as TOML instead,
    under that suffix.
    """

    files: Mapping[Path, str]
    notes: tuple[str, ...]


def convert(
    source: str | Path,
    to: str | Path,
    *,
    ruleset: str | Path | None = None,
    library: Library | None = None,
    jobs: int | None = 1,
    progress: Callable[[str], object] | None = None,
) -> Conversion:
    """Give everyone in a roster, an encounter or a campaign's folder stats for the ruleset `to`.

    Old stats and comments are kept, and nothing is written. `ruleset` is the old game, where the
    files do not name one. An encounter's foes are tuned until the party's chance is near what it
    was. `jobs` is as for `simulate`, and `progress` is called with each note as it is made.
    """
    library = library or Library.default()
    is_folder = Path(source).is_dir()
    path = Path(source) if is_folder else find_encounter(source, library)
    checked = list(check_files(path, ruleset=str(ruleset) if ruleset else None, library=library))
    if problems := [problem for each in checked for problem in each.problems]:
        raise InputError(problems)
    if not any(each.kind in ("encounter", "roster") for each in checked):
        raise InputError(Problem("this is no roster, encounter or campaign folder", str(path)))
    new = Yardstick(load_ruleset(to, library=library))
    converter = _Converter(new, str(to), is_folder, jobs, progress)
    for encounter in filter(None, (each.encounter for each in checked)):
        converter.place_all(encounter)  # First, since only an encounter says who is a hero.
    for each in sorted(checked, key=lambda each: each.kind != "roster"):
        converter.take(each)
    return Conversion(converter.files, tuple(converter.notes))


@define
class _Converter:
    new: Yardstick
    to: str
    in_campaign: bool
    jobs: int | None
    progress: Callable[[str], object] | None
    files: dict[Path, str] = Factory(dict)
    notes: list[str] = Factory(list)
    _yardsticks: dict[str, Yardstick] = Factory(dict)
    _placed: dict[str, Placement] = Factory(dict)

    def place_all(self, old: Encounter) -> list[Placement | None]:
        roles = {sheet.group: sheet.role for sheet in old.sheets}
        groups = old._lineup.groups
        return [self._place(each, roles.get(each.name, "tough"), old.ruleset) for each in groups]

    def take(self, checked: FileCheck) -> None:
        path = Path(checked.file)
        if checked.encounter is not None:
            self.files[path] = self._encounter(path, checked.encounter)
        elif checked.kind == "roster":
            self._roster(path, checked.groups, checked.ruleset)
        elif checked.kind == "campaign":
            self.files[path] = with_toml_stats(read_text(path), [], self._name_from(path))

    def _roster(self, path: Path, groups: Sequence[Group], ruleset: Ruleset | None) -> None:
        first_side = next((group.side for group in groups if group.side), None)
        additions = {
            group.name: self._addition(group, self._place(group, role, ruleset))
            for group in groups
            if (role := group.role or ("hero" if group.side == first_side else "tough"))
        }
        if path.suffix.lower() == ".toml":
            self.files[path] = with_toml_stats(read_text(path), [*additions.values()], None)
        elif takes_columns(path) and (
            text := with_csv_stats(read_text(path), additions, self.new.ruleset.library)
        ):
            self.files[path] = text
        elif self.in_campaign:
            self._note(
                f"{path.name} cannot take new stats, so its fighters get them in each encounter."
            )
        else:
            imported = import_roster(path, library=self.new.ruleset.library, ruleset=ruleset)
            for note in (
                f"{path.name} cannot take new stats, so it is given as TOML.",
                *imported.warnings,
            ):
                self._note(note)
            text = imported.toml
            self.files[path.with_suffix(".toml")] = with_toml_stats(
                text, [*additions.values()], None
            )

    def _encounter(self, path: Path, old: Encounter) -> str:
        groups, placed, text = old._lineup.groups, self.place_all(old), read_text(path)
        side = next((s.side for s in old.sheets if s.role in PARTY), old.sides[0])

        def tables(levels: float = 0, health: float = 1) -> Iterator[Tables]:
            for group, each in zip(groups, placed, strict=True):
                change = (0, 1) if group.side == side else (levels, health)
                stats = each.build.at(each.level + change[0], change[1]) if each else {}
                yield self._lacking(group, stats)

        def encounter_with(levels: float, health: float) -> Encounter:
            additions = [(each, "") for each in tables(levels, health)]
            top = Node.root(tomli.loads(with_toml_stats(text, additions, None)), str(path))
            return read_encounter(top, self.new.ruleset, (), self.new.ruleset.library)[0]

        was = chance_of(old, side, self.jobs)
        if any(each and group.side != side for group, each in zip(groups, placed, strict=True)):
            tuning = tune(encounter_with, side, was, self.jobs)
        else:
            tuning = Tuning(chance_of(encounter_with(0, 1), side, self.jobs))
        additions, changes = [], []
        for group, each, plain, tuned in zip(
            groups, placed, tables(), tables(tuning.levels, tuning.health), strict=True
        ):
            is_in_roster = tuned == plain and self._is_in_roster(group, path)
            comment = f"{each.words if each else ''}{'' if tuned == plain else '; tuned'}"
            additions.append(({} if is_in_roster else tuned, comment))
            changes += [f"{group.name} {_changes(plain, tuned)}"] if tuned != plain else []
        self._report(old, side, was, tuning.chance, changes)
        names_own = not self.in_campaign or find_key("ruleset", tomli.loads(text))
        return with_toml_stats(text, additions, self._name_from(path) if names_own else None)

    def _report(
        self, old: Encounter, side: str, was: float, now: float, changes: list[str]
    ) -> None:
        note = f"{old.title}: {side} win {now:.0%}, and won {was:.0%} under {old.ruleset.name}."
        if changes:
            note += f" To that end, these were tuned: {'; '.join(changes)}."
        if abs(now - was) > PROMISED:
            note += " That is as near as new stats could bring it: try `fracas balance`."
        self._note(note)

    def _place(self, group: Group, role: Role, ruleset: Ruleset | None) -> Placement | None:
        """Place a fighter, unless they have stats for the new game or none for any other."""
        if all(find(profile, group.tables) for profile in self.new.profiles):
            from_tier = any(p in self.new.profiles and not whole for p, _, whole in group.borrowed)
            if from_tier or not self.new.accepts(self.new.flatten(group.tables)):
                self._note(
                    f"{group.name} has some stats for the new game, which are left as they are."
                )
            return None
        tier = fold(str(group.keys["tier"].value)) if "tier" in group.keys else ""
        own = {*group.tables} - {name for name, _, whole in group.borrowed if whole}
        if not own and (placement := as_tier(self.new, tier)):
            return placement
        if (old := self._old_game(group, ruleset)) is None:
            self._note(f"{group.name} is left out: name the game of their stats with --ruleset.")
            return None
        stats = old.flatten(group.tables)
        if not old.accepts(stats):
            stats = old.tier(tier) | stats
        if (key := repr((old.ruleset.name, stats))) not in self._placed:
            self._placed[key] = place(stats, role, old, self.new)
        lost = "; spells count towards that, but do not carry over" * old.casts(stats)
        self._note(f"{group.name}: {self._placed[key].words}{lost}.")
        return self._placed[key]

    def _old_game(self, group: Group, ruleset: Ruleset | None) -> Yardstick | None:
        library = self.new.ruleset.library
        if ruleset is None:
            classes = (
                c
                for name in group.tables
                for c, _ in declarations.stat_readers(library, fold(name))
            )
            homes = (cls.home for cls in classes if issubclass(cls, Stats) and cls.home)
            if (home := next(homes, None)) is None:
                return None
            ruleset = load_ruleset(home, library=library)
        if (key := repr(ruleset.data)) not in self._yardsticks:
            self._yardsticks[key] = Yardstick(ruleset)
        return self._yardsticks[key]

    def _addition(self, group: Group, placement: Placement | None) -> Addition:
        return (self._lacking(group, placement.stats), placement.words) if placement else ({}, "")

    def _lacking(self, group: Group, stats: StatSet) -> Tables:
        return {name: table for name, table in nest(stats).items() if not find(name, group.tables)}

    def _is_in_roster(self, group: Group, path: Path) -> bool:
        """Say whether a fighter's stats all come from rosters that get the new ones too."""
        files = {Path(file).resolve() for file in group.node.files()} - {path.resolve()}
        own_stats = any(find(key, group.tables) or fold(key) == "tier" for key in group.node.value)
        return bool(files) and not own_stats and files <= {each.resolve() for each in self.files}

    def _name_from(self, path: Path) -> str:
        """Name the new ruleset as the file at `path` must."""
        return name_from(path.parent, self.to, self.new.ruleset)

    def _note(self, note: str) -> None:
        if note in self.notes:
            return
        self.notes.append(note)
        if self.progress:
            self.progress(note)


def takes_columns(path: Path) -> bool:
    """Say whether a roster is of a kind that can gain columns. Any other becomes TOML."""
    return path.suffix.lower() in DELIMITED


def _changes(plain: Tables, tuned: Tables) -> str:
    return ", ".join(
        f"{key} {plain[profile][key]} to {value}"
        for profile, stats in tuned.items()
        for key, value in stats.items()
        if value != plain[profile][key]
    )
