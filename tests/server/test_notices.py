"""Notices, from a commit to a receiver on loopback."""

import asyncio
import json
import logging
import time
from functools import partial
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from support.nodes import AP, Battle, eventually
from support.notices import QUICK, asked, attack, hook, jobs_in, settle, sha, subscribe
from support.receiver import Browser, Receiver, decoded
from turnwright.server.notices import webpush
from turnwright.server.settings import NoticePace

ASLEEP = QUICK | {"schedule_seconds": 3600}
"""A node that stores commits, and never gets round to their notices."""


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver


@pytest.fixture
async def node(receiver, nodes):
    return await nodes.start(**QUICK)


@pytest.fixture
def jobs(store):
    return partial(jobs_in, store)


@pytest.fixture
def settled(store):
    return partial(settle, store)


# What is sent, and to whom


async def test_a_push_reaches_only_the_seat_asked_though_its_tab_is_open(node, receiver, settled):
    battle = await node.create(title="Мост")
    await subscribe(battle, "ami", receiver.url("ami"))
    browser = await subscribe(battle, "beryl", receiver.url("beryl"), "ru")
    await battle.socket("beryl")
    await attack(battle)
    assert browser.read((await receiver.call("beryl")).body) == {
        "kind": "turn",
        "title": "Ваш ход — Мост",
        "body": "Beryl: нужен ответный ход.",
        "battle": battle.id,
        "seat": "beryl",
        "seq": 2,
    }
    await battle.play("ami", "post", text="Well?")
    await settled()
    assert not receiver.unread()


async def test_a_push_is_signed_with_the_key_that_every_node_gives(node, nodes, receiver):
    both = (node, await nodes.start(**QUICK))
    (key,) = {
        body["key"] for _, body in await asyncio.gather(*(one.call("GET", "/api/push") for one in both))
    }
    battle = await node.create(deadlines={"defender": "1h"})
    await subscribe(battle, "beryl", receiver.url())
    await attack(battle)
    headers = (await receiver.call()).headers
    token, named = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    signed, _, signature = token.rpartition(".")
    r, s = int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    assert (named, headers["Content-Encoding"]) == (key, "aes128gcm")
    assert json.loads(decoded(signed.split(".")[1]))["aud"] == f"http://127.0.0.1:{receiver.port}"
    assert 0 < int(headers["TTL"]) <= 3600


async def test_nodes_reuse_one_push_token_until_the_key_changes(node, nodes, receiver, store, monkeypatch):
    now = time.time()
    monkeypatch.setattr(webpush, "time", SimpleNamespace(time=lambda: now))

    async def header(node):
        battle = await node.create()
        await subscribe(battle, "beryl", receiver.url(battle.id))
        await attack(battle)
        return (await receiver.call(battle.id)).headers["Authorization"]

    first = await header(node)
    await node.stop()
    node = await nodes.start(**QUICK)
    assert await header(node) == first
    assert 3600 < json.loads(decoded(first.split(".")[1]))["exp"] - now <= 86_400
    await store.delete("tw:vapid")
    assert (await header(node)).partition(",")[0] != first.partition(",")[0]


async def test_a_webhook_tells_who_is_asked(node, receiver):
    battle = await hook(await node.create(), receiver.url())
    await attack(battle)
    assert await receiver.json() == {
        "id": f"{battle.id}:2:turn",
        "kind": "turn",
        "battle": battle.id,
        "seq": 2,
        "title": "Your move",
        "body": "Beryl has to reply.",
        "url": f"{node.url}/b/{battle.id}",
        "due": None,
        "asked": [{"seat": "beryl", "for": "reply", "id": "beryl", "name": "Beryl"}],
    }


async def test_the_gm_is_called_for_dice_for_their_phase_and_for_an_applicant(node, receiver):
    battle = await hook(await node.create(AP, gm="manual", table_dice=True), receiver.url())
    await battle.play("kaya", "attack", target="oren")
    assert await asked(receiver) == [("oren", "reply", "oren")]
    await battle.play("oren", "dodge")
    assert await asked(receiver) == [("gm", "dice", "oren")]
    await battle.play("gm", "enter_dice", faces=[1, 2])
    assert await asked(receiver) == [("gm", "dice", "kaya")]
    await battle.play("gm", "enter_dice", faces=[1, 1, 1])
    assert await asked(receiver) == [("kaya", "move", "kaya")]
    await battle.play("kaya", "end_turn")
    assert await asked(receiver) == [("gm", "gm", "gm")]
    await battle.seat("invite").apply(AP["fighters"][0] | {"id": "lin", "at": [3, 3]})
    assert await asked(receiver) == [("gm", "applicant", "lin")]


