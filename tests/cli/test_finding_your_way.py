"""What a newcomer is likely to type gets an answer that says what to do next."""

import pytest

from fracas.command_names import SUBCOMMANDS


@pytest.mark.parametrize("command", ["run", "play", "odds", "tactics", "compare", "balance"])
def test_a_command_with_no_encounter_lists_the_samples(cli, command):
    result = cli(command)
    assert result.exit_code == 2
    assert all(name in result.stderr for name in ("ambush", "wyvern-lair"))


@pytest.mark.parametrize("command", [[], ["help"], ["odds"]])
def test_help_is_a_command_too(cli, command):
    result, flagged = cli("help", *command), cli(*{*command} - {"help"}, "--help")
    assert (result.exit_code, result.stdout) == (0, flagged.stdout)


def test_help_has_no_line_cut_short_and_no_range_in_symbols(cli):
    assert "..." not in cli("--help", terminal_width=78).stdout.partition("Commands:")[2]
    assert not [name for name in SUBCOMMANDS if "x<=" in cli(name, "--help").stdout]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["run", "ambush", "-r", "5e"], "dnd-5e"),
        (["run", "ambush", "-r", "xyzzy"], "`fracas rulesets` lists them"),
        (["run", "2 veteran vs 3 novice"], "`fracas rulesets` lists them"),
        (["run", "."], "name one of the encounters in it"),
        (["check", "rule.py"], "give it to `fracas plugins` with --plugin"),
        (["check", "fight.toml"], 'or give a share, such as "50%"'),
    ],
)
def test_a_refusal_says_what_would_work(cli, tmp_path, arguments, advice):
    (tmp_path / "rule.py").write_text("")
    ada, orc = (f'{{name = "{x}", side = "{x}", tier = "novice"}}' for x in ("Ada", "Orc"))
    text = f'ruleset = "troika"\nfighter = [{ada}, {orc}]\nside.Orc.morale = "half"'
    (tmp_path / "fight.toml").write_text(text)
    result = cli(*arguments)
    assert advice in result.output
    assert "aces-and-eights" not in result.output


def test_a_grid_says_once_what_is_true_of_several_rows(cli):
    grid = ("--vary", "Goblin.count=1,2,30", "--vary", "Chief.count=0,1", "--target", "0.5")
    told = cli("balance", "ambush", *grid, "--fights", 20, "--seed", 1, "--jobs", 1).stdout
    assert "Goblin.count = 1, Goblin.count = 2: Every value leaves Heroes above" in told
