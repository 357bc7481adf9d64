"""Marked-up text cut into posts. Text is cut before it is escaped, and markup is closed and opened again."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from ..domain.base.value import Value
from .excerpt import Passage

Escape = Callable[[str], str]

_LONGEST_WORD = 40
_BLOCK = 1024


class Text(Value):
    """Words that may be cut anywhere."""

    raw: str
    escape: Escape


class Element(Value):
    """Markup around some pieces."""

    opening: str
    inside: Sequence["Piece"]
    closing: str = ""
    glue: str = ""
    reopening: str | None = None
    """How it opens in a later post, if that differs."""


Piece = str | Text | Element
"""A plain string is finished markup, which is short and is never cut."""


class Markup(Protocol):
    """An excerpt's pieces, a commit at a time."""

    glue: str

    def opening(self) -> Iterator[Piece]: ...
    def entry(self, passage: Passage, /) -> Iterator[Piece]: ...
    def closing(self) -> Iterator[Piece]: ...


def whole(piece: Piece) -> str:
    match piece:
        case str():
            return piece
        case Text():
            return piece.escape(piece.raw)
        case Element():
            return piece.opening + piece.glue.join(map(whole, piece.inside)) + piece.closing


class Packer:
    """Fills posts with pieces: `left` characters of the first, which may stay empty, and `room` of each next."""

    def __init__(self, glue: str, left: int, room: int) -> None:
        self._glue, self._left, self._room = glue, left, room
        self._filling: list[str] = []

    def add(self, piece: Piece) -> Iterator[str]:
        """The posts that are full now."""
        for number, part in enumerate(_cut(piece, self._left, self._room)):
            if number:
                yield self.rest()
                self._filling, self._left = [], self._room
            if part or number:
                self._filling.append(part)
                self._left -= len(part) + len(self._glue)

    def rest(self) -> str:
        return self._glue.join(self._filling)


def clipped(text: Text, room: int) -> str:
    """As much of a text as fits, for a heading that is repeated in every post."""
    if len(full := whole(text)) <= room:
        return full
    return text.escape(text.raw[: _fitting(text.raw, text.escape, room - 1)]) + "…"


def _cut(piece: Piece, left: int, room: int) -> Iterator[str]:
    """What goes in the `left` characters of this post, which may be nothing, and in `room` of each next one."""
    if isinstance(piece, str) or _least(piece) <= room:
        if len(full := whole(piece)) <= left:
            return iter([full])
        if len(full) <= room or isinstance(piece, str):
            return iter(["", full])
    return _cut_text(piece, left, room) if isinstance(piece, Text) else _cut_element(piece, left, room)


def _least(piece: Piece) -> int:
    """Its length before escaping, which is the costly part."""
    if isinstance(piece, Element):
        return sum(map(_least, piece.inside))
    return len(piece if isinstance(piece, str) else piece.raw)


def _cut_element(element: Element, left: int, room: int) -> Iterator[str]:
    opening, reopening = element.opening, element.reopening or element.opening
    margin = max(len(opening), len(reopening)) + len(element.closing)
    for inside in _packed(element, Packer(element.glue, left - margin, room - margin)):
        yield inside and opening + inside + element.closing
        opening = reopening if inside else opening


def _packed(element: Element, packer: Packer) -> Iterator[str]:
    for piece in element.inside:
        yield from packer.add(piece)
    yield packer.rest()


def _cut_text(text: Text, left: int, room: int) -> Iterator[str]:
    rest, is_first = text.raw, True
    while rest:
        end = _fitting(rest, text.escape, left)
        if end < len(rest):
            may_break = not is_first or end > _LONGEST_WORD
            end = _pause(rest, end) or (end if may_break else 0)
        yield text.escape(rest[:end]) if end else ""
        rest, left, is_first = rest[end:].lstrip(), room, False


def _fitting(raw: str, escape: Escape, room: int) -> int:
    """How many characters fit. Blocks are measured apart, so each character is escaped only a few times."""
    end = used = 0
    step = _BLOCK
    while step and (block := raw[end : end + step]):
        if used + (size := len(escape(block))) <= room:
            end, used = end + len(block), used + size
        else:
            step //= 2
    while end and (size := len(escape(raw[:end]))) > room:  # An escape can depend on what stands beside it.
        end = end * room // size
    return end


def _pause(raw: str, end: int) -> int:
    """The last end of a paragraph, or failing that of a word, that does not waste half of the room."""
    for gap in "\n ":
        if (found := raw.rfind(gap, end // 2, end + 1)) > 0:
            return len(raw[:found].rstrip())
    return 0
