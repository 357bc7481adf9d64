"""Phases, the queue, defeat and the end of a battle, in both rule sets."""

import pytest

from support.table import Table, ap_duel, d6_duel, d6_teams

PLAIN = [1, 1, 1]


def ap_teams(*queue, **setup):
    sheet = {"hp": 10, "speed": 10, "attacks": [{"name": "Bow", "damage": 10, "range": 99}]}
    return Table("ap", {id: sheet | {"team": id[0]} for id in queue}, **setup)


def aim(battle, by, target):
    """Declare a blow that takes 5 hp or more if it is taken."""
    if battle.view["rules"] == "ap":
        battle.play(by, "attack", target=target)
    else:
        battle.play(by, "attack", kind="direct", targets=[target], dice=[5])


def fell(battle, by, target):
    battle.play("gm", "adjust", fighter=target, hp=1)
    aim(battle, by, target)
    battle.play(target, "take", dice=PLAIN if battle.view["rules"] == "ap" else [])


@pytest.fixture(params=[ap_teams, d6_teams], ids=["ap", "d6"])
def teams(request):
    return request.param


# Phases and the queue


def test_whoever_finishes_a_turn_goes_to_the_back(teams):
    battle = teams("a1", "b1", "a2")
    battle.play("a1", "end_turn")
    assert (battle.asked, battle.view["queue"]) == (("attacker", ["b1"]), ["b1", "a2", "a1"])


def test_by_default_the_gm_phase_passes_by_itself(teams):
    events = teams("a1", "b1").play("a1", "end_turn")
    assert [event["phase"] for event in events if event["type"] == "phase_changed"] == ["gm", "attacker"]


def test_a_manual_gm_phase_waits_for_proceed(teams):
    battle = teams("a1", "b1", gm="manual")
    battle.play("a1", "end_turn")
    assert battle.asked == ("gm", ["gm"])
    assert battle.refused("b1", "end_turn").code == "not_your_turn"
    battle.play("gm", "proceed")
    assert battle.asked == ("attacker", ["b1"])


def test_proceed_belongs_to_the_gm_phase(teams):
    assert teams("a1", "b1", gm="manual").refused("gm", "proceed").code == "wrong_phase"


def test_the_refill_and_the_queue_move_come_before_the_gm_phase():
    battle = ap_duel(gm="manual")
    battle.play("kaya", "move", to=[0, 3])
    battle.play("kaya", "end_turn")
    assert (battle.view["phase"], battle["kaya"]["ap"], battle.view["queue"]) == ("gm", 12, ["oren", "kaya"])


def test_an_ap_blow_returns_to_the_attacker_and_not_to_the_gm():
    battle = ap_duel(gm="manual")
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "take", dice=PLAIN)
    assert battle.asked == ("attacker", ["kaya"])


def test_only_those_asked_may_move(teams):
    battle = teams("a1", "b1", "b2")
    assert battle.refused("b1", "end_turn").code == "not_your_turn"
    aim(battle, "a1", "b1")
    assert battle.refused("b2", "take").code == "not_your_turn"


def test_a_move_carries_its_post(teams):
    events = teams("a1", "b1").play("a1", "end_turn", text="She waits.")
    assert {"type": "posted", "by": "a1", "text": "She waits."} in events


def test_a_team_defaults_to_the_fighters_id():
    assert (d6_duel()["ami"]["team"], ap_duel()["oren"]["team"]) == ("ami", "oren")


# Defeat


def test_at_no_hp_a_fighter_is_defeated_and_leaves_the_queue(teams):
    battle = teams("a1", "b1", "b2")
    fell(battle, "a1", "b1")
    assert battle["b1"]["hp"] == 0
    assert "defeated" in battle["b1"]["conditions"]
    assert set(battle.view["queue"]) == {"a1", "b2"}


def test_yielding_out_of_turn_is_defeat_with_hp_unchanged(teams):
    battle = teams("a1", "b1", "b2")
    battle.play("b1", "yield")
    assert (battle["b1"]["hp"], battle["b1"]["conditions"]) == (10, ["defeated"])
    assert (battle.asked, battle.view["queue"]) == (("attacker", ["a1"]), ["a1", "b2"])


def test_the_defeated_cannot_yield_again(teams):
    battle = teams("a1", "b1", "b2")
    battle.play("b1", "yield")
    assert battle.refused("b1", "yield").code == "defeated"


