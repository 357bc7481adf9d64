import asyncio
import json

import pytest

from support.nodes import PATIENCE
from turnwright.clients import Chat, Client, Commit, Link, Offers, Refused, Status, Unreachable

END_TURN = {"type": "end_turn", "by": "ami"}


async def commits_until(feed, last):
    seen = []
    async with asyncio.timeout(PATIENCE):
        async for update in feed:
            if isinstance(update, Commit):
                seen.append(update.seq)
                if update.seq == last:
                    return seen


@pytest.fixture
async def relayed(node, nodes, proxies):
    """A battle, a proxy before its server, and the same battle through the proxy."""
    proxy, battle = await proxies(node.url), await node.create()
    return battle, proxy, battle.on(await nodes.reach(proxy.url))


async def test_two_programs_play_by_their_offers_to_the_end(node):
    battle = await node.create()

    async def play(name):
        async with battle.seat(name).connect(offers=True) as feed:
            async for update in feed:
                if feed.view["phase"] == "ended":
                    return feed.view["winner"]
                if isinstance(update, Offers) and update.offers:
                    await feed.send(update.offers[0].command, expect=update.seq)

    winners = await asyncio.wait_for(asyncio.gather(play("ami"), play("beryl")), PATIENCE)
    assert winners in (["ami", "ami"], ["beryl", "beryl"])


async def test_a_refusal_is_raised_with_its_code(node):
    async with (await node.create()).seat("beryl").connect() as feed:
        with pytest.raises(Refused) as caught:
            await feed.send({"type": "end_turn", "by": "beryl"})
        assert caught.value.code == "not_your_turn"
        with pytest.raises(Refused, match="1 MiB"):
            await feed.send({"type": "post", "by": "beryl", "text": "x" * 2**20})


async def test_a_command_whose_ack_was_lost_is_resent_and_counts_once(relayed):
    battle, proxy, through = relayed
    async with through.seat("ami").connect() as feed:
        lost = proxy.once(b'"ack"', None)
        assert (
            await asyncio.wait_for(feed.send({"type": "post", "by": "ami", "text": "Once."}), PATIENCE) == 2
        )
        assert lost.is_set()
        await feed.send(END_TURN)
        assert await commits_until(feed, 3) == [2, 3]
    assert (await battle.get())["seq"] == 3


async def test_the_feed_and_a_waiting_move_outlast_a_restart(nodes, proxies):
    first = await nodes.start()
    battle = await first.create()
    async with battle.seat("ami").connect() as feed:
        await first.stop()
        assert await anext(feed) == Status(connected=False)
        move = asyncio.create_task(feed.send(END_TURN))
        await battle.on(await nodes.start()).play("gm", "narrate", text="Meanwhile.")
        await nodes.start(port=first.port)
        assert await asyncio.wait_for(move, PATIENCE) == 3
        assert await commits_until(feed, 3) == [2, 3]
        assert feed.view["awaiting"] == ["beryl"]


async def test_a_heartbeat_exposes_a_lost_last_commit(nodes, proxies):
    node = await nodes.start(heartbeat_seconds=0.2)
    proxy, battle = await proxies(node.url), await node.create()
    async with battle.on(await nodes.reach(proxy.url)).seat().connect() as feed:
        lost = proxy.once(b'"commit"', b"")
        await battle.play("ami", "end_turn")
        assert await commits_until(feed, 2) == [2]
        assert lost.is_set()


async def test_a_socket_that_goes_silent_is_replaced(nodes, proxies):
    node = await nodes.start(heartbeat_seconds=0.1)
    proxy, battle = await proxies(node.url), await node.create()
    async with battle.on(await nodes.reach(proxy.url)).seat().connect() as feed:
        proxy.tamper = lambda data: b""
        await battle.play("ami", "end_turn")
        assert await asyncio.wait_for(anext(feed), PATIENCE) == Status(connected=False)
        proxy.tamper = lambda data: data
        proxy.cut()
        assert await commits_until(feed, 2) == [2]


async def test_the_chat_is_not_told_again_after_a_reconnect(relayed):
    battle, proxy, through = relayed
    async with through.seat().connect(chat=True) as feed, asyncio.timeout(PATIENCE):
        for text in ("One.", "Two."):
            await battle.seat().say(text)
            while not isinstance(update := await anext(feed), Chat):
                pass
            assert [message.text for message in update.messages] == [text]
            proxy.cut()


async def test_a_command_is_held_while_redis_is_away(nodes, proxies, redis_url):
    proxy = await proxies(redis_url)
    battle = await (await nodes.start(redis_url=proxy.url)).create()
    async with battle.seat("ami").connect() as feed:
        lost = proxy.once(b"stored", None)
        assert await asyncio.wait_for(feed.send(END_TURN), PATIENCE) == 2
        assert lost.is_set()


async def test_over_http_a_lost_answer_loses_no_move_and_no_link(relayed):
    battle, proxy, through = relayed
    proxy.once(b"200 OK", None)
    assert await through.seat("ami").send(END_TURN) == 2
    lost = proxy.once(b"200 OK", None)
    gm = await through.seat("gm").reissue("gm")
    assert (lost.is_set(), await gm.send({"type": "pause", "by": "gm"})) == (True, 4)
    assert (await battle.get())["seq"] == 4


async def test_a_link_that_was_replaced_ends_the_feed(node):
    battle = await node.create()
    async with battle.seat("ami").connect() as feed:
        await battle.seat("gm").reissue("ami")
        with pytest.raises(Refused, match="replaced"):
            await commits_until(feed, 99)
        with pytest.raises(Refused, match="replaced"):
            await feed.send(END_TURN)


async def test_a_battle_deleted_during_an_outage_ends_the_feed(nodes, store):
    first = await nodes.start()
    async with (await first.create()).seat("ami").connect() as feed:
        await first.stop()
        await store.flushall()
        await nodes.start(port=first.port)
        with pytest.raises(Refused) as caught:
            await commits_until(feed, 99)
    assert caught.value.code == "unknown_battle"


async def test_a_full_server_refuses_a_first_socket_in_words_and_is_waited_out_later(nodes, proxies):
    node = await nodes.start(most_sockets=1)
    proxy, battle = await proxies(node.url), await node.create()
    async with battle.on(await nodes.reach(proxy.url)).seat().connect() as feed:
        async with Client(node.url, lang="ru") as client:
            with pytest.raises(Refused, match="Сервер заполнен") as caught:
                await client.seat(battle.id).connect().__aenter__()
        assert caught.value.code == "unavailable"
        body = json.dumps({"code": caught.value.code, "message": "Full"}).encode()
        refused = proxy.once(
            b"101 Switching", b"HTTP/1.1 503 Full\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        proxy.cut()
        await battle.play("ami", "end_turn")
        assert await commits_until(feed, 2) == [2]
        assert refused.is_set()


async def test_a_client_says_when_it_was_not_entered():
    with pytest.raises(RuntimeError, match="async with"):
        await Client("http://127.0.0.1:1").rule_sets()


async def test_a_wrong_address_fails_at_once(node):
    with pytest.raises(Refused, match="no such battle"):
        await node.client.seat("nothing").connect().__aenter__()
    await node.stop()
    async with Client(node.url, patience=0) as client:
        with pytest.raises(Unreachable):
            await client.seat("any").connect().__aenter__()
        with pytest.raises(Unreachable):
            await client.seat("any").view()


@pytest.mark.parametrize("text", ["https://example.org/game/b/abc2#t-1_", "http://[::1]:8080/b/abc2?at=7"])
def test_a_link_reads_back_as_it_was_written(text):
    assert str(Link.parse(f" {text}\n")) == text
