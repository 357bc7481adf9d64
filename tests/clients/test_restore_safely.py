"""A restore gives nobody a known roll, and opens nothing that has been closed since the backup."""

import hashlib
import json
from contextlib import aclosing

import pytest
from compatibility import keyspace

from support.cli import turnwright
from support.nodes import D6
from support.verifiers import by_the_manual
from turnwright.server.operations.copying import copy_battle
from turnwright.server.operations.rekeying import change_all_keys
from turnwright.server.operations.restoring import Restorer
from turnwright.server.storage import staging
from turnwright.server.storage.keys import key
from turnwright.server.storage.store import Store

THREE = D6 | {"fighters": [*D6["fighters"], {"id": "mako"}]}


@pytest.fixture
async def ours(redis_url):
    async with aclosing(await Store.open(redis_url)) as store:
        yield store


async def put_back(store, copy):
    assert await Restorer(store, 0, replace=True).restore(copy) == ("restored", None)


async def records(battle):
    return [json.loads(line) for line in (await battle.seat("gm").export()).splitlines()]


async def next_secret(battle):
    await battle.play("ami", "attack", kind="direct", targets=["beryl"])
    return (await records(battle))[-1]["secret"]


async def reissue(battle, seat):
    _, answer = await battle.submit("gm", {"type": "reissue_link", "by": "gm", "seat": seat})
    battle.tokens |= {f"old {seat}": battle.tokens[seat], seat: answer["token"]}


async def opens(battle, seat):
    return (await battle.call("GET", "", seat))[0] == 200


@pytest.mark.parametrize("is_lost", [False, True])
async def test_no_secret_is_rolled_with_twice(node, ours, store, is_lost, tmp_path):
    battle = await node.create()
    copy, seen = await copy_battle(ours, battle.id), [await next_secret(battle)]
    for _ in range(2):
        if is_lost:
            await store.flushall()
        await put_back(ours, copy)
        promised = (await records(battle))[-1]["commitment"]
        assert promised not in [hashlib.sha256(bytes.fromhex(secret)).hexdigest() for secret in seen]
        seen.append(await next_secret(battle))
    told = (await battle.commits("narration=1"))[1]["narration"][0]["text"]
    assert told.startswith("The battle is restored as of commit 1")
    assert "origin" not in await battle.get()
    (file := tmp_path / "log").write_bytes(await battle.seat().export())
    assert f"Commit 2 restores battle {battle.id}; the dice key" in (await turnwright("verify", file)).stdout
    assert by_the_manual(await records(battle)).stderr == "The dice key changes in commit 2\n"
    made = await node.client.import_(file.read_bytes())
    assert (await node.client.seat(made.id).view())["origin"]["battle"] == battle.id


async def test_every_key_can_be_changed_after_a_loss_of_commits(node, ours, store):
    battle, spoilt = await node.create(), await node.create()
    await store.xadd(key(spoilt.id, "log"), {"commit": "spoilt"}, id="2-0")
    before = await store.hget(key(battle.id, "secrets"), "key")
    await change_all_keys(ours)
    assert await store.hget(key(battle.id, "secrets"), "key") != before
    assert await next_secret(battle)
    assert by_the_manual(await records(battle)).stderr == "The dice key changes in commit 2\n"


@pytest.mark.parametrize("is_damaged", [False, True])
async def test_over_a_live_battle_the_newer_links_and_privacy_stay(node, ours, store, is_damaged):
    battle = await node.create(THREE, visibility="public", deadlines={"attacker": "3d"})
    hidden, erased = [
        await battle.play("ami", "post", text=text) for text in ("marked-hidden", "marked-erased")
    ]
    await battle.seat("beryl").set_orders("beryl", [{"command": {"type": "take"}}])
    message = (await battle.call("POST", "/chat", json={"name": "", "text": "marked-chat"}))[1]["id"]
    copy, due = await copy_battle(ours, battle.id), (await battle.get())["deadline"]["due"]

    for seat in ("beryl", "gm"):
        await reissue(battle, seat)
    await battle.call("DELETE", f"/chat/{message}", "gm")
    await battle.play("gm", "hide_post", seq=hidden)
    await battle.play("gm", "erase_post", seq=erased)
    await battle.play("gm", "set_visibility", visibility="private")
    await battle.play("gm", "set_chat", on=False)
    if is_damaged:
        await store.hset(key(battle.id, "parts"), "1", "spoilt")
    await put_back(ours, copy)

    view = await battle.get("", "gm")
    assert (view["seq"], view["visibility"], view["chat"]) == (4, "private", False)
    assert view["deadline"]["due"] > due
    seats = (None, "old gm", "old beryl", "beryl", "ami")
    assert [await opens(battle, seat) for seat in seats] == [False, False, False, True, True]
    assert (await node.call("GET", "/api/battles"))[1]["battles"] == []
    assert await battle.seat("beryl").orders("beryl") == []
    assert b"marked" not in await battle.seat("beryl").export()
    held = json.dumps(await keyspace.dump(store))
    assert [f"marked-{what}" in held for what in ("hidden", "erased", "chat")] == [True, False, False]


async def test_a_player_who_was_removed_since_is_not_let_back_in(node, ours):
    battle = await node.create(THREE, visibility="private")
    copy = await copy_battle(ours, battle.id)
    await battle.submit("gm", {"type": "leave", "by": "mako"})
    await put_back(ours, copy)
    assert [await opens(battle, seat) for seat in ("mako", "ami", "gm")] == [False, True, True]
    assert (await battle.get("/invitation", "invite"))["status"] == "invited"


async def test_a_link_that_is_replaced_during_the_restore_stays_replaced(node, ours, monkeypatch):
    battle = await node.create()
    copy, store_copy = await copy_battle(ours, battle.id), staging.store_copy

    async def overtaken(*arguments, **options):
        if "old ami" not in battle.tokens:
            await reissue(battle, "ami")
        return await store_copy(*arguments, **options)

    monkeypatch.setattr(staging, "store_copy", overtaken)
    await put_back(ours, copy)
    assert [await opens(battle, seat) for seat in ("old ami", "ami")] == [False, True]
