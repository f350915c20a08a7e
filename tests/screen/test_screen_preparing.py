"""Putting an encounter together, and saving it as an ordinary file."""

from fracas import load_encounter


def names(path):
    return [(sheet.name, sheet.side) for sheet in load_encounter(path).sheets]


def test_an_edit_keeps_the_files_comments(serve, campaign):
    gm, path = serve("ford.toml").gm, campaign / "ford.toml"
    before = path.read_text()
    gm.do("set_fighter", place="2", key="count", value="3")
    assert path.read_text() == before
    gm.do("save_draft", name="ford.toml")
    assert path.read_text() == before.replace("count = 2", "count = 3")
    gm.do("set_setting", key="distance", value="15")
    gm.do("set_order", side="Orcs", key="target", value="casters, weakest")
    gm.do("set_order", side="Orcs", key="surprised", value="true")
    gm.do("remove_fighter", place="1")
    gm.do("save_draft", name="ford.toml")
    orc = load_encounter(path).sheets[1]
    assert (orc.name, orc.position, orc.surprised) == ("Orc 1", 15, True)
    assert all(each in path.read_text() for each in ("# They come at dusk.", "# Three was too"))
    assert sorted(each.name for each in campaign.iterdir()) == [
        *("campaign.toml", "ford.toml", "party.toml")
    ]


def test_a_new_encounter_draws_on_rosters_and_tiers(serve, campaign):
    (campaign / "beasts.csv").write_text("name,tier\nWolf,regular\nBear,elite\n")
    gm = serve().gm
    gm.do("open_source", source="+")
    assert "Add fighters to both sides" in gm.text()
    assert "not ready" in gm.refusal("start_fight")
    found = gm.do("find_recruits", text="wol")["html"]
    assert ("Wolf" in found, "Bear" in found) == (True, False)
    gm.do("add_fighter", recruit="party.toml\tAda", side="Heroes")
    for recruit in ("beasts.csv\tWolf", "beasts.csv\tWolf", "Stock\tNovice"):
        gm.do("add_fighter", recruit=recruit, side="Foes")
    gm.do("add_fighter", recruit="beasts.csv\tWolf", side="Heroes")
    gm.do("set_fighter", place="2", key="name", value="Herder")
    gm.do("set_setting", key="ruleset", value="troika-srd")
    gm.do("save_draft", name="hunt")
    assert names(campaign / "hunt.toml") == [
        *(("Ada", "Heroes"), ("Wolf 1", "Foes"), ("Wolf 2", "Foes")),
        *(("Herder", "Foes"), ("Wolf (2)", "Heroes")),
    ]
    assert load_encounter(campaign / "hunt.toml").ruleset.name == "troika-srd"


def test_bad_input_is_refused_and_changes_nothing(serve):
    gm = serve("ford.toml").gm
    assert "Count" in gm.refusal("set_fighter", place="2", key="count", value="-1")
    assert "weakest" in gm.refusal("set_order", side="Orcs", key="target", value="weekest")
    assert "Distance" in gm.refusal("set_setting", key="distance", value="far")
    assert "no such fighter" in gm.refusal("remove_fighter", place="9")
    assert "line 1" in gm.refusal("set_text", text="[[fighter]")
    assert "unsaved" not in gm.text()
    at = gm.at
    gm.do("remove_fighter", place="0")
    assert "has changed" in gm.refusal("remove_fighter", at=at, place="0")


def test_nothing_is_overwritten_unasked(serve, campaign):
    gm, party = serve("ford.toml").gm, (campaign / "party.toml").read_text()
    assert gm.post("save_draft", name="party").json() == {
        "error": "party.toml already exists.",
        "replace": True,
    }
    assert (campaign / "party.toml").read_text() == party
    (campaign / "ford.toml").write_text("# Edited by hand.")
    assert "another program" in gm.refusal("save_draft", name="ford")
    gm.do("save_draft", name="ford", replace="yes")
    assert len(names(campaign / "ford.toml")) == 4


