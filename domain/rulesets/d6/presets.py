"""Ready-made fights. The first is a duel, for practice against a bot."""

from typing import Any

from ...base.phrase import Phrase

_WARDENS, _SHADOWS = Phrase("Wardens", "Стражи"), Phrase("Shadows", "Тени")

PRESETS: tuple[dict[str, Any], ...] = (
    {
        "title": Phrase("Duel under the moon", "Дуэль под луной"),
        "fighters": [
            {"id": "zarya", "name": Phrase("Zarya", "Заря")},
            {"id": "morok", "name": Phrase("Morok", "Морок")},
        ],
    },
    {
        "title": Phrase("The last barrier", "Последний барьер"),
        "fighters": [
            {"id": "zarya", "name": Phrase("Zarya", "Заря"), "team": _WARDENS},
            {"id": "morok", "name": Phrase("Morok", "Морок"), "team": _SHADOWS, "hp": 16, "energy": 12},
            {"id": "iskra", "name": Phrase("Iskra", "Искра"), "team": _WARDENS},
            {"id": "stuzha", "name": Phrase("Stuzha", "Стужа"), "team": _SHADOWS, "hp": 14, "energy": 12},
            {"id": "veter", "name": Phrase("Veter", "Ветер"), "team": _WARDENS},
        ],
    },
)
