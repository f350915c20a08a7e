"""Weighing one option against every target that it could have."""

from collections.abc import Sequence

from attrs import define

from fracas import Fight, Fighter
from fracas_dnd import afflictions, prices, supplies
from fracas_dnd.conditions import CHARMED, CONCENTRATING, SLOWED, can_affect, source_of
from fracas_dnd.moves import Move
from fracas_dnd.outlook import Outlook
from fracas_dnd.repertoire import Option
from fracas_dnd.stats import Creature
from fracas_dnd.worth import is_lulled, worth

#: Any target that falls short of the best by no more than this share will do.
_SLACK = 0.3


@define
class Plan:
    """The best use of an option: its steps and value, and whom to `aim` at among `candidates`.

    The `value` is net of the `price` of what it spends.
    """

    option: Option
    steps: Sequence[Move]
    value: float
    candidates: list[Fighter]
    aim: list[Fighter]
    is_free: bool = False
    price: float = 0


def plan(outlook: Outlook, option: Option) -> Plan | None:
    """Return the best use of an option, or None if it is spent or nobody is within reach."""
    fighter = outlook.fighter
    if kept_up := repeated(outlook.fight, fighter, option):
        return _weigh(outlook, option, [kept_up], is_free=True)
    thrift = outlook.thrift()
    if len(option.castings) < 2:
        steps = steps_of(fighter, option)
        price = sum([prices.cost(fighter, step, thrift) for step in steps])
        return _weigh(outlook, option, steps, price)
    best = None
    for move in option.castings:
        if best and move.level in fighter.stats(Creature).repertoire.kept_slots:
            continue
        if not supplies.is_ready(fighter, move):
            continue
        price = prices.cost(fighter, move, thrift)
        if best and not _might_repay(best, move, price):
            break
        found = _weigh(outlook, option, [move], price)
        if found is None or (best and found.value <= best.value):
            break  # Each slot costs more than the last, so no higher one will do better.
        best = found
        if found.value <= 0 or not move.upcast:
            break
    return best


def _might_repay(best: Plan, higher: Move, price: float) -> bool:
    """Say whether a higher slot is worth weighing: worth grows no faster than damage does."""
    lower = best.steps[0]
    if higher.mean == lower.mean or not lower.mean:
        return True
    return (best.value + best.price) * higher.mean / lower.mean - price > best.value


def plan_step(outlook: Outlook, step: Move) -> Plan | None:
    """Return the best use of one attack that is paid for already."""
    return _weigh(outlook, Option(step.name, (step,)), [step], is_free=True)


def repeated(fight: Fight, fighter: Fighter, option: Option) -> Move | None:
    """Return the casting of a spell that can now be used again for nothing."""
    if not option.lead.sustained:
        return None
    kept_up = afflictions.sustained(fight, fighter, "repeat")
    return next((move for move in kept_up if move.name == option.lead.name), None)


def steps_of(fighter: Fighter, option: Option) -> Sequence[Move]:
    if fighter.conditions and fighter.has(SLOWED):
        return [option.lead] if supplies.is_ready(fighter, option.lead) else []
    return [step for step in option.steps if supplies.is_ready(fighter, step)]


def in_area(move: Move, position: int, target: Fighter, others: Sequence[Fighter]) -> list[Fighter]:
    """Return those whom a move could catch along with its target, when used from a position."""
    if move.area and move.range:
        return [each for each in others if abs(each.position - target.position) <= move.area.size]
    way = target.position - position if move.area and move.area.shape != "radius" else 0
    return [
        each
        for each in others
        if abs(each.position - position) <= move.furthest and way * (each.position - position) >= 0
    ]


def _weigh(
    outlook: Outlook,
    option: Option,
    steps: Sequence[Move],
    price: float = 0,
    *,
    is_free: bool = False,
) -> Plan | None:
    if not steps or not (values := _values(outlook, option, steps)):
        return None
    fight, fighter = outlook.fight, outlook.fighter
    best = max(values.values())
    enough = best - _SLACK * abs(best)
    aim = [target for target, value in values.items() if value >= enough]
    if option.lead.most_targets > 1 and option.lead.damage:
        aim = [each for each in aim if not (each.conditions and is_lulled(fight, each))] or aim
    if option.lead.concentration and not is_free and fighter.has(CONCENTRATING):
        best = price
    return Plan(option, steps, best - price, list(values), aim, is_free, price)


def _values(outlook: Outlook, option: Option, steps: Sequence[Move]) -> dict[Fighter, float]:
    """Say what some steps are worth if aimed at each of those at whom they can be."""
    lead, by_kind, telling = option.lead, option.goes_by_kind, option.telling_health
    is_area, is_choosy = lead.most_targets > 1 and len(steps) == 1, lead.is_choosy
    ways, fighter = outlook.ways(lead), outlook.fighter
    charmer = source_of(outlook.fight, fighter, CHARMED) if fighter.conditions else None
    known: dict[object, float] = {}
    caught: dict[object, float] = {}
    values = {}
    for target in outlook.candidates(lead):
        there = target.position
        if (way := ways[there]) is None or (is_choosy and not can_affect(lead, target)):
            continue
        # Foes of one kind in one place are worth the same, as are all the centres of one area.
        key: object = there if is_area else target
        if by_kind and not (target.conditions or target.affected or target is charmer):
            health = target.health
            repertoire = target.stats(Creature).repertoire
            key = there, repertoire, health if health < telling else None, target.harm > 0
        if (value := known.get(key)) is None:
            position, ease = way
            value = known[key] = ease * _value(outlook, steps, target, position, caught)
        values[target] = value
    return values


def _value(
    outlook: Outlook,
    steps: Sequence[Move],
    target: Fighter,
    position: int,
    caught: dict[object, float],
) -> float:
    """Weigh steps from a position. `caught` keeps the worth of each whom an area takes in."""
    fight, fighter = outlook.fight, outlook.fighter
    value, each, last = 0.0, 0.0, None
    for step in steps:
        if step is last:
            pass
        elif step.needs and _sets_up(steps, step) and not can_affect(step, target):
            each = step.mean / 2
        elif step.most_targets == 1:
            each = worth(fight, fighter, step, target, position)
        else:
            worths = []
            for other in in_area(step, position, target, outlook.candidates(step)):
                if (case := (id(step), other, position)) not in caught:
                    caught[case] = worth(fight, fighter, step, other, position)
                worths.append(caught[case])
            each = sum(sorted(worths)[-step.most_targets :])
        value, last = value + each, step
    return value


def _sets_up(steps: Sequence[Move], later: Move) -> bool:
    """Say whether one of these attacks gives a condition that a later step needs."""
    return any(step.on_hit and set(step.on_hit.condition) & set(later.needs) for step in steps)
