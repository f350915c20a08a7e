import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
import tomli_w

from fracas.cli.odds_output import show
from fracas.loading import load_encounter
from fracas.odds import Chance, exact_odds
from fracas.odds.intervals import Shift
from fracas.reports import brief_outline, outline
from fracas.reports.phrases import percent
from fracas.table import Game

NASTY = "<b>[red]$x^$ &amp; 龍"


@pytest.fixture
def write(cli):
    def write(ada=("d4", 1), orc=("d3", 1), name="Ada", side="Heroes", orcs=1, **keys):
        fighters = [
            {"name": name, "side": side, "duel": {"die": ada[0], "hp": ada[1]}},
            {"name": "Orc", "side": "Foes", "count": orcs, "duel": {"die": orc[0], "hp": orc[1]}},
        ]
        data = {"ruleset": "die-duel", "fighter": fighters, **keys}
        Path("fight.toml").write_text(tomli_w.dumps(data), encoding="utf-8")
        return "fight.toml"

    return write


def document(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def row(result, start):
    return next(line for line in result.stdout.splitlines() if line.startswith(start))


def test_odds_as_json(cli, write):
    report = document(cli("odds", write(), "--json", "--method", "simulate", "--fights", 40))
    assert (report["method"], report["ruleset"], report["fights"]) == ("simulation", "die-duel", 40)
    assert (
        set(report["wins"]["Heroes"]) == set(report["fighters"][0]["down"]) == {"p", "low", "high"}
    )
    assert report["attacks"] == pytest.approx(2 * 40 * report["rounds"]["mean"]["mean"])


def test_a_sure_win_shows_its_cost(cli):
    fighters = [
        {"name": "Giant", "side": "Heroes", "duel": {"die": "d1", "bonus": 2, "hp": 9}},
        {"name": "Page", "side": "Heroes", "duel": {"die": "d1", "hp": 1}},
        {
            "name": "Orc",
            "side": "Foes",
            "duel": {"die": "d1", "bonus": 1, "hp": 3},
            "target": "Page",
        },
    ]
    rules = {"extends": "die-duel", "attack": {"per_extra_foe": 0}}
    Path("rules.toml").write_text(tomli_w.dumps(rules))
    Path("f.toml").write_text(tomli_w.dumps({"ruleset": "rules.toml", "fighter": fighters}))
    result = cli("odds", "f.toml")
    assert row(result, "Winner").endswith("With nobody down")
    assert row(result, "Heroes").split()[-2:] == ["100%", "0%"]
    assert "Tactics of Foes: attack Page first." in result.stdout


def test_a_mini_game_has_no_columns_for_health(game, capsys):
    show(outline(exact_odds(game(lambda fight: fight.pick(["Ada", "Bob"])))))
    text = capsys.readouterr().out
    assert [line.split()[0] for line in text.splitlines() if "50.0%" in line] == ["Ada", "Bob"]
    assert "Harm" not in text
    assert "down" not in text


def test_brief_odds_give_nothing_away(duel, capsys):
    show(brief_outline(exact_odds(duel(("d4", 1), ("d3", 1)))))
    text = capsys.readouterr().out
    assert "66.7%" in text
    assert "Orc" not in text


def test_a_crowd_is_listed_by_groups(cli, write):
    assert "Orc (each of 30)" in cli("odds", write(orcs=30), "--fights", 5).stdout


def test_best_play_in_words(cli):
    fighters = [
        {"name": "You", "side": "Heroes", "aff": {"skill": 8, "stamina": 4, "luck": 6}},
        {"name": "Wight", "side": "Foes", "aff": {"skill": 8, "stamina": 4}},
    ]
    Path("f.toml").write_text(tomli_w.dumps({"ruleset": "fighting-fantasy", "fighter": fighters}))
    result = cli("odds", "f.toml", "--best-play", "heroes", "--report", "best.html")
    assert "Best play takes Heroes from" in result.stdout
    assert "You on 2, Wight on 4" in Path("best.html").read_text(encoding="utf-8")


def test_odds_of_a_saved_fight(cli, write):
    game = Game(load_encounter(write(("d4", 1), ("d3", 1))), seed=1)
    game.save("fight.json")
    assert document(cli("odds", "fight.json", "--json"))["wins"]["Heroes"]["p"] == pytest.approx(
        2 / 3
    )
    assert cli("odds", "fight.json", "--ruleset", "troika").exit_code == 2


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_odds_count_the_dice_already_thrown_in_a_turn(cli, write, method):
    # Ada's 3 beats a d3 twice in three. After a tie her chance is 2/3 again.
    game = Game(load_encounter(write(("d4", 1), ("d3", 1))), seed=1)
    while game.question.kind != "roll":
        game.answer("")
    game.answer("3")
    game.save("fight.json")
    flags = ["--method", method, "--fights", 500, "--seed", 1, "--json"]
    wins = document(cli("odds", "fight.json", *flags))["wins"]["Heroes"]
    assert wins["low"] - 1e-9 < 8 / 9 < wins["high"] + 1e-9


def test_encounters_in_a_row(cli, write):
    result = cli("odds", write(), write(), "--fights", 50, "--rest", "--report", "run.html")
    assert "Get through" in result.stdout
    assert "Fight by fight" in Path("run.html").read_text(encoding="utf-8")


def test_a_house_rule_against_its_base(cli, write):
    # With +1, Ada's d4 beats a d3 in 9 throws of 12 and loses in 1.
    report = document(cli("compare", write(), "--house-rule", "basic.bonus", "--json"))
    assert report["labels"] == ["die-duel", "die-duel + basic.bonus"]
    (difference,) = report["differences"]
    assert list(difference["wins"]["Heroes"].values()) == pytest.approx([9 / 10 - 2 / 3] * 3)
    assert difference["rounds"]["change"] == pytest.approx(6 / 5 - 4 / 3)


@pytest.mark.parametrize(
    ("flags", "labels"),
    [
        ("-r troika -r aff", ["troika", "aff"]),
        ("-r aff -r aff", ["aff", "aff (2)"]),
        ("-r aff --house-rule basic.deadly", ["aff", "aff + basic.deadly"]),
    ],
)
def test_what_is_compared(cli, flags, labels):
    flags = [*flags.split(), "--method", "simulate", "--fights", 5, "--json"]
    report = document(cli("compare", "ambush", *flags))
    assert report["labels"] == labels
    assert len({odds["seed"] for odds in report["results"]}) == 1


def test_interval_of_a_difference():
    # Newcombe (1998), 56 in 70 against 48 in 80.
    shift = Shift.between(Chance.observed(48, 80), Chance.observed(56, 70))
    assert (shift.change, shift.low, shift.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)


def test_balance(cli, write):
    # Ada must land each of the orc's hits before it lands one.
    flags = [write(("d2", 1), ("d2", 1)), "--vary", "Orc.hp=1..4", "--target", "20%"]
    report = document(cli("balance", *flags, "--json"))
    curve = {point["value"]: point["wins"]["Heroes"]["p"] for point in report["curve"]}
    assert curve == pytest.approx({1: 1 / 2, 2: 1 / 4, 3: 1 / 8, 4: 1 / 16})
    assert report["best"] == 2
    assert row(cli("balance", *flags), "2 ").endswith("nearest")
    assert "try a wider range" in cli("balance", *flags, "--side", "Foes").stdout


@pytest.mark.parametrize(
    ("written", "values"), [("1..5:2", [1, 3, 5]), ("3..1", [3, 2, 1]), ("4, 1..2,4", [4, 1, 2])]
)
def test_values_to_vary(cli, write, written, values):
    report = document(cli("balance", write(), "--vary", f"Orc.hp={written}", "--json"))
    assert [point["value"] for point in report["curve"]] == values


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("balance --vary Orc.hp", "needs a name and its values"),
        ("balance --vary Orc.hp=1-3", "cannot read"),
        ("balance --vary Orc.hp=1..3:0", "not 0"),
        ("balance --vary Orc.hp=1..999999999", "add a step"),
        ("balance --vary Ork.hp=1..3", "Orc"),
        ("balance --vary Orc.hp=1..3 --target 80", "such as 0.8 or 80%"),
        ("balance --vary Orc.hp=1..3 --side Us", "unknown side"),
        ("compare", "say what to compare"),
        ("odds --best-play Us", "unknown side"),
        ("odds --fights 0", "--fights"),
    ],
)
def test_bad_input(cli, write, arguments, message):
    result = cli(*arguments.split(), write())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = [0, 1e-5, 0.5, 0.99999, 1]
    assert list(map(percent, chances)) == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append((self.lasttag, data))


