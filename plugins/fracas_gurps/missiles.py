"""Ranged attacks: aiming, shooting and reloading."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from fracas import SHOOT, Action, Attack, Fight, Fighter, Intent, Key
from fracas_gurps import hands
from fracas_gurps.conditions import AIMING, ALL_OUT, RELOADING
from fracas_gurps.gear import GurpsWeapon
from fracas_gurps.movement import varied
from fracas_gurps.options import Options
from fracas_gurps.prospects import chance
from fracas_gurps.tables import GurpsTables

AIM = Action("aim", "{fighter} takes aim", summary="steady next turn's shot")
# Under another name, so that one who prefers to aim goes on to shoot.
HOLD_AIM = evolve(
    AIM, name="hold aim", says="{fighter} holds the aim", summary="wait, still aiming"
)
RELOAD = Action("reload", "{fighter} reloads", summary="work at reloading a weapon")
READY = Action("ready", "{fighter} changes weapons", summary="take up a missile weapon")
ALL_OUT_SHOT = Action(
    "all-out shot",
    "{fighter} shoots at {target}, all out",
    kind="missile",
    target="foe",
    summary="a surer shot, and no defence",
)

#: The shots gone from each weapon that is not full, by its name.
_FIRED: Key[tuple[tuple[str, int], ...]] = Key("gurps.fired", ())


def _fired(fighter: Fighter, weapon: GurpsWeapon) -> int:
    return dict(fighter[_FIRED]).get(weapon.name, 0) if fighter.stored else 0


def _set_fired(fighter: Fighter, weapon: GurpsWeapon, shots: int) -> None:
    counts = dict(fighter[_FIRED]) | {weapon.name: shots}
    fighter[_FIRED] = tuple(sorted(each for each in counts.items() if each[1]))


def _to_hand(rules: Options, fighter: Fighter) -> list[GurpsWeapon]:
    return [each for each in hands.missiles(fighter) if not hands.must_swap(rules, fighter, each)]


def _stowed(rules: Options, fighter: Fighter) -> list[GurpsWeapon]:
    return [each for each in hands.missiles(fighter) if hands.must_swap(rules, fighter, each)]


def _loaded(rules: Options, fighter: Fighter, yards: int) -> list[GurpsWeapon]:
    weapons = _to_hand(rules, fighter)
    return [each for each in weapons if each.range >= yards and _fired(fighter, each) < each.shots]


def _empty(rules: Options, fighter: Fighter) -> list[GurpsWeapon]:
    return [each for each in _to_hand(rules, fighter) if _fired(fighter, each) >= each.shots]


def shots_left(fighter: Fighter, weapon: GurpsWeapon) -> int:
    return weapon.shots - _fired(fighter, weapon)


def longest_aim(rules: Options) -> int:
    return 1 if rules.aim else 3


def _aim_bonus(rules: Options, accuracy: int, turns: int) -> int:
    return (rules.aim or accuracy + turns - 1) if turns else 0


def best_aim(rules: Options, skill: int, accuracy: int, loading: float) -> tuple[int, float]:
    """The turns of aiming that give the most hits in a given time, and the chance after them."""
    odds = [chance(skill + _aim_bonus(rules, accuracy, n)) for n in range(longest_aim(rules) + 1)]
    return max(enumerate(odds), key=lambda each: each[1] / (1 + each[0] + loading))


def shot_modifiers(
    rules: Options, fight: Fight, accuracy: int, yards: int, aimed: int
) -> dict[str, int]:
    modifiers = {}
    if penalty := fight.tables(GurpsTables).range_modifier(yards):
        modifiers["range"] = penalty
    if aimed:
        modifiers["aim"] = _aim_bonus(rules, accuracy, aimed)
    return modifiers


def offer(
    rules: Options, fighter: Fighter, gap: int, advice: Action | None, weapon: str
) -> list[Action]:
    """Offer what the missile weapons allow, suggesting the `advice`, with the named `weapon`."""
    actions = [RELOAD] if _empty(rules, fighter) else []
    if _stowed(rules, fighter):
        actions.append(READY)
    if loaded := _loaded(rules, fighter, gap):
        reach = max(each.range for each in loaded)
        actions.append(varied(SHOOT, reach, 0))
        if rules.determined_shot:
            actions.append(varied(ALL_OUT_SHOT, reach))
        if fighter.has(AIMING) >= longest_aim(rules):
            actions.append(HOLD_AIM)
        elif gap or advice:
            actions.append(AIM)
    return [_suggested(a, weapon) if advice and a.name == advice.name else a for a in actions]


@lru_cache(maxsize=1024)
def _suggested(action: Action, weapon: str) -> Action:
    return evolve(action, priority=SHOOT.priority, value=weapon)


def _take_up(fight: Fight, intent: Intent, weapons: Sequence[GurpsWeapon]) -> GurpsWeapon:
    advised = next((each for each in weapons if each.name == intent.action.value), None)
    return hands.take_up(fight, intent.fighter, weapons, advised)


def ready(rules: Options, fight: Fight, intent: Intent) -> None:
    if stowed := _stowed(rules, intent.fighter):
        _take_up(fight, intent, stowed)


def aim(rules: Options, fight: Fight, intent: Intent) -> None:
    fighter = intent.fighter
    fighter.apply(AIMING, min(fighter.has(AIMING) + 1, longest_aim(rules)), until="turn end")


def shoot(rules: Options, fight: Fight, intent: Intent) -> Sequence[Attack]:
    fighter, target = intent.fighter, intent.target
    assert target is not None
    yards = fight.distance(fighter, target)
    if not (loaded := _loaded(rules, fighter, yards)):
        fight.note("{who} is out of range", who=target)
        return ()
    weapon = _take_up(fight, intent, loaded)
    modifiers = shot_modifiers(rules, fight, weapon.accuracy, yards, fighter.has(AIMING))
    if intent.action.name == ALL_OUT_SHOT.name:
        modifiers["all-out"] = rules.determined_shot
        fighter.apply(ALL_OUT, until="turn")
    if weapon.thrown:
        hands.lose(fighter, weapon)
    elif weapon.reload:
        _set_fired(fighter, weapon, _fired(fighter, weapon) + 1)
    return (Attack(fighter, target, intent.action, weapon, modifiers),)


def reload(rules: Options, fight: Fight, intent: Intent) -> None:
    fighter = intent.fighter
    if not (empty := _empty(rules, fighter)):
        return
    weapon = _take_up(fight, intent, empty)
    turns = fighter.has(RELOADING) + 1
    if turns < weapon.reload:
        fighter.apply(RELOADING, turns, until="turn end")
        fight.note("That is turn {n} of {all}", n=turns, all=weapon.reload)
    else:
        _set_fired(fighter, weapon, 0)
        fight.note("The {weapon} is loaded", weapon=weapon)
