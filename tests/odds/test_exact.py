import itertools

import pytest

from fracas import Dice, InputError, Key, LimitError, limits
from fracas.engine import snapshot, step
from fracas.loading import load_encounter
from fracas.odds import Position, estimate, exact_odds, simulate
from fracas.odds.exact import flow
from fracas.odds.exact.budget import Budget
from fracas.odds.exact.chain import Explorer

D6 = Dice.of(1, 6)
PLACE = Key("toy.place", 0)


def test_every_figure_of_a_fight_to_the_first_hit(duel):
    # Of the 12 throws of a d4 and a d3, Ada wins 6 by 10 in all, loses 3 by 4, and ties 3.
    odds = exact_odds(duel(("d4", 1), ("d3", 1)))
    ada = odds.fighter("Ada")
    assert (odds.wins["Heroes"].p, odds.clean_wins["Heroes"].p) == pytest.approx((2 / 3, 2 / 3))
    assert (ada.down.p, ada.dead.p, ada.dealt, ada.taken) == pytest.approx(
        (1 / 3, 0, 10 / 9, 4 / 9)
    )
    assert (odds.rounds.mean.mean, odds.rolls.players.mean, odds.rolls.gm.mean) == pytest.approx(
        [4 / 3] * 3
    )
    assert [odds.rounds.distribution[n] for n in (1, 2, 3)] == pytest.approx(
        [3 / 4, 3 / 16, 3 / 64]
    )
    assert odds.wins["Heroes"].low == odds.wins["Heroes"].high


def test_a_round_limit_leaves_the_rest_unresolved(duel):
    odds = exact_odds(duel(("d4", 1), ("d3", 1)), rounds=2)
    assert odds.unresolved_reasons["the round limit"].p == pytest.approx(1 / 16)
    assert odds.rolls.players.mean == pytest.approx(5 / 4)
    assert odds.rounds.mean.mean == pytest.approx(6 / 5)


@pytest.mark.parametrize("goal", [3, 60], ids=["small cycles", "one large cycle"])
def test_gamblers_ruin(game, goal):
    def rule(fight):
        fight[PLACE] += 1 if fight.roll(D6).at_least(4) else -1
        return {goal: "Us", -2 * goal: "Them"}.get(fight[PLACE])

    odds = exact_odds(game(rule))
    assert odds.wins["Us"].p == pytest.approx(2 / 3, abs=1e-10)
    assert odds.rounds.mean.mean == pytest.approx(2 * goal * goal, rel=1e-9)
    assert odds.rolls.gm.mean == pytest.approx(2 * goal * goal, rel=1e-9)


def test_fights_that_never_end_do_not_spoil_the_means(game):
    def rule(fight):
        if fight[PLACE]:
            fight[PLACE] = 3 - fight[PLACE]
            return None
        result = fight.roll(D6).look_up(["stuck", "Us", "Us", "again"])
        fight[PLACE] = int(result == "stuck")
        return result if result == "Us" else None

    odds = exact_odds(game(rule))
    assert odds.unresolved_reasons["the fight can never end"].p == pytest.approx(1 / 3)
    assert (odds.rounds.mean.mean, odds.rolls.gm.mean) == pytest.approx((2, 2))
    assert any("until it is stuck" in note for note in odds.notes)


def test_measures_are_means_for_each_observation(game):
    def rule(fight):
        fight.measure("pips", fight.fighters[0], total := fight.roll(D6).total)
        return "Us" if total == 6 else None

    odds = exact_odds(game(rule))
    assert odds.fighter("Ada").measures == pytest.approx({"pips": 3.5})
    assert odds.fighter("Bob").measures == {}
    assert odds.health is None


def test_reinforcements_arrive_on_time(duel):
    odds = exact_odds(duel(("d4", 1), ("d3", 1, {"arrives": 3})), rounds=3)
    assert odds.rounds.distribution == pytest.approx({3: 3 / 4})


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        (lambda fight: fight.round, "reads the round number"),
        (lambda fight: fight.roll(Dice.of(5000, 6)).at_least(1), "too much work"),
        (lambda fight, n=itertools.count(2): fight.pick(range(next(n))), "outside the fight"),  # noqa: B008
        (lambda fight: fight.add(fight.fighters[0].sheet).name, "adds fighters"),
    ],
)
def test_auto_simulates_what_cannot_be_solved_and_says_why(game, rule, why):
    with pytest.raises(LimitError, match=why):
        exact_odds(game(rule))
    odds = estimate(game(rule), fights=3, seed=1)
    assert odds.method == "simulation"
    assert why in odds.notes[-1]


def test_auto_solves_a_small_fight(duel):
    assert estimate(duel(("d4", 2), ("d4", 2))).method == "exact"


@pytest.mark.parametrize(
    "ruleset", ["troika", "aff", "gurps-lite", "tunnels-and-trolls", "die-duel"]
)
@pytest.mark.parametrize("count", [2, 5])
def test_auto_gives_up_early_on_a_skirmish(ruleset, count):
    fighters = [{"name": s, "side": s, "tier": "veteran", "count": count} for s in "AB"]
    encounter = load_encounter({"fighter": fighters}, ruleset)
    budget = Budget(limits.AUTO_BRANCHES, 2 * count)
    explorer = Explorer(encounter, None, None, None, budget)
    with pytest.raises(LimitError, match="too many ways"):
        explorer.explore(reuse=True)
    assert explorer.stepper.branches < limits.AUTO_BRANCHES / 50


