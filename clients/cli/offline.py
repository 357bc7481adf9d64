"""`turnwright run` and `turnwright verify`, which need no server."""

import sys
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import msgspec

from ...domain.events import RollMade
from ...domain.history import History
from ...domain.scenario import Scenario
from ...domain.verify import find_head, key_changes, verify
from ...domain.words import Lang, Refusal, say
from ...projections.catalogue import words
from ...projections.narration import narrate, spoken
from ...projections.view import view
from ...server.protocol import Line
from . import phrases as p
from . import screen
from .files import read_document, read_text


def run(arguments: Namespace) -> int:
    return max([_run_one(path, arguments) for path in arguments.files])


def _run_one(path: Path, arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    try:
        scenario = Scenario(read_document(path))
    except Refusal as refusal:
        complain(path, refusal, lang, as_json=arguments.json)
        return 2
    refused, history = _play(scenario, lang), scenario.history
    if arguments.json:
        events = [event for commit in history.commits for event in commit.events]
        result = {"view": view(history.battle), "events": events, "dice_left": len(scenario.dice)}
        print_json(result | ({"refused": refused} if refused else {}))
    else:
        tell(history, lang, history.seq)
        if refused:
            print(screen.safe(f"{path}: {say(p.REFUSED_STEP(**refused), lang)}"), file=sys.stderr)
        elif scenario.dice:
            print(say(p.DICE_LEFT(count=len(scenario.dice)), lang))
    return 1 if refused else 0


def _play(scenario: Scenario, lang: Lang) -> dict[str, Any] | None:
    for number, step in enumerate(scenario.steps):
        try:
            scenario.play(step)
        except Refusal as refusal:
            return {"step": number, "code": refusal.code, "message": say(refusal.phrase, lang)}
    return None


def tell(history: History, lang: Lang, until: int, pause: float = 0) -> None:
    """Narrate a log up to a commit, and show the board there."""
    battle = history.at(history.commit(until).seq)
    if battle.title:
        screen.show([screen.safe(battle.title)])
    for step in history.steps(0, until):
        lines = [
            msgspec.convert(spoken(line, lang), Line) for line in narrate(step, history.battle.table.hidden)
        ]
        screen.show(screen.story(lines, lang, step.commit.seq, voided=step.commit.seq in history.voided))
        time.sleep(pause)
    screen.show(["", *screen.board(msgspec.to_builtins(view(battle)), words(history.rules, lang), lang)])


def check(arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    try:
        history = read_export(arguments.file)
        pinned = find_head(history, arguments.head) if arguments.head is not None else None
    except Refusal as refusal:
        complain(arguments.file, refusal, lang)
        return 2 if refusal.code == "unreadable" else 1
    rolls = [event for commit in history.commits for event in commit.events if isinstance(event, RollMade)]
    checked, typed = (
        sum(len(roll.faces) for roll in rolls if roll.table == table) for table in (False, True)
    )
    print(say(p.SOUND(commits=history.seq, dice=checked), lang))
    for change in key_changes(history):
        print(screen.safe(say(change, lang)))
    if history.battle.table_dice:
        print(say(p.TABLE_DICE(dice=typed), lang))
    print(say(p.HEAD(hash=history.head), lang))
    if pinned:
        print(say(p.PINNED(seq=pinned, last=history.seq), lang))
    return 0


def read_export(path: Path) -> History:
    return verify(read_text(path).replace("\r", "\n").split("\n"))


def complain(path: Path, refusal: Refusal, lang: Lang, *, as_json: bool = False) -> None:
    message = say(refusal.phrase, lang)
    print(screen.safe(f"{path}: {message}"), file=sys.stderr)
    if as_json:
        print_json({"error": {"code": refusal.code, "message": message}})


def print_json(value: object) -> None:
    write(msgspec.json.encode(value) + b"\n")


def write(content: bytes) -> None:
    """Output that a program will read goes past the locale's encoding, which may lack a name's letters."""
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()
