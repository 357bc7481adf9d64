import pytest

from turnwright.clients import Refused


async def test_chat_reaches_other_nodes_and_stays_out_of_the_log(nodes):
    battle = await (await nodes.start()).create()
    await battle.seat().say("Go, Ami!", name="GM")
    socket = await battle.on(await nodes.start()).socket(chat=True)
    (first,) = (await socket.next("chat"))["messages"]
    await battle.seat("gm").say("Quiet, please.")
    (second,) = (await socket.next("chat"))["messages"]
    assert [(one["role"], one["text"]) for one in (first, second)] == [
        ("spectator", "Go, Ami!"),
        ("gm", "Quiet, please."),
    ]
    assert (await battle.get())["seq"] == 1


async def test_the_gm_removes_a_message_and_switches_the_chat_off(node):
    battle = await node.create()
    for text in ("Spam.", "Nice dodge."):
        await battle.seat().say(text)
    socket = await battle.socket(chat=True)
    spam, nice = (message["id"] for message in (await socket.next("chat"))["messages"])
    with pytest.raises(Refused, match="Only the GM"):
        await battle.seat("ami").remove_message(spam)
    await battle.seat("gm").remove_message(spam)
    assert (await socket.next("chat"))["removed"] == [spam]
    await battle.play("gm", "set_chat", on=False)
    assert (await socket.next("chat"))["removed"] == [nice]
    with pytest.raises(Refused, match="chat off"):
        await battle.seat().say("Hello?")
    assert await battle.seat().chat() == []


async def test_spectators_are_counted_across_nodes(nodes):
    battle = await (await nodes.start()).create()
    player = await battle.socket("ami", chat=True)
    near, _ = await battle.socket(), await battle.on(await nodes.start()).socket()
    while (count := (await player.next("viewers"))["count"]) != 2:
        assert count < 2
    await near.ws.close()
    assert (await player.next("viewers"))["count"] == 1
