import asyncio

import pytest

from turnwright.clients import Refused

END_TURN = {"type": "end_turn", "by": "ami"}


@pytest.mark.parametrize("seat", [None, "beryl", "invite"])
@pytest.mark.parametrize(
    "command",
    [
        END_TURN,
        {"type": "yield", "by": "ami"},
        {"type": "post", "by": "ami", "text": "I give up."},
        {"type": "set_bot", "by": "ami", "on": True},
        {"type": "post", "by": "gm", "text": "Beryl wins."},
        {"type": "undo", "by": "gm"},
        {"type": "adjust", "by": "beryl", "fighter": "ami", "hp": 1},
        {"type": "reissue_link", "by": "gm", "seat": "gm"},
        {"type": "yield", "by": "beryl", "reason": "By order of the GM"},
    ],
    ids=lambda command: f"{command['type']}-{command['by']}",
)
async def test_nobody_speaks_for_another_seat(node, seat, command):
    battle = await node.create()
    status, refusal = await battle.submit(seat, command)
    assert (status, refusal["code"], (await battle.get())["seq"]) == (403, "forbidden", 1)


async def test_the_gm_moves_anyone_and_the_log_says_so(node):
    battle = await node.create()
    await battle.submit("gm", END_TURN)
    commit = (await battle.commits("narration=1"))[1]
    assert commit["events"][0] == {"type": "acted_for", "fighter": "ami", "seat": "gm"}
    assert commit["narration"][0] == {"kind": "gm", "text": "The GM acts for Ami."}


async def test_a_token_opens_only_its_own_battle(node):
    battle, other = await node.create(), await node.create()
    battle.tokens["stranger"] = other.tokens["gm"]
    assert (
        (await battle.submit("stranger", END_TURN))[0] == (await battle.call("GET", "", "stranger"))[0] == 401
    )
    assert (await battle.socket("stranger")).welcome["code"] == "bad_token"


async def test_one_seat_holds_several_fighters_until_the_gm_hands_one_over(node):
    pack = [
        {"id": "w1", "seat": "pack"},
        {"id": "w2", "seat": "pack"},
        {"id": "ami"},
        {"id": "ogre", "seat": "gm"},
    ]
    battle = await node.create(fighters=pack)
    assert battle.tokens["w1"] == battle.tokens["w2"]
    assert "ogre" not in battle.tokens
    assert (await battle.submit("w2", {"type": "end_turn", "by": "w1"}))[0] == 200
    await battle.play("gm", "assign", fighter="w2", seat="ami")
    assert (await battle.submit("w1", {"type": "end_turn", "by": "w2"}))[0] == 403
    assert (await battle.submit("ami", {"type": "end_turn", "by": "w2"}))[0] == 200


async def test_a_reissued_link_ends_the_old_one_and_its_sockets_on_every_node(nodes):
    battle = await (await nodes.start()).create()
    far = battle.on(await nodes.start())
    sockets = [await battle.socket("ami"), await far.socket("ami")]
    _, receipt = await battle.submit("gm", {"type": "reissue_link", "by": "gm", "seat": "ami"})
    for socket in sockets:
        assert (await socket.next("error"))["code"] == "bad_token"
        assert await socket.closed() == 1008
    assert (await far.submit("ami", END_TURN))[0] == 401
    battle.tokens["ami"] = receipt["token"]
    assert (await far.submit("ami", END_TURN))[0] == 200


async def test_a_node_that_has_not_heard_of_a_reissue_still_refuses_the_old_link(nodes):
    battle = await (await nodes.start()).create()
    far = battle.on(await nodes.start())
    await far.get()
    await battle.play("gm", "reissue_link", seat="ami")
    assert (await far.submit("ami", END_TURN))[0] == 401


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/orders/ami", b'{"orders": []}'),
        ("POST", "/chat", b'{"name": "", "text": "Hi"}'),
        ("POST", "/preview", b'{"command": {"type": "shield", "by": "ami"}}'),
    ],
)
async def test_a_link_that_ends_while_a_body_arrives_is_refused(node, method, path, body):
    battle, begun, reissued = await node.create(), asyncio.Event(), asyncio.Event()

    async def slowly():
        yield body[:1]
        begun.set()
        await reissued.wait()
        yield body[1:]

    request = asyncio.create_task(battle.call(method, path, "ami", data=slowly()))
    await begun.wait()
    await battle.get()
    await battle.play("gm", "reissue_link", seat="ami")
    reissued.set()
    assert (await request)[0] == 401


async def test_a_gm_who_replaces_their_own_link_over_the_socket_gets_the_new_one(node):
    battle = await node.create()
    socket = await battle.socket("gm")
    battle.tokens["gm"] = (await socket.command({"type": "reissue_link", "by": "gm", "seat": "gm"}))["token"]
    assert await socket.closed() == 1008
    assert await battle.play("gm", "pause") == 3


@pytest.mark.parametrize("path", ["", "?at=1", "/commits", "/offers", "/export", "/chat"])
async def test_a_private_battle_is_for_its_seats_only(node, path):
    battle = await node.create(visibility="private")
    assert await battle.call("GET", path) == (403, {"code": "private", "message": "This battle is private"})
    assert await node.client._transport.request(
        "GET", f"/api/battles/{battle.id}{path}", battle.tokens["ami"]
    )


async def test_going_private_turns_spectators_out_before_they_see_more(node):
    battle = await node.create()
    spectator = await battle.socket()
    await battle.play("gm", "set_visibility", visibility="private", text="A secret.")
    assert (await spectator.next())["code"] == "private"
    assert (await battle.socket()).welcome["code"] == "private"


async def test_people_join_by_invitation_and_the_gm_admits_them(node):
    battle = await node.create({"rules": "d6", "lobby": True, "visibility": "private"})
    gm, invitation = battle.seat("gm"), battle.seat("invite")
    rei, mako, pest = [await invitation.apply({"id": id, "hp": 12}) for id in ("rei", "mako", "pest")]
    for command in (
        {"type": "admit", "fighter": "rei"},
        {"type": "admit", "fighter": "mako"},
        {"type": "start"},
    ):
        await gm.send(command | {"by": "gm"})
    await gm.send({"type": "turn_away", "by": "gm", "fighter": "pest"})
    with pytest.raises(Refused, match="not your fighter"):
        await mako.send({"type": "end_turn", "by": "rei"})
    await rei.send({"type": "end_turn", "by": "rei"})
    assert (await mako.view())["awaiting"] == ["mako"]
    with pytest.raises(Refused, match="private"):
        await pest.view()


async def test_no_token_is_stored_or_exported_in_the_clear(node, store):
    battle = await node.create()
    battle.tokens["new"] = (await battle.seat("gm").reissue("ami")).link.token
    await battle.play("gm", "skip")
    secrets = await store.hgetall(f"tw:{{{battle.id}}}:secrets")
    export = await battle.seat().export()
    assert not any(token.encode() in export + b"".join(secrets.values()) for token in battle.tokens.values())
    assert secrets[b"key"].hex().encode() not in export
