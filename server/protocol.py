"""What travels between clients and the server. docs/protocol.md is its manual."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from ..domain.limits import MAX_BYTES, Id, Seq
from ..domain.value import Value

MAX_FRAME = MAX_BYTES
HEARTBEAT_SECONDS = 15.0

RETRYABLE = frozenset({"unavailable", "rate_limited"})
"""Refusals after which the same command may be sent again under the same id."""

Token = Annotated[str, Meta(min_length=22, max_length=128, pattern=r"\A[A-Za-z0-9_-]*\Z")]


class FighterView(TypedDict):
    name: str
    team: str
    seat: str
    hp: int
    max_hp: int
    conditions: list[str]
    bot: NotRequired[bool]
    ap: NotRequired[int]
    at: NotRequired[list[int]]
    energy: NotRequired[int]


class DeadlineView(TypedDict):
    due: int | None
    left: int | None
    moves: list[dict[str, Any]]


class View(TypedDict):
    """The keys that most clients need. A rule set adds its own, and they are kept."""

    seq: int
    title: str
    rules: str
    phase: Literal["lobby", "attacker", "defender", "gm", "ended"]
    awaiting: list[str]
    prompt: int
    winner: str | None
    turn: int
    queue: list[str]
    paused: bool
    fighters: dict[str, FighterView]
    deadline: NotRequired[DeadlineView]


# Decoding into a TypedDict would drop the keys that it does not list.
if TYPE_CHECKING:
    WholeView = View
else:
    WholeView = dict[str, Any]


class Message(Value, omit_defaults=True):
    pass


class Frame(Message, tag_field="type"):
    pass


# From a client


class Hello(Frame, tag="hello"):
    token: str | None = None
    after: Seq | None = None
    offers: bool = False
    narration: bool = False
    views: bool = False
    chat: bool = False
    lang: str | None = None
    hash: str | None = None
    """That of commit `after`, as the client saw it."""


class Submission(Frame, tag="command"):
    id: Id
    command: Any
    expect: Seq | None = None
    prompt: Seq | None = None
    new_token: Token | None = None


class ChatPost(Message):
    name: Annotated[str, Meta(max_length=60)]
    text: Annotated[str, Meta(min_length=1, max_length=500)]


# From the server


class Problem(Message):
    code: str
    message: str


class Tokens(Message):
    gm: str
    fighters: dict[str, str]
    invite: str


class Created(Message):
    id: str
    tokens: Tokens
    warnings: list[str]


class Receipt(Message):
    seq: int
    token: str | None = None


class Citation(Message):
    source: Literal["book", "ruling"]
    text: str


class Line(Message):
    kind: str
    text: str
    author: str | None = None
    faces: tuple[int, ...] = ()
    rules: tuple[Citation, ...] = ()
    by_gm: bool = False


class Offer(Message):
    command: dict[str, Any]
    label: str
    cost: int
    range: int | None = None
    choices: dict[str, list[str]] = {}
    subject: str | None = None
    odds: dict[str, str] | None = None
    outcomes: dict[str, str] = {}
    damage: str | None = None
    healing: str | None = None
    assumes: list[dict[str, Any]] = []


class Unavailable(Message):
    command: dict[str, Any]
    label: str
    cost: int
    code: str
    message: str
    range: int | None = None


class ChatMessage(Message):
    id: str
    at: int
    role: Literal["gm", "player", "spectator"]
    name: str
    text: str


class Welcome(Frame, tag="welcome"):
    seq: int
    view: WholeView
    seat: str
    now: int
    heartbeat: float
    hash: str


class Commit(Frame, tag="commit"):
    seq: int
    at: int
    seat: str
    hash: str
    events: list[dict[str, Any]]
    view: WholeView | None = None
    narration: list[Line] | None = None
    voided: bool = False


class Page(Message):
    commits: list[Commit]


class Ack(Frame, tag="ack"):
    id: str
    seq: int
    token: str | None = None


class Reject(Frame, tag="reject"):
    id: str | None
    code: str
    message: str


class Offers(Frame, tag="offers"):
    seq: int
    offers: list[Offer]
    unavailable: list[Unavailable]


class Heartbeat(Frame, tag="heartbeat"):
    seq: int
    now: int


class Chat(Frame, tag="chat"):
    messages: list[ChatMessage]
    removed: list[str]


class Viewers(Frame, tag="viewers"):
    count: int


class Error(Frame, tag="error"):
    code: str
    message: str
    fatal: bool = False
    """The socket is about to close, and connecting again the same way will not help."""


ServerFrame = Welcome | Commit | Ack | Reject | Offers | Heartbeat | Chat | Viewers | Error
