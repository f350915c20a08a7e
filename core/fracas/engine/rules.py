"""A ruleset's mechanics, registered with pluggy and ready to run."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import pluggy
from attrs.exceptions import FrozenInstanceError

from fracas.engine import events, hooks
from fracas.engine.binding import Hooks, bind
from fracas.engine.fighter import ByRange, Fighter, melee_and_missiles
from fracas.engine.mechanics import (
    AttackMechanic,
    DamageMechanic,
    HouseRule,
    InitiativeMechanic,
    Mechanic,
    RollingMechanic,
)
from fracas.engine.memo import forget_answers
from fracas.engine.sheets import Sheet, Tables, Weapon
from fracas.errors import PluginError

SLOT_HOOKS = {
    "rolling": "roll_check",
    "initiative": "next_turn",
    "attack": "resolve_attacks",
    "damage": "assess_damage",
}
_NEWER_HOOKS = ("swap_dice", "roll_again")


class Rules:
    """The mechanics of one ruleset, each with its full name, such as "troika.bag".

    Each has a plugin manager of its own, so installing a plugin never changes a fight.
    """

    rolling: RollingMechanic | None
    initiative: InitiativeMechanic | None
    attack: AttackMechanic | None
    damage: DamageMechanic | None

    def __init__(
        self,
        mechanics: Mapping[str, Mechanic] | Iterable[tuple[str, Mechanic]],
        tables: Mapping[type[Tables], Any] | None = None,
    ) -> None:
        self.mechanics = tuple(mechanics.items() if isinstance(mechanics, Mapping) else mechanics)
        self.tables = dict(tables or {})
        self.rolling = self._slot(RollingMechanic)
        self.initiative = self._slot(InitiativeMechanic)
        self.attack = self._slot(AttackMechanic)
        self.damage = self._slot(DamageMechanic)

        manager = _manager()
        # pluggy calls the last registered first: house rules in their order, then the slots.
        ranked = sorted(self.mechanics, key=lambda named: not isinstance(named[1], HouseRule))
        for place, (name, mechanic) in enumerate(reversed(ranked)):
            _register(manager, f"{name}#{place}", mechanic)
        forget_answers()
        self.checked_hooks: Hooks = bind(manager, checked=True)
        self.trusted_hooks: Hooks = bind(manager, checked=False)
        heard = [*filter(self.trusted_hooks.listeners, events.HEARD)]
        self.heard_events = events.Wanted(heard)
        self.narrated_events = events.Wanted([*heard, *(e for e in events.HEARD if e.logged)])
        self.reacts = self.heard_events.Moving or self.heard_events.Attacking
        self.changes_dice = bool(self.trusted_hooks.swap_dice or self.trusted_hooks.roll_again)
        self.amends_rolls = self.changes_dice or bool(self.trusted_hooks.modifiers)
        self.stops_at_zero = self.damage is not None and self.damage.stops_at_zero
        self._outfit = lru_cache(maxsize=1024)(self._read_outfit)
        self._extended: dict[HouseRule, Rules] = {}

    def including(self, rule: HouseRule) -> Rules:
        """Return these rules with one more, which a fighter has brought."""
        if rule not in self._extended:
            known = any(rule == mechanic for _, mechanic in self.mechanics)
            named = f"{type(rule).__module__.partition('.')[0]}.{type(rule).__name__.lower()}", rule
            self._extended[rule] = self if known else Rules([named, *self.mechanics], self.tables)
        return self._extended[rule]

    def _slot(self, kind: type[Any]) -> Any:
        return next((found for _, found in self.mechanics if isinstance(found, kind)), None)

    def new_fighter(self, sheet: Sheet, index: int) -> Fighter:
        """Make a fresh fighter from a sheet."""
        health, weapons, by_range = self._outfit(sheet)
        return Fighter(sheet, index, health, weapons, by_range)

    def _read_outfit(self, sheet: Sheet) -> tuple[int, tuple[Weapon, ...], ByRange]:
        """Return a fighter's full health and their weapons, which are the same in every fight."""
        try:
            health = self.damage.health(sheet) if self.damage else 0
            weapons = tuple(self.attack.weapons(sheet)) if self.attack else ()
        except (Exception, SystemExit) as error:
            self.blame(error)
            raise
        if not isinstance(health, int):
            raise PluginError(f"{self._name(self.damage)}: health must return a whole number")
        return health, weapons, melee_and_missiles(weapons)

    def is_immune(self, fighter: Fighter, condition: str) -> bool:
        return any(mechanic.is_immune(fighter, condition) for _, mechanic in self.mechanics)

    def blame(self, error: BaseException) -> None:
        """Raise a PluginError naming the mechanic in whose code an error arose, if there is one."""
        from traceback import walk_tb  # It is slow to import.

        culprit, place = None, ""
        for frame, line in walk_tb(error.__traceback__):
            module = str(frame.f_globals.get("__name__")).partition(".")[0]
            if module in ("fracas", "attr", "pluggy"):
                continue
            if isinstance(found := frame.f_locals.get("self"), Mechanic):
                culprit = f"{self._name(found)} failed in {frame.f_code.co_name}"
            place = f"{Path(frame.f_code.co_filename).name}, line {line}"
        if culprit is not None:
            reason = f"{type(error).__name__}: {error}"
            if isinstance(error, FrozenInstanceError):
                reason = "a mechanic cannot be changed; keep state under a Key"
            raise PluginError(f"{culprit}: {reason} ({place})") from error

    def _name(self, mechanic: object) -> str:
        kind = type(mechanic)
        names = (name for name, known in self.mechanics if known is mechanic)
        return next(names, f"{kind.__module__}.{kind.__name__}")


