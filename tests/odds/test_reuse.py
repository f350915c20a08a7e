"""Reusing a step's outcomes must give the figures that running every branch gives."""

import copy
import json
import math
import operator
import random
from fractions import Fraction
from functools import lru_cache

import attrs
import pytest

from fracas import (
    ATTACK,
    AttackMechanic,
    DamageMechanic,
    Dice,
    Effect,
    Hit,
    InitiativeMechanic,
    Key,
    Plugin,
    Turn,
    Wound,
    hookimpl,
)
from fracas.engine import snapshot, step
from fracas.loading import Library, load_encounter
from fracas.odds import Position, exact_odds
from fracas.odds.exact import stepping
from fracas.odds.exact.branching import BranchingDriver
from fracas.odds.exact.budget import Budget
from fracas.odds.exact.bulk import solve_in_bulk
from fracas.odds.exact.chain import Explorer
from fracas.odds.exact.regions import everywhere
from fracas.odds.exact.solving import solve
from fracas.odds.exact.tracking import Untrackable, Watch
from fracas.odds.tally import Counters

D3 = Dice.of(1, 3)
NOTE = Key("toy.note", None)


def figures(value, path=""):
    """Flatten a report, so that its numbers can be compared to a tolerance."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, tuple | list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {path: value}
    return {k: v for key, part in value.items() for k, v in figures(part, f"{path}/{key}").items()}


def assert_same(reused, plain):
    def comparable(odds):
        found = figures(attrs.evolve(odds, best_play=None, positions=None))
        if play := odds.best_play:  # Advice that is equally frequent comes in any order.
            found |= {"win": play.win, "gain": play.gain}
            for one in play.advice:
                words = attrs.evolve(one, arises=0, win=0, usual_win=0)
                found |= figures((one.arises, one.win, one.usual_win), repr(words))
        return {key: value for key, value in found.items() if value != pytest.approx(0, abs=1e-11)}

    assert comparable(reused) == pytest.approx(comparable(plain), abs=1e-10)


def compare(encounter, *, in_bulk=True, **settings):
    plain = solve(encounter, reuse=False, **settings)
    reused = solve(encounter, reuse=True, **settings)
    assert_same(reused, plain)
    assert reused.positions == plain.positions
    if in_bulk and "side" not in settings:
        assert_same(solve_in_bulk(encounter, **settings), plain)
    return plain


# Tracked numbers

USES = [
    *(operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, operator.truediv),
    *(operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge, min, max),
    *(operator.and_, operator.xor, divmod),
    lambda a, b: -a if b else abs(a),
    lambda a, b: a * 0.5 < b,
    lambda a, b: (f"{a:+}", "%d" % b, str(a)),  # noqa: UP031
    lambda a, b: "abcde"[a % 5] * (b > 0),
    lambda a, b: len(range(a)) + round(b) + math.ceil(a) + b.bit_length(),
    lambda a, b: {0: "none", 3: "three"}.get(a, b in (1, 2)),
    lambda a, b: Fraction(a, 3) < b,
    lambda a, b: isinstance(a, int) and copy.deepcopy(b),
]


@pytest.mark.parametrize("use", USES)
def test_a_tracked_number_answers_for_its_whole_region(use):
    generator = random.Random(1)
    for _ in range(60):
        harms = generator.randint(0, 8), generator.randint(0, 8)
        terms = [[generator.randint(*ends) for ends in ((0, 1), (-3, 3), (-9, 9))] for _ in "ab"]

        def answer(harms, terms=terms):
            try:
                return copy.deepcopy(use(*(plus + harms[who] * by for who, by, plus in terms)))
            except ZeroDivisionError:
                return "undefined"

        lost = []
        watch = Watch(harms, everywhere(2), lost.append)
        tracked = answer([watch.number(who, 1, harm) for who, harm in enumerate(harms)])
        assert type(tracked) is type(answer(harms))
        for other in ((a, b) for a in range(-1, 10) for b in range(-1, 10)):
            holding = [
                region
                for region in (watch.region, *lost)
                if all(low <= harm <= high for harm, (low, high) in zip(other, region, strict=True))
            ]
            assert len(holding) == 1
            assert holding[0] is not watch.region or answer(other) == tracked


# Toy plugins


def toy(rule, health=5, ends_round=bool):
    """Each round Ada or Bob, at random, strikes the other for a d3 plus `rule(fight, us, them)`."""

    @attrs.frozen
    class Brawl(InitiativeMechanic):
        @hookimpl
        def next_turn(self, fight):
            us, them = fight.shuffle(fight.fighters)
            fight.hurt(them, fight.roll(D3, us).total + rule(fight, us, them))
            return Turn(ends_round=ends_round(fight))

    @attrs.frozen
    class Health(DamageMechanic):
        def health(self, sheet):
            return health + (sheet.name == "Bob")

        @hookimpl
        def assess_damage(self, fight, hit):
            return Wound(hit, hit.amount)

    library = Library(plugins={"toy": Plugin(mechanics={"brawl": Brawl, "health": Health})})
    rules = {"initiative": "toy.brawl", "attack": "duel.opposed", "damage": "toy.health"}
    stats = {"duel": {"die": "d4"}}
    fighters = [{"name": "Ada", "side": "Us", **stats}, {"name": "Bob", "side": "Them", **stats}]
    return load_encounter({"fighter": fighters}, rules, library=library)


def threshold(fight, us, them):
    return int(2 * us.health <= us.full_health)


def both_healths(fight, us, them):
    return max(0, us.health - them.health)


def parity(fight, us, them):
    return them.harm % 2 + us.harm // 3


def spends(fight, us, them):
    if us.spent["rage"] < us.harm < 3:
        us.spend("rage", us.harm - us.spent["rage"])
    return them.spent["rage"]


def conditions(fight, us, them):
    them.apply("dazed", min(2, them.harm), until="round end", count=2)
    return us.has("dazed")


def stores_a_tuple(fight, us, them):
    before, fight[NOTE] = fight[NOTE], (us.health,)
    return int(before == (them.health,))


def moves(fight, us, them):
    fight.move(us, min(us.harm, 2))
    return fight.distance(us, them)


def bags(fight, us, them):
    bag = fight.bag("toy.bag")
    if not bag:
        bag.fill(["miss"] + ["hit"] * min(2, us.harm))
    return int(fight.draw(bag) == "hit")


def heals(fight, us, them):
    if fight.roll(D3).shows(1):
        fight.heal(us, 2)
    return 0


def swaps_harm(fight, us, them):
    if fight.roll(D3).shows(1):
        us.harm, them.harm = min(them.harm, 4), 1
    return 0


def measures(fight, us, them):
    fight.measure("health", us, us.health)
    return 0


def rolls_against_health(fight, us, them):
    return int(fight.roll(D3, us, modifiers={"hurt": us.harm}).at_least(them.health))


@lru_cache
def _remembered(harm):
    return [harm]


def caches(fight, us, them):
    return int(_remembered(us.harm)[0] > 1)


def chooses(fight, us, them):
    if fight.choose(us, "style", ("calm", "wild"), "wild" if us.harm > 2 else "calm") == "calm":
        return 0
    fight.hurt(us, 1)
    return fight.choose(us, "how wild", (1, 2)) if us.health > 1 else 1


def curses(fight, us, them):
    ada, bob = fight.fighters
    if bob.harm and not ada.has("spent curse") and fight.roll(D3).shows(1):
        ada.apply("spent curse")
        bob.apply("cursed", bob.harm)
    return int(us.has("cursed") > 2)


TOYS = [
    *(threshold, both_healths, parity, spends, conditions, stores_a_tuple, moves, bags, heals),
    *(swaps_harm, measures, rolls_against_health, caches, chooses, curses),
]


@pytest.mark.parametrize("rule", TOYS)
def test_rules_that_read_state_in_awkward_ways(rule):
    assert 0 < compare(toy(rule)).wins["Us"].p < 1


@pytest.mark.parametrize("rounds", [None, 3])
def test_best_play(rounds):
    assert compare(toy(chooses), side="Us", rounds=rounds).best_play.advice


@pytest.mark.parametrize("rounds", [2, 4])
def test_rounds_of_no_fixed_length(rounds):
    encounter = toy(lambda *_: 0, health=14, ends_round=lambda fight: fight.roll(D3).shows(1))
    assert compare(encounter, rounds=rounds).unresolved.p > 0


def test_a_start_in_mid_turn():
    encounter = toy(threshold, health=9)
    fight = encounter.start(seed=1)
    step(fight)
    start = Position(snapshot(fight), 1, lambda fight: fight.hurt(fight.fighters[0], 1))
    assert compare(encounter, in_bulk=False, position=start, rounds=4).unresolved.p > 0


@pytest.mark.parametrize("rounds", [None, 2])
def test_a_start_in_mid_round(rounds):
    encounter = duel_of(initiative="basic.fixed_order")
    fight = encounter.start(seed=1)
    for _ in range(3):
        step(fight)
    assert (fight.rounds_begun, fight.phase, fight.outcome) == (2, "in round", None)
    fight.fighters[0].harm = 3
    odds = compare(encounter, position=Position(snapshot(fight), 2), rounds=rounds)
    assert min(odds.rounds.distribution) == 2


def stores_health(fight, us, them):
    before, us[NOTE] = us[NOTE], us.health
    return int(before == us.health)


def asks_the_type(fight, us, them):
    return int(type(us.harm) is int)


def wants_a_true_int(fight, us, them):
    return len(json.dumps(us.health - 3)) - 1


@pytest.mark.parametrize("rule", [stores_health, asks_the_type, wants_a_true_int])
def test_what_cannot_be_tracked_is_run_in_full(rule):
    with pytest.raises(Untrackable):
        solve(toy(rule), reuse=True)
    assert_same(exact_odds(toy(rule)), solve(toy(rule), reuse=False))


def test_forgetting_what_is_known_changes_nothing(monkeypatch):
    monkeypatch.setattr(stepping, "_MOST_REMEMBERED", 20)
    assert compare(toy(chooses), side="Us").best_play.advice


def test_more_health_takes_no_more_runs():
    def runs(health):
        def rule(fight, us, them):
            calls.append(isinstance(fight.driver, BranchingDriver))
            return 0

        calls = []
        assert exact_odds(toy(rule, health)).positions > health * health
        return sum(calls)

    assert runs(6) == runs(15)


# Rules that carry something from a hit to its wound, across the cuts of a bulk solution


@attrs.define
class Edge:
    keen: bool


def duel_of(strike=None, assess=None, suffer=None, initiative="basic.everyone"):
    """Both strike at once, and hit on a 2 or a 3 of a d3, for 1 or 2."""

    @attrs.frozen
    class Blows(AttackMechanic):
        @hookimpl
        def resolve_attacks(self, fight, attacks):
            hits = []
            for attack in attacks:
                if (roll := fight.roll(D3, attack.source)).at_least(2):
                    hits.append(Hit(attack.source, attack.target, roll=roll))
            return (strike and strike(fight, hits)) or hits

    @attrs.frozen
    class Health(DamageMechanic):
        def health(self, sheet):
            return 4 + (sheet.name == "Bob")

        @hookimpl
        def assess_damage(self, fight, hit):
            amount = 1 + fight.roll(D3, hit.source).shows(3)
            more = assess(fight, hit) if assess else 0
            return Wound(hit, amount + more, {"blow": amount})

        @hookimpl
        def suffer_wound(self, fight, wound):
            if suffer:
                suffer(fight, wound)
            return "down" if wound.hit.target.health <= 0 else ""

    library = Library(plugins={"toy": Plugin(mechanics={"blows": Blows, "health": Health})})
    rules = {"initiative": initiative, "attack": "toy.blows", "damage": "toy.health"}
    fighters = [{"name": "Ada", "side": "Us"}, {"name": "Bob", "side": "Them"}]
    return load_encounter({"fighter": fighters}, rules, library=library)


def detailed(make):
    def strike(fight, hits):
        for hit in hits:
            hit.detail = make(hit.roll.shows(3))

    return strike


def share_a_detail(fight, hits):
    edge = Edge(keen=True)
    for hit in hits:
        hit.detail = edge


def blunt(fight, hit):
    keen, hit.detail.keen = hit.detail.keen, False
    return int(keen)


def defer(fight, hits):
    for hit in hits:
        fight.defer(lambda hit=hit: hit.target.apply("raw"))


def follow_up(fight, wound):
    if wound.amount == 2 and not wound.hit.target.has("riposted"):
        wound.hit.target.apply("riposted")
        fight.follow_up(wound.hit.target, ATTACK)


def spend(fight, hit):
    used = "rage" in hit.source.spent or len(hit.target.spent)
    if not used and hit.source.harm:
        hit.source.spend("rage")
    return int(not used)


def ward(fight, wound):
    if wound.hit.target.harm >= 2:
        wound.hit.target.apply("ward", effect=Effect(modifiers={"armour": 1}))


def blunt_hit(fight, hit):
    hit.multiplier += 1
    return hit.multiplier - 2


def remembers(from_harm):
    last = {}
    return {
        "strike": lambda fight, hits: last.update({h.source: h.roll.shows(3) for h in hits}),
        "assess": lambda fight, hit: int(hit.source.harm >= from_harm and last[hit.source]),
    }


CARRIED = {
    "nothing": {},
    "the roll": {"assess": lambda fight, hit: int(hit.roll.shows(3))},
    "the working": {"suffer": lambda fight, w: w.hit.target.apply("cut", w.working["blow"])},
    "a detail": {"strike": detailed(Edge), "assess": blunt},
    "a strange detail": {"strike": detailed(Fraction), "assess": lambda _, hit: int(hit.detail)},
    "a shared detail": {"strike": share_a_detail, "assess": blunt},
    "many hits": {"strike": lambda fight, hits: [*hits, *map(copy.copy, hits[:1])]},
    "a deferred effect": {"strike": defer, "assess": lambda _, hit: hit.target.has("raw")},
    "one deferred late": {
        "assess": lambda fight, hit: defer(fight, [hit]) or hit.source.has("raw")
    },
    "a further action": {"suffer": follow_up},
    "an intent": {"assess": lambda fight, hit: int(hit.target.intent.target is hit.source)},
    "a resource": {"assess": spend},
    "a new effect": {"suffer": ward},
    "one hit twice": {"strike": lambda fight, hits: hits[:1] * 2, "assess": blunt_hit},
    "its own memory": remembers(0),
    "its own memory, when hurt": remembers(4),
}


@pytest.mark.parametrize("what", CARRIED)
def test_what_a_rule_carries_from_hit_to_wound(what):
    assert 0 < compare(duel_of(**CARRIED[what])).wins["Us"].p < 1


# The bundled games


def pair(ruleset, left=None, powers=((), ())):
    """Two novices, with at most so much health `left`."""
    fighters = [
        {"name": name, "side": name, "tier": "novice", "powers": [*own]}
        for name, own in zip(("Ada", "Bob"), powers, strict=True)
    ]
    encounter = load_encounter({"fighter": fighters}, ruleset)
    harm = max(0, encounter.start().fighters[0].full_health - left) if left else 0
    return attrs.evolve(encounter, sheets=[attrs.evolve(s, harm=harm) for s in encounter.sheets])


@pytest.mark.parametrize("ruleset", sorted(Library.default().rulesets))
def test_a_step_of_every_game_with_any_harm(ruleset):
    """Whole fights are slow to enumerate, so this takes one step from mid-fight."""
    encounter, generator = pair(ruleset), random.Random(ruleset)
    fight = encounter.start(seed=1)
    step(fight)
    if fight.outcome is not None:
        fight = encounter.start(seed=1)
    explorer = Explorer(encounter, None, None, None, Budget(10**6, 2))
    stepper = explorer.stepper
    for tried in range(8):
        if tried > 1 and stepper.branches > 1_000:
            break
        for fighter in fight.fighters:
            fighter.harm = generator.randrange(max(1, fighter.full_health))
        position = explorer.positions.add(fight)
        reused, plain = stepper.reusing(position), stepper.afresh(position, None)
        assert reused.moves == pytest.approx(plain.moves, abs=1e-12)
        assert figures(added_up(reused)) == pytest.approx(figures(added_up(plain)), abs=1e-12)


@pytest.mark.parametrize("ruleset", sorted(Library.default().rulesets))
def test_a_round_of_every_game_in_bulk(ruleset):
    encounter = pair(ruleset, 3)
    assert_same(solve_in_bulk(encounter, rounds=1), solve(encounter, rounds=1, reuse=False))


def added_up(node):
    total = Counters()
    for counters in node.counters:
        total.merge(counters)
    return total


@pytest.mark.parametrize(
    ("ruleset", "left", "rounds"),
    [
        ("die-duel", None, None),
        ("fighting-fantasy", None, None),
        ("demon-lord", 5, None),
        ("tunnels-and-trolls", 4, 3),
        ("troika", 3, 1),
    ],
)
def test_whole_fights(ruleset, left, rounds):
    assert compare(pair(ruleset, left), rounds=rounds).wins["Ada"].p > 0


def test_best_play_with_luck():
    assert compare(pair("fighting-fantasy", 6), side="Ada").best_play.advice


@pytest.mark.parametrize(
    "powers",
    [
        (["regeneration"], ["poison"]),
        ([{"name": "stoneskin", "when": "wounded", "test": "20%", "resists": {"all": 0.5}}], []),
        (["healing draught"], ["life drain"]),
        (["spines", "death burst"], ["sleep"]),
        ([{"name": "ward", "temporary_health": 2, "uses": 1, "cost": {"health": 1}}], ["breath"]),
    ],
)
def test_powers(powers):
    assert compare(pair("die-duel", 4, powers), rounds=3).wins["Ada"].p > 0
