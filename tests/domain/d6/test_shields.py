import pytest

from support.table import d6_duel, d6_teams


def shielded(die):
    """Beryl is to move, and Ami stands behind a shield."""
    battle = d6_duel(ami={"hp": 50})
    battle.play("ami", "shield", dice=[die])
    return battle


def stops(battle, kind):
    """Whether the shield stops one more attack."""
    hp = battle["ami"]["hp"]
    battle.play("beryl", "attack", kind=kind, targets=["ami"], dice=[4] if kind == "direct" else [])
    battle.play("ami", "take", dice=[4] if kind == "external" else [])
    battle.play("ami", "end_turn")
    return battle["ami"]["hp"] == hp


@pytest.mark.parametrize(
    ("die", "attacks", "stopped"),
    [
        (1, "ee", 1),
        (1, "de", 0),
        (2, "de", 1),
        (2, "ed", 1),
        (3, "edd", 2),
        (3, "dee", 2),
        (3, "dde", 1),
        (3, "eed", 1),
        (4, "ddd", 2),
        (4, "eee", 2),
        (5, "eddd", 3),
        (5, "ddee", 3),
        (5, "eeee", 3),
        (5, "ddde", 2),
        (6, "dddd", 3),
        (6, "edee", 3),
    ],
)
def test_the_shield_table_narrowest_charge_first_and_broken_by_a_misfit(die, attacks, stopped):
    battle = shielded(die)
    results = [stops(battle, {"d": "direct", "e": "external"}[letter]) for letter in attacks]
    assert results == [True] * stopped + [False] * (len(attacks) - stopped)


def test_a_shield_takes_the_turn_and_two_energy():
    battle = shielded(4)
    assert (battle["ami"]["energy"], battle.asked) == (8, ("attacker", ["beryl"]))


@pytest.mark.parametrize("guard", ["shield", "field"])
def test_a_guard_needs_its_energy(guard):
    refusal = d6_duel(ami={"energy": 1}).refused("ami", guard)
    assert (refusal.code, str(refusal)) == ("not_enough_energy", "That costs 2 energy; Ami has 1")


@pytest.mark.parametrize("guard", ["shield", "field"])
@pytest.mark.parametrize("cost", [0, 10])
def test_the_house_prices_a_guard(guard, cost):
    battle = d6_duel(house={"guard_cost": cost})
    battle.play("ami", guard, dice=[3])
    assert battle["ami"]["energy"] == 10 - cost


def test_a_new_shield_replaces_even_a_better_one():
    battle = shielded(6)
    battle.play("beryl", "end_turn")
    battle.play("ami", "shield", dice=[1])
    assert not stops(battle, "direct")


def test_a_shields_die_is_never_modified():
    battle = d6_duel()
    battle.play("gm", "adjust", fighter="ami", add=["distracted"])
    battle.play("gm", "grant", fighter="ami", amount=-3)
    battle.play("ami", "shield", dice=[2])
    assert battle["ami"]["conditions"] == ["distracted"]
    assert stops(battle, "direct")


@pytest.mark.parametrize(("dice", "hp"), [([2], 10), ([1, 3], 8)])
def test_a_shield_raised_in_reply_stops_the_attack_or_leaves_it_to_the_save(dice, hp):
    battle = d6_duel()
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[5])
    battle.play("beryl", "shield", dice=dice)
    assert (battle["beryl"]["hp"], battle["beryl"]["energy"], battle["beryl"]["shield"]) == (hp, 8, None)


def test_spending_the_last_energy_on_a_shield_weakens_the_save_behind_it():
    battle = d6_duel(beryl={"energy": 2})
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[5])
    battle.play("beryl", "shield", dice=[1, 3])
    assert battle["beryl"]["hp"] == 7


@pytest.mark.parametrize(
    ("move", "fields"),
    [
        ("attack", {"kind": "hindrance", "targets": ["ami"]}),
        ("action", {"aim": "strike", "target": "ami"}),
        ("action", {"aim": "distract", "target": "ami"}),
    ],
)
def test_hindrances_and_hostile_actions_spend_a_charge(move, fields):
    battle = shielded(2)
    battle.play("beryl", move, dice=[5], **fields)
    battle.play("ami", "save")
    assert (battle["ami"]["hp"], battle["ami"]["conditions"], battle["ami"]["shield"]) == (50, [], None)


def test_a_shield_works_for_the_helpless():
    battle = shielded(2)
    battle.play("gm", "adjust", fighter="ami", add=["down"])
    assert stops(battle, "direct")


def test_a_shield_guards_only_its_owner():
    battle = d6_teams("a1", "b1", "a2")
    battle.play("a1", "shield", dice=[6])
    battle.play("b1", "attack", kind="external", targets=["a1", "a2"])
    battle.play("a1", "save")
    battle.play("a2", "save", dice=[5, 3])
    assert (battle["a1"]["hp"], battle["a2"]["hp"]) == (10, 8)
