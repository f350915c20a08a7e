"""Text with stat blocks in it, as the fighters of whichever game it is from."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import define

from fracas import limits
from fracas.errors import InputError, LimitError, Problem, blamed_on
from fracas.loading.rosters.acceptance import Acceptance, home_of
from fracas.loading.rosters.blocks.labels import NUMBERED, Labels
from fracas.loading.rosters.blocks.layout import split_by_labels
from fracas.loading.rosters.blocks.pasted import plain_text
from fracas.loading.rosters.summaries import Summaries, why_ignored
from fracas.loading.rulesets.ruleset import Ruleset
from fracas.registry import Imported, Library, PrintedBlock, StatBlockReader
from fracas.schema.names import fold, listing, quote

# Prose with one of these, or with the name of a stat, could change a fight.
_FIGHTING = re.compile(
    r"\b(?:special|attack|damag|wound|hits?\b|immun|resist|vulnerab|regenerat|heal(?:s|ing)?\b"
    r"|poison|venom|paraly|petrif|drain|breath|spell|casts?\b|armou?r|weapon|harm(?:ed)?\b|rounds?\b"
    r"|roll|test|dice|sav(?:e|ing)\b|invisib|fl(?:y|ies)\b|\d+d\d|\d+d\b)|[ (][+-]\d",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"(?:[^\Wsu]s|men|folk|mice)\b", re.IGNORECASE)
_EMPTY_LABEL = re.compile(r"[\w /]+: (?:none|nil|n/a|\W)\.?", re.IGNORECASE)


@define
class Game:
    """A plugin's reader, under the ruleset in use."""

    plugin: str
    reader: StatBlockReader
    accepts: Acceptance
    labels: Labels

    def blocks(self, text: str) -> list[PrintedBlock]:
        with blamed_on(f"{self.plugin} failed to find its stat blocks"):
            split = self.reader.split
            blocks = list(split(text)) if split else split_by_labels(text, self.reader)
        if len(blocks) > limits.FIGHTERS:
            raise LimitError(f"more than the limit of {limits.FIGHTERS:,} fighters")
        return [*map(self.read, _without_summaries(blocks))]

    def read(self, block: PrintedBlock) -> PrintedBlock:
        """Have the plugin read a block, and keep whatever it leaves."""
        block.accepts = self.accepts
        _set_aside_the_endless(block)
        _take_count(block)
        with blamed_on(f"{self.plugin} failed to read the stat block {quote(block.name)}"):
            if self.reader.read:
                self.reader.read(block)
        for key in list(block.values):
            block.take(key)
        for text in block.prose:
            matters = _FIGHTING.search(text) or self.labels.are_mentioned(text)
            block.keep(text, matters=bool(matters) and not _EMPTY_LABEL.fullmatch(text))
        block.stats = {
            k: block.stats[k] for k in self.reader.numbers if k in block.stats
        } | block.stats
        return block


def _without_summaries(blocks: list[PrintedBlock]) -> list[PrintedBlock]:
    """A table's row of totals looks like one more block. The one before it gets the remark."""
    summaries, kept = Summaries(), list[PrintedBlock]()
    for block in blocks:
        if block.name and summaries.is_one(block.name, block.values) and kept:
            kept[-1].remarks.append(why_ignored(block.name))
        else:
            kept.append(block)
    return kept


def _take_count(block: PrintedBlock) -> None:
    """Read "3 Goblins" as three. In "3 Goblin" the number could be that of a paragraph."""
    if not (found := NUMBERED.fullmatch(block.name)):
        return
    count, name = found.groups()
    if _PLURAL.search(name) and not re.fullmatch(r"\d{3}|0+", count):
        block.name, block.keys["count"] = name, int(count) if count.isdecimal() else count
        block.prose = [text for text in block.prose if text.casefold() != "each"]
    else:
        block.remarks.append(f"{count} is read as part of the name, and not as a count")


