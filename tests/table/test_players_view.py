import json
import re
from pathlib import Path

import pytest

from fracas import Dice, Game, Library, Secret, load_encounter, narrate
from fracas.engine.events import Noted, Rolled


@pytest.mark.parametrize(
    ("template", "told"),
    [
        ("{ada} wins, {ours} to {theirs}", "Ada wins, ? to ?"),
        ("{ada} schlägt {orc} um {n}", "Ada schlägt Orc um ?"),
        ("{ada} poisons {orc} for {n} rounds", "Ada poisons Orc for ? rounds"),
        ("{orc} has skill {n}", ""),
        ("Total for {foes}: {theirs}", ""),
        ("Against {n}, that is a success", ""),
        ("Total for {party}: {n}", "Total for Heroes: 7"),
        ("{ada} has skill {n}", "Ada has skill 7"),
    ],
)
def test_an_unmarked_note_after_a_foes_roll(toy, template, told):
    game = toy("Ada/Heroes", "Orc/Orcs")
    ada, orc = game.fight.fighters
    ours, theirs = (game.fight.roll(Dice.parse(dice), ada) for dice in ("15", "11"))
    everything = {"ada": ada, "orc": orc, "ours": ours, "theirs": theirs}
    everything |= {"n": 7, "party": "Heroes", "foes": "Orcs"}
    values = {key: everything[key] for key in re.findall(r"{(\w+)}", template)}
    events = [Rolled(orc, "attack", theirs, {}), Noted(template, values)]
    assert game.text(events, hidden=game.foes).strip() == told


@pytest.mark.parametrize("ruleset", ["troika", "aff"])
def test_no_opposed_total_gives_a_foes_skill_away(ruleset):
    fighters = [
        {"name": "Ada", "side": "Heroes", ruleset: {"skill": 8, "stamina": 40}},
        {"name": "Orc", "side": "Orcs", ruleset: {"skill": 700, "stamina": 9}},
    ]
    game = Game(load_encounter({"fighter": fighters}, ruleset), seed=1)
    events = game.finish()
    assert re.search(r"7\d\d to \d", game.text(events))
    assert not re.search(r"7\d\d|\?", game.text(events, hidden=game.foes))


@pytest.mark.parametrize(
    ("owners", "instead", "told"),
    [
        (["Orcs"], "{who} wins", "Ada wins"),
        (["Heroes", "Orcs"], "", ""),
        (["Heroes"], "{who} wins", "Ada wins by 7"),
        ([], "", "Ada wins by 7"),
    ],
)
def test_a_marked_note(toy, owners, instead, told):
    game = toy("Ada/Heroes", "Orc/Orcs")
    ada, orc = game.fight.fighters
    game.fight.note("{who} wins by {n}", Secret(*owners, instead=instead), who=ada, n=7, foe=orc)
    note = game.fight.events[-1:]
    assert game.text(note).strip() == "Ada wins by 7"
    assert game.text(note, hidden=["Orcs"]).strip() == told
    assert ("7" in json.dumps(game.data(note, hidden=["Orcs"]))) == ("7" in told)


@pytest.mark.parametrize(
    ("ruleset", "ogre"),
    [
        ("troika", {"troika": {"skill": 7000, "stamina": 7000}}),
        ("aff", {"aff": {"skill": 7000, "stamina": 7000}}),
        ("classic-d20", {"basic": {"hp": 7000, "defence": 7000, "attack": 7000}}),
    ],
)
def test_data_for_players_holds_no_foes_number(ruleset, ogre):
    fighters = [
        {"name": "Ada", "side": "Heroes", "tier": "elite", "count": 2},
        {"name": "Ogre", "side": "Ogres", **ogre},
    ]
    game = Game(load_encounter({"fighter": fighters}, ruleset), seed=1)
    events = game.hurt("Ogre", 5) + game.heal("Ogre", 1) + game.finish(rounds=4)
    assert re.search(r"\d{4}", json.dumps(game.data(events)))
    assert not re.search(r"\d{4}", json.dumps(game.data(events, hidden=game.foes)))


