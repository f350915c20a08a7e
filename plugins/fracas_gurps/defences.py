"""Active defences: which are open to a fighter, at what score, and the roll."""

from collections.abc import Mapping
from math import inf

from attrs import define

from fracas import (
    ATTACK,
    SURPRISED,
    Action,
    Attack,
    CheckResult,
    Fight,
    Fighter,
    Hit,
    Intent,
    Key,
    Memo,
    Secret,
)
from fracas_gurps import conditions as c
from fracas_gurps import criticals, fatigue, feints, hands, movement, scores
from fracas_gurps.character import Character
from fracas_gurps.gear import GurpsWeapon, Mode
from fracas_gurps.options import Options
from fracas_gurps.rolling import margin
from fracas_gurps.scores import Scores
from fracas_gurps.tables import GurpsTables

FULL_DEFENCE = Action(
    "full defence", "{fighter} goes on the defensive", summary="a bonus to one kind of defence"
)
DOUBLE_DEFENCE = Action(
    "double defence",
    "{fighter} goes on the defensive, with two defences against each attack",
    summary="a second, different defence if the first fails",
)
RETREATS = {"retreating dodge": "dodge", "retreating parry": "parry", "retreating block": "block"}
NAMES = ("dodge", "parry", "block", *RETREATS)

#: Each defence that is open, with its score and modifiers.
Defences = dict[str, Mapping[str, int]]

#: The foe from whom a fighter has retreated since their last turn.
_RETREATING_FROM: Key[int | None] = Key("gurps.retreating_from", None)

# What each condition does to Dodge, and to Parry and Block.
_HINDRANCES = {
    c.PRONE: (-3, -3),
    c.KNEELING: (-2, -2),
    c.OFF_BALANCE: (-2, -2),
    c.GRAPPLED: (-1, -2),
    c.CRIPPLED_ARM: (0, -2),
}
_AFFECT_DEFENCE = frozenset({*_HINDRANCES, *c.FULL.values()})
_NO_GUARD = frozenset({c.NO_PARRY, c.HOLDING})
_ROOTED = frozenset({c.RETREATED, c.STUNNED, c.GRAPPLED, c.HOLDING, c.KNEELING})
# With no conditions but these, the same blow always meets the same defences.
_EVERYDAY = frozenset({c.SHOCK, c.STUNNED, c.RECOVERING, c.MOVED, c.PARRIED, c.BLOCKED})
_USUAL_DEFENCES: Memo[Defences] = Memo()
_SURPRISE = -4
_ENORMOUS = 3
_VERBS = {"dodge": "{who} dodges", "parry": "{who} parries", "block": "{who} blocks"}


@define
class Threat:
    """An attack that is on target, as the defender sees it."""

    attack: Attack
    result: CheckResult
    mode: Mode
    deception: int = 0
    area: bool = False
    dodge_penalty: int = 0
    slips: tuple[Hit, ...] = ()
    """The hits from any fumble that the defence brings about, filled in by `defend`."""


def defend(rules: Options, fight: Fight, threat: Threat) -> bool:
    """Let the target defend, and say whether the attack is stopped."""
    attacker, defender = threat.attack.source, threat.attack.target
    if defender.out:  # The GM has taken them out since the attack began.
        return True
    if defender.affected and defender.helpless:
        fight.note("{who} is helpless, and has no defence", who=defender)
        return False
    if SURPRISED in defender.conditions and not rules.surprised_defend:
        fight.note("{who} is unaware of the attack, and has no defence", who=defender)
        return False
    if threat.result.critical and not rules.critical_defence:
        fight.note("A critical hit allows no defence")
        return False
    if c.ALL_OUT in defender.conditions:
        return _desperate(rules, fight, threat)
    open_ = available(rules, fight, threat)
    tries = 2 if c.DOUBLE_DEFENCE in defender.conditions else 1
    while tries and open_:
        tries -= 1
        kind = _commit(rules, fight, threat, open_)
        result = fight.check(defender, "defence", {**open_.pop(kind)}, attacker, kind)
        if _stops(rules, fight, threat, result):
            fight.note(_VERBS[kind], who=defender)
            if rules.defence_punishes and result.critical and not threat.attack.ranged:
                fight.note("The critical defence makes {who} fumble", who=attacker)
                threat.slips += criticals.fumble(fight, threat.attack, threat.mode)
            return True
        if result.fumble:
            threat.slips += _botch(fight, defender, attacker, kind)
    return False


def _botch(fight: Fight, defender: Fighter, attacker: Fighter, kind: str) -> tuple[Hit, ...]:
    """Apply a fumbled defence, and return any hit that comes of it."""
    if kind == "parry":
        weapon = hands.guard(defender) or fight.tables(GurpsTables).unarmed
        return criticals.fumble(fight, Attack(defender, attacker, ATTACK, weapon), weapon.ways[0])
    if kind == "block":
        defender.apply(c.BLOCKED, until="turn", count=2)
        fight.note("{who}'s shield is knocked askew, and cannot block next turn", who=defender)
    else:
        movement.fall(fight, defender)
    return ()


