"""Whether fighters choose as a player or a GM would, and what a player is left to choose."""

from collections import Counter

import pytest

from fracas import Game, load_encounter
from fracas.engine.events import Acted

IN_ORDER = {"extends": "dnd-5e", "initiative": "basic.fixed_order"}


def deeds(heroes, foe, who, distance=30, count=1, seeds=4):
    """Count the actions of those whose names have `who` in them, over a few fights."""
    foes = {"from": foe, "side": "Foes", "count": count}
    encounter = load_encounter({"distance": distance, "fighter": [*heroes, foes]}, "dnd-5e")
    events = (event for seed in range(1, seeds + 1) for event in encounter.run(seed).events)
    return Counter(e.action.name for e in events if isinstance(e, Acted) and who in e.fighter.name)


def table(hero, foe="Ogre", distance=0, count=1, **keys):
    fighters = [
        {"from": hero, "name": "Hero", "side": "A", **keys},
        {"from": foe, "side": "B", "count": count},
    ]
    game = Game(load_encounter({"distance": distance, "fighter": fighters}, IN_ORDER), seed=1)
    game.automate("dice")
    return game


def test_a_lich_uses_its_whole_repertoire(party):
    done = deeds(party(11), "Lich", "Lich", seeds=8)
    assert {"paralyzing touch", "frightening gaze", "disrupt life", "power word kill"} <= {*done}


def test_a_vampire_grabs_in_order_to_bite(party):
    done = deeds(party(8), "Vampire", "Vampire")
    assert done["bite"] > (done["grab"] + done["unarmed strike"]) / 6


@pytest.mark.parametrize(("foe", "spent"), [("Adult Red Dragon", True), ("Ogre", False)])
def test_high_slots_are_spent_as_the_danger_warrants(party, foe, spent):
    wizard, *others = reversed(party(11))
    fighters = [wizard, *others, {"from": foe, "side": "Foes"}]
    fight = load_encounter({"distance": 60, "fighter": fighters}, IN_ORDER).run(1, rounds=1)
    slots = fight.fighter("Level 11 wizard").spent
    assert any(slots[f"level {n} slots"] for n in (5, 6)) == spent


def test_heroes_who_cannot_hurt_a_foe_help_or_keep_away(party):
    fighter, rogue = (deeds(party(3), "Werewolf", who) for who in ("fighter", "rogue"))
    assert fighter["help"]
    assert not fighter["action surge"]
    assert rogue["dodge"]
    assert not rogue["dash"]


def test_with_nobody_to_help_they_do_not_close():
    assert table("Level 5 fighter", "Tarrasque", 30).question.suggestion == "dodge"


@pytest.mark.parametrize("seed", range(4))
def test_an_area_leaves_the_turned_alone(seed):
    fighters = [
        {"from": "Level 3 cleric", "side": "A", "prefer": ["turn undead", "finish"]},
        {"from": "Level 3 wizard", "side": "A", "prefer": "burning hands"},
        {"from": "Zombie", "side": "B", "name": "Weak", "count": 4, "dnd": {"saves": {"wis": -20}}},
        {"from": "Zombie", "side": "B", "name": "Firm", "count": 2, "dnd": {"saves": {"wis": 20}}},
    ]
    fight = load_encounter({"fighter": fighters}, IN_ORDER).run(seed, rounds=1)
    assert [each.name for each in fight.fighters[2:] if each.harm] == ["Firm 1", "Firm 2"]


def test_powers_and_flight_are_still_offered_after_a_bonus_action():
    game = table("Level 5 fighter", powers=[{"name": "Zap", "damage": "1d6", "uses": 1}])
    game.enter("hurt Hero 20")
    game.answer("second wind")
    assert {"Zap", "flee"} <= {*game.question.names}
    game.answer("zap")
    assert game.question.names == ["action surge", "finish"]


@pytest.mark.parametrize(
    ("hero", "distance", "order", "action"),
    [
        ("Level 5 rogue", 30, "attack", "shortsword"),
        ("Thug", 0, "shoot", "heavy crossbow"),
        ("Level 5 wizard", 60, "shoot", "fire bolt"),
        ("Scout", 60, "advance", "dash"),
    ],
)
def test_the_standard_names_mean_the_best_of_their_kind(hero, distance, order, action):
    assert table(hero, distance=distance).question.suggestion != action
    assert table(hero, distance=distance, prefer=order).question.suggestion == action


@pytest.mark.parametrize("quick", [False, True])
def test_attack_can_be_typed_with_its_target(quick):
    game = table("Level 3 fighter", count=2)
    game.set_quick(quick)
    act = next(each for each in game.enter("attack Ogre 2") if isinstance(each, Acted))
    assert (act.action.name, act.target.name) == ("longsword", "Ogre 2")


def test_quick_turns_ask_before_an_action_surge_but_not_a_second_blade():
    fighter, rogue = table("Level 3 fighter"), table("Level 3 rogue")
    for game in (fighter, rogue):
        game.set_quick()
        game.answer("attack")
    assert (fighter.question.who, fighter.question.suggestion) == ("Hero", "action surge")
    assert not fighter.fight.fighter("Hero").spent["action surge"]
    assert rogue.question.who == "Ogre"


@pytest.mark.parametrize(("charmer", "other"), [(1, 2), (2, 1)])
def test_the_charmed_tell_their_charmer_from_others_of_its_kind(charmer, other):
    fighters = [{"from": "Guard", "side": "A"}, {"from": "Ogre", "side": "B", "count": 2}]
    fight = load_encounter({"fighter": fighters}, IN_ORDER).start(seed=1)
    guard = fight.fighters[0]
    guard.apply("charmed", source=fight.fighters[charmer])
    best = max(fight.offers(guard), key=lambda action: action.priority)
    assert (best.name, best.aim) == ("spear", (other,))


@pytest.mark.parametrize(
    ("stats", "is_cautioned"),
    [
        ({}, True),
        ({"spells": ["Cure Wounds"]}, True),
        ({"spells": ["Fire Bolt"]}, False),
        ({"actions": {"Club": {"to_hit": 2, "damage": "1d4 bludgeoning"}}}, False),
    ],
)
def test_a_creature_left_with_only_its_fists_brings_a_caution(stats, is_cautioned):
    bare = {"name": "Ada", "side": "A", "dnd": {"ac": 12, "hp": 9, **stats}}
    encounter = load_encounter({"fighter": [bare, {"from": "Guard", "side": "B"}]}, "dnd-5e")
    caution = "Ada fights without any actions (an Unarmed Strike stands in)."
    assert encounter.cautions == (caution,) * is_cautioned


def test_a_sheet_whose_attack_was_not_understood_has_a_caution_beside_the_odds(cli, tmp_path):
    (tmp_path / "a.csv").write_text("Name,AC,HP,Attack,Damage\nAda,15,20,+5,1d8+3\n")
    (tmp_path / "a.toml").write_text(
        'ruleset = "dnd-5e"\nroster = "a.csv"\n'
        'fighter = [{from = "Ada", side = "A"}, {from = "Guard", side = "B"}]'
    )
    result = cli("odds", "a.toml", "--method", "simulate", "--fights", 5)
    assert "Caution: Ada fights without any actions" in result.stdout