@pytest.mark.parametrize("ruleset", Library.default().rulesets)
def test_the_bundled_rules_mark_their_secrets(ruleset):
    game = Game(load_encounter("ambush", ruleset), seed=1)
    events = game.finish(rounds=5)
    assert "?" not in game.text(events, hidden=game.foes)


def test_no_word_of_a_foe_who_has_yet_to_arrive(cli):
    Path("crypt.toml").write_text("""
        ruleset = "classic-d20"
        fighter = [
            { name = "Ada", side = "Heroes", basic = { hp = 90, defence = 10 } },
            { name = "Vampire", side = "Vampires", arrives = 3, basic = { hp = 50, defence = 10 } },
            { name = "Orc", side = "Orcs", basic = { hp = 90, defence = 10 } },
        ]""")
    game = Game(load_encounter("crypt.toml"), 1, auto=["Orcs"])
    for line in ("hurt Vampire 2", "set Vampire invisible", "move Vampire 3", "auto round"):
        game.enter(line)
    events, hidden = game.fight.events, {"hidden": game.foes}
    shown = [game.view(**hidden), game.data(events, **hidden), game.markdown(**hidden)]
    assert "Vampire" not in str([*shown, game.completions("hurt ", **hidden)])
    assert "Vampire takes 2" in game.text(events)

    typed = "status\nauto round\nauto round\nstatus\n"
    printed = cli("play", "crypt.toml", "--players", "--seed", 1, input=typed).stdout
    assert printed.index("Round 3") < printed.index("Vampire")


@pytest.mark.parametrize("name", ["\x1b[31mAda", "A\u202eda", "@everyone", "<!channel>", "<@123>"])
def test_a_name_stays_text_in_a_chat(name):
    fighters = [
        {"name": name, "side": "A", "tier": "elite"},
        {"name": "B", "side": "B", "tier": "novice"},
    ]
    game = Game(load_encounter({"fighter": fighters}, "troika"), 1)
    events = game.finish()
    for text in (game.text(events), game.text(events, limit=300), narrate(game.fight)):
        assert "B " in text
        assert name not in text
    assert len(game.text(events, limit=300)) <= 300


def test_what_is_done_to_or_by_a_hidden_foe_has_a_heading_of_its_own(toy):
    game = toy("Ada/Heroes", "Bo/Heroes", "Orc/Orcs", "Imp/Orcs")
    turns = ("attack Orc", "1", "attack Imp", "2", "attack Ada", "1", "attack Bo", "3")
    for line in ("hide Imp", *turns):
        game.enter(line)
    expected = [
        *("Round 1", "Ada attacks Orc", "Ada, attack: 1d6 [1]", "Orc takes 1"),
        *("Bo attacks someone", "Bo, attack: 1d6 [2]"),
        *("Orc attacks Ada", "Ada takes 1: 5 of 6 HP left"),
        *("Someone unseen acts", "Bo takes 3: 3 of 6 HP left", "Round 2"),
    ]
    for tell in (game.lines, game.data):
        told = tell(game.fight.events, hidden=game.foes)
        assert [each["text"] for each in told] == expected
        assert "Imp" not in json.dumps(told)
    saved = json.loads(game.to_json())
    saved["journal"][1] = {"do": "answer", "question": "no longer asked", "answer": ""}
    retold = Game.from_json(json.dumps(saved), game.encounter.ruleset.library)
    assert [x["text"] for x in retold.lines(retold.fight.events, hidden=game.foes)] == expected
    assert "unseen" not in retold.text(retold.fight.events)


def test_a_hidden_turn_that_touches_nobody_known_stays_untold(toy):
    game = toy("Ada/Heroes", "Orc/Orcs", "Imp/Imps", "Ghoul/Imps")
    for line in ("hide Orc, Imp", "attack Ghoul", "1", "attack Imp", "1", "hurt Ada 1"):
        game.enter(line)
    assert "unseen" not in game.text(game.fight.events, hidden=game.foes)
