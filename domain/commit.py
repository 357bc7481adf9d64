"""A commit: one accepted command with its events, as stored, hashed and exported."""

import hashlib
from collections.abc import Iterable
from functools import cache, reduce
from typing import Any

import msgspec

from . import refusals
from .adoption import Adopt
from .codec import command_types, event_types
from .commands import Command
from .events import FORMAT, Event
from .registry import stored_rule_set
from .rules import RuleSet
from .value import Value, tag_of
from .words import Reason

canonical = msgspec.json.Encoder(order="sorted").encode
"""JSON with sorted keys and no spaces: the form that is hashed."""

NEWER_COMMIT = Reason(
    "newer_format",
    "This battle was stored by a newer Turnwright (commit {seq} holds “{type}”, which this one does not know). "
    "Please upgrade",
    "Этот бой записан более новой версией Turnwright (в записи {seq} есть неизвестный здесь тип «{type}»). "
    "Обновите программу",
)

NOT_FOR_US = frozenset({"newer_format", "missing_rule_set"})
"""Refusals of a battle that is sound, and that another installation can play. It must be left as it is."""

_HASH_KEY = b',"hash":"'
_HASH_TAIL = len(_HASH_KEY) + 64 + len(b'"}')


class Commit(Value, omit_defaults=True, gc=False):
    seq: int
    at: int
    """Unix time in milliseconds."""
    seat: str
    id: str
    command: Command
    events: tuple[Event, ...]
    prev: str = ""
    secret: str | None = None
    commitment: str | None = None
    hash: str = ""


def seal(commit: Commit) -> tuple[Commit, bytes]:
    """The commit with its hash, and its stored line: the hashed bytes, with the hash as the last key."""
    body = canonical(commit)
    digest = hashlib.sha256(body).hexdigest()
    return commit.but(hash=digest), b'%b%b%b"}' % (body[:-1], _HASH_KEY, digest.encode())


def line_of(commit: Commit) -> bytes:
    """The stored line of a commit that has its hash."""
    return seal(commit.but(hash=""))[1]


def read_commit(rules: RuleSet[Any], line: bytes, seq: int, prev: str) -> Commit:
    """Decode a stored line. Redis does not notice a changed byte, so the chain is checked on every load."""
    link = seq, prev, hashlib.sha256(line[:-_HASH_TAIL] + b"}").hexdigest()
    try:
        commit = decoder(rules).decode(line)
    except msgspec.DecodeError:
        if (outline := _outline(line)) and (outline.seq, outline.prev, outline.hash) == link:
            check_known(rules, line)
        raise refusals.CORRUPT(seq=seq) from None
    if (commit.seq, commit.prev, commit.hash) != link:
        raise refusals.CORRUPT(seq=seq)
    return commit


def check_known(rules: RuleSet[Any], line: bytes) -> None:
    """Refuse a line with a type from a later release. Check its hash first, or damage would pass for one."""
    if not (outline := _outline(line)):
        return
    if outline.command.type not in (*command_types(rules), tag_of(Adopt)):
        raise NEWER_COMMIT(seq=outline.seq, type=outline.command.type[:64])
    known = {tag_of(kind) for kind in event_types(rules)}
    for event in outline.events:
        if event.type not in known:
            raise NEWER_COMMIT(seq=outline.seq, type=event.type[:64])


class _Typed(Value):
    type: str


class _Outline(Value):
    """What a commit of any release has."""

    seq: int
    command: _Typed
    events: tuple[_Typed, ...]
    hash: str
    prev: str = ""


def _outline(line: bytes) -> _Outline | None:
    try:
        return msgspec.json.decode(line, type=_Outline)
    except (msgspec.DecodeError, RecursionError):
        return None


@cache
def decoder(rules: RuleSet[Any]) -> msgspec.json.Decoder[Commit]:
    command, event = _any_of([*command_types(rules).values(), Adopt]), _any_of(event_types(rules))
    fields = [("command", command), ("events", tuple[event, ...])]
    typed: Any = msgspec.defstruct("Commit", fields, bases=(Commit,))
    return msgspec.json.Decoder(typed)


def _any_of(kinds: Iterable[Any]) -> Any:
    return reduce(lambda union, kind: union | kind, kinds)


def rules_of(first: bytes) -> RuleSet[Any]:
    """The rule set that a battle's first line pins."""
    try:
        created = msgspec.json.decode(first)["events"][0]
        format, name, version = int(created["format"]), str(created["rules"]), int(created["rules_version"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise refusals.CORRUPT(seq=1) from None
    if format > FORMAT:
        raise refusals.NEWER_FORMAT(what="format", found=format, known=FORMAT)
    rules = stored_rule_set(name)
    if version > rules.version:
        raise refusals.NEWER_FORMAT(what=name, found=version, known=rules.version)
    return rules
