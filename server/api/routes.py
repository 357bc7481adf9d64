"""The HTTP routes of the API."""

from functools import partial

from aiohttp import web
from msgspec import Raw

from ...domain.advice.offers import appraising
from ...domain.advice.orders import read_orders
from ...domain.base.limits import ID_PATTERN, MIB
from ...domain.base.parsing import convert
from ...domain.base.phrase import say
from ...domain.base.value import Value
from ...domain.base.work import Work
from ...domain.engine.codec import read_command
from ...domain.engine.turns import why_not
from ...domain.log.commit import Step
from ...domain.model import refusals as shared
from ...domain.model.commands import Move
from ...domain.model.seats import GM, SPECTATOR
from ...domain.model.targets import known
from ...domain.rulesets.registry import RULE_SETS
from ...projections.catalogue import describe
from ...projections.offers import offer_sheet, order_options
from ...projections.view import view
from .. import refusals
from ..admission.create_key import check_create_key
from ..battles import access
from ..battles.cursor import Cursor, step_at
from ..battles.secret_links import refuse_secret_links
from ..battles.vault import orders_field
from ..feeds.hall import Hall
from ..feeds.wire import encode
from ..protocol import ChatLog, ChatPost, ChatReceipt, Problem, SentCommand, Submission
from ..slices import SHARE, in_slices, promptly
from ..storage.capacity import Write
from .requests import NODE, answer, body_of, flag_in, lang_of, number_in, seated, token_of

routes = web.RouteTableDef()

BATTLE = f"/api/battles/{{id:{ID_PATTERN}}}"
MESSAGE_PATTERN = "[0-9]{1,15}-[0-9]{1,15}"
PAGE_COMMITS, PAGE_BYTES = 100, MIB


class Trial(Value):
    command: SentCommand


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    node = request.app[NODE]
    write, refusal = node.capacity.shortage() or (None, None)
    if flag_in(request, "reading"):
        await node.store.check_readable()
    elif refusal and write == Write.ANY:
        return answer(Problem(refusal.code, say(refusal.phrase, lang_of(request))), 503)
    else:
        await node.store.check_writable()
    if refusal:
        return answer({"status": "low", "message": say(refusal.phrase, lang_of(request))})
    return answer({"status": "ok"})


@routes.get("/api/rules")
async def rule_sets(request: web.Request) -> web.Response:
    return answer({"rules": [describe(rules, lang_of(request)) for rules in RULE_SETS.values()]})


@routes.post("/api/battles")
async def create(request: web.Request) -> web.Response:
    node = request.app[NODE]
    check_create_key(request)
    node.limits.spend("create", request.remote)
    return answer(await node.create(await body_of(request), lang_of(request)), 201)


@routes.get(BATTLE)
async def battle_view(request: web.Request) -> web.Response:
    hall, _ = await seated(request)
    at = number_in(request, "at")
    battle = hall.room.history.battle if at is None else (await step_at(hall.room, at)).after
    lang = lang_of(request) if flag_in(request, "board") else None
    return await promptly(lambda: answer(view(battle, lang)))


@routes.get(BATTLE + "/invitation")
async def invitation(request: web.Request) -> web.Response:
    room = (await request.app[NODE].fresh(request.match_info["id"])).room
    seat = room.vault.seat_of(token_of(request))
    if seat is None:
        raise refusals.BAD_TOKEN()
    if seat == SPECTATOR:
        access.check_reading(room.history.battle, seat)
        raise shared.NOT_INVITED()
    return answer(access.invitation(room.history.battle, seat))


@routes.get(BATTLE + "/commits")
async def commits(request: web.Request) -> web.Response:
    hall, seat = await seated(request)
    viewer = hall.room.vault.viewer(seat)
    after = min(number_in(request, "after") or 0, hall.room.history.seq)
    narration = lang_of(request) if flag_in(request, "narration") else None
    views, page = flag_in(request, "views"), bytearray()

    def taking(step: Step) -> Work[None]:
        page.extend(b"," * bool(page) + encode(hall.frames.commit(step, viewer, narration, views=views)))
        yield

    await Cursor(hall.room, after, after + PAGE_COMMITS).read(taking, lambda: len(page) > PAGE_BYTES)
    return answer({"commits": Raw(b"[%b]" % page)})


