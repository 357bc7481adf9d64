"""Modifiers, helplessness, and when `down` and `dazed` wear off."""

import pytest

from support.table import d6_duel, d6_teams


def totals(events):
    return [event["total"] for event in events if event["type"] == "roll_made"]


def roll(battle, purpose, die):
    """Have Ami roll the die for this purpose, and give the total."""
    if purpose == "attack":
        return totals(battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[die]))[0]
    if purpose == "action":
        return totals(battle.play("ami", "action", aim="stunt", dice=[die]))[0]
    return totals(battle.play("ami", "save", dice=[die]))[0]


def ready_for(purpose, **state):
    battle = d6_duel(gm="manual")
    if purpose == "save":
        battle.play("ami", "end_turn")
        battle.play("gm", "proceed")
        battle.play("beryl", "attack", kind="direct", targets=["ami"], dice=[1])
    if state:
        battle.play("gm", "adjust", fighter="ami", **state)
    return battle


def daze(battle, by, target):
    battle.play(by, "attack", kind="special", targets=[target])
    battle.play(target, "take")


def knock_down(battle, by, target):
    battle.play(by, "attack", kind="direct", targets=[target], dice=[5])
    battle.play(target, "take")


ROLLS = pytest.mark.parametrize("purpose", ["attack", "save", "action"])
TIMED = pytest.mark.parametrize(("inflict", "name"), [(daze, "dazed"), (knock_down, "down")])


@ROLLS
@pytest.mark.parametrize(
    ("state", "total"),
    [
        ({"add": ["injured"]}, 4),
        ({"add": ["dazed"]}, 3),
        ({"add": ["bound"]}, 3),
        ({"add": ["distracted"]}, 3),
        ({"energy": 1}, 4),
        ({"energy": 0}, 3),
        ({"energy": 0, "add": ["dazed", "bound", "distracted"]}, 3),
    ],
)
def test_any_number_of_penalties_cost_one_point(purpose, state, total):
    assert roll(ready_for(purpose, **state), purpose, 4) == total


@pytest.mark.parametrize("purpose", ["attack", "action"])
def test_a_fighter_who_is_down_still_acts_but_weakly(purpose):
    assert roll(ready_for(purpose, add=["down"]), purpose, 4) == 3


@ROLLS
def test_a_roll_is_at_least_one(purpose):
    assert roll(ready_for(purpose, add=["bound"]), purpose, 1) == 1


@ROLLS
def test_a_distraction_ends_with_the_next_roll(purpose):
    battle = ready_for(purpose, add=["distracted", "bound"])
    roll(battle, purpose, 4)
    assert battle["ami"]["conditions"] == ["bound"]


@pytest.mark.parametrize(
    ("purpose", "total", "left"), [("attack", 7, []), ("save", 6, ["edge"]), ("action", 6, ["edge"])]
)
def test_an_edge_is_for_the_next_attack_alone(purpose, total, left):
    battle = ready_for(purpose, add=["edge"])
    assert (roll(battle, purpose, 6), battle["ami"]["conditions"]) == (total, left)


def test_a_special_attack_has_no_roll_to_spend_an_edge_or_a_distraction_on():
    battle = ready_for("attack", add=["edge", "distracted"])
    battle.play("ami", "attack", kind="special", targets=["beryl"])
    battle.play("beryl", "take")
    assert battle["ami"]["conditions"] == ["edge", "distracted"]


@ROLLS
def test_what_the_gm_grants_is_added_before_the_floor(purpose):
    battle = ready_for(purpose, add=["bound"])
    battle.play("gm", "grant", fighter="ami", amount=3, roll=purpose)
    assert roll(battle, purpose, 1) == 3


def test_a_penalty_can_make_an_external_attack_fail():
    battle = ready_for("attack", add=["bound"])
    battle.play("ami", "attack", kind="external", targets=["beryl"])
    battle.play("beryl", "take", dice=[4])
    assert battle["beryl"]["hp"] == 10


def test_energy_stops_at_zero_and_there_is_exhaustion():
    battle = d6_duel(beryl={"energy": 1})
    battle.play("ami", "attack", kind="hindrance", targets=["beryl"], dice=[1])
    battle.play("beryl", "save", dice=[3])
    assert (battle["beryl"]["energy"], battle["beryl"]["conditions"]) == (0, ["exhausted"])


