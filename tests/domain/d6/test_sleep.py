import pytest

from support.table import d6_duel, d6_teams

SAVES = {"asleep": 1, "dozing": 2}


def lull(battle, by, target, depth):
    battle.play(by, "attack", kind="sleep", targets=[target], dice=[1])
    battle.play(target, "save", dice=[SAVES[depth]])


@pytest.mark.parametrize(("depth", "lost"), [("dozing", 1), ("asleep", 2)])
def test_a_sleeper_loses_turns_and_then_wakes(depth, lost):
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="beryl", energy=5)
    lull(battle, "ami", "beryl", depth)
    for _ in range(lost):
        assert battle.asked == ("attacker", ["ami"])
        battle.play("ami", "end_turn")
    assert battle.asked == ("attacker", ["beryl"])
    assert (battle["beryl"]["conditions"], battle["beryl"]["energy"]) == ([], 5)


def test_a_lost_turn_passes_after_the_gm_phase_and_has_no_phases():
    battle = d6_duel(gm="manual")
    lull(battle, "ami", "beryl", "dozing")
    assert (battle["beryl"]["conditions"], battle.view["queue"]) == (["dozing"], ["beryl", "ami"])
    events = battle.play("gm", "proceed")
    assert [event["phase"] for event in events if event["type"] == "phase_changed"] == ["attacker"]
    assert (battle["beryl"]["conditions"], battle.asked) == ([], ("attacker", ["ami"]))


def test_when_everyone_sleeps_turns_pass_until_someone_wakes():
    battle = d6_duel(gm="manual")
    lull(battle, "ami", "beryl", "asleep")
    battle.play("gm", "adjust", fighter="ami", add=["asleep"])
    battle.play("gm", "proceed")
    assert battle.asked == ("attacker", ["beryl"])


def test_losing_hp_wakes_a_sleeper():
    battle = d6_duel()
    lull(battle, "ami", "beryl", "asleep")
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[1])
    assert battle.refused("beryl", "save").code == "helpless"
    battle.play("beryl", "take")
    assert (battle["beryl"]["hp"], battle["beryl"]["conditions"]) == (9, [])
    assert battle.asked == ("attacker", ["beryl"])


def test_an_attack_that_takes_no_hp_leaves_a_sleeper_asleep():
    battle = d6_teams("a1", "a2", "b1")
    lull(battle, "a1", "b1", "asleep")
    battle.play("a2", "attack", kind="hindrance", targets=["b1"], dice=[6])
    assert battle["b1"]["conditions"] == ["asleep", "bound"]


def test_a_dozer_wakes_as_the_attack_is_declared_and_defends():
    battle = d6_teams("a1", "a2", "b1")
    lull(battle, "a1", "b1", "dozing")
    battle.play("a2", "attack", kind="direct", targets=["b1"], dice=[3])
    assert battle["b1"]["conditions"] == []
    battle.play("b1", "save", dice=[4])
    assert (battle["b1"]["hp"], battle.asked) == (10, ("attacker", ["b1"]))


@pytest.mark.parametrize(
    ("by", "move", "aim"),
    [("a2", "action", {"aim": "strike"}), ("b2", "action", {"aim": "wake"}), ("b2", "heal", {})],
)
def test_a_dozer_wakes_as_the_target_of_any_move_even_a_failed_one(by, move, aim):
    battle = d6_teams("a1", by, "b1")
    lull(battle, "a1", "b1", "dozing")
    battle.play(by, move, target="b1", dice=[1], **aim)
    assert battle.asked == ("attacker", ["b1"])


def test_being_covered_by_a_field_does_not_wake_a_dozer():
    battle = d6_teams("a1", "b2", "b1")
    lull(battle, "a1", "b1", "dozing")
    battle.play("b2", "field", covers=["b1"], dice=[3])
    assert battle.asked == ("attacker", ["a1"])


@pytest.mark.parametrize("depth", ["dozing", "asleep"])
def test_nobody_is_put_to_sleep_twice(depth):
    battle = d6_duel()
    lull(battle, "ami", "beryl", depth)
    assert battle.refused("ami", "attack", kind="sleep", targets=["beryl"]).code == "has_slept"


def test_sleep_set_by_the_gm_counts_as_having_slept():
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="beryl", add=["dozing"])
    assert battle.refused("ami", "attack", kind="sleep", targets=["beryl"]).code == "has_slept"


def test_whoever_stayed_awake_can_be_tried_again():
    battle = d6_teams("a1", "a2", "b1")
    battle.play("a1", "attack", kind="sleep", targets=["b1"], dice=[1])
    battle.play("b1", "save", dice=[4])
    lull(battle, "a2", "b1", "asleep")
    assert battle["b1"]["conditions"] == ["asleep"]


def test_the_house_may_allow_sleep_again_which_restarts_it():
    battle = d6_duel(house={"sleep_once": False})
    lull(battle, "ami", "beryl", "asleep")
    battle.play("ami", "attack", kind="sleep", targets=["beryl"], dice=[1])
    battle.play("beryl", "take")
    battle.play("ami", "end_turn")
    assert (battle.asked, battle["beryl"]["conditions"]) == (("attacker", ["ami"]), [])
