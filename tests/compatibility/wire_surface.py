"""The places in an OpenAPI document. Names of components are left out, but for those that are promised."""

import json
import re

_PROMISED = re.compile(r"(\w+\.)?(Setup|Command|Event|View)|ClientFrame|ServerFrame|Problem")
_SENT = ("Setup", "Command", "ClientFrame")
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern")


def wire_surface(document):
    walk = _Walk(document["components"]["schemas"])
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            walk.operation(f"{method.upper()} {path}", operation)
    for name, schema in walk.schemas.items():
        if _PROMISED.fullmatch(name):
            walk.value(f"schema {name.replace('.', ':')}", schema, sent=name.endswith(_SENT))
    for name, scheme in document["components"]["securitySchemes"].items():
        walk.places[f"credential {name}"] = {key: scheme[key] for key in ("scheme", "name") if key in scheme}
    return walk.places


class _Walk:
    def __init__(self, schemas):
        self.schemas, self.places = schemas, {}

    def operation(self, route, operation):
        self.places[route] = {"operation": operation["operationId"]}
        for one in operation["parameters"]:
            place = f"{route} {one['in']}:{one['name']}"
            self.value(place, one["schema"], sent=True, required=one.get("required"))
        body = operation.get("requestBody", {})
        for media, content in body.get("content", {}).items():
            self.value(
                f"{route} body{_media(media)}", content["schema"], sent=True, required=body["required"]
            )
        for status, answer in operation["responses"].items():
            if int(status) < 400 and "content" not in answer:
                self.places[f"{route} → {status}"] = {}
            for media, content in answer.get("content", {}).items():
                self.value(f"{route} → {status}{_media(media)}", content["schema"], sent=False)

    def value(self, place, schema, *, sent, **traits):
        options, kinds = list(self._options(schema)), set()
        self.places[place] = traits = {name: True for name, holds in traits.items() if holds}
        for option in options:
            kinds.update(_kinds(option))
            if sent:
                traits |= {bound: option[bound] for bound in _BOUNDS if bound in option}
            if tag := _tag(option):
                self.places[f"{place}<{tag}>"] = {}
            self._inside(f"{place}<{tag}>" if tag else place, option, sent)
        traits["accepts" if sent else "gives"] = sorted(kinds)
        if sent and "default" in schema:
            traits["default"] = json.dumps(schema["default"])

    def _inside(self, place, schema, sent):
        if sent and schema.get("additionalProperties") is False:
            self.places[place]["closed"] = True
        for key, part in schema.get("properties", {}).items():
            if key != "type" or not _tag(schema):
                presence = {"required" if sent else "always": key in schema["required"]}
                self.value(f"{place}.{key}", part, sent=sent, **presence)
        parts = {"[]": schema.get("items"), "{}": schema.get("additionalProperties")}
        parts |= {f"[{n}]": part for n, part in enumerate(schema.get("prefixItems", ()))}
        for mark, part in parts.items():
            if isinstance(part, dict):
                self.value(place + mark, part, sent=sent)

    def _options(self, schema):
        if name := schema.get("$ref", "").rpartition("/")[2]:
            yield from [{"type": name}] if _PROMISED.fullmatch(name) else self._options(self.schemas[name])
        elif "anyOf" in schema:
            for option in schema["anyOf"]:
                yield from self._options(option)
        else:
            yield schema


def _kinds(schema):
    if words := [schema["const"]] if "const" in schema else schema.get("enum"):
        return map(repr, words)
    return [schema.get("type", "any")]


def _tag(schema):
    return schema.get("properties", {}).get("type", {}).get("enum", [None])[0]


def _media(media):
    return "" if media == "application/json" else f":{media}"
