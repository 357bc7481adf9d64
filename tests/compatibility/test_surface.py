"""The surface is as recorded, and a planted change of each kind would be caught."""

import json
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from copy import deepcopy
from functools import cache
from types import SimpleNamespace

import pytest

from turnwright.server.api.openapi import openapi

from .changes import additions, breaks
from .cli_surface import cli_surface
from .python_surface import python_surface
from .stored import OUR_RULES
from .surface import COMMAND, RECORD, record, surface, verdict
from .wire_surface import wire_surface


def test_the_surface_is_as_recorded():
    if message := verdict(json.loads(RECORD.read_bytes()), surface()):
        pytest.fail(message, pytrace=False)


def test_an_addition_is_recorded_by_the_command_that_it_names(tmp_path):
    old, new = {"metric a": {}}, {"metric a": {}, "metric b": {}}
    assert COMMAND in verdict(old, new)
    record(path := tmp_path / "surface.json", old)
    record(path, new)
    assert verdict(json.loads(path.read_bytes()), new) is None


def test_a_break_cannot_be_recorded(tmp_path):
    record(path := tmp_path / "surface.json", {"code stale": {"status": 409}, "metric a": {}})
    before = path.read_bytes()
    with pytest.raises(SystemExit, match=r"(?s)BREAKING.*metric a: removed.*code stale: its status changed"):
        record(path, {"code stale": {"status": 400}, "metric b": {}})
    assert path.read_bytes() == before


def check(old, new, told):
    """With nothing to be `told`, the change must count as an addition."""
    if told is None:
        assert not breaks(old, new)
        assert additions(old, new)
    else:
        assert any(told in line for line in breaks(old, new)), breaks(old, new)


@cache
def released():
    document = openapi(OUR_RULES)
    return document, wire_surface(document)


GONE = object()
TEXT = {"type": "string"}


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ({"paths /healthz": GONE}, "GET /healthz: removed or renamed"),
        ({"Receipt properties token": GONE}, "/commands → 200.token: removed or renamed"),
        ({"Receipt required": []}, "200.seq: it may now be absent"),
        ({"Receipt properties seq": TEXT}, "200.seq: it gives another type"),
        ({"Ack properties type enum": ["ok"]}, "ServerFrame<ack>: removed or renamed"),
        ({"d6.DamageDealt properties hp": GONE}, "d6:Event<damage_dealt>.hp: removed or renamed"),
        ({"Hello required": ["type", "token"]}, "ClientFrame<hello>.token: it is now required"),
        ({"Pasted properties new": TEXT, "Pasted required": ["new"]}, "body.new: new, and required"),
        ({"Hello properties token": TEXT}, "<hello>.token: it accepts less"),
        ({"Hello additionalProperties": False}, "<hello>: it now refuses unknown keys"),
        ({"d6.Attack properties kind enum": ["direct"]}, "d6:Command<attack>.kind: it accepts less"),
        ({"ChatPost properties text maxLength": 499}, "body.text: its bounds are narrower (500 → 499)"),
        ({"ChatPost properties name minLength": 1}, "body.name: its bounds are narrower"),
        ({"Run properties battles default": 1}, "body.battles: its default changed"),
        ({"ChatPost properties text maxLength": 501}, None),
        ({"ChatPost required": ["text"]}, None),
        ({"Pasted properties new": TEXT}, None),
        ({"Receipt properties new": TEXT, "Receipt required": ["seq", "new"]}, None),
        ({"Hooking properties format enum": ["json", "discord", "slack"]}, None),
    ],
)
def test_a_change_on_the_wire(edits, told):
    document, old = released()
    document = deepcopy(document)
    for path, value in edits.items():
        *parents, key = path.split()
        place = document if parents[0] == "paths" else document["components"]["schemas"]
        for parent in parents:
            place = place[parent]
        place.pop(key) if value is GONE else place.update({key: value})
    check(old, wire_surface(document), told)


def command(flag="--port", *positionals, **settings):
    parser = ArgumentParser()
    serve = parser.add_subparsers().add_parser("serve")
    serve.add_argument(flag, **{"default": "80", "help": "[TURNWRIGHT_PORT]"} | settings)
    for name in positionals:
        serve.add_argument(name.rstrip("?"), nargs="?" if name.endswith("?") else None)
    return cli_surface(parser)


@pytest.mark.parametrize(
    ("new", "told"),
    [
        (command("--listen"), "turnwright serve --port: removed or renamed"),
        (command(default="81"), "--port: its default changed"),
        (command(help="[TURNWRIGHT_LISTEN]"), "--port: its variable changed"),
        (command(required=True), "--port: it is now required"),
        (command(choices=["80"]), "--port: it accepts less"),
        (command("--port", "file"), "serve #1: new, and required"),
        (command("--port", "file?"), None),
    ],
)
def test_a_change_in_the_command_line(new, told):
    check(command(), new, told)


def api(**changes):
    def send(self, command: str | int, times: int = 1) -> int: ...

    members = {name: one for name, one in ({"send": send} | changes).items() if one is not GONE}
    kind = type("Rules", (ABC,), {"__module__": "sample", **members})
    return python_surface(SimpleNamespace(__name__="sample", __all__=["Rules"], Rules=kind))


def renamed(self, order: str | int, times: int = 1) -> int: ...
def narrowed(self, command: str, times: int = 1) -> int: ...
def demanding(self, command: str | int, times: int = 1, *, id: str) -> int: ...
def shifted(self, command: str | int, *, times: int = 1) -> int: ...
def doubtful(self, command: str | int, times: int = 1) -> int | None: ...
async def awaited(self, command: str | int, times: int = 1) -> int: ...
def widened(self, command: str | int | None, times: int = 1, *, id: str = "") -> int: ...


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"send": GONE}, "sample:Rules.send: removed or renamed"),
        ({"send": renamed}, "send(command): removed or renamed"),
        ({"send": narrowed}, "send(command): it accepts less"),
        ({"send": demanding}, "send(id): new, and required"),
        ({"send": shifted}, "send(times): its position changed"),
        ({"send": doubtful}, "send: it gives another type"),
        ({"send": awaited}, "send: its async changed"),
        ({"judge": abstractmethod(lambda self: None)}, "Rules.judge: new, and abstract"),
        ({"__annotations__": {"title": str}}, "Rules.title: new, and abstract"),
        ({"send": widened}, None),
        ({"judge": lambda self, fighter: None}, None),
    ],
)
def test_a_change_in_python(changes, told):
    check(api(), api(**changes), told)
