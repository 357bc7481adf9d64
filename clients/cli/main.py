"""The command line: its arguments, and how a failure is told."""

import asyncio
import inspect
import io
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ...domain.words import Refusal, language, say
from .. import Refused, Unreachable
from . import phrases as p
from .screen import safe


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console should show ? rather than crash.
    arguments = _parser().parse_args(argv)
    try:
        return _dispatch(arguments)
    except Refusal as refusal:
        return _fail(say(refusal.phrase, arguments.lang), 2)
    except Refused as refusal:
        return _fail(refusal.message, 1)
    except Unreachable as error:
        return _fail(say(p.UNREACHABLE(why=error), arguments.lang), 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, `head` say, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _dispatch(arguments: Namespace) -> int:
    """A command's module is loaded only when it runs, so that no client loads the server."""
    module, _, name = arguments.handler.partition(":")
    result = getattr(import_module(f".{module}", __package__), name)(arguments)
    return asyncio.run(result) if inspect.iscoroutine(result) else result


def _fail(message: str, status: int) -> int:
    print(safe(message), file=sys.stderr)
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="turnwright", description="A referee for combat in forum role-playing games."
    )
    parser.add_argument("--version", action="version", version=f"turnwright {version('turnwright')}")
    locale = next(
        filter(None, map(os.environ.get, ("TURNWRIGHT_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))), None
    )
    _add_lang(parser, language(locale))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: str, summary: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(handler=handler)
        _add_lang(sub, SUPPRESS)
        return sub

    _serve_arguments(command("serve", "serve:serve", "run the server"))
    command("install-redis", "serve:install_redis", "find a Redis server, or install one, and print its path")

    run = command("run", "offline:run", "play scenarios with no server, and narrate them")
    run.add_argument("files", nargs="+", type=Path, metavar="FILE")
    run.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    new = command("new", "online:new", "create a battle from a setup file, and print its links")
    new.add_argument("file", type=Path, metavar="FILE")
    _option(new, "--server", "http://127.0.0.1:8080", "the server's URL", metavar="URL")
    new.add_argument("--json", action="store_true", help="print the id and the tokens as JSON")

    command("join", "join:join", "play, referee or watch in the terminal").add_argument(
        "link", metavar="LINK"
    )

    replay = command("replay", "online:replay", "tell a battle from its start")
    replay.add_argument("source", metavar="LINK|FILE", help="a battle's link, or a jsonl export")
    replay.add_argument("--at", type=int, metavar="SEQ", help="stop after this commit")
    replay.add_argument("--pause", type=_seconds, default=0, metavar="SECONDS", help="wait between commits")

    export = command("export", "online:export", "write a battle's log to standard output")
    export.add_argument("link", metavar="LINK")
    export.add_argument("--format", default="jsonl", help="default: jsonl")

    verify = command("verify", "offline:check", "check a jsonl export's chain, dice and rules, offline")
    verify.add_argument("file", type=Path, metavar="FILE")
    verify.add_argument(
        "--head", metavar="HASH", help="a commit's hash, quoted earlier, that the file must hold"
    )
    return parser


def _serve_arguments(serve: ArgumentParser) -> None:
    _option(serve, "--host", "127.0.0.1", "the address to listen on")
    _option(serve, "--port", "8080", "the port; 0 picks a free one", type=_port)
    _option(
        serve,
        "--data",
        str(user_data_path("turnwright")),
        "the private Redis's folder",
        type=Path,
        metavar="DIR",
    )
    _option(serve, "--redis-url", None, "use this Redis and start none", metavar="URL")
    for flag, summary in (
        ("--install-redis", "install Redis if there is none"),
        ("--no-rate-limit", "lift rate limits"),
    ):
        on = os.environ.get(_variable(flag), "").lower() not in ("", "0", "false", "no", "off")
        serve.add_argument(flag, action="store_true", default=on, help=f"{summary} [{_variable(flag)}]")


def _add_lang(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--lang", choices=("en", "ru"), default=default, help="default: the locale's [TURNWRIGHT_LANG]"
    )


def _option(parser: ArgumentParser, flag: str, default: str | None, summary: str, **settings: Any) -> None:
    shown = f" (default: {default})".replace("%", "%%") if default else ""
    given = os.environ.get(_variable(flag))
    parser.add_argument(
        flag, default=given or default, help=f"{summary}{shown} [{_variable(flag)}]", **settings
    )


def _variable(flag: str) -> str:
    return "TURNWRIGHT_" + flag.removeprefix("--").upper().replace("-", "_")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    if not 0 <= float(text) <= 3600:
        raise ArgumentTypeError("a pause is from 0 to 3600 seconds")
    return float(text)
