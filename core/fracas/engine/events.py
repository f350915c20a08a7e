"""What happens in a fight, for rules to react to and for the log to tell.

Events carry values, and at most a template: no text is made until a narrator asks for it.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, ClassVar

from attrs import define

if TYPE_CHECKING:
    from fracas.engine.fighter import Fighter
    from fracas.engine.records import (
        Action,
        Attack,
        Check,
        CheckResult,
        Hit,
        Intent,
        Outcome,
        Wound,
    )
    from fracas.engine.rolls import Roll
    from fracas.engine.sheets import Weapon


@define(eq=False)
class Event:
    """Something that has happened. A plugin may subclass it and pass it to `fight.emit`.

    `says` is its line in the log, with its fields filled in by name.
    """

    says: ClassVar[str] = ""
    logged: ClassVar[bool] = True


class FightStarted(Event):
    """The fight is about to begin."""

    logged = False


class RoundStarted(Event):
    """A round begins. It has no number: rules keep countdowns, so that exact odds can close."""

    logged = False


class RoundEnded(Event):
    """A round is over."""

    logged = False


@define(eq=False)
class TurnStarted(Event):
    """A fighter is about to choose an action."""

    logged = False
    fighter: Fighter


@define(eq=False)
class TurnEnded(Event):
    """A fighter's action, and any wounds from it, are done."""

    logged = False
    fighter: Fighter


@define(eq=False)
class Checked(Event):
    """A check has been rolled."""

    check: Check
    result: CheckResult


@define(eq=False)
class Wounded(Event):
    """A wound has landed, which may be for 0. `health` is what its victim has left."""

    wound: Wound
    health: int


@define(eq=False)
class WentOut(Event):
    """A fighter is out of the fight, or is out for a new reason."""

    fighter: Fighter
    status: str


@define(eq=False)
class Rested(Event):
    """A fighter rests between two fights, and the rules may give back spent resources."""

    says = "{fighter} rests"
    fighter: Fighter


class OptInEvent(Event):
    """An event that reaches only the mechanics that name it in `listens`."""

    logged = False


@define(eq=False)
class Acting(OptInEvent):
    """A fighter is about to carry out an action. One who is put out meanwhile does not."""

    intent: Intent


@define(eq=False)
class Moving(OptInEvent):
    """A fighter is about to move to `position`. One who is put out meanwhile stays.

    The move is `forced` if they are pushed or placed. Replace `position` to cut it short.
    """

    fighter: Fighter
    position: int
    forced: bool = False


@define(eq=False)
class Attacking(OptInEvent):
    """An attack is about to be rolled. Replace `attack` to change it, or with None to stop it."""

    attack: Attack | None


@define(eq=False)
class Hitting(OptInEvent):
    """A hit is about to be assessed. Replace `hit` to change it, or with None to stop it."""

    hit: Hit | None


@define(eq=False)
class Suffered(OptInEvent):
    """A wound has landed and been followed up. `felled` is true if that has put its victim down."""

    wound: Wound
    felled: bool


@define(eq=False)
class Afflicted(OptInEvent):
    """A power or the GM has given a fighter a condition, or taken their turns away."""

    fighter: Fighter


@define(eq=False)
class DyingTurn(OptInEvent):
    """The turn of one who is down but not dead.

    It comes just before the round ends, unless the initiative `calls_the_dying` in their places.
    """

    fighter: Fighter


# The rest only go to the log.


@define(eq=False)
class Round(Event):
    """The heading of a round."""

    number: int


@define(eq=False)
class Declared(Event):
    """A fighter has chosen an action that will happen later."""

    fighter: Fighter
    action: Action
    target: Fighter | None


@define(eq=False)
class Acted(Event):
    """A fighter carries out an action."""

    fighter: Fighter
    action: Action
    target: Fighter | None


@define(eq=False)
class Rolled(Event):
    """Dice have been thrown. `fighter` is None for a roll that is nobody's."""

    fighter: Fighter | None
    purpose: str
    roll: Roll
    modifiers: Mapping[str, int]


@define(eq=False)
class Drew(Event):
    """A token or a card has been drawn."""

    token: str
    left: int


@define(eq=False)
class Moved(Event):
    """A fighter has moved. `gap` is the distance to the nearest foe afterwards."""

    fighter: Fighter
    distance: int
    gap: int | None


@define(eq=False)
class Readied(Event):
    """A fighter has changed weapons."""

    says = "{fighter} readies the {weapon}"
    fighter: Fighter
    weapon: Weapon


@define(eq=False)
class Healed(Event):
    """A fighter has regained health."""

    fighter: Fighter
    amount: int
    health: int
    cause: str


@define(eq=False)
class Joined(Event):
    """A fighter has arrived, or is back in the fight."""

    says = "{fighter} joins the fight"
    fighter: Fighter


class Rejoined(Joined):
    """A fighter who was down is up again."""

    says = "{fighter} is back in the fight"


class Secret:
    """Marks a note whose numbers belong to `owners`, who are fighters or the names of sides.

    Players from whom any owner is hidden read the template `instead`, or nothing if it is empty.
    With no owners, the note is told to everyone. An event is marked by a field that holds one.
    """

    __slots__ = ("instead", "owners")

    def __init__(self, *owners: Fighter | str, instead: str = "") -> None:
        self.owners = owners
        self.instead = instead


@define(eq=False)
class Noted(Event):
    """A rule's own remark: a template, and the values that go in it."""

    template: str
    values: Mapping[str, object]
    heading: bool = False
    secret: Secret | None = None


@define(eq=False)
class Ended(Event):
    """The fight is over."""

    outcome: Outcome


HEARD: tuple[type[Event], ...] = (
    FightStarted,
    RoundStarted,
    RoundEnded,
    TurnStarted,
    TurnEnded,
    Checked,
    Wounded,
    WentOut,
    Rested,
    Acting,
    Moving,
    Attacking,
    Hitting,
    Suffered,
    Afflicted,
    DyingTurn,
)
"""The engine's events that `on_event` can receive."""


class Wanted:
    """Whether each of the `HEARD` is worth making, as in `wanted.Wounded`.

    Every turn asks six times or more, and a slot is much quicker to read than a set.
    """

    __slots__ = tuple(kind.__name__ for kind in HEARD)

    def __init__(self, kinds: Collection[type[Event]]) -> None:
        for kind in HEARD:
            setattr(self, kind.__name__, kind in kinds)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> bool: ...
