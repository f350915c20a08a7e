"""The published spells among a caster's actions, and which of them is suggested."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from fracas import ADVANCE, Action, Fight, Fighter, pressing_foes
from fracas_gurps import casters, casting, fatigue, missiles, movement, prospects, spell_worth
from fracas_gurps.casters import Known, Targets
from fracas_gurps.character import Character
from fracas_gurps.conditions import AIMING, CASTING, CHARGED
from fracas_gurps.fatigue import FP
from fracas_gurps.grimoire import mode_at
from fracas_gurps.movement import varied
from fracas_gurps.options import Options
from fracas_gurps.spell_worth import is_pointless
from fracas_gurps.tables import GurpsTables

# Priorities. A boon is for when there is nobody to strike yet.
_BOON, _ATTACK, _FIRST_AID, _BEGUN = ADVANCE.priority + 2, 37, 45, 46
# A foe is worth aiming at who promises this share of what the best one does.
_GOOD_ENOUGH = 0.5


def offer(rules: Options, fight: Fight, caster: Fighter, gap: int, usual: float) -> list[Action]:
    """Offer each spell. `usual` is the harm a turn that an attack spell has to beat."""
    if caster.has(CHARGED):
        return _with_one_in_hand(rules, fight, caster, gap)
    running, energy = casters.spells_on(fight, caster), FP.left(caster)
    begun = casting.current(fight, caster) if caster.has(CASTING) else None
    pace = movement.pace(rules, fight, caster)
    everyone = {"foe": fight.foes(caster), "ally": fight.friends(caster), "self": (caster,)}
    actions: dict[str, Action] = {}
    best: dict[int, tuple[float, str]] = {}
    for name, it in casters.known(fight, caster).items():
        reach = _reach(caster, it)
        near = everyone[it.spell.subject] if reach is None else fight.foes(caster, reach)
        if not (targets := _affordable(fight, caster, it, near, energy)):
            continue
        priority = _BEGUN if begun and begun.spell is it.spell else _priority(it, gap, pace)
        actions[name], most = _weighed(
            fight, caster, it, targets, running, in_question=priority > 0
        )
        if priority == _BEGUN or (priority and most > 0 and (priority != _ATTACK or most > usual)):
            best[priority] = max(best.get(priority, (most, name)), (most, name))
    for priority, (_, name) in best.items():
        actions[name] = varied(actions[name], actions[name].reach, priority)
    return [*actions.values()]


def _weighed(
    fight: Fight, caster: Fighter, it: Known, targets: Targets, running: int, *, in_question: bool
) -> tuple[Action, float]:
    """Return a spell's action, and its best worth, which may be left at 0 if not `in_question`."""
    spell, slow = it.spell, casting.seconds_left(caster, it) > 1
    useful = {who: all_in for who, all_in in targets.items() if not is_pointless(spell, who)}
    action = _plain(it, slow, not useful)
    aimed = not (slow or spell.is_held or spell.subject == "self")
    worths = {}
    if useful and (aimed or in_question):
        # An area can be centred on someone whom it does not touch.
        weighed = targets if spell.kind == "area" else useful
        worths = spell_worth.worths(fight, caster, it, weighed, running)
    if aimed:
        hostile, good = spell.subject == "foe", {who: worths[who] for who in useful}
        aim = _worthy_foes(fight, caster, good) if hostile else _worthy(good, 1)
        action = _aimed(action, hostile, _reach(caster, it), aim)
    return action, max(worths.values()) if worths else 0


def _reach(caster: Fighter, it: Known) -> int | None:
    return it.most_levels(caster, FP.left(caster)) if it.spell.kind == "jet" else None


def _priority(it: Known, gap: int, pace: int) -> int:
    """The priority of a spell, if it turns out to be the best of its sort."""
    if it.spell.subject == "foe":
        return _ATTACK
    return _FIRST_AID if it.spell.is_first_aid else _BOON * (gap > it.seconds * pace)


