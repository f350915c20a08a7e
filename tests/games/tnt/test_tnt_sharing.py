import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas.testing import ScriptError
from fracas_tnt.sharing import Bearers, best_armour, safest

# Three bare hands roll 3, and the ogre 5 + 18: the party loses by 20.
DICE = [1, 1, 1, 1, 2, 2]
OGRE = {"Ogre": {"mr": 36}}


def party(**orders):
    return {
        "Mage": {"con": 12, "type": "wizard", **orders},
        "Knight": {"con": 10, "armour": 8},
        "Thief": {"con": 9, "armour": 2},
    }


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("evenly", [6, 0, 7 - 2]),
        ("best armour", [0, 9, 3 - 2]),
        ("safest", [5, 3, 2]),
    ],
)
def test_each_way_of_sharing_as_a_rule_a_choice_and_a_tactic(bout, harm, way, expected):
    ruled = bout(party(), OGRE, sharing=way)
    ruled.round(dice=DICE)
    chosen = bout(party(), OGRE)
    chosen.round(dice=DICE, choices={"sharing": way})
    ordered = bout(party(prefer=[way]), OGRE)
    ordered.round(dice=DICE)
    assert harm(ruled)[:3] == harm(chosen)[:3] == harm(ordered)[:3] == expected


def test_by_hand_the_last_takes_the_rest_unasked(bout, harm):
    fight = bout(party(), OGRE)
    fight.round(dice=DICE, choices={"sharing": "by hand", "share": [1, 15]})
    assert harm(fight)[:3] == [1, 15 - 8, 4 - 2]


def test_by_hand_nobody_takes_more_than_would_kill_them(bout):
    with pytest.raises(ScriptError, match="cannot choose 13"):
        bout(party(), OGRE).round(dice=DICE, choices={"sharing": "by hand", "share": [13]})


def test_a_doomed_side_is_not_asked(bout):
    fight = bout({"Ada": {"con": 2, "count": 3}}, OGRE)
    with pytest.raises(ScriptError, match="left over"):
        fight.round(dice=DICE, choices={"sharing": "evenly"})


def test_spite_spares_someone_on_their_last_point(bout, harm):
    fight = bout({"Ada": {"con": 1, "adds": 30}, "Bo": {"con": 9}}, {"Orc": {"mr": 20}})
    fight.round(dice=[1, 1, 6, 6])
    assert harm(fight)[:2] == [0, 2]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from([safest, best_armour]),
    st.integers(0, 120),
    st.lists(st.tuples(st.integers(0, 12), st.integers(1, 20)), min_size=1, max_size=5),
)
def test_every_hit_is_shared_and_nobody_falls_needlessly(way, hits, sheets):
    armours, healths = map(list, zip(*sheets, strict=True))
    shares = way(hits, Bearers([None] * len(sheets), armours, healths)).shares()
    fallen = sum(share >= sum(sheet) for share, sheet in zip(shares, sheets, strict=True))
    bearable = sum(armour + health - 1 for armour, health in sheets)
    assert sum(shares) == hits
    assert min(shares) >= 0
    assert fallen == min(len(sheets), max(0, hits - bearable))


def test_hits_are_credited_in_proportion_to_average_rolls(bout):
    delvers = {
        "Ada": {"con": 9, "adds": 47},  # 50.5 on average
        "Bo": {"con": 9, "adds": 147},  # 150.5
        "Cy": {"con": 9, "prefer": ["wait"]},
    }
    fight = bout(delvers, {"Post": {"con": 50_000, "prefer": ["wait"]}})
    for throw in range(100):
        fight.round(dice=[throw % 5 + 1, throw % 3 + 1])
    shares = [fight[name].dealt / fight["Post"].harm for name in delvers]
    assert shares == pytest.approx([1 / 4, 3 / 4, 0], abs=0.05)
