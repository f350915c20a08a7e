import pytest
import tomli

from fracas import InputError, check_files, convert, load_encounter, simulate

ROSTER = """# Our heroes.

[[fighter]]
name = "Tank"   # Slow, but hard to kill.
role = "hero"
troika = { skill = 7, stamina = 22, luck = 9, armour = 2, weapon = "axe" }

# The quick one.
[[fighter]]
name = "Wisp"
role = "hero"
powers = ["healing draught"]
troika = { skill = 10, stamina = 7, luck = 11, weapon = ["knife", "bow"] }

[[fighter]]
name = "Extra"
tier = "elite"
"""


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "party.toml").write_text(ROSTER)
    return tmp_path / "party.toml"


def converted(path, to):
    (text,) = convert(path, to).files.values()
    return text, {each["name"]: each for each in tomli.loads(text)["fighter"]}


def test_kindred_games_share_their_stats_and_the_text_is_only_added_to(roster):
    text, fighters = converted(roster, "aff")
    assert [fighters["Tank"]["aff"][key] for key in ("skill", "stamina", "luck")] == [7, 22, 9]
    assert [
        line for line in text.splitlines() if not line.startswith("aff = ")
    ] == ROSTER.splitlines()
    assert "\n\n# The quick one.\n[[fighter]]" in text
    assert roster.read_text() == ROSTER


def test_other_games_keep_who_is_frail_armoured_or_an_archer(roster):
    _, fighters = converted(roster, "classic-d20")
    tank, wisp = fighters["Tank"]["basic"], fighters["Wisp"]["basic"]
    assert tank["hp"] > 1.5 * wisp["hp"]
    assert tank["defence"] > wisp["defence"]
    assert wisp["attack"] > tank["attack"]
    assert "bow" in str(wisp["weapon"])
    assert fighters["Wisp"]["powers"] == ["healing draught"]
    assert fighters["Extra"]["basic"]["hp"] == 36  # The elite tier.


@pytest.mark.slow
@pytest.mark.parametrize(("tier", "hp"), [("novice", 7), ("veteran", 20), ("monster", 60)])
def test_a_tier_written_out_lands_on_that_tier(tmp_path, tier, hp):
    stats = {"novice": '"d4", hp = 6', "veteran": '"d8", hp = 12', "monster": '"d12", hp = 24'}
    (tmp_path / "a.toml").write_text(f'fighter = [{{name = "A", duel = {{die = {stats[tier]}}}}}]')
    _, fighters = converted(tmp_path / "a.toml", "classic-d20")
    assert fighters["A"]["basic"]["hp"] == pytest.approx(hp, rel=0.2)


@pytest.mark.slow
@pytest.mark.parametrize("to", ["aff", "die-duel"])
def test_a_campaign_keeps_its_odds_and_its_old_game(cli, tmp_path, to):
    cli("new", "campaign", "old")
    before = {path: path.read_text() for path in (tmp_path / "old").iterdir()}
    result = cli("convert", "old", "--to", to, "--write", "new")
    assert "were tuned: Raider" in result.stderr
    assert before == {path: path.read_text() for path in before}
    assert all(each.ok and not each.warnings for each in check_files(tmp_path / "new"))
    old, new = (load_encounter(tmp_path / name / "first-fight.toml") for name in ("old", "new"))
    assert new.ruleset.name == to
    assert not new.notes  # Nothing is left to a tier.
    was, now = (simulate(each, fights=800, seed=5).wins["Heroes"].p for each in (old, new))
    assert now == pytest.approx(was, abs=0.1)
    back = load_encounter(tmp_path / "new" / "first-fight.toml", "troika")
    assert [s.profiles for s in back.sheets] == [s.profiles for s in old.sheets]


def test_a_sheet_gains_columns_and_keeps_its_delimiter(tmp_path):
    (tmp_path / "a.csv").write_text('name;notes;duel.die;duel.hp\nOrc;"big; bad";d6;8\n')
    (text,) = convert(tmp_path / "a.csv", "classic-d20").files.values()
    header, row = text.splitlines()
    assert header.startswith("name;notes;duel.die;duel.hp;basic.")
    assert row.startswith('Orc;"big; bad";d6;8;')


