"""What the odds of an encounter say, however they were found."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from attrs import asdict, frozen

from fracas.odds.intervals import Chance, Mean


@frozen
class FighterOdds:
    """What a fight does to one fighter. `down` includes `dead`; harm is the mean for a fight.

    `measures` holds the mean of each figure that the rules record with `fight.measure`.
    """

    name: str
    side: str
    role: str
    group: str
    down: Chance
    dead: Chance
    fled: Chance
    taken: float
    dealt: float
    measures: Mapping[str, float]


@frozen
class Length:
    """How long the fights that end take. `mean` is None if none does.

    `distribution` gives the chance of ending in each round, and leaves out unresolved fights.
    """

    mean: Mean | None
    distribution: Mapping[int, float]

    def percentile(self, share: float) -> int | None:
        """Return the round by which this share of the fights that end are over."""
        left = share * sum(self.distribution.values())
        for number, chance in self.distribution.items():
            left -= chance
            if left <= 1e-12:
                return number
        return None


@frozen
class Workload:
    """The rolls in a fight: by the players, for their heroes, and by the GM for all the rest."""

    players: Mean
    gm: Mean


@frozen
class Orders:
    """The tactics assumed for a side, or for a group that has its own, and the same in words."""

    who: str
    target: str
    prefer: tuple[str, ...]
    flee_below: int
    advisers: tuple[str, ...]
    text: str


@frozen
class Standing:
    """One fighter at the moment of a choice. `state` is their conditions and spent resources."""

    name: str
    health: int
    state: tuple[str, ...]


@frozen
class Advice:
    """One situation in which the best choice is not the usual one.

    `arises` is how often it comes up in a fight under best play. `win` is the chance from there
    with the best choice and `usual_win` with the usual one, playing best afterwards in both.
    """

    fighter: str
    question: str
    best: str
    usual: str
    arises: float
    win: float
    usual_win: float
    round: int | None
    situation: tuple[Standing, ...]


@frozen
class Change:
    """One kind of departure from the usual tactics, over all the situations that call for it."""

    fighter: str
    question: str
    best: str
    usual: str
    arises: float
    situations: int


@frozen
class BestPlay:
    """What the best choices are worth to one side. The lists start with the most frequent."""

    side: str
    win: float
    default_win: float
    gain: float
    changes: tuple[Change, ...]
    advice: tuple[Advice, ...]


@frozen
class Sharpness:
    """The chances when the `sharp` sides follow the best `orders` found for them."""

    sharp: tuple[str, ...]
    wins: Mapping[str, Chance]
    orders: tuple[Orders, ...]


@frozen
class Stage:
    """One of several encounters in a row.

    `through` is the party's chance of winning it and all before it. `odds` are those of the
    fights that got this far, and None if none did.
    """

    title: str
    through: Chance
    odds: Odds | None


@frozen(kw_only=True)
class Odds:
    """Who wins an encounter, and at what cost.

    `clean_wins` are wins with nobody on the side down. `health` is the game's word for it, and
    None in a game without. `seed`, `fights` and `attacks`, the number made in all, are None
    unless simulated, and `positions`, the size of the chain, unless exact.
    `notes` says what was assumed, and why a method was not used. `cautions` name what was left out
    that could change the result. `spread` is empty unless the function of that name fills it.
    Odds that are still forming are not `complete`. Exact odds of a very large fight have
    `left_out` its least likely courses, and no chance is out by more than that.
    """

    title: str
    ruleset: str
    method: Literal["exact", "simulation"]
    sides: tuple[str, ...]
    wins: Mapping[str, Chance]
    draw: Chance
    unresolved: Chance
    unresolved_reasons: Mapping[str, Chance]
    clean_wins: Mapping[str, Chance]
    rounds: Length
    round_limit: int | None
    fighters: tuple[FighterOdds, ...]
    health: str | None
    rolls: Workload
    attacks_per_fight: float
    tactics: tuple[Orders, ...]
    seed: int | None = None
    fights: int | None = None
    attacks: int | None = None
    positions: int | None = None
    best_play: BestPlay | None = None
    stages: tuple[Stage, ...] = ()
    notes: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    spread: tuple[Sharpness, ...] = ()
    complete: bool = True
    left_out: float = 0.0

    def fighter(self, name: str) -> FighterOdds:
        """Return the figures of the fighter with this name."""
        return {fighter.name: fighter for fighter in self.fighters}[name]

    def to_json(self) -> dict[str, Any]:
        """Return the same as plain data."""
        return asdict(self)
