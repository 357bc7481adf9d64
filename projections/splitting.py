"""Marked-up text cut into posts. Text is cut before it is escaped, and markup is closed and opened again."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from ..domain.value import Value

Escape = Callable[[str], str]

_LONGEST_WORD = 40


class Text(Value):
    """Words that may be cut anywhere."""

    raw: str
    escape: Escape


class Frame(Value):
    """Markup around some pieces."""

    opening: str
    inside: Sequence["Piece"]
    closing: str = ""
    glue: str = ""
    reopening: str | None = None
    """How it opens in a later post, if that differs."""


Piece = str | Text | Frame
"""A plain string is finished markup, which is short and is never cut."""


def whole(piece: Piece) -> str:
    match piece:
        case str():
            return piece
        case Text():
            return piece.escape(piece.raw)
        case Frame():
            return piece.opening + piece.glue.join(map(whole, piece.inside)) + piece.closing


def split(document: Frame, length: int) -> list[str]:
    return [part for part in _cut(document, length, length) if part]


def clipped(text: Text, room: int) -> str:
    """As much of a text as fits, for a heading that is repeated in every post."""
    if len(full := whole(text)) <= room:
        return full
    return text.escape(text.raw[: _fitting(text.raw, text.escape, room - 1)]) + "…"


def _cut(piece: Piece, left: int, room: int) -> list[str]:
    """What goes in the `left` characters of this post, which may be nothing, and in `room` of each next one."""
    full = whole(piece)
    if len(full) <= left:
        return [full]
    if len(full) <= room or isinstance(piece, str):
        return ["", full]
    return _cut_text(piece, left, room) if isinstance(piece, Text) else _cut_frame(piece, left, room)


def _cut_frame(frame: Frame, left: int, room: int) -> list[str]:
    opening, reopening = frame.opening, frame.reopening or frame.opening
    margin = max(len(opening), len(reopening)) + len(frame.closing)
    parts: list[str] = []
    for inside in _pack(frame.inside, frame.glue, left - margin, room - margin):
        parts.append(inside and opening + inside + frame.closing)
        opening = reopening if inside else opening
    return parts


def _pack(pieces: Iterable[Piece], glue: str, left: int, room: int) -> list[str]:
    parts: list[list[str]] = [[]]
    for piece in pieces:
        here, *later = _cut(piece, left, room)
        if here:
            parts[-1].append(here)
            left -= len(here) + len(glue)
        if later:
            parts += [[part] for part in later]
            left = room - len(later[-1]) - len(glue)
    return [glue.join(part) for part in parts]


def _cut_text(text: Text, left: int, room: int) -> list[str]:
    parts: list[str] = []
    rest = text.raw
    while rest:
        end = _fitting(rest, text.escape, left)
        if end < len(rest):
            may_break = bool(parts) or end > _LONGEST_WORD
            end = _pause(rest, end) or (end if may_break else 0)
        parts.append(text.escape(rest[:end]) if end else "")
        rest, left = rest[end:].lstrip(), room
    return parts


def _fitting(raw: str, escape: Escape, room: int) -> int:
    ends = range(1, min(len(raw), room) + 1)
    return bisect_right(ends, room, key=lambda end: len(escape(raw[:end])))


def _pause(raw: str, end: int) -> int:
    """The last end of a paragraph, or failing that of a word, that does not waste half of the room."""
    for gap in "\n ":
        if (found := raw.rfind(gap, end // 2, end + 1)) > 0:
            return len(raw[:found].rstrip())
    return 0
