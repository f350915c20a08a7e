"""The exchange: both roll their die, and the loser takes the difference."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from attrs import evolve, frozen
from attrs.validators import ge

from fracas import (
    SURPRISED,
    Action,
    Attack,
    AttackMechanic,
    Dice,
    Fight,
    Fighter,
    Hit,
    Intent,
    Roll,
    RoundEnded,
    Secret,
    hookimpl,
    option,
    prepare_attack,
)
from fracas_duel import allocation, stances
from fracas_duel.engagement import (
    FACED,
    Corner,
    Exchange,
    count_opponents,
    pair_off,
    pick_opponent,
    surrounded,
)
from fracas_duel.stances import DEFENSIVE, RECKLESS
from fracas_duel.stats import Prowess

Score = tuple[int, int]
"""The face of a die, and what is added to it."""

_BEATS = "{winner} beats {loser}"


@frozen
class Opposed(AttackMechanic):
    """Each pair of opponents rolls a die apiece, and the loser takes the difference in hits."""

    reads = (Prowess,)
    listens = (RoundEnded,)
    choices = (*stances.NAMES, *allocation.WAYS)
    conditions = (DEFENSIVE, RECKLESS)

    multiple: Literal["sequential", "allocated"] = option(
        "sequential", "against several foes, a hero rolls for each in turn, or allocates the dice"
    )
    per_extra_foe: int = option(
        1, "the bonus for each further opponent: once for the second, twice for the third"
    )
    ladder: tuple[int, ...] = option(
        (3, 4, 6, 8, 10, 12), "the die sizes that stances move along, smallest first"
    )
    parries: int = option(
        2, "the hits parried from each foe, for each size dropped in defence", validator=ge(0)
    )

    def __attrs_post_init__(self) -> None:
        rising = list(self.ladder) == sorted(set(self.ladder))
        if not rising or not all(1 <= sides <= 1000 for sides in self.ladder):
            raise ValueError("ladder must list sizes from 1 to 1000, smallest first, as [4, 6, 8]")

    @hookimpl
    def offer_actions(self, fight: Fight, fighter: Fighter) -> Sequence[Action]:
        actions = super().offer_actions(fight, fighter)
        if actions[0].kind != "melee":
            return actions
        sides = fighter.stats(Prowess).die.sides
        offered = [*actions, *stances.stance_actions(sides, self.ladder, self.parries)]
        return _against_all(tuple(offered)) if surrounded(fight, fighter) else offered

    @hookimpl
    def perform_action(self, fight: Fight, intent: Intent) -> Sequence[Attack] | None:
        fighter, action = intent.fighter, intent.action
        if action.value:
            stances.take_stance(fighter, action)
        if action.target or action.name not in ("attack", *stances.NAMES):
            return None
        target = pick_opponent(fight, fighter)
        return () if target is None else (prepare_attack(fight, fighter, target, action),)

    @hookimpl
    def resolve_attacks(self, fight: Fight, attacks: Sequence[Attack]) -> Sequence[Hit]:
        exchanges = pair_off(attacks)
        if self.per_extra_foe and len(fight.fighters) > 2:
            count_opponents(fight, exchanges)
        hits: list[Hit] = []
        if self.multiple == "allocated":
            for group in _by_hero(fight, exchanges):
                hits += self._allocate(fight, group) if group[1:] else self._clash(fight, *group[0])
        else:
            for one, other in exchanges:
                hits += self._clash(fight, one, other)
        return hits

    @hookimpl
    def on_event(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            if fighter.stored:
                fighter[FACED] = ()

    def _clash(self, fight: Fight, one: Corner, other: Corner) -> list[Hit]:
        mine, theirs = self._roll(fight, one), self._roll(fight, other)
        if RECKLESS in one.fighter.conditions or RECKLESS in other.fighter.conditions:
            return self._trade(fight, one, _score(mine), other, _score(theirs))
        hits = self._settle(fight, one, other, mine.margin(theirs))
        for hit in hits:
            hit.roll = mine if hit.source is one.fighter else theirs
        return hits

    def _allocate(self, fight: Fight, exchanges: Sequence[Exchange]) -> list[Hit]:
        hero = exchanges[0][0].fighter
        scores = [_score(self._roll(fight, other)) for _, other in exchanges]
        pool = fight.roll(Dice.of(len(exchanges), self._die(hero).sides), hero, "dice to allocate")
        foes = [(own.foe, sum(score)) for (own, _), score in zip(exchanges, scores, strict=True)]
        faces = allocation.allocate(fight, hero, pool.faces, foes)
        hits = []
        for (own, other), face, theirs in zip(exchanges, faces, scores, strict=True):
            bonus = sum(
                fight.modifiers(hero, "attack", self._modifiers(fight, own), own.foe).values()
            )
            fight.note(
                "{hero} sets the {face} against {foe}: {total} to {theirs}",
                hero=hero,
                face=face,
                foe=own.foe,
                total=face + bonus,
                theirs=sum(theirs),
            )
            hits += self._trade(fight, own, (face, bonus), other, theirs)
        return hits

    def _roll(self, fight: Fight, corner: Corner) -> Roll:
        fighter = corner.fighter
        attacking = fighter.intent and not (fighter.affected and fighter.helpless)
        purpose, modifiers = "attack" if attacking else "defence", self._modifiers(fight, corner)
        return fight.roll(self._die(fighter), fighter, purpose, modifiers, corner.foe)

    def _modifiers(self, fight: Fight, corner: Corner) -> Mapping[str, int]:
        fighter, modifiers = corner.fighter, {}
        if bonus := fighter.stats(Prowess).bonus:
            modifiers["bonus"] = bonus
        if corner.earlier:
            modifiers["outnumbering"] = corner.earlier * self.per_extra_foe
        if corner.attack and corner.attack.modifiers:
            modifiers.update(corner.attack.modifiers)
        if fighter.affected and fighter.intent:  # The one roll is their defence too.
            return fight.with_effects(modifiers, fighter, "defence")
        return modifiers

    def _trade(
        self, fight: Fight, one: Corner, mine: Score, other: Corner, theirs: Score
    ) -> list[Hit]:
        """Settle an exchange from the dice themselves. A reckless one may hurt both fighters."""
        dealt = sum(mine) - _defence(fight, other.fighter, theirs)
        taken = sum(theirs) - _defence(fight, one.fighter, mine)
        if dealt > 0 and taken > 0:
            return self._settle(fight, one, other, dealt) + self._settle(fight, other, one, taken)
        return self._settle(fight, one, other, dealt if dealt > 0 else -taken)

    def _settle(self, fight: Fight, one: Corner, other: Corner, lead: int) -> list[Hit]:
        if not lead:
            fight.note("{one} and {other} tie", one=one.fighter, other=other.fighter)
            return []
        if lead < 0:
            one, other, lead = other, one, -lead
        winner, loser = one.fighter, other.fighter
        if one.attack is None and _only_defends(winner, other.attack):
            fight.note("{winner} fends off {loser}", winner=winner, loser=loser)
            return []
        if fight.narrating:
            says, secret = _BEATS + " by {lead}", Secret(winner, loser, instead=_BEATS)
            fight.note(says, secret, winner=winner, loser=loser, lead=lead)
        if loser.conditions and (sizes := loser.has(DEFENSIVE)):
            parried = min(lead, sizes * self.parries)
            fight.note("{loser} parries {parried}", loser=loser, parried=parried)
            lead -= parried
        return [Hit(winner, loser, lead)] if lead else []

    def _die(self, fighter: Fighter) -> Dice:
        die = fighter.stats(Prowess).die
        return stances.stance_die(fighter, die, self.ladder) if fighter.conditions else die


def _only_defends(fighter: Fighter, against: Attack | None) -> bool:
    """Whether one who made no attack cannot strike back: if shot at, helpless or surprised."""
    if against is not None and against.ranged:
        return True
    return SURPRISED in fighter.conditions or (fighter.affected and bool(fighter.helpless))


def _score(roll: Roll) -> Score:
    return roll.natural, roll.bonus


def _defence(fight: Fight, fighter: Fighter, score: Score) -> int:
    face, bonus = score
    if not fighter.has(RECKLESS):
        return face + bonus
    half = stances.guard(face)
    fight.note(
        "{who}'s reckless {face} counts as {half} in defence", who=fighter, face=face, half=half
    )
    return half + bonus


def _by_hero(fight: Fight, exchanges: Sequence[Exchange]) -> list[list[Exchange]]:
    """Group each hero's exchanges, with the hero's corner first. The rest stand alone."""
    groups: dict[Fighter | Corner, list[Exchange]] = {}
    for one, other in exchanges:
        heroes = [corner for corner in (one, other) if _allocates(corner.fighter)]
        # Between two heroes, lots say who allocates.
        if heroes and len(exchanges) > 1 and fight.pick(heroes) is other:
            one, other = other, one
        owner = one.fighter if _allocates(one.fighter) else one
        groups.setdefault(owner, []).append((one, other))
    return list(groups.values())


def _allocates(fighter: Fighter) -> bool:
    return fighter.is_hero and not (fighter.affected and fighter.helpless)


@lru_cache(maxsize=256)
def _against_all(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Take the target out of each blow, for a fighter who will meet every foe in any case."""
    return tuple(
        evolve(action, target=None, says=action.says.replace("{target}", "all comers"))
        if action.kind == "melee"
        else action
        for action in actions
    )
