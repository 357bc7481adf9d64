"""The order of turns, and of the dice within one."""

from support.table import d6_teams


def test_the_queue_starts_in_roster_order():
    assert d6_teams("b2", "a1", "b1").view["queue"] == ["b2", "a1", "b1"]


def test_those_who_win_an_edge_go_to_the_front_in_target_order():
    battle = d6_teams("a1", "a2", "b1", "b2", "b3")
    battle.play("a1", "attack", kind="hindrance", targets=["b3", "b1", "b2"], dice=[1])
    battle.play("b1", "save")
    battle.play("b2", "save")
    battle.play("b3", "save", dice=[5, 4, 6])
    assert (battle.view["queue"], battle.asked) == (["b3", "b2", "a2", "b1", "a1"], ("attacker", ["b3"]))


def test_an_edge_kept_unspent_does_not_jump_the_queue_again():
    battle = d6_teams("a1", "a2", "b1")
    battle.play("a1", "attack", kind="hindrance", targets=["b1"], dice=[1])
    battle.play("b1", "save", dice=[5])
    battle.play("b1", "end_turn")
    battle.play("a2", "end_turn")
    assert (battle.view["queue"], battle["b1"]["conditions"]) == (["a1", "b1", "a2"], ["edge"])


def test_an_edge_from_the_gm_does_not_move_the_queue():
    battle = d6_teams("a1", "a2", "b1")
    battle.play("gm", "adjust", fighter="b1", add=["edge"])
    battle.play("a1", "end_turn")
    assert battle.view["queue"] == ["a2", "b1", "a1"]


def test_replies_roll_in_target_order_then_the_external_attack_then_fields_and_saves():
    battle = d6_teams("b1", "b2", "a1", "a2", "a3", "a4", "a5")
    battle.play("b1", "attack", kind="direct", targets=["a1"], dice=[2])
    battle.play("a1", "take")
    battle.play("b2", "attack", kind="external", targets=["a4", "a3", "a2", "a1"])
    battle.play("a1", "heal")
    battle.play("a2", "field", with_=["a5"])
    battle.play("a3", "shield")
    battle.play("a4", "save")
    events = battle.play("a5", "join", dice=[1, 2, 3, 4, 3, 5, 6, 2, 6])
    assert [(event["by"], event["purpose"]) for event in events if event["type"] == "roll_made"] == [
        ("a3", "shield"),
        ("a2", "field"),
        ("a5", "field"),
        ("a1", "heal"),
        ("b1", "oppose"),
        ("b2", "attack"),
        ("a4", "save"),
        ("a2", "barrier"),
        ("a1", "save"),
    ]