@pytest.mark.parametrize("mid_blow", [False, True])
def test_an_attacker_who_yields_ends_the_turn(teams, mid_blow):
    battle = teams("a1", "b1", "a2", gm="manual")
    if mid_blow:
        aim(battle, "a1", "b1")
    battle.play("a1", "yield")
    assert (battle.asked, battle.view["pending"], battle["b1"]["hp"]) == (("gm", ["gm"]), None, 10)
    battle.play("gm", "proceed")
    assert battle.asked == ("attacker", ["b1"])


def test_an_attacker_who_yields_gets_no_refund():
    battle = ap_teams("a1", "b1", "a2")
    aim(battle, "a1", "b1")
    battle.play("a1", "yield")
    assert battle["a1"]["ap"] == 6


def test_when_an_ap_target_yields_the_blow_is_spent_and_the_attacker_goes_on():
    battle = ap_teams("a1", "b1", "b2")
    aim(battle, "a1", "b1")
    battle.play("b1", "yield")
    assert (battle.asked, battle["a1"]["ap"]) == (("attacker", ["a1"]), 6)


def test_a_bystander_who_yields_leaves_the_blow_in_the_air(teams):
    battle = teams("a1", "b1", "b2")
    aim(battle, "a1", "b1")
    battle.play("b2", "yield")
    assert battle.asked == ("defender", ["b1"])


def test_yielding_in_the_gm_phase_gives_up_the_coming_turn(teams):
    battle = teams("a1", "b1", "b2", gm="manual")
    battle.play("a1", "end_turn")
    battle.play("b1", "yield")
    assert battle.asked == ("gm", ["gm"])
    battle.play("gm", "proceed")
    assert battle.asked == ("attacker", ["b2"])


# The end


def test_the_last_team_standing_wins(teams):
    battle = teams("a1", "b1", "a2")
    fell(battle, "a1", "b1")
    assert (battle.asked, battle.view["winner"]) == (("ended", []), "a")
    assert battle.refused("a1", "end_turn").code == "ended"
    assert battle.refused("a1", "yield").code == "ended"


def test_a_third_team_keeps_the_battle_going(teams):
    battle = teams("a1", "b1", "c1")
    battle.play("b1", "yield")
    assert (battle.asked, battle.view["winner"]) == (("attacker", ["a1"]), None)


@pytest.mark.parametrize(("loser", "winner"), [("a1", "b"), ("b1", "a")])
def test_a_yield_in_mid_blow_can_end_the_battle(teams, loser, winner):
    battle = teams("a1", "b1")
    aim(battle, "a1", "b1")
    battle.play(loser, "yield")
    assert (battle.view["phase"], battle.view["winner"], battle.view["pending"]) == ("ended", winner, None)


def test_a_manual_gm_has_the_last_word_and_only_then_is_there_a_winner(teams):
    battle = teams("a1", "b1", gm="manual")
    fell(battle, "a1", "b1")
    assert (battle.asked, battle.view["winner"]) == (("gm", ["gm"]), None)
    assert battle.refused("a1", "end_turn").code == "decided"
    assert battle.refused("a1", "yield").code == "decided"
    battle.play("gm", "proceed")
    assert (battle.view["phase"], battle.view["winner"]) == ("ended", "a")


def test_a_winning_turn_is_closed_after_all_if_the_gm_brings_an_opponent_back():
    battle = ap_teams("a1", "b1", gm="manual")
    fell(battle, "a1", "b1")
    battle.play("gm", "adjust", fighter="b1", hp=5)
    battle.play("gm", "proceed")
    assert (battle.asked, battle["a1"]["ap"]) == (("attacker", ["b1"]), 10)


def test_the_winning_blow_brings_no_refill():
    battle = ap_teams("a1", "b1")
    fell(battle, "a1", "b1")
    assert battle["a1"]["ap"] == 6


def test_the_winning_blow_brings_no_expiry():
    battle = d6_teams("a1", "b1")
    battle.play("a1", "attack", kind="special", targets=["b1"])
    battle.play("b1", "take")
    battle.play("b1", "end_turn")
    fell(battle, "a1", "b1")
    assert "dazed" in battle["b1"]["conditions"]


@pytest.mark.parametrize("winner", [None, "b"])
def test_the_gm_may_end_a_battle_at_any_time(teams, winner):
    battle = teams("a1", "b1")
    aim(battle, "a1", "b1")
    battle.play("gm", "end", winner=winner)
    assert (battle.asked, battle.view["winner"]) == (("ended", []), winner)
    assert battle.refused("b1", "take").code == "ended"
