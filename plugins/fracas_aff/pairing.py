"""Who rolls against whom, when everyone names a target and all roll at once."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from attrs import define

from fracas import ATTACK, SURPRISED, Attack, Fight, Fighter, Hit, Roll, Secret

_source = attrgetter("source")


@define(eq=False)
class Total:
    """A fighter's roll for the round. With no `attack`, it can only keep blows off."""

    fighter: Fighter
    roll: Roll
    attack: Attack | None = None

    def strikes(self, fighter: Fighter) -> bool:
        return self.attack is not None and self.attack.target is fighter


def with_replies(
    fight: Fight, attacks: Sequence[Attack], replies: Callable[[Fighter], int]
) -> list[Attack]:
    """Add the blows of those attacked out of turn, which only another game's initiative causes.

    Melee is mutual: without these, whoever had the first turn would have the better of a duel.
    """
    acting = {*fight.turn.resolve, *map(_source, attacks)}
    made: dict[Fighter, int] = {}
    everyone = list(attacks)
    for attack in attacks:
        target = attack.target
        if target in acting or SURPRISED in target.conditions or target.helpless:
            continue
        if (count := made.get(target, 0)) < replies(target):
            made[target] = count + 1
            everyone.append(Attack(target, attack.source, ATTACK, target.melee_weapon))
    return everyone


def in_fair_order(fight: Fight, hits: Sequence[Hit]) -> Sequence[Hit]:
    """Draw lots for the order of hits that share a hero, whose Luck runs down with each test."""
    if len(hits) < 2:
        return hits
    kinds: dict[tuple[str, Fighter], list[Hit]] = {}
    for hit in hits:
        kinds.setdefault((hit.source.sheet.group, hit.target), []).append(hit)
    heroes = [
        fighter
        for (_, target), kind in kinds.items()
        for fighter in {target, *map(_source, kind)}
        if fighter.is_hero
    ]
    if len(heroes) == len(set(heroes)):
        return hits
    hat = list(kinds.values())
    return [hit for left in range(len(hat), 0, -1) for hit in hat.pop(fight.pick(range(left)))]


class Round:
    """The totals rolled in one round of melee."""

    def __init__(self) -> None:
        self.totals: list[Total] = []
        self._against: dict[tuple[Fighter, Fighter], Total] = {}
        self._first: dict[Fighter, Total] = {}

    def add(self, total: Total) -> None:
        self.totals.append(total)
        self._first.setdefault(total.fighter, total)
        if total.attack:
            self._against.setdefault((total.fighter, total.attack.target), total)

    def share(self, total: Total, fighter: Fighter) -> None:
        """Let a fighter defend with a total that someone else rolled."""
        self._first.setdefault(fighter, Total(fighter, total.roll))

    def has_rolled(self, fighter: Fighter) -> bool:
        return fighter in self._first

    def contests(self) -> Iterator[tuple[Total, Total]]:
        """Pair each attack with any total that opposes it. Two who attack each other meet once."""
        met = set()
        for total in self.totals:
            if total.attack and total not in met:
                target = total.attack.target
                other = self._against.get((target, total.fighter))
                if other:
                    met.add(other)
                if other := other or self._first.get(target):
                    yield total, other

    def unopposed(self) -> list[tuple[Total, Fighter]]:
        """Return the attacks on those who have not rolled, being helpless, with their targets."""
        return [
            (total, total.attack.target)
            for total in self.totals
            if total.attack and total.attack.target not in self._first
        ]


def tell(fight: Fight, winner: Total, loser: Total) -> None:
    """Log a contest won on totals."""
    if not fight.narrating:
        return
    who, foe = winner.fighter, loser.fighter
    verdict = "{who} beats {foe}" if winner.strikes(foe) else "{who} holds off {foe}"
    says, secret = verdict + ", {high} to {low}", Secret(who, foe, instead=verdict)
    fight.note(says, secret, who=who, foe=foe, high=winner.roll, low=loser.roll)


def tell_tie(fight: Fight, one: Total, other: Total) -> None:
    who, foe = one.fighter, other.fighter
    secret = Secret(who, foe, instead="{who} and {foe} tie")
    fight.note("{who} and {foe} tie at {total}", secret, who=who, foe=foe, total=one.roll)
