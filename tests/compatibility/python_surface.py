"""The places in a public Python module, told alike by every version of Python."""

import dis
import enum
import inspect
import re
import types
import typing
from abc import ABCMeta
from inspect import Parameter

import msgspec

_PROTOCOLS = ("__aenter__", "__aexit__", "__aiter__", "__anext__", "__call__", "__str__")


def python_surface(module, private=()):
    """`private` holds patterns of `Class.member`, where `Class.__init__` is the constructor."""
    places, public = {}, [getattr(module, name) for name in module.__all__]
    for name, thing in zip(module.__all__, public, strict=True):
        place = f"python {module.__name__}:{name}"
        if inspect.isclass(thing):
            hidden = [member for owner, _, member in (one.partition(".") for one in private) if owner == name]
            places |= _class(place, thing, public, re.compile("|".join(hidden)).fullmatch)
        elif inspect.isfunction(thing):
            places |= _function(place, thing)
        else:
            places[place] = {"gives": _kinds(thing)}
    return places


def _class(place, kind, public, is_private):
    bases = [base for base in kind.__mro__[1:-1] if base in public or base in (Exception, dict)]
    places = {place: {"bases": sorted(base.__name__ for base in bases)} if bases else {}}
    if issubclass(kind, enum.Enum):
        return places | {f"{place}.{member.name}": {} for member in kind}
    if not is_private("__init__") and (parameters := _constructor(kind)) is not None:
        fields = issubclass(kind, msgspec.Struct)
        places |= _parameters(place, parameters, is_private if fields else lambda name: False)
    package = kind.__module__.partition(".")[0]
    for base in reversed([base for base in kind.__mro__ if base.__module__.partition(".")[0] == package]):
        for name in (*inspect.get_annotations(base), *vars(base), *_assigned(base)):
            if (not name.startswith("_") or name in _PROTOCOLS) and not is_private(name):
                places |= _member(f"{place}.{name}", kind, base, name)
    return places


def _constructor(kind):
    if issubclass(kind, msgspec.Struct):
        return inspect.signature(kind).parameters.values()
    if inspect.isfunction(kind.__init__):
        return list(inspect.signature(kind.__init__).parameters.values())[1:]
    return None


def _assigned(kind):
    """The attributes that a constructor sets."""
    constructor = vars(kind).get("__init__")
    if not inspect.isfunction(constructor):
        return []
    return [one.argval for one in dis.get_instructions(constructor) if one.opname == "STORE_ATTR"]


def _member(place, kind, base, name):
    member = inspect.getattr_static(base, name, None)
    if isinstance(member, property):
        return {place: {"gives": _kinds(inspect.signature(member.fget).return_annotation)}}
    if isinstance(member, classmethod | staticmethod) or inspect.isfunction(member):
        places = _function(place, getattr(kind, name))
        if name in getattr(kind, "__abstractmethods__", ()):
            places[place] |= {"required": True, "abstract": True}
        return places
    annotation = inspect.get_annotations(base).get(name)
    traits = {"gives": _kinds(annotation)} if annotation else {}
    if isinstance(kind, ABCMeta) and annotation and not hasattr(kind, name):  # Every subclass must set it.
        traits |= {"required": True, "abstract": True}
    if name in getattr(kind, "__required_keys__", ()):
        traits["always"] = True
    return {place: traits}


def _function(place, function):
    signature = inspect.signature(function)
    traits = {"gives": _kinds(signature.return_annotation)}
    if inspect.iscoroutinefunction(function):
        traits["async"] = True
    parameters = [one for one in signature.parameters.values() if one.name != "self"]
    return {place: traits} | _parameters(place, parameters, lambda name: False)


def _parameters(place, parameters, is_private):
    places = {}
    for position, one in enumerate(parameters):
        traits = {"accepts": _kinds(one.annotation)}
        if one.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            traits["position"] = position
        if one.default is not Parameter.empty:
            plain = isinstance(one.default, str | int | float | tuple | None)
            traits["default"] = repr(one.default) if plain else "(an object)"
        elif one.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            traits["required"] = True
        if not is_private(one.name):
            places[f"{place}({one.name})"] = traits
    return places


def _kinds(hint):
    """The members of a union, each without the module in which it happens to live."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return sorted({kind for part in parts for kind in _kinds(part)})
    if origin is typing.Literal:
        return sorted(map(repr, parts))
    if origin in (typing.Annotated, typing.ClassVar, typing.NotRequired):
        return _kinds(parts[0])
    if origin:
        return [f"{origin.__name__}{_name(list(parts))}"]
    return [_name(hint)]


def _name(hint):
    if isinstance(hint, list):
        return f"[{', '.join(' | '.join(_kinds(part)) for part in hint)}]"
    if hint is Parameter.empty:
        return "Any"
    if hint is None or hint is types.NoneType:
        return "None"
    return "..." if hint is ... else str(getattr(hint, "__forward_arg__", getattr(hint, "__name__", hint)))
