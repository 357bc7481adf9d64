import json

import pytest

from support.cli import EXAMPLES, turnwright
from support.nodes import D6
from turnwright.clients import Client, Refused
from turnwright.server.admission.rate_limit import PER_MINUTE


def create(node, key):
    return node.call("POST", "/api/battles", json=D6, headers={"X-Create-Key": key})


async def test_every_way_to_make_a_battle_needs_the_key_and_playing_does_not(nodes, store):
    battle = await (await nodes.start()).create()
    export, node = await battle.seat().export(), await nodes.start(create_key="sesame")
    ways = [
        ("/api/battles", json.dumps(D6)),
        ("/api/imports", export),
        (f"/api/battles/{battle.id}/forks", "{}"),
        ("/api/simulations", json.dumps({"setup": D6, "battles": 1})),
    ]
    before = set(await store.keys())
    for path, body in ways:
        for headers in ({}, {"X-Create-Key": "sesam"}, {"X-Create-Key": "%20"}):
            status, problem = await node.call("POST", path, battle.tokens["gm"], headers, data=body)
            assert (status, problem["code"]) == (403, "bad_create_key")
    assert set(await store.keys()) == before
    answers = [
        await node.call("POST", path, None, {"X-Create-Key": "sesame"}, data=body) for path, body in ways
    ]
    assert [status for status, _ in answers] == [201, 201, 201, 200]
    assert await battle.on(node).play("ami", "shield") == 2


@pytest.mark.parametrize("key", ["мой ключ 🔑", "100%25 +sure"])
async def test_any_key_works_as_typed_and_through_the_client(nodes, key):
    node = await nodes.start(create_key=key)
    assert (await create(node, key))[0] == 201
    async with Client(node.url, create_key=key.replace("й", "и\u0306") + " ") as client:
        seat = client.seat((await client.create(D6)).id)
        await client.import_(await seat.export())
        await seat.fork()
    with pytest.raises(Refused, match="asks for a creation key"):
        await node.client.create(D6)


async def test_after_too_many_guesses_even_the_right_key_must_wait(nodes, monkeypatch):
    monkeypatch.setitem(PER_MINUTE, "key", 1)
    node = await nodes.start(create_key="sesame", rate_limit=True)
    assert [(await create(node, key))[0] for key in ("", "sesame", "", "guess")] == [403, 201, 403, 403]
    status, problem = await create(node, "sesame")
    assert (status, problem["message"]) == (
        429,
        "Too many wrong keys: the limit is 1 a minute. Wait a little",
    )


async def test_the_command_line_says_where_the_key_goes(nodes):
    node = await nodes.start(create_key="сезам")
    new = ("new", EXAMPLES / "d6-duel.toml", "--server", node.url, "--json")
    refused = await turnwright(*new)
    assert (refused.returncode, "--create-key" in refused.stderr) == (1, True)
    id = json.loads((await turnwright(*new, "--create-key", "сезам")).stdout)["id"]
    forked = await turnwright("fork", f"{node.url}/b/{id}", env={"TURNWRIGHT_CREATE_KEY": "сезам"})
    assert forked.returncode == 0
