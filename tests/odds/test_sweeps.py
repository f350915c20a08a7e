"""Varying the rules, and two things at once."""

import json
import re

import pytest

from fracas import InputError, balance, exact_odds, html_report, load_encounter, sweep


def weapons(**rows):
    return {"tables": {"troika": {"weapons": rows}}}


@pytest.mark.parametrize(
    ("path", "value", "written"),
    [
        ("rolling.dice", "2d7", {"rolling": {"dice": "2d7"}}),
        ("Attack.Defender_closes", False, {"attack": {"defender_closes": False}}),
        ("basic.deadly.times", 3, {"house_rules": [{"use": "basic.deadly", "times": 3}]}),
        (
            "tables.troika.weapons.sword.damage.7",
            30,
            {"tables": {"troika": {"weapons": {"sword": {"damage": [4, 6, 6, 6, 6, 8, 30]}}}}},
        ),
        (
            "tables.troika.weapons.broadsword.damage.4",
            12,
            weapons(broadsword={"like": "sword", "damage": [4, 6, 6, 12, 6, 8, 10]}),
        ),
    ],
)
def test_varying_the_rules_is_as_writing_them(path, value, written):
    base = {"extends": "troika", "house_rules": ["basic.deadly"]}
    varied = load_encounter("ambush", base).vary(path, value)
    wanted = load_encounter("ambush", base | written)
    assert varied.ruleset.data == wanted.ruleset.data
    assert [s.profiles for s in varied.sheets] == [s.profiles for s in wanted.sheets]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("attack.free_mve", 'did you mean "free_move"'),
        ("attack.use", "unknown key"),
        ("tables.troika.weapons.sword.damage.8", "from 1 to 7"),
        ("rolling.dice.sides", 'unknown key "sides"; what comes before it is the one value'),
        ("basic.deadly.times", "add --house-rule basic.deadly"),
        ("house_rules.basic.deadly.times", "add --house-rule basic.deadly"),
        ("basic.dedly.times", 'did you mean "basic.deadly"'),
        ("tables.troika.weapons.broadsword.damge.4", 'did you mean "damage"'),
    ],
)
def test_what_the_rules_lack_is_refused(path, message):
    with pytest.raises(InputError, match=message):
        load_encounter("ambush").vary(path, 1)


def test_a_row_is_varied_through_any_number_of_likenesses():
    rows = {"sabre": "broadsword", "cutlass": {"like": "sabre"}}
    base = load_encounter("ambush", {"extends": "troika", **weapons(**rows)})
    varied = base.vary("tables.troika.weapons.cutlass.damage.1", 1).ruleset.data
    found = varied["tables"]["troika"]["weapons"]
    assert found["cutlass"]["damage"] == [1, 6, 6, 6, 6, 8, 10]
    assert (found["sabre"], found["sword"]["damage"][0]) == ("broadsword", 4)


def test_a_house_rule_with_no_option_named_lists_them():
    with pytest.raises(InputError, match="name one of its options: times"):
        load_encounter("ambush", house_rules=["basic.deadly"]).vary("basic.deadly", 1)


@pytest.mark.parametrize(
    ("path", "values"), [("Orc.count", [2, 1, 0]), ("Orc.die", ["d6", "big"]), ("Orc.hp", [1, -3])]
)
def test_a_value_that_is_refused_is_named(duel, path, values):
    with pytest.raises(InputError, match=f"with {path} = {values[-1]}, "):
        balance(duel(("d6", 1), ("d6", 1)), path, values)


@pytest.mark.parametrize("settings", [{}, {"method": "simulate", "within": 0.04, "seed": 1}])
def test_values_that_change_nothing_are_said_to(duel, settings):
    # With one hit point each, nobody is ever hurt and still able to flee.
    (note,) = balance(duel(("d6", 1), ("d6", 1)), "Ada.flee_below", [0, 1], **settings).notes
    assert note.startswith("Varying Ada.flee_below changes nothing here")


def test_equal_chances_in_longer_fights_are_a_change(duel):
    # A d2 + 9 always beats a d2.
    (note,) = balance(duel(("d2+9", 1), ("d2", 1)), "Orc.hp", [1, 50]).notes
    assert note.endswith("try a wider range.")


def test_a_grid_says_so_if_its_rows_are_all_alike(duel):
    grid = sweep(duel(("d6", 1), ("d6", 1)), {"Ada.flee_below": [0, 1], "Orc.hp": [1, 2]})
    assert html_report(grid).count("changes nothing here") == 1
    assert "Varying Ada.flee_below" in grid.rows[0].notes[-1]


@pytest.mark.parametrize(("target", "palest"), [(0.5, 0), (0.25, 1), (0, None), (1, None)])
def test_a_heat_map_is_palest_at_the_target_and_has_a_key(duel, target, palest):
    # Ada wins a half of these fights against 1 hit point, and a quarter against 2.
    vary = {"Ada.hp": [1], "Orc.hp": [1, 2]}
    page = html_report(sweep(duel(("d2", 1), ("d2", 1)), vary, target=target))
    (pale,) = re.findall(rf'background:(#\w+)"></i>{100 * target:g}%, the target', page)
    cells = re.findall(r'clip-path="[^"]*" style="fill: (#\w+)', page)
    assert [cell == pale for cell in cells] == [palest == 0, palest == 1]


@pytest.mark.parametrize(("path", "values"), [("Ada.hp", [1, 2]), ("Ada.die", ["d4", "d8"])])
def test_only_numbers_are_joined_by_a_line(duel, path, values):
    page = html_report(balance(duel(("d6", 1), ("d6", 1)), path, values))
    assert ("stroke-width: 2.2" in page) == (path == "Ada.hp")


def test_a_fighter_with_a_slot_s_name_is_still_meant():
    fighters = [{"name": name, "side": name, "tier": "novice"} for name in ("Attack", "Orc")]
    varied = load_encounter({"fighter": fighters}, "troika").vary("attack.count", 2)
    assert len(varied.sheets) == 3


def test_each_cell_of_a_grid_is_that_fight(duel):
    grid = sweep(duel(("d8", 4), ("d6", 4)), {"Ada.die": ["d4", "d10"], "Orc.hp": [1, 2, 3]})
    for die, row in zip(grid.values, grid.rows, strict=True):
        for point in row.curve:
            assert point.wins == exact_odds(duel((die, 4), ("d6", point.value))).wins
    assert html_report(grid).count("<svg") == 1


def test_vary_twice_gives_a_grid_and_no_more(cli):
    flags = ["balance", "ambush", "-r", "die-duel", "--fights", 10, "--method", "simulate"]
    two = "--vary", "Goblin.count=1,2", "--vary", "Chief.hp=5,6,7"
    rows = json.loads(cli(*flags, *two, "--json").stdout)["rows"]
    assert [len(row["curve"]) for row in rows] == [3, 3]
    assert "twice for a grid" in cli(*flags, *two, "--vary", "distance=1").output
    assert "two different" in cli(*flags, *two[:2], "--vary", "Goblin.count=3").output
