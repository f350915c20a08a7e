"""Move, load, falling down and getting up."""

from functools import lru_cache

from attrs import evolve

from fracas import Action, Fight, Fighter, Intent, Memo
from fracas_gurps import fatigue
from fracas_gurps.character import Character
from fracas_gurps.conditions import BERSERK, CRIPPLED_LEG, GRAPPLED, HOLDING, KNEELING, MOVED, PRONE
from fracas_gurps.options import Options
from fracas_gurps.tables import GurpsTables

STAND = Action(
    "stand up", "{fighter} gets up", kind="move", priority=28, summary="get off the ground"
)
FALL_BACK = Action(
    "fall back", "{fighter} falls back", kind="move", summary="move away from the nearest foe"
)
POSTURES = ("stand up", "stay down")
FOOTWORK = ("stay put", "close in", "back off")

_HAMPERING = frozenset({GRAPPLED, HOLDING, PRONE, KNEELING, CRIPPLED_LEG})
_BASIC_MOVES: Memo[tuple[int, int]] = Memo()


@lru_cache(maxsize=4096)
def varied(action: Action, reach: int | None, priority: int | None = None) -> Action:
    """The same action, with the reach and the priority that it has just now."""
    return evolve(action, reach=reach, priority=action.priority if priority is None else priority)


def encumbrance(tables: GurpsTables, character: Character) -> int:
    heaviest = len(tables.encumbrance) - 1
    if character.encumbrance is not None:
        return min(character.encumbrance, heaviest)
    for level, burden in enumerate(tables.encumbrance):
        if character.lifts <= burden.lifts:
            return level
    return heaviest


def reeling(rules: Options, fighter: Fighter) -> bool:
    """Whether wounds halve Move and Dodge."""
    hurt = rules.slowed == "below a third" and 3 * fighter.health < fighter.full_health
    return hurt and not _shrugs_off_wounds(fighter)


def _shrugs_off_wounds(fighter: Fighter) -> bool:
    durable = "supernatural durability" in fighter.stats(Character).traits
    return durable or BERSERK in fighter.conditions


def halved(score: int) -> int:
    return (score + 1) // 2


