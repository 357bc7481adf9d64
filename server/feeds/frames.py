"""A room's commits as frames, the latest of them encoded once for all sockets."""

from typing import Any

from ...domain.base.phrase import Lang
from ...domain.log.commit import Step
from ...domain.log.posts import ANYONE, Viewer, shown
from ...domain.model.battle import Battle
from ...projections.narration import told
from ...projections.view import view
from ..battles.room import Room
from .wire import framed

RECENT = 16
LARGE = 64 * 1024
"""A larger frame goes to each socket in its owner's turn, and not to all at once."""


class Frames:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._battle: Battle | None = None
        self._encoded: dict[tuple[int, Lang | None], bytes] = {}
        self._is_large = False
        """Whether the last one was. The next is then likely to be, and is not tried."""

    def recent(self, seq: int, narration: Lang | None) -> bytes | None:
        """A commit with its view, if it is small, at hand and the same for everyone."""
        history = self._room.history
        if self._is_large or seq <= max(history.seq - RECENT, history.whole_after):
            return None
        if seq in history.battle.table.hidden:
            return None
        frame = self._cache().get((seq, narration)) or self.with_view(
            next(history.steps(seq - 1, seq)), ANYONE, narration
        )
        return None if self._is_large else frame

    def with_view(self, step: Step, viewer: Viewer, narration: Lang | None) -> bytes:
        history, seq, cache = self._room.history, step.commit.seq, self._cache()
        if frame := cache.get((seq, narration)):
            return frame
        frame = framed(self.commit(step, viewer, narration, views=True))
        if seq > history.seq - RECENT:
            self._is_large = len(frame) > LARGE
            if seq not in history.battle.table.hidden and (seq == history.seq or not self._is_large):
                cache[seq, narration] = frame
        return frame

    def _cache(self) -> dict[tuple[int, Lang | None], bytes]:
        if (
            battle := self._room.history.battle
        ) is not self._battle:  # It may have undone one, or hidden a post.
            self._battle, self._encoded = battle, {}
        return self._encoded

    def commit(self, step: Step, viewer: Viewer, narration: Lang | None, *, views: bool) -> dict[str, Any]:
        history, table = self._room.history, self._room.history.battle.table
        commit = shown(step, table, viewer)
        frame: dict[str, Any] = {
            "type": "commit",
            "seq": commit.seq,
            "at": commit.at,
            "seat": commit.seat,
            "hash": commit.hash,
            "events": commit.events,
        }
        if views:
            frame["view"] = view(step.after, narration)
        if narration:
            frame["narration"] = told(step, table.hidden, narration)
        if commit.seq in history.voided:
            frame["voided"] = True
        if commit.seq in table.hidden:
            frame["erased" if commit.seq in table.erased else "hidden"] = True
        return frame
