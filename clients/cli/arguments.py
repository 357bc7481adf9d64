"""The subcommands and their arguments."""

import os
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from importlib.metadata import version
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ...domain.words import language

Adder = Callable[[str, str, str], ArgumentParser]


def command_line() -> ArgumentParser:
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
    _add_server(new)
    _add_create_key(new)
    new.add_argument("--json", action="store_true", help="print the id and the tokens as JSON")

    command("join", "join:join", "play, referee or watch in the terminal").add_argument(
        "link", metavar="LINK"
    )

    replay = command("replay", "online:replay", "tell a battle from its start")
    replay.add_argument("source", metavar="LINK|FILE", help="a battle's link, or a jsonl export")
    replay.add_argument("--at", type=int, metavar="SEQ", help="stop after this commit")
    replay.add_argument("--pause", type=_seconds, default=0, metavar="SECONDS", help="wait between commits")

    verify = command("verify", "offline:check", "check a jsonl export's chain, dice and rules, offline")
    verify.add_argument("file", type=Path, metavar="FILE")
    verify.add_argument(
        "--head", metavar="HASH", help="a commit's hash, quoted earlier, that the file must hold"
    )
    _forum_commands(command)
    _archive_commands(command)
    _operator_commands(command)
    return parser


def _forum_commands(command: Adder) -> None:
    export = command("export", "exporting:export", "write a battle, or a part of it, to standard output")
    export.add_argument("source", metavar="LINK|FILE", help="a battle's link, or a jsonl export")
    export.add_argument("--format", default="jsonl", help="jsonl (the default), bbcode, markdown or html")
    export.add_argument("--from", dest="first", type=int, metavar="SEQ", help="the first commit")
    export.add_argument("--to", dest="last", type=int, metavar="SEQ", help="the last commit")
    export.add_argument("--turn", metavar="N|last", help="only this turn")
    export.add_argument("--length", type=int, metavar="N", help="characters in a post (default: 30000)")

    sheet = command("sheet", "sheets:sheet", "read a character sheet as people type it")
    sheet.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    sheet.add_argument("--rules", required=True, help="the rule set")
    _add_json(sheet)

    notify = command("notify", "notifying:notify", "as the GM, show or set a battle's webhook")
    notify.add_argument("link", metavar="LINK")
    notify.add_argument("--webhook", metavar="URL", help="where notices go")
    notify.add_argument("--format", choices=("json", "discord"), default="json")
    notify.add_argument("--off", action="store_true", help="remove the webhook")

    simulate = command("simulate", "balance:simulate", "play bots against each other, and report who wins")
    simulate.add_argument("file", type=Path, metavar="SETUP")
    simulate.add_argument("--battles", type=int, default=1000, metavar="N", help="default: 1000")
    simulate.add_argument("--seed", type=int, default=0, help="default: 0")
    simulate.add_argument("--jobs", type=int, metavar="N", help="default: one for each core")
    _add_json(simulate)


def _archive_commands(command: Adder) -> None:
    importing = command(
        "import", "adopting:import_", "bring a jsonl export onto a server, and print its links"
    )
    importing.add_argument("file", type=Path, metavar="FILE")
    _add_server(importing)

    fork = command(
        "fork", "adopting:fork", "start a new battle from a moment of another, and print its links"
    )
    fork.add_argument("link", metavar="LINK")
    fork.add_argument(
        "--at", type=int, metavar="SEQ", help="default: the link's moment, or the latest commit"
    )

    archive = command("archive", "browsing:archive", "list a server's public battles")
    archive.add_argument(
        "query", nargs="?", default="", metavar="WORDS", help="in a title or a fighter's name"
    )
    archive.add_argument("--rules", help="only this rule set")
    archive.add_argument("--state", choices=("lobby", "live", "ended"))
    archive.add_argument("--start", type=int, default=0, metavar="N", help="where the page starts")
    _add_server(archive)

    stats = command("stats", "browsing:stats", "show a battle's damage and luck")
    stats.add_argument("source", metavar="LINK|FILE", help="a battle's link, or a jsonl export")
    for one in (importing, fork):
        _add_create_key(one)
    for one in (importing, fork, archive, stats):
        _add_json(one)


