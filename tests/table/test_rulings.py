"""Rulings at the table. In the toy game everyone has 6 health, and a blow does 1d6."""

import json
import pickle
import re

import pytest
from attrs import frozen

from fracas import (
    Action,
    Game,
    HouseRule,
    InputError,
    Library,
    hookimpl,
    load_encounter,
)

BOLT = {"name": "firebolt", "damage": 3, "type": "fire", "uses": 1}
HIDE = {"name": "thick hide", "when": "always", "resists": {"cold": 0.5}}


@pytest.fixture
def game(toy):
    return toy("Ada/Heroes", "Bo/Heroes", "Orc/Foes/2")


def start(ruleset, *lines, ada=None, troll=None, **options):
    fighters = [
        {"name": "Ada", "side": "Heroes", "tier": "veteran", "powers": [BOLT]} | (ada or {}),
        {"name": "Troll", "side": "Foes", "tier": "regular", "powers": [HIDE]} | (troll or {}),
    ]
    return played(Game(load_encounter({"fighter": fighters}, ruleset), 1, **options), *lines)


def played(game, *lines):
    for line in lines:
        game.enter(line)
    return game


def harms(game):
    return [fighter.harm for fighter in game.fight.fighters]


def turns(game, count):
    """Have everyone wait, and return who was asked."""
    asked = []
    for _ in range(count):
        asked.append(game.question.who)
        game.answer("wait")
    return asked


def first_roll(game):
    while game.question.kind != "roll":
        game.answer("attack" if game.question.topic == "action" else "")
    return game


@pytest.mark.parametrize(
    ("line", "harm"),
    [
        ("hurt Heroes 2", [2, 2, 0, 0]),
        ("hurt Orc 3", [0, 0, 3, 3]),
        ("hurt orcs 2", [0, 0, 2, 2]),
        ("hurt all Orc 2", [0, 0, 2, 2]),
        ("hurt Ada,Orc 2, heroes 1", [1, 1, 0, 1]),
        ("hit everyone 2d1 + 1 fire", [3, 3, 3, 3]),
    ],
)
def test_who_is_a_fighter_a_group_a_side_or_several(game, line, harm):
    game.enter(line)
    assert harms(game) == harm
    game.undo()
    assert harms(game) == [0, 0, 0, 0]


def test_dice_are_rolled_once_for_all_and_told(game):
    told = game.text(game.enter("hurt Foes 1d4"))
    (amount,) = set(harms(game)[2:])
    assert f"The GM rolls 1d4 [{amount}] = {amount}" in told
    assert game.history()[-1]["label"] == f"Hurt Orc 1, Orc 2 by {amount}"
    assert "rolls" not in game.text(game.fight.events, hidden=game.foes)


def test_a_side_is_those_who_stand_but_healing_reaches_the_fallen(game):
    played(game, "hurt Bo 6", "hurt Heroes 1", "set Heroes cursed 2d1 for 3d1 rounds")
    assert harms(game)[:2] == [1, 6]
    assert game.fight.fighter("Ada").conditions["cursed"][:3] == (2, "full round", 3)
    played(game, "heal Heroes", "clear Heroes cursed")
    assert [(f.harm, f.out, f.conditions) for f in game.fight.fighters[:2]] == [(0, "", {})] * 2


def test_an_amount_is_no_part_of_a_name(toy):
    game = played(toy("Ada/Heroes", "Orc/Foes/12"), "hurt Orc 1 2", "mod Orc -2")
    assert game.fight.fighter("Orc 1").harm == 2
    assert all(orc.has("ruling") for orc in game.fight.fighters[1:])


def test_names_keep_their_meaning(toy):
    game = toy("Smith, John/Heroes", "Smith/Heroes", "Skip/Foes", "Foes Captain/Foes")
    played(game, "hurt Smith, John 1", "hurt Foes 2", "attack", "skip", "3")
    assert harms(game) == [1, 0, 3, 2]


