"""The entry points of installed distributions.

Importing `importlib.metadata` would be a tenth of the time that `fracas run` takes. So ordinary
folders are listed here, and it is asked only if there are zips, eggs or custom finders.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial, reduce
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

ReadText = Callable[[str], str | None]
"""Gives a file of one distribution's metadata by name, or None if it has no such file."""


class EntryPoint(NamedTuple):
    group: str
    name: str
    value: str

    def load(self) -> object:
        module, _, attributes = self.value.partition("[")[0].replace(" ", "").partition(":")
        return reduce(getattr, filter(None, attributes.split(".")), import_module(module))


def declared(groups: Collection[str]) -> dict[str, tuple[str, list[EntryPoint]]]:
    """Return the version and the entry points of each distribution that has any in `groups`."""
    found: dict[str, tuple[str, list[EntryPoint]]] = {}
    for read in _distributions():
        # One package's damaged metadata must not hide all the others.
        with suppress(OSError, ValueError):
            text = read("entry_points.txt") or ""
            if any(group in text for group in groups):
                points = [each for each in _parse(text) if each.group in groups]
                fields = read("METADATA") or read("PKG-INFO") or ""
                found.setdefault(_field("Name", fields), (_field("Version", fields), points))
    return found


def _distributions() -> Iterator[ReadText]:
    folders = [Path(each) for each in sys.path if isinstance(each, str | os.PathLike)]
    finders = [each for each in sys.meta_path if hasattr(each, "find_distributions")]
    if finders != [PathFinder] or any(map(_is_packed, folders)):
        from importlib.metadata import distributions

        yield from (each.read_text for each in distributions())
        return
    for folder in folders:
        with suppress(OSError):
            for name in os.listdir(folder):  # noqa: PTH208  # A Path for each is slow.
                if name.lower().endswith((".dist-info", ".egg-info")):
                    yield partial(_read, folder / name)


def _is_packed(path: Path) -> bool:
    # Unlike Path.is_file, this is quiet about a folder that may not be entered.
    return path.suffix.lower() == ".egg" or os.path.isfile(path)  # noqa: PTH113


def _read(folder: Path, name: str) -> str | None:
    with suppress(OSError):
        return (folder / name).read_text("utf-8")
    return None


def _parse(text: str) -> Iterator[EntryPoint]:
    group = ""
    for line in map(str.strip, text.splitlines()):
        if line.startswith("[") and line.endswith("]"):
            group = line.strip("[]")
        elif group and line and not line.startswith(("#", ";")):
            name, value = map(str.strip, line.split("=", 1))
            yield EntryPoint(group, name, value)


def _field(name: str, fields: str) -> str:
    found = re.search(rf"^{name}:(.*)", fields, re.MULTILINE | re.IGNORECASE)
    return found[1].strip() if found else "unknown"
