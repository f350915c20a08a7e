"""What was true when an event happened, where the fight has since changed it."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import define

from fracas.engine.events import Event, Healed, Secret, Wounded
from fracas.engine.fighter import Fighter


@define(eq=False)
class Restated(Event):
    """The GM has changed a fighter's stats. Until then their full health was `old_full_health`."""

    says = "{fighter} now has {terms} (the GM)"
    fighter: Fighter
    terms: str
    old_full_health: int
    secret: Secret


def earlier_full_health(told: Sequence[Event]) -> dict[int, int]:
    """Return by its `id`, for each wound or healing before a `Restated`, the full health then."""
    if Restated not in map(type, told):
        return {}
    full: dict[Fighter, int] = {}
    earlier = {}
    for event in reversed(told):
        match event:
            case Restated(fighter):
                full[fighter] = event.old_full_health
            case Healed(fighter) if fighter in full:
                earlier[id(event)] = full[fighter]
            case Wounded(wound) if wound.hit.target in full:
                earlier[id(event)] = full[wound.hit.target]
    return earlier
