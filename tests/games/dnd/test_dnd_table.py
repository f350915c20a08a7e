"""What a GM types at the table, and is told."""

import pytest

from fracas import Game, InputError, load_encounter, narrate
from fracas.narration.standings import fighter_rows

IN_ORDER = {"extends": "dnd-5e", "initiative": "basic.fixed_order"}


def table(hero, foe, *lines):
    fighters = [
        {"name": "Isa", "from": hero, "side": "A"},
        {"name": "Bo", "from": "Guard", "side": "A"},
        {"name": "Foe", "from": foe, "side": "B"},
    ]
    game = Game(load_encounter({"fighter": fighters}, IN_ORDER), seed=1)
    for line in lines:
        game.enter(line)
    return game


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        (["set Isa advantage for 1 turn", "longsword"], "2d20kh1"),
        (["set Isa disadvantage", "longsword"], "2d20kl1"),
        (["longsword", "set Isa advantage"], "2d20kh1"),
        (["set Foe prone", "longsword", "set Isa disadvantage"], "1d20"),
        (["set Foe prone", "set Isa poisoned", "longsword", "set Isa advantage"], "1d20"),
        (["set Isa advantage", "clear Isa advantage", "longsword"], "1d20"),
        (["set Isa advantage", "shove"], "2d20kh1"),
    ],
)
def test_the_gm_gives_advantage(lines, dice):
    game = table("Level 1 fighter", "Ogre", *lines)
    assert str(game.question.dice) == dice
    assert str(Game.from_json(game.to_json()).question.dice) == dice


def test_the_gm_overrules_an_immunity():
    assert table("Guard", "Lich", "set Foe paralyzed").fight.fighter("Foe").has("paralyzed")


def test_a_troll_that_is_healed_wakes():
    troll = table("Guard", "Troll", "hurt Foe 84", "heal Foe 40").fight.fighter("Foe")
    assert (troll.health, list(troll.conditions)) == (40, ["prone"])


@pytest.mark.parametrize("line", ["set Isa stunned", "skip Isa"])
def test_a_ruling_ends_concentration_at_once(line):
    game = table("Level 1 cleric", "Ogre", "bless")
    while game.question.topic == "ally":
        game.enter("")
    assert game.fight.fighter("Bo").has("blessed")
    game.enter(line)
    assert not game.fight.fighter("Bo").has("blessed")


def test_a_stunned_grappler_lets_go():
    game = table("Guard", "Ogre", "set Foe incapacitated", "grapple")
    assert game.fight.fighter("Foe").has("grappled")
    game.enter("set Isa stunned")
    assert not game.fight.fighter("Foe").has("grappled")


def test_the_board_has_the_death_saves_and_the_log_the_recovery():
    game = table("Level 1 fighter", "Ogre", "hurt Bo 11", "hurt Bo 1")
    assert game.view()["fighters"][1]["summary"] == "down, death saves: 0 passed, 1 failed"
    assert fighter_rows(game.fight)[2][-1].endswith("0 passed, 1 failed")
    game.enter("heal Bo 1")
    assert "Bo is back in the fight" in narrate(game.fight)
    assert list(game.fight.fighter("Bo").conditions) == ["prone"]


def test_a_natural_one_is_only_a_miss():
    assert "fumble" not in narrate(table("Level 1 fighter", "Ogre", "longsword", "1").fight)


def test_the_gm_uses_a_spell():
    game = table("Guard", "Ogre", "auto dice", "use Fireball on Foe")
    assert "Dex save against Fireball" in narrate(game.fight)
    assert 4 <= game.fight.fighter("Foe").harm <= 48


def test_a_slip_in_a_damage_type_is_caught():
    with pytest.raises(InputError, match='did you mean "bludgeoning"'):
        table("Guard", "Skeleton", "hit Foe 2 bludgoning")


def test_a_stat_block_has_the_numbers():
    (block,) = table("Guard", "Ogre").stat_blocks("Foe")
    stats = block["stats"]["dnd"]
    assert stats["actions"][0] == "Greatclub (+6 to hit, 2d8+4 bludgeoning)"
    assert "legendary_actions" not in stats


@pytest.mark.parametrize("quick", [False, True])
def test_help_with_a_target_is_the_action_and_otherwise_the_command(quick):
    game = table("Level 1 fighter", "Orc")
    game.set_quick(quick)
    for rest in ("", "all", "undo", "xyzzy"):
        assert game.command_in(f"help {rest}", ["help"]) == ("help", rest)
    assert game.command_in("help Foe", ["help"]) == ("", "")
    assert "Isa" in (told := game.text(game.enter("help Foe")))
    assert "attacks" not in told
    assert game.question.who == "Bo"
