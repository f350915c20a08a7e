"""Watching some fights, to learn which choices a side really meets and what a fight costs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import TypeVar

from attrs import evolve

from fracas.dice import Dice
from fracas.engine import Fight, advance
from fracas.engine.actions import FLEE
from fracas.engine.fighter import Fighter
from fracas.engine.records import option_name
from fracas.engine.rolls import Roll
from fracas.engine.tactics import TARGET
from fracas.engine.targeting import PICKS, RANDOM, is_caster
from fracas.loading import Encounter
from fracas.loading.rosters.orders import declared_choices
from fracas.odds.tactics.plans import Idea, Plans, following
from fracas.odds.tactics.weighing import WeighingDriver

T = TypeVar("T")

_MOST_FIGHTS, _MOST_WORK = 100, 40_000
_MOST_OPTIONS, _MOST_FOES = 24, 6
_OPTIONS_IN_A_STROKE = 4  # A long menu, as of spells, takes long to draw up.
_PLACE = "where to stand"


class Survey(WeighingDriver):
    """A driver that fights as usual, and counts.

    `work` is the mean of the turns, rolls, choices and weighing in a fight. It stands in for time,
    so that a seed gives the same result on any machine. `rounds` is their mean length.
    """

    def __init__(self, encounter: Encounter, plans: Plans, seed: int, rounds: int | None) -> None:
        super().__init__(f"{seed}/survey")
        self.plans, self.groups = plans, frozenset(plan.group for plan in plans)
        #: For each question and option, how often each group passed it over, and took it.
        self.passed: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.taken: set[tuple[str, str, str]] = set()
        self._work, lengths = 0, list[int]()
        sheets = following(encounter.sheets, plans)
        while len(lengths) < _MOST_FIGHTS and self._work + self.weighing < _MOST_WORK:
            self.fight = Fight(encounter.ruleset.rules, sheets, self, narrate=False)
            while self.fight.outcome is None:
                advance(self.fight, rounds)
                self._work += max(1, len(self.fight.turn.resolve))
            lengths.append(self.fight.rounds_begun)
        self.work, self.rounds, self.longest = (
            (self._work + self.weighing) / len(lengths),
            fmean(lengths),
            max(lengths),
        )
        self._plain = {*declared_choices(encounter.ruleset.rules), *encounter.power_names}

    def roll(self, dice: Dice, bonus: int, fighter: Fighter | None, purpose: str) -> Roll:
        self._work += 1 + dice.count // 3
        return super().roll(dice, bonus, fighter, purpose)

    def choose(
        self, fight: Fight, fighter: Fighter, question: str, options: Sequence[T], default: T | None
    ) -> T:
        self._work += 1 + len(options) // _OPTIONS_IN_A_STROKE
        chosen = super().choose(fight, fighter, question, options, default)
        if (group := fighter.sheet.group) in self.groups:
            self.taken.add((group, question, option_name(chosen)))
            for option in options:
                if option is not chosen and not getattr(option, "futile", False):
                    self.passed[question][option_name(option)][group] += 1
        return chosen

    def topics(self) -> dict[str, list[Idea]]:
        """Return the ideas worth trying, by the question that they answer. The commonest lead."""
        topics = {question: [*self._preferences(question)] for question in self.passed}
        if TARGET in topics:
            topics[TARGET] = [*self._targets()]
        if len({each.sheet.position for each in self.fight.fighters}) > 1:
            topics[_PLACE] = [*self._places()]
        return {question: ideas for question, ideas in topics.items() if ideas}

    def without_idle_orders(self, given: Plans) -> Plans:
        """Return the plans less any new preference that was never acted on."""
        used = {(group, name) for group, q, o in self.taken for name in (o, f"{q}: {o}")}

        def kept(group: str, new: tuple[str, ...], old: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for name in new if name in old or (group, name) in used)

        return tuple(
            evolve(
                new,
                prefer=kept(new.group, new.prefer, old.prefer),
                prefer_when_hurt=kept(new.group, new.prefer_when_hurt, old.prefer_when_hurt),
            )
            for old, new in zip(given, self.plans, strict=True)
        )

    def _preferences(self, question: str) -> Iterator[Idea]:
        commonest = sorted(self.passed[question].items(), key=lambda each: -each[1].total())
        for option, groups in commonest[:_MOST_OPTIONS]:
            if option != FLEE.name:
                yield Idea("prefer", self._name(question, option), frozenset(groups))

    def _name(self, question: str, option: str) -> str:
        """Name an option as briefly as a file can without doubt."""
        is_plain = option in self._plain or any(
            weapon.name == option for each in self.fight.fighters for weapon in each.carried
        )
        is_shared = sum(option in options for options in self.passed.values()) > 1
        return option if is_plain and not is_shared else f"{question}: {option}"

    def _targets(self) -> Iterator[Idea]:
        foes = [each for each in self.fight.fighters if each.sheet.group not in self.groups]
        named = [*dict.fromkeys(foe.sheet.group for foe in foes)]
        first = [name for name in named[1:_MOST_FOES] if name.casefold() not in (RANDOM, *PICKS)]
        first += ["casters"] if any(is_caster(self.fight, foe) for foe in foes) else []
        first += ["archers"] if any(foe.missiles for foe in foes) else []
        policies: list[tuple[str, ...]] = [(name,) for name in (*PICKS, "focus", RANDOM)]
        for policy in (*policies, *((name, "weakest") for name in first)):
            yield Idea("target", policy, self.groups)

    def _places(self) -> Iterator[Idea]:
        yield from (Idea("hold_line", holds, self.groups) for holds in (True, False))
        rules, ours = self.fight.rules, {f.sheet.group: f for f in self.fight.fighters}
        for group in sorted(self.groups) if rules.attack else ():
            fighter = ours[group]
            if rules.attack and (fighter.missiles or is_caster(self.fight, fighter)):
                fresh = rules.new_fighter(fighter.sheet, fighter.index)
                distance = max(1, rules.attack.pace(self.fight, fresh))
                yield Idea("keep_distance", distance, frozenset({group}))
