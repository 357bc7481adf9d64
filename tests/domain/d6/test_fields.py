import pytest

from support.table import d6_duel, d6_teams


def fields(battle):
    return sorted((field["strength"], sorted(field["covers"])) for field in battle.view["fields"])


def covered(die=6):
    """b1 is to move; a1 and a2 stand under a field, and a3 outside it."""
    battle = d6_teams("a1", "b1", "a2", "a3")
    battle.play("a1", "field", covers=["a2"], dice=[die])
    return battle


def test_five_builders_add_their_dice_and_each_pays():
    battle = d6_teams("a1", "a2", "a3", "a4", "a5", "a6", "b1")
    battle.play("a1", "field", with_=["a2", "a3", "a4", "a5"], covers=["a6"])
    assert battle.asked == ("attacker", ["a2", "a3", "a4", "a5"])
    for ally in ("a5", "a3", "a2"):
        battle.play(ally, "join")
        assert battle[ally]["energy"] == 8
    events = battle.play("a4", "join", dice=[6, 3, 4, 3, 2])
    assert [event["by"] for event in events if event["type"] == "roll_made"] == ["a1", "a2", "a3", "a4", "a5"]
    assert fields(battle) == [(18, ["a1", "a2", "a3", "a4", "a5", "a6"])]
    assert (battle["a1"]["energy"], battle["a6"]["energy"]) == (8, 10)


def test_building_does_not_use_up_an_allys_turn():
    battle = d6_teams("a1", "a2", "b1")
    battle.play("a1", "field", with_=["a2"])
    battle.play("a2", "join", dice=[1, 1])
    assert battle.asked == ("attacker", ["a2"])


@pytest.mark.parametrize(("covers", "inside"), [([], ["a1"]), (["a2"], ["a1", "a2"])])
def test_an_ally_who_declines_pays_nothing_and_is_inside_only_if_named(covers, inside):
    battle = d6_teams("a1", "a2", "b1")
    battle.play("a1", "field", with_=["a2"], covers=covers)
    battle.play("a2", "decline", dice=[4])
    assert (fields(battle), battle["a2"]["energy"]) == ([(4, inside)], 10)


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ({"add": ["down"]}, "helpless"),
        ({"add": ["asleep"]}, "helpless"),
        ({"add": ["dozing"]}, "helpless"),
        ({"energy": 1}, "not_enough_energy"),
        ({"hp": 0}, "defeated"),
    ],
)
def test_only_an_ally_who_can_help_is_invited(state, code):
    battle = d6_teams("a1", "a2", "b1")
    battle.play("gm", "adjust", fighter="a2", **state)
    assert battle.refused("a1", "field", with_=["a2"]).code == code


@pytest.mark.parametrize(
    ("names", "code"),
    [
        ({"with_": ["b1"]}, "bad_target"),
        ({"with_": ["a1"]}, "bad_ally"),
        ({"with_": ["a2", "a2"]}, "bad_target"),
        ({"covers": ["b1"]}, "bad_target"),
    ],
)
def test_a_field_is_for_teammates(names, code):
    assert d6_teams("a1", "a2", "b1").refused("a1", "field", **names).code == code


def test_a_builder_who_can_no_longer_pay_can_only_decline():
    battle = d6_teams("a1", "a2", "b1")
    battle.play("a1", "field", with_=["a2"])
    battle.play("gm", "adjust", fighter="a2", energy=1)
    assert battle.refused("a2", "join").code == "not_enough_energy"
    battle.play("a2", "decline", dice=[4])
    assert fields(battle) == [(4, ["a1"])]


@pytest.mark.parametrize(("a", "d", "left"), [(5, 2, 3), (6, 1, 1), (4, 4, 6), (1, 6, 6)])
def test_an_attack_wears_a_field_by_the_difference_and_a_tie_is_free(a, d, left):
    battle = covered()
    battle.play("b1", "attack", kind="direct", targets=["a2"], dice=[a])
    battle.play("a2", "save", dice=[d])
    assert fields(battle) == [(left, ["a1", "a2"])]
    assert (battle["a2"]["hp"], battle["a2"]["energy"], battle["b1"]["energy"]) == (10, 10, 10)


def test_one_attacker_takes_off_five_at_most():
    battle = covered()
    battle.play("gm", "grant", fighter="b1", amount=4)
    battle.play("b1", "attack", kind="direct", targets=["a2"], dice=[6])
    battle.play("a2", "save", dice=[1])
    assert fields(battle) == [(1, ["a1", "a2"])]