async def test_a_fork_calls_its_own_webhook_and_never_its_origins(node, receiver, settled):
    origin = await hook(await node.create(), receiver.url("origin"))
    _, created = await origin.call("POST", "/forks")
    fork = Battle(node, created["id"], {"gm": created["tokens"]["gm"], **created["tokens"]["fighters"]})
    await attack(await hook(fork, receiver.url()))
    assert (await receiver.json())["id"] == f"{fork.id}:3:turn"
    await settled()
    assert not receiver.unread()


async def test_a_question_answered_before_delivery_is_not_sent(nodes, receiver, settled):
    battle = await hook(await (await nodes.start(**ASLEEP)).create(), receiver.url())
    await attack(battle)
    await battle.play("beryl", "shield")
    await battle.play("gm", "pause")
    seq = await battle.play("gm", "resume")
    await nodes.start(**QUICK)
    await settled()
    assert ((await receiver.json())["seq"], receiver.unread()) == (seq, 0)


async def test_discord_gets_inert_names(node, receiver):
    fighters = [{"id": "ami"}, {"id": "beryl", "name": "@everyone\n# [x](https://a.example) <@1> **b**"}]
    battle = await hook(await node.create(fighters=fighters), receiver.url() + "?thread_id=7", "discord")
    await attack(battle)
    call = await receiver.call()
    name = r"@~everyone \# \[x\]\(https\:/~/~a\.example\) \<@~1\> \*\*b\*\*".replace("~", "\u200b")
    assert dict(call.query) == {"thread_id": "7", "wait": "true"}
    assert call.headers["User-Agent"] == f"DiscordBot ({node.url}, {version('turnwright')}) Turnwright"
    assert json.loads(call.body) == {
        "content": f"**Your move**\n{name} has to reply.\n<{node.url}/b/{battle.id}>",
        "allowed_mentions": {"parse": []},
    }


@pytest.mark.parametrize("letter", ["*", '"', "\N{DRAGON}"])
async def test_the_longest_names_fit_discord_and_a_push(node, receiver, letter):
    crowd = [{"id": f"f{n}", "name": letter * 200, "seat": letter * 64, "team": "b"} for n in range(30)]
    battle = await node.create(title=letter * 300, fighters=[{"id": "ami"}, *crowd])
    await hook(battle, receiver.url(), "discord")
    browser = await subscribe(battle, "f0", receiver.url("push"), "ru")
    await battle.play("ami", "attack", kind="external", targets=[one["id"] for one in crowd])
    content, push = (await receiver.json())["content"], (await receiver.call("push")).body
    assert len(content.encode("utf-16-le")) <= 2 * 2000
    assert len(push) <= 4096
    assert "И ещё" in browser.read(push)["body"]


# Reminders


async def test_a_reminder_is_booked_at_four_fifths_and_follows_pause_and_undo(node, receiver, settled):
    battle = await node.create(deadlines={"attacker": 1000, "defender": 5000})

    async def due():
        events = [event for commit in await battle.commits() for event in commit["events"]]
        return [event for event in events if event["type"] == "clock_set"][-1]["due"]

    await hook(battle, receiver.url())
    assert await settled() == [await due() - 200_000]
    await attack(battle)
    assert await settled() == [await due() - 1_000_000]
    await battle.play("gm", "undo")
    assert await settled() == [await due() - 200_000]
    await battle.play("gm", "pause")
    assert await settled() == []
    await battle.play("gm", "resume")
    assert await settled() == [await due() - 200_000]
    await battle.play("gm", "undo")
    assert await settled() == []
    await battle.play("gm", "undo")
    assert await settled() == [await due() - 200_000]


