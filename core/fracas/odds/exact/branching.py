"""The driver that enumerates a step's outcomes, by running it once for each branch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from fracas.dice import Dice
from fracas.engine import Fight
from fracas.engine.fighter import Fighter
from fracas.engine.records import Choice, option_name
from fracas.engine.replay import Diverged, ReplayDriver
from fracas.engine.rolls import Roll
from fracas.odds.exact.budget import Budget, UnsolvableError
from fracas.odds.exact.lazy_rolls import LazyRoll
from fracas.odds.exact.recipes import Decision, Recipe
from fracas.odds.exact.regions import Harms, Region, Regions, everywhere
from fracas.odds.exact.roll_tables import RollTable
from fracas.odds.exact.tracking import Watch
from fracas.odds.results import Standing

T = TypeVar("T")

Branches = Sequence[tuple[Any, ...]]
"""The outcomes of one roll, draw or choice. Each starts with its chance."""

# Rolling again until something happens has no last branch, so the unlikeliest are dropped.
NEGLIGIBLE = 1e-18
_MOST_DECISIONS_IN_A_STEP = 100
_DEPTH_OF_FORECAST = 16


class Negligible(BaseException):
    """Ends a branch that is too unlikely to matter. No plugin's `except Exception` stops it."""


class _Fork(NamedTuple):
    """A roll, draw or choice. All that came before it goes the same way throughout `region`."""

    branches: Branches
    region: Region
    reached: float
    taken: int = 0

    @property
    def chance(self) -> float:
        """The chance of getting here, and taking this branch."""
        return float(self.reached * self.branches[self.taken][0])


Gaps = Regions[list[tuple[_Fork, ...]]]
"""The parts of a step that have yet to be run: for each region, the forks that lead to them."""


def nothing_known(width: int) -> tuple[Recipe, Gaps]:
    """Return what is known of a step that has never been run: all of it is one gap."""
    gaps: Gaps = Regions(list)
    gaps[everywhere(width)].append(())
    return Recipe(), gaps


