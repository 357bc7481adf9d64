"""Checking an exported log with nothing but the file. docs/dice.md describes each check."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec

from . import seats
from .commands import Create
from .commit import Commit, canonical, check_known, decoder, rules_of
from .dice import SecretDice, commitment_to
from .events import RollMade
from .history import History, must_promise
from .json_text import is_crowded, is_too_deep
from .limits import MAX_VALUES
from .words import Phrase, Reason, Refusal, joined

UNSOUND = Reason("unsound", "Commit {seq} is bad: {fault}", "Запись {seq} не прошла проверку: {fault}")
EMPTY = Reason("unsound", "The file holds no commits", "В файле нет ни одной записи")
WRONG_HEAD = Reason(
    "wrong_head",
    "No commit has the hash {head}: the file is another battle's, or was cut short or rewritten",
    "Записи с хешем {head} нет: файл от другого боя, либо он обрезан или переписан",
)

UNREADABLE = Phrase("it is not a commit in JSON", "это не запись в формате JSON")
CROWDED = Phrase("it holds more than {most} values", "в ней больше {most} значений")
OUT_OF_ORDER = Phrase("it is missing or out of order", "она пропущена или стоит не на месте")
WRONG_HASH = Phrase("its content does not match its hash", "содержимое не совпадает с хешем")
BROKEN_CHAIN = Phrase("it does not follow the commit before it", "она не продолжает предыдущую запись")
NO_OPENING = Phrase("it does not create a battle", "она не создаёт бой")
BACKDATED = Phrase("it is dated before the commit before it", "она датирована раньше предыдущей записи")
REUSED_ID = Phrase("its command id was already used", "id её команды уже использован")
PICKED_ID = Phrase(
    "the server's own command must take the previous hash as its id",
    "id команды сервера должен быть хешем предыдущей записи",
)
WRONG_SECRET = Phrase("its secret is not the one promised", "раскрыт не тот секрет, что был обещан")
WRONG_PROMISE = Phrase(
    "it must reveal a secret and promise a new one exactly when it rolls",
    "секрет раскрывается, а новый обещается, тогда и только тогда, когда есть броски",
)
WRONG_FACES = Phrase("its dice do not come from its secret", "кубики не следуют из секрета")
ILLEGAL = Phrase("the rules refuse its command ({why})", "правила не допускают её команду ({why})")
WRONG_EVENTS = Phrase("its events do not follow from its command", "события не следуют из команды")

_MOST_VALUES = 4 * MAX_VALUES
"""A commit holds its command, and much the same again in its events."""

_ADOPTED = {
    "import": Phrase("Commit {seq} imports battle {battle}", "Запись {seq} — перенос боя {battle}"),
    "fork": Phrase("Commit {seq} forks battle {battle}", "Запись {seq} — ответвление от боя {battle}"),
}
_NEW_KEY = Phrase("; the dice key changes there.", "; здесь меняется ключ кубиков.")


class _Fault(Exception):
    def __init__(self, phrase: Phrase) -> None:
        self.phrase = phrase


def verify(lines: Iterable[str]) -> History:
    """Replay every command and hold the result against the file. Refuses at the first bad commit."""
    history: History | None = None
    used: set[tuple[str, str]] = set()
    for seq, line in enumerate((line for line in lines if line.strip()), start=1):
        try:
            record = _read(line)
            _check_link(record, seq, history.head if history else "")
            history = history or History(rules_of(canonical(record)))
            commit = _decode(history, record)
            _check_origin(history, commit, used)
            _replay(history, commit)
        except _Fault as fault:
            raise UNSOUND(seq=seq, fault=fault.phrase) from None
    if history is None:
        raise EMPTY()
    return history


def find_head(history: History, head: str) -> int:
    """The commit with a quoted hash. All up to it are then the very ones that were quoted."""
    for commit in history.commits:
        if commit.hash == head.strip().lower():
            return commit.seq
    raise WRONG_HEAD(head=head)


def key_changes(history: History) -> list[Phrase]:
    """An adoption drops a promised secret unrevealed, so whoever checks a log must be told of each."""
    ending = "." if history.battle.table_dice else _NEW_KEY
    return [
        joined([_ADOPTED[adopt.kind](seq=seq, battle=adopt.battle), ending], "")
        for seq, adopt in history.adoptions()
    ]


def _read(line: str) -> dict[str, Any]:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        # A repeated key would show one value to people and another to the hash.
        if len(keys := dict(pairs)) != len(pairs):
            raise ValueError
        return keys

    if is_crowded(line, _MOST_VALUES):
        raise _Fault(CROWDED(most=_MOST_VALUES))
    try:
        record = msgspec.convert(json.loads(line, object_pairs_hook=unique, parse_int=_whole), dict[str, Any])
        canonical(record)
    except (ValueError, RecursionError, OverflowError):
        raise _Fault(UNREADABLE) from None
    if is_too_deep(record):
        raise _Fault(UNREADABLE)
    return record


def _whole(digits: str) -> int:
    if len(digits) > 20:  # No rule writes one, and reading it takes quadratic time.
        raise ValueError
    return int(digits)


def _check_link(record: dict[str, Any], seq: int, prev: str) -> None:
    if record.get("seq") != seq:
        raise _Fault(OUT_OF_ORDER)
    body = {key: value for key, value in record.items() if key != "hash"}
    if record.get("hash") != hashlib.sha256(canonical(body)).hexdigest():
        raise _Fault(WRONG_HASH)
    if record.get("prev", "") != prev:
        raise _Fault(BROKEN_CHAIN)


def _decode(history: History, record: dict[str, Any]) -> Commit:
    try:
        commit = decoder(history.rules).decode(canonical(record))
    except msgspec.DecodeError:
        check_known(history.rules, canonical(record))
        raise _Fault(UNREADABLE) from None
    if canonical(commit) != canonical(record):  # It carries a field that no rule wrote.
        raise _Fault(WRONG_EVENTS)
    return commit


def _check_origin(history: History, commit: Commit, used: set[tuple[str, str]]) -> None:
    if not history.commits and not isinstance(commit.command, Create):
        raise _Fault(NO_OPENING)
    if history.commits and commit.at < history.commits[-1].at:
        raise _Fault(BACKDATED)
    if commit.seat in seats.AUTOMATIC and commit.id != commit.prev:
        raise _Fault(PICKED_ID)
    if (commit.seat, commit.id) in used:
        raise _Fault(REUSED_ID)
    used.add((commit.seat, commit.id))


def _replay(history: History, commit: Commit) -> None:
    secret = _secret(history, commit)
    faces = tuple(f for e in commit.events if isinstance(e, RollMade) and not e.table for f in e.faces)
    if faces and (not secret or faces != SecretDice(secret, commit.id).roll(len(faces), "", "")):
        raise _Fault(WRONG_FACES)
    dice = SecretDice(secret, commit.id)
    try:
        play = history.decide(commit.command, commit.seat, dice, commit.at)
    except Refusal as refusal:
        raise _Fault(ILLEGAL(why=refusal.phrase)) from None
    if canonical(play.events) != canonical(commit.events):
        raise _Fault(WRONG_EVENTS)
    if (bool(secret), bool(commit.commitment)) != (
        dice.rolled,
        must_promise(commit.command, play.battle, dice),
    ):
        raise _Fault(WRONG_PROMISE)
    history.append(commit, play.battle)


def _secret(history: History, commit: Commit) -> bytes:
    if commit.secret is None:
        return b""
    secret = bytes.fromhex(commit.secret) if re.fullmatch("[0-9a-f]{64}", commit.secret) else b""
    if not secret or not history.promise or commitment_to(secret) != history.promise.commitment:
        raise _Fault(WRONG_SECRET)
    return secret
