"""The dice and adds that one fighter brings to a round."""

from collections.abc import Mapping

from attrs import field, frozen

from fracas import Fight, Fighter, Memo, Resource, Weapon
from fracas_tnt.enchantments import MAGIC_WEAPON, altered
from fracas_tnt.stats import Character
from fracas_tnt.tables import MOST_DICE, PersonalAdds, Rulebook, TntWeapon

BARE_HANDS = 1


def _full_wizardry(fighter: Fighter) -> int:
    stats = fighter.stats(Character)
    return (fighter.health + 9) // 10 if stats.mr else stats.wiz


#: The attributes that fighters spend.
ST = Resource("ST", lambda fighter: fighter.stats(Character).st)
WIZ = Resource("WIZ", _full_wizardry)


def attribute(fighter: Fighter, name: str) -> int:
    """Return an attribute as it stands now."""
    return ST.left(fighter) if name == "st" else int(getattr(fighter.stats(Character), name))


@frozen
class CombatDice:
    """So many dice, with adds by name. `might` is what they add to a total on average."""

    count: int
    adds: Mapping[str, int]
    might: float = field(init=False)

    @might.default
    def _might(self) -> float:
        return max(0, average(self.count, self.adds))


_DICE: Memo[CombatDice] = Memo()


def combat_dice(fight: Fight, fighter: Fighter, weapon: Weapon | None) -> CombatDice:
    """Return what a fighter rolls with a weapon, or with none."""
    stats = fighter.stats(Character)
    if stats.mr and not (weapon and weapon.range):
        weapon, hurt = None, (fight.rules, fighter.sheet, int(fighter.harm))
        dice = _DICE.get(hurt) or _DICE.keep(hurt, _of_monster(fight, fighter))
    elif isinstance(weapon, TntWeapon):
        case = fight.rules, fighter.sheet, weapon, fighter.spent.get(ST.name)
        dice = _DICE.get(case) or _DICE.keep(case, _of_character(fight, fighter, weapon))
    else:
        dice = _of_character(fight, fighter, weapon)
    return _under_spells(fighter, weapon, dice) if fighter.conditions else dice


def _of_monster(fight: Fight, fighter: Fighter) -> CombatDice:
    stats, rating = fighter.stats(Character), max(0, fighter.health)
    count = fight.tables(Rulebook).monster_rating.dice(stats.mr or 0, rating)
    return CombatDice(count, {"adds": (rating + 1) // 2 + (stats.adds or 0)})


def _of_character(fight: Fight, fighter: Fighter, weapon: Weapon | None) -> CombatDice:
    missile = weapon is not None and weapon.range > 0
    count, named = 0, {}
    if isinstance(weapon, TntWeapon):
        count, named[weapon.name] = weapon.dice.count, weapon.dice.bonus
    if (second := fighter.stats(Character).off_hand) and not missile:
        count += second.dice.count
        named[second.name] = named.get(second.name, 0) + second.dice.bonus
    named["adds"] = personal_adds(fighter, fight.tables(Rulebook).personal_adds, missile=missile)
    return CombatDice(count or BARE_HANDS, named)


def _under_spells(fighter: Fighter, weapon: Weapon | None, dice: CombatDice) -> CombatDice:
    count = dice.count
    if isinstance(weapon, TntWeapon):
        count += weapon.dice.count * max(0, fighter.has(MAGIC_WEAPON) - 1)
    count, adds = altered(fighter, count, dice.adds)
    return CombatDice(min(count, 2 * MOST_DICE), adds)


def might(fight: Fight, fighter: Fighter) -> float:
    """Say what a fighter adds to their side's total in an average round of melee."""
    return combat_dice(fight, fighter, fighter.melee_weapon).might


def average(count: int, adds: Mapping[str, int]) -> float:
    """Say what these dice and adds come to on average."""
    return 3.5 * count + sum(adds.values())


def personal_adds(fighter: Fighter, rule: PersonalAdds, *, missile: bool = False) -> int:
    """Work out a fighter's adds. They fall as ST is spent, even when the sheet gives a figure."""
    stats = fighter.stats(Character)
    adds = stats.adds
    if adds is None:
        adds = stats.level * stats.calling.adds_per_level
        for name in rule.attributes:
            adds += rule.of(getattr(stats, name))
    if fighter.spent and "st" in rule.attributes:
        adds += rule.of(ST.left(fighter)) - rule.of(stats.st)
    if missile and rule.missile_dex_twice:
        adds += rule.of(stats.dex)
    return adds
