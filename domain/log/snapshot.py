"""All that a history needs to go on from one commit without those before it."""

import hashlib
from typing import Any

import msgspec
import msgspec.inspect

from ..base.value import Value
from ..model.battle import FORMAT, Battle
from ..model.rule_set import RuleSet, cached_by_class
from ..rulesets.registry import RULE_SETS


class Promise(Value):
    """The hash of the next secret, and what it was made from, other than the key."""

    commitment: str
    salt: str


class Snapshot(Value):
    battle: Battle
    head: str
    time: int
    promise: Promise | None
    unattended: int
    voided: frozenset[int]
    size: int


def write(snapshot: Snapshot) -> bytes | None:
    """The stored form, unless the rule set's state does not come back the same from JSON."""
    rules = snapshot.battle.rules
    try:
        body = msgspec.json.encode(snapshot.but(battle=snapshot.battle.but(rules=rules.name)))
        stored = b"%b %b %b" % (_seal(rules, body), rules.name.encode(), body)
        return stored if read(stored) == snapshot else None
    except (TypeError, NameError, msgspec.MsgspecError):
        return None


def read(stored: bytes) -> Snapshot | None:
    """None for one that is damaged, or was written for a state of another shape."""
    seal, _, rest = stored.partition(b" ")
    name, _, body = rest.partition(b" ")
    rules = RULE_SETS.get(name.decode(errors="replace"))
    if not rules or seal != _seal(rules, body):
        return None
    plain = msgspec.json.decode(body, type=_stored_type(rules))
    book = rules.for_house(plain.battle.house)
    battle = rules.battle(**msgspec.structs.asdict(plain.battle) | {"rules": book})
    return Snapshot(**msgspec.structs.asdict(plain) | {"battle": battle})


@cached_by_class
def _stored_type(rules: RuleSet[Any]) -> Any:
    battle = msgspec.defstruct(
        "Battle", [("rules", str), ("house", rules.house)], bases=(rules.battle,), kw_only=True
    )
    return msgspec.defstruct("Snapshot", [("battle", battle)], bases=(Snapshot,))


@cached_by_class
def _shape(rules: RuleSet[Any]) -> bytes:
    return hashlib.sha256(
        f"{FORMAT} {rules.version} {msgspec.inspect.type_info(_stored_type(rules))}".encode()
    ).digest()


def _seal(rules: RuleSet[Any], body: bytes) -> bytes:
    return hashlib.sha256(_shape(rules) + body).hexdigest()[:32].encode()
