"""A log at hand, told as a server would tell it."""

import time

import msgspec

from ...domain.base.phrase import Lang
from ...domain.log.history import History
from ...projections.narration import told
from ...projections.view import view
from . import screen


def tell(history: History, lang: Lang, until: int, pause: float = 0) -> None:
    """Narrate a log up to a commit, and show the board there."""
    battle = history.at(history.commit(until).seq)
    if battle.title:
        screen.show([screen.safe(battle.title)])
    for step in history.steps(0, until):
        lines = told(step, history.battle.table.hidden, lang)
        screen.show(screen.story(lines, lang, step.commit.seq, voided=step.commit.seq in history.voided))
        time.sleep(pause)
    screen.show(["", *screen.board(msgspec.to_builtins(view(battle, lang)), lang)])
