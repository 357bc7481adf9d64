from support.table import ap_duel, d6_duel, d6_teams
from turnwright.domain.base.work import finish
from turnwright.domain.model.events import RollMade
from turnwright.projections.statistics import Luck, counting, statistics


def records(battle):
    return statistics(battle.history, "en").fighters


def counts(battle, fighter):
    return {count.key: count.value for count in records(battle)[fighter].counts if count.value}


def test_a_last_blow_counts_the_hp_that_was_left_and_a_gms_edit_is_no_damage():
    battle = ap_duel()
    battle.play("gm", "adjust", fighter="oren", hp=30)
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "take", dice=[6, 6, 6])
    assert [(one.dealt, one.taken) for one in records(battle).values()] == [(30, 0), (0, 30)]
    assert counts(battle, "kaya") == {"attacks": 1, "hits": 1, "criticals": 1}


def test_a_dodged_blow_is_no_critical_but_its_dice_are_luck():
    battle = ap_duel()
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=[6, 5, 6, 6, 6])
    assert counts(battle, "kaya") == {"attacks": 1}
    assert counts(battle, "oren") == {"dodge_attempts": 1, "dodges": 1}
    assert [one.luck for one in records(battle).values()] == [Luck(3, 18, 10.5, 2.54), Luck(2, 11, 7, 1.66)]


def test_undone_commits_do_not_count():
    battle = ap_duel()
    battle.play("kaya", "attack", target="oren")
    battle.play("oren", "dodge", dice=[1, 1, 6, 6, 6])
    battle.play("gm", "undo")
    battle.play("oren", "block", ap=5, dice=[1, 1, 1])
    assert records(battle)["oren"].taken == 300 - battle["oren"]["hp"]
    assert (counts(battle, "oren"), records(battle)["oren"].luck) == ({"blocks": 1}, Luck(0, 0, 0, 0))


def test_luck_is_in_the_faces_and_not_in_the_bonuses():
    battle = d6_duel()
    battle.play("gm", "grant", fighter="ami", amount=3)
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[1])
    assert records(battle)["ami"].luck == Luck(1, 1, 3.5, -1.46)


def test_luck_weighs_each_die_by_its_sides():
    rolls = [RollMade("ami", "attack", (20,), 20, sides=20), RollMade("ami", "attack", (1, 2), 3)]
    assert finish(counting(d6_duel().battle, rolls, "en")).fighters["ami"].luck == Luck(3, 23, 17.5, 0.88)


def test_healed_hp_can_be_lost_again():
    battle = d6_duel()
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[4])
    battle.play("beryl", "save", dice=[2])
    battle.play("beryl", "heal", dice=[6, 1])
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[3])
    battle.play("beryl", "take")
    assert (records(battle)["beryl"].taken, battle["beryl"]["hp"]) == (5, 7)
    assert counts(battle, "ami") == {"attacks": 2, "hits": 2}
    assert counts(battle, "beryl") == {"save_attempts": 1, "heals": 1}


def test_a_rescuer_is_credited_with_the_save():
    battle = d6_teams("b1", "a1", "a2")
    battle.play("b1", "attack", kind="external", targets=["a1"])
    battle.play("a1", "rescue", with_=["a2"])
    battle.play("a2", "join", dice=[5, 6])
    assert [counts(battle, id) for id in ("b1", "a1", "a2")] == [
        {"attacks": 1},
        {},
        {"save_attempts": 1, "saves": 1},
    ]


def test_a_shield_stops_an_attack_without_a_save():
    battle = d6_duel()
    battle.play("ami", "attack", kind="direct", targets=["beryl"], dice=[6])
    battle.play("beryl", "shield", dice=[6])
    assert (counts(battle, "ami"), counts(battle, "beryl")) == ({"attacks": 1}, {"barriers": 1})
