"""Dodge, Parry and Block as they stand on the character sheet, under one ruleset.

None of them includes the bonus of a shield.
"""

from attrs import frozen

from fracas import Fight, Fighter, Memo
from fracas_gurps import movement
from fracas_gurps.character import Character
from fracas_gurps.conditions import FULL
from fracas_gurps.gear import GurpsWeapon, Mode
from fracas_gurps.options import Options
from fracas_gurps.tables import GurpsTables


@frozen
class Scores:
    """One fighter's `load`, Dodge and Block, and each bonus that their `shield` gives."""

    load: int
    dodge: int
    block: int | None
    shield: dict[str, int]


_SCORES: Memo[Scores] = Memo()


def of(rules: Options, fight: Fight, fighter: Fighter) -> Scores:
    if found := _SCORES.get(case := (fight.rules, fighter.sheet)):
        return found
    character = fighter.stats(Character)
    load = movement.encumbrance(fight.tables(GurpsTables), character)
    bonuses = {kind: bonus for kind in FULL if (bonus := _shield(rules, character, kind))}
    found = Scores(load, _dodge(rules, character, load), _block(rules, character), bonuses)
    return _SCORES.keep(case, found)


def _dodge(rules: Options, character: Character, encumbrance: int) -> int:
    burden = encumbrance if rules.load_slows_dodge else 0
    given = character.dodge
    if given is not None and character.defence_base is not None:
        given += encumbrance - burden
    return max(1, _score(rules, character, given, int(character.basic_speed) - burden))


def parry(
    rules: Options, character: Character, weapon: GurpsWeapon | None, grip: Mode | None = None
) -> int:
    """The Parry with a weapon, or with bare hands for None."""
    if weapon is None:
        given = None if character.weapon else character.parry
        return _score(rules, character, given, character.hand_to_hand // 2)
    given = character.parry if weapon.parry is None else weapon.parry
    if grip and grip.parry is not None:
        given = grip.parry
    return _score(rules, character, given, character.skill_with(weapon) // 2 + weapon.parry_bonus)


def _block(rules: Options, character: Character) -> int | None:
    """The Block, or None for one who has no shield."""
    if character.shield is None and character.block is None:
        return None
    skill = character.skill
    if rules.block_with == "shield skill" and character.shield_skill is not None:
        skill = character.shield_skill
    return _score(rules, character, character.block, skill // 2)


def _shield(rules: Options, character: Character, kind: str) -> int:
    """What a shield adds to one kind of defence."""
    helps = kind == "block" or rules.shield_helps == "every defence"
    return character.shield.bonus if character.shield and helps else 0


def _score(rules: Options, character: Character, given: int | None, ability: int) -> int:
    if given is None:
        return ability + rules.defence_base + ("combat reflexes" in character.traits)
    if character.shield and character.shield.counted:
        given -= character.shield.bonus
    if character.defence_base is None:
        return given
    return given - character.defence_base + rules.defence_base
