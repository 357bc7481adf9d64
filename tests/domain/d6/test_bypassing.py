"""What touches no shield and no field."""

import pytest

from support.table import d6_duel


@pytest.fixture
def fortress():
    """Beryl is to move; Ami has a field of 6 and a shield of 2."""
    battle = d6_duel()
    battle.play("ami", "field", dice=[6])
    battle.play("beryl", "end_turn")
    battle.play("ami", "shield", dice=[2])
    return battle


def is_whole(battle):
    return (battle.view["fields"], battle["ami"]["shield"]) == (
        [{"strength": 6, "covers": ["ami"]}],
        {"any": 1, "external": 0, "other": 0},
    )


@pytest.mark.parametrize(("kind", "dice", "condition"), [("special", [], "dazed"), ("sleep", [5], "asleep")])
def test_special_attacks_pass_through(fortress, kind, dice, condition):
    fortress.play("beryl", "attack", kind=kind, targets=["ami"], dice=dice)
    fortress.play("ami", "save", dice=[1])
    assert fortress["ami"]["conditions"] == [condition]
    assert is_whole(fortress)


def test_a_hindrances_six_passes_through(fortress):
    fortress.play("beryl", "attack", kind="hindrance", targets=["ami"], dice=[6])
    assert fortress["ami"]["conditions"] == ["bound"]
    assert is_whole(fortress)


def test_a_failed_external_attack_touches_nothing(fortress):
    fortress.play("beryl", "attack", kind="external", targets=["ami"])
    fortress.play("ami", "save", dice=[3])
    assert is_whole(fortress)


def test_a_failed_action_touches_nothing(fortress):
    fortress.play("beryl", "action", aim="strike", target="ami", dice=[3])
    assert is_whole(fortress)


def test_the_gm_may_let_a_pending_attack_through(fortress):
    assert fortress.refused("gm", "ignore_barriers").code == "no_attack"
    fortress.play("beryl", "attack", kind="direct", targets=["ami"], dice=[5])
    fortress.play("gm", "ignore_barriers")
    fortress.play("ami", "save", dice=[2])
    assert fortress["ami"]["hp"] == 7
    assert is_whole(fortress)


def test_any_other_attack_meets_the_field_before_the_shield(fortress):
    fortress.play("beryl", "attack", kind="direct", targets=["ami"], dice=[5])
    fortress.play("ami", "save", dice=[2])
    assert (fortress.view["fields"][0]["strength"], fortress["ami"]["shield"]["any"]) == (3, 1)
