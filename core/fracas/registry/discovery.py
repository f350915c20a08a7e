"""Finding what is installed, and importing a plugin without trusting it to work."""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from types import ModuleType
from zlib import crc32

from attrs import frozen

from fracas.errors import PluginError, blamed_on
from fracas.registry import entry_points
from fracas.registry.plugin import Plugin
from fracas.registry.validation import faults

PLUGINS = "fracas.plugins"
RULESETS = "fracas.rulesets"
OWN_DISTRIBUTION = "fracas"

_MODULE_LOCKS: dict[str, RLock] = {}


@frozen
class Source:
    """A plugin that has been found, and perhaps not yet imported."""

    name: str
    distribution: str
    """The distribution that holds it, or the path of a one-file plugin."""
    version: str
    fetch: Callable[[], object]

    def __str__(self) -> str:
        return f"plugin {self.name} ({self.distribution})"

    def load(self) -> Plugin:
        with blamed_on(f"{self} failed to load"):
            plugin = self.fetch()
        if not isinstance(plugin, Plugin):
            raise PluginError(f"{self} gives a {type(plugin).__name__}, not a fracas.Plugin")
        with blamed_on(f"{self} is not a valid plugin"):
            if fault := next(faults(plugin), None):
                raise PluginError(fault)
        return plugin


@frozen
class RulesetPackage:
    """A folder of rulesets, with any sample encounters in `samples` under it."""

    name: str
    distribution: str
    folders: tuple[Path, ...]
    """Empty if the package that the entry point names cannot be found."""


def installed() -> tuple[list[Source], list[RulesetPackage]]:
    """The installed plugins and rulesets. Fracas's own come first, and so keep their names."""
    sources, ruleset_packages = [], []
    found = entry_points.declared((PLUGINS, RULESETS))
    for name in sorted(found, key=lambda name: (name != OWN_DISTRIBUTION, name)):
        version, points = found[name]
        for point in points:
            if point.group == PLUGINS:
                sources.append(Source(point.name, name, version, point.load))
            else:
                ruleset_packages.append(RulesetPackage(point.name, name, _folders(point.value)))
    return sources, ruleset_packages


def file_source(path: Path, code: str) -> Source:
    """A one-file plugin, named after the file that held this code."""
    return Source(path.stem, str(path), "", lambda: _run(path, code))


def object_source(name: str, plugin: Plugin) -> Source:
    return Source(name, "given in Python", "", lambda: plugin)


def _run(path: Path, code: str) -> object:
    # Type hints are resolved through sys.modules, so each version of a file needs its own name.
    name = f"{path.stem}_{crc32(f'{path!r}{code}'.encode()):08x}"
    with _MODULE_LOCKS.setdefault(name, RLock()):  # No other thread may see it half run.
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = str(path)
            try:
                exec(compile(code, path, "exec"), module.__dict__)
            except BaseException:
                del sys.modules[name]
                raise
    if not hasattr(sys.modules[name], "plugin"):
        raise PluginError("it needs a line such as `plugin = Plugin(mechanics={...})`")
    return sys.modules[name].plugin


def _folders(package: str) -> tuple[Path, ...]:
    top, *inner = package.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return ()
    folders = (Path(each, *inner) for each in (spec and spec.submodule_search_locations) or ())
    return tuple(dict.fromkeys(each for each in folders if each.is_dir()))
