from support.table import ap_duel, d6_duel, d6_teams

DODGE = {"type": "dodge", "by": "oren"}


def dodging():
    battle = ap_duel(table_dice=True)
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", text="Ducks.")
    return battle


def test_a_move_is_declared_before_the_gm_is_asked_for_dice():
    battle = dodging()
    assert battle.asked == ("defender", ["gm"])
    assert battle.view["dice_wanted"] == {"by": "oren", "purpose": "dodge", "count": 2, "command": DODGE}
    assert battle.refused("oren", "take").code == "waiting_for_dice"


def test_faces_may_come_a_roll_at_a_time_and_are_marked_as_not_checkable():
    battle = dodging()
    battle.play("gm", "enter_dice", faces=[1, 2])
    assert battle.view["dice_wanted"] == {"by": "kaya", "purpose": "critical", "count": 3, "command": DODGE}
    events = battle.play("gm", "enter_dice", faces=[6, 6, 6])
    assert [event["table"] for event in events if event["type"] == "roll_made"] == [True, True]
    assert "Oren — Dodge 1+2 = 3, needed 7: failed (table dice, not checkable)." in battle.told()
    assert (battle["oren"]["hp"], battle.asked, battle.view["table_dice"]) == (
        100,
        ("attacker", ["kaya"]),
        True,
    )


def test_too_many_faces_or_a_seven_are_refused():
    battle = dodging()
    assert battle.refused("gm", "enter_dice", faces=[1] * 6).code == "too_many_dice"
    assert battle.refused("gm", "enter_dice", faces=[7, 1]).code == "invalid"


def test_faces_that_nobody_asked_for_are_refused():
    assert ap_duel(table_dice=True).refused("gm", "enter_dice", faces=[1]).code == "no_dice_wanted"
    assert ap_duel().refused("gm", "enter_dice", faces=[1]).code == "no_dice_wanted"


def test_a_held_move_survives_posts_and_bonuses():
    battle = dodging()
    battle.play("kaya", "post", text="Waits.")
    battle.play("gm", "grant", fighter="oren", amount=4)
    battle.play("gm", "enter_dice", faces=[1, 2, 1, 1, 1])
    assert battle["oren"]["hp"] == 300


def test_a_held_reply_does_not_become_the_next_turns_move():
    battle = d6_teams("a1", "b1", "a2", table_dice=True)
    battle.play("a1", "attack", kind="external", targets=["b1"])
    battle.play("b1", "shield")
    battle.play("a1", "yield")
    assert battle.asked == ("attacker", ["b1"])
    assert "dice_wanted" not in battle.view


def test_a_held_move_that_an_edit_rules_out_is_dropped():
    battle = dodging()
    battle.play("gm", "adjust", fighter="oren", ap=0)
    assert battle.asked == ("defender", ["oren"])


def test_a_mistyped_face_can_be_undone():
    battle = d6_duel(table_dice=True)
    battle.play("ami", "shield")
    battle.play("gm", "enter_dice", faces=[1])
    battle.play("gm", "undo")
    battle.play("gm", "enter_dice", faces=[6])
    assert battle["ami"]["shield"] == {"any": 3, "external": 0, "other": 0}
