"""What a rule set gives the engine, part by part."""

from ..play import B
from .advising import Bot, Candidates, OddsKey
from .playing import Edits, Entering, Moves, Upkeep
from .showing import Narration, Tally, View


class RuleSet(
    Entering[B],
    Moves[B],
    Upkeep[B],
    Edits[B],
    Candidates[B],
    OddsKey[B],
    Bot[B],
    View[B],
    Narration[B],
    Tally[B],
):
    """A plug-in to the engine, which itself runs the queue, the phases, seats, undo and the clock.

    A small one subclasses this alone. A large one subclasses each part in a file of its own, and lists those
    before this in its bases.
    """
