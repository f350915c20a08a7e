"""Fights too large to solve whole. test_reuse.py compares the same method on small ones."""

from math import comb

import numpy as np
import pytest

from fracas import (
    Fighter,
    LimitError,
    balance,
    estimate,
    exact_odds,
    limits,
    load_encounter,
    simulate,
)
from fracas.odds.exact.bulk import arrays, solve_in_bulk
from fracas.odds.exact.bulk.stand_ins import BEARING


def duel(ruleset, tier="novice"):
    fighters = [{"name": name, "side": name, "tier": tier} for name in ("Ada", "Bob")]
    return load_encounter({"fighter": fighters}, ruleset)


def race(ours, theirs, chance):
    """The chance of so many successes before so many failures."""
    tries = ours + theirs - 1
    return sum(
        comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(ours, tries + 1)
    )


@pytest.fixture
def every_chain_is_large(monkeypatch):
    monkeypatch.setattr(limits, "EXACT_BRANCHES", 0)
    monkeypatch.setattr(limits, "AUTO_BRANCHES", 0)


@pytest.mark.usefixtures("every_chain_is_large")
@pytest.mark.parametrize("tolerance", [1e-2, 1e-4, 1e-7])
def test_no_chance_is_out_by_more_than_is_left_out(tolerance):
    # In the gamebooks the higher 2d6 + SKILL takes 2 STAMINA. A lead of 1 wins 721 times, to 435.
    fighters = [
        {"name": name, "side": name, "role": "tough", "aff": {"skill": skill, "stamina": stamina}}
        for name, skill, stamina in [("Ada", 9, 40), ("Bob", 8, 60)]
    ]
    encounter = load_encounter({"fighter": fighters}, "fighting-fantasy")
    odds = solve_in_bulk(encounter, tolerance=tolerance)
    assert abs(odds.wins["Ada"].p - race(30, 20, 721 / (721 + 435))) <= odds.left_out <= tolerance
    assert odds.wins["Ada"].p + odds.wins["Bob"].p == pytest.approx(1, abs=1e-12)
    assert sum(odds.rounds.distribution.values()) == pytest.approx(1, abs=1e-12)
    assert f"1 fight in {int(1 / odds.left_out):,}" in odds.notes[-1]


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["aff", "gurps-lite"])
def test_a_whole_duel_agrees_with_simulation(ruleset):
    encounter = duel(ruleset)
    exact, sample = exact_odds(encounter), simulate(encounter, fights=6_000, seed=1)
    assert exact.method == "exact"
    assert exact.left_out <= 1e-4
    # Each allowance is about four standard errors.
    assert exact.wins["Ada"].p == pytest.approx(sample.wins["Ada"].p, abs=0.026)
    assert exact.rounds.mean.mean == pytest.approx(sample.rounds.mean.mean, rel=0.04)
    assert exact.fighter("Bob").taken == pytest.approx(sample.fighter("Bob").taken, rel=0.04)
    assert exact.fighter("Bob").dead.p == pytest.approx(sample.fighter("Bob").dead.p, abs=0.026)
    if ruleset == "gurps-lite":  # It treats heroes like anyone else.
        assert exact.wins["Ada"].p == pytest.approx(exact.wins["Bob"].p, abs=exact.left_out)


def test_a_chain_of_moderate_size_is_solved_whole():
    odds = exact_odds(duel("runequest", "veteran"))
    assert odds.left_out == 0
    assert odds.wins["Ada"].p == pytest.approx(odds.wins["Bob"].p, abs=1e-11)


def test_there_is_a_rough_figure_to_watch_while_a_large_fight_is_solved():
    seen = []
    odds = estimate(duel("runequest", "veteran"), method="exact", seed=1, watch=seen.append)
    assert [(each.method, each.complete) for each in seen] == [("simulation", False)]
    assert (odds.method, odds.complete) == ("exact", True)


def test_auto_gives_up_sooner_when_a_rough_answer_will_do():
    encounter = duel("dnd-5e", "veteran")
    assert estimate(encounter).method == "exact"
    assert estimate(encounter, within=0.1, seed=1).method == "simulation"
    assert estimate(encounter, within=0.001, fights=10**6).method == "exact"


def test_a_balance_keeps_the_exact_odds_and_not_the_rough_figure():
    encounter, seen = duel("runequest", "veteran"), []
    (point,) = balance(encounter, "Bob.harm", [0], method="exact", watch=seen.append).curve
    assert seen[0].curve[0].fights
    assert point.fights is None
    assert point.wins["Ada"].p == pytest.approx(point.wins["Bob"].p, abs=1e-11)


def test_too_little_budget_is_refused():
    with pytest.raises(LimitError, match="too many ways"):
        solve_in_bulk(duel("aff"), budget=3_000)


def test_every_part_of_a_fighter_has_a_place_in_a_row():
    """A new attribute must be watched, or else be known never to change in a fight."""
    in_columns = {"harm", "spent", *BEARING}
    in_the_scene = {"out", "position", "arrives_in", "affected"}
    counters = {"rolls", "dealt", "taken"}
    fixed = {"sheet", "stats", "index", "name", "side", "role", "is_hero", "in_party"}
    fixed |= {"full_health", "carried"}
    assert {*Fighter.__slots__, "stored"} == in_columns | in_the_scene | counters | fixed


def test_an_index_numbers_rows_as_a_dict_would(monkeypatch):
    monkeypatch.setattr(arrays, "_SLOT_BITS", 10)  # So that rows compete for slots.
    generator, index, numbers = np.random.default_rng(1), arrays.Index(8), {}
    for _ in range(5):
        rows = generator.integers(-1, 1, (200, 8), np.int16)
        found = index.numbers(rows)
        assert (index.array[found] == rows).all()
        for row, number in zip(map(tuple, rows), found, strict=True):
            assert numbers.setdefault(row, number) == number
    assert len(index) == len(numbers)
