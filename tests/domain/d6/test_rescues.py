import pytest

from support.table import d6_teams


def rockfall(*targets):
    battle = d6_teams("b1", "a1", "a2", "a3")
    battle.play("b1", "attack", kind="external", targets=list(targets))
    return battle


@pytest.mark.parametrize(("d", "hp", "tired"), [(6, 10, []), (5, 10, ["b1", "a2"]), (2, 7, [])])
def test_the_ally_rolls_and_pays_for_a_tie_and_the_target_takes_any_hit(d, hp, tired):
    battle = rockfall("a1")
    battle.play("a1", "rescue", with_=["a2"])
    assert battle.asked == ("defender", ["a2"])
    battle.play("a2", "join", dice=[5, d])
    assert (battle["a1"]["hp"], battle["a2"]["hp"]) == (hp, 10)
    assert [id for id in ("b1", "a1", "a2") if battle[id]["energy"] < 10] == tired


@pytest.mark.parametrize(("bound", "hp"), [("a1", 9), ("a2", 8)])
def test_only_the_allys_modifiers_count(bound, hp):
    battle = rockfall("a1")
    battle.play("gm", "adjust", fighter=bound, add=["bound"])
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", "join", dice=[5, 4])
    assert battle["a1"]["hp"] == hp


@pytest.mark.parametrize("condition", ["down", "asleep"])
def test_the_helpless_can_be_rescued(condition):
    battle = rockfall("a1")
    battle.play("gm", "adjust", fighter="a1", add=[condition])
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", "join", dice=[5, 6])
    assert battle["a1"]["hp"] == 10


@pytest.mark.parametrize("answer", ["decline", "yield"])
def test_if_the_ally_will_not_the_target_replies_again_but_not_with_a_rescue(answer):
    battle = rockfall("a1")
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", answer)
    assert battle.asked == ("defender", ["a1"])
    assert battle.refused("a1", "rescue", with_=["a3"]).code == "bad_rescue"
    battle.play("a1", "save", dice=[5, 4])
    assert battle["a1"]["hp"] == 9


def test_an_ally_who_is_no_target_can_only_answer():
    battle = rockfall("a1")
    battle.play("a1", "rescue", with_=["a2"])
    assert battle.refused("a2", "save").code == "wrong_phase"


def test_a_rescuer_who_joins_and_then_yields_has_declined():
    battle = rockfall("a1", "a3")
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", "join")
    battle.play("a2", "yield")
    assert battle.asked == ("defender", ["a1", "a3"])


def test_the_ally_rolls_even_if_the_same_attack_has_just_felled_them():
    battle = rockfall("a2", "a1")
    battle.play("gm", "adjust", fighter="a2", hp=1)
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", "join")
    battle.play("a2", "save", dice=[5, 4, 6])
    assert (battle["a2"]["conditions"], battle["a1"]["hp"]) == (["defeated"], 10)


def test_one_ally_may_rescue_two_targets_with_a_die_for_each():
    battle = rockfall("a1", "a2")
    battle.play("a1", "rescue", with_=["a3"])
    battle.play("a2", "rescue", with_=["a3"])
    battle.play("a3", "join")
    battle.play("a3", "join", dice=[5, 6, 3])
    assert (battle["a1"]["hp"], battle["a2"]["hp"]) == (10, 8)


def test_the_targets_shield_comes_before_the_rescuers_die():
    battle = d6_teams("a1", "b1", "a2")
    battle.play("a1", "shield", dice=[1])
    battle.play("b1", "attack", kind="external", targets=["a1"])
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", "join", dice=[6])
    assert (battle["a1"]["hp"], battle["a1"]["shield"]) == (10, None)


@pytest.mark.parametrize(
    ("kind", "dice"), [("direct", [4]), ("hindrance", [4]), ("special", []), ("sleep", [4])]
)
def test_only_an_external_attack_allows_a_rescue(kind, dice):
    battle = d6_teams("b1", "a1", "a2")
    battle.play("b1", "attack", kind=kind, targets=["a1"], dice=dice)
    assert battle.refused("a1", "rescue", with_=["a2"]).code == "bad_rescue"


@pytest.mark.parametrize(
    ("allies", "code"),
    [([], "bad_ally"), (["a2", "a3"], "bad_ally"), (["a1"], "bad_ally"), (["b1"], "bad_target")],
)
def test_a_rescue_names_one_teammate(allies, code):
    assert rockfall("a1").refused("a1", "rescue", with_=allies).code == code
