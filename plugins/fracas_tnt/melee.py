"""Who is in a melee, and what each side of it rolls."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import itemgetter

from attrs import Factory, define, field

from fracas import SURPRISED, Attack, Dice, Fight, Fighter, Roll
from fracas_tnt import berserk
from fracas_tnt.berserk import BERSERK
from fracas_tnt.combat_dice import CombatDice, combat_dice
from fracas_tnt.stats import Character
from fracas_tnt.tables import MOST_DICE

_GOLDEN = (5**0.5 - 1) / 2  # Its multiples spread evenly between 0 and 1.
_score = itemgetter(0)


@define(eq=False)
class Team:
    """One side of one melee.

    `members` holds the attack of each who made one, and `might` the average roll of each who rolls.
    """

    side: str
    members: dict[Fighter, Attack | None] = Factory(dict)
    rolls: list[Roll] = Factory(list)
    bonus: int = 0
    spite: int = 0
    total: Roll | None = None
    might: dict[Fighter, float] = Factory(dict)
    _stakes: tuple[list[Fighter], list[float]] | None = field(default=None, init=False)

    def striker(self, lot: int) -> Fighter:
        """Name someone as the source of a hit: over many lots, each in proportion to their might.

        The hits are the whole side's, so this matters only to reports. Drawing a real lot would
        multiply the work of exact odds.
        """
        if self._stakes is None:
            might = self.might or dict.fromkeys(self.members, 1.0)
            self._stakes = list(might), list(accumulate(might.values()))
        fighters, limits = self._stakes
        return fighters[bisect_left(limits, lot * _GOLDEN % 1 * limits[-1])]


def form_melees(fight: Fight, blows: Sequence[Attack]) -> dict[int, list[Team]]:
    """Return the sides of the melee at each position where blows are struck.

    A blow with a named target brings in those two. One without brings in everyone who is there.
    """
    if blows and blows[0].action.target is None and not fight.scattered:
        everyone = _whole_sides(fight, blows)
        return {blows[0].target.position: everyone} if len(everyone) > 1 else {}
    present: dict[Fighter, Attack | None] = {}
    general = set()
    for blow in blows:
        present[blow.source] = blow
        if blow.target not in present:
            present[blow.target] = None
        if blow.action.target is None:
            general.add(blow.target.position)
    if general:
        present = {
            fighter: present.get(fighter)
            for fighter in fight.standing()
            if fighter in present or fighter.position in general
        }
    teams: dict[tuple[int, str], Team] = {}
    melees: dict[int, list[Team]] = {}
    for fighter, attack in present.items():
        position = (attack.target if attack else fighter).position
        if (team := teams.get((position, fighter.side))) is None:
            team = teams[position, fighter.side] = Team(fighter.side)
            melees.setdefault(position, []).append(team)
        team.members[fighter] = attack
    return {position: sides for position, sides in melees.items() if len(sides) > 1}


def _whole_sides(fight: Fight, blows: Sequence[Attack]) -> list[Team]:
    """Return the teams of a melee that everyone is in, which is the usual case."""
    teams = {}
    for side in sorted(filter(None, map(fight.standing, fight.sides)), key=_first_listed):
        teams[side[0].side] = Team(side[0].side, dict.fromkeys(side))
    for blow in blows:
        if not (striker := blow.source).out:
            teams[striker.side].members[striker] = blow
    return [*teams.values()]


def _first_listed(side: Sequence[Fighter]) -> int:
    return side[0].index


def rank(fight: Fight, teams: Sequence[Team], totals: Sequence[Roll]) -> list[tuple[int, Team]]:
    """Return the teams from the best total down, each with its lead over the first team's."""
    ranked = [(0, teams[0])]
    for place in range(1, len(teams)):
        ranked.append((totals[place].margin(totals[0]), teams[place]))
    # A tie decides who takes spite.
    if len(teams) > 2 and len({*map(_score, ranked)}) < len(teams):
        ranked = fight.shuffle(ranked)
    ranked.sort(key=_score, reverse=True)
    return ranked


