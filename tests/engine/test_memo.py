"""What rules keep from turn to turn must stay small, and never outlive a sheet or a ruleset."""

import gc
import weakref

import attrs
import pytest

from fracas import Game, HouseRule, Library, Memo, Plugin, hookimpl, load_encounter, simulate


def test_a_memo_does_not_grow_without_end():
    memo = Memo()
    for number in range(100_000):
        assert memo.keep(number, -number) == memo.get(number) == -number
    assert len(memo) < 10_000


def _log(ruleset, first, *, then=None):
    fighters = [
        {"name": "Ada", "side": "Heroes", **first},
        {"name": "Orc", "side": "Foes", "tier": "regular", "count": 2},
    ]
    encounter = load_encounter({"fighter": fighters, "distance": 8}, ruleset)
    simulate(encounter, fights=10, seed=1)  # So that all is remembered that can be.
    game = Game(encounter, seed=1)
    if then:
        game.set_stats("Ada", then)
    game.finish(rounds=30)
    return [line for line in game.text(game.fight.events).splitlines() if "the GM" not in line]


@pytest.mark.parametrize(
    ("ruleset", "profile", "stats", "change"),
    [
        ("tunnels-and-trolls", "tnt", {"con": 30, "weapon": "sax"}, {"lk": 20}),
        ("gurps-lite", "gurps", {"skill": 12, "weapon": "club"}, {"skill": 16, "move": 1}),
        ("gurps-4e", "gurps", {"skill": 9, "spells": ["Fireball"], "magic": 9}, {"magic": 20}),
    ],
)
def test_a_changed_sheet_fights_as_one_that_was_written_so(ruleset, profile, stats, change):
    changed = _log(ruleset, {profile: stats}, then=change)
    assert changed == _log(ruleset, {profile: stats | change})
    assert changed != _log(ruleset, {profile: stats})


@pytest.mark.parametrize(
    ("sample", "ruleset"),
    [
        *[("ambush", each) for each in ("gurps-lite", "gurps-4e", "tunnels-and-trolls")],
        ("wolves-at-dusk", None),
    ],
)
def test_remembering_changes_no_fight(sample, ruleset, monkeypatch):
    def odds():
        return simulate(load_encounter(sample, ruleset), fights=30, seed=1)

    remembering = odds()
    monkeypatch.setattr(Memo, "keep", lambda memo, case, answer: answer)
    assert odds() == remembering


def test_a_memo_lets_go_of_an_old_ruleset():
    def fight():
        encounter = load_encounter("ambush", {"extends": "gurps-lite", "attack": {"aim": 4}})
        simulate(encounter, fights=1, seed=1)
        return weakref.ref(encounter.ruleset.rules)

    first = fight()
    fight()
    gc.collect()
    assert first() is None


def test_a_rule_may_change_the_modifiers_of_a_remembered_defence():
    seen = set()

    @attrs.frozen
    class Mud(HouseRule):
        @hookimpl(wrapper=True)
        def roll_check(self, fight, check):
            if check.purpose == "defence":
                check.modifiers["mud"] = check.modifiers.get("mud", 0) - 1
                seen.add(check.modifiers["mud"])
            return (yield)

    library = Library(plugins={"toy": Plugin(mechanics={"mud": Mud})})
    ruleset = {"extends": "gurps-lite", "house_rules": ["toy.mud"]}
    simulate(load_encounter("ambush", ruleset, library=library), fights=2, seed=1)
    assert seen == {-1}
