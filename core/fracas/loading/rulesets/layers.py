"""A ruleset's file and those that it extends, merged but not yet checked against any plugin."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from attrs import define, field

from fracas import limits
from fracas.engine.mechanics import Mechanic
from fracas.errors import LimitError, Problem
from fracas.loading.keys import RULESET_KEYS
from fracas.registry.library import Library
from fracas.schema.fields import fields_of
from fracas.schema.files import exists, locate, looks_like_path, read_toml
from fracas.schema.names import candidates, find, fold, nearest, quote, unknown
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.scalars import read_name
from fracas.schema.structure import Structurer

M = TypeVar("M", bound=Mechanic)
Layer = Mapping[str, Node]

WHERE_LISTED = "`fracas rulesets` lists them"


@define
class Use:
    """A mechanic as a file asks for it: by name, with a table of options."""

    name: Node
    options: Node

    @classmethod
    def read(cls, node: Node, inherited: Use | None = None) -> Use:
        if not node.is_table:
            node = Node({"use": node.value}, node.file, node.place)
            name = node.holding(node.value["use"])
        elif "use" in (known := node.entries()):
            name = known["use"]
        elif inherited and inherited.key != "none":
            name = inherited.name
        else:
            raise node.error('needs a mechanic to use, such as use = "plugin.mechanic"')
        if inherited and inherited.key == fold(read_name(name)):
            node = node.over(inherited.options)
        return cls(name, node)

    @property
    def key(self) -> str:
        return fold(read_name(self.name))

    def build(self, base: type[M], library: Library, structurer: Structurer) -> tuple[str, M]:
        """The mechanic, with its proper name."""
        name, cls = library.mechanic(self.name, base)
        problems = Problems()
        options = self.options.pick([*fields_of(cls), "use"], problems, "option")
        with problems:
            mechanic = structurer.build(cls, options, self.options)
        problems.check()
        return name, mechanic


@define
class Layers:
    """The files of one ruleset, the most basic first."""

    layers: list[Layer] = field(factory=list)

    @classmethod
    def read(cls, top: Node, library: Library, problems: Problems) -> Layers:
        layers: list[Layer] = [top.pick(RULESET_KEYS, problems)]
        files = [top.file]
        while extends := layers[0].get("extends"):
            base = find_ruleset(extends, library)
            if base.file and any(Path(base.file).resolve() == Path(f).resolve() for f in files):
                circle = " extends ".join(Path(each).name for each in (*files, base.file) if each)
                raise extends.error(f"this goes round in a circle ({circle}); take one out")
            if len(files) > limits.EXTENDS_DEPTH:
                message = f"rulesets extend each other more than {limits.EXTENDS_DEPTH} deep"
                raise LimitError(extends.problem(message))
            files.append(base.file)
            layers.insert(0, base.pick(RULESET_KEYS, problems))
        return cls(layers)

    def extend(self, path: Path) -> bool:
        """Whether a whole file is among them. One that only lends a mechanic leaves no tables."""
        return any(node.file == str(path) for node in (*self.given("tables"), *self.given("tiers")))

    def given(self, key: str) -> list[Node]:
        return [layer[key] for layer in self.layers if key in layer]

    def merged(self, key: str) -> Node:
        merged = Node({})
        for node in self.given(key):
            if not node.is_table:
                raise node.expected("a table")
            merged = node.over(merged)
        return merged

    def slot(self, slot: str) -> Use | None:
        use = None
        for node in self.given(slot):
            use = Use.read(node, use)
        return None if use is None or use.key == "none" else use

    def borrows(self, slot: str) -> bool:
        """Whether a file fills this slot anew, and neither it nor a later one says how to roll."""
        for layer in reversed(self.layers):
            if "rolling" in layer:
                return False
            if slot in layer:
                return True
        return False

    def house_rules(self, problems: Problems) -> list[Use]:
        """Each file adds to the list. Naming an inherited rule again changes its options."""
        rules: list[Use] = []
        for layer in self.layers:
            for node in layer["without"].items() if "without" in layer else ():
                with problems:
                    rules = _without(rules, node)
            inherited = {use.key: index for index, use in enumerate(rules)}
            for node in layer["house_rules"].items() if "house_rules" in layer else ():
                with problems:
                    use = Use.read(node)
                    if (index := inherited.pop(use.key, None)) is None:
                        rules.append(use)
                    else:
                        rules[index] = Use.read(node, rules[index])
        return rules


def _without(rules: list[Use], node: Node) -> list[Use]:
    name = read_name(node)
    kept = [use for use in rules if use.key != fold(name)]
    if len(kept) == len(rules):
        raise node.error(unknown("inherited house rule", name, (read_name(e.name) for e in rules)))
    return kept


def find_ruleset(source: Node, library: Library) -> Node:
    """The top of the ruleset that a node gives: by name, by path, or inline."""
    if source.is_table:
        return source
    name = read_name(source)
    if installed := find(name, library.rulesets):
        return read_toml(library.rulesets[installed])
    if looks_like_path(name):
        return read_toml(locate(source))
    if exists(beside := source.folder / f"{name}.toml"):
        return read_toml(beside)
    # There are too many to list, so "5e" is offered those that have it as a word.
    guess = nearest(name, library.rulesets)
    if likely := candidates(name, [*library.rulesets]) or [*filter(None, [guess])]:
        raise source.error(unknown("ruleset", name, likely))
    raise source.error(f"unknown ruleset {quote(name)}; {WHERE_LISTED}")


def warnings_in(layers: Iterable[Layer]) -> list[Problem]:
    """The warnings about the files that these settings come from."""
    origins = dict.fromkeys(node.origin for layer in layers for node in layer.values())
    return [warning for origin in origins for warning in origin.warnings]
