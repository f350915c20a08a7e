"""The search: survey the side's choices, race an answer to each, then judge on fresh dice."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from attrs import asdict, evolve, frozen

from fracas import limits
from fracas.engine import check_round_limit, new_seed
from fracas.engine.tactics import ACTION, TARGET
from fracas.errors import InputError
from fracas.loading import Encounter
from fracas.odds.estimation import estimate
from fracas.odds.intervals import Shift
from fracas.odds.results import Odds, Orders
from fracas.odds.simulation import FIGHTS, simulate
from fracas.odds.simulation.batches import shared_executor
from fracas.odds.start import find_side
from fracas.odds.tactics.plans import Idea, as_orders, plans_of
from fracas.odds.tactics.racing import Course, Track
from fracas.odds.tactics.survey import Survey

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Turns, rolls, choices and weighing in all. It comes to about half a minute on two cores.
_WORK = 6_000_000
# The shares of it for orders to the whole side, for finer ones, and for each of the two verdicts.
_BROAD, _FINE, _VERDICT = 0.5, 0.3, 0.1
_WEIGHTS = {TARGET: 5, ACTION: 3}
_REFINEMENTS = 3
_FEWEST_TO_JUDGE, _FEWEST_TO_TRUST = 100, 2_000
_SOLVABLE_FIGHTERS = 3
_FINE_ENOUGH = 0.01

Progress = Callable[[float], object]


@frozen(kw_only=True)
class BestOrders:
    """The best standing orders found for a side.

    `orders` is shaped like an encounter file, for `Encounter.with_orders`, and is empty if nothing
    helps. `words` says the same in words. `before` and `after` are the side's chances to win on
    dice that the search never saw, and `gain` is their difference. Up to `fights` were simulated
    for each, unless it is None and both are exact. `tried` counts the sets of orders raced.
    """

    title: str
    ruleset: str
    side: str
    orders: Mapping[str, Any]
    words: tuple[Orders, ...]
    before: float
    after: float
    gain: Shift
    fights: int | None
    tried: int
    seed: int
    round_limit: int | None
    notes: tuple[str, ...]
    cautions: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        """Return the same as plain data."""
        return asdict(self)


def best_orders(
    encounter: Encounter,
    side: str | None = None,
    *,
    effort: float = 1,
    seed: int | None = None,
    rounds: int | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> BestOrders:
    """Search for the orders that give a side, by default the first, its best chance to win.

    The other sides keep their own. `effort` multiplies the work, and `progress` is called with
    each further share of it that is done. The other arguments are those of `simulate`.
    """
    side = encounter.sides[0] if side is None else find_side(encounter, side)
    seed = new_seed() if seed is None else seed
    with shared_executor(jobs, executor) as pool:
        search = Search(encounter, side, effort, seed, rounds, pool, progress)
        orders = search.run()
        before = after = search.judge(encounter)
        if orders:
            after = search.judge(encounter.with_orders(orders), like=before)
    gain = Shift.between(before.wins[side], after.wins[side])
    # One-sided, since the search has already found the orders better.
    if gain.change <= (gain.change - gain.low) * 2 / 3:
        orders, after, gain = {}, before, Shift(0, 0, 0)
    ours = {side, *(sheet.group for sheet in encounter.sheets if sheet.side == side)}
    too_big = "Fights of this size leave time for only a rough search; try a higher effort."
    return BestOrders(
        title=encounter.title,
        ruleset=encounter.ruleset.name,
        side=side,
        orders=orders,
        words=tuple(each for each in after.tactics if each.who in ours),
        before=before.wins[side].p,
        after=after.wins[side].p,
        gain=gain,
        fights=max(before.fights or 0, after.fights or 0) or None,
        tried=search.track.entrants,
        seed=seed,
        round_limit=rounds,
        notes=(*encounter.notes, *([too_big] if search.fights < _FEWEST_TO_TRUST else [])),
        cautions=encounter.cautions,
    )


def check_effort(effort: float) -> None:
    if not 0 < effort <= limits.EFFORT:
        raise InputError(f"effort must be above 0, and at most {limits.EFFORT:,}")


class Search:
    """One side's search. `fights` is how many it can afford in all."""

    def __init__(
        self,
        encounter: Encounter,
        side: str,
        effort: float,
        seed: int,
        rounds: int | None,
        executor: Executor | None,
        progress: Progress | None,
    ) -> None:
        check_round_limit(rounds)
        check_effort(effort)
        self.encounter, self.side, self.seed, self.rounds = encounter, side, seed, rounds
        self.given = self.best = plans_of(encounter.sheets, side)
        self.survey = Survey(encounter, self.given, seed, rounds)
        self.fights = effort * _WORK / self.survey.work
        # Orders such as "always defend" would otherwise run on to the limit on rounds.
        course = Course(encounter, side, seed, rounds or 3 * self.survey.longest + 10)
        self.track = Track(
            course, executor, self.survey.rounds, lambda n: progress and progress(n / self.fights)
        )
        self._promise: dict[Any, float] = {}

    def run(self) -> dict[str, Any]:
        """Return the changes that did best."""
        topics = self.survey.topics()
        questions = sorted(topics, key=lambda question: -_WEIGHTS.get(question, 1))
        for place, question in enumerate(questions):
            weights = [_WEIGHTS.get(each, 1) for each in questions[place:]]
            left = _BROAD * self.fights - self.track.spent
            self._race(topics[question], left * weights[0] / sum(weights))
        for turn in range(_REFINEMENTS, 0, -1):
            left = (_BROAD + _FINE) * self.fights - self.track.spent
            if not self._race(self._refinements(), left * (0.6 if turn > 1 else 1)):
                break
        return as_orders(self.side, self.given, self._resurvey().without_idle_orders(self.given))

    def judge(self, encounter: Encounter, like: Odds | None = None) -> Odds:
        """Return odds on fresh dice, or exact ones if they are quick and `like` is exact."""
        is_small = like.fights is None if like else len(encounter.sheets) <= _SOLVABLE_FIGHTERS
        return (estimate if is_small else simulate)(
            encounter,
            fights=min(max(int(_VERDICT * self.fights), _FEWEST_TO_JUDGE), FIGHTS),
            within=_FINE_ENOUGH,  # Two sides that both defend would take ages to get nowhere.
            seed=self.seed,
            rounds=self.rounds,
            executor=self.track.executor,
            progress=self.track.fought,
        )

    def _race(self, ideas: list[Idea], budget: float) -> bool:
        """Adopt the best of some ideas, and say whether there was one."""
        holder = self.best
        rivals = {idea: idea.applied_to(holder) for idea in ideas}
        self.best = self.track.race(holder, rivals.values(), budget)
        for idea, plans in rivals.items():
            self._promise.setdefault(idea.value, self.track.lead(plans, holder).mean)
        return self.best != holder

    def _resurvey(self) -> Survey:
        if self.survey.plans != self.best:
            self.survey = Survey(self.encounter, self.best, self.seed, self.track.course.rounds)
        return self.survey

    def _refinements(self) -> list[Idea]:
        """Return ideas for single groups and for the hurt, the most promising first."""
        ideas = [idea for topic in self._resurvey().topics().values() for idea in topic]
        ideas.sort(key=lambda idea: -self._promise.get(idea.value, 0))
        return [*self._withdrawals(), *(finer for idea in ideas for finer in _variants(idea))]

    def _withdrawals(self) -> Iterator[Idea]:
        for plan in self.best:
            for name in plan.prefer:
                yield Idea("prefer", name, frozenset({plan.group}), withdrawn=True)


def _variants(idea: Idea) -> Iterator[Idea]:
    yield idea
    if idea.key == "prefer":
        yield evolve(idea, key="prefer_when_hurt")
    if idea.key != "target":
        yield from (evolve(idea, groups=frozenset({group})) for group in sorted(idea.groups))