@pytest.mark.parametrize(
    "command", ["odds", "compare --house-rule basic.bonus", "balance --vary Orc.hp=1..2"]
)
def test_names_stay_text_and_the_page_stands_alone(cli, write, command):
    file = write(name=NASTY, side=f"{NASTY}s", title=NASTY)
    result = cli(*command.split(), file, "--report", "page.html")
    assert result.exit_code == 0, result.stderr
    assert f"{NASTY}s" in result.stdout
    page = Page("page.html")
    assert "svg" in page.tags
    assert not page.tags & {"b", "script", "link", "img"}
    assert all(link.startswith("#") for link in page.links)
    assert ("h1", NASTY) in page.text
    if command == "odds":
        assert ("text", NASTY) in page.text


def test_escape_codes_never_reach_the_terminal(game, capsys):
    show(outline(exact_odds(game(lambda fight: "\x1b[31mRed"))))
    assert "\\x1b[31mRed" in capsys.readouterr().out


def test_a_report_replaces_nothing_unasked(cli, write):
    Path("page.html").write_text("mine")
    assert cli("odds", write(), "--report", "page.html").exit_code == 2
    assert Path("page.html").read_text() == "mine"
    assert document(cli("odds", write(), "--report", "page.html", "--force", "--json"))
    assert "Who wins" in Path("page.html").read_text(encoding="utf-8")