def test_a_large_chain_is_followed_in_bulk_to_the_same_figures(duel, monkeypatch):
    encounter = duel(("d8", 9), ("d6", 9))
    by_hand = exact_odds(encounter, rounds=6)
    monkeypatch.setattr(flow, "_ADDITIONS_BY_HAND", 0)
    in_bulk = exact_odds(encounter, rounds=6)
    assert in_bulk.rounds.distribution == pytest.approx(by_hand.rounds.distribution, abs=1e-12)
    assert in_bulk.fighter("Ada").taken == pytest.approx(by_hand.fighter("Ada").taken, abs=1e-12)


def test_the_forecast_leaves_out_state_that_only_a_newcomer_needs():
    """At the table, everyone's initiative roll is kept. That would be 400 times the positions."""
    fighters = [{"name": side, "side": side, "tier": "novice"} for side in "AB"]
    assert estimate(load_encounter({"fighter": fighters}, "classic-d20")).method == "exact"


def test_the_budget_is_kept(duel):
    with pytest.raises(LimitError, match="too many ways"):
        exact_odds(duel(("d8", 9), ("d6", 9)), budget=200)


def test_huge_dice_are_refused_before_their_table_is_built(duel):
    with pytest.raises(LimitError, match="too many ways"):
        exact_odds(duel(("d5000", 1), ("d5000", 1)))


def test_a_hopeless_fight_is_refused_long_before_the_budget_is_spent(game):
    def rule(fight):
        fight[PLACE] = fight[PLACE] * 6 + fight.roll(D6).total
        calls.append(1)

    calls = []
    with pytest.raises(LimitError, match="--method simulate"):
        exact_odds(game(rule))
    assert len(calls) < limits.EXACT_BRANCHES / 50


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_odds_from_a_position(duel, method):
    encounter = duel(("d4", 9), ("d3", 9))
    fight = encounter.start(seed=1)
    step(fight)
    for fighter in fight.fighters:
        fighter.harm = 8
    start = (snapshot(fight), 5)
    odds = estimate(encounter, method=method, start=start, rounds=6, fights=1000, seed=1)
    assert (odds.wins["Heroes"].p, odds.unresolved.p) == pytest.approx((1 / 2, 1 / 4), abs=0.05)
    assert list(odds.rounds.distribution) == [6]
    with pytest.raises(InputError, match="round 5 is over"):
        estimate(encounter, method=method, start=start, rounds=5)


@pytest.mark.parametrize("find", [exact_odds, simulate])
def test_a_fight_that_is_over_stays_so(duel, find):
    encounter = duel(("d4", 1), ("d3", 1))
    fight = encounter.run(seed=1)
    odds = find(encounter, start=(snapshot(fight), fight.round))
    assert odds.wins[fight.outcome.winner].p == 1
    assert odds.rounds.distribution == {fight.round: 1}


def test_an_opening_applies_to_the_first_step_only(game):
    def rule(fight):
        loaded, fight[PLACE] = fight[PLACE], 0
        return None if loaded else fight.pick(["Us", "Them"])

    def opening(fight):
        fight[PLACE] = 1

    encounter = game(rule)
    fight = encounter.start()
    fight.phase = "between rounds"
    odds = exact_odds(encounter, start=Position(snapshot(fight), 0, opening))
    assert odds.rounds.distribution == pytest.approx({2: 1})


def test_turns_within_rounds_are_not_counted_as_rounds():
    # Each round gives Ada 0, 1 or 2 turns, and the dummy none.
    fighters = [
        {"name": "Ada", "side": "Heroes", "duel": {"die": "d1", "bonus": 1, "hp": 1}},
        {"name": "Dummy", "side": "Foes", "duel": {"die": "d1", "hp": 1}},
    ]
    fighters[1]["troika"] = {"initiative": 0}
    fighters[0]["troika"] = {"initiative": 0}
    rules = {"extends": "die-duel", "initiative": "troika.bag"}
    odds = exact_odds(load_encounter({"fighter": fighters}, rules))
    assert odds.rounds.mean.mean == pytest.approx(3 / 2)
    assert odds.rounds.distribution[2] == pytest.approx(2 / 9)


@pytest.mark.parametrize(
    ("orc", "noted"), [({}, True), ({"role": "hero"}, False), ({"harm": 1}, False)]
)
def test_the_odds_say_when_roles_tilt_a_mirror(orc, noted):
    """Only a hero can test their Luck, which here is good for them."""
    stats = {"aff": {"skill": 8, "stamina": 6, "luck": 12}}
    fighters = [
        {"name": "You", "side": "You", **stats},
        {"name": "Orc", "side": "Orc", **stats, **orc},
    ]
    odds = exact_odds(load_encounter({"fighter": fighters}, "fighting-fantasy"))
    assert any("(You: hero; Orc: tough)" in note for note in odds.notes) == noted
