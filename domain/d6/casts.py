"""Ready-made fights. The first is a duel, for practice against a bot."""

from typing import Any

from ..words import Phrase as P

_WARDENS, _SHADOWS = P("Wardens", "Стражи"), P("Shadows", "Тени")

CASTS: tuple[dict[str, Any], ...] = (
    {
        "title": P("Duel under the moon", "Дуэль под луной"),
        "fighters": [
            {"id": "zarya", "name": P("Zarya", "Заря")},
            {"id": "morok", "name": P("Morok", "Морок")},
        ],
    },
    {
        "title": P("The last barrier", "Последний барьер"),
        "fighters": [
            {"id": "zarya", "name": P("Zarya", "Заря"), "team": _WARDENS},
            {"id": "morok", "name": P("Morok", "Морок"), "team": _SHADOWS, "hp": 16, "energy": 12},
            {"id": "iskra", "name": P("Iskra", "Искра"), "team": _WARDENS},
            {"id": "stuzha", "name": P("Stuzha", "Стужа"), "team": _SHADOWS, "hp": 14, "energy": 12},
            {"id": "veter", "name": P("Veter", "Ветер"), "team": _WARDENS},
        ],
    },
)