def test_options_keep_their_meaning(toy, toy_library):
    @frozen
    class Words(HouseRule):
        @hookimpl
        def offer_actions(self, fight, fighter):
            hit = Action("hit", "{fighter} slaps {target}", target="foe")
            return [hit, Action("skip", "{fighter} hops"), Action("last use", "{fighter} is done")]

    library = toy_library(extra={"words": Words})
    game = toy("Ada/Heroes", "Orc/Foes/2", library=library, house_rules=["toy.words"])
    for line, says in [
        ("hit Orc 2", "Ada slaps Orc 2"),
        ("skip", "Ada hops"),
        ("use", "Ada is done"),
        ("hit Orc 2 3", "Orc 2 takes 3"),
        ("skip Orc 1", "Orc 1 loses a turn"),
    ]:
        assert says in game.text(game.enter(line))
        game.undo(2)


def test_a_hit_meets_armour_and_then_resistance():
    game = start("gurps-lite", "auto dice", troll={"gurps": {"dr": 3, "hp": 40, "st": 10}})
    armour = 3 + 2  # The tier wears leather.
    game.hit("Troll", 11)
    assert harms(game) == [0, 11 - armour]
    game.enter("hit Troll 11 Cold")
    assert harms(game) == [0, 6 + 3]


def test_temporary_health_goes_first(game):
    played(game, "temp Ada 4", "temp Ada 2", "hurt Ada 5")
    assert harms(game)[0] == 1


def test_a_mod_at_a_roll_changes_that_roll_alone(game):
    played(game, "attack Orc 1", "mod -4", "mod +1")
    assert game.view()["question"]["added"] == -3
    assert "1d6 [5] - 3 GM = 2" in game.text(game.answer("5"))
    played(game, "attack Orc 2", "5")
    assert harms(game) == [0, 0, 2, 5]


@pytest.mark.parametrize("line", ["mod -4", "mod Ada -4 attack"])
def test_a_penalty_lowers_the_level_of_a_check(line):
    game = first_roll(
        start("gurps-lite", "skip Troll", ada={"gurps": {"skill": 14, "weapon": "broadsword"}})
    )
    played(game, "hurt Troll 6", "1 1", line)  # A check of its own comes between.
    assert "against 10 (" in game.text(game.answer("5 6"))


@pytest.mark.parametrize("ruleset", Library.default().rulesets)
def test_a_mod_can_be_given_at_any_roll(ruleset):
    game, plain = start(ruleset), start(ruleset)
    for _ in range(25):
        if game.question and game.question.kind == "roll":
            asked = game.question.label
            played(game, "mod -3", "mod +3")
            assert game.question.label == asked
        if game.question:
            game.answer()
            plain.answer()
    assert harms(game) == harms(plain)


@pytest.mark.parametrize(
    ("ruleset", "stats", "says"),
    [("heroquest", {"rating": 15}, "Against 11,"), ("necromunda", {"weapon_skill": 9}, "skill 5")],
)
def test_a_mod_reaches_a_check_that_a_game_grades_itself(ruleset, stats, says):
    game = first_roll(start(ruleset, "skip Troll", ada={ruleset: stats}))
    assert says in game.text(played(game, "mod -4", "auto turn").fight.events)


def test_mods_add_up_run_out_and_are_cleared(game):
    played(game, "mod Ada -1 attack for 1 turn", "mod Ada -2 attack as fog", "mod Ada -3 defense")
    assert played(game, "attack Orc 1").question.bonus == -3
    game.answer("6")
    turns(game, 3)
    assert played(game, "attack Orc 1").question.bonus == -2
    assert played(game, "clear Ada fog").question.bonus == 0


def test_skipped_turns_are_lost(game):
    played(game, "skip Ada", "skip Orc 1", "skip Foes")
    assert turns(game, 8) == ["Bo", "Ada", "Bo", "Orc 2", "Ada", "Bo", "Orc 1", "Orc 2"]


