import multiprocessing
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from operator import call

import pytest
from attrs import frozen

from fracas import HouseRule, InputError, Plugin, PluginError, hookimpl
from fracas.loading import Library, load_encounter
from fracas.odds import Chance, estimate, exact_odds, simulate
from fracas.odds.simulation import batches, workers


def test_wilson_interval():
    # Newcombe (1998), examples of 81 in 263 and 0 in 20.
    some, none = Chance.observed(81, 263), Chance.observed(0, 20)
    assert (some.low, some.high, none.low, none.high) == pytest.approx(
        (0.2553, 0.3662, 0, 0.1611), abs=5e-5
    )


def test_the_result_depends_on_the_seed_and_not_on_the_workers(monkeypatch):
    monkeypatch.setattr(batches, "_SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr(batches, "_cores", lambda: 2)
    encounter = load_encounter("ambush", "troika")
    alone = simulate(encounter, fights=210, seed=7, rounds=1)
    assert alone.fights == 210
    assert simulate(encounter, fights=210, seed=7, rounds=1, jobs=2) == alone
    assert not multiprocessing.active_children()
    with ThreadPoolExecutor(3) as threads:
        assert simulate(encounter, fights=210, seed=7, rounds=1, executor=threads) == alone
    assert simulate(encounter, fights=210, seed=8, rounds=1).fighters != alone.fighters


def test_a_fresh_seed_is_reported_and_repeats_the_result(duel):
    encounter = duel(("d6", 3), ("d6", 3))
    odds = simulate(encounter, fights=50)
    assert simulate(encounter, fights=50, seed=odds.seed) == odds


def test_progress_counts_every_fight(duel):
    done = []
    simulate(duel(("d6", 1), ("d6", 1)), fights=250, progress=done.append)
    assert done == [100, 100, 50]


def test_only_a_few_tasks_wait_and_stopping_cancels_them():
    class Idle(Executor):
        def submit(self, function, *arguments):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(function(*arguments))
            return futures[-1]

    futures = []
    results = workers.on_executor(str, range(10**9), Idle(), waiting=5)
    assert next(results) == "0"
    results.close()
    assert [future.cancelled() for future in futures] == [False] + [True] * 4


def test_ctrl_c_leaves_no_workers(duel, monkeypatch):
    def progress(_):
        if multiprocessing.active_children():
            raise KeyboardInterrupt

    monkeypatch.setattr(batches, "_cores", lambda: 2)
    with pytest.raises(KeyboardInterrupt):
        simulate(duel(("d6", 1), ("d6", 1)), fights=10**7, jobs=2, progress=progress)
    assert not multiprocessing.active_children()


def dawdle(mark):
    """Leave a file on starting, and another if allowed to go on for long."""
    mark.touch()
    for _ in range(1000):
        time.sleep(0.01)
    mark.with_suffix(".done").touch()


@pytest.mark.parametrize("is_interrupted", [True, False])
def test_work_that_is_no_longer_wanted_is_not_waited_for(tmp_path, is_interrupted):
    marks = [tmp_path / name for name in "abc"]
    with suppress(KeyboardInterrupt), workers.own_processes(1) as pool:
        results = workers.on_executor(call, [int, *(partial(dawdle, m) for m in marks)], pool)
        assert next(results) == 0
        while not marks[0].exists():
            time.sleep(0.01)
        if is_interrupted:
            raise KeyboardInterrupt
    assert [*tmp_path.iterdir()] == marks[:1]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("find", [simulate, exact_odds])
def test_a_plugin_that_fails_late_is_named(duel, find):
    @frozen
    class Late(HouseRule):
        @hookimpl
        def offer_actions(self, fight, fighter):
            return ["dance"] if [one.harm for one in fight.fighters] == [7, 7] else None

    library = Library(plugins={"mine": Plugin(mechanics={"late": Late})})
    rules = {"extends": "die-duel", "house_rules": ["mine.late"]}
    encounter = duel(("d6", 8), ("d6", 8), rules, library)
    with pytest.raises(PluginError, match=r"mine\.late: offer_actions must return"):
        find(encounter, **({"seed": 1} if find is simulate else {}))


def test_unresolved_fights_say_why(duel):
    odds = simulate(duel(("d1", 1), ("d1", 1)), fights=2)
    assert list(odds.unresolved_reasons) == ["nobody was hurt in 200 rounds"]
    assert odds.rounds.mean is None


@pytest.mark.parametrize("bad", [{"fights": 0}, {"jobs": 0}, {"rounds": 0}, {"method": "guess"}])
def test_bad_settings(duel, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        estimate(duel(("d6", 1), ("d6", 1)), **{"method": "simulate", **bad})


def test_a_mirror_match_is_even(duel):
    odds = simulate(duel(("d6", 2), ("d6", 2)), fights=10_000, seed=1)
    assert odds.wins["Heroes"].low < 0.5 < odds.wins["Heroes"].high


@pytest.mark.parametrize(
    ("target", "share", "words"), [("weakest", 1, "the weakest foe"), ("random", 0.5, "at random")]
)
def test_target_policies(target, share, words):
    def fighter(name, side, hp, **more):
        return {
            "name": name,
            "side": side,
            "basic": {"hp": hp, "defence": 1, "weapon": "dagger"},
        } | more

    fighters = [
        fighter("Ada", "Heroes", 9),
        fighter("Strong", "Foes", 10, surprised=True),
        fighter("Weak", "Foes", 3, surprised=True),
    ]
    data = {"fighter": fighters, "side": {"Heroes": {"target": target}}}
    rules = {"extends": "classic-d20", "initiative": "basic.everyone"}
    odds = exact_odds(load_encounter(data, rules), rounds=1)
    assert odds.fighter("Weak").taken / odds.fighter("Ada").dealt == pytest.approx(share)
    assert (odds.tactics[0].who, odds.tactics[0].target) == ("Heroes", target)
    assert words in odds.tactics[0].text


def test_an_engaged_bandit_uses_the_sword():
    def harm(*weapons):
        fighters = [
            {"name": "Ada", "side": "Heroes", "troika": {"skill": 7, "stamina": 12}},
            {"name": "Bandit", "side": "Foes", "troika": {"skill": 7, "stamina": 12}},
        ]
        fighters[1]["troika"] |= {"weapon": weapons, "initiative": 2}
        encounter = load_encounter({"fighter": fighters}, "troika")
        return simulate(encounter, fights=50, seed=1).fighter("Bandit").dealt

    assert harm("crossbow", "sword") == harm("sword") != harm("crossbow")


def test_fleeing_is_not_going_down(duel):
    odds = exact_odds(duel(("d1+1", 5), ("d1", 3, {"flee_below": 3})))
    orc = odds.fighter("Orc")
    assert (odds.wins["Heroes"].p, orc.fled.p, orc.down.p) == (1, 1, 0)
    assert "flee below 3" in odds.tactics[1].text


def test_wounds_carry_through_encounters_in_a_row(duel):
    # Each exchange is a hit on Ada, a hit on the orc or a tie. One hit fells an orc; two, Ada.
    fight = duel(("d2", 2), ("d2", 1))
    odds = simulate([fight, fight], fights=2000, seed=1)
    first, second = odds.stages
    assert (first.through.p, second.through.p) == pytest.approx((3 / 4, 1 / 2), abs=0.03)
    assert second.odds.fights == round(first.through.p * 2000)
    assert odds.wins["Heroes"] == second.through
    assert odds.fighter("Ada").down == odds.wins["Foes"]
    assert odds.fighter("Ada").taken == pytest.approx(1 * 1 / 4 + 2 * 1 / 2, abs=0.06)
    assert odds.rolls.players.mean == pytest.approx(odds.rounds.mean.mean)
    rested = simulate([fight, fight], fights=2000, seed=1, rest=True)
    assert rested.wins["Heroes"].p == pytest.approx(9 / 16, abs=0.03)


def test_an_encounter_that_nobody_reaches(duel):
    odds = estimate([duel(("d1", 1), ("d1+1", 1))] * 2, fights=5)
    assert [stage.odds is None for stage in odds.stages] == [False, True]
    with pytest.raises(InputError, match="in a row"):
        estimate([duel(("d1", 1), ("d2", 1))] * 2, method="exact")
