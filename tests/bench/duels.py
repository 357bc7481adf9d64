"""Duels that never end, and the next move in each, told from the view alone."""

_HP = 1_000_000
_AP_SHEET = {"hp": _HP, "speed": 12, "defence": 10, "attacks": [{"name": "Sword", "damage": 20}]}

DUELS = {
    "ap": {
        "rules": "ap",
        "fighters": [{"id": "a", "at": [5, 5], **_AP_SHEET}, {"id": "b", "at": [6, 5], **_AP_SHEET}],
    },
    "d6": {"rules": "d6", "fighters": [{"id": id, "hp": _HP, "energy": _HP} for id in "ab"]},
}


def next_move(view):
    (by,) = view["awaiting"]
    choose = _ap_move if view["rules"] == "ap" else _d6_move
    return {"by": by, **choose(view["phase"], view["fighters"][by], "b" if by == "a" else "a")}


def _ap_move(phase, fighter, foe):
    if phase == "attacker":
        return {"type": "attack", "target": foe} if fighter["ap"] >= 4 else {"type": "end_turn"}
    return {"type": "dodge" if fighter["ap"] >= 9 else "take"}


def _d6_move(phase, fighter, foe):
    if phase == "attacker":
        return {"type": "attack", "kind": "direct", "targets": [foe]}
    return {"type": "take" if "down" in fighter["conditions"] else "save"}
