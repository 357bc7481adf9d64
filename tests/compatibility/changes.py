"""What changed between two surfaces, and which changes break somebody.

A surface maps each place, such as `GET /api/rules → 200.rules[].name`, to its traits. Callers supply what a
place `accepts`, and must if it is `required`. They rely on what it `gives`, and on its being there if `always`.
"""

from math import inf

_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")


def breaks(old, new):
    found = [f"{place}: removed or renamed" for place in old if place not in new and _is_top(old, place, new)]
    for place, traits in new.items():
        if place in old:
            found += (f"{place}: {fault}" for fault in _faults(old[place], traits))
        elif traits.get("required") and _parent(new, place) in old:
            found.append(f"{place}: new, and {'abstract' if traits.get('abstract') else 'required'}")
    return found


def additions(old, new):
    """All that differs, given that nothing breaks."""
    return [place for place, traits in new.items() if old.get(place) != traits]


def _parent(surface, place):
    return next((place[:end] for end in range(len(place) - 1, 0, -1) if _begins(surface, place, end)), None)


def _begins(surface, place, end):
    return place[end] in " .[<({" and place[:end] in surface


def _is_top(old, place, new):
    """One removal is told once, and not again for all that was inside it."""
    return (parent := _parent(old, place)) is None or parent in new


def _faults(old, new):
    for trait in sorted({*old, *new}):
        before, after = old.get(trait), new.get(trait)
        if before != after and not _is_harmless(trait, before, after):
            yield f"{_WORDS.get(trait, f'its {trait} changed')} ({before!r} → {after!r})"


_WORDS = {
    "accepts": "it accepts less",
    "gives": "it gives another type",
    "required": "it is now required",
    "abstract": "it is now abstract",
    "always": "it may now be absent",
    "closed": "it now refuses unknown keys",
    **dict.fromkeys((*_FLOORS, *_CEILINGS, "pattern"), "its bounds are narrower"),
}


def _is_harmless(trait, before, after):
    match trait:
        case "accepts":
            return bool(before and after) and all(_covers(after, kind) for kind in before)
        case "gives":  # One more word of an enumeration is skipped, as an unknown event is.
            before, after = set(before or ()), set(after or ())
            return before <= after and all(
                _is_word(kind) and any(map(_is_word, before)) for kind in after - before
            )
        case "required" | "abstract" | "closed" | "pattern":
            return not after
        case "always":
            return bool(after)
        case "default" | "variable":
            return before is None
        case "bases":
            return set(before or ()) <= set(after or ())
        case _ if trait in _FLOORS:
            return _bound(after, -inf) <= _bound(before, -inf)
        case _ if trait in _CEILINGS:
            return _bound(after, inf) >= _bound(before, inf)
    return False


def _bound(value, absent):
    return absent if value is None else value


def _is_word(kind):
    return kind.startswith("'")


def _covers(kinds, kind):
    wider = ("string", "str") if _is_word(kind) else {"integer": ("number",), "int": ("float",)}.get(kind, ())
    return any(one in kinds for one in (kind, "any", "Any", *wider))
