"""Adding stats to the text of a file, and leaving the rest as its author wrote it."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from fracas.loading import Library
from fracas.loading.rosters.sheets.spreadsheet import only_table
from fracas.reports import inline_toml
from fracas.schema.names import find, find_key

Tables = Mapping[str, Mapping[str, Any]]
Addition = tuple[Tables, str]
"""A fighter's new tables, and a comment on them."""


def with_toml_stats(text: str, additions: Sequence[Addition], ruleset: str | None) -> str:
    """Give each `[[fighter]]` in turn its addition, and name a ruleset at the top."""
    document = tomlkit.parse(text)
    listed: Any = document.get(find_key("fighter", document) or "fighter", [])
    entries = listed if isinstance(listed, list) else [listed]
    for entry, (tables, comment) in zip(entries, additions, strict=False):
        for profile, stats in tables.items():
            entry[profile] = _inline(stats)
            if not isinstance(entry, InlineTable):
                entry[profile].comment(comment)
                _move_above_gap(entry, profile)
    if ruleset is not None:
        document[find_key("ruleset", document) or "ruleset"] = ruleset
    return tomlkit.dumps(document)


def _inline(stats: Mapping[str, Any]) -> Any:
    return tomlkit.parse(f"stats = {inline_toml(dict(stats))}\n")["stats"]


def _move_above_gap(entry: Any, key: str) -> None:
    """Keep a new line with its fighter, above any gap and comments that lead to the next."""
    body = entry.value.body
    at = next(place for place, (name, _) in enumerate(body) if name and name.key == key)
    above = at
    while above and body[above - 1][0] is None:
        above -= 1
    if above < at == len(body) - 1:
        trailing = "".join(item.as_string() for _, item in body[above:at])
        if "\n\n" in f"\n{trailing}":
            for place in range(above, at):
                body[place] = None, tomlkit.ws("")
            entry[key].trivia.trail += trailing


def with_csv_stats(text: str, additions: Mapping[str, Addition], library: Library) -> str | None:
    """Add columns to a sheet of one table, or return None if it is laid out some other way.

    The text starts with a byte order mark if it needs one for Excel to read it as UTF-8.
    """
    if (table := only_table(text, library)) is None:
        return None
    header, *body = table.rows
    at = header.index(str(find("name", header)))
    if any(any(row[len(header) :]) for row in body):
        return None
    for who, (tables, _) in additions.items():
        own = [row for row in body if find(who, row[at : at + 1])]
        if len(own) != 1:
            return None
        for profile, stats in tables.items():
            for key, value in stats.items():
                if (column := find(f"{profile}.{key}", header)) is None:
                    header.append(column := f"{profile}.{key}")
                own[0] += [""] * (len(header) - len(own[0]))
                own[0][header.index(column)] = _cell(value)
    out = io.StringIO()
    csv.writer(out, delimiter=table.delimiter, lineterminator="\n").writerows(table.rows)
    return "\ufeff" * (not text.isascii()) + table.above + out.getvalue()


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else inline_toml(value)
