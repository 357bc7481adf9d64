"""Battles on checkable dice, with no server."""

import json

from turnwright.domain.codec import read_command
from turnwright.domain.history import History
from turnwright.projections.export import jsonl
from turnwright.projections.view import view

from .table import plain


class Chain:
    def __init__(self, setup, key=b"key", now=1_000_000):
        self.history, create = History.for_setup(setup)
        self.key, self.now, self.lines = key, now, []
        self.commit(create, "gm")

    def commit(self, command, seat, id=None):
        draft = self.history.draft(command, seat, id or f"id{self.history.seq + 1}", self.now, self.key)
        self.history.append(draft.commit, draft.battle)
        self.lines.append(draft.line)
        return draft.commit

    def play(self, by, type, *, seat=None, id=None, **fields):
        command = read_command(self.history.rules, {"by": by, "type": type, **fields})
        return self.commit(command, seat or self.battle.table.seats.get(by, "gm"), id)

    @property
    def battle(self):
        return self.history.battle

    @property
    def view(self):
        return plain(view(self.battle))

    def export(self):
        return [line.decode() for line in jsonl(self.history.commits)]

    def records(self):
        return [json.loads(line) for line in self.export()]
