"""What the published spells take of one caster: skill, time and energy."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from attrs import field, frozen

from fracas import Fight, Fighter, Key, Memo
from fracas_gurps.character import Character
from fracas_gurps.grimoire import BookSpell
from fracas_gurps.tables import GurpsTables

#: Each taxing spell that a caster has tried, with the index of its subject.
_TRIED: Key[tuple[tuple[str, int], ...]] = Key("gurps.tried", ())

#: Those at whom a spell can be cast, each with the subjects that it would then take in.
Targets = dict[Fighter, Sequence[Fighter]]

_PRACTISED, _NEXT_GRADE = 10, 5
_REPEATED = -3
_UNTRAINED_AIM = -4
# How many stand within one yard of a point, and within two.
_ROOM = (1, 7)


@frozen(eq=False)
class Known:
    """A spell from the grimoire, at one caster's skill."""

    spell: BookSpell
    skill: int
    grade: int = field(init=False)
    saving: int = field(init=False)
    least: int = field(init=False)
    seconds: int = field(init=False)

    @grade.default
    def _grade(self) -> int:
        """0 from skill 10, 1 from 15, 2 from 20, and so on."""
        return (self.skill - _PRACTISED) // _NEXT_GRADE

    @saving.default
    def _saving(self) -> int:
        """What high skill takes off the energy."""
        return max(0, self.grade)

    @least.default
    def _least(self) -> int:
        """The energy for one level, on one subject who is not large."""
        return self.cost(1)

    @seconds.default
    def _seconds(self) -> int:
        """Low skill doubles the time to cast, and each grade from 20 halves it."""
        if self.spell.kind == "missile":
            return 1
        if self.grade < 0:
            return 2 * self.spell.time
        return -(-self.spell.time >> max(0, self.grade - 1))

    def cost(self, levels: int, subjects: Sequence[Fighter] = ()) -> int:
        """The energy, which falls with high skill."""
        cost = levels * self._each_level(subjects) - self.saving
        return cost if cost > 0 else 0

    def most_levels(self, caster: Fighter, energy: int, subjects: Sequence[Fighter] = ()) -> int:
        """The most levels that one casting can have for this much energy."""
        most = self.spell.levels
        if self.spell.kind == "missile":
            most = caster.stats(Character).magery or 1
        each, funds = self._each_level(subjects), energy + self.saving
        return most if most * each <= funds else funds // each

    def _each_level(self, subjects: Sequence[Fighter]) -> int:
        """The energy for a level, which grows with an area or a subject's size."""
        spell = self.spell
        if spell.kind == "area":
            return spell.cost * (1 + bisect_left(_ROOM, len(subjects)))
        size = subjects[0].stats(Character).sm if spell.kind == "regular" and subjects else 0
        return spell.cost * (1 + size) if size > 0 else spell.cost


_KNOWN: Memo[Mapping[str, Known]] = Memo()


def known(fight: Fight, caster: Fighter) -> Mapping[str, Known]:
    """A fighter's spells that are in the grimoire, by their names there."""
    if (found := _KNOWN.get(case := (fight.rules, caster.sheet))) is not None:
        return found
    character, tables = caster.stats(Character), fight.tables(GurpsTables)
    found = {
        row.name: Known(row, character.skill_at(spell))
        for spell in character.spells
        if not spell.damage and (row := tables.book_spell(spell.name))
    }
    return _KNOWN.keep(case, found)


def lacking(character: Character, tables: GurpsTables) -> Iterator[str]:
    """The names of the spells that could matter in a fight, and have no rule."""
    for spell in character.spells:
        idle = spell.name.casefold() in map(str.casefold, tables.idle_spells)
        if not (spell.damage or idle or tables.book_spell(spell.name)):
            yield spell.name


def slips(character: Character, tables: GurpsTables) -> Iterator[str]:
    """Warn of each spell with no rule whose name is nearly that of one with a rule."""
    for name in lacking(character, tables):
        for near in get_close_matches(name.casefold(), [*tables.grimoire, *tables.spells], 1, 0.9):
            yield f'there is no rule for the spell "{name}"; did you mean "{near}"?'


def subjects(fight: Fight, caster: Fighter, spell: BookSpell, target: Fighter) -> Sequence[Fighter]:
    """Whom a spell takes in. An area is shaped to catch only friends, or only foes."""
    if spell.kind != "area":
        return (target,)
    side = fight.foes(caster) if spell.subject == "foe" else fight.friends(caster)
    return [each for each in side if each.position == target.position]


def casting_skill(
    fight: Fight, caster: Fighter, it: Known, target: Fighter | None, running: int
) -> dict[str, int]:
    """The skill to cast a spell, with its modifiers. `running` is from `spells_on`."""
    spell, skill = it.spell, {"skill": it.skill}
    if running:
        skill["spells on"] = -running
    if not target or spell.is_attack:
        return skill
    if yards := fight.distance(caster, target):
        skill["range"] = -yards
    if spell.taxing and (tries := caster[_TRIED].count((spell.name, target.index))):
        skill["repeated"] = _REPEATED * tries
    if target is caster and spell.power and spell.power.heal and caster.harm:
        skill["own wounds"] = -caster.harm
    if spell.kind == "regular" and (resistance := target.stats(Character).magic_resistance):
        skill["Magic Resistance"] = -resistance
    return skill


def spells_on(fight: Fight, caster: Fighter) -> int:
    """How many of a caster's spells are still running."""
    marks = [name for each in fight.fighters if each.conditions for name in each.caused_by(caster)]
    if not marks:
        return 0
    spells = [it.spell for it in known(fight, caster).values()]
    lasting = {s.mark for s in spells if s.power and (s.power.lasts or s.power.lose_turns)}
    return sum(name in lasting for name in marks)


def count_try(caster: Fighter, spell: BookSpell, subject: Fighter) -> None:
    if spell.taxing:
        caster[_TRIED] = tuple(sorted((*caster[_TRIED], (spell.name, subject.index))))


def skill_to_hit(caster: Fighter, spell: BookSpell) -> dict[str, int]:
    character = caster.stats(Character)
    if spell.kind == "melee":
        return {"hand-to-hand": max(character.dx, character.hand_to_hand)}
    untrained = character.dx + _UNTRAINED_AIM
    return {"Innate Attack": character.innate_attack.get(spell.aimed_as, untrained)}
