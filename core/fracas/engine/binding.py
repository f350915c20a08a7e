"""Hooks bound once, as plain functions.

A call through pluggy costs thirty times a direct one, so only wrapped hooks go that way.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, cast

import pluggy
from attrs import frozen

from fracas.dice import Dice
from fracas.engine.events import Event, OptInEvent
from fracas.engine.fighter import Fighter
from fracas.engine.records import Action, Attack, CheckResult, Hit, Outcome, Turn, Wound
from fracas.errors import PluginError

if TYPE_CHECKING:
    from fracas.engine.fight import Fight
    from fracas.engine.mechanics import Mechanic
    from fracas.engine.records import Check, Intent, Situation
    from fracas.engine.rolls import Roll

Function = Callable[..., Any]


@frozen
class Hooks:
    next_turn: Callable[[Fight], Turn]
    offer_actions: Sequence[Callable[[Fight, Fighter], Sequence[Action] | None]]
    perform_action: Sequence[Callable[[Fight, Intent], Sequence[Attack] | None]]
    resolve_attacks: Callable[[Fight, Sequence[Attack]], Sequence[Hit]]
    assess_damage: Callable[[Fight, Hit], Wound]
    suffer_wound: Callable[[Fight, Wound], str]
    roll_check: Callable[[Fight, Check], CheckResult]
    modifiers: Sequence[Callable[[Fight, Situation], Mapping[str, int] | None]]
    swap_dice: Sequence[Callable[[Fight, Situation, Dice], Dice | None]]
    roll_again: Sequence[Callable[[Fight, Situation, Roll], bool | None]]
    outcome: Sequence[Callable[[Fight], Outcome | None]]
    listeners: Callable[[type[Event]], Sequence[Callable[[Fight, Event], None]]]


def _whole(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _all(kind: type, values: object) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(one, kind) for one in values)


_RETURNS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "next_turn": (
        "a Turn with lists of fighters",
        lambda r: isinstance(r, Turn) and _all(Fighter, r.resolve) and _all(Fighter, r.declare),
    ),
    "offer_actions": ("a list of Actions", lambda r: _all(Action, r)),
    "perform_action": ("a list of Attacks", lambda r: _all(Attack, r)),
    "resolve_attacks": (
        "a list of Hits, each with an amount that is None or a whole number from 0",
        lambda r: _all(Hit, r) and all(hit.amount is None or _whole(hit.amount) for hit in r),
    ),
    "assess_damage": (
        "a Wound whose amount is a whole number from 0",
        lambda r: isinstance(r, Wound) and _whole(r.amount),
    ),
    "suffer_wound": ("a string", lambda r: isinstance(r, str)),
    "roll_check": ("a CheckResult", lambda r: isinstance(r, CheckResult)),
    "modifiers": (
        "a dict of labels and whole numbers",
        lambda r: isinstance(r, Mapping) and _all(str, [*r]) and _all(int, [*r.values()]),
    ),
    "swap_dice": ("Dice", lambda r: isinstance(r, Dice)),
    "roll_again": ("True or False", lambda r: isinstance(r, bool)),
    "outcome": (
        "an Outcome, whose winner is the name of a side or None",
        lambda r: isinstance(r, Outcome) and isinstance(r.winner, str | None),
    ),
}


def bind(manager: pluggy.PluginManager, *, checked: bool) -> Hooks:
    """Bind every hook. Checked hooks refuse a result of the wrong type, naming its source."""

    def each(hook: str) -> tuple[Function, ...]:
        found = _functions(getattr(manager.hook, hook))
        return tuple(_checked(hook, *named) if checked else named[1] for named in found)

    def first(hook: str) -> Function:
        functions = each(hook)
        if len(functions) == 1 and not checked:
            return functions[0]
        return _first_answer(hook, functions, _names(getattr(manager.hook, hook).get_hookimpls()))

    @cache
    def listeners(kind: Any) -> tuple[Function, ...]:
        caller = manager.hook.on_event
        return tuple(
            _positional(caller, impl)
            for impl in reversed(caller.get_hookimpls())
            if _hears(cast("Mechanic", impl.plugin), kind)
        )

    return Hooks(
        next_turn=first("next_turn"),
        offer_actions=each("offer_actions"),
        perform_action=each("perform_action"),
        resolve_attacks=first("resolve_attacks"),
        assess_damage=first("assess_damage"),
        suffer_wound=first("suffer_wound"),
        roll_check=first("roll_check"),
        modifiers=each("modifiers"),
        swap_dice=each("swap_dice"),
        roll_again=each("roll_again"),
        outcome=each("outcome"),
        listeners=cast("Function", listeners),
    )


def _hears(mechanic: Mechanic, kind: type[Event]) -> bool:
    if issubclass(kind, OptInEvent):
        return kind in mechanic.listens
    return issubclass(kind, mechanic.listens)


def _names(impls: Sequence[pluggy.HookImpl]) -> str:
    return " or ".join(impl.plugin_name.partition("#")[0] for impl in reversed(impls))


def _functions(caller: pluggy.HookCaller) -> list[tuple[str, Function]]:
    impls = caller.get_hookimpls()
    if any(impl.wrapper for impl in impls):
        return [(_names(impls), _through_pluggy(caller))]
    return [(_names([impl]), _positional(caller, impl)) for impl in reversed(impls)]


def _arguments(caller: pluggy.HookCaller) -> tuple[str, ...]:
    assert caller.spec is not None
    return caller.spec.argnames


def _positional(caller: pluggy.HookCaller, impl: pluggy.HookImpl) -> Function:
    arguments, function = _arguments(caller), impl.function
    if impl.argnames == arguments:
        return function
    if impl.argnames == arguments[:1]:
        return lambda fight, *_: function(fight)
    places = [arguments.index(name) for name in impl.argnames]
    return lambda *values: function(*[values[place] for place in places])


def _through_pluggy(caller: pluggy.HookCaller) -> Function:
    arguments = _arguments(caller)
    return lambda *values: caller(**dict(zip(arguments, values, strict=True)))


def _checked(hook: str, name: str, function: Function) -> Function:
    expected, fits = _RETURNS[hook]

    def call(*values: object) -> object:
        result = function(*values)
        if result is not None and not fits(result):
            raise PluginError(f"{name}: {hook} must return {expected}, not {result!r:.80}")
        return result

    return call


def _first_answer(hook: str, functions: Sequence[Function], names: str) -> Function:
    def call(*values: object) -> object:
        for function in functions:
            if (result := function(*values)) is not None:
                return result
        raise PluginError(f"{names}: {hook} must return {_RETURNS[hook][0]}, not None")

    return call