@pytest.mark.parametrize(
    ("before", "line", "asked"),
    [
        (0, "order Orc 2 before Bo", "Ada, Orc 2, Bo, Orc 1, Ada, Orc 2"),
        (0, "order Ada after Foes", "Bo, Orc 1, Orc 2, Ada, Bo"),
        (0, "order Foes before Heroes", "Orc 1, Orc 2, Ada, Bo, Orc 1"),
        (1, "order Ada after Orc 1", "Bo, Orc 1, Orc 2, Bo, Orc 1, Ada"),
        (1, "order Orc 2 before Ada", "Orc 2, Bo, Orc 1, Orc 2, Ada"),
        (3, "order Orc 2 before Ada", "Orc 2, Orc 2, Ada"),
    ],
)
def test_everyone_has_one_turn_in_a_new_order(game, before, line, asked):
    turns(game, before)
    game.enter(line)
    assert ", ".join(turns(game, asked.count(",") + 1)) == asked


def test_a_turn_that_is_put_off_starts_only_once():
    rules = {"extends": "classic-d20", "initiative": "basic.sides"}
    game = start(rules, ada={"powers": ["regeneration"], "harm": 5})
    played(game, "order Ada after Troll", "wait")
    assert (game.question.who, harms(game)[0]) == ("Ada", 5 - 2)


def test_strike_ranks_can_be_overruled():
    for first, second in [("Ada", "Troll"), ("Troll", "Ada")]:
        game = start("runequest", f"order {first} before {second}", "attack", "attack")
        assert game.view()["order"][:2] == [[first], [second]]


def test_a_bag_has_no_order():
    with pytest.raises(InputError, match="no fixed order"):
        start("troika", "order Ada before Troll")


def test_a_stat_changes_from_here_on_and_is_undone_and_saved():
    game = start("troika", troll={"troika": {"skill": 7, "stamina": 10}})
    played(game, "hurt Troll 3", "stat Troll stamina=30", "stat Foes troika.skill = 9", "auto turn")
    data = json.loads(game.to_json())
    data["journal"][0] = {"do": "answer", "question": "no longer asked", "answer": ""}
    for each in (game, Game.from_json(game.to_json()), Game.from_json(json.dumps(data))):
        troll = each.fight.fighter("Troll")
        assert (troll.full_health, troll.sheet.stat("skill")) == (30, 9)
    game.undo(3)
    troll = game.fight.fighter("Troll")
    assert (troll.health, troll.sheet.stat("skill")) == (7, 7)
    game.set_stats("Troll", {"stamina": 3})
    assert game.fight.outcome.winner == "Heroes"


@pytest.mark.parametrize("later", [[], ["wait"]])
@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_odds_count_a_changed_stat(method, later):
    """One blow fells either. Ada first hits on a 20 alone, and then on anything but a 1."""
    frail = {"basic": {"hp": 1, "defence": 10, "attack": 0}, "powers": []}
    rules = {"extends": "classic-d20", "initiative": "basic.sides"}
    game = start(rules, "stat Ada attack=-30", ada=frail, troll=frail)
    before = game.odds(method=method, fights=200, seed=1).wins["Heroes"].p
    played(game, "stat Ada attack=30 defence=50", *later)
    for_a_worker, _ = pickle.loads(pickle.dumps((game.position()[0], game.opening())))
    assert for_a_worker.sheets[0].stat("attack") == 30
    assert for_a_worker.with_orders({}).sheets[0].stat("attack") == 30
    assert before < 0.5 < 0.85 < game.odds(method=method, fights=200, seed=1).wins["Heroes"].p


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        ([], 1 / 6 * 1 / 6),
        (["mod -1"], 2 / 6 * 1 / 6),
        (["mod Orc +1 attack"], 1 / 6 * 2 / 6),
        (["temp Orc 2"], 3 / 6 * 1 / 6),
        (["skip Orc"], 0),
    ],
)
def test_odds_count_rulings_at_the_pending_roll(toy, lines, chance):
    """The Orc wins in the first round if Ada rolls under 2, and he then rolls 6."""
    game = played(toy("Ada/Heroes", "Orc/Foes"), "hurt Orc 4", "attack", *lines)
    assert game.odds(method="exact", rounds=1).wins["Foes"].p == pytest.approx(chance)