@routes.post(BATTLE + "/commands")
async def command(request: web.Request) -> web.Response:
    node, token = request.app[NODE], token_of(request)
    # Paid for before the body is read or a battle is loaded, and by the address unless the seat is known.
    hall = node.halls.get(request.match_info["id"])
    node.limits.spend(
        "command", token if token and hall and hall.room.vault.seat_of(token) else request.remote
    )
    submission = convert(await body_of(request), Submission, "body")
    hall = await node.cached(request.match_info["id"])
    return answer(await hall.room.submit(token, submission))


@routes.get(BATTLE + "/offers")
async def offers(request: web.Request) -> web.Response:
    hall, seat = await seated(request)
    while not (sheet := await hall.presenter.offers(seat, lang_of(request), request.query.get("fighter"))):
        pass
    return answer(sheet)


@routes.post(BATTLE + "/preview")
async def preview(request: web.Request) -> web.Response:
    """The cost and odds of a combination that the offers do not list."""
    request.app[NODE].limits.spend("preview", request.remote)
    body = convert(await body_of(request), Trial, "body")
    hall, seat = await seated(request)
    battle = hall.room.history.battle
    move = read_command(battle.rules, body.command)
    if not isinstance(move, Move):
        raise refusals.NOT_A_MOVE()
    if seat != GM:
        _check_holds(hall, seat, move.by)
    if refusal := why_not(battle, move):
        raise refusal
    offer = await in_slices(appraising(battle, battle.rules.describe(battle, move)))
    return answer(offer_sheet(battle, [offer], lang_of(request))["offers"][0])


@routes.get(BATTLE + "/orders/{fighter:(?s:.+)}")
async def standing_orders(request: web.Request) -> web.Response:
    hall, seat = await seated(request)
    fighter = _check_holds(hall, seat, request.match_info["fighter"])
    options = order_options(hall.room.history.battle, fighter, lang_of(request))
    return answer({"orders": hall.room.vault.orders(seat, fighter), "options": options})


@routes.put(BATTLE + "/orders/{fighter:(?s:.+)}")
async def set_standing_orders(request: web.Request) -> web.Response:
    node, body = request.app[NODE], await body_of(request)
    while True:
        hall, seat = await seated(request)
        room, vault = hall.room, hall.room.vault
        fighter = _check_holds(hall, seat, request.match_info["fighter"])
        node.limits.spend("command", token_of(request))
        orders = await promptly(partial(read_orders, room.history.rules, fighter, body))
        field, stored = orders_field(seat, fighter), encode(orders)
        vault.check_orders(field, stored)
        if (growth := len(stored) - len(vault.field(field))) > 0:
            node.budget.spend(SHARE.get().address, growth)
        await refuse_secret_links(node.store, vault, body)
        appointment = await node.steward.expect_change(hall)
        if await node.store.set_secret(room.id, vault.revision, field, stored):
            node.steward.remind(appointment)
            return answer({"orders": orders})


@routes.get(BATTLE + "/chat")
async def chat(request: web.Request) -> web.Response:
    hall, _ = await seated(request)
    await hall.gallery.refresh()
    return answer(ChatLog(hall.gallery.messages()))


@routes.post(BATTLE + "/chat")
async def say_in_chat(request: web.Request) -> web.Response:
    request.app[NODE].limits.spend("chat", request.remote)
    post = convert(await body_of(request), ChatPost, "body")
    hall, seat = await seated(request)
    await refuse_secret_links(hall.room.store, hall.room.vault, [post.name, post.text])
    request.app[NODE].budget.spend(SHARE.get().address, len(encode(post)))
    return answer(ChatReceipt(await hall.gallery.post(seat, post)), 201)


@routes.delete(f"{BATTLE}/chat/{{message:{MESSAGE_PATTERN}}}")
async def remove_from_chat(request: web.Request) -> web.Response:
    hall, seat = await seated(request)
    if seat != GM:
        raise shared.GM_ONLY()
    await hall.gallery.remove(request.match_info["message"])
    return answer({})


def _check_holds(hall: Hall, seat: str, id: str) -> str:
    battle = hall.room.history.battle
    fighter = known(battle.fighters, id)
    if battle.table.seats[id] != seat:
        raise shared.NOT_YOURS(name=fighter.name)
    return id