def test_unsaved_changes_outlive_the_server_until_discarded(serve):
    served = serve("ford.toml")
    served.gm.do("set_setting", key="title", value="The weir")
    served.kill()
    gm = serve("ford.toml").gm
    assert "The weir" in gm.text()
    assert "unsaved changes" in gm.text("encounters")
    gm.do("discard_draft")
    assert "The weir" not in gm.text()


def test_a_broken_file_opens_as_text_to_be_mended(serve, campaign):
    good = (campaign / "ford.toml").read_text()
    (campaign / "ford.toml").write_text(good.replace('"Orcs"', "Orcs"))
    gm = serve("ford.toml").gm
    assert "put text in quotes" in gm.text()
    gm.do("set_text", text=good)
    gm.sees("Heroes win")


def test_odds_casualties_and_cautions_follow_the_edits(serve, campaign):
    gm = serve("ford.toml").gm
    gm.sees("Heroes win 0%.*Ada 100%")
    feeble = (campaign / "ford.toml").read_text().replace("6, stamina = 4731", "0, stamina = 1")
    gm.do("set_text", text=feeble + 'unmodelled = ["a paralysing gaze"]')
    gm.sees("Heroes win (100|>99)%.*Orc fights without a paralysing gaze")


def test_the_balance_curve_is_drawn_and_a_count_can_be_taken(serve, campaign):
    (campaign / "duel.toml").write_text(
        'ruleset = "die-duel"\nfighter = [\n'
        '  { name = "Ann", side = "A", duel = { die = "d8", hp = 1 } },\n'
        '  { name = "Imp", side = "B", duel = { die = "d8", hp = 1 } },\n]'
    )
    gm = serve("duel.toml").gm
    assert "0 to 100" in gm.refusal("draw_curve", group="Imp", target="lots")
    gm.do("draw_curve", group="Imp", target="50")
    one, nine = gm.sees(r"down 1 (\d+)%.* 9 <?(\d+)% \S+ Use 9").groups()
    assert int(one) > 35 > int(nine)  # One against one is an even fight.
    gm.do("set_count", group="Imp", count="2")
    gm.do("add_fighter", recruit="Stock\tNovice", side="B")
    gm.do("save_draft", name="duel")
    assert [name for name, _ in names(campaign / "duel.toml")] == [
        "Ann",
        "Imp 1",
        "Imp 2",
        "Novice",
    ]


def test_the_tactics_spread_is_drawn(serve):
    gm = serve("rooftop-chase").gm
    gm.do("find_spread")
    gm.sees(r"As written \d+% Thief sharp \d+% Watch sharp \d+% Thief and Watch sharp")


def test_fighters_come_from_the_bestiary_and_from_pasted_stat_blocks(serve, campaign):
    gm = serve("ford.toml").gm
    assert gm.refusal("paste_fighters", text="Once upon a time", side="Orcs")
    gm.do(
        "paste_fighters", text="Troll\nSKILL 9\nSTAMINA 14\nINITIATIVE 2\nARMOUR 1", side="Trolls"
    )
    gm.do("save_draft", name="ford")
    troll = load_encounter(campaign / "ford.toml").sheets[-1]
    assert (troll.name, troll.side, troll.stat("troika.stamina")) == ("Troll", "Trolls", 14)

    gm.do("open_source", source="+")
    gm.do("set_setting", key="ruleset", value="dnd-5e")
    assert "Brown Bear" in gm.do("find_recruits", text="bear")["html"]
    gm.do("add_fighter", recruit="Bestiary\tKnight", side="Heroes")
    gm.do("add_fighter", recruit="Bestiary\tBrown Bear", side="Foes")
    gm.do("save_draft", name="den")
    assert names(campaign / "den.toml") == [("Knight", "Heroes"), ("Brown Bear", "Foes")]


