"""The published spells. Ada casts, with 12 FP unless a test says otherwise."""

import pytest

from fracas import InputError, load_encounter
from fracas.testing import check_ruleset

HIT, FAIL, PASS = 9, 16, 7


def mage(*spells, **stats):
    aim = {"projectile": 14, "beam": 13}
    return {"spells": list(spells), "fp": 12, "magery": 3, "innate_attack": aim} | stats


def spent(bout):
    return bout["Ada"].spent["fatigue"]


@pytest.mark.parametrize(("skill", "cost"), [(14, 3), (15, 2), (20, 1), (25, 0)])
def test_high_skill_cuts_the_cost(fourth, skill, cost):
    bout = fourth(mage(f"Fireball-{skill}"), distance=10)
    bout.play(HIT, action="fireball", spell_level="3")
    assert spent(bout) == cost


@pytest.mark.parametrize(("roll", "cost", "held"), [(3, 0, 3), (15, 1, 0), (18, 3, 0)])
def test_a_critical_is_free_a_failure_costs_1_and_a_fumble_all(fourth, roll, cost, held):
    bout = fourth(mage("Fireball-14"), distance=10)
    bout.play(roll, action="fireball", spell_level="3")
    assert (spent(bout), bout["Ada"].has("spell in hand")) == (cost, held)


def test_a_missile_is_cast_enlarged_and_thrown_with_innate_attack(fourth):
    bout = fourth(mage("Fireball-15"), {"dr": 2, "hp": 40}, distance=10)
    bout.play(HIT, action="fireball", spell_level="3")
    assert bout.needs == [15]
    bout.wait()
    bout.play(action="enlarge", spell_level="2")
    bout.wait()
    bout.play(HIT, FAIL, [1, 2, 3, 4, 5], action="hurl")
    assert (bout.needs[0], bout["Bob"].harm, spent(bout)) == (14 - 4, 15 - 2, 5 - 1)


def test_a_missile_grows_for_three_seconds_at_most(fourth):
    bout = fourth(mage("Fireball-15", magery=1), distance=10)
    bout.play(HIT, action="fireball")
    for _ in range(2):
        bout.wait()
        bout.play(action="enlarge")
    assert "enlarge" not in bout.offered("Ada")


def test_an_explosion_does_a_third_to_others_at_the_spot(fourth):
    bout = fourth(mage("Explosive Fireball-14"), foe={}, distance=10)
    bout.play(HIT, action="explosive fireball", spell_level="2")
    for _ in range(2):
        bout.wait()
    bout.play(HIT, FAIL, [4, 5], action="hurl", target="Bob")
    assert [bout[name].harm for name in ("Bob", "Dee", "Ada")] == [9, 3, 0]


def test_a_jet_is_cast_and_strikes_in_one_turn_as_far_as_its_level(fourth):
    assert "flame jet" not in fourth(mage("Flame Jet-14"), distance=4).offered("Ada")
    bout = fourth(mage("Flame Jet-14"), distance=2)
    bout.play(HIT, HIT, FAIL, [3, 4], action="flame jet", spell_level="2")
    assert (bout.needs[:2], bout["Bob"].harm) == ([14, 13], 7)


def test_a_touch_that_misses_is_kept_and_deathtouch_ignores_armour(fourth):
    bout = fourth(mage("Deathtouch-14"), {"dr": 9})
    bout.play(HIT, action="deathtouch", spell_level="1")
    bout.wait()
    bout.play(14)
    bout.wait()
    bout.play(HIT, FAIL, [5])
    assert (bout["Bob"].harm, bout["Ada"].has("spell in hand")) == (5, 0)


def test_an_area_spell_takes_the_range_penalty_and_costs_double_for_a_crowd(fourth):
    bout = fourth(mage("Create Fire-14"), foe={"dr": 1}, distance=3)
    bout.play(HIT, [5], action="create fire", target="Bob")
    assert (bout.needs, spent(bout), bout["Bob"].harm, bout["Dee"].harm) == ([11], 4, 4, 3)


def test_the_badly_hurt_are_healed_unprompted_and_a_repeat_is_at_minus_3(fourth):
    bout = fourth(mage("Major Healing-14"), ally={"harm": 19})
    for needs, harm in ((14, 11), (11, 3)):
        bout.play(HIT)
        assert (bout.needs, bout["Cy"].harm) == ([needs], harm)
        bout.wait()
        bout.wait()
    bout.play(FAIL)
    assert bout.labels == ["club"]


def test_healing_oneself_is_at_a_penalty_of_the_injury(fourth):
    bout = fourth(mage("Minor Healing-14", harm=4))
    bout.play(HIT, action="minor healing")
    assert (bout.needs, bout["Ada"].harm) == ([10], 1)


