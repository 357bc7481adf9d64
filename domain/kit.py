"""All that a rule set in another package may import. docs/rule-sets.md is its manual.

The names in `__all__` are public, with the members that the manual lists. Nothing here may import the
registry, which imports the packages that import this.
"""

from .battle import Battle, Fighter, Phase
from .commands import Adjust, Command, EndTurn, GmCommand, Move, Take
from .events import Caution, Damage, Event, Healing, Modifier, MoveDropped, RollMade
from .limits import Amount, Id, Name, Positive, Signed
from .play import Play
from .rules import Candidate, OddsBasis, Offer, RuleSet
from .sheets.vocabulary import Term, Vocabulary
from .story import Line, Rule
from .targets import opponent, opponents_of, standing
from .turns import defeat
from .value import Value
from .words import Phrase, Reason, Refusal

__all__ = [
    "Adjust",
    "Amount",
    "Battle",
    "Candidate",
    "Caution",
    "Command",
    "Damage",
    "EndTurn",
    "Event",
    "Fighter",
    "GmCommand",
    "Healing",
    "Id",
    "Line",
    "Modifier",
    "Move",
    "MoveDropped",
    "Name",
    "OddsBasis",
    "Offer",
    "Phase",
    "Phrase",
    "Play",
    "Positive",
    "Reason",
    "Refusal",
    "RollMade",
    "Rule",
    "RuleSet",
    "Signed",
    "Take",
    "Term",
    "Value",
    "Vocabulary",
    "defeat",
    "opponent",
    "opponents_of",
    "standing",
]
