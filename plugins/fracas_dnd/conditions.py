"""The conditions, which go by name, so that those the GM sets work too."""

from fracas import Fight, Fighter
from fracas_dnd.moves import ADJACENT, SIZES, Move
from fracas_dnd.stats import Creature

BLINDED, CHARMED, FRIGHTENED, GRAPPLED = "blinded", "charmed", "frightened", "grappled"
INCAPACITATED, INVISIBLE, PARALYZED = "incapacitated", "invisible", "paralyzed"
PETRIFIED, POISONED, PRONE, RESTRAINED = "petrified", "poisoned", "prone", "restrained"
STUNNED, UNCONSCIOUS, EXHAUSTION = "stunned", "unconscious", "exhaustion"

#: The GM's to give, for what the rules here cannot see.
ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"

# What actions and spells leave behind.
BLESSED, BLURRED, CONCENTRATING, DODGING = "blessed", "blurred", "concentrating", "dodging"
EXPOSED, MOCKED, OUTLINED, RECKLESS = "exposed", "mocked", "outlined", "reckless"
CHILLED, JOLTED, SLOWED = "chilled", "jolted", "slowed"
DRAINED, SWALLOWED, TURNED = "drained", "swallowed", "turned"

ALL = (
    *(BLINDED, CHARMED, "deafened", EXHAUSTION, FRIGHTENED, GRAPPLED, INCAPACITATED, INVISIBLE),
    *(PARALYZED, PETRIFIED, POISONED, PRONE, RESTRAINED, STUNNED, UNCONSCIOUS),
    *(BLESSED, BLURRED, CONCENTRATING, DODGING, EXPOSED, MOCKED, OUTLINED, RECKLESS),
    *(CHILLED, DRAINED, JOLTED, SLOWED, SWALLOWED, TURNED, ADVANTAGE, DISADVANTAGE),
)

#: Attacks on these have advantage, and they fail Strength and Dexterity saves.
DEFENCELESS = (PARALYZED, PETRIFIED, STUNNED, UNCONSCIOUS)
DISABLING = (*DEFENCELESS, INCAPACITATED, TURNED)
_ROOTED = (*DEFENCELESS, GRAPPLED, RESTRAINED)


def first_of(fighter: Fighter, names: tuple[str, ...]) -> str:
    """Return the first of these conditions that a fighter has, or ""."""
    for name in names if fighter.conditions else ():
        if name in fighter.conditions:
            return name
    return ""


def disabled(fighter: Fighter) -> str:
    """Return what keeps a fighter from acting and reacting, or ""."""
    return (first_of(fighter, DISABLING) or fighter.helpless) if fighter.conditions else ""


def hp_maximum(fighter: Fighter) -> int:
    return max(0, fighter.full_health - fighter.has(DRAINED))


def speed(fighter: Fighter) -> int:
    feet = fighter.stats(Creature).speed
    if not fighter.conditions:
        return feet
    if first_of(fighter, _ROOTED) or fighter.has(EXHAUSTION) >= 5:
        return 0
    feet = max(0, feet - 10) if fighter.has(CHILLED) else feet
    return feet // 2 if fighter.has(SLOWED) or fighter.has(EXHAUSTION) >= 2 else feet


def is_dodging(fighter: Fighter) -> bool:
    return DODGING in fighter.conditions and not disabled(fighter) and speed(fighter) > 0


def source_of(fight: Fight, fighter: Fighter, condition: str) -> Fighter | None:
    held = fighter.conditions.get(condition)
    return None if held is None or held.source is None else fight.fighters[held.source]


def is_afraid(fight: Fight, fighter: Fighter) -> bool:
    """Say whether they are frightened of someone who is still there to be seen."""
    source = source_of(fight, fighter, FRIGHTENED)
    return FRIGHTENED in fighter.conditions and (source is None or source.standing)


def is_invisible_to(fighter: Fighter, watcher: Fighter) -> bool:
    unseen = INVISIBLE in fighter.conditions or INVISIBLE in fighter.stats(Creature).traits
    if not unseen or OUTLINED in fighter.conditions:
        return False
    return "blindsight" not in watcher.stats(Creature).traits


def sees(fighter: Fighter, other: Fighter) -> bool:
    return BLINDED not in fighter.conditions and not is_invisible_to(other, fighter)


def has_backing(fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    """Say whether an ally who can act is next to the target."""
    for ally in fight.standing(fighter.side):
        near = ally is not fighter and abs(ally.position - target.position) <= ADJACENT
        if near and not disabled(ally):
            return True
    return False


def can_affect(move: Move, target: Fighter) -> bool:
    """Say whether a target is of a sort, and in a state, for a move to work on."""
    if not move.is_choosy:
        return True
    creature = target.stats(Creature)
    kind = creature.type.casefold()
    return not (
        (move.only and kind not in move.only)
        or kind in move.spares
        or (move.largest != SIZES[-1] and SIZES.index(creature.size) > SIZES.index(move.largest))
        or (move.most_hp is not None and target.health > move.most_hp)
        or (move.needs and not first_of(target, move.needs))
        or (move.pool and CHARMED in creature.condition_immunities)
    )


def takes_hold(move: Move, target: Fighter) -> tuple[str, ...]:
    """Return a move's marks for a target. The rest hang on the first, and fail with it."""
    immune = target.stats(Creature).condition_immunities
    if not move.marks or move.marks[0] in immune:
        return ()
    return tuple(name for name in move.marks if name not in immune)