def _desperate(rules: Options, fight: Fight, threat: Threat) -> bool:
    attacker, defender = threat.attack.source, threat.attack.target
    if not rules.all_out_defence:
        fight.note("{who} attacked all out, and has no defence", who=defender)
        return False
    # Its own purpose, because nothing that changes a defence changes this roll.
    flat = {"all-out": rules.all_out_defence}
    result = fight.check(defender, "desperate defence", flat, attacker)
    if stopped := _stops(rules, fight, threat, result):
        fight.note("{who} twists away", who=defender)
    return stopped


def _stops(rules: Options, fight: Fight, threat: Threat, defence: CheckResult) -> bool:
    if not defence.success or defence.critical:
        return defence.success
    if threat.result.critical:
        fight.note("Only a critical defence stops a critical hit")
        return False
    if rules.contested and (lead := margin(threat.result) - margin(defence)) > 0:
        attacker = threat.attack.source
        secret = Secret(attacker, threat.attack.target, instead="{who} wins the contest")
        fight.note("{who} wins the contest by {lead}", secret, who=attacker, lead=lead)
        return False
    return True


def _commit(rules: Options, fight: Fight, threat: Threat, open_: Defences) -> str:
    """Have the defender choose a defence, and use it up."""
    defender = threat.attack.target
    offered = open_
    if rules.retreat and not threat.attack.ranged and _can_retreat(defender):
        offered = open_ | _retreats(defender, open_)
    kind = fight.choose(defender, "defence", [*offered], _best(offered))
    if kind in RETREATS:
        kind = RETREATS[kind]
        defender.apply(c.RETREATED, until="turn")
        if rules.retreat_lasts:
            defender[_RETREATING_FROM] = threat.attack.source.index
        open_ |= _retreating(defender, open_ if rules.retreat_lasts else {kind: open_[kind]})
    if kind == "parry":
        defender.apply(c.PARRIED, defender.has(c.PARRIED) + 1, until="turn")
    elif kind == "block":
        defender.apply(c.BLOCKED, until="turn")
    return kind


def _retreats(fighter: Fighter, open_: Defences) -> Defences:
    retreats = _retreating(fighter, open_)
    return {name: retreats[kind] for name, kind in RETREATS.items() if kind in open_}


def _retreating(fighter: Fighter, open_: Defences) -> Defences:
    """The same defences, each with its bonus for a retreat."""
    fencing = "parry" in open_ and hands.fences(fighter, hands.guard(fighter))
    bonuses = {"dodge": 3, "parry": 3 if fencing else 1, "block": 1}
    return {kind: {**modifiers, "retreat": bonuses[kind]} for kind, modifiers in open_.items()}


def end_retreat(fighter: Fighter) -> None:
    fighter[_RETREATING_FROM] = None


def _best(open_: Defences) -> str:
    # Dodge is listed first and wins a tie, since it is never used up.
    best, highest = "", -inf
    for kind, modifiers in open_.items():
        if (score := sum(modifiers.values())) > highest:
            best, highest = kind, score
    return best


def _can_retreat(fighter: Fighter) -> bool:
    return _ROOTED.isdisjoint(fighter.conditions)


def available(rules: Options, fight: Fight, threat: Threat) -> Defences:
    """The defences that are open. In the usual case they follow from so little as to be kept."""
    attack, defender = threat.attack, threat.attack.target
    conditions, blade = defender.conditions, attack.weapon
    if (
        (threat.deception or threat.area or threat.dodge_penalty)
        or (defender.stored or defender.spent or defender.lost)
        or not _EVERYDAY.issuperset(conditions)
        or c.FEINTING in attack.source.conditions
        or not isinstance(blade, GurpsWeapon)
        or movement.reeling(rules, defender)
    ):
        return _available(rules, fight, threat)
    guard = defender.sheet, defender.weapon, conditions.get(c.PARRIED), c.BLOCKED in conditions
    case = fight.rules, guard, blade, attack.action.kind, threat.mode.swung
    if (usual := _USUAL_DEFENCES.get(case)) is None:
        usual = _USUAL_DEFENCES.keep(case, _available(rules, fight, threat))
    return usual.copy()


