"""The keys and the suffixes of each kind of file."""

from collections.abc import Iterable

from fracas.schema.names import find_key, unknown

SLOTS = ("rolling", "initiative", "attack", "damage")
TIERS = ("novice", "regular", "veteran", "elite", "monster")

DELIMITED = (".csv", ".tsv", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
SPREADSHEETS = (*DELIMITED, *WORKBOOKS)
STAT_BLOCKS = (".md", ".markdown", ".text")
PLAIN_TEXT = ".txt"
"""Such a file is a spreadsheet if it has a header, and otherwise holds stat blocks."""

RULESET_KEYS = (
    *("name", "summary", "notes", "extends"),
    *SLOTS,
    *("house_rules", "without", "tables", "tiers", "powers"),
)
ROSTER_KEYS = ("title", "summary", "notes", "fighter", "powers")
CAMPAIGN_KEYS = (
    "title",
    "summary",
    "notes",
    "ruleset",
    "house_rules",
    "without",
    "roster",
    "powers",
)
ENCOUNTER_KEYS = (*CAMPAIGN_KEYS, "distance", "fighter", "side")

SIDE_KEYS = (
    *("target", "prefer", "prefer_when_hurt", "flee_below", "tactics"),
    *("guard", "hold_line", "keep_distance", "morale"),
    *("surprised", "arrives", "position", "notes"),
)
FIGHTER_KEYS = (
    "name",
    "side",
    "role",
    "tier",
    "count",
    "from",
    "harm",
    "powers",
    "unmodelled",
    *SIDE_KEYS,
)


def unknown_key(key: str, known: Iterable[str]) -> str:
    """The message for a key that a fighter or a side does not take."""
    if find_key(key, ENCOUNTER_KEYS) not in (None, "fighter", "side", "powers"):
        return "this key belongs at the top of the file, above the first [heading]"
    return unknown("key", key, known)


def unknown_top_key(key: str) -> str:
    """The message for a key that the top of an encounter does not take."""
    if find_key(key, (*SLOTS, "extends", "tables", "tiers")):
        return 'this belongs in a ruleset file: put it there, and add ruleset = "FILE.toml" here'
    return unknown("key", key, ENCOUNTER_KEYS)
