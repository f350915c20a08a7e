import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import tomli

from fracas import (
    InputError,
    best_orders,
    exact_odds,
    html_report,
    load_encounter,
    simulate,
    spread,
    text_with_orders,
)
from fracas.engine import Fight, finish
from fracas.odds.tactics.weighing import WeighingDriver

QUICK = {"effort": 0.02, "seed": 1}
GATE = """# Two at the gate.
ruleset = "die-duel"
roster = "folk.toml"

[[fighter]]
from = "Ada"  # Our hero.
side = "Heroes"
prefer = "reckless"

[[fighter]]
name = "Orc"
side = "Foes"
duel = { die = "d6", hp = 5 }
"""


@pytest.fixture
def gate(tmp_path):
    (tmp_path / "folk.toml").write_text('fighter = {name = "Ada", duel = {die = "d8", hp = 4}}')
    (tmp_path / "gate.toml").write_text(GATE)
    return tmp_path / "gate.toml"


def coins(fight):
    """Ada calls a coin twice, and wins if both fall. The bent one falls 5 times in 6."""
    ada = fight.fighters[0]
    for question in ("first toss", "second toss"):
        coin = fight.choose(ada, question, ["fair", "bent"], "fair")
        if not fight.pick([0, 1, 1, 1, 1, 1] if coin == "bent" else [0, 1]):
            return "Them"
    return "Us"


def test_a_stranger_s_choices_are_found_and_named(game):
    found = best_orders(game(coins), **QUICK)
    assert set(found.orders["side"]["Us"]["prefer"]) == {"first toss: bent", "second toss: bent"}
    assert (found.before, found.after) == pytest.approx((1 / 4, 25 / 36))


def test_it_says_so_when_nothing_helps(game):
    def idle(fight):
        fight.choose(fight.fighters[0], "hat", ["red", "blue"], "red")
        return fight.pick(["Us", "Them"])

    found = best_orders(game(idle), **QUICK)
    assert (found.orders, found.before, found.after) == ({}, 0.5, 0.5)


def test_the_defensive_stance_is_found(duel):
    found = best_orders(duel(("d8", 10), ("d6", 14)), **QUICK)
    assert found.before == pytest.approx(0.750, abs=0.0005)
    assert found.after >= 0.91
    assert found.orders["side"]["Heroes"]["prefer"][0].startswith("defend")


@pytest.mark.slow
def test_the_target_that_wins_ambush_under_aff_is_found():
    found = best_orders(load_encounter("ambush", "aff"), effort=0.2, seed=1)
    assert simulate_with(found) >= 0.97


def simulate_with(found):
    encounter = load_encounter("ambush", found.ruleset).with_orders(found.orders)
    return simulate(encounter, fights=400, seed=99).wins["Heroes"].p


def test_a_bad_order_is_overruled(duel):
    found = best_orders(duel(("d8", 4, {"prefer": "flee"}), ("d6", 4)), **QUICK)
    assert found.before == 0
    assert found.after > 0.5


def test_workers_change_nothing():
    encounter = load_encounter("ambush", "die-duel")
    with ThreadPoolExecutor(2) as pool:
        shared = best_orders(encounter, "goblins", executor=pool, **QUICK)
    assert shared == best_orders(encounter, "goblins", **QUICK)
    assert shared == best_orders(encounter, "goblins", jobs=2, **QUICK)


@pytest.mark.parametrize("bad", [{"side": "Elves"}, {"effort": 0}, {"jobs": 0}])
def test_bad_arguments(duel, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        best_orders(duel(("d8", 4), ("d6", 4)), **bad)


def test_the_file_written_keeps_comments_and_gives_the_odds_claimed(cli, gate):
    result = cli("tactics", gate, "--effort", 0.02, "--seed", 1, "--json", "--write", "out.toml")
    found, out = json.loads(result.stdout), gate.with_name("out.toml")
    assert found["after"] > found["before"]
    assert "# Our hero." in out.read_text()
    assert exact_odds(load_encounter(out)).wins["Heroes"].p == pytest.approx(found["after"])
    assert "exists" in cli("tactics", gate, "--write", "out.toml").output


def test_a_file_for_another_folder_needs_no_roster(gate, tmp_path):
    orders = {"fighter": [{"name": "Ada", "prefer": ["defend 1"]}]}
    out = tmp_path / "far" / "out.toml"
    text = text_with_orders(load_encounter(gate), orders, gate, out)
    (ada, _) = load_encounter(tomli.loads(text)).sheets
    assert (ada.tactics.prefer, ada.stat("duel.hp")) == (("defend 1",), 4)


def test_a_file_keeps_house_rules_that_came_from_flags(gate):
    deadly = load_encounter(gate, house_rules=["basic.deadly"])
    text = text_with_orders(deadly, {}, gate, gate.with_name("out.toml"))
    assert (
        load_encounter(tomli.loads(text)).ruleset.rules.mechanics == deadly.ruleset.rules.mechanics
    )


def test_the_orders_printed_are_toml(cli, gate):
    output = cli("tactics", gate, "--effort", 0.02, "--seed", 1).output
    assert tomli.loads(output[output.index("[side.") :])["side"]["Heroes"]


def test_a_spread_has_each_side_plain_and_sharp(game):
    def contest(fight):
        tosses = []
        for fighter in fight.fighters:
            coin = fight.choose(fighter, "coin", ["fair", "bent"], "fair")
            tosses.append(fight.pick([0, 1, 1, 1] if coin == "bent" else [0, 1]))
        return "Us" if tosses == [1, 0] else "Them"

    encounter = game(contest)
    odds = spread(encounter, exact_odds(encounter), effort=0.02)
    assert {row.sharp: row.wins["Us"].p for row in odds.spread} == pytest.approx(
        {(): 1 / 4, ("Us",): 3 / 8, ("Them",): 1 / 8, ("Us", "Them"): 3 / 16}
    )
    assert "25.0%; 37.5% if Us fight well; 12.5% if Them fight well" in html_report(odds)


def test_plain_odds_point_to_the_spread(cli, gate):
    assert "--spread" in cli("odds", gate).output
    document = json.loads(cli("odds", gate, "--spread", "--effort", 0.01, "--json").stdout)
    assert [row["sharp"] for row in document["spread"]] == [
        [],
        ["Heroes"],
        ["Foes"],
        ["Heroes", "Foes"],
    ]
    assert "one encounter" in cli("odds", gate, gate, "--spread").output


def test_a_casters_menu_counts_as_work_for_each_one_on_the_field():
    def weighing(spells):
        fighters = [
            {"name": "Ada", "side": "A", "gurps": {"skill": 9, "hp": 99, "spells": spells}},
            {"name": "Orc", "side": "B", "gurps": {"skill": 9, "hp": 99}, "count": 3},
        ]
        encounter, driver = load_encounter({"fighter": fighters}, "gurps-4e"), WeighingDriver("1")
        finish(Fight(encounter.ruleset.rules, encounter.sheets, driver), rounds=1)
        return driver.weighing

    assert weighing([]) == 0
    assert weighing(["Fireball-14"]) == 15 + 5 * 4
