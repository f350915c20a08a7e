"""A step, cut where it has hits in flight. Branches that make the same hits merge there.

The stages are those of engine/steps.py, in its order.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from fracas.engine import steps, wounds
from fracas.engine.fighter import Fighter
from fracas.engine.records import Hit, Intent
from fracas.odds.exact.bulk.freezing import Unfreezable
from fracas.odds.exact.bulk.rows import Layout
from fracas.odds.exact.tracking import Untrackable

ASSESS, END_ACTIONS, LAND, CLOSE = "assess", "end actions", "land", "close"


class Stage(NamedTuple):
    """With the `victim` named, what a stage reads for one fighter is not taken as read for all."""

    kind: str
    slot: int | None = None
    victim: Fighter | None = None


class Progress(NamedTuple):
    """The stages `to_come` in a turn, and what the engine holds between them."""

    to_come: tuple[Stage, ...]
    actors: tuple[Fighter, ...]
    turn: Any
    new_round: bool
    follow_ups: Any = ()


def run_stage(layout: Layout, progress: Progress | None, *, cut: bool) -> Progress | None:
    """Run the next stage of a loaded fight, or unless `cut` a whole step.

    The progress is None between two steps.
    """
    if progress is None:
        return _begin(layout, cut)
    fight, freezer = layout.fight, layout.needs.wounds
    (kind, slot, _), *later = progress.to_come
    fight.turn, fight.new_round = freezer.thaw(progress.turn), progress.new_round
    fight.follow_ups = freezer.thaw(progress.follow_ups)
    if kind == CLOSE:
        steps.wind_up(fight, progress.actors)
        steps.close_turn(fight, fight.turn)
        return None
    if slot is None:
        for fighter in progress.actors:
            fighter.end_action()
    elif kind == ASSESS:
        _assess(layout, slot)
    elif wound := freezer.thaw(layout.take(slot)):
        fight.land(wound)
    return progress._replace(to_come=tuple(later), follow_ups=freezer.freeze(fight.follow_ups))


def _begin(layout: Layout, cut: bool) -> Progress | None:
    fight = layout.fight
    turn = steps.open_turn(fight)
    if turn.resolve or fight.follow_ups:
        intents, hits = steps.take_actions(fight, turn)
        if cut and hits and (progress := _put_down(layout, intents, hits)):
            return progress
        steps.follow_through(fight, intents, hits)
    steps.close_turn(fight, turn)
    return None


def _put_down(layout: Layout, intents: Sequence[Intent], hits: Sequence[Hit]) -> Progress | None:
    """Put hits in flight, if a row can hold all that the rest of the turn depends on."""
    fight, freeze = layout.fight, layout.needs.hits.freeze
    # Copies could not share a part, as these might.
    parts = [*hits, *[hit.detail for hit in hits if hit.detail is not None]]
    if fight.deferred or fight.follow_ups or any(intent.others for intent in intents):
        return None
    if len(hits) > len(layout.blows) or len({*map(id, parts)}) < len(parts):
        return None
    try:
        turn, *blows = map(freeze, (fight.turn, *hits))
    except Unfreezable:
        return None
    for slot, blow in enumerate(blows):
        layout.put(slot, blow)
    to_come = _to_come([hit.target for hit in hits])
    return Progress(to_come, tuple([each.fighter for each in intents]), turn, fight.new_round)


def _to_come(victims: Sequence[Fighter]) -> tuple[Stage, ...]:
    assessing = [Stage(ASSESS, *blow) for blow in enumerate(victims)]
    landing = [Stage(LAND, *blow) for blow in enumerate(victims)]
    return (*assessing, Stage(END_ACTIONS), *landing, Stage(CLOSE))


def _assess(layout: Layout, slot: int) -> None:
    fight, needs = layout.fight, layout.needs
    fight.deferred = []
    wound = wounds.assess(fight, needs.hits.thaw(layout.take(slot)))
    if fight.deferred or fight.follow_ups:
        raise Untrackable
    layout.put(slot, needs.wounds.freeze(wound))