def move_score(rules: Options, fight: Fight, fighter: Fighter) -> int:
    """How many yards one move covers."""
    if not _HAMPERING.isdisjoint(fighter.conditions):
        if fighter.has(GRAPPLED) or fighter.has(HOLDING):
            return 0
        if fighter.has(PRONE) or fighter.has(KNEELING) or _is_lame(fighter):
            return 1
    case = fight.rules, fighter.sheet
    yards, percent = _BASIC_MOVES.get(case) or _BASIC_MOVES.keep(case, _basic_move(fight, fighter))
    if fighter.health < 0 and BERSERK not in fighter.conditions:
        if _shrugs_off_wounds(fighter):
            yards = halved(yards)
        elif rules.slowed == "below 0":
            return 1
    if reeling(rules, fighter):
        yards = halved(yards)
    if fighter.spent and fatigue.is_tired(fighter):
        yards = halved(yards)
    return yards and (yards * percent // 100 or 1)


def _basic_move(fight: Fight, fighter: Fighter) -> tuple[int, int]:
    """Move when fresh and unladen, and the percentage of it that the load leaves."""
    character, tables = fighter.stats(Character), fight.tables(GurpsTables)
    yards = int(character.basic_speed) if character.move is None else character.move
    if "flight" in character.traits:
        yards = max(yards, int(2 * character.basic_speed))
    return yards, tables.encumbrance[encumbrance(tables, character)].move


def _is_lame(fighter: Fighter) -> bool:
    return CRIPPLED_LEG in fighter.conditions and "flight" not in fighter.stats(Character).traits


def step(rules: Options, fight: Fight, fighter: Fighter) -> int:
    """How far a fighter can go and still make an ordinary attack."""
    yards = move_score(rules, fight, fighter)
    if rules.free_move:
        return 0 if fighter.has(MOVED) else yards
    return (yards + 9) // 10


def pace(rules: Options, fight: Fight, fighter: Fighter) -> int:
    """How far a fighter goes in a turn spent moving."""
    yards = move_score(rules, fight, fighter)
    return yards + step(rules, fight, fighter) if rules.free_move else yards


def fall(fight: Fight, fighter: Fighter) -> None:
    if not fighter.has(PRONE):
        fighter.clear(KNEELING)
        fighter.apply(PRONE)
        fight.note("{who} falls down", who=fighter)


def is_kneeling(fighter: Fighter) -> bool:
    return bool(fighter.has(KNEELING)) and not fighter.has(PRONE)


def can_rise(fighter: Fighter) -> bool:
    if PRONE not in fighter.conditions and KNEELING not in fighter.conditions:
        return False
    return not _is_lame(fighter) and not fighter.has(GRAPPLED)


def rise_as_move(fight: Fight, fighter: Fighter) -> None:
    """Stand up before acting, which spends the turn's move unless Acrobatics saves it."""
    if fight.choose(fighter, "posture", POSTURES, "stand up") == "stay down":
        return
    fighter.clear(PRONE)
    fighter.clear(KNEELING)
    skill = fighter.stats(Character).acrobatics
    if skill and fight.check(fighter, "skill", {"Acrobatics": skill}, label="acrobatics").success:
        fight.note("{who} springs up, with a move still to make", who=fighter)
    else:
        fighter.apply(MOVED, until="turn end", count=0)
        fight.note("{who} spends the move standing up", who=fighter)


def rise_as_step(fight: Fight, intent: Intent) -> None:
    """Get up from kneeling with the step of a manoeuvre, unless it is needed to reach the foe."""
    fighter, target = intent.fighter, intent.target
    closing = intent.action.kind == "melee" and target and fight.distance(fighter, target)
    if closing or not (is_kneeling(fighter) and can_rise(fighter)):
        return
    if fight.choose(fighter, "posture", POSTURES, "stand up") == "stand up":
        fighter.clear(KNEELING)
        fight.note("{who} stands, in place of a step", who=fighter)


def stand(rules: Options, fight: Fight, intent: Intent) -> None:
    fighter = intent.fighter
    if fighter.has(PRONE):
        fighter.clear(PRONE)
        fighter.apply(KNEELING)
        fight.note("{who} is on one knee", who=fighter)
    else:
        fighter.clear(KNEELING)
        fight.note("{who} is standing", who=fighter)


def fall_back(rules: Options, fight: Fight, intent: Intent) -> None:
    fighter = intent.fighter
    if foe := _nearest_foe(fight, fighter):
        _withdraw(fight, fighter, foe, pace(rules, fight, fighter))


def take_free_move(rules: Options, fight: Fight, intent: Intent, usual: str = "stay put") -> None:
    """Offer the move that comes with an action, where the action does not itself close in."""
    fighter = intent.fighter
    if not (yards := step(rules, fight, fighter)):
        return
    spread_out = len(fight.foes(fighter, 0)) < len(fight.foes(fighter))
    ways = [way for way in FOOTWORK if way != "close in" or spread_out]
    way = fight.choose(fighter, "move", ways, usual)
    if way == "stay put" or not (foe := _nearest_foe(fight, fighter)):
        return
    if way == "close in":
        fight.approach(fighter, intent.target or foe, yards)
    else:
        _withdraw(fight, fighter, foe, yards)


def knock_back(fight: Fight, fighter: Fighter, source: Fighter, yards: int) -> None:
    _withdraw(fight, fighter, source, yards, forced=True)
    if not fighter.has(PRONE):
        character = fighter.stats(Character)
        nimble = character.acrobatics > character.dx
        footing = {"Acrobatics": character.acrobatics} if nimble else {"DX": character.dx}
        if yards > 1:
            footing["further yards"] = 1 - yards
        if not fight.check(fighter, "balance", footing).success:
            fall(fight, fighter)


def _nearest_foe(fight: Fight, fighter: Fighter) -> Fighter | None:
    """One of the nearest foes, by lot if it makes a difference to which way is away."""
    if (gap := fight.gap(fighter)) is None:
        return None
    ways = {_away(fighter, foe): foe for foe in fight.foes(fighter, gap)}
    return ways[fight.pick(sorted(ways))]


def _away(fighter: Fighter, foe: Fighter) -> int:
    """Which way is away from a foe: from a melee, the way that one came; 0 if there is none."""
    lead = fighter.position - foe.position or fighter.sheet.position - foe.sheet.position
    return (lead > 0) - (lead < 0)


def _withdraw(
    fight: Fight, fighter: Fighter, foe: Fighter, yards: int, *, forced: bool = False
) -> None:
    # Two sides that began together each have an end of the line, which favours neither.
    ends = (-1, 1) if len(fight.sides) > 2 else (-1 if fighter.side == fight.sides[0] else 1,)
    way = _away(fighter, foe) or fight.pick(ends)
    fight.move(fighter, fighter.position + yards * way, forced=forced)
