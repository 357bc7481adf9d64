"""From untrusted data to typed values, with refusals that name the place and the cause."""

import codecs
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any, TypeVar, cast

import msgspec
import msgspec.inspect

from .limits import MAX_DEPTH, MAX_VALUES
from .words import Phrase, Reason, Refusal, joined

T = TypeVar("T")

INVALID = Reason("invalid", "{place}: {fault}", "{place}: {fault}")
NOT_JSON = Reason("invalid", "This is not valid JSON ({detail})", "Это некорректный JSON ({detail})")
TOO_DEEP = Reason(
    "invalid",
    f"Brackets are nested too deeply: the limit is {MAX_DEPTH} levels",
    f"Слишком глубокая вложенность скобок: предел — {MAX_DEPTH}",
)
CROWDED = Reason(
    "too_large",
    "Too many values: JSON may hold at most {most} commas and opening brackets",
    "Слишком много значений: запятых и открывающих скобок в JSON может быть не больше {most}",
)
NOT_UTF8 = Reason("invalid", "This is UTF-16; send JSON in UTF-8", "Это UTF-16, а JSON нужен в UTF-8")
BAD_UNICODE = Reason("invalid", "The text is not valid Unicode", "В тексте есть недопустимые символы Юникода")

_UNKNOWN = Phrase("“{word}” is not known here{hint}", "«{word}» здесь не подходит{hint}")
_MEANT = Phrase("; did you mean “{word}”?", "; возможно, имелось в виду «{word}»?")
_CHOICES = Phrase("; choose from: {words}", "; можно выбрать: {words}")
_KINDS = {
    "int": Phrase("a whole number", "целое число"),
    "float": Phrase("a number", "число"),
    "str": Phrase("text", "текст"),
    "bool": Phrase("true or false", "true или false"),
    "array": Phrase("a list", "список"),
    "object": Phrase("a table of keys", "набор ключей"),
}
# msgspec reports faults only as English text, so each of its sentences is matched here.
_FAULTS = (
    (r"Object missing required field `(.*)`", Phrase("“{x}” is missing", "не хватает ключа «{x}»")),
    (r"Expected `\w+` >= (\S+)", Phrase("must be at least {x}", "должно быть не меньше {x}")),
    (r"Expected `\w+` <= (\S+)", Phrase("must be at most {x}", "должно быть не больше {x}")),
    (r"Expected `\w+` of length >= (1)", Phrase("must not be empty", "не может быть пустым")),
    (r"Expected `str` of length >= (\d+)", Phrase("needs at least {x} characters", "наименьшая длина — {x}")),
    (
        r"Expected `str` matching regex '(.*)'",
        Phrase("holds a character that is not allowed", "есть недопустимый символ"),
    ),
    (r"Expected `str` of length <= (\d+)", Phrase("at most {x} characters fit", "предел длины — {x}")),
    (r"Expected `array` of length <= (\d+)", Phrase("at most {x} items fit", "предел длины списка — {x}")),
    (r"Expected `array` of length (\d+).*", Phrase("must be a list of {x}", "нужен список длиной {x}")),
    (r"Expected `int \| (float)`, got .*", Phrase("must be {x}", "ожидается {x}")),
    (r"Expected `(\w+).*`, got .*", Phrase("must be {x}", "ожидается {x}")),
)
_STRANGER = re.compile(r"Object contains unknown field `(.*)`|Invalid (?:enum )?value '?(.*?)'?", re.DOTALL)
_PATH = re.compile(r" - at `(?:key` in `)?\$([\w.\[\]]*)`\Z")
_LONGEST_FAULT = 300
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NESTS: tuple[type, ...] = (list, dict)


def read_json(data: bytes | str) -> Any:
    if len(data) > MAX_VALUES and is_crowded(data):
        raise CROWDED(most=MAX_VALUES)
    value = _decoded(data)
    if _brackets(data) > MAX_DEPTH and is_too_deep(value):
        raise TOO_DEEP()
    return value


def is_crowded(data: bytes | str, most: int = MAX_VALUES) -> bool:
    """Parsing cannot be interrupted and costs by the value, so values are counted first, roughly."""
    return _brackets(data) + (data.count(",") if isinstance(data, str) else data.count(b",")) > most


def is_too_deep(value: object) -> bool:
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH + 1):
        inside = chain.from_iterable(one.values() if hasattr(one, "values") else one for one in level)
        if not (level := [one for one in inside if isinstance(one, _NESTS)]):
            return False
    return True


def _brackets(data: bytes | str) -> int:
    return data.count("[") + data.count("{") if isinstance(data, str) else data.count(b"[") + data.count(b"{")


def _decoded(data: bytes | str) -> Any:
    try:
        return msgspec.json.decode(data)
    except RecursionError:
        raise TOO_DEEP() from None
    except UnicodeError:
        raise BAD_UNICODE() from None
    except msgspec.DecodeError as error:
        if isinstance(data, bytes) and data.startswith(_MARKS):
            return _decoded(_unmarked(data))
        # Half of a surrogate pair is reported as a truncated input.
        surrogate = re.search(r"(?i)\\ud[89a-f]", data if isinstance(data, str) else data.decode("latin-1"))
        if "UTF-8" in str(error) or "surrogate" in str(error) or (surrogate and "truncated" in str(error)):
            raise BAD_UNICODE() from None
        raise NOT_JSON(detail=_located(str(error).removeprefix("JSON is malformed: "), data)) from None