def _affordable(
    fight: Fight, caster: Fighter, it: Known, near: Sequence[Fighter], energy: int
) -> Targets:
    """Those on whom the caster has the energy to cast a spell."""
    if it.least > energy:
        return {}
    if it.spell.kind != "area":
        return {
            each: (each,)
            for each in near
            if each.stats(Character).sm <= 0 or it.cost(1, (each,)) <= energy
        }
    spots = {each.position: each for each in near}
    crowds = {at: casters.subjects(fight, caster, it.spell, each) for at, each in spots.items()}
    crowds = {at: crowd for at, crowd in crowds.items() if it.cost(1, crowd) <= energy}
    return {each: crowds[each.position] for each in near if each.position in crowds}


@lru_cache(maxsize=1024)
def _plain(it: Known, slow: bool, futile: bool) -> Action:
    spell = it.spell
    name = spell.name.replace("{", "{{").replace("}", "}}")
    return Action(
        spell.name,
        f"{{fighter}} {'concentrates on' if slow else 'casts'} {name}",
        value=casting.SPELL,
        futile=futile,
        summary=f"{spell.kind} spell at skill {it.skill}: {it.seconds} s, from {it.least} FP",
    )


@lru_cache(maxsize=4096)
def _aimed(action: Action, hostile: bool, reach: int | None, aim: tuple[int, ...]) -> Action:
    return evolve(
        action,
        says=f"{action.says} {'at' if hostile else 'on'} {{target}}",
        kind="spell" if hostile else "other",
        target="foe" if hostile else "friend",
        reach=reach,
        aim=aim,
    )


def _worthy(worths: Mapping[Fighter, float], share: float) -> tuple[int, ...]:
    if not worths:
        return ()
    least = share * max(worths.values())
    return tuple([each.index for each, worth in worths.items() if worth >= least])


def _worthy_foes(fight: Fight, caster: Fighter, worths: Mapping[Fighter, float]) -> tuple[int, ...]:
    """The foes who promise most, and the best of any who are on the caster."""
    pressing = {foe: worths[foe] for foe in pressing_foes(fight, caster, worths) if worths[foe] > 0}
    return tuple(sorted({*_worthy(worths, _GOOD_ENOUGH), *_worthy(pressing, _GOOD_ENOUGH)}))


def _with_one_in_hand(rules: Options, fight: Fight, caster: Fighter, gap: int) -> list[Action]:
    it, levels = casting.current(fight, caster), caster.has(CHARGED)
    if it is None or not it.spell.is_held:
        return [varied(casting.DISMISS, None, _BEGUN)]
    spell = it.spell
    reach = spell.range if spell.kind == "missile" else movement.step(rules, fight, caster)
    if gap > reach:
        return [casting.DISMISS, varied(ADVANCE, gap, _BEGUN)]
    foes = fight.foes(caster, reach)
    worths = {foe: spell_worth.of_a_hit(fight, caster, spell, levels, foe) for foe in foes}
    strike = casting.HURL if spell.kind == "missile" else casting.TOUCH
    actions = [
        evolve(strike, reach=reach, priority=_BEGUN, aim=_worthy_foes(fight, caster, worths)),
        # Friends may have closed with the target of an explosion.
        varied(casting.DISMISS, None, 0 if any(worths.values()) else _BEGUN + 3),
    ]
    if spell.kind == "missile":
        actions += _improvements(rules, fight, caster, it, gap)
    return actions


def _improvements(
    rules: Options, fight: Fight, caster: Fighter, it: Known, gap: int
) -> list[Action]:
    """Enlarging a missile that is too small to tell, and aiming one that would likely miss."""
    spell, actions, foes = it.spell, [], prospects.nearest(fight, caster)
    if casting.room_to_grow(caster, it, FP.left(caster)):
        harm = prospects.injury(fight, caster, mode_at(spell, caster.has(CHARGED)).harm, foes)
        small = 3 * harm < min(foe.health for foe in foes)
        advised = gap and small and casting.room_to_grow(caster, it, fatigue.to_spare(caster, 1))
        actions.append(varied(casting.ENLARGE, None, _BEGUN + 2 if advised else 0))
    if gap and caster.has(AIMING) < missiles.longest_aim(rules):
        skill = sum(casters.skill_to_hit(caster, spell).values())
        skill += fight.tables(GurpsTables).range_modifier(gap)
        turns, _ = missiles.best_aim(rules, skill, spell.accuracy, 1)
        actions.append(varied(missiles.AIM, None, _BEGUN + 1 if turns > caster.has(AIMING) else 0))
    return actions
