"""A round of melee: everyone's total is rolled, then each attack is set against its target's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import define, field

from fracas import Attack, Fight, Fighter, Hit
from fracas_aff import fumbles, totals
from fracas_aff.luck import LUCK
from fracas_aff.options import (
    ALL_OUT,
    ALL_OUT_PRICE,
    DEFENDING,
    FEINT,
    LUCK_ATTACK,
    PUSH_BACK,
    can_push,
)
from fracas_aff.pairing import Round, Total, tell, tell_tie, with_replies
from fracas_aff.stats import Training
from fracas_aff.tables import AffWeapon, Fumble
from fracas_aff.totals import CRITICAL, FUMBLE

if TYPE_CHECKING:
    from fracas_aff.combat import Combat

_PUSH = 2


@define
class Melee:
    """One round's working. It is made afresh for each batch of attacks."""

    rules: Combat
    fight: Fight

    _round: Round = field(factory=Round, init=False)
    _fumbles: dict[Total, Fumble] = field(factory=dict, init=False)
    _hits: list[Hit] = field(factory=list, init=False)
    _any_helpless: bool = field(default=False, init=False)

    def resolve(self, attacks: Sequence[Attack]) -> list[Hit]:
        self._roll(with_replies(self.fight, attacks, _replies))
        if self.rules.fumble_table:
            self._roll_fumbles()
        for one, other in self._round.contests():
            self._settle(one, other)
        for total, victim in self._round.unopposed() if self._any_helpless else ():
            lands = total.roll.extreme() != FUMBLE
            self.fight.note(totals.AT_THE_HELPLESS[lands], who=total.fighter, foe=victim)
            if lands:
                self._strike(total, Total(victim, total.roll))
        return self._hits

    def _roll(self, attacks: Sequence[Attack]) -> None:
        fight, dice = self.fight, self.fight.dice
        attackers: dict[Fighter, list[Fighter]] = {}
        for attack in attacks:
            attackers.setdefault(attack.target, []).append(attack.source)
        for attack, followers in self._bands(attacks):
            source, target = attack.source, attack.target
            modifiers = self._attack_modifiers(attack, len(attackers[target]))
            if followers:
                size = len(followers) + 1
                fight.note("A horde of {size} rolls as one against {foe}", size=size, foe=target)
            label = f"attack on {target.name}" if source.stats(Training).attacks > 1 else ""
            if source.affected:  # The one total is their defence too.
                modifiers = dict(fight.with_effects(modifiers, source, "defence"))
            roll = fight.roll(dice, source, "attack", modifiers, target, label)
            self._round.add(total := Total(source, roll, attack))
            for follower in followers:
                self._round.share(total, follower)
        for target, foes in attackers.items():
            if self._round.has_rolled(target):
                continue
            if target.helpless:
                self._any_helpless = True
            else:
                modifiers = totals.for_weapon(target, totals.melee_weapon(fight, target))
                roll = fight.roll(dice, target, "defence", modifiers, foes[0])
                self._round.add(Total(target, roll))
        for hero in {a.source: None for a in attacks if a.action.name == LUCK_ATTACK.name}:
            LUCK.spend(hero)

    def _bands(self, attacks: Sequence[Attack]) -> list[tuple[Attack, Sequence[Fighter]]]:
        """The attacks to roll for, each with the rest of a horde who share that roll."""
        bands: list[tuple[Attack, Sequence[Fighter]]] = []
        hordes: dict[tuple[str, Fighter], list[Attack]] = {}
        for attack in attacks:
            source = attack.source
            as_rabble = self.rules.rabble_are_hordes and source.role == "rabble"
            if as_rabble or source.stats(Training).horde:
                hordes.setdefault((source.side, attack.target), []).append(attack)
            else:
                bands.append((attack, ()))
        named = {(attack.source, attack.target) for attack in attacks} if hordes else set()
        for horde in hordes.values():
            facing = [a for a in horde if (a.target, a.source) in named] or horde
            # One of each group may lead: its members are alike.
            leader = self.fight.pick([*{a.source.sheet.group: a for a in facing[::-1]}.values()])
            bands.append((leader, [attack.source for attack in horde if attack is not leader]))
        return bands

    def _attack_modifiers(self, attack: Attack, attackers: int) -> dict[str, int]:
        source, target = attack.source, attack.target
        modifiers = totals.for_weapon(source, totals.melee_weapon(self.fight, source))
        if attack.action.name == LUCK_ATTACK.name:
            del modifiers["SKILL"]
            modifiers = {"LUCK": LUCK.left(source), **modifiers}
        if spare := self.rules.outnumbering_bonus(self.fight, target, attackers):
            modifiers["outnumbering"] = spare
        if self.rules.is_ambushed(self.fight, source, target):
            modifiers |= totals.AMBUSH_TOTAL
        if attack.modifiers:
            modifiers.update(attack.modifiers)
        return modifiers

    def _roll_fumbles(self) -> None:
        fight = self.fight
        fumbled = [total for total in self._round.totals if total.roll.extreme() == FUMBLE]
        if len(fumbled) > 1:
            for pair in self._round.contests():
                if all(total.roll.extreme() == FUMBLE for total in pair):
                    for total in pair:
                        weapon = totals.melee_weapon(fight, total.fighter)
                        fumbles.break_weapon(fight, total.fighter, weapon)
        for total in fumbled:
            fighter = total.fighter
            weapon = (total.attack and total.attack.weapon) or totals.melee_weapon(fight, fighter)
            fumble = self._fumbles[total] = fumbles.roll(fight, fighter)
            self._hits += fumbles.befall(fight, fighter, weapon, fumble)

    def _settle(self, one: Total, other: Total) -> None:
        fight = self.fight
        ours, theirs = one.roll.extreme(), other.roll.extreme()
        if ours != theirs:
            winner, loser = (one, other) if ours > theirs else (other, one)
            line = _OUTRIGHT[CRITICAL in (ours, theirs), winner.strikes(loser.fighter)]
            fight.note(line, who=winner.fighter, foe=loser.fighter)
            self._strike(winner, loser)
        elif ours == CRITICAL:
            fight.note("{who} and {foe} both roll criticals", who=one.fighter, foe=other.fighter)
            self._strike(one, other)
            self._strike(other, one)
        elif ours == FUMBLE:
            fight.note("Neither {who} nor {foe} wins", who=one.fighter, foe=other.fighter)
        elif lead := one.roll.compare(other.roll):
            winner, loser = (one, other) if lead > 0 else (other, one)
            tell(fight, winner, loser)
            self._strike(winner, loser)
        else:
            tell_tie(fight, one, other)
            if favoured := self.rules.settle_tie(fight, one.fighter, other.fighter):
                self._strike(*((one, other) if favoured is one.fighter else (other, one)))

    def _strike(self, winner: Total, loser: Total) -> None:
        """Land the winner's blow, if it was the loser whom they attacked."""
        fight, attack, victim = self.fight, winner.attack, loser.fighter
        if attack is None or attack.target is not victim:
            return
        modifiers = {}
        option = attack.action.name
        if option == FEINT.name or (_uses(loser, FEINT.name) and loser.strikes(winner.fighter)):
            modifiers[FEINT.name] = 1
        if penalty := attack.modifiers.get(ALL_OUT.name):
            modifiers[ALL_OUT.name] = -penalty // ALL_OUT_PRICE
        if self.rules.is_ambushed(fight, winner.fighter, victim):
            modifiers |= totals.AMBUSH_DAMAGE
        weapon = attack.weapon or totals.melee_weapon(fight, winner.fighter)
        hit = Hit(winner.fighter, victim, None, weapon, modifiers)
        hit.roll = winner.roll

        if fumble := self._fumbles.get(loser):
            _exploit(hit, fumble)
        if winner.roll.extreme() == CRITICAL:
            hit.critical = True
            self.rules.make_critical(fight, hit)
        if option == PUSH_BACK.name:
            _push_back(fight, hit)
        self._hits.append(hit)


