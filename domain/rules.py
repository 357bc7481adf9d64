"""What a rule set gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic

from .battle import Fighter, Phase
from .commands import Command, Move
from .events import Event, RollMade
from .play import B, Play
from .sheets.vocabulary import Vocabulary
from .story import Line, Rule
from .value import Value
from .words import Phrase


class Candidate(Value, gc=False):
    """A move worth offering, if the rules accept it."""

    command: Command
    label: Phrase
    cost: int = 0
    subject: str | None = None
    """Whose fate its dice settle. Without one, it has no odds."""
    choices: Mapping[str, Sequence[str]] = {}
    """The fighters that a list field of the command may name, in any combination."""
    range: int | None = None
    proven: bool = False
    """Already passed by the code that accepts it, and needs no trial."""


class Odds(Value, gc=False):
    outcomes: Mapping[str, Fraction]
    damage: Fraction
    healing: Fraction
    assumes: tuple[Command, ...]


class OddsBasis(Value):
    """All that a move's odds depend on, free of names, and the fighters who fill its roles."""

    facts: object
    """Plain data, which msgspec can encode."""
    cast: tuple[str, ...]


class Offer(Value, gc=False):
    move: Candidate
    odds: Odds | None


class RuleSet(ABC, Generic[B]):
    """A plug-in to the engine, which itself runs the queue, the phases, seats, undo and the clock."""

    name: ClassVar[str]
    version: ClassVar[int]
    """Raised whenever a command would yield other events than before."""
    title: ClassVar[Phrase]
    summary: ClassVar[Phrase]
    battle: type[B]
    house: ClassVar[type[Value]]
    sheet: ClassVar[type[Value]]
    commands: ClassVar[tuple[type[Command], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    grantable: ClassVar[tuple[str, ...]]
    """The rolls that a GM's bonus can change."""
    conditions: ClassVar[tuple[str, ...]] = ()
    replies: ClassVar[tuple[str, ...]]
    """The moves that a standing order may make."""
    threats: ClassVar[tuple[str, ...]]
    """What `threat` can answer."""
    glossary: ClassVar[Mapping[str, Phrase]]
    """Names for its moves, rolls, outcomes, conditions, sheet fields and house settings."""
    counted: ClassVar[Mapping[str, Phrase]]
    """What statistics count for each fighter, with labels, in the order shown."""
    vocabulary: ClassVar[Vocabulary]
    """What people call the fields of its sheet."""
    casts: ClassVar[Sequence[Mapping[str, Any]]] = ()
    """Ready-made setups, in which any text may be a phrase."""

    # Entering

    def check_house(self, house: Any) -> None:
        """Refuse settings that do not fit together."""
        return

    def prepare(self, battle: B, sheets: Mapping[str, Any], teams: Mapping[str, str]) -> Mapping[str, Value]:
        """Check the sheets of those about to enter, and fill in what they leave open."""
        return sheets

    @abstractmethod
    def fighter(self, id: str, name: str, team: str, sheet: Any) -> Fighter: ...

    def on_entry(self, play: Play[B], fighter: str) -> None:
        return

    def first_queue(self, battle: B) -> tuple[str, ...]:
        return battle.queue

    # Playing

    @abstractmethod
    def decide(self, play: Play[B], command: Command) -> None:
        """Carry out one of its own commands. Refuse only before the first die, or a refusal would leak it."""

    @abstractmethod
    def asked(self, battle: B) -> tuple[Phase, tuple[str, ...]]:
        """Who must answer the pending move."""

    @abstractmethod
    def withdraw(self, play: Play[B], fighter: str) -> None:
        """Take someone who has just left the fight out of another's pending move."""

    def on_defeat(self, play: Play[B], fighter: str) -> None:
        return

    def on_return(self, play: Play[B], fighter: str) -> None:
        return

    def loses_turn(self, play: Play[B], fighter: str) -> bool:
        return False

    @abstractmethod
    def close_turn(self, play: Play[B], fighter: str) -> None:
        """Refills, expiries and queue moves, after the fighter has gone to the back."""

    @abstractmethod
    def adjust(self, play: Play[B], command: Any) -> None:
        """The rule set's share of a GM's edit: everything but hp and defeat."""

    def knocks_out(self, battle: B) -> bool:
        return True

    # Advising

    @abstractmethod
    def default_move(self, battle: B, fighter: str) -> Move:
        """What an absent player does. It must be legal."""

    @abstractmethod
    def candidates(self, battle: B, fighter: str) -> Iterable[Candidate]: ...

    @abstractmethod
    def describe(self, battle: B, command: Move) -> Candidate:
        """The label, cost and subject of any move."""

    @abstractmethod
    def assumed_reply(self, battle: B, fighter: str) -> Move:
        """The answer that odds expect of someone else."""

    def isolate(self, battle: B, move: Candidate) -> B:
        """The battle without whatever cannot bear on the move's subject, so that odds roll fewer dice."""
        return battle

    def odds_basis(self, battle: B, move: Candidate) -> OddsBasis | None:
        """With none, the odds are worked out afresh each time."""
        return None

    @abstractmethod
    def usual_orders(self, battle: B, fighter: str) -> Iterable[tuple[Move, Phrase]]:
        """The replies that a form for standing orders should list, with their labels."""

    @abstractmethod
    def threat(self, battle: B) -> str:
        """The kind of the pending move, for standing orders."""

    @abstractmethod
    def judge(self, battle: B, fighter: str) -> Callable[[Offer], float]:
        """The scale on which a bot weighs this fighter's offers."""

    # Showing

    @abstractmethod
    def view_fighter(self, battle: B, fighter: str) -> dict[str, Any]:
        """Its own fields of a fighter in the view, `conditions` among them."""

    @abstractmethod
    def view(self, battle: B) -> dict[str, Any]: ...

    @abstractmethod
    def narrate(self, battle: B, event: Event) -> Line | None:
        """Tell one of its own events; `battle` is the state just before it."""

    @abstractmethod
    def rules_of_roll(self, battle: B, roll: RollMade) -> tuple[Rule, ...]: ...

    # Counting

    @abstractmethod
    def tally(self, events: Iterable[Event]) -> Iterable[tuple[str, str]]:
        """A fighter and a key of `counted` for each thing that counts among a battle's standing events."""

    @abstractmethod
    def dealer(self, damage: Any) -> str:
        """Who dealt one of its own `Damage` events."""
