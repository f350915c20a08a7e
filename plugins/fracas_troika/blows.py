"""What melee and shooting share: ties, unaware targets, and the hit that follows a win."""

from fracas import Attack, Fight, Fighter, Hit, Roll, Weapon
from fracas_troika.luck import LUCK
from fracas_troika.stats import Skills, TroikaTables

MIGHTY, FUMBLE = 1, -1  # As `roll.extreme()` gives them. The better always wins.

_FUMBLED = {"foe fumbled": 1}
_UNAWARE = {"unaware": 2}


def melee_weapon(fight: Fight, fighter: Fighter) -> Weapon:
    return fighter.melee_weapon or fight.tables(TroikaTables).bare_hands


def hit(
    fight: Fight,
    winner: Fighter,
    loser: Fighter,
    weapon: Weapon | None,
    won: Roll,
    ours: int,
    theirs: int,
) -> Hit:
    """The hit for a won roll, given the `extreme()` of the winner's dice and of the loser's."""
    blow = Hit(winner, loser, None, weapon)
    blow.roll = won
    if theirs == FUMBLE:
        fight.note("{who} fumbles", who=loser)
        blow.modifiers = _FUMBLED
    if ours == MIGHTY:
        fight.note("{who} strikes a Mighty Blow", who=winner)
        blow.multiplier, blow.critical = 2, True
    return blow


def lead_of(winner: Fighter | None, attacker: Fighter) -> int:
    """Put a winner in the terms of `Roll.compare`: 1 for the attacker, and 0 for nobody."""
    return 0 if winner is None else 1 if winner is attacker else -1


def takes_the_tie(fight: Fight, fighter: Fighter, advised_from: int) -> bool:
    """Let a hero test Luck to win a tied roll."""
    left = LUCK.left(fighter)
    if left and LUCK.offer_test(fight, fighter, "win the tie", advised=left >= advised_from):
        fight.note("{who} is lucky, and wins the tie", who=fighter)
        return True
    return False


def catch_unaware(fight: Fight, attack: Attack, weapon: Weapon | None) -> Hit | None:
    """Attack someone who is not ready: a Roll Under, with no risk and more damage."""
    source, target = attack.source, attack.target
    fight.note("{who} is unaware", who=target)
    skill = source.stats(Skills).total(weapon.name if weapon else "")
    result = fight.check(source, "attack", {**skill, **attack.modifiers}, target)
    return Hit(source, target, None, weapon, _UNAWARE, roll=result.roll) if result.success else None
