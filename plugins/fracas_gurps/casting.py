"""Casting the published spells: the seconds, the roll, the energy and the resistance."""

from collections.abc import Sequence

from fracas import Action, Attack, CheckResult, Fight, Fighter, Intent, Key, use_power
from fracas_gurps import casters, fatigue, spell_worth
from fracas_gurps.casters import Known
from fracas_gurps.character import Character
from fracas_gurps.conditions import CASTING, CHARGED, GROWING
from fracas_gurps.fatigue import FP
from fracas_gurps.grimoire import BookSpell, power_at
from fracas_gurps.options import Options
from fracas_gurps.rolling import margin

#: The `value` of each action that casts the spell of its name.
SPELL = "gurps spell"

HURL = Action(
    "hurl",
    "{fighter} hurls the spell at {target}",
    kind="spell",
    target="foe",
    summary="throw the missile spell in hand",
)
TOUCH = Action(
    "touch",
    "{fighter} reaches for {target}",
    kind="melee",
    target="foe",
    summary="strike with the spell in hand",
)
ENLARGE = Action("enlarge", "{fighter} builds up the spell", summary="add energy to the missile")
DISMISS = Action("dismiss", "{fighter} lets the spell fade", summary="give up the spell in hand")

#: The name of the spell that is being cast or is in hand.
_CURRENT = Key("gurps.casting", "")
_MISSILE_SECONDS = 3
_RULE_OF_16 = 16


def current(fight: Fight, caster: Fighter) -> Known | None:
    """The spell that a caster has begun or holds. The GM can set the condition with none."""
    return casters.known(fight, caster).get(caster[_CURRENT])


def seconds_left(caster: Fighter, it: Known) -> int:
    return it.seconds - (caster.has(CASTING) if caster[_CURRENT] == it.spell.name else 0)


def forget(caster: Fighter) -> None:
    if not caster.has(CASTING) and not caster.has(CHARGED):
        caster[_CURRENT] = ""


def cast(rules: Options, fight: Fight, intent: Intent) -> Sequence[Attack]:
    """Spend a second on a spell, and if that is the last, roll for it."""
    caster, target = intent.fighter, intent.target or intent.fighter
    it = casters.known(fight, caster)[intent.action.name]
    spell, left = it.spell, seconds_left(caster, it) - 1
    caster[_CURRENT] = spell.name
    caster.apply(CASTING, it.seconds - left if left > 0 else 0, until="turn end")
    if left > 0:
        fight.note("Seconds to go: {n}", n=left)
        return ()
    if intent.target is None and spell.subject == "foe" and not spell.is_held:
        return ()  # The GM has moved the count on since this was declared.
    subjects = casters.subjects(fight, caster, spell, target)
    if not (most := it.most_levels(caster, FP.left(caster), subjects)):
        fight.note("{who} has too little energy left", who=caster)
        return ()
    levels = _choose_levels(fight, caster, most, spell_worth.levels(caster, it, subjects))
    skill = casters.casting_skill(fight, caster, it, target, casters.spells_on(fight, caster))
    result = fight.check(caster, "casting", skill, intent.target, spell.name)
    casters.count_try(caster, spell, target)
    fatigue.pay(fight, caster, _spent(it.cost(levels, subjects), result), spell.name)
    if not result.success:
        fight.note("The {spell} fails", spell=spell.name)
    elif spell.is_attack:
        caster.apply(CHARGED, levels)
        if spell.kind == "jet":
            return (Attack(caster, target, intent.action),)
        caster.apply(GROWING, int(spell.kind == "missile"), until="turn end")
        _show(fight, caster, spell)
    else:
        caught = [each for each in subjects if not _resists(fight, caster, spell, result, each)]
        _take_effect(fight, caster, spell, levels, caught)
    return ()


def _choose_levels(fight: Fight, caster: Fighter, most: int, advised: int) -> int:
    return fight.choose(caster, "spell level", [*range(1, most + 1)], max(1, min(advised, most)))


def _spent(cost: int, result: CheckResult) -> int:
    """A critical success is free, and an ordinary failure costs a point."""
    if result.critical:
        return 0
    return cost if result.success or result.fumble else min(cost, 1)


def _show(fight: Fight, caster: Fighter, spell: BookSpell) -> None:
    says = "{who} holds the {spell}, at level {levels}"
    fight.note(says, who=caster, spell=spell.name, levels=caster.has(CHARGED))


def _resists(
    fight: Fight, caster: Fighter, spell: BookSpell, casting: CheckResult, subject: Fighter
) -> bool:
    """A Quick Contest that the subject wins on a tie. Skill above 16 only matches theirs."""
    if not spell.resist or casting.critical:
        return False
    character = subject.stats(Character)
    ability: dict[str, int] = {spell.resist: character.attribute(spell.resist)}
    if character.magic_resistance:
        ability["Magic Resistance"] = character.magic_resistance
    result = fight.check(subject, "resist", ability, caster, f"resisting {spell.name}")
    excess = max(0, casting.needs - max(_RULE_OF_16, result.needs)) if casting.under else 0
    if resisted := margin(result) >= margin(casting) - excess:
        fight.note("{who} resists the {spell}", who=subject, spell=spell.name)
    return resisted


def _take_effect(
    fight: Fight, caster: Fighter, spell: BookSpell, levels: int, subjects: Sequence[Fighter]
) -> None:
    for subject in subjects:
        for condition in filter(subject.has, spell.ends):
            subject.clear(condition)
            fight.note("{who} is no longer {condition}", who=subject, condition=condition)
    if spell.power:
        use_power(fight, power_at(spell, levels), caster, subjects)


def room_to_grow(caster: Fighter, it: Known, energy: int) -> int:
    """How many levels this much energy could add to the missile in hand, this second."""
    if not 0 < caster.has(GROWING) < _MISSILE_SECONDS:
        return 0
    # The saving for high skill comes only once.
    return Known(it.spell, 0).most_levels(caster, energy)


def enlarge(rules: Options, fight: Fight, intent: Intent) -> None:
    caster = intent.fighter
    it = current(fight, caster)
    if not (it and caster.has(CHARGED) and (most := room_to_grow(caster, it, FP.left(caster)))):
        return
    more = _choose_levels(
        fight, caster, most, room_to_grow(caster, it, fatigue.to_spare(caster, 1))
    )
    levels = caster.has(CHARGED)
    fatigue.pay(fight, caster, it.cost(levels + more) - it.cost(levels), it.spell.name)
    caster.apply(CHARGED, levels + more)
    caster.apply(GROWING, caster.has(GROWING) + 1, until="turn end")
    _show(fight, caster, it.spell)


def release(rules: Options, fight: Fight, intent: Intent) -> Sequence[Attack]:
    """Hurl the spell in hand, or touch someone with it."""
    caster, target = intent.fighter, intent.target
    assert target is not None
    if intent.action.kind == "melee":
        fight.move(caster, target.position)
    return (Attack(caster, target, intent.action),)


def dismiss(rules: Options, fight: Fight, intent: Intent) -> None:
    intent.fighter.clear(CHARGED)