def _unmarked(data: bytes) -> bytes:
    """Windows opens a file with a byte order mark, and curl sends it on."""
    if not data.startswith(codecs.BOM_UTF8):
        raise NOT_UTF8()
    return b" " + data.removeprefix(
        codecs.BOM_UTF8
    )  # The space keeps a second mark from being taken off too.


def _located(fault: str, data: bytes | str) -> str:
    """msgspec counts bytes, where an editor shows lines."""
    if not (match := re.fullmatch(r"(.*) \(byte (\d+)\)", fault)):
        return fault
    before = (data.encode() if isinstance(data, str) else data)[: int(match[2])].decode(errors="replace")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return f"{match[1]}, at line {line}, column {column}"


def convert(data: object, kind: type[T], place: str) -> T:
    """`data` as a `kind`; `place` is what a refusal calls it."""
    try:
        return msgspec.convert(data, kind)
    except UnicodeError:
        raise BAD_UNICODE() from None
    except msgspec.ValidationError as error:
        fault, path = _fault_and_path(str(error))
        raise INVALID(
            place=place + path, fault=_misspelt(fault, data, path) or _explain(fault, kind, path)
        ) from None


def _fault_and_path(error: str) -> tuple[str, str]:
    """The error may quote a key of any length, which may itself look like a path."""
    match = _PATH.search(error, max(len(error) - _LONGEST_FAULT, 0))
    fault, path = (error[: match.start()], match[1]) if match else (error, "")
    return fault if len(fault) <= _LONGEST_FAULT else fault[:_LONGEST_FAULT] + fault[-1], path


class _Typed(msgspec.Struct):
    type: str


def type_in(data: Any, place: str) -> str:
    """The `type` of a command or a frame."""
    if type(data) is dict and type(tag := cast(dict[str, Any], data).get("type")) is str:
        return tag
    return convert(cast(object, data), _Typed, place).type  # Only to word the refusal.


def _misspelt(fault: str, data: object, path: str) -> Phrase | None:
    """A type that ignores strange keys reports a misspelt one as missing."""
    missing = re.fullmatch(r"Object missing required field `(.*)`", fault)
    if path or not missing or not isinstance(data, dict):
        return None
    keys = {str(key)[:64].lower(): str(key)[:64] for key in islice(cast(dict[object, Any], data), 50)}
    close = get_close_matches(missing[1], keys, n=1, cutoff=0.75)
    return _UNKNOWN(word=keys[close[0]], hint=_MEANT(word=missing[1])) if close else None


def check_storable(value: object) -> None:
    """Refuse what JSON cannot hold. A file in TOML, or a Python caller, can supply more than a request can."""
    try:
        msgspec.json.encode(value)
    except UnicodeError:
        raise BAD_UNICODE() from None
    except RecursionError:
        raise TOO_DEEP() from None


def typed_number(options: Mapping[str, str], name: str, fault: Phrase) -> int | None:
    """A whole number in a query or a flag, if it is given."""
    if (text := options.get(name)) is None:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 16):
        raise INVALID(place=name, fault=fault)
    return int(text)


def unknown(place: str, word: object, known: Iterable[str]) -> Refusal:
    """Refuse a word that is not among those known."""
    return INVALID(place=place, fault=_stranger(str(word), list(known)))


def _explain(fault: str, kind: type, path: str) -> Phrase | str:
    if match := _STRANGER.fullmatch(fault):
        return _stranger(match[1] or match[2] or "", _words_at(kind, path))
    for pattern, phrase in _FAULTS:
        if match := re.fullmatch(pattern, fault):
            return phrase(x=_KINDS.get(match[1], match[1]))
    return fault


def _stranger(word: str, known: list[str]) -> Phrase:
    word = word[:64]
    if close := get_close_matches(word.lower(), known, n=1):
        return _UNKNOWN(word=word, hint=_MEANT(word=close[0]))
    return _UNKNOWN(word=word, hint=_CHOICES(words=joined(known)) if known else "")


def _words_at(kind: type, path: str) -> list[str]:
    """The keys or values that `kind` accepts at a path such as `.attacks[0]`."""
    info = _core(msgspec.inspect.type_info(kind))
    for key in re.findall(r"\.(\w+)", path):
        fields = info.fields if isinstance(info, msgspec.inspect.StructType) else ()
        info = next((_core(field.type) for field in fields if field.encode_name == key), info)
    if isinstance(info, msgspec.inspect.StructType):
        return [field.encode_name for field in info.fields]
    return [str(value) for value in info.values] if isinstance(info, msgspec.inspect.LiteralType) else []


def _core(info: msgspec.inspect.Type) -> msgspec.inspect.Type:
    """The struct or literal inside lists and unions."""
    match info:
        case msgspec.inspect.VarTupleType():
            return _core(info.item_type)
        case msgspec.inspect.UnionType():
            wanted = (msgspec.inspect.StructType, msgspec.inspect.LiteralType)
            return next((core for core in map(_core, info.types) if isinstance(core, wanted)), info)
        case _:
            return info
