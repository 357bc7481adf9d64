import pytest

from support.table import ap_duel

PLAIN = [1, 1, 1]
"""Critical dice that come to nothing."""


def showing(total):
    return [total // 2, total - total // 2]


def dodges(total, **duel):
    battle = ap_duel(**duel)
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=showing(total) + PLAIN)
    return battle["oren"]["hp"] == 300


@pytest.mark.parametrize(
    ("evasion", "accuracy", "needed"),
    [
        (0, 9, 11),
        (0, 5, 11),
        (0, 4, 11),
        (0, 3, 10),
        (1, 3, 9),
        (4, 5, 8),
        (5, 5, 7),
        (5, 4, 6),
        (2, 0, 5),
        (3, 0, 4),
        (4, 0, 3),
        (5, 0, 3),
        (9, 0, 3),
    ],
)
def test_a_dodge_beats_six_less_the_lead_in_evasion(evasion, accuracy, needed):
    duel = {"kaya": {"accuracy": accuracy}, "oren": {"evasion": evasion}}
    assert dodges(needed, **duel)
    assert not dodges(needed - 1, **duel)


@pytest.mark.parametrize(
    ("house", "evasion", "needed"),
    [({"dodge_base": 8}, 0, 9), ({"dodge_cap": 1}, 3, 6), ({"dodge_cap": 1}, -3, 8)],
)
def test_the_house_sets_the_threshold_and_the_cap(house, evasion, needed):
    assert dodges(needed, oren={"evasion": evasion}, house=house)
    assert not dodges(needed - 1, oren={"evasion": evasion}, house=house)


@pytest.mark.parametrize(("dice", "hp"), [([6, 6], 300), ([1, 1], 200)])
def test_a_dodge_is_all_or_nothing_and_costs_three_either_way(dice, hp):
    battle = ap_duel()
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=dice + PLAIN)
    assert (battle["oren"]["hp"], battle["oren"]["ap"]) == (hp, 7)


def test_a_technique_can_be_dodged():
    battle = ap_duel()
    battle.play("kaya", "technique", name="Ember", target="oren")
    battle.play("oren", "dodge", dice=[3, 4, *PLAIN])
    assert battle["oren"]["hp"] == 300


def test_the_critical_dice_follow_even_a_good_dodge_and_do_nothing():
    battle = ap_duel()
    battle.play("kaya", "attack", target="oren")
    events = battle.play("oren", "dodge", dice=[3, 4, 6, 6, 6])
    rolls = [(event["purpose"], event["faces"]) for event in events if event["type"] == "roll_made"]
    assert rolls == [("dodge", [3, 4]), ("critical", [6, 6, 6])]
    assert battle["oren"]["hp"] == 300


def test_a_dodge_needs_its_ap():
    battle = ap_duel(oren={"speed": 2})
    battle.play("kaya", "attack", target="oren")
    refusal = battle.refused("oren", "dodge")
    assert (refusal.code, str(refusal)) == ("not_enough_ap", "A dodge costs 3 AP; Oren has 2")


def test_a_bonus_from_the_gm_helps_one_dodge():
    battle = ap_duel()
    battle.play("gm", "grant", fighter="oren", amount=1, roll="dodge")
    for hp in (300, 200):
        battle.play("kaya", "attack", target="oren")
        battle.play("oren", "dodge", dice=[3, 3, *PLAIN])
        assert battle["oren"]["hp"] == hp
