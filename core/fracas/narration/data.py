"""Fights and events as plain data, ready for JSON."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from fracas.dice import Dice
from fracas.engine import Fight, events
from fracas.engine.fighter import Fighter
from fracas.engine.records import Action, CheckResult, Hit, Times, Wound
from fracas.engine.rolls import Thrown
from fracas.engine.sheets import Row
from fracas.narration.narrator import Narrator
from fracas.narration.retelling import Retold
from fracas.narration.secrets import hides_difficulty, hides_working

if TYPE_CHECKING:
    from fracas.loading import Encounter

# Spelt out, so that renaming a class cannot change the JSON.
_TYPES: dict[type[events.Event], str] = {
    events.Acted: "acted",
    events.Checked: "checked",
    events.Declared: "declared",
    events.Drew: "drew",
    events.Ended: "ended",
    events.Healed: "healed",
    events.Joined: "joined",
    events.Moved: "moved",
    events.Noted: "noted",
    events.Readied: "readied",
    events.Rejoined: "joined",
    events.Rested: "rested",
    Retold: "retold",
    events.Rolled: "rolled",
    events.Round: "round",
    events.WentOut: "went_out",
    events.Wounded: "wounded",
}


def fight_data(fight: Fight, encounter: Encounter | None = None) -> dict[str, Any]:
    """Return how a fight stands and all its events, as plain data.

    With its `encounter`, that is the document of `fracas run --json`.
    """
    narrator = Narrator.of(fight)
    outcome = fight.outcome
    return (_heading(encounter) if encounter else {}) | {
        "seed": fight.driver.seed,
        "winner": outcome and outcome.winner,
        "result": _result(fight),
        "reason": outcome.reason if outcome else "",
        "rounds": fight.rounds_begun,
        "fighters": [fighter_data(fighter) for fighter in fight.fighters],
        "events": events_data(fight.events, narrator),
    }


def fighter_data(fighter: Fighter) -> dict[str, Any]:
    """Return how one fighter stands."""
    return {
        "name": fighter.name,
        "side": fighter.side,
        "health": fighter.health,
        "full_health": fighter.full_health,
        "out": bool(fighter.out),
        "status": fighter.out or ("yet to arrive" if fighter.arrives_in else "standing"),
        "conditions": {name: held.value for name, held in fighter.conditions.items()},
        "spent": dict(fighter.spent),
    }


def events_data(told: Sequence[events.Event], narrator: Narrator) -> list[dict[str, Any]]:
    """Return events as data. For players, those that have no line in their log are left out."""
    pairs = narrator.headed(zip(told, [None, *told], strict=False))
    data = (event_data(event, narrator, previous) for event, previous in pairs)
    return [each for each in data if each["text"] or not narrator.hidden]


def event_data(
    event: events.Event, narrator: Narrator, previous: events.Event | None = None
) -> dict[str, Any]:
    """Return an event's `type`, its fields with every die, and its line of `text`."""
    line, fields = narrator.line(event, previous), _fields(event)
    if isinstance(event, events.Noted):
        del fields["secret"]
    elif isinstance(event, Retold):
        del fields["players"]
    if narrator.hidden:
        fields |= _without_secrets(event, previous, fields, narrator)
        fields = narrator.veil.at(event).scrub(fields)
    return {**fields, "type": _type(type(event)), "text": line.text if line else ""}


def _without_secrets(
    event: events.Event, previous: events.Event | None, fields: dict[str, Any], narrator: Narrator
) -> dict[str, Any]:
    """Return the fields that change for players. A secret becomes None."""
    hidden = narrator.hidden
    match event:
        case events.Checked(check):
            if check.fighter.side not in hidden and not hides_difficulty(check, hidden):
                return {}
            roll = None if check.fighter.side in hidden else fields["result"]["roll"]
            return {
                "check": fields["check"] | {"modifiers": None, "difficulty": None},
                "result": fields["result"] | {"roll": roll, "needs": None, "margin": None},
            }
        case events.Wounded(wound) if hides_working(wound, hidden):
            health = None if wound.hit.target.side in hidden else event.health
            return {"wound": fields["wound"] | {"working": None}, "health": health}
        case events.Healed(fighter) if fighter.side in hidden:
            return {"health": None}
        case events.Drew():
            return {"left": None}
        case events.Noted():
            note = narrator.note(event, previous)
            return {"template": note.template, "values": _plain(note.values)}
    if type(event) in _TYPES:
        return {}
    # Nothing is known of a plugin's own event, so players get only what its line shows.
    return dict.fromkeys(fields) | dict(_plain(narrator.note(event, previous).values))


def _type(kind: type[events.Event]) -> str:
    """A plugin's own event goes by the name of its class: "knocked_back" for `KnockedBack`."""
    return _TYPES.get(kind) or re.sub(r"(?<=.)([A-Z])", r"_\1", kind.__name__).lower()


def _heading(encounter: Encounter) -> dict[str, Any]:
    return {
        "title": encounter.title,
        "ruleset": encounter.ruleset.name,
        "notes": list(encounter.notes),
        "warnings": list(encounter.warnings),
        "cautions": list(encounter.cautions),
    }


def _result(fight: Fight) -> str:
    if fight.outcome is None or fight.outcome.unresolved:
        return "unresolved"
    return "draw" if fight.outcome.winner is None else "win"


def _fields(record: Any) -> dict[str, Any]:
    return {name: _plain(value) for name, value in attrs.asdict(record, recurse=False).items()}


def _plain(value: object) -> Any:
    match value:
        case Times():
            return {"times": float(value)}
        case None | bool() | int() | float() | str():
            return value
        case Dice():
            return str(value)
        case events.Secret():
            return None
        case Fighter() | Action() | Row():
            return value.name
        case Thrown():
            thrown = [{"sides": d.sides, "face": d.face, "kept": d.kept} for d in value.throw.dice]
            return {"expression": str(value.dice), "dice": thrown, "total": value.total}
        case CheckResult():
            return {**_fields(value), "margin": value.margin}
        case Wound():
            return {
                **_plain(value.hit),
                "amount": value.amount,
                "effect": value.effect,
                "working": _plain(value.working),
            }
        case Hit():
            told = ("source", "target", "weapon", "critical", "cause", "damage_types")
            return {name: _plain(getattr(value, name)) for name in told}
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return _fields(value) if attrs.has(type(value)) else str(value)
