"""Odds by whichever method suits the fight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from attrs import evolve

from fracas import limits
from fracas.errors import InputError
from fracas.loading import Encounter
from fracas.odds.exact import UnsolvableError, exact_odds
from fracas.odds.results import Odds
from fracas.odds.simulation import FIGHTS, simulate
from fracas.odds.simulation.precision import check_precision, most_fights
from fracas.odds.start import Start

if TYPE_CHECKING:
    from concurrent.futures import Executor

Method = Literal["auto", "exact", "simulate"]
METHODS = ("auto", "exact", "simulate")
# These few fights give something to watch while exact odds are worked out.
_SKETCH = 100


class Settings(TypedDict, total=False):
    """The arguments of `estimate` that `compare` and `balance` pass on.

    `watch` is shown whatever the function returns, as it forms.
    """

    method: Method
    fights: int
    seed: int | None
    rounds: int | None
    jobs: int | None
    executor: Executor | None
    progress: Callable[[int], object] | None
    within: float | None
    watch: Callable[[Any], object] | None


def estimate(
    encounter: Encounter | Sequence[Encounter],
    *,
    method: Method = "auto",
    fights: int = FIGHTS,
    seed: int | None = None,
    rounds: int | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    best_play: str | None = None,
    start: Start | None = None,
    rest: bool = False,
    within: float | None = None,
    watch: Callable[[Odds], object] | None = None,
) -> Odds:
    """Return exact odds if they are quick to find, and otherwise simulate and say why.

    The arguments are those of `simulate` and `exact_odds`. Best play is always exact.
    """
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    if best_play is not None and method == "simulate":
        raise InputError("best play is solved, not simulated: leave out the method")
    check_precision(within)
    must_solve = method == "exact" or best_play is not None
    notes: tuple[str, ...] = ()
    if not isinstance(encounter, Encounter):
        if must_solve:
            raise UnsolvableError("encounters in a row are never solved")
    elif must_solve:

        def sketch() -> None:
            if watch is not None:
                rough = simulate(encounter, fights=_SKETCH, seed=seed, rounds=rounds, start=start)
                watch(evolve(rough, complete=False))

        return exact_odds(
            encounter, rounds=rounds, best_play=best_play, start=start, if_slow=sketch
        )
    elif method == "auto":
        is_rough = within is not None and min(fights, most_fights(within)) < FIGHTS
        budget = limits.BRIEF_BRANCHES if is_rough else limits.AUTO_BRANCHES
        try:
            return exact_odds(encounter, rounds=rounds, start=start, budget=budget)
        except UnsolvableError as refusal:
            notes = (f"Simulated, because {refusal.reason}.",)
    odds = simulate(
        encounter,
        fights=fights,
        seed=seed,
        rounds=rounds,
        jobs=jobs,
        executor=executor,
        progress=progress,
        start=start,
        rest=rest,
        within=within,
        watch=watch,
    )
    return evolve(odds, notes=odds.notes + notes)
