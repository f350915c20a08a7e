"""Rows of totals and averages are not fighters."""

import tomllib

import pytest

from fracas import import_roster, read_stat_blocks

TABLE = "name,side,troika.skill,troika.stamina\nOrc,Foes,6,9\nImp,Foes,5,4\n"


def read(write, text):
    roster = import_roster(write("foes.csv", text))
    return [each["name"] for each in tomllib.loads(roster.toml)["fighter"]], roster.warnings


@pytest.mark.parametrize(
    "rows",
    [
        "Total,,11,13",
        "\nGRAND TOTAL:,,,13",
        "Totals,Foes,=SUM(C2:C3),-",
        "Foes total,,11,13",
        "Total,,5.5,13",
        "Average,,5.5,6.5\nTotal,,11,13",
        ",,11,13",
        "Total,,11,13\nAvg,,5.5,6.5\nMin,,5,4\nMax,,6,9",
    ],
)
def test_a_row_that_sums_up_the_others_is_ignored_with_a_warning(write, rows):
    names, warnings = read(write, TABLE + rows)
    assert names == ["Orc", "Imp"]
    assert sum("sums up the others" in each for each in warnings) == len(rows.strip().split("\n"))


@pytest.mark.parametrize(
    "row",
    [
        "Mean Dog,,6,7",
        "Total Eclipse,,11,20",
        "Sum,,8,12",
        "Max,,6,9",
        "Sumo,,11,13",
    ],
)
def test_a_fighter_with_such_a_name_stays(write, row):
    assert read(write, TABLE + row) == (["Orc", "Imp", row.partition(",")[0]], ())


@pytest.mark.parametrize("row", ["Average,,5,7", "Total,,8,12"])
def test_a_doubtful_row_stays_with_a_warning(write, row):
    names, (warning,) = read(write, TABLE + row)
    assert names == ["Orc", "Imp", row.partition(",")[0]]
    assert "for a fighter" in warning


def test_words_among_the_stats_make_it_a_fighter(write):
    assert read(write, "name,tier\nOrc,novice\nTotal,elite\n")[0] == ["Orc", "Total"]


def test_each_section_may_have_its_own_total_labelled_in_the_first_column(write):
    rows = ["A,Orc,2", "A,Imp,3", "A Total,,5", "B,Rat,4", "B,Bat,4", "B Total,,8", "All total,,13"]
    names, _ = read(write, "\n".join(["side,name,count", *rows]))
    assert names == ["Orc", "Imp", "Rat", "Bat"]


def test_a_printed_table_loses_its_total_too():
    text = "| Name | Skill | Stamina |\n| Orc | 6 | 9 |\n| Imp | 5 | 4 |\n| **Total** | 11 | 13 |"
    roster = read_stat_blocks(text, "troika")
    assert [each["name"] for each in tomllib.loads(roster.toml)["fighter"]] == ["Orc", "Imp"]
    assert 'ignored the row "Total"' in roster.notes[0]
