"""Playing out a copy of a fight, to see what might happen."""

from __future__ import annotations

from attrs import evolve

from fracas.engine import acting
from fracas.engine.driver import Driver
from fracas.engine.fight import Fight
from fracas.engine.fighter import Fighter
from fracas.engine.records import Action, Intent, Turn
from fracas.engine.snapshots import restore, snapshot
from fracas.engine.steps import (
    check_limits,
    close_turn,
    declare_ahead,
    finish,
    follow_through,
    take_actions,
)
from fracas.errors import PluginError


def play_out(
    fight: Fight,
    action: Action | None = None,
    target: Fighter | None = None,
    *,
    seed: int | str = 0,
    rounds: int | None = None,
) -> Fight:
    """Return a silent copy of a fight, played to its end on the dice of `seed`.

    The fight itself and its dice are untouched. Call it between steps, or from a tactic that is
    choosing an action: the chooser then takes `action`, against `target`, or else what they usually
    would. Plugins' tactics do not advise the copy, or one that looks ahead would never return.
    """
    chooser = fight.declaring
    if chooser is None and (action or fight.deferred is not None):
        raise PluginError("play_out works between steps, or while a fighter chooses an action")
    sheets = [evolve(f.sheet, tactics=evolve(f.sheet.tactics, advisers=())) for f in fight.fighters]
    copy = Fight(fight.rules, sheets, Driver(seed), narrate=False)
    restore(copy, snapshot(fight))
    copy.rounds_begun, copy.new_round = fight.rounds_begun, fight.new_round
    if chooser is not None:
        _finish_turn(copy, fight.turn, chooser.index, action, target)
        check_limits(copy, rounds)
    finish(copy, rounds)
    return copy


def _finish_turn(
    copy: Fight, turn: Turn, chooser: int, action: Action | None, target: Fighter | None
) -> None:
    twins, fighter = copy.fighters, copy.fighters[chooser]
    resolve, declare = ([twins[f.index] for f in each] for each in (turn.resolve, turn.declare))
    copy.turn = Turn(resolve, declare, turn.ends_round)
    action = action or acting.choose_action(copy, fighter)
    aimed_at = twins[target.index] if target else None
    if action.target and aimed_at is None:
        aimed_at = acting.choose_target(copy, fighter, action)
    fighter.intent = Intent(fighter, action, aimed_at)
    fighter.start_counting()
    if fighter in declare:
        declare_ahead(copy, copy.turn, declare[declare.index(fighter) + 1 :])
    follow_through(copy, *take_actions(copy, copy.turn))
    close_turn(copy, copy.turn)