def test_within_may_have_a_per_cent_sign(cli, write):
    flags = ["odds", write(("d2", 1), ("d2", 1)), "--method", "simulate", "--seed", 1, "--json"]
    assert document(cli(*flags, "--within", "9%")) == document(cli(*flags, "--within", 9))
    assert "not in the range" in cli(*flags, "--within", "60%").output


@pytest.mark.parametrize(
    "command",
    [
        "odds",
        "compare --house-rule basic.deadly",
        "balance --vary Ada.hp=1,2",
        "balance --vary Ada.hp=1,2 --vary Orc.hp=1,2",
    ],
)
@pytest.mark.parametrize("things", [1, 20])
def test_many_notes_on_imports_fold_into_a_line(cli, tmp_path, command, things):
    (tmp_path / "who.py").write_text(
        "from fracas import Imported, Importer, Plugin\n"
        "def read(text, file):\n"
        "    fighter = {'name': text, 'duel': {'die': 'd2', 'hp': 1}, 'unmodelled': ['Wish']}\n"
        f"    return Imported([fighter], [f'left out Crowbar {{n}}' for n in range({things})])\n"
        "plugin = Plugin(api=1, importers=[Importer(suffixes=('.who',), read=read)])\n"
    )
    for name in ("Ada", "Orc"):
        (tmp_path / f"{name}.who").write_text(name)
    (tmp_path / "a.toml").write_text(
        'ruleset = "die-duel"\n'
        'fighter = [{from = "Ada.who", side = "A"}, {from = "Orc.who", side = "B"}]'
    )
    flags = [*command.split(), "a.toml", "--plugin", "who.py"]
    text = cli(*flags).stdout
    assert "Caution: Ada fights without Wish." in text
    assert ("Crowbar" in text) == (things == 1)
    assert text.count("2 imported files are left out: `fracas check` lists them") == (things > 1)
    assert "Orc.who: left out Crowbar 0" in cli(*flags, "--json").stdout
