"""From an encounter's file, with its campaign and rosters, to an `Encounter`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fracas.errors import InputError, Problem
from fracas.loading.encounters.campaign import CAMPAIGN_FILE, campaign_settings
from fracas.loading.encounters.cautions import loss_notes, matchup_cautions
from fracas.loading.encounters.encounter import Encounter, read_lineup
from fracas.loading.encounters.lineup import Lineup
from fracas.loading.keys import ENCOUNTER_KEYS, SLOTS, SPREADSHEETS, STAT_BLOCKS, unknown_top_key
from fracas.loading.rosters.bestiary import Bestiary
from fracas.loading.rosters.groups import files_behind, tier_notes
from fracas.loading.rosters.roster import Roster
from fracas.loading.rulesets.layers import WHERE_LISTED, Layer, warnings_in
from fracas.loading.rulesets.ruleset import Ruleset, amend, load_ruleset, read_ruleset
from fracas.loading.rulesets.workability import find_flaw
from fracas.registry.library import Library
from fracas.schema.files import as_typed, exists, looks_like_path, parse_toml, read_toml
from fracas.schema.names import find, listing, nearest, quote
from fracas.schema.node import Node, Origin
from fracas.schema.problems import Problems, explained_by
from fracas.schema.scalars import read_str

if TYPE_CHECKING:
    from fracas.loading.encounters.one_line import OneLine

RulesetSource = str | Path | Mapping[str, Any] | Ruleset


def load_encounter(
    source: str | Path | Mapping[str, Any],
    ruleset: RulesetSource | None = None,
    *,
    house_rules: Iterable[str | Mapping[str, Any]] = (),
    library: Library | None = None,
    text: str | None = None,
) -> Encounter:
    """Load an encounter from a file, by the name of a sample, or from parsed TOML.

    A line such as "2 Veteran vs 6 Goblin" will do too. `ruleset` beats the encounter's own, which
    beats its campaign's. `house_rules` add to theirs.
    Raises `InputError` with every problem found, or `PluginError` if it needs a broken plugin.
    Any `text` is read as if it were in the file, which need not exist, as an editor would want.
    """
    if text is not None:
        top = parse_toml(as_typed(text), "" if isinstance(source, Mapping) else str(source))
        return read_encounter(top, ruleset, house_rules, library)[0]
    return read_encounter(source, ruleset, house_rules, library)[0]


def read_encounter(
    source: str | Path | Mapping[str, Any] | Node,
    ruleset: RulesetSource | None,
    house_rules: Iterable[str | Mapping[str, Any]],
    library: Library | None,
) -> tuple[Encounter, list[str]]:
    """An encounter, and its notes with none left out."""
    library = library or (ruleset.library if isinstance(ruleset, Ruleset) else Library.default())
    problems, roster = Problems(), Roster(library)
    with explained_by(roster.warnings):
        line = _as_a_line(source)
        top, campaign = _open(line.top if line else source, library, problems)
        roster.warnings += [*top.origin.warnings, *warnings_in([campaign])]
        title, summary, lineup = _read(top, campaign, ruleset, house_rules, roster, problems, line)
    warnings = tuple(dict.fromkeys(map(str, [*lineup.warnings, *roster.warnings])))
    assumed = [*lineup.ruleset.notes, *tier_notes(lineup.groups)]
    lost = roster.losses(files_behind(group for group in lineup.groups if group.count))
    notes = (*assumed, *loss_notes(lost))
    encounter = Encounter(
        title,
        summary,
        tuple(lineup.sheets),
        warnings,
        notes,
        lineup,
        roster,
        (*lineup.cautions, *matchup_cautions(lineup.sheets, lineup.ruleset.rules)),
    )
    return encounter, [*assumed, *(f"{name}: {note}" for name, notes in lost for note in notes)]


def _as_a_line(source: object) -> OneLine | None:
    if not isinstance(source, str) or len(source.split()) < 2:
        return None  # A file or a sample starts sooner without the import.
    from fracas.loading.encounters.one_line import OneLine

    return OneLine.of(source)


def _read(
    top: Node,
    campaign: Layer,
    ruleset: RulesetSource | None,
    house_rules: Iterable[str | Mapping[str, Any]],
    roster: Roster,
    problems: Problems,
    line: OneLine | None,
) -> tuple[str, str, Lineup]:
    """An encounter's title, summary and fighters. Warnings about its files go to the roster."""
    keys, others = top.split(ENCOUNTER_KEYS)
    problems.extend(node.problem(unknown_top_key(node.key)) for node in others.values())
    roster.powers += [campaign["powers"]] if "powers" in campaign else []
    title = summary = ""
    with problems:
        title = read_str(keys["title"]) if "title" in keys else Path(top.file).stem or "Encounter"
        summary = read_str(keys["summary"]) if "summary" in keys else ""
    if line and ruleset is None and "ruleset" not in campaign:
        raise InputError(f"name a ruleset with --ruleset; {WHERE_LISTED}")
    rules = None
    with problems:
        extra = [house_rules] if isinstance(house_rules, str) else list(house_rules)
        given = {"house_rules": Node.root(extra).titled("house rule")} if extra else {}
        rules = ruleset_for([campaign, keys, given], ruleset, top, roster.library)
    roster.ruleset = rules
    for settings in (campaign, keys):
        with problems:
            if "roster" in settings:
                roster.add(settings["roster"])
    if rules is None:
        from fracas.loading.rosters.standalone import check_without_ruleset  # Seldom needed.

        check_without_ruleset(keys, roster, problems)
        raise problems.error()
    roster.warnings += rules.warnings
    # An encounter that is tried under other rules keeps the fighters of its own.
    own = (each["ruleset"].value for each in (campaign, keys) if "ruleset" in each)
    roster.bestiary = Bestiary.of(rules, *(name for name in own if isinstance(name, str)))
    keys |= {"fighter": line.fighters(roster, rules)} if line else {}
    lineup = read_lineup(top, keys, rules, problems, roster)
    written = lineup.ruleset.as_written
    if written and not find_flaw(written.rules, lineup.sheets):
        lineup.ruleset = written  # These fighters make a fight on the inherited dice after all.
    return title, summary, lineup


