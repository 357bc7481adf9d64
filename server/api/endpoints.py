"""What each route takes and gives, for the OpenAPI document. A test holds this list against the router."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from ...domain.advice.orders import Orders
from ...domain.base.limits import Seq
from ...domain.base.value import Value
from ...domain.log.simulation import Report
from ...domain.sheets.preview import Preview
from ...projections.export import FORMATS, FORUM_FORMATS, MAX_LENGTH, MIN_LENGTH
from ...projections.search import STATES
from ...projections.statistics import Statistics
from .. import protocol as wire
from ..notices import routes as notices
from . import answers
from .adoption_routes import Fork
from .archive_routes import LONGEST_QUERY
from .balance_routes import Run
from .cookie_routes import SEATS, KeptBattles, KeptSeats
from .export_routes import FILES, ForumPosts
from .routes import Trial
from .sheet_routes import Pasted

BATTLE = "/api/battles/{id}"


class Text(Value):
    """A body that is not JSON."""

    media: tuple[str, ...]


class Endpoint(Value):
    name: str
    route: str
    summary: str
    answer: Any
    status: int = 200
    body: Any = None
    body_optional: bool = False
    query: Mapping[str, Any] = {}
    creates: bool = False
    """Whether it takes the creation key, on a server that has one."""
    refusals: tuple[int, ...] = ()
    """Statuses beyond those that follow from the rest."""


def _one_of(*words: str) -> Any:
    literal: Any = Literal
    return literal[words]


def _told(kind: Any, description: str) -> Any:
    return Annotated[kind, Meta(description=description)]


_PAGE, _JSON = Text(("text/html",)), dict[str, Any]
_SWITCH = _one_of("0", "1", "false", "true")
_SPAN = {
    "from": _told(Seq, "The first commit."),
    "to": _told(Seq, "The last commit."),
    "turn": _told(int | Literal["last"], "One turn, in place of `from` and `to`."),
    "length": _told(Annotated[int, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)], "Characters in a forum post."),
}
_SEARCH = {
    "q": _told(Annotated[str, Meta(max_length=LONGEST_QUERY)], "Words in a title or a fighter's name."),
    "rules": _told(str, "The name of a rule set."),
    "state": _one_of(*STATES),
    "start": _told(Seq, "The `next` of the page before."),
}

_SERVER = (
    Endpoint(
        "health",
        "GET /healthz",
        "Whether commands can be stored",
        answers.Health,
        query={"reading": _SWITCH},
        refusals=(503,),
    ),
    Endpoint("metrics", "GET /metrics", "Figures for Prometheus", Text(("text/plain",)), refusals=(401,)),
    Endpoint("rule_sets", "GET /api/rules", "The installed rule sets", answers.Catalogue),
    Endpoint("openapi", "GET /api/openapi.json", "This document", _JSON),
    Endpoint("schemas", "GET /api/schemas", "The names of the JSON Schemas", answers.SchemaIndex),
    Endpoint("schema", "GET /api/schemas/{name}", "One JSON Schema", _JSON),
    Endpoint("push_key", "GET /api/push", "The server's public Web Push key", notices.PushKey),
    Endpoint("read_sheet", "POST /api/sheets", "Read a pasted sheet", Preview, body=Pasted),
    Endpoint(
        "simulate",
        "POST /api/simulations",
        "Play bots against each other",
        Report,
        body=Run,
        creates=True,
    ),
)
_PAGES = (
    Endpoint("home_page", "GET /", "The browser app", _PAGE),
    Endpoint("setup_page", "GET /new", "The form for a new battle", _PAGE),
    Endpoint("archive_page", "GET /archive", "The archive's page", _PAGE),
    Endpoint("battle_page", "GET /b/{id}", "A battle's page; a token rides in the fragment", _PAGE),
)
_BATTLES = (
    Endpoint("list_battles", "GET /api/battles", "Search the public battles", wire.Listing, query=_SEARCH),
    Endpoint(
        "create", "POST /api/battles", "Create a battle", wire.Created, 201, wire.AnySetup, creates=True
    ),
    Endpoint(
        "import_battle",
        "POST /api/imports",
        "Make a battle from a jsonl export",
        wire.Created,
        201,
        Text(("application/jsonl",)),
        creates=True,
    ),
    Endpoint(
        "fork",
        f"POST {BATTLE}/forks",
        "Make a battle from a moment of this one",
        wire.Created,
        201,
        Fork,
        body_optional=True,
        creates=True,
    ),
)
_PLAY = (
    Endpoint(
        "view",
        f"GET {BATTLE}",
        "The view",
        wire.WholeView,
        query={"at": _told(Seq, "After this commit; by default, the latest."), "board": _SWITCH},
    ),
    Endpoint(
        "invitation",
        f"GET {BATTLE}/invitation",
        "Where the seat stands, even in a private battle",
        wire.Invitation,
    ),
    Endpoint(
        "commits",
        f"GET {BATTLE}/commits",
        "A page of commits, which is empty at the end",
        wire.Page,
        query={"after": Seq, "narration": _SWITCH, "views": _SWITCH},
    ),
    Endpoint(
        "send",
        f"POST {BATTLE}/commands",
        "Send a command",
        wire.Receipt,
        body=answers.CommandRequest,
        refusals=(422,),
    ),
    Endpoint(
        "offers",
        f"GET {BATTLE}/offers",
        "The seat's moves, with their odds",
        wire.Offers,
        query={"fighter": _told(str, "Only this fighter's.")},
    ),
    Endpoint("preview", f"POST {BATTLE}/preview", "The cost and odds of any move", wire.Offer, body=Trial),
    Endpoint("orders", f"GET {BATTLE}/orders/{{fighter}}", "A fighter's standing orders", answers.OrderForm),
    Endpoint(
        "set_orders",
        f"PUT {BATTLE}/orders/{{fighter}}",
        "Replace a fighter's standing orders",
        answers.StoredOrders,
        body=Orders,
    ),
    Endpoint(
        "feed",
        f"GET {BATTLE}/ws",
        "The websocket, which takes a `ClientFrame` and sends a `ServerFrame`",
        None,
        101,
        refusals=(400,),
    ),
)
_CHAT = (
    Endpoint("chat", f"GET {BATTLE}/chat", "The latest chat messages", wire.ChatLog),
    Endpoint("say", f"POST {BATTLE}/chat", "Write in the chat", wire.ChatReceipt, 201, wire.ChatPost),
    Endpoint("remove_message", f"DELETE {BATTLE}/chat/{{message}}", "Remove a message", answers.Nothing),
)
_RECORDS = (
    Endpoint(
        "export",
        f"GET {BATTLE}/export",
        "The battle as a file",
        Text(tuple(media for _, media in FILES.values())),
        query={"format": _one_of(*FORMATS), **_SPAN},
    ),
    Endpoint(
        "forum_posts",
        f"GET {BATTLE}/forum",
        "The battle as forum posts",
        ForumPosts,
        query={"format": _one_of(*FORUM_FORMATS), **_SPAN},
    ),
    Endpoint("statistics", f"GET {BATTLE}/stats", "Damage, counts and luck", Statistics),
)
_PUSH, _WEBHOOK = f"{BATTLE}/notices/push", f"{BATTLE}/notices/webhook"
_NOTICES = (
    Endpoint("notices", f"GET {BATTLE}/notices", "Where the seat's notices go", wire.Notices),
    Endpoint("subscribe", f"PUT {_PUSH}", "Add a device", wire.Notices, body=notices.Subscribing),
    Endpoint("unsubscribe", f"DELETE {_PUSH}", "Remove a device", wire.Notices, body=notices.Endpoint),
    Endpoint("set_webhook", f"PUT {_WEBHOOK}", "Set the webhook", wire.Notices, body=notices.Hooking),
    Endpoint("remove_webhook", f"DELETE {_WEBHOOK}", "Remove the webhook", wire.Notices),
)
_KEPT = f"{SEATS}/{{id}}"
_COOKIES = (
    Endpoint("kept_battles", f"POST {SEATS}", "The battles in this browser's cookies", KeptBattles),
    Endpoint("kept_seats", f"POST {_KEPT}", "A battle's seats in this browser's cookies", KeptSeats),
    Endpoint("keep_seat", f"PUT {_KEPT}", "Keep the seat in a cookie", answers.Nothing, refusals=(401, 409)),
    Endpoint("forget_seat", f"DELETE {_KEPT}", "Remove the seat's cookie", answers.Nothing),
)

ENDPOINTS = {
    "battles": _BATTLES,
    "play": _PLAY,
    "chat": _CHAT,
    "records": _RECORDS,
    "notices": _NOTICES,
    "cookies": _COOKIES,
    "server": _SERVER,
    "pages": _PAGES,
}
"""By tag."""