def _set_aside_the_endless(block: PrintedBlock) -> None:
    """No book prints so long a value or paragraph, and a reader could take minutes over it."""
    for key, text in block.values.items():
        if len(text) > limits.STAT_BLOCK_PARAGRAPH:
            block.keep(f"{key} {text}")
            block.values[key] = "none"
    for text in block.prose:
        if len(text) > limits.STAT_BLOCK_PARAGRAPH:
            block.keep(text)
    block.prose = [text for text in block.prose if len(text) <= limits.STAT_BLOCK_PARAGRAPH]


def games(library: Library, ruleset: Ruleset | None, only: str = "") -> Iterator[Game]:
    """Every game that has a reader, or else the first with one for a profile."""
    for name, plugin in library.working([only] if only else ()):
        for reader in plugin.stat_blocks:
            if only in ("", reader.profile):
                with blamed_on(f"{name} has a label that is no regular expression"):
                    labels = Labels(reader)
                yield Game(name, reader, Acceptance(reader.profile, library, ruleset), labels)
                if only:
                    return


def read_blocks(text: str, unnamed: str, library: Library, ruleset: Ruleset | None) -> Imported:
    """The fighters in some text, if any. `unnamed` is the name for one who has none."""
    if len(text) > limits.STAT_BLOCK_CHARACTERS:
        message = f"more than the limit of {limits.STAT_BLOCK_CHARACTERS:,} characters"
        raise LimitError(Problem(message))
    text = plain_text(text)
    found = [(game, blocks) for game in games(library, ruleset) if (blocks := game.blocks(text))]
    if not found:
        return Imported([])
    game, blocks = _best(found, library, ruleset)
    fighters, notes, names = [], list[str](), Counter[str]()
    for block in blocks:
        name = written = block.name or unnamed
        while names[fold(name)]:
            names[fold(written)] += 1
            name = f"{written} ({names[fold(written)]})"
        names[fold(name)] += 1
        if name != written:
            block.remarks.append(f"the name {quote(written)} was taken")
        fighters.append({"name": name, **keys_of(block), game.reader.profile: block.stats})
        notes += (f"{name}: {note}" for note in notes_on(block))
    return Imported(fighters, notes)


def keys_of(block: PrintedBlock) -> dict[str, Any]:
    """A fighter's keys, besides the name and the stats."""
    notes = "\n".join(filter(None, [block.keys.get("notes"), *block.kept]))
    keys = block.keys | {"notes": notes, "unmodelled": list(dict.fromkeys(block.unmodelled))}
    return {key: value for key, value in keys.items() if value or value == 0}


def notes_on(block: PrintedBlock) -> Iterator[str]:
    lost = dict.fromkeys(block.unmodelled)
    if lost:
        yield f"no rule for {listing(lost)}"
    yield from block.remarks
    if others := [quote(each) for each in block.kept if quote(each.rstrip(".")) not in lost]:
        yield f"kept as a note: {listing(others, 3)}"


def no_blocks(library: Library) -> str:
    """The message for text with no stat block in it."""
    needs = (
        f"{game.reader.profile} needs "
        + ", or ".join(" and ".join(keys) for keys in game.reader.needs)
        for game in games(library, None)
        if game.reader.needs
    )
    return f"there is no stat block in it ({'; '.join(needs)})"


def _best(
    found: list[tuple[Game, list[PrintedBlock]]], library: Library, ruleset: Ruleset | None
) -> tuple[Game, list[PrintedBlock]]:
    """The game that understands most, or the one in use if it understands half as much."""
    scores = [sum(len(block.stats) for block in blocks) for _, blocks in found]
    in_use = ruleset.table_set.tiers if ruleset else {}
    scored = list(zip(found, scores, strict=True))
    fits = [each for each, n in scored if each[0].reader.profile in in_use and 2 * n >= max(scores)]
    best = [each for each, n in scored if n == max(scores)]
    if fits or len(best) == 1:
        return ([each for each in fits if each in best] or fits or best)[0]
    homes = " or ".join(home_of(game.reader.profile, library) or game.plugin for game, _ in best)
    if ruleset is None:
        raise InputError(f"this could be {homes}; say which with --ruleset")
    # The rules in use read neither, as after a conversion, so the fight is the same either way.
    game, blocks = best[0]
    blocks[0].remarks.append(f"this could be {homes}, and is read as {game.reader.profile}")
    return game, blocks