class BranchingDriver(ReplayDriver[_Fork]):
    """Follows one branch of a step at a time. Only the choices of `side` are left open."""

    answers: list[_Fork]
    knows_round = False
    POOL = Dice.of(0, 1)

    def __init__(self, budget: Budget, side: str | None) -> None:
        super().__init__(0)
        self.budget = budget
        self.side = side
        self.tables: dict[Dice, RollTable] = {}
        self.decisions = 0
        self.root = self.recipe = Recipe()
        self.gaps: Gaps = Regions(list)
        self.watch = self._unwatched = Watch((), (), self._leave_gap)
        self.chance = 1.0
        self.whole = True
        self.gaps_made = self._fixed = 0

    def branches(self, root: Recipe, gaps: Gaps, harms: Harms, least: float = 0) -> Iterator[None]:
        """Yield once for each branch of the gaps around these harms.

        After the caller's step, `chance` is its odds from the start of `recipe`. Branches with a
        chance below `least` may stay as gaps, and then the step is not `whole`.
        """
        self.root, self.gaps, self.whole = root, gaps, True
        for region, paths in gaps.around(harms):
            due = paths.copy()
            paths.clear()
            for path in reversed(due):
                if path and path[-1].chance < least:
                    self._put_off(path, region)
                else:
                    yield from self._branches_after(path, region, harms, least)

    def _branches_after(
        self, path: Sequence[_Fork], region: Region, harms: Harms, least: float
    ) -> Iterator[None]:
        forks, self._fixed = [*path], len(path)
        self.answers = forks
        while True:
            watch = Watch(harms, region, self._leave_gap)
            self._rewind(watch)
            try:
                yield
            finally:
                watch.close()
            if not self.exhausted:
                raise Diverged
            if not self._move_on(least):
                return
            region = forks[-1].region

    def _move_on(self, least: float) -> bool:
        """Take the next branch that is likely enough, and say whether there was one."""
        forks = self.answers
        while len(forks) > self._fixed:
            branches, region, reached, taken = forks.pop()
            if taken + 1 < len(branches):
                forks.append(fork := _Fork(branches, region, reached, taken + 1))
                if not least or fork.chance >= least:
                    return True
                self._put_off(tuple(forks), region)
        return False

    def _put_off(self, path: tuple[_Fork, ...], region: Region) -> None:
        self.gaps[region].append(path)
        self.whole = False

    @contextmanager
    def again(self) -> Iterator[None]:
        """Let the caller run the same branch once more, with nothing tracked."""
        forks = self.given
        self._rewind(self._unwatched)
        yield
        if self.given != forks:
            raise Diverged

    def _rewind(self, watch: Watch) -> None:
        self.given, self.decisions, self.chance = 0, 0, 1.0
        self.recipe, self.watch = self.root, watch

    def _leave_gap(self, region: Region) -> None:
        """Note that from here on, this run says nothing of a region."""
        if not self.exhausted:
            raise Diverged
        self.gaps_made += 1
        self.gaps[region].append(tuple(self.answers))

    def share_done(self) -> float:
        """Guess how much of this step's tree is done, as if all its branches were alike."""
        if self._fixed:  # Gaps are small, and there is no telling how many are left.
            return 1.0
        done, width = 0.0, 1.0
        for fork in self.answers[:_DEPTH_OF_FORECAST]:
            width /= len(fork.branches)
            done += width * fork.taken
        return done + width

    def fork(self, branches: Branches) -> tuple[Any, ...]:
        """Return the outcome that this run takes: as recorded, or at a new fork the first."""
        if self.given == len(self.answers):
            if self.chance < NEGLIGIBLE:
                raise Negligible
            self.answers.append(_Fork(branches, self.watch.region, self.chance))
        fork = self.next_answer()
        if fork.branches is not branches and fork.branches != branches:
            raise Diverged
        branch = branches[fork.taken]
        self.chance *= branch[0]
        return branch

    def roll(self, dice: Dice, bonus: int, fighter: Fighter | None, purpose: str) -> Roll:
        table = self.tables.get(dice)
        if table is None:
            table = self.tables[dice] = RollTable.of(dice, self.budget)
        return LazyRoll(self, dice, bonus, table)

    def add_up(self, rolls: Sequence[Roll], bonus: int) -> Roll:
        pool = self.roll(self.POOL, bonus, None, "pool")
        assert isinstance(pool, LazyRoll)
        for roll in rolls:
            table, constant = roll.give_up() if isinstance(roll, LazyRoll) else (None, roll.total)
            pool.bonus += constant
            if table is not None:
                pool.table = pool.table.plus(table)
        return pool

    def pick(self, count: int) -> int:
        return self._place(_evenly(count))

    def draw(self, tokens: Sequence[str], purpose: str, fighter: Fighter | None = None) -> int:
        return self._place(_by_token(tuple(tokens)))

    def choose(
        self, fight: Fight, fighter: Fighter, question: str, options: Sequence[T], default: T | None
    ) -> T:
        tactics = fighter.sheet.tactics
        if tactics.given:
            advice = tactics.advise(fight, Choice(fighter, question, options, default))
            default = default if advice is None else advice
        if fighter.side == self.side:
            return self._decide(fight, Choice(fighter, question, options, default))
        if default is not None:
            return default
        try:
            branches = _by_token(tuple(options))
        except TypeError:  # Options that cannot be hashed are all taken to differ.
            branches = _evenly(len(options))
        return options[self._place(branches)]

    def _place(self, branches: Branches) -> int:
        return int(self.fork(branches)[1]) if len(branches) > 1 else 0

    def _decide(self, fight: Fight, choice: Choice[T]) -> T:
        """Try each option in turn, with a recipe of its own."""
        self.decisions += 1
        if self.decisions > _MOST_DECISIONS_IN_A_STEP:
            raise UnsolvableError("a turn can go on choosing for ever")
        if self.given == len(self.answers):
            decision = _decision(fight, choice, self.watch.changes(fight.fighters))
            self.recipe[self.watch.region].decisions.append((self.chance, decision))
            branches = [(1.0, *branch) for branch in enumerate(decision.recipes)]
            self.answers.append(_Fork(branches, self.watch.region, self.chance))
            for _ in branches:
                self.budget.keep()
        _, option, self.recipe = self.fork(self.answers[self.given].branches)
        self.chance = 1.0
        return choice.options[int(option)]


def _decision(fight: Fight, choice: Choice[Any], harms: Harms) -> Decision:
    options = choice.options
    usual = range(len(options)) if choice.default is None else (options.index(choice.default),)
    names = tuple(map(option_name, options))
    situation = {each.index: _standing(each, harms[each.index]) for each in fight.standing()}
    recipes = [Recipe() for _ in options]
    return Decision(choice.fighter.name, choice.question, names, situation, recipes, usual)


def _standing(fighter: Fighter, harm: int) -> Standing:
    state = [f"{amount} {resource} spent" for resource, amount in sorted(fighter.spent.items())]
    return Standing(fighter.name, fighter.full_health - harm, (*state, *sorted(fighter.conditions)))


@lru_cache(maxsize=64)
def _evenly(count: int) -> Branches:
    return [(1 / count, number) for number in range(count)]


@lru_cache(maxsize=256)
def _by_token(tokens: tuple[object, ...]) -> Branches:
    """One branch for each distinct token, with a place that holds it."""
    places = {token: place for place, token in enumerate(tokens)}
    return [(count / len(tokens), places[token]) for token, count in Counter(tokens).items()]