def roll_team(fight: Fight, team: Team, *, spite: bool, pool: bool, anyone_rages: bool) -> None:
    """Roll for all on a team who fight. With `pool`, monsters of one group roll together."""
    sixes = 0
    for leader, others in _bands(fight, team, pool).items():
        purpose, dice, extras = _brings(fight, team, leader)
        count, adds, label = dice.count, dice.adds, ""
        prone = anyone_rages or leader.stats(Character).berserker or BERSERK in leader.conditions
        if prone and berserk.at_risk(leader, count):
            total, thrown = berserk.roll(fight, leader, count, adds, purpose, extras)
            team.bonus += total
            sixes += thrown
            continue
        if extras:
            adds = {**adds, **extras}
        if others:
            label = f"attack of all {len(others) + 1}" if len(others) > 1 else "attack of both"
            count, adds = _pooled(fight, team, others, count, dict(adds))
        handful = (count - 1) % MOST_DICE + 1 if count > MOST_DICE else count
        roll = fight.roll(Dice.of(handful, 6), leader, purpose, adds, None, label)
        if spite:
            sixes += roll.count(6)
        # Nobody's poor adds can drag their side's total down.
        if roll.dice.count + roll.bonus >= 0 or roll.at_least(0):
            team.rolls.append(roll)
        else:
            fight.note("That counts as 0")
        while (count := count - MOST_DICE) > 0:
            team.rolls.append(roll := fight.roll(Dice.of(MOST_DICE, 6), leader, "more dice"))
            sixes += roll.count(6) if spite else 0
    team.spite = sixes if spite else 0


def _bands(fight: Fight, team: Team, pool: bool) -> dict[Fighter, list[Fighter]]:
    """Return each who rolls, with the others whose dice they roll too."""
    bands: dict[Fighter, list[Fighter]] = {}
    leaders: dict[str, Fighter] = {}
    for fighter, attack in team.members.items():
        if attack or _fights_back(fight, fighter):
            together = pool and not fighter.is_hero and fighter.stats(Character).mr
            leader = leaders.setdefault(fighter.sheet.group, fighter) if together else fighter
            if leader is fighter:
                bands[leader] = []
            else:
                bands[leader].append(fighter)
    return bands


def added_damage(fight: Fight, team: Team) -> int:
    """Add up what effects give to the damage of those who rolled."""
    added = 0
    for fighter in team.might:
        if fighter.affected:
            added += sum(fight.with_effects({}, fighter, "damage").values())
    return added


def _fights_back(fight: Fight, fighter: Fighter) -> bool:
    """Whether someone who struck no blow rolls: not if surprised, helpless or otherwise busy."""
    if fighter.has(SURPRISED) or (fighter.affected and fighter.helpless):
        return False
    intent = fighter.intent
    return intent is None or intent.action.kind == "move" or fighter not in fight.turn.resolve


def _brings(
    fight: Fight, team: Team, fighter: Fighter
) -> tuple[str, CombatDice, Mapping[str, int]]:
    """Return the purpose, dice and modifiers of a fighter's roll, and note their might."""
    attack = team.members[fighter]
    dice = combat_dice(fight, fighter, attack.weapon if attack else fighter.melee_weapon)
    team.might[fighter] = dice.might
    if not (attack or fighter.intent):
        return "defence", dice, {}
    extras = attack.modifiers if attack else {}
    if fighter.affected:  # The attack is their defence too.
        extras = fight.with_effects(extras, fighter, "defence")
    return "attack", dice, extras


def _pooled(
    fight: Fight, team: Team, others: Sequence[Fighter], count: int, adds: dict[str, int]
) -> tuple[int, dict[str, int]]:
    """Put the dice, adds and modifiers of others in with those of their band's leader."""
    for fighter in others:
        purpose, dice, extras = _brings(fight, team, fighter)
        count += dice.count
        own = {**dice.adds, **extras} if extras else dice.adds
        for name, value in fight.modifiers(fighter, purpose, own).items():
            adds[name] = adds.get(name, 0) + value
    return count, adds
