"""All that a creature can do, worked out once from its stat block."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from fracas import Action, Dice
from fracas_dnd.casting import castings
from fracas_dnd.moves import Damage, Move, When

if TYPE_CHECKING:
    from fracas_dnd.stats import Creature

#: The `value` of an action from the menu, of a legendary one, and of one attack among several.
CHOSEN, LEGENDARY, _STEP = "dnd", "dnd.legendary", "dnd.step."
_ON_THE_MENU = ("action", "bonus", "free")
MANOEUVRES = ("dash", "disengage", "dodge", "escape", "grapple", "help", "shove")
_RESERVED = (*MANOEUVRES, "wait", "flee", "finish")
_USUAL_CHANCE = 0.6
#: How many a blast usually finds, and how long a fight usually lasts.
_PARTY, _ROUNDS = 4, 3


@frozen(eq=False, slots=False)
class Option:
    """One entry of the menu: a move, or the `steps` of a multiattack.

    A spell has its `castings`, one for each level of slot.
    """

    name: str
    steps: tuple[Move, ...]
    castings: tuple[Move, ...] = ()

    @cached_property
    def lead(self) -> Move:
        """The step that says how near its owner must come."""
        attacks = [step for step in self.steps if step.is_attack] or self.steps
        return min(attacks, key=lambda step: step.furthest)

    @cached_property
    def goes_by_kind(self) -> bool:
        """Whether it is worth the same against foes who are alike in kind, place and health."""
        singly = all(step.most_targets == 1 and not step.once for step in self.steps)
        return singly and self.lead.target == "foe" and self.lead.upcast != "target"

    @cached_property
    def telling_health(self) -> float:
        """The hit points above which a foe's make no difference to its worth."""
        moves = (*self.steps, *self.castings)
        if all(move.is_plain for move in moves):
            return 1
        if any(move.condition or move.pool or move.most_hp or move.sustained for move in moves):
            return inf
        return 2 * max(move.mean / move.times for move in moves)  # Twice, for the vulnerable.

    @cached_property
    def at_will(self) -> float:
        """Its mean damage if all hits, without anything that runs out or waits on a condition."""
        free = [step for step in self.steps if not step.is_scarce and not step.needs]
        return sum(step.mean + (step.on_hit.mean / 2 if step.on_hit else 0) for step in free)


