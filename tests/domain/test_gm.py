import pytest

from support.table import ap_duel, d6_duel, d6_teams


def types(events):
    return [event["type"] for event in events]


def test_an_intervention_and_its_reason_are_told_to_all():
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="ami", hp=4, energy=1, add=["bound"], reason="The floor gives way")
    assert (battle["ami"]["hp"], battle["ami"]["energy"], battle["ami"]["conditions"]) == (4, 1, ["bound"])
    assert battle.told() == [
        "The floor gives way",
        "Ami: hp set from 10 to 4.",
        "Ami: energy −9, now 1.",
        "Ami gains a condition: bound.",
    ]


def test_the_gm_sets_ap_position_and_story_marks():
    battle = ap_duel()
    battle.play("gm", "adjust", fighter="oren", ap=2, at=[5, 5], add=["poisoned"])
    assert (battle["oren"]["ap"], battle["oren"]["at"], battle["oren"]["conditions"]) == (
        2,
        [5, 5],
        ["poisoned"],
    )
    battle.play("gm", "adjust", fighter="oren", remove=["poisoned"])
    assert battle["oren"]["conditions"] == []


@pytest.mark.parametrize(
    ("duel", "edit", "code"),
    [
        (ap_duel, {"fighter": "oren", "hp": 301}, "out_of_bounds"),
        (ap_duel, {"fighter": "oren", "ap": 11}, "out_of_bounds"),
        (ap_duel, {"fighter": "oren", "at": [0, 0]}, "bad_cell"),
        (ap_duel, {"fighter": "oren", "at": [12, 0]}, "bad_cell"),
        (ap_duel, {"fighter": "oren", "energy": 1}, "invalid"),
        (ap_duel, {"fighter": "oren", "hp": 300}, "no_change"),
        (d6_duel, {"fighter": "ami", "energy": 11}, "out_of_bounds"),
        (d6_duel, {"fighter": "ami", "add": ["exhausted"]}, "invalid"),
        (d6_duel, {"fighter": "ami", "hp": 3, "add": ["sleepy"]}, "invalid"),
        (d6_duel, {"fighter": "nobody", "hp": 3}, "unknown_fighter"),
    ],
)
def test_an_impossible_edit_is_refused_whole(duel, edit, code):
    assert duel().refused("gm", "adjust", **edit).code == code


def test_setting_a_target_to_no_hp_drops_the_attack():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("a1", "attack", kind="direct", targets=["b1"], dice=[5])
    battle.play("gm", "adjust", fighter="b1", hp=0)
    assert battle["b1"]["conditions"] == ["defeated"]
    assert battle.asked == ("attacker", ["b2"])


def test_a_fighter_revived_in_the_last_gm_phase_plays_on_and_nobody_acts_twice():
    battle = ap_duel(oren={"hp": 100}, gm="manual")
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "take", dice=[1, 1, 1])
    battle.play("gm", "adjust", fighter="oren", hp=30)
    battle.play("gm", "proceed")
    assert battle.asked == ("attacker", ["oren"])
    assert battle["kaya"]["ap"] == 12


def test_one_who_yielded_returns_only_when_the_gm_says_so():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("b1", "yield")
    battle.play("gm", "adjust", fighter="b1", hp=5)
    assert battle["b1"]["conditions"] == ["defeated"]
    battle.play("gm", "adjust", fighter="b1", remove=["defeated"])
    assert battle.view["queue"] == ["a1", "b2", "b1"]


def test_nobody_returns_onto_a_taken_cell():
    battle = ap_duel(gm="manual")
    battle.play("oren", "yield")
    battle.play("gm", "adjust", fighter="kaya", at=[1, 0])
    assert battle.refused("gm", "adjust", fighter="oren", remove=["defeated"]).code == "bad_cell"
    battle.play("gm", "adjust", fighter="oren", remove=["defeated"], at=[2, 0])
    assert battle["oren"]["conditions"] == []


def test_a_bonus_waits_for_its_kind_of_roll_and_is_spent_once():
    battle = ap_duel()
    battle.play("gm", "grant", fighter="oren", amount=2, roll="dodge")
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=[2, 3, 1, 1, 1])
    assert "Oren — Dodge 2+3 +2 (GM) = 7, needed 7: succeeded." in battle.told()
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=[2, 3, 1, 1, 1])
    assert battle["oren"]["hp"] == 200


def test_a_bonus_for_a_roll_that_takes_none_is_refused():
    assert d6_duel().refused("gm", "grant", fighter="ami", amount=1, roll="shield").code == "invalid"


def test_a_pause_stops_moves_but_not_posts_or_edits():
    battle = d6_duel()
    battle.play("gm", "pause")
    assert battle.refused("ami", "end_turn").code == "paused"
    battle.play("ami", "post", text="Waiting.")
    battle.play("gm", "adjust", fighter="ami", hp=3)
    battle.play("gm", "resume")
    battle.play("ami", "end_turn")
    assert battle.asked == ("attacker", ["beryl"])


def test_skipping_makes_the_default_move():
    battle = d6_duel()
    battle.play("gm", "skip")
    battle.play("beryl", "attack", kind="direct", targets=["ami"], dice=[4])
    events = battle.play("gm", "skip", fighter="ami", dice=[2])
    assert types(events)[:2] == ["skipped", "reply_declared"]
    assert battle["ami"]["hp"] == 8


def test_only_someone_awaited_can_be_skipped():
    assert d6_duel().refused("gm", "skip", fighter="beryl").code == "not_your_turn"


def test_the_gm_ends_a_battle_in_mid_move_with_or_without_a_winner():
    battle = d6_duel()
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[4])
    assert battle.refused("gm", "end", winner="nobody").code == "invalid"
    battle.play("gm", "end")
    assert (battle.asked, battle.view["winner"], battle.view["pending"]) == (("ended", []), None, None)
    battle.play("gm", "undo")
    battle.play("gm", "end", winner="beryl")
    assert battle.view["winner"] == "beryl"
    assert battle.refused("ami", "end_turn").code == "ended"


def test_posts_are_welcome_out_of_turn_and_after_the_end():
    battle = d6_duel()
    battle.play("beryl", "post", text="Smirks.")
    assert battle.asked == ("attacker", ["ami"])
    assert battle.refused("beryl", "post", text="  ").code == "invalid"
    battle.play("ami", "yield")
    battle.play("ami", "post", text="Limps away.")
    assert battle.told() == ["Limps away."]


def test_only_a_commit_with_words_can_be_hidden():
    battle = d6_duel()
    battle.play("ami", "end_turn")
    assert battle.refused("gm", "hide_post", seq=2).code == "no_post"
    assert battle.refused("gm", "hide_post", seq=9).code == "unknown_commit"
