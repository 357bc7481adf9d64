"""JSON Schemas of what travels, made from the types that read and write it.

Each rule set has a namespace, `ap.View`, since two may give one name to different things. The bare `Setup`,
`Command`, `Event` and `View` stand for that of any rule set.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_type_hints

import msgspec

from ...domain.engine.codec import command_types, event_types
from ...domain.engine.deadlines import Terms
from ...domain.engine.roster import Header
from ...domain.engine.setup import Setup
from ...domain.model.rule_set import RuleSet
from ...projections.shapes import Board
from ..protocol import ClientFrame, FighterView, ServerFrame, View

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"
PREFIX = "#/$defs/"
BY_RULE_SET = {"setup": "Setup", "command": "Command", "event": "Event", "view": "View"}

_REFERENCE = re.compile(rb'"#/\$defs/([^"]+)"')


def reference(name: str) -> Schema:
    return {"$ref": PREFIX + name}


class Definitions:
    """Named schemas that refer to one another."""

    def __init__(self, rule_sets: Iterable[RuleSet[Any]], kinds: Sequence[Any] = ()) -> None:
        rule_sets = list(rule_sets)
        self._named: dict[str, Schema] = {}
        client, server, _, *schemas = self._add("", [ClientFrame, ServerFrame, Board, *kinds])
        self._named |= {"ClientFrame": client, "ServerFrame": server}
        self.of = dict(zip(kinds, schemas, strict=True))
        self.roots = {"client-frame": "ClientFrame", "server-frame": "ServerFrame"}
        """By the name under which each is served."""
        for rules in rule_sets:
            self._add_rule_set(rules)
        for path, name in BY_RULE_SET.items():
            own = {f"{rules.name}.{path}": f"{rules.name}.{name}" for rules in rule_sets}
            self._named[name] = {"anyOf": [reference(one) for one in own.values()]}
            self.roots |= {path: name, **own}

    def document(self, name: str) -> Schema:
        """One schema that stands alone."""
        root = reference(name)
        # A discriminator is OpenAPI's, and a strict validator refuses a keyword that it does not know.
        used = {
            name: {key: value for key, value in schema.items() if key != "discriminator"}
            for name, schema in self.used_by(root).items()
        }
        return {"$schema": DIALECT, **root, "$defs": used}

    def used_by(self, data: object) -> dict[str, Schema]:
        used: dict[str, Schema] = {}
        while names := {name.decode() for name in _REFERENCE.findall(msgspec.json.encode(data))} - set(used):
            used |= (data := {name: self._named[name] for name in names})
        return dict(sorted(used.items()))

    def _add(self, scope: str, kinds: Sequence[Any]) -> list[Schema]:
        schemas, named = msgspec.json.schema_components(kinds, ref_template=f"{PREFIX}{scope}{{name}}")
        self._named |= {scope + name: _portable(schema) for name, schema in named.items()}
        return [_portable(schema) for schema in schemas]

    def _add_rule_set(self, rules: RuleSet[Any]) -> None:
        scope, commands, events = f"{rules.name}.", command_types(rules).values(), event_types(rules)
        parts = [Setup, Header, rules.sheet, rules.house, Terms, View, FighterView]
        parts += [_returned(rules.view), _returned(rules.view_fighter)]
        schemas = self._add(scope, [*parts, *commands, *events])
        setup, header, sheet, house, terms, view, fighter, shown, shown_fighter = map(
            self._resolved, schemas[: len(parts)]
        )
        name = {"const": rules.name}
        entries = {"type": "array", "items": _merged(header, sheet)}
        fighters = {"type": "object", "additionalProperties": _merged(fighter, shown_fighter)}
        self._named |= {
            scope + "Setup": _merged(setup, {}, rules=name, fighters=entries, house=house, deadlines=terms),
            scope + "View": _merged(view, shown, rules=name, fighters=fighters),
            scope + "Command": self._union(schemas[len(parts) : -len(events)]),
            scope + "Event": self._union(schemas[-len(events) :]),
        }

    def _resolved(self, schema: Schema) -> Schema:
        return self._named[schema["$ref"].removeprefix(PREFIX)] if "$ref" in schema else schema

    def _union(self, options: Sequence[Schema]) -> Schema:
        mapping = {self._resolved(one)["properties"]["type"]["enum"][0]: one["$ref"] for one in options}
        return {"anyOf": list(options), "discriminator": {"propertyName": "type", "mapping": mapping}}


def _returned(method: Callable[..., object]) -> Any:
    """The type that a rule set declares for its part of the view, if msgspec can describe it."""
    try:
        kind = get_type_hints(method, include_extras=True)["return"]
        msgspec.json.schema(kind)
    except (KeyError, NameError, TypeError):
        return dict[str, Any]
    return kind


def _merged(first: Schema, second: Schema, **replaced: Schema) -> Schema:
    """One object with the keys of two."""
    properties = first["properties"] | second.get("properties", {}) | replaced
    required = sorted({*first["required"], *second.get("required", ())})
    merged = second | first | {"properties": properties, "required": required}
    return {key: value for key, value in merged.items() if key not in ("title", "description")}


def _portable(schema: Schema) -> Schema:
    """Python's anchors in a pattern become those that JSON Schema knows."""
    text = msgspec.json.encode(schema)
    return msgspec.json.decode(re.sub(rb'"pattern":"\\\\A(.*?)\\\\Z"', rb'"pattern":"^\1$"', text))
