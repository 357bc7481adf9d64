"""Seeded property tests, and ways to spoil a sound input. TURNWRIGHT_FUZZ=N runs N times as many cases, unseeded."""

import asyncio
import copy
import json
import os
import tempfile

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from .nodes import PATIENCE

_SCALE = int(os.environ.get("TURNWRIGHT_FUZZ", 1))
set_hypothesis_home_dir(f"{tempfile.gettempdir()}/turnwright-hypothesis")


def cases(count):
    return settings(
        max_examples=count * _SCALE,
        derandomize=_SCALE == 1,
        database=None,
        deadline=None,
        phases=(Phase.generate,),  # Cases are small, and shrinking one that hangs takes for ever.
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )


async def for_all(strategy, check, count):
    """Hypothesis cannot await, so it runs in a thread and hands each case to the test's loop."""
    loop = asyncio.get_running_loop()

    @cases(count)
    @given(strategy)
    def run(case):
        asyncio.run_coroutine_threadsafe(asyncio.wait_for(check(case), PATIENCE), loop).result()

    await asyncio.to_thread(run)


_WORDS = [
    *(
        "",
        " ",
        ".",
        "..",
        "/",
        "a/../b",
        "%00",
        "\0",
        "\n",
        "\r\n",
        "\ud800",
        "\u2028",
        "\u202e",
        "İ",
        "ß",
        "🎲",
        "²",
        "٣",
    ),
    *(
        "{x}",
        "{",
        "%s",
        "`",
        "'",
        '"',
        "\\",
        "[/b]",
        "</script>",
        " - at `$.a`",
        "-1",
        "1e9",
        "last",
        "0s",
        "1s",
        "52w",
    ),
    *(
        "gm",
        "@invited",
        "@spectator",
        "@bot",
        "@guest2",
        "ami",
        "beryl",
        "guest",
        "defeated",
        "left",
        "asleep",
        "attack",
    ),
    *("x" * length for length in (64, 65, 200, 201, 1001, 50_000, 50_001)),
]
_NUMBERS = [
    0,
    1,
    -1,
    2,
    6,
    7,
    99,
    100,
    101,
    10**6,
    -(10**6),
    10**6 + 1,
    2**53,
    2**63,
    2**64,
    -(2**63) - 1,
    10**400,
]
_FRACTIONS = [0.5, 0.01, 2.0, -0.0, 1e-320, 1e22, 1e308, float("nan"), float("inf")]
_KEYS = [
    *(
        "type",
        "by",
        "text",
        "reason",
        "id",
        "name",
        "team",
        "seat",
        "bot",
        "hp",
        "at",
        "target",
        "with",
        "fighter",
    ),
    *("expect", "prompt", "new_token", "after", "token", "lang", "lobby", "table_dice", "house", "deadlines"),
]

words = st.sampled_from(_WORDS) | st.text(max_size=8)
numbers = st.sampled_from(_NUMBERS) | st.integers(-3, 12)
_scalars = words | numbers | st.sampled_from([None, True, False, *_FRACTIONS])
_keys = st.sampled_from(_KEYS) | words
_values = _scalars | st.lists(_scalars, max_size=3) | st.dictionaries(_keys, _scalars, max_size=2)


def _places(holder):
    for key in range(len(holder)) if isinstance(holder, list) else holder:
        yield holder, key
        if isinstance(holder[key], list | dict):
            yield from _places(holder[key])


@st.composite
def mutated(draw, value):
    """With a change or two. Most keep a value's type, so as to get past the first check and to the rules."""
    root = [json.loads(json.dumps(value))]
    for _ in range(draw(st.integers(1, 2))):
        holder, key = draw(st.sampled_from([*_places(root)][::-1]))
        old = holder[key]
        match draw(st.sampled_from(["alike"] * 5 + ["other", "drop", "nest"])), old:
            case "alike", bool():
                holder[key] = not old
            case "alike", int():
                holder[key] = draw(numbers)
            case "alike", str():
                holder[key] = draw(words)
            case "alike", list():
                holder[key] = copy.deepcopy(old[:1]) * draw(st.sampled_from([0, 1, 2, 51])) + old[1:]
            case "alike", dict():
                old[draw(_keys)] = draw(_values)
            case "drop", _ if holder is not root:
                del holder[key]
            case "nest", _:
                for _ in range(draw(st.sampled_from([1, 30, 200]))):
                    holder[key] = [holder[key]]
            case _:
                holder[key] = draw(_values)
    return root[0]


@st.composite
def spliced(draw, sound, scraps):
    """Text or bytes, with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(sound)))
        sound = sound[:start] + draw(scraps) + sound[start + draw(st.sampled_from([0, 0, 1, 5, 10**6])) :]
    return sound


scraps = st.binary(max_size=3) | st.sampled_from(
    [
        b"\xff",
        b"\0",
        b"\xef\xbb\xbf",
        b"\\ud800",
        b"\\",
        b'"',
        b"[" * 3000,
        b"9" * 5000,
        b"1e999",
        b"\n",
        b"%ff",
    ]
)


def spoilt(value):
    """JSON bytes. One in four is damaged as text rather than in its structure."""
    changed = mutated(value).map(lambda changed: json.dumps(changed).encode())
    damaged = spliced(json.dumps(value).encode(), scraps)
    return st.sampled_from([changed, changed, changed, damaged]).flatmap(lambda way: way)