async def test_a_reminder_goes_once_to_those_still_asked(node, nodes, receiver, store, settled):
    await nodes.start(**QUICK)
    battle = await node.create(deadlines={"attacker": "3d"})
    await hook(battle, receiver.url())
    browser = await subscribe(battle, "ami", receiver.url("ami"))
    await subscribe(battle, "beryl", receiver.url("beryl"))
    (reminder,) = await store.zrange("tw:notices", 0, -1)
    await store.zadd("tw:notices", {reminder: 0})  # Its time has come.
    message = browser.read((await receiver.call("ami")).body)
    assert (message["kind"], message["body"]) == ("reminder", "Ami is to move.\nTime left: 3 d.")
    assert (await receiver.json())["id"] == f"{battle.id}:1:reminder"
    assert (await settled(), receiver.unread()) == ([], 0)


# Faults


async def test_a_notice_arrives_across_a_restart(nodes, receiver):
    first = await nodes.start(**ASLEEP)
    battle = await first.create()
    browser = await subscribe(battle, "beryl", receiver.url())
    await attack(battle)
    await first.stop()
    assert not receiver.unread()
    await nodes.start(**QUICK)
    assert browser.read((await receiver.call()).body)["seq"] == 2


async def test_a_request_cut_off_by_a_restart_is_repeated_under_its_id(nodes, receiver):
    first = await nodes.start(**QUICK)
    receiver.script["hook"] = [asyncio.Event()]
    await attack(await hook(await first.create(), receiver.url()))
    cut_off = await receiver.json()
    await first.stop()
    await nodes.start(**QUICK)
    assert await receiver.json() == cut_off


async def test_what_a_dead_node_had_read_is_claimed(nodes, receiver, store, settled):
    battle = await hook(await (await nodes.start(**ASLEEP)).create(), receiver.url())
    await attack(battle)
    log = f"tw:{{{battle.id}}}:log"
    assert await store.xreadgroup("notices", "dead", {log: ">"})
    await nodes.start(**QUICK | {"notice_pace": NoticePace(lease=300)})
    assert (await receiver.json())["seq"] == 2
    await settled()
    assert (await store.xpending(log, "notices"))["pending"] == 0


async def test_a_stalled_receiver_holds_up_neither_the_battle_nor_others(node, receiver):
    receiver.script["hook"] = [asyncio.Event()]
    battle = await hook(await node.create(), receiver.url())
    browser = await subscribe(battle, "ami", receiver.url("ami"))
    await attack(battle)
    await receiver.call()
    seq = await battle.play("gm", "undo")
    assert browser.read((await receiver.call("ami")).body)["seq"] == seq
    assert not receiver.unread()


async def test_failures_are_retried_ever_later(node, receiver, settled):
    receiver.script["hook"] = [web.Response(status=status) for status in (500, 503, 408, 502)]
    await attack(await hook(await node.create(), receiver.url()))
    calls = [await receiver.call() for _ in range(5)]
    await settled()
    assert (len({call.body for call in calls}), receiver.unread()) == (1, 0)
    assert calls[4].at - calls[3].at >= 0.15