def is_save(path: str | os.PathLike[str]) -> bool:
    """Say whether a file is meant as a saved fight, even a damaged one, and not as an encounter."""
    file = Path(path)
    if file.suffix.lower() == ".json":
        return True
    with suppress(OSError, ValueError):
        if file.is_file():  # Reading a pipe would use it up.
            with file.open("rb") as opened:
                start = opened.read(100).lstrip(b"\xef\xbb\xbf \t\r\n")
            # Other programs' character sheets are JSON too.
            return start.startswith(b"{") and b'"format"' in start
    return False


def find_encounter(source: str | Path, library: Library) -> Path:
    """The file that a path, or the name of a sample, stands for."""
    path = Path(source)
    if exists(path) and not path.is_dir():
        return path
    if isinstance(source, str) and (sample := find(source, library.samples)):
        return library.samples[sample]
    if exists(with_suffix := Path(f"{source}.toml")):
        return with_suffix
    if exists(path) or path.suffix or looks_like_path(str(source)):
        return path
    guess = nearest(path.name, library.samples)
    hint = (
        f"did you mean {quote(guess)}?" if guess else f"the samples are {listing(library.samples)}"
    )
    raise InputError(Problem(f"no such file or sample; {hint}", str(source)))


def ruleset_for(
    settings: list[Layer], given: RulesetSource | None, top: Node, library: Library
) -> Ruleset:
    """The last ruleset named, with the house rules of all the settings."""
    named = [each["ruleset"] for each in settings if "ruleset" in each]
    if given is not None:
        ruleset = given if isinstance(given, Ruleset) else load_ruleset(given, library=library)
    elif named:
        ruleset = read_ruleset(named[-1], library)
    else:
        raise top.error(f'no ruleset: add ruleset = "NAME" at the top, or pass one; {WHERE_LISTED}')
    layers = ({k: each[k] for k in ("house_rules", "without") if k in each} for each in settings)
    return amend(ruleset, [layer for layer in layers if layer])


def _open(
    source: str | Path | Mapping[str, Any] | Node, library: Library, problems: Problems
) -> tuple[Node, Layer]:
    """The top of the encounter, and the settings of its campaign."""
    if isinstance(source, Node):
        return source, campaign_settings(source.folder, problems)
    if isinstance(source, Mapping):
        return Node.root(source), {}
    path = find_encounter(source, library)
    top = _read_top(path, library)
    campaign: Layer = {}
    if path not in library.samples.values():
        campaign = campaign_settings(path.parent, problems)
    elif isinstance(source, str) and exists(own := Path(f"{source}.toml")):
        message = f"{quote(source)} is taken as the sample; to use this file, give its whole name"
        top.origin = Origin((Problem(message, str(own)),))
    return top, campaign


def _read_top(path: Path, library: Library) -> Node:
    """The top of a file, or advice if it is of some other kind."""
    file, name = str(path), quote(path.name)
    if is_save(path) and exists(path):
        message = "this is a saved fight, which can only be the first file of run, odds or play"
        raise InputError(Problem(message, file))
    if exists(path) and path.is_dir():
        raise InputError(Problem("this is a folder; name one of the encounters in it", file))
    if path.suffix.lower() in (*SPREADSHEETS, *STAT_BLOCKS):
        message = f"this is a roster; name it in an encounter, as roster = {name}"
        raise InputError(Problem(message, file))
    try:
        top = read_toml(path)
    except InputError:
        if path.suffix.lower() == ".toml" or not (exists(path) and library.importer(path.suffix)):
            raise
        message = f"this is a character sheet; name it in an encounter's fighter, as from = {name}"
        raise InputError(Problem(message, file)) from None
    if not top.value:
        raise top.error("there is nothing in it; `fracas new encounter NAME` writes a start")
    if "fighter" not in (keys := top.split(("fighter", "extends", *SLOTS))[0]):
        if path.name == CAMPAIGN_FILE:
            raise top.error("these are a campaign's settings; name one of its encounters")
        if keys:
            raise top.error("this is a ruleset, not an encounter; give it with --ruleset")
    return top
