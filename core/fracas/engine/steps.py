"""The loop that runs a fight, one turn at a step. Read this first."""

from __future__ import annotations

from collections.abc import Sequence

from fracas import limits
from fracas.engine import events
from fracas.engine.acting import choose_action, choose_target, follow_up, perform, perform_at_once
from fracas.engine.actions import lost_turn
from fracas.engine.driver import Abandon, Reconsider
from fracas.engine.events import TurnEnded, TurnStarted
from fracas.engine.fight import Fight
from fracas.engine.fighter import PUT_OFF, Fighter
from fracas.engine.records import Hit, Intent, Outcome, Turn
from fracas.engine.wounds import assess_all, land, resolve
from fracas.errors import FracasError, LimitError, PluginError

ROUND_LIMIT = Outcome(unresolved=True, reason="the round limit")


def check_round_limit(rounds: int | None) -> None:
    """Refuse a last round that is out of range."""
    if rounds is not None and not 1 <= rounds <= limits.ROUNDS:
        raise LimitError(f"rounds must be from 1 to {limits.ROUNDS:,}")


def finish(fight: Fight, rounds: int | None = None) -> Outcome:
    """Run a fight to its end, or to the end of round `rounds`."""
    while fight.outcome is None:
        advance(fight, rounds)
    return fight.outcome


def advance(fight: Fight, rounds: int | None = None) -> None:
    """Take a step, and stop a fight that has reached its last round or is going nowhere."""
    step(fight)
    fight.steps_in_round += 1
    if fight.phase != "in round" or fight.steps_in_round > limits.STEPS_IN_A_ROUND_PER_FIGHTER:
        check_limits(fight, rounds)


def check_limits(fight: Fight, rounds: int | None) -> None:
    if fight.outcome is not None:
        return
    if fight.phase == "in round":
        if fight.steps_in_round > limits.STEPS_IN_A_ROUND_PER_FIGHTER * len(fight.fighters):
            raise LimitError(f"the initiative has not ended round {fight.rounds_begun}")
        return
    fight.steps_in_round = 0
    fight.quiet_rounds += 1
    if fight.rounds_begun >= (rounds or limits.DEFAULT_ROUNDS):
        end(fight, ROUND_LIMIT)
    elif rounds is None and fight.quiet_rounds >= limits.STALEMATE_ROUNDS:
        reason = f"nobody was hurt in {limits.STALEMATE_ROUNDS} rounds"
        end(fight, Outcome(unresolved=True, reason=reason))


def step(fight: Fight) -> None:
    """Play one turn. Between two steps, a snapshot holds all that the future depends on.

    odds/exact/bulk/stages.py runs the same parts one at a time, and must keep to their order.
    """
    try:
        turn = open_turn(fight)
        try:
            if turn.resolve or fight.follow_ups:
                intents, hits = take_actions(fight, turn)
                follow_through(fight, intents, hits)
        except Abandon:
            fight.deferred, fight.follow_ups = None, ()
        close_turn(fight, turn)
    except FracasError:
        raise
    except (Exception, SystemExit) as error:
        fight.rules.blame(error)
        raise


def open_turn(fight: Fight) -> Turn:
    """Start a round if one is due, ask whose turn it is, and have any declare ahead."""
    if fight.phase == "in round":
        fight.new_round = False
    else:
        _start_round(fight)
    turn = fight.turn = fight.hooks.next_turn(fight)
    if turn.declare:
        declare_ahead(fight, turn, turn.declare)
    return turn


def take_actions(fight: Fight, turn: Turn) -> tuple[Sequence[Intent], Sequence[Hit]]:
    """Perform the actions of a turn at once, as far as their hits."""
    intents = []
    for fighter in turn.resolve:
        if intent := fighter.intent or _declare(fight, fighter):
            if fighter.affected and (reason := fighter.helpless):  # Perhaps since they declared.
                intent = fighter.intent = Intent(fighter, lost_turn(reason))
            intents.append(intent)
    for intent in intents:
        if intent.fighter.conditions:
            intent.fighter.count_down("turn end")
    fight.deferred = []
    attacks = perform(fight, intents[0]) if len(intents) == 1 else perform_at_once(fight, intents)
    return intents, resolve(fight, attacks) if attacks else ()