def check_mechanic(name: str, mechanic: Mechanic) -> None:
    """Raise a PluginError if a mechanic's hooks are misspelt, missing or of the wrong shape."""
    _register(_manager(), name, mechanic)


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        # Asking the class spares evaluating every property of every mechanic.
        return getattr(getattr(type(plugin), name, None), "fracas_impl", None)


def _manager() -> pluggy.PluginManager:
    manager = _Manager("fracas")
    manager.add_hookspecs(hooks)
    return manager


def _register(manager: pluggy.PluginManager, key: str, mechanic: Mechanic) -> None:
    name = key.partition("#")[0]
    try:
        manager.register(mechanic, key)
    except (pluggy.PluginValidationError, ValueError) as error:
        raise PluginError(f"{name}: {' '.join(str(error).replace(key, name).split())}") from None
    if fault := next(iter(_faults(manager, mechanic)), None):
        raise PluginError(f"{name}: {fault}")


def _faults(manager: pluggy.PluginManager, mechanic: Mechanic) -> Iterable[str]:
    specs = [name for name, caller in vars(manager.hook).items() if caller.has_spec()]
    own = {
        caller.name: impl
        for caller in manager.get_hookcallers(mechanic) or ()
        for impl in caller.get_hookimpls()
        if impl.plugin is mechanic
    }
    for hook, impl in own.items():
        if hook not in specs:
            from difflib import get_close_matches

            nearest = get_close_matches(hook, specs, 1, 0)[0]
            yield f"there is no hook {hook}; did you mean {nearest}?"
        parameters = inspect.signature(impl.function).parameters.values()
        if any(parameter.default is not parameter.empty for parameter in parameters):
            yield f"{hook} must not give a parameter a default"
        if impl.hookwrapper:
            yield f"{hook} uses hookwrapper=True; use wrapper=True"
        if impl.wrapper and not getattr(hooks, hook).fracas_spec["firstresult"]:
            yield f"{hook} cannot be wrapped, since it has no single result"
    for hook in specs:
        if hook not in own and _looks_like(mechanic, hook):
            yield f"{hook} needs the @hookimpl decorator"
    if (needed := SLOT_HOOKS.get(mechanic.slot)) and needed not in own:
        yield f"a mechanic for the {mechanic.slot} slot needs the hook {needed}"


def _looks_like(mechanic: Mechanic, hook: str) -> bool:
    """A plugin may have had a use of its own for the name of a hook that is newer than it is."""
    if (member := getattr(mechanic, hook, None)) is None or hook not in _NEWER_HOOKS:
        return member is not None
    return callable(member) and "situation" in inspect.signature(member).parameters
