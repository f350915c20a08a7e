"""The log of a fight: what a GM would read aloud, and could check against the book."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from attrs import Factory, asdict, evolve, frozen

from fracas.engine import Fight, events
from fracas.engine.fighter import FLED, Fighter
from fracas.engine.mechanics import DamageMechanic
from fracas.engine.records import Wound
from fracas.narration.hindsight import earlier_full_health
from fracas.narration.retelling import LineKind, Retold
from fracas.narration.secrets import censored, hides_difficulty, hides_working, unseen_events
from fracas.narration.veil import Veil, is_heading, secret_sides
from fracas.narration.wording import (
    dice_text,
    fill,
    outcome_text,
    roll_text,
    steps,
    sum_text,
    terms_text,
)
from fracas.text import chat_safe

Pair = tuple[events.Event, events.Event | None]
"""An event, and the one before it."""

_DEPTH: dict[LineKind, int] = {"round": 0, "turn": 1, "action": 1, "end": 0}
_GOES_WITHOUT_SAYING = ("damage", "hits")
UNSEEN_TURN = events.Noted("Someone unseen acts", {}, heading=True)


@frozen
class Line:
    """One line of a log. Its `kind` is for a front end to style it by."""

    kind: LineKind
    text: str

    def __str__(self) -> str:
        return "  " * _DEPTH.get(self.kind, 2) + self.text


@frozen
class Narrator:
    """Tells events, keeping quiet about the numbers of `hidden` sides.

    `short` leaves out rolls. Without `faces`, a roll shows only what its dice came to.
    With `for_chat`, no name can steer a terminal or call for anyone's attention.
    """

    damage: DamageMechanic | None = None
    hidden: Collection[str] = ()
    short: bool = False
    faces: bool = True
    sides: Sequence[str] = ()

    foes: Collection[str] = ()
    """The sides that were hidden when a saved log was written for players."""
    unseen: Collection[int] = ()
    """By `id`, events about hidden fighters who had yet to arrive."""
    for_chat: bool = False
    veil: Veil = Factory(Veil)
    full_health: Mapping[int, int] = Factory(dict)
    """By an event's `id`, the full health that it was measured against, if that has changed."""
    unheaded: Collection[int] = ()
    """By `id`, the first event that is told of each hidden turn. `UNSEEN_TURN` goes before it."""

    @classmethod
    def of(
        cls,
        fight: Fight,
        hidden: Collection[str] = (),
        *,
        short: bool = False,
        for_chat: bool = False,
    ) -> Narrator:
        foes, unseen = (secret_sides(fight), unseen_events(fight, hidden)) if hidden else ((), ())
        damage, veil = fight.rules.damage, Veil.of(fight, hidden)
        full = earlier_full_health(fight.events)
        told = cls(damage, hidden, short, True, fight.sides, foes, unseen, for_chat, veil, full)
        return evolve(told, unheaded={*told._unheaded(fight.events)}) if veil.earlier else told

    def _unheaded(self, told: Sequence[events.Event]) -> Iterator[int]:
        untold = None
        for event, previous in _worth_telling(told):
            veil = self.veil.at(event)
            if is_heading(event):
                untold = event if veil.hides(event) else None
            elif untold and veil.follows_from(event, untold) and self.text(event, previous):
                untold = None
                yield id(event)

    def text(self, event: events.Event, previous: events.Event | None) -> str:
        return line.text if (line := self.line(event, previous)) else ""

    def headed(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        """Put in a heading for each hidden turn that touches someone who is known."""
        for event, previous in pairs:
            if id(event) in self.unheaded:
                yield UNSEEN_TURN, None
            yield event, previous

    def lines(self, told: Sequence[events.Event]) -> Iterator[Line]:
        for event, previous in self.headed(_worth_telling(told)):
            line = self.line(event, previous)
            if line is not None and line.text and not (self.short and line.kind == "roll"):
                yield Line(line.kind, chat_safe(line.text)) if self.for_chat else line

    def line(self, event: events.Event, previous: events.Event | None = None) -> Line | None:
        veil = self.veil.at(event)
        line = (
            None if id(event) in self.unseen or veil.hides(event) else self._line(event, previous)
        )
        if line is None or not veil.covers(line.text):
            return line
        is_masked = line.kind == "end" or veil.is_known_heading(event)
        return Line(line.kind, veil.mask(line.text)) if is_masked else None

    def _line(self, event: events.Event, previous: events.Event | None) -> Line | None:
        match event:
            case Retold(kind, text, players):
                if not set(self.hidden) <= set(self.foes):
                    return None
                return Line(kind, players if self.hidden and players is not None else text)
            case events.Round(number):
                return Line("round", f"Round {number}")
            case events.Drew(token, _):
                return Line("turn", f"Drawn: {token}")
            case events.Declared(fighter, action, target):
                aim = f" on {target.name}" if target else ""
                return Line("turn", f"{fighter.name} declares {action.name}{aim}")
            case events.Acted(fighter, action, target):
                return Line("action", fill(action.says, {"fighter": fighter, "target": target}))
            case events.Rolled():
                return self._rolled(event)
            case events.Checked():
                return Line("roll", self._checked(event))
            case events.Wounded():
                return Line("wound", self._wounded(event))
            case events.Healed(fighter, amount, _, cause):
                why = f" from {cause}" if cause else ""
                left = self._left(fighter, event)
                return Line("note", f"{fighter.name} regains {amount}{why}{left}")
            case events.WentOut(fighter, status):
                verb = "flees" if status == FLED else f"is {status}"
                return Line("out", f"{fighter.name} {verb}")
            case events.Moved(fighter, distance, gap):
                where = {None: "", 0: ", and is engaged"}.get(gap, f", to {gap} from a foe")
                return Line("note", f"{fighter.name} moves {distance}{where}")
            case events.Ended(outcome):
                return Line("end", outcome_text(outcome))
        note = self.note(event, previous)
        kind = "action" if isinstance(event, events.Joined | events.Rested) else "note"
        return Line("turn" if note.heading else kind, fill(note.template, note.values))

    def note(self, event: events.Event, previous: events.Event | None) -> events.Noted:
        """Return a note, or an event that brings its own template, as its readers may know it."""
        if not isinstance(event, events.Noted):
            event = events.Noted(event.says, asdict(event, recurse=False))
        return censored(event, previous, self.sides, self.hidden)

    def _rolled(self, event: events.Rolled) -> Line | None:
        fighter, roll = event.fighter, event.roll
        if fighter is not None and fighter.side in self.hidden:
            return None
        who = f"{fighter.name}, {event.purpose}" if fighter else event.purpose.capitalize()
        return Line("roll", f"{who}: {roll_text(roll, event.modifiers, roll.total, self.faces)}")

    def _checked(self, event: events.Checked) -> str:
        check, result = event.check, event.result
        who = f"{check.fighter.name}, {check.label or check.purpose}"
        verdict = "success" if result.success else "failure"
        flourish = ", a critical" if result.critical else ", a fumble" if result.fumble else ""
        if check.fighter.side in self.hidden:
            return f"{who}: {verdict}{flourish}"
        if hides_difficulty(check, self.hidden):
            terms = "" if result.under else terms_text(check.modifiers)
            return f"{who}: {dice_text(result.roll, self.faces)}{terms}: {verdict}{flourish}"
        if result.margin and result.success == (result.margin > 0):
            verdict += f" by {abs(result.margin)}"
        verdict += flourish
        roll = result.roll
        if result.under:
            terms_needed = {**check.modifiers, "difficulty": result.needs - check.level}
            dice, needed = roll_text(roll, {}, roll.total, self.faces), _needed(terms_needed)
            return f"{who}: {dice} against {needed}: {verdict}"
        dice = roll_text(roll, check.modifiers, roll.total + check.level, self.faces)
        return f"{who}: {dice} against {result.needs + check.level}: {verdict}"

    def _wounded(self, event: events.Wounded) -> str:
        wound, victim = event.wound, event.wound.hit.target
        if wound.effect and not wound.amount:
            return f"{victim.name} {wound.effect}"
        text = f"{victim.name} takes {wound.amount or 'no harm'}"
        if wound.hit.cause:
            text += f" from {wound.hit.cause}"
        if wound.working and not self.short and not hides_working(wound, self.hidden):
            text += _working(wound)
        effect = f", and {wound.effect}" if wound.effect else ""
        return text + effect + self._left(victim, event)

    def _left(self, fighter: Fighter, event: events.Wounded | events.Healed) -> str:
        if fighter.side in self.hidden:
            return ""
        label = self.damage.health_name_for(fighter.sheet) if self.damage else "HP"
        full = self.full_health.get(id(event), fighter.full_health)
        return f": {event.health} of {full} {label} left"


def _needed(terms: Mapping[str, int]) -> str:
    """Return what a roll must not exceed: "skill 14", or "12 (14 skill - 2 shock)"."""
    first, *later = steps(terms)
    total = sum(terms.values())
    return f"{total} ({sum_text(terms)})" if later else f"{first} {total}"


def _working(wound: Wound) -> str:
    (label, value), *later = steps(wound.working).items()
    if later or value != wound.amount:
        return f" ({sum_text(wound.working)})"
    return "" if label in _GOES_WITHOUT_SAYING else f" ({label})"


def _worth_telling(told: Sequence[events.Event]) -> Iterator[Pair]:
    """Yield each event that needs a line."""
    for previous, event, following in zip([None, *told], told, [*told[1:], None], strict=False):
        if not _repeated(event, following):
            yield event, previous


def _repeated(event: events.Event, following: events.Event | None) -> bool:
    """Say whether these are the dice of a check, which the check's own line shows."""
    return (
        isinstance(event, events.Rolled)
        and isinstance(following, events.Checked)
        and following.result.roll is event.roll
    )


def this_round(fight: Fight) -> Sequence[events.Event]:
    """Return the events since the last round began."""
    starts = (at for at, event in enumerate(fight.events) if _starts_round(event))
    return fight.events[max(starts, default=0) :]


def _starts_round(event: events.Event) -> bool:
    return isinstance(event, events.Round) or (isinstance(event, Retold) and event.kind == "round")


def retell(fight: Fight, told: Sequence[events.Event]) -> Iterator[Retold]:
    """Yield the lines of some events, each as the GM and as the players read it."""
    gm, players = Narrator.of(fight), Narrator.of(fight, secret_sides(fight))
    for event, previous in players.headed(_worth_telling(told)):
        if event is UNSEEN_TURN:
            yield Retold("turn", "", players.text(event, previous))
        elif (line := gm.line(event, previous)) and line.text:
            public = players.text(event, previous)
            yield Retold(line.kind, line.text, None if public == line.text else public)


def narrate(fight: Fight, *, short: bool = False) -> str:
    """Return the log of a fight so far, as plain text. If `short`, it leaves out the dice."""
    return "\n".join(map(str, Narrator.of(fight, short=short, for_chat=True).lines(fight.events)))