def test_a_power_is_used_by_its_owner_or_at_no_cost():
    rules = {"extends": "classic-d20", "initiative": "basic.sides"}
    game = start(rules, "stat Troll hp=40", "use firebolt", "use fire on Troll")
    assert (harms(game), game.stat_blocks("Ada")[0]["powers"][0]["uses_left"]) == ([0, 6], 1)
    played(game, "firebolt on Troll", "wait")
    assert (harms(game), game.stat_blocks("Ada")[0]["powers"][0]["uses_left"]) == ([0, 9], 0)
    with pytest.raises(InputError, match="no uses left"):
        game.enter("firebolt")


def test_the_gms_drain_heals_nobody(game):
    game.use({"name": "drain", "target": "foe", "damage": 2, "heal": 2}, "Ada")
    assert harms(game) == [2, 0, 0, 0]


def test_a_stat_block_keeps_secrets_from_players():
    game = start(
        "troika", "mod Troll -2 attack for 2 rounds as fog", troll={"troika": {"skill": 77}}
    )
    (block,) = game.stat_blocks("Foes")
    assert block["stats"]["troika"]["skill"] == 77
    assert block["effects"] == [
        {"name": "fog", "value": 1, "summary": "-2 to attack", "lasts": "for 2 rounds"}
    ]
    game.enter("stat Troll skill=78")
    shown = json.dumps(game.stat_blocks("Troll", hidden=game.foes))
    shown += game.text(game.fight.events, hidden=game.foes)
    shown += str(game.completions("use ", hidden=game.foes))
    assert "fog" in shown
    assert not [secret for secret in ("77", "78", "thick", "-2") if secret in shown]
    with pytest.raises(InputError, match="unknown fighter"):
        start("troika", troll={"arrives": 3}).stat_blocks("Troll", hidden=["Foes"])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hit Ada", "hit WHO AMOUNT"),
        ("hit Orc 2 fire", '"hit all Orc 2 fire"'),
        ("hit Ada 0", "from 1"),
        ("hurt Ada, Zed 3", 'unknown fighter "Zed"'),
        ("hurt Ada,", "name a fighter"),
        ("hurt Ada 2d6x", "2d6x"),
        ("mod -4", "no roll is being asked for"),
        ("mod -4 attack", "say whose"),
        ("mod Ada 0", "changes nothing"),
        ("mod Ada -2 luck", "unknown kind of roll"),
        ("mod Ada -2 for 0 turns", "from 1"),
        ("skip Ada -1", "from 1"),
        ("stat Ada skill", "KEY=VALUE"),
        ("stat Ada count=3", "unknown stat"),
        ("use wish on Ada", "unknown power"),
        ("use poison", "say on whom"),
        ("order Ada before Ada", "whom else"),
        ("order Ada", r"before\|after"),
        ("kill Heroes", "one fighter"),
    ],
)
def test_bad_rulings_say_why_and_change_nothing(game, seen, line, says):
    before = seen(game), game.to_json()
    with pytest.raises(InputError, match=says):
        game.enter(line)
    assert (seen(game), game.to_json()) == before


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("hit her", "Heroes"),
        ("hit Ada, B", "Bo"),
        ("mod Ada -2 def", "defence"),
        ("use bre", "breath"),
        ("use breath on F", "Foes"),
        ("order Ada af", "after"),
    ],
)
def test_completion(game, typed, word):
    assert [each for _, each in game.completions(typed)] == [word]


def test_the_terminal_shows_blocks_and_the_order(cli):
    typed = "auto dice\norder Ada before everyone\norder\nmod Ada -2 as fog\nshow Ada\n"
    shown = cli("play", "ambush", "-r", "gurps-lite", "--seed", 1, input=typed).stdout
    assert "1  Ada  (now)" in shown
    assert "Effect    fog: -2 to all rolls" in shown


def test_a_changed_stat_leaves_earlier_lines_as_they_were_told():
    game = start("troika", troll={"troika": {"skill": 7, "stamina": 10}})
    played(game, "hurt Troll 3", "heal Troll 1", "stat Troll stamina=30", "hurt Troll 1")
    played(game, "stat Troll stamina=20", "hurt Troll 1")
    for each in (game, Game.from_json(game.to_json())):
        left = re.findall(r"(\d+ of \d+) Stamina", each.text(each.fight.events))
        assert left == ["7 of 10", "8 of 10", "27 of 30", "16 of 20"]
