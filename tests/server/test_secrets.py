"""No secret reaches a log line, an export, a frame, or an answer to another seat."""

import asyncio
import base64
import json
import logging

from aiohttp import web

from support import specimens
from support.nodes import D6, Battle, eventually
from support.raw_http import exchange, head
from support.receiver import Browser, Receiver
from turnwright.server.battles.secrets import digest

CREATE_KEY, METRICS_KEY = "key-for-creating", "key-for-metrics"
ORDER = "words-of-an-order-that-is-never-followed"
READS = [
    *("", "?at=1", "/commits?narration=1&views=1", "/offers", "/stats", "/chat", "/notices", "/forum"),
    *(f"/export?format={format}" for format in ("jsonl", "bbcode", "markdown", "html")),
    *("/orders/ami", "/orders/beryl", "/nothing"),
]


async def fetch(node, method, path, token=None, **options):
    headers = {"X-Create-Key": CREATE_KEY} | ({"Authorization": f"Bearer {token}"} if token else {})
    async with node.session.request(method, node.url + path, headers=headers, **options) as answer:
        return f"{list(answer.headers.items())}\n{await answer.text()}"


async def adopt(node, path, token=None, **options):
    status, made = await node.call("POST", path, token, {"X-Create-Key": CREATE_KEY}, **options)
    assert status == 201, made
    return Battle(
        node,
        made["id"],
        {"gm": made["tokens"]["gm"], "invite": made["tokens"]["invite"], **made["tokens"]["fighters"]},
    )


async def confide(battle, receiver):
    """Give the battle one secret of each kind, and return them."""
    orders = {"orders": [{"command": {"type": "take", "text": ORDER}, "against": ["special"]}]}
    device = Browser(receiver.url("secret-device")).subscription
    for seat, path, body in [
        ("beryl", "/orders/beryl", orders),
        ("beryl", "/notices/push", {"subscription": device}),
        ("gm", "/notices/webhook", {"url": receiver.url("secret-hook")}),
    ]:
        assert (await battle.call("PUT", path, seat, json=body))[0] == 200
    return [ORDER, "secret-device", "secret-hook", *device["keys"].values()]


async def blunder(battle):
    """Put a token where it does not belong, as people do. Only the log is then looked at."""
    node, token = battle.node, battle.tokens["gm"].encode()
    await battle.call("GET", f"?token={token.decode()}&at=x")
    await battle.call("POST", "/commands", "gm", data=b'{"new_token": "%b"' % token)
    for name, value in [
        (b"Authorization", token + b"\0"),
        (b"X-Create-Key", CREATE_KEY.encode() + b" " + b"x" * 9000),
    ]:
        assert (await exchange(node, head(b"GET", b"/", {b"Host": b"x", name: value})))[0] == 400
    assert (await exchange(node, token + b" /\r\n\r\n"))[0] == 400
    assert (await battle.socket("gm", after="soon")).welcome["type"] == "error"


async def test_secrets_stay_with_their_owners(nodes, store, caplog):
    caplog.set_level(logging.DEBUG)
    node = await nodes.start(create_key=CREATE_KEY, metrics_key=METRICS_KEY, allow_private_notices=True)
    battle = await adopt(node, "/api/battles", json=D6 | {"visibility": "public"})
    seats = [None, "gm", "invite", "ami", "beryl"]
    sockets = {
        seat: await battle.socket(seat, after=0, offers=True, narration=True, views=True, chat=True)
        for seat in seats
    }
    shown = {}

    async with Receiver() as receiver:
        secrets = await confide(battle, receiver)
        receiver.script["secret-device"].append(web.Response(status=400))
        joined = await sockets["invite"].command(specimens.application("d6"))
        renewed = await sockets["gm"].command({"type": "reissue_link", "by": "gm", "seat": "@guest2"})
        await battle.play("ami", "attack", kind="external", targets=["beryl"])
        for path in ("secret-hook", "secret-device"):
            call = await receiver.call(path)
            shown["a notice", path] = call.body.decode("latin-1") + str(call.headers)
        await eventually(lambda: asyncio.sleep(0, "was not delivered" in caplog.text))
        last = await battle.play("beryl", "save")

    await blunder(battle)
    export = await battle.seat().export()
    copies = [
        await adopt(node, f"/api/battles/{battle.id}/forks"),
        await adopt(node, "/api/imports", data=export),
    ]
    for one in (battle, *copies):
        for seat in seats:
            for path in READS:
                answer = await fetch(node, "GET", f"/api/battles/{one.id}{path}", one.tokens.get(seat))
                shown[one.id, seat, path] = answer
    for seat, socket in sockets.items():
        while not any(frame["type"] == "commit" and frame["seq"] == last for frame in socket.skipped):
            socket.skipped.append(await socket.next())
        shown["frames", seat] = json.dumps([socket.welcome, *socket.skipped])
    shown["archive"] = await fetch(node, "GET", "/api/battles")
    shown["metrics"] = await fetch(node, "GET", "/metrics", METRICS_KEY)
    await node.stop()
    shown["log"] = caplog.text + str([vars(record) for record in caplog.records])

    tokens = [
        joined["token"],
        renewed["token"],
        *(t for one in (battle, *copies) for t in one.tokens.values()),
    ]
    secrets += [CREATE_KEY, METRICS_KEY, *tokens, *(digest(token).decode() for token in tokens)]
    for one in (battle, *copies):
        key = await store.hget(f"tw:{{{one.id}}}:secrets", "key")
        secrets += [key.hex(), base64.b64encode(key).decode(), repr(key)[2:-1]]
    leaks = [(place, secret) for place, text in shown.items() for secret in secrets if secret in text]
    assert leaks == [((battle.id, "beryl", "/orders/beryl"), ORDER)]