@pytest.mark.parametrize(
    "response",
    [
        lambda: web.Response(status=503, headers={"Retry-After": "600"}),
        lambda: web.Response(status=429, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}),
        lambda: web.json_response({"retry_after": 600.5}, status=429),
        lambda: web.Response(headers={"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "600"}),
    ],
)
async def test_a_rate_limit_holds_back_every_battle_with_that_address(node, receiver, jobs, response):
    receiver.script["hook"] = [response()]
    await attack(await hook(await node.create(), receiver.url()))
    await receiver.call()
    await attack(await hook(await node.create(), receiver.url()))

    async def put_off():
        left = await jobs()
        return left and all(due > (time.time() + 300) * 1000 for _, due in left)

    await eventually(put_off)
    assert not receiver.unread()


async def test_an_address_that_is_gone_is_given_up_and_never_logged(node, receiver, settled, caplog):
    caplog.set_level(logging.DEBUG)
    for path, status in (("secret-hook", 404), ("secret-old", 410), ("secret-sulky", 400)):
        receiver.script[path] = [web.Response(status=status)]
    battle = await hook(await node.create(), receiver.url("secret-hook"))
    await subscribe(battle, "beryl", receiver.url("secret-old"))
    await subscribe(battle, "beryl", receiver.url("secret-sulky"))
    await attack(battle)
    await settled()
    assert (await battle.get("/notices", "gm"))["webhook"]["failure"]["stopped"]
    assert (await battle.get("/notices", "beryl"))["push"] == [sha(receiver.url("secret-sulky"))]
    assert (receiver.unread(), caplog.text.count("was not delivered")) == (3, 3)
    assert "secret-" not in caplog.text + (await battle.seat("gm").export()).decode()


# Addresses


async def test_a_battle_without_addresses_costs_nothing(nodes, receiver, store):
    battle = await (await nodes.start(**ASLEEP)).create(deadlines={"defender": "1d"})
    await attack(battle)
    assert not await store.xinfo_groups(f"tw:{{{battle.id}}}:log")
    assert not await store.exists("tw:notices")


async def test_a_node_with_a_stale_cache_does_not_miss_a_new_address(node, nodes, receiver):
    battle = await node.create()
    await hook(battle.on(await nodes.start(**QUICK)), receiver.url())
    await attack(battle)
    assert (await receiver.json())["seq"] == 2


async def test_each_seat_sees_only_its_own_and_never_in_full(node, receiver):
    battle = await hook(await node.create(), receiver.url(), "discord")
    urls = [receiver.url(f"device{n}") for n in range(7)]
    for url in (*urls, urls[-1]):
        await subscribe(battle, "ami", url)
    _, left = await battle.call("DELETE", "/notices/push", "ami", json={"endpoint": urls[2]})
    assert left == {"push": [sha(url) for url in urls[3:]], "webhook": None, "gm": False}
    webhook = {"host": "127.0.0.1", "format": "discord"}
    assert await battle.get("/notices", "gm") == {"push": [], "webhook": webhook, "gm": True}
    for seat in ("beryl", "invite", None):
        assert await battle.get("/notices", seat) == {"push": [], "webhook": None, "gm": False}


async def test_a_reissued_link_drops_its_devices(node, receiver, settled):
    battle = await node.create()
    await subscribe(battle, "beryl", receiver.url())
    battle.tokens["beryl"] = (await battle.seat("gm").reissue("beryl")).link.token
    assert (await battle.get("/notices", "beryl"))["push"] == []
    await attack(battle)
    await settled()
    assert not receiver.unread()


async def test_devices_take_bounded_room(node, receiver, store):
    battle = await node.create(lobby=True)
    for id in ("rei", "zoi", "neph"):
        battle.tokens[id] = (await battle.seat("invite").apply({"id": id})).link.token
        await subscribe(battle, id, receiver.url())
        await battle.play("gm", "turn_away", fighter=id)
    secrets = await store.hvals(f"tw:{{{battle.id}}}:secrets")
    assert sum(b"p256dh" in value for value in secrets) == 1
    wide = {"subscription": Browser(receiver.url() + "🎲" * 1900).subscription}
    assert (await battle.call("PUT", "/notices/push", "gm", json=wide))[0] == 400


async def test_wrong_seats_and_bad_input_are_refused(node, receiver):
    battle, sound = await node.create(), Browser(receiver.url()).subscription

    def keyed(**keys):
        return {"subscription": sound | {"keys": sound["keys"] | keys}}

    for seat, path, body, status, cause in [
        (None, "push", keyed(), 403, "for players and the GM"),
        ("invite", "push", keyed(), 403, "for players and the GM"),
        ("ami", "webhook", {"url": receiver.url()}, 403, "Only the GM"),
        ("ami", "push", keyed(p256dh="B" * 87), 400, "keys are not valid"),
        ("ami", "push", keyed(auth="ключ"), 400, "keys are not valid"),
        ("ami", "push", keyed(auth="AAAA"), 400, "keys are not valid"),
        ("ami", "push", {"subscription": {"endpoint": receiver.url()}}, 400, "“keys” is missing"),
        ("gm", "webhook", {"url": receiver.url(), "format": "discrod"}, 400, "did you mean “discord”"),
        ("gm", "webhook", {"url": "hook"}, 400, "not a web address"),
        ("gm", "webhook", {}, 400, "Give the webhook's address"),
        ("gm", "webhook", [], 400, "must be a table"),
    ]:
        answer = await battle.call("PUT", f"/notices/{path}", seat, json=body)
        assert (answer[0], cause in answer[1]["message"]) == (status, True), answer
