"""Each kind of attack against a fighter with no shield or field."""

import pytest

from support.table import d6_duel, d6_teams

PAIRS = [(a, d) for a in range(1, 7) for d in range(1, 7)]
WOUNDS = {1: (9, 10, []), 2: (8, 10, []), 3: (7, 10, []), 4: (6, 10, ["injured"]), 5: (5, 10, ["down"])}
ESCAPES = {1: (9, 10, []), 2: (10, 8, []), 3: (10, 10, []), 4: (10, 10, ["edge"])}
UNHURT = (10, 10, [])
TIRED = (10, 9, [])


def state(fighter):
    return fighter["hp"], fighter["energy"], fighter["conditions"]


def saved_against(kind, attack, save, **setup):
    """The duel in its gm phase, before any lost turn has passed."""
    battle = d6_duel(gm="manual", **setup)
    battle.play("ami", "attack", kind=kind, targets=["beryl"], dice=attack)
    battle.play("beryl", "save", dice=save)
    return battle


@pytest.mark.parametrize(("a", "d"), PAIRS)
def test_the_direct_table(a, d):
    battle = saved_against("direct", [a], [d])
    assert state(battle["beryl"]) == (TIRED if a == d else WOUNDS.get(a - d, UNHURT))
    assert state(battle["ami"]) == (TIRED if a == d else UNHURT)


@pytest.mark.parametrize("a", range(1, 7))
def test_take_counts_as_zero_and_the_difference_stops_at_five(a):
    battle = d6_duel()
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[a])
    battle.play("beryl", "take")
    assert state(battle["beryl"]) == WOUNDS[min(a, 5)]


@pytest.mark.parametrize(("a", "d"), [(a, d) for a, d in PAIRS if a >= 4])
def test_an_external_attack_waits_for_the_reply_and_reads_the_direct_table(a, d):
    battle = saved_against("external", [], [a, d])
    assert state(battle["beryl"]) == (TIRED if a == d else WOUNDS.get(a - d, UNHURT))
    assert state(battle["ami"]) == (TIRED if a == d else UNHURT)


@pytest.mark.parametrize("reply", ["save", "take"])
@pytest.mark.parametrize("a", [1, 2, 3])
def test_an_external_attack_below_four_fails_with_no_save(a, reply):
    battle = d6_duel()
    battle.play("ami", "attack", kind="external", targets=["beryl"])
    battle.play("beryl", reply, dice=[a])
    assert (state(battle["beryl"]), battle.asked) == (UNHURT, ("attacker", ["beryl"]))


@pytest.mark.parametrize(("a", "d"), [(a, d) for a, d in PAIRS if a < 6])
def test_the_hindrance_table(a, d):
    battle = saved_against("hindrance", [a], [d])
    assert state(battle["beryl"]) == ((10, 10, ["bound"]) if d <= a else ESCAPES[min(d - a, 4)])
    assert state(battle["ami"]) == UNHURT


def test_a_hindrances_six_binds_every_target_with_no_defender_phase():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("gm", "adjust", fighter="a1", add=["bound"])
    battle.play("a1", "attack", kind="hindrance", targets=["b1", "b2"], dice=[6])
    assert battle["b1"]["conditions"] == battle["b2"]["conditions"] == ["bound"]
    assert battle.asked == ("attacker", ["b1"])


def test_a_hindrance_raised_to_six_is_not_a_six():
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="ami", add=["edge"])
    battle.play("ami", "attack", kind="hindrance", targets=["beryl"], dice=[5])
    assert battle.asked == ("defender", ["beryl"])


@pytest.mark.parametrize("d", range(1, 7))
def test_a_special_attack_has_no_die_and_only_a_six_resists(d):
    assert state(saved_against("special", [], [d])["beryl"]) == (UNHURT if d == 6 else (10, 10, ["dazed"]))


def test_a_six_resists_whatever_the_penalty_and_ends_a_distraction():
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="beryl", add=["distracted"])
    battle.play("ami", "attack", kind="special", targets=["beryl"])
    battle.play("beryl", "save", dice=[6])
    assert battle["beryl"]["conditions"] == []


