import json
import logging
import sys

import pytest

from support.cli import turnwright
from turnwright.server.base.logs import JsonLines, TextLines

FORGERY = "Ami\n2026-01-01T00:00:00.000Z ERROR forged\r\x1b[2K\u2028\x85"


def record(message, *parts, **fields):
    made = {"name": "turnwright.server", "levelname": "WARNING", "msg": message, "args": parts}
    return logging.makeLogRecord(made | {"created": 86400.5} | fields)


def failure(text):
    try:
        raise ValueError(text)
    except ValueError:
        return sys.exc_info()


def test_a_json_record_is_one_line_with_its_fields():
    line = JsonLines([]).format(record("Бой %s", FORGERY, battle="abc", seq=7))
    assert line.splitlines() == [line]
    assert json.loads(line) == {
        "time": "1970-01-02T00:00:00.500Z",
        "level": "warning",
        "logger": "turnwright.server",
        "message": f"Бой {FORGERY}",
        "battle": "abc",
        "seq": 7,
    }


def test_a_text_record_names_its_fields():
    line = TextLines([]).format(record("Бой %s", "идёт", battle="abc"))
    assert line == "1970-01-02T00:00:00.500Z WARNING Бой идёт battle=abc"


def test_no_text_can_start_a_line_of_its_own():
    text = TextLines([]).format(record("%s", FORGERY, battle=FORGERY, exc_info=failure(FORGERY)))
    first, *rest = text.splitlines()
    assert first == "1970-01-02T00:00:00.500Z WARNING Ami"
    assert sum("forged" in line for line in rest) == 3
    assert all(line.startswith("  | ") and line.isprintable() for line in rest)


@pytest.mark.parametrize("form", [JsonLines, TextLines])
@pytest.mark.parametrize(
    "text",
    [
        "redis://:hunter2@host:6379/0",
        "rediss+cluster://user:a@b/hunter2@host:1,host:2",
        "redis+sentinel://host/main?sentinel_password=hunter2&x=1",
        "unix:///redis.sock?password=hunter2",
        "the key is open-hunter2",
    ],
)
def test_a_secret_is_hidden_wherever_it_is_quoted(form, text):
    line = form(["open-hunter2", None]).format(record("%s", text, url=text, exc_info=failure(text)))
    assert "hunter2" not in line
    assert line.count("***") == 3


async def test_a_failed_start_is_json_too(tmp_path):
    url = f"unix://:hunter2@{tmp_path}/none.sock"
    done = await turnwright("serve", "--redis-url", url, env={"TURNWRIGHT_LOG_FORMAT": "JSON"})
    last = [json.loads(line) for line in done.stderr.splitlines()][-1]
    assert (done.returncode, last["level"]) == (1, "error")
    assert "Redis" in last["message"]
    assert "hunter2" not in done.stderr