def _operator_commands(command: Adder) -> None:
    backup = command("backup", "backups:backup", "copy every battle, with its seats and keys, into a file")
    backup.add_argument(
        "file", type=Path, metavar="FILE", help="compressed if it ends in .gz; - is standard output"
    )

    restore = command("restore", "backups:restore", "put a backup's battles back")
    restore.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    restore.add_argument("--replace", action="store_true", help="overwrite battles that are already there")
    restore.add_argument(
        "--battle", action="append", default=[], metavar="ID|LINK", help="only this one; it may be repeated"
    )

    delete = command("delete", "delete:delete", "delete a battle for good")
    delete.add_argument("battle", metavar="ID|LINK")
    delete.add_argument("--yes", action="store_true", help="do not ask first")

    rebuild = command("rebuild", "rebuild:rebuild", "make every index again from the battles' logs")
    for one in (backup, restore, delete, rebuild):
        _redis_arguments(one)


def _add_server(parser: ArgumentParser) -> None:
    _option(parser, "--server", "http://127.0.0.1:8080", "the server's URL", metavar="URL")


def _add_create_key(parser: ArgumentParser) -> None:
    _option(parser, "--create-key", None, "the key that the server asks of creators", metavar="KEY")


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _serve_arguments(serve: ArgumentParser) -> None:
    _option(serve, "--host", "127.0.0.1", "the address to listen on")
    _option(serve, "--port", "8080", "the port; 0 picks a free one", type=_port)
    _redis_arguments(serve)
    _option(
        serve, "--public-url", None, "the address for links in exports and notices", type=_site, metavar="URL"
    )
    _option(
        serve,
        "--wait-replicas",
        "0",
        "replicas that must hold a commit before it counts",
        type=_count,
        metavar="N",
    )
    _option(
        serve, "--idle-seconds", "300", "how long an unused battle stays in memory", type=_count, metavar="N"
    )
    _option(serve, "--max-sockets", "20000", "the most websockets at once", type=_count, metavar="N")
    _option(
        serve,
        "--trusted-proxies",
        None,
        "addresses or networks, with commas between, whose X-Forwarded-For is believed",
        type=_networks,
        metavar="LIST",
    )
    _option(serve, "--create-key", None, "a key without which nobody can create a battle", metavar="KEY")
    _option(serve, "--metrics-key", None, "a bearer token without which /metrics is refused", metavar="KEY")
    _choice(serve, "--log-format", "text", "the log's form", ("text", "json"))
    _choice(serve, "--log-level", "info", "the least that is logged", ("debug", "info", "warning", "error"))
    for flag, summary in (
        ("--install-redis", "install Redis if there is none"),
        ("--no-rate-limit", "lift rate limits"),
        ("--allow-private-notices", "let notices go to private and loopback addresses"),
    ):
        on = os.environ.get(_variable(flag), "").lower() not in ("", "0", "false", "no", "off")
        serve.add_argument(flag, action="store_true", default=on, help=f"{summary} [{_variable(flag)}]")


def _redis_arguments(parser: ArgumentParser) -> None:
    _option(
        parser,
        "--data",
        str(user_data_path("turnwright")),
        "the private Redis's folder",
        type=Path,
        metavar="DIR",
    )
    _option(parser, "--redis-url", None, "use this Redis and start none", type=_redis_url, metavar="URL")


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


def _choice(parser: ArgumentParser, flag: str, default: str, summary: str, choices: tuple[str, ...]) -> None:
    def chosen(text: str) -> str:  # `choices` would let a variable's value through unchecked.
        if text.lower() not in choices:
            raise ArgumentTypeError(f"one of {', '.join(choices)} is wanted, not {text!r}")
        return text.lower()

    _option(parser, flag, default, summary, type=chosen, metavar="|".join(choices))


def _variable(flag: str) -> str:
    return "TURNWRIGHT_" + flag.removeprefix("--").upper().replace("-", "_")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ArgumentTypeError(f"a whole number, 0 or more, is wanted, not {text!r}")
    return int(text)


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(part.strip()) for part in text.split(","))
    except ValueError as error:
        raise ArgumentTypeError(f"{error}; a list looks like 127.0.0.1,10.0.0.0/8") from None


def _redis_url(text: str) -> str:
    """Such a password would be taken for the host or the port, and quoted in the error."""
    if re.match(r"rediss?[+\w]*://.*[/?#\[\]].*@", re.sub(r"\?\w+=.*", "", text)):
        raise ArgumentTypeError("in a password, write / ? # [ ] as %2F %3F %23 %5B %5D")
    return text


def _site(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+/?", text):
        raise ArgumentTypeError(f"an address such as https://example.org is wanted, not {text!r}")
    return text.rstrip("/")


def _seconds(text: str) -> float:
    if not 0 <= float(text) <= 3600:
        raise ArgumentTypeError("a pause is from 0 to 3600 seconds")
    return float(text)
