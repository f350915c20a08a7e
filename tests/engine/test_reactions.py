"""Reacting, acting again, aiming at several, and changing rolls. Every blow does 3."""

import pytest
from attrs import evolve, frozen

from fracas import (
    ATTACK,
    Acting,
    Action,
    Attack,
    Attacking,
    Dice,
    DyingTurn,
    Effect,
    Hit,
    Hitting,
    HouseRule,
    Moving,
    Resource,
    Wound,
    hookimpl,
)

D6 = Dice.of(1, 6)


def listener(kind, react):
    @frozen
    class Listener(HouseRule):
        listens = (kind,)

        @hookimpl
        def on_event(self, fight, event):
            react(fight, event)

    return Listener


def offering(action):
    @frozen
    class Offer(HouseRule):
        @hookimpl
        def offer_actions(self, fighter):
            return [action] if fighter.index == 0 else []

    return Offer


@frozen
class Halved(HouseRule):
    @hookimpl(wrapper=True)
    def assess_damage(self):
        wound = yield
        return evolve(wound, amount=wound.amount // 2)


def test_a_rule_that_listens_to_everything_gets_no_newer_event(toy):
    heard = set()

    @frozen
    class Old(HouseRule):
        roll_again: bool = False  # An option of its own, and no hook.

        @hookimpl
        def on_event(self, event):
            heard.add(type(event))

    toy(rules=[Old, listener(Hitting, lambda *_: None)], a={}, b={}).round()
    assert heard
    assert heard.isdisjoint({Acting, Attacking, Hitting, Moving, DyingTurn})


def test_an_attack_out_of_turn_goes_through_the_house_rules(toy):
    def riposte(fight, event):
        if not event.intent.extra:
            fight.act(event.intent.target, ATTACK, event.intent.fighter)

    fight = toy(rules=[listener(Acting, riposte), Halved], damage=10, a={}, b={})
    fight.turn()
    assert (fight["a"].harm, fight["b"].harm) == (5, 5)


def test_one_who_is_felled_as_they_move_stays_and_strikes_no_blow(toy):
    trap = listener(Moving, lambda fight, event: fight.hurt(event.fighter, 10))
    fight = toy(
        rules=[trap, offering(evolve(ATTACK, name="charge", reach=9, priority=99))],
        a={},
        b={"position": 5},
    )
    fight.turn()
    assert (fight["a"].position, fight["b"].harm) == (0, 0)


@pytest.mark.parametrize(("kind", "field"), [(Attacking, "attack"), (Hitting, "hit")])
def test_an_attack_or_a_hit_can_be_stopped_or_turned(toy, kind, field):
    def shield(fight, event):
        blow = getattr(event, field)
        setattr(
            event,
            field,
            None if blow.source.side == "b" else evolve(blow, target=fight.fighter("b2")),
        )

    fight = toy(rules=[listener(kind, shield)], a={"target": "b1"}, b1={}, b2={})
    fight.round()
    assert [each.harm for each in fight.fight.fighters] == [0, 0, 3]


def test_a_hit_knows_its_attack_and_its_damage_types(toy):
    hits, torch = [], {"name": "torch", "damage_types": "Fire"}
    toy(
        rules=[listener(Hitting, lambda _, event: hits.append(event.hit))],
        a={"weapon": torch},
        b={},
    ).turn()
    assert (hits[0].attack.action.name, hits[0].damage_types) == ("attack", ("fire",))


@pytest.mark.parametrize(("choices", "harm"), [({}, [3, 3]), ({"next action": "finish"}, [3, 0])])
def test_a_second_blow_finds_a_living_target(toy, choices, harm):
    def twice(fight, event):
        if not event.intent.extra:
            fight.follow_up(event.intent.fighter, ATTACK)

    fight = toy(rules=[listener(Acting, twice)], a={}, b1={"hp": 3}, b2={})
    fight.turn(choices=choices)
    assert [fight["b1"].harm, fight["b2"].harm] == harm


def test_what_lasts_to_the_end_of_a_turn_covers_its_later_actions(toy):
    dazed = []

    def twice(fight, event):
        dazed.append(event.intent.fighter.has("dazed"))
        if not event.intent.extra:
            fight.follow_up(event.intent.fighter, ATTACK)

    fight = toy(rules=[listener(Acting, twice)], a={}, b={})
    fight["a"].apply("dazed", until="turn end")
    fight.turn()
    assert (dazed, fight["a"].has("dazed")) == ([1, 1], 0)


def test_several_targets(toy):
    sweep = evolve(ATTACK, name="sweep", targets=2, priority=99)
    fight = toy(rules=[offering(sweep)], a={}, b1={}, b2={}, b3={})
    fight.turn(choices={"target": ["b3", "b1"]})
    assert [each.harm for each in fight.fight.fighters] == [0, 3, 0, 3]


def test_a_friend_may_be_oneself_or_fallen_but_not_dead(toy):
    tend = Action("tend", "{fighter} tends {target}", target="friend", priority=99, aim=(1,))
    fight = toy(rules=[offering(tend)], a1={}, a2={}, a3={}, b={})
    fight.fight.take_out(fight["a2"])
    fight.fight.take_out(fight["a3"], "dead")
    assert fight.fight.friends(fight["a1"]) == [fight["a1"], fight["a2"]]
    fight.turn()
    assert "a1 tends a2" in fight.log


def test_the_dying_have_a_turn_each_round(toy):
    turns = []
    fight = toy(
        rules=[listener(DyingTurn, lambda _, e: turns.append(e.fighter.name))],
        a1={},
        a2={},
        a3={},
        b={},
    )
    fight.fight.take_out(fight["a2"])
    fight.fight.take_out(fight["a3"], "dead")
    fight.round()
    fight.round()
    assert turns == ["a2", "a2"]


def test_other_dice_and_a_second_try(toy):
    @frozen
    class Blessed(HouseRule):
        @hookimpl
        def swap_dice(self, situation, dice):
            return Dice.parse("3d6kl2") if situation.purpose == "climb" else None

        @hookimpl
        def roll_again(self, situation, roll):
            return situation.purpose == "damage" and roll.shows(1)

    bout = toy(rules=[Blessed], a={}, b={})
    with bout.script(dice=[6, 2, 3, 1, 1, (20, 17)]) as fight:
        assert fight.check(bout["a"], "climb", {"skill": 5}).success
        assert fight.roll(D6, bout["a"], "damage", {"bonus": 2}).total == 3
        assert fight.check(bout["a"], "swim", {"skill": 17}, dice=Dice.of(1, 20)).success


def test_an_effect_on_all_rolls_spares_damage_and_counts_once(toy):
    bout = toy(a={}, b={})
    bout["a"].apply("dark", effect=Effect(modifiers={"all": -4, "attack": -1}))
    with bout.script(dice=[3] * 6) as fight:
        needs = [
            fight.check(bout["a"], purpose, {"skill": 12}).needs for purpose in ("attack", "HT")
        ]
        rolls = [fight.roll(D6, bout["a"], purpose).total for purpose in ("defence", "damage")]
    assert (needs, rolls) == ([7, 8], [-1, 3])


def test_a_resource_can_be_gained_above_its_start(toy):
    fighter, bennies = toy(a={}, b={})["a"], Resource("bennies", lambda _: 2)
    bennies.gain(fighter, 2)
    assert (bennies.pay(fighter), bennies.left(fighter)) == (True, 3)
    assert (bennies.pay(fighter, 4), bennies.restore(fighter), bennies.left(fighter)) == (
        False,
        0,
        3,
    )


def test_a_wound_that_is_only_an_effect(toy):
    @frozen
    class Shaken(HouseRule):
        @hookimpl
        def assess_damage(self, hit):
            return Wound(hit, 0, effect="is shaken")

    fight = toy(rules=[Shaken], a={}, b={})
    fight.turn()
    assert fight.log.endswith("b is shaken")


def test_a_hit_goes_with_its_strikers_attack_or_else_the_one_that_they_answered(toy):
    hits = []

    @frozen
    class Brawl(HouseRule):
        @hookimpl
        def perform_action(self, fight, intent):
            foes = fight.foes(intent.fighter)[:2] if intent.fighter.name == "Ada" else ()
            return [Attack(intent.fighter, foe, ATTACK) for foe in foes]

        @hookimpl
        def resolve_attacks(self, fight):
            ada, bob, _, bea = fight.fighters
            hits.extend([Hit(ada, bob), Hit(ada, bea), Hit(bob, ada), Hit(bea, ada)])
            return hits

    toy(rules=[Brawl], initiative="basic.everyone", Ada={}, Bob={}, Bill={}, Bea={}).turn()
    # Ada's stray hit on Bea goes with her last attack. Bea neither made one nor answered one.
    assert [hit.attack and hit.attack.target.name for hit in hits] == ["Bob", "Bill", "Bob", None]
