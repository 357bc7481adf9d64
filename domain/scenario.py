"""Playing a battle with no server, on dice given beforehand."""

from collections.abc import Sequence
from typing import Any

from . import refusals, seats
from .codec import read_command
from .commands import Apply, Command
from .commit import Commit, seal
from .dice import OutOfDice, ScriptedDice
from .history import History
from .limits import Face
from .parsing import convert
from .value import Value


class Script(Value):
    dice: tuple[Face, ...] = ()
    steps: tuple[Any, ...] = ()


class Scenario:
    def __init__(self, data: object) -> None:
        """Open the battle that a scenario sets up; its `steps` are left for the caller to play."""
        keys = convert(data, dict[str, Any], "scenario")
        script = convert(keys, Script, "scenario")
        self.steps = script.steps
        self.dice: Sequence[int] = script.dice
        setup = {key: value for key, value in keys.items() if key not in Script.__struct_fields__}
        self.history, create = History.for_setup(setup)
        self._commit(create, seats.GM)

    def play(self, step: object) -> Commit:
        """Play a command from its fighter's own seat."""
        command = read_command(self.history.rules, step)
        own = self.history.battle.table.seats.get(command.by, seats.GM)
        if isinstance(command, Apply):
            own = seats.INVITED
        return self._commit(command, seats.GM if command.reason is not None else own)

    def _commit(self, command: Command, seat: str) -> Commit:
        history, dice = self.history, ScriptedDice(self.dice)
        try:
            play = history.decide(command, seat, dice, now=0)
        except OutOfDice:
            raise refusals.OUT_OF_DICE() from None
        seq = history.seq + 1
        commit, _ = seal(Commit(seq, 0, seat, str(seq), command, tuple(play.events), history.head))
        history.append(commit, play.battle)
        self.dice = dice.left
        return commit
