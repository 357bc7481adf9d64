"""`turnwright verify`, which needs no server."""

from argparse import Namespace

from ...domain.events import RollMade
from ...domain.verify import find_head, key_changes
from ...domain.words import Lang, Refusal, say
from . import phrases as p
from . import screen
from .files import blaming, read_export
from .output import complain

NO_VERDICT = ("unreadable", "newer_format", "missing_rule_set")
"""Such a file may well be sound, so it does not get the exit code of a forged one."""


def verify(arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    try:
        with blaming(arguments.file):
            history = read_export(arguments.file)
            pinned = find_head(history, arguments.head) if arguments.head is not None else None
    except Refusal as refusal:
        complain(refusal, arguments)
        return 2 if refusal.code in NO_VERDICT else 1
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
