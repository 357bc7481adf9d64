"""The GM's edits to what only this rule set has."""

from ...engine import gm
from ...model import refusals as shared
from ...model.play import Play
from ...model.rule_set.playing import Edits
from .commands import ApAdjust
from .events import ApSet, MarkSet, Placed
from .glossary import GLOSSARY
from .state import ApBattle

MAX_MARKS = 20


class ApEdits(Edits[ApBattle]):
    def adjust(self, play: Play[ApBattle], command: ApAdjust) -> None:
        fighter = play.battle.fighters[command.fighter]
        if command.ap is not None and command.ap != fighter.ap:
            gm.check_bounds(fighter, GLOSSARY["ap"], command.ap, fighter.pool)
            play.emit(ApSet(fighter.id, command.ap, fighter.ap))
        if command.at is not None and command.at != fighter.at:
            play.battle.house.arena.check_free(command.at, play.battle.occupants())
            play.emit(Placed(fighter.id, command.at))
        for marks, on in ((command.remove, False), (command.add, True)):
            for mark in marks:
                if (mark in play.battle.fighters[fighter.id].marks) != on:
                    play.emit(MarkSet(fighter.id, mark, on))
        if len(play.battle.fighters[fighter.id].marks) > MAX_MARKS:
            raise shared.TOO_MANY_MARKS(name=fighter.name, most=MAX_MARKS)