def test_the_fields_die_is_plain_and_falls_even_after_take():
    battle = covered()
    battle.play("gm", "adjust", fighter="a2", add=["down", "distracted"])
    battle.play("gm", "grant", fighter="a2", amount=3)
    battle.play("b1", "attack", kind="direct", targets=["a2"], dice=[5])
    battle.play("a2", "take", dice=[3])
    assert fields(battle) == [(4, ["a1", "a2"])]
    assert (battle["a2"]["conditions"], len(battle["a2"]["bonuses"])) == (["down", "distracted"], 1)


def test_a_field_is_hit_once_and_stops_the_attack_for_all_inside_even_as_it_breaks():
    battle = covered(2)
    battle.play("b1", "attack", kind="external", targets=["a1", "a3", "a2"])
    battle.play("a1", "save")
    battle.play("a2", "save")
    battle.play("a3", "save", dice=[6, 1, 4])
    assert (fields(battle), [battle[id]["hp"] for id in ("a1", "a2", "a3")]) == ([], [10, 10, 8])


@pytest.mark.parametrize(
    ("move", "aimed"),
    [("attack", {"kind": "hindrance", "targets": ["a2"]}), ("action", {"aim": "strike", "target": "a2"})],
)
def test_hindrances_and_hostile_actions_wear_a_field_too(move, aimed):
    battle = covered()
    battle.play("b1", move, dice=[5], **aimed)
    battle.play("a2", "save", dice=[3])
    assert (fields(battle), battle["a2"]["hp"], battle["a2"]["conditions"]) == ([(4, ["a1", "a2"])], 10, [])


@pytest.mark.parametrize(
    ("die", "expected"),
    [
        (2, [(2, ["a3"]), (3, ["a1", "a2"])]),
        (3, [(3, ["a1", "a2"]), (3, ["a3"])]),
        (4, [(3, ["a1"]), (4, ["a2", "a3"])]),
    ],
)
def test_a_fighter_moves_only_to_a_stronger_field(die, expected):
    battle = covered(3)
    battle.play("b1", "end_turn")
    battle.play("a2", "field", covers=["a3"], dice=[die])
    assert fields(battle) == expected


@pytest.mark.parametrize(("die", "strength"), [(2, 3), (5, 5)])
def test_a_field_that_covers_nobody_is_gone(die, strength):
    battle = d6_duel()
    battle.play("ami", "field", dice=[3])
    battle.play("beryl", "end_turn")
    battle.play("ami", "field", dice=[die])
    assert (fields(battle), battle["ami"]["energy"]) == ([(strength, ["ami"])], 6)


def test_the_defeated_leave_a_field():
    battle = covered()
    battle.play("a1", "yield")
    assert fields(battle) == [(6, ["a2"])]
    battle.play("gm", "adjust", fighter="a2", hp=0)
    assert fields(battle) == []


def test_cover_is_judged_after_the_last_reply():
    battle = d6_teams("b1", "a1", "a2")
    battle.play("b1", "attack", kind="external", targets=["a1", "a2"])
    battle.play("a1", "take")
    battle.play("a2", "field", covers=["a1"], dice=[6, 5, 3])
    assert (fields(battle), battle["a1"]["hp"]) == ([(4, ["a1", "a2"])], 10)


def test_an_invited_target_still_gives_their_own_reply():
    battle = d6_teams("b1", "a1", "a2")
    battle.play("b1", "attack", kind="hindrance", targets=["a1", "a2"], dice=[5])
    battle.play("a1", "field", with_=["a2"])
    battle.play("a2", "join")
    assert battle.asked == ("defender", ["a2"])
    battle.play("a2", "save", dice=[4, 4, 2])
    assert fields(battle) == [(5, ["a1", "a2"])]


def test_an_answer_is_to_the_oldest_invitation():
    battle = d6_teams("b1", "a1", "a2", "a3")
    battle.play("b1", "attack", kind="external", targets=["a1", "a2"])
    battle.play("a2", "field", with_=["a3"])
    battle.play("a1", "field", with_=["a3"])
    battle.play("a3", "join")
    battle.play("a3", "decline", dice=[1, 2, 3, 1])
    assert fields(battle) == [(1, ["a1"]), (5, ["a2", "a3"])]