class Repertoire:
    """A creature's moves by when it uses them. The state of a fight holds their `known` places."""

    def __init__(self, creature: Creature) -> None:
        self.known: list[Move] = []
        self.by_name: dict[str, Option] = {}
        for move in (*creature.spells, *(creature.actions.values() or [_unarmed(creature)])):
            self._learn(move, creature)
        self._places = {id(move): place for place, move in enumerate(self.known)}

        routines = [*self._attack_actions(creature), *self._routines(creature.multiattack)]
        options = {**self.by_name, **{each.name: each for each in routines}}
        self.options = {n: each for n, each in options.items() if each.lead.when in _ON_THE_MENU}
        self.legendary = {self.named(name): cost for name, cost in creature.legendary.items()}
        self.reactions = {
            name: each for name, each in self.by_name.items() if each.lead.when == "reaction"
        }
        for move in self.known:
            for name in filter(None, (move.then, move.after)):
                self.named(name)

        moves = [each.lead for each in self.by_name.values()]
        self.weapons = [each for each in moves if each.is_attack and each.when == "action"]
        self.recharging = [each for each in moves if each.recharge]
        self.triggered: dict[When, list[Move]] = {}
        for move in moves:
            if move.when in ("turn start", "aura", "struck", "death"):
                self.triggered.setdefault(move.when, []).append(move)

        actions = [each for each in self.options.values() if each.lead.when == "action"]
        melee = max((each.at_will for each in actions if each.lead.is_melee), default=0)
        ranged = max((each.at_will for each in actions if not each.lead.is_melee), default=0)
        blasts = any(each.level and each.range and each.mean > melee for each in moves)
        by_nature = melee > ranged and not (blasts and ranged)
        self.closes = creature.stance == "closes" if creature.stance else by_nature
        """Whether it fights better hand to hand."""
        extra = float(creature.sneak_attack.mean) if creature.sneak_attack else 0
        self.usual = _USUAL_CHANCE * (max(melee, ranged, 1) + extra)
        """The damage of an ordinary turn."""
        self.threat = max(self.usual, *(each.mean / 2 for each in moves))
        self.to_hit = max((each.bonus for each in moves), default=0)
        legend = max((each.at_will / max(1, n) for each, n in self.legendary.items()), default=0)
        blast = max((m.mean * min(m.most_targets, _PARTY) for m in moves if m.is_scarce), default=0)
        self.onslaught = (
            max(melee, ranged) + extra + legend * creature.legendary_actions + blast / _ROUNDS
        )
        """The damage of a whole round if all hits, with a share of what runs out."""
        levels = {each.level for each in moves}
        self.kept_slots = {n for n, count in enumerate(creature.slots, 1) if count == 1} & levels
        """The levels at which it has a single slot, and a spell that needs it."""
        self.has_more = len(actions) < len(self.options)
        """Whether a turn can hold more than an action."""
        self.watches = bool(self.legendary) or any(
            each.when == "aura" or each.sustained == "aura" for each in moves
        )
        """Whether it has a part in others' turns."""
        varies = any(each.weakened or each.when != "action" for each in self.known)
        frenzied = "blood frenzy" in creature.traits
        self.is_plain = all(each.is_plain for each in self.known) and not (varies or frenzied)
        """Whether its choice in a melee without conditions depends only on who is there."""
        self.menus: dict[object, Sequence[Action]] = {}
        self.guesses: dict[object, float] = {}
        self._steps: dict[int, Action] = {}
        self._by_step: dict[object, Move] = {f"{_STEP}{n}": m for n, m in enumerate(self.known)}
        self.arms = [each for each in self.weapons if not each.is_spell]
        is_character = creature.level or creature.extra_attacks
        flurries = (each for each in routines if each.lead.is_melee and is_character)
        best = max(flurries, key=lambda each: each.at_will, default=None)
        self.extra_attacks = best.steps[1:] if best else ()
        """What is left of a character's Attack action after a grapple or a shove."""

    def named(self, name: str) -> Option:
        if (option := self.by_name.get(name.casefold().strip())) is None:
            raise ValueError(f'there is no action "{name}"; it has {", ".join(self.by_name)}')
        return option

    def place(self, move: Move) -> int:
        return self._places[id(move)]

    def step(self, move: Move) -> Action:
        """Return the action that makes one attack, as a part of something more."""
        if id(move) not in self._steps:
            self._steps[id(move)] = Action(
                move.name.casefold(),
                f"{{fighter}} attacks {{target}}: {move.name}",
                kind="melee" if move.is_melee else "spell" if move.is_spell else "missile",
                target="foe",
                value=f"{_STEP}{self.place(move)}",
            )
        return self._steps[id(move)]

    def opportunity(self, move: Move) -> Action:
        says = f"{{fighter}} makes an opportunity attack on {{target}}: {move.name}"
        return evolve(self.step(move), says=says)

    def move_of(self, action: Action) -> Move | None:
        """Return the move of an action that `step` made."""
        return self._by_step.get(action.value)

    @cached_property
    def blows(self) -> list[Move]:
        """The attacks that serve for an opportunity attack, best first."""
        blows = (m for m in self.weapons if m.is_melee and not (m.is_spell or m.is_scarce))
        return sorted((each for each in blows if not each.needs), key=lambda each: -each.mean)

    @cached_property
    def longest_first(self) -> list[Move]:
        """The leading moves of the options that are for foes, from the furthest reach down."""
        leads = (each.lead for each in self.options.values() if each.lead.target == "foe")
        return sorted(leads, key=lambda each: -each.furthest)

    def _learn(self, move: Move, creature: Creature) -> None:
        if (name := move.name.casefold()) in _RESERVED:
            raise ValueError(f'"{move.name}" is a standard action; give the move another name')
        ready = castings(move, creature)
        self.by_name[name] = Option(name, ready[:1], ready)
        for each in ready:
            self.known += filter(None, (each, each.on_hit, each.on_charge))

    def _attack_actions(self, creature: Creature) -> Iterator[Option]:
        """Extra Attack repeats any weapon that does not run out."""
        for name, option in self.by_name.items() if creature.extra_attacks else ():
            move = option.lead
            if move.is_attack and move.when == "action" and not (move.is_spell or move.is_scarce):
                yield Option(name, (move,) * (1 + creature.extra_attacks))

    def _routines(self, lists: Sequence[Sequence[str]]) -> Iterator[Option]:
        """One weapon used several times goes by its own name, in place of the single attack."""
        mixed = 0
        for names in filter(None, lists):
            steps = tuple(self.named(name).lead for name in names)
            if all(step is steps[0] for step in steps):
                yield Option(steps[0].name.casefold(), steps)
            else:
                mixed += 1
                yield Option("multiattack" if mixed == 1 else f"multiattack {mixed}", steps)


def _unarmed(creature: Creature) -> Move:
    strength = creature.modifier("str")
    blow = Damage(dice=Dice.parse(str(max(0, 1 + strength))), type="bludgeoning")
    return Move(name="Unarmed Strike", to_hit=creature.proficiency + strength, damage=(blow,))
