"""The actions that everyone has: Dash, Disengage, Dodge, Help, grapple, shove and escape."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from attrs import evolve

from fracas import ADVANCE, Action, Fight, Fighter, Key
from fracas_dnd import afflictions, movement, supplies
from fracas_dnd import conditions as c
from fracas_dnd.d20 import ability_check, contest
from fracas_dnd.moves import ADJACENT, SIZES
from fracas_dnd.repertoire import CHOSEN
from fracas_dnd.stats import Creature
from fracas_dnd.worth import tells_on


def _close_up(name: str, says: str, summary: str) -> Action:
    return Action(name, says, target="foe", reach=ADJACENT, summary=summary, value=CHOSEN)


DASH = Action(
    "dash",
    "{fighter} dashes towards {target}",
    kind="move",
    target="foe",
    summary="move twice as far towards a foe",
    value=CHOSEN,
    stands_for=ADVANCE.name,
)
DISENGAGE = Action(
    "disengage",
    "{fighter} disengages",
    kind="move",
    summary="move away without provoking",
    value=CHOSEN,
)
DODGE = Action("dodge", "{fighter} dodges", summary="attacks have disadvantage", value=CHOSEN)
ESCAPE = Action("escape", "{fighter} tries to get free", summary="get free", value=CHOSEN)
HELP = _close_up("help", "{fighter} distracts {target}", "the next attack on a foe has advantage")
GRAPPLE = _close_up("grapple", "{fighter} grabs at {target}", "hold a foe where they are")
SHOVE = _close_up("shove", "{fighter} shoves {target}", "knock a foe prone")

#: Whether they have made an opening and not yet acted on it. Orders to make another then lapse.
OPENED = Key("dnd.opened", False)
OPENINGS = (DISENGAGE.name, HELP.name, GRAPPLE.name, SHOVE.name)

#: As shares of an ordinary turn's damage.
_CLOSING, _BREAKING_FREE = 0.55, 0.3
#: For those with nothing better to do, from the least good.
_DODGING, _HOLDING, _HELPING = 0.01, 0.02, 0.03


def offers(
    fight: Fight, fighter: Fighter, *, can_strike: bool, can_harm: bool
) -> Iterator[tuple[float, Action]]:
    """Yield each manoeuvre that is open to a fighter, with its worth.

    `can_harm` says whether they have any worthwhile move on a foe, and `can_strike` one in melee.
    """
    repertoire, foes = fighter.stats(Creature).repertoire, fight.foes(fighter)
    near = fight.foes(fighter, ADJACENT)
    opened = fighter[OPENED]
    # Those who can do nothing themselves make openings for friends who can.
    marks = [] if can_harm else [foe for foe in foes if _friend_can_hit(fight, fighter, foe)]
    yield _DODGING, DODGE
    afar = [foe for foe in foes if foe not in near] if fight.scattered else []
    if afar := [foe for foe in afar if movement.room(fight, fighter, foe, hurrying=False)]:
        sought = [] if can_strike else [foe for foe in afar if _is_sought(fight, fighter, foe)]
        value = _CLOSING * repertoire.usual if repertoire.closes else _HOLDING
        if not sought and repertoire.closes and not near:
            sought, value = [foe for foe in afar if foe in marks], _HOLDING
        idle = not sought or (near and not repertoire.closes)
        yield (
            0 if idle else value,
            _aimed(DASH, _nearest(fight, fighter, sought or afar), bool(near)),
        )
    if near and movement.feet_left(fighter):
        yield 0, _aimed(DISENGAGE, (), opened)
    if aim := tuple(foe.index for foe in marks if foe in near and not foe.has(c.EXPOSED)):
        yield _HELPING, _aimed(HELP, aim, False)
    elif near and len(fight.standing(fighter.side)) > 1:
        yield 0, _aimed(HELP, (), opened or all(foe.has(c.EXPOSED) for foe in near))
    for action, condition in ((GRAPPLE, c.GRAPPLED), (SHOVE, c.PRONE)) if near else ():
        open_to_it = [f for f in near if not f.has(condition) and _yields(fighter, f, condition)]
        aim = tuple(foe.index for foe in open_to_it) if len(open_to_it) < len(foes) else ()
        # A prone foe is harder to shoot, so the shove is left to orders.
        holds = action is GRAPPLE and any(foe in marks for foe in open_to_it)
        yield _HOLDING * holds, _aimed(action, aim, not holds and (opened or not open_to_it))
    bonds = [move for _, move in afflictions.afflictions(fight, fighter) if move.until == "escape"]
    if bonds or fighter.has(c.GRAPPLED):
        pain = sum(part.mean for move in bonds for part in move.ongoing)
        hindered = fighter.has(c.RESTRAINED) or not near
        yield pain / 2 + _BREAKING_FREE * repertoire.usual * bool(hindered), ESCAPE


def _is_sought(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """Say whether being nearer to a foe would let a fighter harm them."""
    repertoire = fighter.stats(Creature).repertoire
    for move in repertoire.longest_first:
        if supplies.is_ready(fighter, move) and tells_on(fighter, move, foe):
            return repertoire.closes or move.furthest < fight.distance(fighter, foe)
    return False


def _friend_can_hit(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    return any(
        supplies.is_ready(ally, weapon) and tells_on(ally, weapon, foe)
        for ally in fight.allies(fighter)
        for weapon in ally.stats(Creature).repertoire.weapons
    )


def _nearest(fight: Fight, fighter: Fighter, foes: Sequence[Fighter]) -> tuple[int, ...]:
    gap = min(fight.distance(fighter, foe) for foe in foes)
    return tuple(foe.index for foe in foes if fight.distance(fighter, foe) == gap)


@lru_cache(maxsize=1024)
def _aimed(action: Action, aim: tuple[int, ...], futile: bool) -> Action:
    return evolve(action, aim=aim, futile=futile)


def _dash(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    fighter[movement.MOVED] -= c.speed(fighter)
    ahead = target.position - fighter.position
    closes = fighter.stats(Creature).repertoire.closes
    feet = min(abs(ahead), movement.room(fight, fighter, target, hurrying=closes))
    movement.go(fight, fighter, fighter.position + (feet if ahead > 0 else -feet))


def _disengage(fight: Fight, fighter: Fighter, _: Fighter) -> None:
    movement.back_off(fight, fighter, movement.feet_left(fighter))


def _dodge(fight: Fight, fighter: Fighter, _: Fighter) -> None:
    fighter.apply(c.DODGING, until="turn")


def _help(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    target.apply(c.EXPOSED, until="round end", count=2, source=fighter)


def _grapple(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    _overpower(fight, fighter, target, c.GRAPPLED)


def _shove(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    _overpower(fight, fighter, target, c.PRONE)


def _overpower(fight: Fight, fighter: Fighter, target: Fighter, condition: str) -> None:
    athletics = "Athletics", fighter.stats(Creature).athletics
    if not _yields(fighter, target, condition):
        fight.note("{who} cannot be {state} by {foe}", who=target, state=condition, foe=fighter)
    elif c.disabled(target) or contest(fight, fighter, athletics, target, _best_skill(target)):
        target.apply(condition, source=fighter)
        fight.note("{who} is {state}", who=target, state=condition)
    else:
        fight.note("{who} holds firm", who=target)


def _escape(fight: Fight, fighter: Fighter, _: Fighter) -> None:
    for held, move in afflictions.afflictions(fight, fighter):
        if move.until == "escape":
            strength = "Str", fighter.stats(Creature).modifier("str")
            skill = _best_skill(fighter) if c.GRAPPLED in move.condition else strength
            if move.escape is None or ability_check(fight, fighter, *skill, move.escape).success:
                afflictions.end(fight, fighter, held, move)
            return
    holder = c.source_of(fight, fighter, c.GRAPPLED)
    if holder is None or contest(
        fight,
        fighter,
        _best_skill(fighter),
        holder,
        ("Athletics", holder.stats(Creature).athletics),
    ):
        fighter.clear(c.GRAPPLED)
        fight.note("{who} breaks free", who=fighter)


def _yields(fighter: Fighter, target: Fighter, condition: str) -> bool:
    own, theirs = fighter.stats(Creature), target.stats(Creature)
    too_big = SIZES.index(theirs.size) > SIZES.index(own.size) + 1
    return not too_big and condition not in theirs.condition_immunities


def _best_skill(fighter: Fighter) -> tuple[str, int]:
    creature = fighter.stats(Creature)
    skills = ("Athletics", creature.athletics), ("Acrobatics", creature.acrobatics)
    return max(skills, key=lambda skill: skill[1])


#: What each does, given the fighter and the target, who is the fighter if it takes none.
PERFORM: dict[str, Callable[[Fight, Fighter, Fighter], None]] = {
    DASH.name: _dash,
    DISENGAGE.name: _disengage,
    DODGE.name: _dodge,
    ESCAPE.name: _escape,
    GRAPPLE.name: _grapple,
    HELP.name: _help,
    SHOVE.name: _shove,
}
