"""The stack: tokens drawn blind from a bag, until the End of Round token comes out.

A hero's token is theirs alone, but hirelings and enemies share theirs. So beside the stack, each
shared sort of token has a bag of the names of those who may still take a turn with it.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal

from attrs import evolve, frozen

from fracas import (
    Action,
    Attack,
    Bag,
    Event,
    Fight,
    Fighter,
    InitiativeMechanic,
    Intent,
    Turn,
    WentOut,
    hookimpl,
    option,
)
from fracas_troika.shooting import AIMING
from fracas_troika.stats import Initiative

DELAY = Action(
    "delay", "{fighter} delays", priority=-15, summary="put the token back, to act later"
)
NO_TURN = "share of rounds with no turn"

HERO_TOKENS = 2
_STACK = "troika.stack"
_WAITING = "troika.waiting"
_TAKERS = "troika.takers."
_OURS = (_STACK, _WAITING, _TAKERS)
_OFFER = (DELAY,)
_FUTILE_OFFER = (evolve(DELAY, futile=True),)
_HERO = " (hero)"


@frozen
class Stack(InitiativeMechanic):
    """Tokens from a bag: two for a hero, one for a hireling, and enemies' Initiative."""

    reads = (Initiative,)
    listens = (WentOut,)
    choices = (DELAY.name,)

    noun: ClassVar[str] = "token"
    end_of_round: ClassVar[str] = "End of Round"

    enemy_turns: Literal["spread", "unlimited"] = option(
        "spread", "hold each enemy to its Initiative in a round, or let any take any enemy token"
    )
    enemy_cap: bool = option(False, "give a side of enemies at most twice the heroes' tokens")
    hirelings: Literal["random", "chosen"] = option(
        "random", "which hireling acts on a hireling token: one at random, or the GM's choice"
    )

    def token(self, fight: Fight, fighter: Fighter) -> str:
        """Name the sort of token on which a fighter acts."""
        if fighter.is_hero:
            name = fighter.name
            mistakable = name in fight.sides or name == self.end_of_round or _HERO in name
            return name + _HERO if mistakable else name
        if fighter.role == "hireling":
            return f"hireling ({fighter.side})"
        return fighter.side

    def named_on(self, token: str) -> str:
        """Read the name of a hero from their token."""
        return token.removesuffix(_HERO)

    def most_enemy_tokens(self, heroes: int) -> int | None:
        """Say how many tokens one side of enemies may have, if there is a limit."""
        return 2 * HERO_TOKENS * heroes if self.enemy_cap and heroes else None

    @hookimpl
    def next_turn(self, fight: Fight) -> Turn:
        if fight.new_round:
            self.deal(fight)
        token = fight.draw(fight.bags[_STACK], self.noun)
        if token == self.end_of_round:
            self._gather(fight)
            return Turn(ends_round=True)
        takers = fight.bags.get(_TAKERS + token)
        if takers is not None and takers.tokens:
            return Turn((self._one_of(fight, takers),))
        fighter = self._hero(fight, token)
        if fighter is None:
            fight.note("Nobody can use it, and the turn is lost")
            return Turn()
        return Turn((fighter,))

    def deal(self, fight: Fight) -> None:
        """Fill the stack for a new round. Those who are out put nothing in."""
        stack = [self.end_of_round]
        heroes = []
        sharing: dict[str, list[Fighter]] = {}
        for fighter in fight.standing():
            if fighter.is_hero:
                heroes.append(fighter.name)
                held = 1 if AIMING in fighter.conditions else 0
                stack += [self.token(fight, fighter)] * (HERO_TOKENS - held)
            else:
                sharing.setdefault(self.token(fight, fighter), []).append(fighter)
        most = self.most_enemy_tokens(len(heroes))
        for token, band in sharing.items():
            if band[0].role == "hireling":
                turns = [fighter.name for fighter in band]
                stack += [token] * len(turns)
            else:
                turns = []
                for enemy in band:
                    turns += [enemy.name] * enemy.stats(Initiative).initiative
                stack += [token] * len(turns[:most])
            takers = turns if self._is_rationed(band[0]) else [fighter.name for fighter in band]
            fight.bag(_TAKERS + token).fill(takers)
        fight.bag(_WAITING).fill(heroes)
        fight.bag(_STACK).fill(stack)

    def _hero(self, fight: Fight, token: str) -> Fighter | None:
        try:
            hero = fight.fighter(self.named_on(token))
        except KeyError:  # A shared token, whose takers have all fallen or had their turns.
            return None
        if hero.out or not hero.is_hero or self.token(fight, hero) != token:
            return None
        if fight.bag(_WAITING).take(hero.name):
            # Counted now, not as the round ends: leaving out a fight's last round would skew it.
            fight.measure(NO_TURN, hero, 0)
        return hero

    def _one_of(self, fight: Fight, takers: Bag) -> Fighter:
        names = takers.tokens
        fighter = fight.fighter(names[0])
        if names[0] != names[-1]:
            if fighter.role == "hireling" and self.hirelings == "random":
                fighter = fight.fighter(fight.pick(names))
            else:
                fighter = fight.fighter(fight.choose(fighter, "who acts", tuple(names)))
        if self._is_rationed(fighter):
            takers.take(fighter.name)
        return fighter

    def _is_rationed(self, fighter: Fighter) -> bool:
        return not fighter.in_party and self.enemy_turns == "spread"

    def _gather(self, fight: Fight) -> None:
        """Empty the bags, so that it no longer matters how the round went."""
        for name in fight.bag(_WAITING).tokens:
            if not (hero := fight.fighter(name)).out:
                fight.measure(NO_TURN, hero, 1)
                fight.note("{who} had no turn this round", who=hero)
        for name, bag in fight.bags.items():
            if name.startswith(_OURS):
                bag.empty()

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        futile = fighter.sheet.tactics.prefer and not self._awaits_a_foe(fight, fighter)
        return _FUTILE_OFFER if futile else _OFFER

    def _awaits_a_foe(self, fight: Fight, fighter: Fighter) -> bool:
        """The point of a delay is to let a distant foe move first."""
        stack = fight.bag(_STACK)
        awaited = any(self.token(fight, foe) in stack for foe in fight.foes(fighter))
        return awaited and bool(fight.gap(fighter))

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        if intent.action.name != DELAY.name:
            return None
        token = self.token(fight, intent.fighter)
        fight.bag(_STACK).put(token)
        if self._is_rationed(intent.fighter):
            fight.bag(_TAKERS + token).put(intent.fighter.name)
        return ()

    @hookimpl
    def on_event(self, fight: Fight, event: Event) -> None:
        # The tokens of the fallen stay in the stack. A hero's are theirs again if they are healed.
        if isinstance(event, WentOut) and not event.fighter.is_hero:
            fight.bag(_TAKERS + self.token(fight, event.fighter)).discard(event.fighter.name)