@pytest.mark.parametrize("condition", ["down", "asleep"])
@pytest.mark.parametrize("reply", ["save", "shield", "field", "heal"])
def test_the_helpless_cannot_defend(condition, reply):
    assert ready_for("save", add=[condition]).refused("ami", reply).code == "helpless"


@pytest.mark.parametrize("condition", ["down", "asleep"])
def test_the_helpless_try_no_action_before_replying(condition):
    assert ready_for("save", add=[condition]).refused("ami", "action", aim="stunt").code == "helpless"


@pytest.mark.parametrize("guard", ["shield", "field", "heal"])
def test_a_fighter_who_is_down_cannot_guard_in_their_own_turn_either(guard):
    battle = d6_duel()
    knock_down(battle, "ami", "beryl")
    assert battle.refused("beryl", guard).code == "helpless"


def turns_until_clear(battle, victim, name):
    """Those who end a turn before the condition is gone."""
    passed = []
    while name in battle[victim]["conditions"] and len(passed) < 10:
        passed += battle.view["awaiting"]
        battle.play(passed[-1], "end_turn")
    return passed


@TIMED
def test_it_lasts_to_the_end_of_the_causers_next_turn(inflict, name):
    battle = d6_teams("a1", "b1", "a2")
    inflict(battle, "a1", "b1")
    assert turns_until_clear(battle, "b1", name) == ["b1", "a2", "a1"]


@TIMED
def test_the_causers_lost_turn_counts(inflict, name):
    battle = d6_teams("a1", "b1", "a2")
    inflict(battle, "a1", "b1")
    battle.play("gm", "adjust", fighter="a1", add=["dozing"])
    assert turns_until_clear(battle, "b1", name) == ["b1", "a2"]


def test_expiry_comes_before_the_gm_phase():
    battle = d6_duel(gm="manual")
    daze(battle, "ami", "beryl")
    for fighter in ("beryl", "ami"):
        battle.play("gm", "proceed")
        battle.play(fighter, "end_turn")
    assert (battle.view["phase"], battle["beryl"]["conditions"]) == ("gm", [])


def test_applying_it_again_restarts_it():
    battle = d6_duel()
    daze(battle, "ami", "beryl")
    battle.play("beryl", "end_turn")
    daze(battle, "ami", "beryl")
    assert turns_until_clear(battle, "beryl", "dazed") == ["beryl", "ami"]


def test_applying_it_again_replaces_the_causer():
    battle = d6_teams("a1", "a2", "b1")
    daze(battle, "a1", "b1")
    daze(battle, "a2", "b1")
    assert turns_until_clear(battle, "b1", "dazed") == ["b1", "a1", "a2"]


@TIMED
def test_once_the_causer_is_defeated_it_ends_with_the_victims_next_turn(inflict, name):
    battle = d6_teams("a1", "b1", "a2", "b2")
    inflict(battle, "a1", "b1")
    battle.play("b1", "end_turn")
    battle.play("a1", "yield")
    assert turns_until_clear(battle, "b1", name) == ["a2", "b2", "b1"]


@TIMED
def test_a_causer_who_yields_in_their_own_turn_is_defeated_like_any_other(inflict, name):
    battle = d6_teams("a1", "a2", "b1")
    inflict(battle, "a1", "b1")
    battle.play("a2", "end_turn")
    battle.play("b1", "end_turn")
    battle.play("a1", "yield")
    assert turns_until_clear(battle, "b1", name) == ["a2", "b1"]


@TIMED
def test_if_the_causer_falls_in_the_victims_turn_it_ends_with_that_turn(inflict, name):
    battle = d6_teams("a1", "b1", "a2")
    inflict(battle, "a1", "b1")
    battle.play("a1", "yield")
    assert turns_until_clear(battle, "b1", name) == ["b1"]


def test_with_no_causer_it_ends_with_the_victims_turn():
    battle = d6_teams("a1", "b1", "a2")
    battle.play("gm", "adjust", fighter="b1", add=["down"])
    assert turns_until_clear(battle, "b1", "down") == ["a1", "b1"]


def test_other_conditions_do_not_wear_off_with_time():
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="ami", add=["injured", "bound", "distracted", "edge"])
    for fighter in ("ami", "beryl") * 3:
        battle.play(fighter, "end_turn")
    assert battle["ami"]["conditions"] == ["injured", "bound", "distracted", "edge"]
