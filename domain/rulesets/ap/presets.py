"""Ready-made fights. The first is a duel, for practice against a bot."""

from typing import Any

from ...base.phrase import Phrase


def _fighter(
    id: str, name: Phrase, at: tuple[int, int], stats: tuple[int, ...], **rest: Any
) -> dict[str, Any]:
    keys = ("hp", "speed", "accuracy", "evasion", "luck", "defence")
    return {"id": id, "name": name, "at": at, **dict(zip(keys, stats, strict=True)), **rest}


def _skill(en: str, ru: str, damage: int, range: int = 1) -> list[dict[str, Any]]:
    return [{"name": Phrase(en, ru), "damage": damage, "range": range}]


_KAYA = _fighter(
    "kaya",
    Phrase("Kaya", "Кая"),
    (1, 3),
    (200, 12, 5, 5, 3, 10),
    attacks=_skill("Sword", "Меч", 55),
    techniques=_skill("Ember", "Уголёк", 40, 4),
)
_OREN = _fighter(
    "oren",
    Phrase("Oren", "Орен"),
    (6, 3),
    (240, 11, 5, 4, 1, 20),
    attacks=_skill("Axe", "Топор", 60),
    techniques=_skill("Thrown stone", "Бросок камня", 30, 3),
)
_TRAVELLERS, _BANDITS = Phrase("Travellers", "Путники"), Phrase("Bandits", "Разбойники")

PRESETS: tuple[dict[str, Any], ...] = (
    {
        "title": Phrase("Duel at the ford", "Дуэль у брода"),
        "house": {"width": 8, "height": 7, "walls": [(3, 1), (4, 1), (3, 5), (4, 5)]},
        "fighters": [_KAYA, _OREN],
    },
    {
        "title": Phrase("Ambush in the ruins", "Засада в руинах"),
        "house": {"width": 9, "height": 8, "walls": [(4, 0), (4, 1), (4, 2), (4, 5), (4, 6), (2, 6), (6, 1)]},
        "fighters": [
            _KAYA | {"team": _TRAVELLERS},
            _fighter(
                "lis",
                Phrase("Lis", "Лис"),
                (0, 5),
                (140, 11, 6, 6, 2, 0),
                team=_TRAVELLERS,
                attacks=_skill("Bow", "Лук", 30, 6),
            ),
            _OREN | {"team": _BANDITS, "at": (7, 3)},
            _fighter(
                "vesna",
                Phrase("Vesna", "Весна"),
                (8, 5),
                (160, 11, 6, 5, 4, 5),
                team=_BANDITS,
                attacks=_skill("Dagger", "Кинжал", 35),
                techniques=_skill("Frost", "Стужа", 50, 5),
            ),
        ],
    },
)
