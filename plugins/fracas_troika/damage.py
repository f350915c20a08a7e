"""The damage table, Stamina and dying."""

from attrs import frozen

from fracas import (
    DEAD,
    DamageMechanic,
    Dice,
    Event,
    Fight,
    Fighter,
    Hit,
    Rested,
    RoundEnded,
    Secret,
    Sheet,
    Times,
    Wound,
    hookimpl,
    option,
)
from fracas_troika.healing import DYING
from fracas_troika.luck import LUCK, rest_luck
from fracas_troika.stats import Body, DamageRow, Luck, TroikaTables, TroikaWeapon

_D6 = Dice.of(1, 6)
_SLEEP = Dice.of(2, 6)
_LUCKY_BONUS = 2


@frozen
class Damage(DamageMechanic):
    """A d6, less armour, read on the weapon's row. At 0 Stamina, death comes as the round ends."""

    reads = (Body, Luck, TroikaTables)
    listens = (RoundEnded, Rested)
    choices = LUCK.choices
    resources = (LUCK,)
    health_name = "Stamina"
    uses_protection = True

    test_luck_from: int = option(9, "the least Luck at which a hero is advised to test for damage")

    def health(self, sheet: Sheet) -> int:
        return sheet.stats(Body).stamina

    @hookimpl
    def assess_damage(self, fight: Fight, hit: Hit) -> Wound:
        if hit.amount is not None:
            return _reduce(hit, hit.amount)
        source, row = hit.source, hit.weapon
        if not isinstance(row, DamageRow):
            row = hit.stand_in(source.stats(Body).weapon) or fight.tables(TroikaTables).bare_hands
        modifiers = hit.modifiers
        if source.is_hero and (left := LUCK.left(source)):
            plenty = left >= self.test_luck_from
            advised = plenty and min(row.damage) * hit.multiplier < hit.target.health
            if LUCK.offer_test(fight, source, "add 2 to the damage roll", advised=advised):
                modifiers = {**modifiers, "lucky": _LUCKY_BONUS}
        if isinstance(row, TroikaWeapon) and row.dice:
            total = fight.roll(row.dice, source, "damage", modifiers, hit.target).total
            return _reduce(hit, max(0, total), piercing=row.piercing)
        roll = fight.roll(_D6, source, "damage", modifiers, hit.target)
        # Armour comes off afterwards, since players see what is added to their own roll.
        if points := _protection(hit, row.piercing):
            roll = fight.add_up([roll], -points)
            if fight.narrating:
                says = "Less {points} for armour, that is {total}"
                fight.note(says, Secret(hit.target), points=points, total=roll)
        amount = roll.look_up(row.damage)
        return Wound(hit, amount * hit.multiplier, _working(hit, row.name, amount))

    @hookimpl
    def suffer_wound(self, fight: Fight, wound: Wound) -> str:
        stamina = wound.hit.target.health
        return "" if stamina > 0 else DEAD if stamina else DYING

    def rest(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.harm:
            fight.heal(fighter, fight.roll(_SLEEP, fighter, "rest", label="sleep").total, "sleep")

    @hookimpl
    def on_event(self, fight: Fight, event: Event) -> None:
        if isinstance(event, Rested):
            rest_luck(fight, event.fighter, self)
            return
        for fighter in fight.fighters:
            if fighter.out == DYING:
                if fighter.health > 0:
                    fight.bring_in(fighter)
                else:
                    fight.take_out(fighter, DEAD)


def _protection(hit: Hit, piercing: bool) -> int:
    """What the target's armour and shield take off the damage roll."""
    body = hit.target.stats(Body)
    if not (body.armour or body.shield or hit.armour):
        return 0
    points = int(body.armour)
    if body.shield:
        held = hit.target.weapon
        if not (isinstance(held, TroikaWeapon) and held.two_handed):
            points += 1
    points = hit.protection(points)
    return points - 1 if piercing and points else points


def _working(hit: Hit, name: str, amount: int) -> dict[str, float]:
    if hit.multiplier == 1:
        return {name: amount}
    return {name: amount, "Mighty Blow": Times(hit.multiplier)}


def _reduce(hit: Hit, amount: int, *, piercing: bool = False) -> Wound:
    """With no die to modify, armour comes off the damage. Every hit costs 1 or more."""
    working = _working(hit, "damage", amount)
    amount *= hit.multiplier
    if stopped := min(_protection(hit, piercing), max(amount - 1, 0)):
        working["armour"] = -stopped
    return Wound(hit, amount - stopped, working)
