"""Yielding while a move is in the air."""

import pytest

from support.table import d6_teams


def test_when_the_only_target_yields_the_turn_ends_with_no_rest():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("gm", "adjust", fighter="a1", energy=5)
    battle.play("a1", "attack", kind="external", targets=["b1"])
    battle.play("b1", "yield")
    assert (battle.asked, battle["a1"]["energy"]) == (("attacker", ["b2"]), 5)


def test_a_dropped_combo_is_spent_and_the_attacker_goes_on():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("a1", "action", aim="distract", target="b1", combo=True, dice=[4])
    battle.play("b1", "yield")
    assert battle.asked == ("attacker", ["a1"])
    assert battle.refused("a1", "action", aim="stunt", combo=True).code == "bad_combo"


def test_when_the_last_awaited_target_yields_the_rest_are_resolved():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("a1", "attack", kind="external", targets=["b1", "b2"])
    battle.play("b2", "save")
    battle.play("b1", "yield", dice=[5, 3])
    assert (battle["b1"]["hp"], battle["b2"]["hp"]) == (10, 8)


def test_a_target_who_yields_takes_their_reply_and_its_invitations_along():
    battle = d6_teams("a1", "b1", "b2", "b3")
    battle.play("a1", "attack", kind="external", targets=["b1", "b2"])
    battle.play("b1", "field", with_=["b3"], covers=["b2"])
    battle.play("b1", "yield")
    assert battle.asked == ("defender", ["b2"])
    battle.play("b2", "save", dice=[5, 3])
    assert (battle.view["fields"], battle["b2"]["hp"]) == ([], 8)


def test_when_the_attacker_yields_declared_replies_roll_nothing_and_are_not_refunded():
    battle = d6_teams("a1", "b1", "b2", "a2")
    battle.play("a1", "attack", kind="external", targets=["b1", "b2"])
    battle.play("b1", "shield")
    battle.play("a1", "yield")
    assert (battle["b1"]["shield"], battle["b1"]["energy"], battle.asked) == (None, 8, ("attacker", ["b1"]))


def test_when_a_fields_leader_yields_there_is_no_field_and_no_refund():
    battle = d6_teams("a1", "b1", "a2", "a3")
    battle.play("a1", "field", with_=["a2", "a3"])
    battle.play("a2", "join")
    battle.play("a1", "yield")
    assert (battle.view["fields"], battle["a2"]["energy"], battle.asked) == ([], 8, ("attacker", ["b1"]))


@pytest.mark.parametrize("joined", [False, True])
def test_a_builder_who_yields_has_declined(joined):
    battle = d6_teams("a1", "b1", "a2", "a3")
    battle.play("a1", "field", with_=["a2", "a3"], covers=["a2"])
    if joined:
        battle.play("a2", "join")
    battle.play("a2", "yield")
    battle.play("a3", "join", dice=[2, 3])
    assert battle.view["fields"] == [{"strength": 5, "covers": ["a1", "a3"]}]


def test_a_yield_that_decides_the_battle_rolls_nothing():
    battle = d6_teams("a1", "a2", "b1")
    battle.play("a1", "field", with_=["a2"])
    battle.play("b1", "yield")
    assert (battle.view["winner"], battle.view["fields"]) == ("a", [])
