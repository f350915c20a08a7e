"""A step, cut where it has hits in flight. Branches that make the same hits merge there.

The stages are those of engine/steps.py, in its order.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from fracas.engine import Fight, steps, wounds
from fracas.engine.fighter import Fighter
from fracas.engine.records import Hit, Intent
from fracas.odds.exact.bulk.freezing import FORGOTTEN, Unfreezable, freeze, thaw
from fracas.odds.exact.bulk.rows import Layout
from fracas.odds.exact.tracking import Untrackable

ASSESS, END_ACTIONS, LAND, CLOSE = "assess", "end actions", "land", "close"


class Cuts(Enum):
    """How much a cut may forget, from the quickest way to the one that any rule can bear."""

    FORGET_WORKING = auto()
    KEEP_WORKING = auto()
    NONE = auto()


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


def run_stage(layout: Layout, progress: Progress | None, cuts: Cuts) -> Progress | None:
    """Run the next stage of a loaded fight. The progress is None between two steps."""
    fight = layout.fight
    if progress is None:
        return _begin(layout, fight, cuts)
    (kind, slot, _), *later = progress.to_come
    fight.turn, fight.new_round = thaw(progress.turn), progress.new_round
    fight.follow_ups = thaw(progress.follow_ups)
    if kind == CLOSE:
        steps.wind_up(fight, progress.actors)
        steps.close_turn(fight, fight.turn)
        return None
    if slot is None:
        for fighter in progress.actors:
            fighter.end_action()
    elif kind == ASSESS:
        _assess(layout, slot, cuts)
    elif wound := layout.take(slot):
        fight.land(wound)
    return progress._replace(to_come=tuple(later), follow_ups=freeze(fight.follow_ups))


def _begin(layout: Layout, fight: Fight, cuts: Cuts) -> Progress | None:
    turn = steps.open_turn(fight)
    if turn.resolve or fight.follow_ups:
        intents, hits = steps.take_actions(fight, turn)
        if hits and cuts is not Cuts.NONE and (progress := _put_down(layout, intents, hits)):
            return progress
        steps.follow_through(fight, intents, hits)
    steps.close_turn(fight, turn)
    return None


def _put_down(layout: Layout, intents: Sequence[Intent], hits: Sequence[Hit]) -> Progress | None:
    """Put hits in flight, if a row can hold all that the rest of the turn depends on."""
    fight = layout.fight
    details = [id(hit.detail) for hit in hits if hit.detail is not None]
    if fight.deferred or fight.follow_ups or any(intent.others for intent in intents):
        return None
    if len(hits) > len(layout.blows) or len(details) > len(set(details)):
        return None
    try:
        turn = freeze(fight.turn)
        layout.put(dict(enumerate(hits)))
    except Unfreezable:
        return None
    assessing, landing = (
        [Stage(kind, slot, hit.target) for slot, hit in enumerate(hits)] for kind in (ASSESS, LAND)
    )
    to_come = (*assessing, Stage(END_ACTIONS), *landing, Stage(CLOSE))
    return Progress(to_come, tuple([each.fighter for each in intents]), turn, fight.new_round)


def _assess(layout: Layout, slot: int, cuts: Cuts) -> None:
    fight = layout.fight
    fight.deferred = []
    wound = wounds.assess(fight, layout.take(slot))
    if fight.deferred or fight.follow_ups:
        raise Untrackable
    if wound and cuts is Cuts.FORGET_WORKING:
        wound.working = FORGOTTEN
    layout.put({slot: wound})