_OUTRIGHT = {
    (True, True): "{who} beats {foe} with a critical",
    (True, False): "{who} holds off {foe} with a critical",
    (False, True): "{who} beats {foe}, who fumbled",
    (False, False): "{who} holds off {foe}, who fumbled",
}


def _replies(fighter: Fighter) -> int:
    return 0 if fighter.has(DEFENDING) else fighter.stats(Training).attacks


def _uses(total: Total, option: str) -> bool:
    return total.attack is not None and total.attack.action.name == option


def _exploit(hit: Hit, fumble: Fumble) -> None:
    if fumble.opening == "doubled":
        hit.multiplier = 2
    elif fumble.opening == "unarmoured":
        hit.ignores_armour = True
        if not hit.target.stats(Training).worn:
            hit.modifiers = {**hit.modifiers, "opening": 2}


def _push_back(fight: Fight, hit: Hit) -> None:
    pusher, foe = hit.source, hit.target
    if isinstance(hit.weapon, AffWeapon):
        hit.amount = hit.weapon.damage[0]
    if not can_push(pusher, foe):
        fight.note("{foe} is too heavy to push", foe=foe)
        return
    fight.note("{foe} is pushed back", foe=foe)
    theirs, ours = ((f.sheet.position, fight.sides.index(f.side)) for f in (foe, pusher))
    towards_home = theirs > ours
    fight.move(foe, foe.position + (_PUSH if towards_home else -_PUSH), forced=True)
