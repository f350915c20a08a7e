"""The chance to win after each option of one choice, found by playing the fight out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import asdict, frozen

from fracas.engine import finish
from fracas.loading import Encounter
from fracas.odds.intervals import Chance
from fracas.odds.simulation.batches import shared_executor, spread_over
from fracas.odds.start import Position, resume
from fracas.odds.tactics.search import check_effort
from fracas.odds.tactics.weighing import WeighingDriver

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Rolls, attacks and weighing in all. It comes to a few seconds.
_WORK = 250_000
_STAGES = 3
_FIRST_FIGHTS, _MOST_FIGHTS, _FIGHTS_IN_A_TASK = 10, 4_000, 100


@frozen
class Prospect:
    """One option, with the chance to `win` in the `fights` that were played out after it."""

    option: str
    win: Chance
    fights: int
    suggested: bool


@frozen
class Hint:
    """The `side`'s chance after each option, best first, if all then follow their orders."""

    question: str
    side: str
    prospects: tuple[Prospect, ...]

    def to_json(self) -> dict[str, Any]:
        """Return the same as plain data."""
        return asdict(self)


@frozen
class _Playouts:
    """Plays some numbered fights after an option. Every option gets the same dice."""

    encounter: Encounter
    starts: Mapping[str, Position]
    side: str
    seed: int

    def __call__(self, task: tuple[str, range]) -> tuple[int, int]:
        """Return the wins, and the work that they took."""
        (option, numbers), wins, work = task, 0, 0
        for number in numbers:
            driver = WeighingDriver(f"{self.seed}/hint/{number}")
            fight = resume(self.encounter, driver, self.starts[option], trusted=number > 0)
            wins += finish(fight).winner == self.side
            work += fight.attacks + fight.gm_rolls + sum(1 + each.rolls for each in fight.fighters)
            work += driver.weighing
        return wins, work


def prospects(
    encounter: Encounter,
    starts: Mapping[str, Position],
    side: str,
    suggestion: str | None,
    *,
    effort: float,
    seed: int,
    jobs: int | None,
    executor: Executor | None,
) -> tuple[Prospect, ...]:
    """Play out each start, and spend most on those that could be the best."""
    check_effort(effort)
    play = _Playouts(encounter, starts, side, seed)
    wins, fights = dict.fromkeys(starts, 0), dict.fromkeys(starts, 0)
    contenders, more, work = [*starts], _FIRST_FIGHTS, 0
    with shared_executor(jobs, executor) as pool:
        for stages_left in range(_STAGES, -1, -1):
            tasks = [*_tasks(contenders, fights, more)]
            for (option, numbers), (won, cost) in zip(
                tasks, spread_over(pool, play, tasks), strict=True
            ):
                wins[option] += won
                fights[option] += len(numbers)
                work += cost
            chances = {option: Chance.observed(wins[option], fights[option]) for option in starts}
            floor = max(chance.low for chance in chances.values())
            contenders = [each for each in starts if chances[each].high >= floor]
            affordable = (effort * _WORK / work - 1) * sum(fights.values())
            more = int(affordable / max(1, stages_left) / len(contenders))
    found = (Prospect(each, chances[each], fights[each], each == suggestion) for each in starts)
    return tuple(sorted(found, key=lambda each: (-each.win.p, not each.suggested)))


def _tasks(options: list[str], done: Mapping[str, int], more: int) -> Iterable[tuple[str, range]]:
    for option in options:
        last = min(done[option] + more, _MOST_FIGHTS)
        for first in range(done[option], last, _FIGHTS_IN_A_TASK):
            yield option, range(first, min(first + _FIGHTS_IN_A_TASK, last))
