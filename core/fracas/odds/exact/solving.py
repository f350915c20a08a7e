"""Exact odds, from an encounter to its figures."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from attrs import evolve

from fracas import limits
from fracas.engine import Driver, restore
from fracas.engine.records import Outcome
from fracas.engine.steps import ROUND_LIMIT
from fracas.loading import Encounter
from fracas.odds.assumptions import with_mirror_note
from fracas.odds.exact import best_play as best
from fracas.odds.exact.budget import TOO_LARGE, Budget, UnsolvableError
from fracas.odds.exact.chain import Chain, Explorer
from fracas.odds.exact.flow import Flow, flow_for_ever, flow_until
from fracas.odds.exact.survey import suits_bulk
from fracas.odds.exact.tracking import Untrackable
from fracas.odds.intervals import Mean
from fracas.odds.results import Odds
from fracas.odds.start import Position, Start, check_rounds, find_side, open_fight
from fracas.odds.summary import summarise
from fracas.odds.tally import Counters, Tally, added_up
from fracas.odds.turnout import what_is_rolled

_STALEMATE = Outcome(unresolved=True, reason="the fight can never end")
_STALEMATE_NOTE = "In a fight that never ends, rolls and harm count only until it is stuck."


def exact_odds(
    encounter: Encounter,
    *,
    rounds: int | None = None,
    best_play: str | None = None,
    start: Start | None = None,
    budget: int = limits.EXACT_BRANCHES,
    if_slow: Callable[[], object] | None = None,
) -> Odds:
    """Solve an encounter, to the end of round `rounds` or for as long as it lasts.

    With `best_play`, that side makes the choices that win most often. Raises `LimitError` if the
    work would take more than `budget` branches, or if a rule can only be simulated. Of a fight
    with millions of moves, up to 1 chance in 10,000 may be `left_out`. `if_slow` is called
    once plain odds prove to be more than a few seconds' work.
    """
    position = None if start is None else Position(*start)
    check_rounds(rounds, position)
    side = None if best_play is None else find_side(encounter, best_play)
    if rolled := what_is_rolled(encounter.sheets):
        raise UnsolvableError(f"each fight starts by rolling {rolled}")
    if side is None and budget > limits.AUTO_BRANCHES:
        with _unless_too_large():
            return _one_by_one(encounter, position, rounds, side, limits.AUTO_BRANCHES)
        if if_slow is not None:
            if_slow()
        if suits_bulk(encounter, position, rounds):
            from fracas.odds.exact.bulk import solve_in_bulk  # SciPy is slow to import.

            with _unless_too_large():
                return solve_in_bulk(encounter, position, rounds, budget)
    return _one_by_one(encounter, position, rounds, side, budget)


@contextmanager
def _unless_too_large() -> Iterator[None]:
    try:
        yield
    except UnsolvableError as refusal:
        if refusal.reason != TOO_LARGE:
            raise


def _one_by_one(
    encounter: Encounter,
    position: Position | None,
    rounds: int | None,
    side: str | None,
    budget: int,
) -> Odds:
    if encounter.ruleset.rules.damage is not None:  # A mini-game has no harm to differ in.
        with suppress(Untrackable):
            return solve(encounter, position, rounds, side, budget, reuse=True)
    return solve(encounter, position, rounds, side, budget, reuse=False)


def solve(
    encounter: Encounter,
    position: Position | None = None,
    rounds: int | None = None,
    side: str | None = None,
    budget: int = limits.EXACT_BRANCHES,
    *,
    reuse: bool,
) -> Odds:
    """Solve position by position. Without `reuse`, every branch of every position is run."""
    work = Budget(budget, len(encounter.sheets))
    chain = Explorer(encounter, position, rounds, side, work).explore(reuse=reuse)
    if side is None:
        odds = _odds(encounter, chain, _flow(chain, rounds, work), rounds)
        return odds if position else with_mirror_note(odds, encounter)

    round_of: dict[int, int] = {}
    if rounds is not None:
        unrolled = best.Unrolled(chain, rounds, work)
        chain, round_of = unrolled.chain, unrolled.rounds
    values = best.chances(chain, side)
    default_win = values[0]
    best.optimise(chain, values)
    flow = _flow(chain, rounds, work)
    report = best.explain(chain, side, values, default_win, flow.visits, round_of)
    return evolve(_odds(encounter, chain, flow, rounds), best_play=report)


def _flow(chain: Chain, rounds: int | None, budget: Budget) -> Flow:
    return flow_for_ever(chain, budget) if rounds is None else flow_until(chain, rounds, budget)


def _counters(chain: Chain, flow: Flow) -> Counters:
    """Add up the counters of a whole fight."""
    return added_up(
        (counters, reached)
        for position, count in flow.visits.items()
        for reached, node in chain.steps[position].parts(count)
        for counters in node.counters
    )


def _odds(encounter: Encounter, chain: Chain, flow: Flow, rounds: int | None) -> Odds:
    tally = Tally(_counters(chain, flow))
    tally.lengths.update(flow.lengths)
    fight = open_fight(encounter, Driver(0), trusted=True)
    for position, chance in flow.stops.items():
        restore(fight, chain.positions[position])
        outcome = fight.outcome or (_STALEMATE if rounds is None else ROUND_LIMIT)
        tally.end(outcome, fight.fighters, chance)

    odds = evolve(summarise(encounter, tally, rounds), positions=len(chain.positions))
    if flow.rounds:
        mean = Mean.exactly(flow.rounds / (1 - odds.unresolved.p))
        odds = evolve(odds, rounds=evolve(odds.rounds, mean=mean))
    if _STALEMATE in tally.outcomes:
        odds = evolve(odds, notes=(*odds.notes, _STALEMATE_NOTE))
    return odds
