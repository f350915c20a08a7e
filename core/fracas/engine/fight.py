"""A fight as the rules see it, and their only way to chance, choice and state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Literal, TypeVar

from attrs import evolve

from fracas.dice import Throw
from fracas.engine import acting, events, wounds
from fracas.engine.actions import weapon_to_draw
from fracas.engine.driver import Driver, Reweigh
from fracas.engine.effects import ALL, ARMOUR
from fracas.engine.field import Field
from fracas.engine.fighter import DEAD, DOWN, REMOVED, Fighter
from fracas.engine.muster import Muster
from fracas.engine.records import (
    NOTHING,
    Action,
    Check,
    CheckResult,
    Hit,
    Intent,
    Outcome,
    Situation,
    Turn,
    Wound,
)
from fracas.engine.rolls import Thrown
from fracas.engine.sheets import Sheet, Tables, Weapon, unread
from fracas.engine.store import Bag
from fracas.errors import InputError, LimitError

if TYPE_CHECKING:
    from fracas.dice import Dice
    from fracas.engine.rolls import Roll
    from fracas.engine.rules import Rules

T = TypeVar("T")
TablesT = TypeVar("TablesT", bound=Tables)

Phase = Literal["start", "between rounds", "in round"]

_GONE = frozenset((DEAD, REMOVED))
_COUNT_AS_CHECKS = ("attack", "defence")
_has_dice = attrgetter("dice")
_group = attrgetter("sheet.group")


class Fight(Field):
    """One fight. Every hook gets it, and rules reach dice, decisions and state only through it.

    `fighters` holds everyone and `sides` their sides' names. `turn` is the turn under way, and
    `new_round` is true during the first of each round. `outcome` is None until the end. `events`
    is the log, which stays empty unless `narrating`. `scattered` is false if all are at one
    point. `bags` holds the bags by name. `rules.rolling`, `rules.initiative`, `rules.attack` and
    `rules.damage` are the mechanics in the slots, and `rules.mechanics` all of them, with names.
    """

    def __init__(
        self,
        rules: Rules,
        sheets: Sequence[Sheet],
        driver: Driver | None = None,
        *,
        narrate: bool = True,
        trusted: bool = False,
    ) -> None:
        self.driver = driver or Driver()
        self.narrating, self._trusted = narrate, trusted
        self.muster: Muster | None = None
        written = sheets
        if any(map(_has_dice, written)):
            self.muster = Muster()
            sheets = self.muster.settle(written, self.driver.random)
        self._adopt(rules, sheets)
        super().__init__([rules.new_fighter(sheet, index) for index, sheet in enumerate(sheets)])
        for fighter in self.fighters:
            self._arm(fighter)

        self.phase: Phase = "start"
        self.bags: dict[str, Bag] = {}
        self.outcome: Outcome | None = None

        # None of the rest is state: fights that differ only here have the same future.
        self.turn = Turn()
        self.new_round = self._checking = False
        self.declaring: Fighter | None = None
        self.deferred: list[Callable[[], None]] | None = None
        self.damage_modified: tuple[Fighter, ...] = ()
        self.follow_ups: tuple[tuple[Fighter, Sequence[Action]], ...] = ()
        self.events: list[events.Event] = []
        self.measures: dict[tuple[str, int], tuple[float, int]] = {}
        self.rounds_begun = self.quiet_rounds = self.steps_in_round = 0
        self.attacks = self.gm_rolls = 0
        if self.muster:
            self.muster.tell(self, written)

    def _adopt(self, rules: Rules, sheets: Sequence[Sheet]) -> None:
        """Use these rules, with any that the fighters bring."""
        for sheet in sheets:
            for rule in sheet.rules:
                rules = rules.including(rule)
        self.rules = rules
        self.hooks = rules.trusted_hooks if self._trusted else rules.checked_hooks
        self.wanted = rules.narrated_events if self.narrating else rules.heard_events

    @property
    def round(self) -> int:
        """The number of the round. A rule that reads it can be simulated, but not solved."""
        if not self.driver.knows_round:
            raise LimitError("a rule reads the round number; exact odds need a countdown instead")
        return self.rounds_begun

    @property
    def takes_newcomers(self) -> bool:
        """Whether a GM could add a fighter. If not, keep no state that only a newcomer needs."""
        return self.driver.knows_round

    def tables(self, kind: type[TablesT]) -> TablesT:
        """Return the ruleset's tables of one class, which some mechanic lists in `reads`."""
        try:
            tables: TablesT = self.rules.tables[kind]
        except KeyError:
            raise unread(kind) from None
        return tables

    # Chance

    @property
    def dice(self) -> Dice:
        """The dice of the ruleset's rolling mechanic, for opposed rolls."""
        if self.rules.rolling is None:
            raise _no_rolling()
        return self.rules.rolling.dice

    def roll(
        self,
        dice: Dice,
        fighter: Fighter | None = None,
        purpose: str = "roll",
        modifiers: Mapping[str, int] = NOTHING,
        against: Fighter | None = None,
        label: str = "",
    ) -> Roll:
        """Roll dice, adding `modifiers` and those that other rules give for this purpose.

        The helpless throw no dice in "defence": their total is 0, and such a check fails.
        """
        given = modifiers
        try:
            if fighter is not None and (self.rules.amends_rolls or fighter.affected):
                if purpose == "defence" and fighter.affected and fighter.helpless:
                    return self._no_defence(fighter, dice)
                modifiers = self.modifiers(fighter, purpose, modifiers, against, label)
                if self.rules.changes_dice:
                    return self._throw(dice, Situation(fighter, purpose, against, label), modifiers)
            bonus = sum(modifiers.values()) if modifiers else 0
            roll = self.driver.roll(dice, bonus, fighter, label or purpose)
        except Reweigh as again:
            return self.roll(dice, fighter, purpose, again.added_to(given), against, label)
        if fighter is None:
            self.gm_rolls += 1
        else:
            fighter.rolls += 1
        if self.narrating:
            self.events.append(events.Rolled(fighter, label or purpose, roll, modifiers))
        return roll

    def _no_defence(self, fighter: Fighter, dice: Dice) -> Roll:
        self.note("{who} cannot defend", who=fighter)
        return Thrown(dice, 0, Throw(0, (0,)))

    def add_up(self, rolls: Sequence[Roll], bonus: int = 0) -> Roll:
        """Pool several rolls into one total. Read nothing more from the parts afterwards."""
        return rolls[0] if len(rolls) == 1 and not bonus else self.driver.add_up(rolls, bonus)

    def check(
        self,
        fighter: Fighter,
        purpose: str,
        modifiers: Mapping[str, int],
        against: Fighter | None = None,
        label: str = "",
        difficulty: int | None = None,
        *,
        dice: Dice | None = None,
    ) -> CheckResult:
        """Test an ability, such as `{"skill": 12}`, with the ruleset's rolling mechanic."""
        if self.rules.rolling is None:
            raise _no_rolling()
        given = modifiers
        if fighter.affected:
            if purpose == "defence" and fighter.helpless:
                return CheckResult(self._no_defence(fighter, self.dice), 1, False, under=False)
            modifiers = self.modifiers(fighter, purpose, modifiers, against, label)
            if purpose not in _COUNT_AS_CHECKS:
                modifiers = self.with_effects(modifiers, fighter, ALL)
        elif self.hooks.modifiers:
            modifiers = self.modifiers(fighter, purpose, modifiers, against, label)
        check = Check(fighter, purpose, modifiers, against, label, difficulty)
        check.dice = dice
        was_checking, self._checking = self._checking, True
        try:
            result = self.hooks.roll_check(self, check)
        except Reweigh as again:
            more = again.added_to(given)
            return self.check(fighter, purpose, more, against, label, difficulty, dice=dice)
        finally:
            self._checking = was_checking
        if self.wanted.Checked:
            self.emit(events.Checked(check, result))
        return result

    def roll_for(self, check: Check, dice: Dice) -> Roll:
        """Roll the bare dice for a check, whose modifiers are already counted in its level.

        Outside `roll_check`, read the level afterwards: a GM may change it at the roll.
        """
        dice, purpose = check.dice or dice, check.label or check.purpose
        try:
            if self.rules.changes_dice:
                situation = Situation(check.fighter, check.purpose, check.against, check.label)
                return self._throw(dice, situation, NOTHING)
            roll = self.driver.roll(dice, 0, check.fighter, purpose)
        except Reweigh as again:
            if self._checking:
                raise
            check.modifiers = again.added_to(check.modifiers)
            return self.roll_for(check, dice)
        check.fighter.rolls += 1
        if self.narrating:
            self.events.append(events.Rolled(check.fighter, purpose, roll, NOTHING))
        return roll

    def _throw(self, dice: Dice, situation: Situation, modifiers: Mapping[str, int]) -> Roll:
        """Roll, under rules that may swap the dice or call for them again."""
        fighter, purpose = situation.fighter, situation.label or situation.purpose
        for swap in self.hooks.swap_dice:
            dice = swap(self, situation, dice) or dice

        def throw() -> Roll:
            roll = self.driver.roll(dice, sum(modifiers.values()), fighter, purpose)
            fighter.rolls += 1
            if self.narrating:
                self.events.append(events.Rolled(fighter, purpose, roll, modifiers))
            return roll

        roll = throw()
        for again in self.hooks.roll_again:
            if again(self, situation, roll):
                roll = throw()
        return roll

    def modifiers(
        self,
        fighter: Fighter,
        purpose: str,
        modifiers: Mapping[str, int] = NOTHING,
        against: Fighter | None = None,
        label: str = "",
    ) -> Mapping[str, int]:
        """Add what all the rules give to `modifiers`. `roll` and `check` do this themselves."""
        if hooks := self.hooks.modifiers:
            situation = Situation(fighter, purpose, against, label)
            for hook in hooks:
                if more := hook(self, situation):
                    modifiers = dict(modifiers)
                    for name, value in more.items():
                        modifiers[name] = modifiers.get(name, 0) + value
        if fighter.affected and purpose != ARMOUR:  # That is counted in `Hit.armour`.
            general = ALL if purpose in _COUNT_AS_CHECKS else purpose
            modifiers = self.with_effects(modifiers, fighter, purpose, label.casefold(), general)
        return modifiers

    def with_effects(
        self, modifiers: Mapping[str, int], fighter: Fighter, *purposes: str
    ) -> Mapping[str, int]:
        """Add only what a fighter's effects give, as to an attack roll that is their defence too.

        An attack's hit with a fixed `amount` gains its striker's "damage" effects from the
        engine, unless the attack mechanic has asked for them, here or by a roll.
        """
        if "damage" in purposes and fighter not in self.damage_modified:
            self.damage_modified += (fighter,)
        for name, effect in fighter.effects():
            if bonus := effect.bonus(*purposes):
                modifiers = {**modifiers, name: modifiers.get(name, 0) + bonus}
        return modifiers

    def pick(self, options: Sequence[T]) -> T:
        """Return one of the options at random, with no dice for anyone to throw."""
        return options[self.driver.pick(len(options)) if len(options) > 1 else 0]

    def shuffle(self, items: Sequence[T]) -> list[T]:
        """Return the items in a random order."""
        mixed = list(items)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.driver.pick(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed

    def shuffle_groups(self, fighters: Iterable[Fighter]) -> list[Fighter]:
        """Do as `shuffle`, but keep together each group, whose members are alike.

        That is as fair, and leaves exact odds far fewer orders to try.
        """
        groups = [list(alike) for _, alike in groupby(fighters, _group)]
        mixed: list[Fighter] = []
        while groups:
            mixed += groups.pop(self.driver.pick(len(groups)) if len(groups) > 1 else 0)
        return mixed

    def draw(self, bag: Bag, purpose: str = "token", fighter: Fighter | None = None) -> str:
        """Take a token or a card blind out of a bag, for the GM or for one fighter."""
        token = bag.tokens.pop(self.driver.draw(bag.tokens, purpose, fighter))
        if self.narrating:
            self.events.append(events.Drew(token, len(bag)))
        return token

    # Choice

    def choose(
        self, fighter: Fighter, question: str, options: Sequence[T], default: T | None = None
    ) -> T:
        """Let a fighter decide. With no `default`, the suggestion is an option at random.

        Options are strings, numbers or things with a `name`, which is what a player types and a
        `prefer` tactic lists. Ask for a foe as "target", so that target tactics apply.
        """
        if len(options) == 1:
            return options[0]
        if default is not None and not (self.driver.decides or fighter.sheet.tactics.given):
            return default
        return self.driver.choose(self, fighter, question, options, default)

    # Acting

    def offers(self, fighter: Fighter) -> list[Action]:
        """Return what the rules would offer a fighter now, without starting their turn."""
        return [
            action for offer in self.hooks.offer_actions for action in offer(self, fighter) or ()
        ]

    def act(self, fighter: Fighter, action: Action, target: Fighter | None = None) -> None:
        """Have a fighter take an action now, in or out of turn, through all the rules."""
        acting.act(self, Intent(fighter, action, target, extra=True))

    def follow_up(self, fighter: Fighter, *actions: Action) -> None:
        """Give a fighter who is acting one of these as a further action, once the wounds land.

        They may decline, unless an action is `forced`. With no target in reach it is lost.
        """
        self.follow_ups += ((fighter, actions),)

    def defer(self, effect: Callable[[], None]) -> None:
        """Call this as the turn's wounds land, so that acting first in a shared turn is no gain."""
        if self.deferred is None:
            effect()
        else:
            self.deferred.append(effect)

    def inflict(self, hit: Hit) -> int:
        """Put a hit through armour and all the rules, and land it. Return the harm done."""
        if (wound := wounds.assess(self, hit)) is None:
            return 0
        self.land(wound)
        return wound.amount

    # State

    def bag(self, name: str) -> Bag:
        """Return the bag with this name, which should start with the plugin's. It starts empty."""
        bag = self.bags.get(name)
        if bag is None:
            bag = self.bags[name] = Bag()
        return bag

    def land(self, wound: Wound) -> None:
        """Apply a wound, and let the damage mechanic say whether its victim is out."""
        victim = wound.hit.target
        was_in = not victim.out
        if victim.conditions and wound.amount:
            wound = wounds.after_conditions(self, wound)
        if amount := wound.amount:
            victim.harm += amount
            if self.rules.stops_at_zero and victim.harm > victim.full_health:
                wound = wounds.past_zero(wound)
            victim.taken += amount
            if (source := wound.hit.source) is not victim:
                source.dealt += amount
            self.quiet_rounds = 0
        if self.wanted.Wounded:
            self.emit(events.Wounded(wound, victim.health))
        if (
            victim.out not in _GONE
            and self.rules.damage is not None
            and (status := self.hooks.suffer_wound(self, wound))
        ):
            self.take_out(victim, status)
        if self.wanted.Suffered:
            self.emit(events.Suffered(wound, was_in and victim.down))

    def hurt(self, fighter: Fighter, amount: int, cause: str = "") -> None:
        """Take health straight off a fighter, with no roll and no armour."""
        if not isinstance(amount, int) or amount < 0:
            raise ValueError(f"harm must be a whole number from 0, not {amount!r}")
        self.land(Wound(Hit(fighter, fighter, amount, ignores_armour=True, cause=cause), amount))

    def heal(self, fighter: Fighter, amount: int, cause: str = "", *, revive: bool = False) -> None:
        """Give back health, up to the most that the damage mechanic allows.

        With `revive`, one who is down but not dead gets up once it is above 0.
        """
        damage = self.rules.damage
        room = damage.most_health(fighter) - fighter.health if damage else fighter.harm
        amount = max(0, min(amount, room))
        fighter.harm -= amount
        if self.narrating:
            self.events.append(events.Healed(fighter, amount, fighter.health, cause))
        if revive and fighter.dying and fighter.health > 0:
            self.bring_in(fighter)
        if damage and amount:
            damage.after_healing(self, fighter, amount)

    def take_out(self, fighter: Fighter, status: str = DOWN) -> None:
        """Put a fighter out of the fight: "down", "dead", "fled" or a word of the game's own."""
        if fighter.out == status:
            return
        was_in = not fighter.out
        fighter.out = status
        if was_in:
            fighter.intent = None
            self.remove_standing(fighter)
        if self.wanted.WentOut:
            self.emit(events.WentOut(fighter, status))

    def bring_in(self, fighter: Fighter) -> None:
        """Put a fighter who is out, or is yet to arrive, in the fight."""
        arrival = events.Rejoined if fighter.down else events.Joined
        fighter.out = ""
        fighter.arrives_in = 0
        self.reindex()
        if self.narrating:
            self.events.append(arrival(fighter))

    def add(self, sheet: Sheet) -> Fighter:
        """Add a new fighter. This is for the GM: exact odds need the same fighters throughout."""
        written, muster = sheet, self.muster or Muster()
        if written.dice:
            # These dice are apart from the fight's, so that they fall alike whenever it replays.
            random = Random(f"{self.driver.seed}/newcomer/{len(self.fighters)}").random
            self.muster = muster
            muster.stats.pop(written.name, None)
            written = evolve(written, dice=evolve(written.dice, count=None))
            (sheet,) = muster.settle([written], random)
        self._adopt(self.rules, [sheet])
        fighter = self.rules.new_fighter(sheet, len(self.fighters))
        self.fighters += (fighter,)
        self.bring_in(fighter)
        self._arm(fighter)
        muster.tell(self, [written])
        return fighter

    def move(self, fighter: Fighter, position: int, *, forced: bool = False) -> None:
        """Put a fighter at another point on the line. It is `forced` if not by their own choice."""
        self.move_together({fighter: position}, forced)

    def move_together(self, positions: Mapping[Fighter, int], forced: bool = False) -> None:
        if self.wanted.Moving:
            positions = {f: self._allowed(f, to, forced) for f, to in positions.items()}
        moved = {fighter: abs(to - fighter.position) for fighter, to in positions.items()}
        for fighter, position in positions.items():
            if moved[fighter]:
                self.relocate(fighter, position)
                self.quiet_rounds = 0
        if self.narrating:
            self.events += [events.Moved(f, far, self.gap(f)) for f, far in moved.items() if far]

    def _allowed(self, fighter: Fighter, position: int, forced: bool) -> int:
        """Let the rules react to a move, and return where it ends."""
        if not fighter.standing or position == fighter.position:
            return position
        self.emit(event := events.Moving(fighter, position, forced))
        return fighter.position if fighter.out else event.position

    def approach(self, fighter: Fighter, other: Fighter, distance: int) -> None:
        """Move a fighter up to this far towards another, stopping once they meet."""
        ahead = other.position - fighter.position
        self.move(fighter, fighter.position + max(-distance, min(distance, ahead)))

    def ready(self, fighter: Fighter, weapon: Weapon) -> None:
        """Put one of a fighter's weapons in their hand."""
        if fighter.weapon is not weapon:
            fighter.weapon = weapon
            if self.narrating:
                self.events.append(events.Readied(fighter, weapon))

    def _arm(self, fighter: Fighter) -> None:
        shooting = fighter.missiles and self.gap(fighter) != 0
        weapons = fighter.missiles if shooting else fighter.melee or fighter.missiles
        fighter.weapon = weapon_to_draw(self, fighter, weapons) if weapons else None

    # Telling

    def note(self, template: str, secret: events.Secret | None = None, /, **values: object) -> None:
        """Add a line to the log: `fight.note("{who} trips", who=fighter)`.

        Pass fighters, rolls and numbers as values, and format nothing: most fights have no reader.
        Unless a `Secret` says whose the numbers are, they belong to all whom the values name.
        """
        if self.narrating:
            self.events.append(events.Noted(template, values, secret=secret))

    def announce(
        self, template: str, secret: events.Secret | None = None, /, **values: object
    ) -> None:
        """Do as `note`, for a line that starts something new, such as a phase of the round."""
        if self.narrating:
            self.events.append(events.Noted(template, values, heading=True, secret=secret))

    def emit(self, event: events.Event) -> None:
        """Log an event, and tell the rules that listen for it."""
        if self.narrating and event.logged:
            self.events.append(event)
        for listener in self.hooks.listeners(type(event)):
            listener(self, event)

    def emit_under(self, event: events.Event, heading: str, **values: object) -> None:
        """Emit an event, and head whatever it adds to the log, as no part of the last turn."""
        told = len(self.events)
        try:
            self.emit(event)
        finally:  # A prompt at the table unwinds through here.
            if len(self.events) > told and not getattr(self.events[told], "heading", False):
                self.events.insert(told, events.Noted(heading, values, heading=True))

    def dying_turn(self, fighter: Fighter) -> None:
        """Give one who is dying their turn, for an initiative that `calls_the_dying`."""
        self.emit_under(events.DyingTurn(fighter), "{fighter}'s turn", fighter=fighter)

    def measure(self, label: str, fighter: Fighter, value: float) -> None:
        """Record a figure for the odds report, which shows its mean for each fighter."""
        key = label, fighter.index
        total, count = self.measures.get(key, (0, 0))
        self.measures[key] = total + value, count + 1


def _no_rolling() -> InputError:
    return InputError(
        'this ruleset rolls checks but has no [rolling]: add one, such as use = "basic.roll_under"'
    )
