"""The importer, on a monster of our own that is written in the SRD's manner."""

import json
import tomllib

import pytest

from fracas import InputError, import_roster, load_encounter

MONSTER = {
    "name": "Bog Drake",
    "size": "Large",
    "type": "dragon",
    "armor_class": [{"type": "natural", "value": 16}],
    "hit_points": 70,
    "speed": {"walk": "20 ft.", "fly": "50 ft."},
    **dict.fromkeys(("strength", "dexterity", "constitution"), 16),
    **dict.fromkeys(("intelligence", "wisdom", "charisma"), 8),
    "challenge_rating": 0.5,
    "proficiencies": [{"value": 0, "proficiency": {"index": "saving-throw-wis"}}],
    "damage_resistances": ["acid", "slashing from nonmagical weapons that aren't silvered"],
    "special_abilities": [
        {"name": "Pack Tactics", "desc": "As usual."},
        {"name": "Keen Smell", "desc": "As usual."},
        {"name": "Marsh Lights", "desc": "Travellers lose their way."},
    ],
    "actions": [
        {
            "name": "Multiattack",
            "desc": "Two snaps.",
            "actions": [{"action_name": "Snaps", "count": "2"}],
        },
        {
            "name": "Snap",
            "desc": "+6 to hit, reach 10 ft. Hit: 8 (1d10 + 3) piercing damage plus 2 (1d4) acid "
            "damage. Pass a DC 12 Strength saving throw or be knocked prone.",
        },
        {
            "name": "Belch",
            "desc": "A 30-foot cone. DC 13 Constitution saving throw; 14 (4d6) poison damage, or "
            "half as much.",
            "dc": {"success_type": "none"},
            "usage": {"type": "recharge on roll", "min_value": 5},
        },
    ],
}


@pytest.fixture
def file(tmp_path):
    def write(data):
        (tmp_path / "drake.json").write_text(data if isinstance(data, str) else json.dumps(data))
        return tmp_path / "drake.json"

    return write


def test_the_numbers_come_from_the_prose(file):
    roster = import_roster(file([MONSTER]))
    (drake,) = tomllib.loads(roster.toml)["fighter"]
    stats = drake["dnd"]
    assert (stats["ac"], stats["speed"], stats["saves"]) == (16, 50, {"wis": 0})
    assert (stats["resistances"], stats["traits"]) == (["acid", "nonsilvered"], ["pack tactics"])
    assert stats["multiattack"] == [["Snap", "Snap"]]
    assert stats["actions"] == {
        "Snap": {
            "to_hit": 6,
            "reach": 10,
            "damage": "1d10+3 piercing, 1d4 acid",
            "on_hit": {"save": "str", "dc": 12, "condition": ["prone"]},
        },
        "Belch": {
            "area": "30 cone",
            "save": "con",
            "dc": 13,
            "half": True,
            "damage": "4d6 poison",
            "recharge": 5,
        },
    }
    assert (drake["notes"], drake["unmodelled"]) == ("CR 1/2, large dragon", ["Marsh Lights"])
    assert roster.warnings == ()


def test_an_encounter_can_name_the_file(file):
    fighters = [{"from": str(file(MONSTER)), "side": "A"}, {"from": "Orc", "side": "B"}]
    assert load_encounter({"fighter": fighters}, "dnd-5e").run(1).outcome.winner == "A"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("{", "not JSON"),
        ([3], "entry 1 has no name"),
        ({"name": "Blob", "hit_points": 3}, "Blob lacks the key"),
        (MONSTER | {"actions": [7]}, "Bog Drake is not a monster"),
    ],
)
def test_another_shape_is_refused(file, data, message):
    with pytest.raises(InputError, match=message):
        import_roster(file(data))


BITE = "+6 to hit, reach 5 ft. Hit: 8 (1d10 + 3) piercing damage"
BLAST = "A 30-foot cone. DC 13 Constitution saving throw, or take 8 (1d10 + 3) piercing damage"


@pytest.mark.parametrize("start", [BITE, BLAST])
@pytest.mark.parametrize(
    "extra",
    [
        " plus 7 (2d6) radiant damage if the target is undead.",
        ", plus 7 (2d6) fire damage while it is raging.",
        ". If the target is prone, it takes an extra 7 (2d6) piercing damage.",
    ],
)
def test_damage_that_depends_on_something_is_left_out_with_a_caution(file, start, extra):
    monster = MONSTER | {"actions": [{"name": "Snap", "desc": start + extra}]}
    (drake,) = tomllib.loads(import_roster(file(monster)).toml)["fighter"]
    snap = drake["dnd"]["actions"]["Snap"]
    assert (snap["damage"], snap.get("on_hit")) == ("1d10+3 piercing", None)
    assert "the conditional part of Snap" in drake["unmodelled"]