def test_a_bonus_does_not_help_against_a_special_attack_and_is_kept():
    battle = d6_duel()
    battle.play("gm", "grant", fighter="beryl", amount=1)
    battle.play("ami", "attack", kind="special", targets=["beryl"])
    battle.play("beryl", "save", dice=[5])
    assert (battle["beryl"]["conditions"], len(battle["beryl"]["bonuses"])) == (["dazed"], 1)


@pytest.mark.parametrize(("a", "d"), PAIRS)
def test_the_sleep_table(a, d):
    battle = saved_against("sleep", [a], [d])
    conditions = ["asleep"] if d - a <= 0 else ["dozing"] if d - a <= 2 else []
    assert (state(battle["beryl"]), state(battle["ami"])) == ((10, 10, conditions), UNHURT)


@pytest.mark.parametrize(
    ("kind", "dice", "condition"),
    [("hindrance", [1], "bound"), ("special", [], "dazed"), ("sleep", [1], "asleep")],
)
def test_take_lets_the_weakest_attack_land(kind, dice, condition):
    battle = d6_duel(gm="manual")
    battle.play("ami", "attack", kind=kind, targets=["beryl"], dice=dice)
    battle.play("beryl", "take")
    assert battle["beryl"]["conditions"] == [condition]


@pytest.mark.parametrize(
    ("kind", "targets", "code"),
    [
        ("direct", ["b1", "b2"], "bad_target"),
        ("direct", [], "needs_target"),
        ("external", [], "needs_target"),
        ("external", ["b1", "b1"], "bad_target"),
        ("sleep", ["b1", "a2"], "bad_target"),
        ("special", ["a1"], "bad_target"),
        ("hindrance", ["b1", "b3"], "defeated"),
        ("direct", ["c1"], "unknown_fighter"),
    ],
)
def test_targets_are_distinct_standing_opponents(kind, targets, code):
    battle = d6_teams("a1", "a2", "b1", "b2", "b3")
    battle.play("b3", "yield")
    assert battle.refused("a1", "attack", kind=kind, targets=targets).code == code


@pytest.mark.parametrize("order", [("b1", "b2"), ("b2", "b1")])
def test_targets_reply_in_any_order_and_roll_in_target_order_against_one_die(order):
    battle = d6_teams("a1", "b1", "b2")
    battle.play("a1", "attack", kind="external", targets=["b2", "b1"])
    battle.play(order[0], "save")
    assert battle.asked == ("defender", [order[1]])
    assert battle.refused(order[0], "save").code == "not_your_turn"
    battle.play(order[1], "save", dice=[5, 4, 2])
    assert (battle["b2"]["hp"], battle["b1"]["hp"]) == (9, 7)


def test_the_attacker_pays_for_one_tie_an_attack():
    battle = d6_teams("a1", "b1", "b2")
    battle.play("a1", "attack", kind="external", targets=["b1", "b2"])
    battle.play("b1", "save")
    battle.play("b2", "save", dice=[4, 4, 4])
    assert [battle[id]["energy"] for id in ("a1", "b1", "b2")] == [9, 9, 9]


def test_a_hit_that_defeats_still_applies_its_condition():
    battle = saved_against("direct", [5], [1], beryl={"hp": 2})
    assert state(battle["beryl"]) == (0, 10, ["injured", "defeated"])


def test_without_knockouts_a_fighter_goes_on_at_no_hp():
    battle = saved_against("direct", [4], [1], beryl={"hp": 2}, house={"knockout": False})
    battle.play("gm", "proceed")
    assert (state(battle["beryl"]), battle.asked) == ((0, 10, []), ("attacker", ["beryl"]))


def test_a_hit_at_no_hp_takes_nothing_and_so_wakes_nobody():
    battle = d6_duel(gm="manual", house={"knockout": False})
    battle.play("gm", "adjust", fighter="beryl", hp=0, add=["asleep"])
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[3])
    battle.play("beryl", "take")
    assert state(battle["beryl"]) == (0, 10, ["asleep"])


def test_a_defender_cannot_attack_and_an_attacker_cannot_reply():
    battle = d6_duel()
    assert {battle.refused("ami", reply).code for reply in ("save", "take", "join", "decline")} == {
        "wrong_phase"
    }
    battle.play("ami", "attack", kind="special", targets=["beryl"])
    assert battle.refused("beryl", "attack", kind="direct", targets=["ami"]).code == "wrong_phase"
    assert battle.refused("beryl", "end_turn").code == "wrong_phase"