def test_stats_for_the_new_game_are_left_alone(tmp_path):
    text = 'fighter = [{name = "A", tier = "elite", duel = {die = "d4", hp = 1}}]\n'
    (tmp_path / "a.toml").write_text(text)
    assert [*convert(tmp_path / "a.toml", "die-duel").files.values()] == [text]


def test_refusals(cli, roster):
    assert "already exists" in cli("convert", roster, "--to", "aff", "--write", roster).stderr
    assert "inside the campaign" in cli("convert", ".", "--to", "aff", "--write", "new").stderr
    with pytest.raises(InputError, match="no tiers"):
        convert(roster, "bomb")
    with pytest.raises(InputError, match='did you mean "troika"'):
        convert(roster, "troica")


def test_a_sheet_keeps_its_comments_and_its_rolled_health(tmp_path):
    (tmp_path / "a.csv").write_text("# foes\nname,duel.die,duel.hp\nOrc,d6,2d6+1\n")
    (text,) = convert(tmp_path / "a.csv", "classic-d20").files.values()
    assert [line.split(",")[:3] for line in text.splitlines()] == [
        ["# foes"],
        ["name", "duel.die", "duel.hp"],
        ["Orc", "d6", "2d6+1"],
    ]


def test_toml_is_never_written_into_a_sheet(cli, tmp_path):
    sheet = "name,tier\nOrc,novice\n\nname,tier,role\nAda,elite,hero\n"
    (tmp_path / "a.csv").write_text(sheet)
    result = cli("convert", "a.csv", "--to", "die-duel", "--write", "a.csv", "--force")
    assert "the result is a .toml file" in result.stderr
    assert (tmp_path / "a.csv").read_text() == sheet


@pytest.mark.slow
def test_spells_do_not_become_muscle_nor_a_javelin_a_bow(tmp_path):
    (tmp_path / "a.toml").write_text('fighter = [{from = "Mage"}, {from = "Ogre"}]')
    (text,) = convert(tmp_path / "a.toml", "classic-d20", ruleset="dnd-5e").files.values()
    mage, ogre = (each["basic"] for each in tomli.loads(text)["fighter"])
    assert mage["hp"] < ogre["hp"]
    assert "bow" not in str(ogre["weapon"])


def test_a_file_that_cannot_find_its_roster_from_its_new_place_is_warned_of(cli, tmp_path):
    (tmp_path / "r.csv").write_text("name,tier\nZoë,novice\n", encoding="utf-8")
    fighters = '[{from = "Zoë", side = "A"}, {name = "B", side = "B", tier = "novice"}]'
    text = f'ruleset = "troika"\nroster = "r.csv"\nfighter = {fighters}'
    (tmp_path / "e.toml").write_text(text, encoding="utf-8")
    assert "r.csv" in cli("convert", "e.toml", "--to", "die-duel", "--write", "far/e.toml").stderr
    (sheet,) = convert(tmp_path / "r.csv", "die-duel").files.values()
    assert sheet.startswith("\ufeffname,tier,duel.")


def test_a_fighter_who_is_left_out_is_named(tmp_path):
    (tmp_path / "a.toml").write_text('fighter = [{name = "A", tier = "elite", aff = {luck = 12}}]')
    assert "A has some stats" in convert(tmp_path / "a.toml", "aff").notes[0]


@pytest.mark.parametrize("suffix", [".csv", ".tab"])
def test_a_sheet_is_laid_out_as_the_roster_reader_finds_it(tmp_path, suffix):
    above = 'sep=;\nFoes, 6" tall, of the marsh, by the ford, at dusk, in rain, and fog\n'
    (tmp_path / f"a{suffix}").write_text(f"{above}name;tier\nOrc;novice\nTotal\n")
    ((path, text),) = convert(tmp_path / f"a{suffix}", "die-duel").files.items()
    assert (path.suffix, text[: len(above)]) == (suffix, above)
    header, orc, total = text[len(above) :].splitlines()
    assert (header[:15], orc[:12], total) == ("name;tier;duel.", "Orc;novice;d", "Total")


def test_fighters_with_the_same_stats_each_get_a_note(tmp_path):
    (tmp_path / "a.csv").write_text("name,duel.die,duel.hp\nOrc,d6,8\nImp,d6,8\n")
    notes = convert(tmp_path / "a.csv", "classic-d20").notes
    assert [note.partition(":")[0] for note in notes] == ["Orc", "Imp"]