def test_the_party_stays_the_party_whoever_is_added_first(serve, campaign):
    gm = serve("ford.toml").gm
    for _ in range(2):
        gm.do("remove_fighter", place="0")
    gm.do("add_fighter", recruit="party.toml\tBrann", side="Heroes")
    gm.do("save_draft", name="ford")
    roles = [(sheet.name, sheet.role) for sheet in load_encounter(campaign / "ford.toml").sheets]
    assert roles == [("Brann", "hero"), ("Orc 1", "tough"), ("Orc 2", "tough")]
    assert "# Three was too many." in (campaign / "ford.toml").read_text()


def block(name, side):
    return (
        f'\n# About {name}.\n[[fighter]]\nname = "{name}"\nside = "{side}"\n'
        'unmodelled = ["""\n[[fighter]]"""]\n\n'
        f"# The stats of {name}.\n[fighter.troika]\nskill = 6\nstamina = 9\n"
    )


def test_comments_go_with_their_fighter_and_the_party_stays_first(serve, campaign):
    top, end, path = '# At dusk.\ntitle = "T"\n', "\n# Treasure: 40 gold.\n", campaign / "ford.toml"
    ann, bob = block("Ann", "Heroes"), block("Bob", "Heroes")
    orc, troll = block("Orc", "Orcs"), block("Troll", "Orcs")
    path.write_text(top + ann + orc + troll + bob + end)
    gm = serve("ford.toml").gm
    for place, left in (("1", ann + troll + bob), ("0", bob + troll)):
        gm.do("remove_fighter", place=place)
        gm.do("save_draft", name="ford.toml")
        assert path.read_text() == top + left + end


def test_text_from_an_old_tab_replaces_later_edits_only_if_asked(serve, campaign):
    gm, text = serve("ford.toml").gm, (campaign / "ford.toml").read_text()
    base = gm.base
    gm.do("set_count", group="Orc", count="5")
    assert "has been changed" in gm.refusal("set_text", text=text, base=base)
    assert "count = 5" in gm.source()
    gm.do("set_text", text=text, base=base, replace="yes")
    assert "count = 5" not in gm.source()


def test_comments_stay_in_place_around_orders_and_a_new_fighter(serve, campaign):
    top, end, path = 'title = "T"\n', "\n# Treasure: 40 gold.\n", campaign / "ford.toml"
    ann, orc = block("Ann", "Heroes"), block("Orc", "Orcs")
    orders = '\n# They are bullies.\n[side.Orcs]\ntarget = "weakest"\n'
    path.write_text(top + ann + orders + orc + end)
    gm = serve("ford.toml").gm
    gm.do("add_fighter", recruit="party.toml\tAda", side="Heroes")
    gm.do("save_draft", name="ford.toml")
    assert path.read_text().startswith(top + ann + orc + "\n[[fighter]]")
    assert path.read_text().endswith(orders + end)


def test_a_refusal_names_a_field_as_the_page_does(serve, campaign):
    gm = serve("ford.toml").gm
    refusal = gm.refusal("set_order", side="Orcs", key="morale", value="50%, 0%")
    assert refusal.startswith("Orcs, Flee on losing: expected the share")
    assert gm.refusal("set_fighter", place="2", key="harm", value="x").startswith("Orc, Wounds: ")
    refusal = gm.refusal("set_order", side="Orcs", key="flee_below", value="half")
    assert refusal.startswith("Orcs, Flee below: expected an amount of health, or a share")
    text = (campaign / "ford.toml").read_text()
    assert '"Orc": arrives: ' in gm.refusal("set_text", text=f"{text}arrives = 0")
    gm.do("set_order", side="Heroes", key="morale", value="Brann")
    assert "flee on losing Brann" in gm.text()
    gm.do("remove_fighter", place="1")
    assert "Heroes, Flee on losing: unknown ally" in gm.text()