def _available(rules: Options, fight: Fight, threat: Threat) -> Defences:
    attack = threat.attack
    defender, character = attack.target, attack.target.stats(Character)
    bullet = isinstance(attack.weapon, GurpsWeapon) and attack.weapon.firearm
    own = scores.of(rules, fight, defender)
    dodge = _dodge(rules, defender, own)
    if threat.dodge_penalty:
        dodge["area"] = -threat.dodge_penalty
    open_: Defences = {"dodge": dodge}
    if not bullet and not threat.area:
        if parry := _parry(rules, threat, defender, character):
            open_["parry"] = parry
        if own.block is not None and c.BLOCKED not in defender.conditions:
            open_["block"] = {"Block": own.block}

    if own.shield and not bullet:
        _add_shield(own, open_)
    retreating = c.RETREATED in defender.conditions and not attack.ranged
    if retreating and defender[_RETREATING_FROM] == attack.source.index:
        open_ = _retreating(defender, open_)

    common = {}
    if attack.source.conditions and (fooled := feints.opening(attack.source, defender)):
        common["feint"] = -fooled
    if threat.deception:
        common["deceptive attack"] = -threat.deception
    if SURPRISED in defender.conditions and "combat reflexes" not in character.traits:
        common["surprised"] = _SURPRISE
    if common or not _AFFECT_DEFENCE.isdisjoint(defender.conditions):
        for kind, modifiers in open_.items():
            open_[kind] = {**modifiers, **common, **_state(rules, defender, kind)}
    return open_


def _add_shield(own: Scores, open_: Defences) -> None:
    for kind, bonus in own.shield.items():
        if kind in open_:
            open_[kind] = {**open_[kind], "shield": bonus}


def _state(rules: Options, fighter: Fighter, kind: str) -> dict[str, int]:
    modifiers = {}
    for condition in fighter.conditions:
        if condition == c.FULL[kind]:
            modifiers["full defence"] = rules.full_defence
        elif condition in _HINDRANCES and (penalty := _HINDRANCES[condition][kind != "dodge"]):
            modifiers[condition] = penalty
    return modifiers


def _dodge(rules: Options, fighter: Fighter, own: Scores) -> dict[str, int]:
    score = own.dodge
    modifiers = {"Dodge": score}
    reeling = movement.reeling(rules, fighter)
    if reeling or fighter.spent:
        # Halved first, with the load taken off afterwards.
        load = own.load * rules.load_slows_dodge
        for reason, halves in (("reeling", reeling), ("tired", fatigue.is_tired(fighter))):
            if halves:
                modifiers[reason] = max(1, movement.halved(score + load) - load) - score
                score += modifiers[reason]
    return modifiers


def _parry(
    rules: Options, threat: Threat, fighter: Fighter, character: Character
) -> dict[str, int] | None:
    attack, weapon, made = threat.attack, hands.guard(fighter), fighter.has(c.PARRIED)
    if (made and not rules.repeat_parry) or not _NO_GUARD.isdisjoint(fighter.conditions):
        return None
    if attack.ranged and (
        attack.action.kind == "spell" or "parry missiles" not in character.traits
    ):
        return None
    if not (weapon.parries if weapon else _has_free_hands(fighter, character)):
        return None
    modifiers = {"Parry": scores.parry(rules, character, weapon, hands.grip(fighter, weapon))}
    if made:
        each = rules.repeat_parry // 2 if hands.fences(fighter, weapon) else rules.repeat_parry
        modifiers["repeated parry"] = -each * made
    blade = attack.weapon
    if not isinstance(blade, GurpsWeapon) or blade.natural:
        return modifiers
    if weapon and not weapon.natural:
        if rules.light_parry and 0 < _ENORMOUS * weapon.weight <= blade.weight:
            modifiers["light weapon"] = -rules.light_parry
    elif "martial arts" not in character.traits:
        if not rules.bare_parry:
            return None
        if threat.mode.swung:
            modifiers["bare hands"] = -rules.bare_parry
    return modifiers


def _has_free_hands(fighter: Fighter, character: Character) -> bool:
    """A beast whose natural weapons cannot parry has no hands, and an archer's are full."""
    beast = character.weapon and all(weapon.natural for weapon in character.weapon)
    return not beast and hands.held(fighter) is None


def full_defence(rules: Options, fight: Fight, intent: Intent) -> None:
    fighter, character = intent.fighter, intent.fighter.stats(Character)
    own = scores.of(rules, fight, fighter)
    open_: Defences = {"dodge": _dodge(rules, fighter, own)}
    if (weapon := hands.guard(fighter)) is None or weapon.parries:
        open_["parry"] = {"Parry": scores.parry(rules, character, weapon)}
    if own.block is not None:
        open_["block"] = {"Block": own.block}
    _add_shield(own, open_)
    usual = "dodge" if fight.gap(fighter) or weapon is None else _best(open_)
    kind = fight.choose(fighter, "full defence", list(open_), usual)
    fighter.apply(c.FULL[kind], until="turn")
    fight.note("{who} has +{n} to {kind}", who=fighter, n=rules.full_defence, kind=kind)


def double_defence(rules: Options, fight: Fight, intent: Intent) -> None:
    intent.fighter.apply(c.DOUBLE_DEFENCE, until="turn")
