"""What a battle's statistics count."""

from collections.abc import Iterable, Iterator

from ...base.phrase import Phrase
from ...model.events import Event, RollMade
from ...model.rule_set.showing import Tally
from .events import MoveDeclared, TargetJudged, WoundsHealed
from .state import D6Battle

COUNTED = {
    "attacks": Phrase("Attacks", "Атаки"),
    "hits": Phrase("Hits", "Попадания"),
    "save_attempts": Phrase("Saving rolls", "Спас-броски"),
    "saves": Phrase("Saves", "Удачные спас-броски"),
    "barriers": Phrase("Stopped by a barrier", "Отражено барьером"),
    "heals": Phrase("Heals", "Исцеления"),
}

_BARRED = {"shielded", "field_held", "field_worn", "field_broken"}
_AVOIDED = {"missed", "tied", "clipped", "strained", "escaped", "gained_edge", "resisted"}


class D6Tally(Tally[D6Battle]):
    def tally(self, events: Iterable[Event]) -> Iterator[tuple[str, str]]:
        """An attack counts once for each target, and to its leader. A save is the roller's, even in a rescue."""
        attacker, saver = "", None
        for event in events:
            match event:
                case MoveDeclared():
                    attacker = event.by
                case RollMade(purpose="save" | "resist"):
                    saver = event.by
                    yield saver, "save_attempts"
                case TargetJudged():
                    yield attacker, "attacks"
                    if event.outcome in _BARRED:
                        yield event.target, "barriers"
                    elif event.outcome not in _AVOIDED and event.outcome != "failed":
                        yield attacker, "hits"
                    elif saver:
                        yield saver, "saves"
                    saver = None
                case WoundsHealed():
                    yield event.by, "heals"
                case _:
                    pass
