import pytest

from support.table import ap_duel

PLAIN = [1, 1, 1]
CRITICAL = [6, 6, 6]


def showing(total):
    return [total // 3, (total + 1) // 3, (total + 2) // 3]


def dealt(dice, damage=100, block=None, luck=0, oren=(), **house):
    kaya = {"luck": luck, "attacks": [{"name": "Sword", "damage": damage}]}
    battle = ap_duel(kaya, {"hp": 1000, **dict(oren)}, house=house)
    battle.play("kaya", "attack", target="oren")
    if block is None:
        battle.play("oren", "take", dice=dice)
    else:
        battle.play("oren", "block", ap=block, dice=dice)
    return 1000 - battle["oren"]["hp"]


@pytest.mark.parametrize(("ap", "damage"), [(1, 85), (3, 75), (5, 50)])
def test_a_block_stops_its_share_for_its_price(ap, damage):
    battle = ap_duel()
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "block", ap=ap, dice=PLAIN)
    assert (battle["oren"]["hp"], battle["oren"]["ap"]) == (300 - damage, 10 - ap)


@pytest.mark.parametrize("ap", [0, 2, 4, 6])
def test_there_are_no_other_blocks(ap):
    battle = ap_duel()
    battle.play("kaya", "attack", target="oren")
    assert battle.refused("oren", "block", ap=ap).code == "unknown_block"


def test_a_block_needs_its_ap():
    battle = ap_duel(oren={"speed": 4})
    battle.play("kaya", "attack", target="oren")
    assert str(battle.refused("oren", "block", ap=5)) == "That block costs 5 AP; Oren has 4"


def test_a_technique_cannot_be_blocked():
    battle = ap_duel()
    battle.play("kaya", "technique", name="Ember", target="oren")
    assert battle.refused("oren", "block", ap=5).code == "unblockable"


def test_the_house_replaces_the_blocks():
    battle = ap_duel(house={"blocks": [{"ap": 2, "percent": 90}]})
    battle.play("kaya", "attack", target="oren")
    assert battle.refused("oren", "block", ap=5).code == "unknown_block"
    battle.play("oren", "block", ap=2, dice=PLAIN)
    assert (battle["oren"]["hp"], battle["oren"]["ap"]) == (290, 8)


def test_defence_and_block_multiply_and_are_never_added():
    assert dealt(PLAIN, block=5, oren={"defence": 20}) == 40


@pytest.mark.parametrize(("defence", "damage"), [(0, 100), (20, 80), (100, 0)])
def test_defence_is_a_percentage(defence, damage):
    assert dealt(PLAIN, oren={"defence": defence}) == damage


@pytest.mark.parametrize(
    ("damage", "defence", "block", "dice", "expected"),
    [
        pytest.param(5, 50, None, PLAIN, 3, id="2.5 goes up, not to even"),
        pytest.param(1, 51, None, PLAIN, 0, id="0.49 goes down"),
        pytest.param(5, 50, 5, PLAIN, 1, id="1.25, not 3 halved"),
        pytest.param(5, 50, None, CRITICAL, 5, id="5, not 3 doubled"),
        pytest.param(45, 30, None, PLAIN, 32, id="31.5, which floats put just below"),
    ],
)
def test_damage_is_rounded_once_and_half_up(damage, defence, block, dice, expected):
    assert dealt(dice, damage, block, oren={"defence": defence}) == expected


@pytest.mark.parametrize(
    ("mine", "theirs", "needed"), [(0, 0, 15), (0, 5, 15), (2, 1, 14), (2, 0, 13), (3, 0, 12), (9, 0, 12)]
)
def test_a_lead_in_luck_of_up_to_three_brings_fifteen_closer(mine, theirs, needed):
    assert dealt(showing(needed), luck=mine, oren={"luck": theirs}) == 200
    assert dealt(showing(needed - 1), luck=mine, oren={"luck": theirs}) == 100


@pytest.mark.parametrize(
    ("house", "luck", "needed"),
    [({"critical_at": 10}, 0, 10), ({"luck_cap": 5}, 9, 10), ({"luck_floor": -2}, -9, 17)],
)
def test_the_house_sets_when_a_blow_is_critical(house, luck, needed):
    assert dealt(showing(needed), luck=luck, **house) == 200
    assert dealt(showing(needed - 1), luck=luck, **house) == 100


@pytest.mark.parametrize(("multiplier", "damage", "expected"), [(3, 100, 300), (1.5, 5, 8), (1.15, 50, 58)])
def test_the_house_sets_the_multiplier_exactly(multiplier, damage, expected):
    assert dealt(CRITICAL, damage, critical_multiplier=multiplier) == expected


def test_a_critical_is_still_blocked():
    assert dealt(CRITICAL, block=5, oren={"defence": 20}) == 80


def test_a_technique_can_be_critical_and_meets_defence():
    battle = ap_duel(oren={"defence": 20})
    battle.play("kaya", "technique", name="Ember", target="oren")
    battle.play("oren", "take", dice=CRITICAL)
    assert battle["oren"]["hp"] == 220


def test_conditions_are_labels_with_no_effect():
    battle = ap_duel()
    battle.play("gm", "adjust", fighter="oren", add=["down", "on-fire"])
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=[3, 4, *PLAIN])
    assert (battle["oren"]["hp"], battle["oren"]["conditions"]) == (300, ["down", "on-fire"])
