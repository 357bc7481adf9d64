"""The command line: running a subcommand, and the exit code of a failure."""

import asyncio
import inspect
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ...domain.base.phrase import Phrase, Refusal, say
from .. import Refused, Unreachable
from .commands import parse
from .output import Failed, report_failure, warn

UNREACHABLE = Phrase("The server cannot be reached: {why}", "Сервер недоступен: {why}")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console should show ? rather than crash.
    function, arguments = parse(sys.argv[1:] if argv is None else argv)
    lang = arguments["lang"]
    try:
        module, _, name = function.partition(":")
        result = getattr(import_module(f".{module}", __package__), name)(**arguments)
        return (asyncio.run(result) if inspect.iscoroutine(result) else result) or 0
    except Failed as error:
        for line in say(error.args[0], lang).splitlines():
            warn(line, lang)
        return 1
    except Refusal as refusal:
        failure, status = refusal, 2
    except Refused as refusal:
        failure, status = Refusal(refusal.code, Phrase(refusal.message, refusal.message)), 1
    except Unreachable as error:
        failure, status = Refusal("unreachable", UNREACHABLE(why=error)), 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, `head` say, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    report_failure(failure, lang, arguments.get("as_json", False))
    return status
