"""A battle's chat."""

from aiohttp import web
from msgspec.json import encode

from ..base.slices import SHARE
from ..battles.secret_links import refuse_secret_links
from ..protocol import ChatLog, ChatPost, ChatReceipt
from .answers import Nothing
from .endpoints import BATTLE, Routes
from .requests import NODE, as_gm, body_as, seated

routes = Routes("chat")


@routes.add(f"GET {BATTLE}/chat", "The latest chat messages", ChatLog)
async def chat(request: web.Request) -> ChatLog:
    live, _ = await seated(request)
    await live.chat.refresh()
    return ChatLog(live.chat.messages())


@routes.add(f"POST {BATTLE}/chat", "Write in the chat", ChatReceipt, status=201, body=ChatPost, spends="chat")
async def say(request: web.Request) -> ChatReceipt:
    post = await body_as(request, ChatPost)
    live, seat = await seated(request)
    await refuse_secret_links(live.room.store, live.room.secrets, [post.name, post.text])
    request.app[NODE].budget.spend(SHARE.get().address, len(encode(post)))
    return ChatReceipt(await live.chat.post(seat, post))


@routes.add(f"DELETE {BATTLE}/chat/{{message}}", "Remove a message", Nothing)
async def remove_message(request: web.Request) -> Nothing:
    live = await as_gm(request)
    await live.chat.remove(request.match_info["message"])
    return Nothing()