def test_a_boon_is_cast_before_the_foe_arrives_counts_once_and_hinders_later_spells(fourth):
    bout = fourth(mage("Shield-14", "Fireball-5"), {"weapon": "bow", "skill": 18}, distance=20)
    bout.play(HIT)
    bout.play(HIT, PASS, action="shoot")
    assert (spent(bout), bout.needs[1]) == (4, 8 + 2)
    bout.play(12, action="fireball")
    assert bout.needs == [5 - 1]


@pytest.mark.parametrize(("skill", "seconds"), [(9, 6), (14, 3), (20, 2), (25, 1)])
def test_skill_changes_the_time_and_what_is_begun_is_finished(fourth, skill, seconds):
    bout = fourth(mage(f"Sleep-{skill}"))
    for second in range(seconds - 1):
        bout.play(**({} if second else {"action": "sleep"}))
        bout.wait()
    bout.play(17, **({} if seconds > 1 else {"action": "sleep"}))
    assert bout.labels == ["sleep"]


@pytest.mark.parametrize(
    ("skill", "bob", "roll", "stunned"),
    [
        (14, {}, 6, True),  # By 5 against by 4.
        (14, {}, 5, False),  # A tie.
        (19, {}, 3, False),  # Skill counts as 16: by 7 against by 7.
        (14, {"magic_resistance": 1}, 7, False),  # By 4 against by 4.
    ],
)
def test_resistance_is_a_quick_contest_under_the_rule_of_16(fourth, skill, bob, roll, stunned):
    bout = fourth(mage(f"Stun-{skill}"), bob)
    bout.play(HIT, roll, action="stun")
    assert bool(bout["Bob"].has("stunned")) is stunned


def test_a_big_subject_costs_more(fourth):
    bout = fourth(mage("Stun-14"), {"sm": 2})
    bout.play(HIT, FAIL, action="stun")
    assert spent(bout) == 2 * 3


def test_a_wound_while_casting_calls_for_will_less_3(fourth):
    bout = fourth(mage("Sleep-14", will=13))
    bout.play(action="sleep")
    bout.play(HIT, FAIL, [1], 11)
    assert (bout.needs[-1], bout["Ada"].has("casting")) == (10, 0)


def test_a_caster_left_alone_keeps_a_third_of_their_fp(fourth):
    bout = fourth(mage("Fireball-14", fp=6, magery=6, skill=6), distance=10)
    bout.play(HIT)
    assert spent(bout) == 4


def test_an_order_to_heal_waits_for_a_wound(fourth):
    bout = fourth(mage("Minor Healing-14", prefer=["minor healing"]))
    bout.play(FAIL)
    assert bout.labels == ["club"]


def encounter(*spells, **ruleset):
    fighters = [
        {"name": "Ada", "side": "Left", "tier": "regular", "gurps": mage(*spells)},
        {"name": "Cy", "side": "Left", "tier": "veteran"},
        {"name": "Orc", "side": "Right", "tier": "veteran", "count": 2},
    ]
    return {"fighter": fighters, "distance": 12, "ruleset": {"extends": "gurps-4e", **ruleset}}


def test_a_spell_with_no_rule_is_a_caution_until_a_row_gives_it_one():
    spells = ("Hex-14", "Light-12", "Armour-12")
    assert load_encounter(encounter(*spells)).cautions == ("Ada fights without Hex.",)
    rows = {"gurps": {"grimoire": {"hex": {"power": {"modifiers": {"all": -1}}}}}}
    assert not load_encounter(encounter(*spells, tables=rows)).cautions


def test_a_slip_in_a_spells_name_is_pointed_out():
    assert 'did you mean "fireball"' in str(load_encounter(encounter("Firebal-14")).warnings)


@pytest.mark.parametrize("row", [{}, {"kind": "missile"}, {"kind": "jet", "damage": "sw cut"}])
def test_a_row_that_cannot_work_is_refused(row):
    with pytest.raises(InputError, match="hex"):
        load_encounter(encounter(tables={"gurps": {"grimoire": {"hex": row}}}))


def test_casters_replay_and_resume():
    spells = ("Lightning-15", "Major Healing-15", "Shield-15", "Sleep-15", "Flame Jet-15")
    check_ruleset("gurps-4e", encounter(*spells), small=None)


def test_two_rulesets_keep_their_own_spells_of_one_name():
    def harm(amount):
        rows = {"gurps": {"grimoire": {"hex": {"power": {"damage": amount}}}}}
        ruleset = load_encounter(encounter("Hex-14", tables=rows)).ruleset
        return ruleset.rules.attack.spell_powers(ruleset.rules.tables)["hex"].damage.mean

    assert [harm(2), harm(5)] == [2, 5]
