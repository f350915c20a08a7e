"""What rules keep from turn to turn must stay small, and never outlive a sheet or a ruleset."""

import pytest

from fracas import Game, Memo, load_encounter, simulate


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