def follow_through(fight: Fight, intents: Sequence[Intent], hits: Sequence[Hit]) -> None:
    """Make wounds of a turn's hits, and land them together."""
    wounds = assess_all(fight, hits) if hits else ()
    if fight.follow_ups:  # What hinders the turn must hinder its later actions too.
        land(fight, wounds)
        follow_up(fight)
        wounds = ()
    for intent in intents:
        intent.fighter.end_action()
    land(fight, wounds)
    if fight.follow_ups or fight.wanted.TurnEnded:
        wind_up(fight, [intent.fighter for intent in intents])


def wind_up(fight: Fight, actors: Sequence[Fighter]) -> None:
    follow_up(fight)
    if fight.wanted.TurnEnded:
        for fighter in actors:
            if not fighter.out:
                fight.emit(TurnEnded(fighter))


def close_turn(fight: Fight, turn: Turn) -> None:
    if turn.ends_round:
        _end_round(fight)
    if fight.sides_left <= 1 or fight.hooks.outcome:
        judge(fight)


def judge(fight: Fight) -> None:
    """End the fight if a rule says so, or if at most one side is left."""
    if fight.outcome is not None:
        return
    for hook in fight.hooks.outcome:
        if (outcome := hook(fight)) is not None:
            if fight.rules.attack and outcome.winner not in (None, *fight.sides):
                raise PluginError(f"a rule's outcome names {outcome.winner!r}, which is not a side")
            end(fight, outcome)
            return
    if fight.sides_left <= 1 and fight.rules.attack is not None:
        end(fight, Outcome(next((f.side for f in fight.fighters if not f.out), None)))


def end(fight: Fight, outcome: Outcome) -> None:
    """End the fight here and now."""
    fight.outcome = outcome
    if fight.narrating:
        fight.events.append(events.Ended(outcome))


def _start_round(fight: Fight) -> None:
    fight.new_round = True
    if fight.phase == "start" and fight.wanted.FightStarted:
        fight.emit(events.FightStarted())
    fight.phase = "in round"
    fight.rounds_begun += 1
    if fight.narrating:
        fight.events.append(events.Round(fight.rounds_begun))
    if fight.awaited:
        _count_down_arrivals(fight)
    if fight.wanted.RoundStarted:
        fight.emit(events.RoundStarted())


def _count_down_arrivals(fight: Fight) -> None:
    fight.quiet_rounds = 0
    for fighter in fight.awaited:
        fighter.arrives_in -= 1
        if fight.narrating and not fighter.arrives_in:
            fight.events.append(events.Joined(fighter))
    fight.reindex()


def _end_round(fight: Fight) -> None:
    initiative = fight.rules.initiative
    if fight.wanted.DyingTurn and not (initiative and initiative.calls_the_dying):
        for fighter in [each for each in fight.fighters if each.dying]:
            fight.dying_turn(fighter)
    if fight.wanted.RoundEnded:
        if fight.narrating:
            fight.emit_under(events.RoundEnded(), "End of the round")
        else:
            fight.emit(events.RoundEnded())
    for fighter in fight.fighters:
        if fighter.conditions and not fighter.arrives_in:
            fighter.pass_time("round end")
    fight.phase = "between rounds"


def declare_ahead(fight: Fight, turn: Turn, fighters: Sequence[Fighter]) -> None:
    """Have fighters choose actions, which they hold until a turn resolves them."""
    for fighter in fighters:
        held = _declare(fight, fighter)
        if held and fight.narrating and fighter not in turn.resolve:
            fight.events.append(events.Declared(fighter, held.action, held.target))


def _declare(fight: Fight, fighter: Fighter) -> Intent | None:
    """Start a fighter's turn, and have them choose an action and its target."""
    if fighter.out:
        return None
    if fighter.conditions or fight.wanted.TurnStarted:
        _start_turn(fight, fighter)
    intent = fighter.intent = None
    fight.declaring = fighter
    while not fighter.out:
        try:
            action = choose_action(fight, fighter)
            target = choose_target(fight, fighter, action) if action.target else None
            intent = fighter.intent = Intent(fighter, action, target)
            break
        except Reconsider:
            continue
    fight.declaring = None
    if fighter.conditions:
        fighter.start_counting()
    return intent


def _start_turn(fight: Fight, fighter: Fighter) -> None:
    if PUT_OFF in fighter.conditions:  # A turn that the GM put off has had its start.
        fighter.clear(PUT_OFF)
        return
    if fighter.conditions:
        fighter.pass_time("turn")
    if fight.wanted.TurnStarted:
        if fight.narrating:
            fight.emit_under(TurnStarted(fighter), "{fighter}'s turn", fighter=fighter)
        else:
            fight.emit(TurnStarted(fighter))
