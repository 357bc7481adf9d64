import io
import json

import pytest

from support.chain import Chain
from support.cli import turnwright
from support.nodes import D6, Battle, eventually
from turnwright.clients import Link
from turnwright.domain.log.verify import verify
from turnwright.server.api import battle_routes
from turnwright.server.base.clock import now


def adopted(node, answer):
    status, created = answer
    assert status == 201, created
    tokens = created["tokens"]
    return Battle(node, created["id"], {"gm": tokens["gm"], "invite": tokens["invite"], **tokens["fighters"]})


async def upload(node, export):
    return await node.call("POST", "/api/imports", data=io.BytesIO(export))


async def fork(battle, seat=None, **body):
    return adopted(battle.node, await battle.call("POST", "/forks", seat, json=body))


async def stored(store, battle):
    return [fields[b"commit"] for _, fields in await store.xrange(f"tw:{{{battle.id}}}:log")]


def export_of(chain):
    return "".join(chain.export()).encode()


async def test_a_battle_moves_to_an_empty_server_and_still_verifies(nodes, store):
    old = await (await nodes.start()).create(visibility="public")
    attack = {"by": "ami", "type": "attack", "kind": "direct", "targets": ["beryl"], "text": "Луч!\u2028"}
    await old.submit("ami", attack, id="mine")
    export, lines = await old.seat().export(), await stored(store, old)
    await old.node.stop()
    await store.flushall()

    node = await nodes.start()
    new = adopted(node, await upload(node, export))
    assert (await stored(store, new))[:-1] == lines
    assert {await store.ttl(key) for key in await store.keys(f"tw:{{{new.id}}}:*")} == {-1}
    view = await new.get()
    assert view["origin"] == {
        "kind": "import",
        "battle": old.id,
        "seq": 2,
        "hash": json.loads(lines[1])["hash"],
    }
    assert view["visibility"] == "unlisted"
    assert await new.submit("ami", attack, id="mine") == (200, {"seq": 2})
    assert (await node.call("GET", f"/api/battles/{new.id}", old.tokens["gm"]))[0] == 401

    await new.play("beryl", "save")
    history = verify((await new.seat().export()).decode().splitlines())
    assert history.commit(4).secret
    again = adopted(node, await upload(node, await new.seat().export()))
    assert (await again.get())["origin"]["battle"] == new.id


async def test_a_fork_goes_back_gets_new_dice_and_leaves_its_origin_alone(node):
    origin = await node.create()
    await origin.seat("beryl").set_orders("beryl", [{"command": {"type": "take"}}])
    await origin.seat().say("Hello")
    await origin.play("ami", "end_turn")
    one, two = await fork(origin, at=1), await fork(origin, at=1)
    for battle in (one, two):
        await battle.play("ami", "shield")
    logs = [verify((await battle.seat().export()).decode().splitlines()) for battle in (one, two)]
    assert len({logs[0].commit(1).commitment, *(log.commit(2).commitment for log in logs)}) == 3
    assert (await one.seat("beryl").orders("beryl"), await one.seat().chat()) == ([], [])
    assert (await origin.get())["seq"] == 2
    told = (await one.commits("narration=1"))[1]["narration"][0]["text"]
    assert told.startswith(f"Forked from battle {origin.id} at commit 1.")


async def test_a_fork_of_the_past_keeps_back_what_the_origin_keeps_back_now(node):
    origin = await node.create()
    await origin.play("ami", "post", text="A slur")
    await origin.play("gm", "hide_post", seq=2)
    await origin.play("gm", "set_visibility", visibility="private")
    assert (await origin.call("POST", "/forks"))[0] == 403
    copy = await fork(origin, "beryl", at=2)
    assert (await copy.call("GET", ""))[0] == 403
    assert (await copy.commits("narration=1"))[1]["narration"][0]["text"] == "(hidden by the GM)"


async def test_guests_and_applicants_get_new_links(node):
    origin = await node.create(lobby=True)
    for id in ("rei", "mako"):
        await origin.seat("invite").apply({"id": id})
    await origin.play("gm", "admit", fighter="rei")
    copy = adopted(node, await origin.call("POST", "/forks"))
    assert set(copy.tokens) == {"gm", "invite", "ami", "beryl", "rei", "mako"}
    await copy.play("gm", "admit", fighter="mako")
    assert [await copy.play(id, "post", text="Here") for id in ("rei", "mako")] == [7, 8]


async def test_a_bot_plays_on_after_an_import(node):
    chain = Chain(D6)
    chain.play("ami", "set_bot", on=True)
    battle = adopted(node, await upload(node, export_of(chain)))
    await battle.view_when(lambda view: view["seq"] > 3)
    assert (await battle.commits())[3]["seat"] == "@bot"


async def test_no_client_can_send_an_adoption(node):
    battle = await node.create()
    status, _ = await battle.submit("gm", {"by": "gm", "type": "adopt", "kind": "fork", "battle": "x"})
    assert (status, (await battle.get())["seq"]) == (400, 1)


@pytest.mark.parametrize(
    ("body", "status"), [({"at": 0}, 404), ({"at": 2}, 404), ({"at": "1"}, 400), ([], 400)]
)
async def test_a_fork_needs_a_real_commit(node, body, status):
    assert (await (await node.create()).call("POST", "/forks", json=body))[0] == status


async def test_a_long_log_is_imported_as_windows_saved_it(node):
    chain = Chain(D6)
    for _ in range(600):
        chain.play("ami", "post", text="Слово. " * 100)
    export = "".join(chain.export()).replace("\n", "\r\n").encode("utf-16")
    assert len(export) > 1024 * 1024
    assert (await adopted(node, await upload(node, export)).get())["seq"] == 602


async def test_bad_files_are_refused_by_cause_and_store_nothing(node, store, monkeypatch):
    monkeypatch.setattr(battle_routes, "MAX_EXPORT_MIB", 1)
    sound = export_of(Chain(D6))

    async def chunks():
        yield b" " * (1024 * 1024 + 1)

    for export, cause in [
        (b"", "no commits"),
        (b"\xff\x00\x80", "UTF-8"),
        (b"[" * 5000, "not a commit"),
        (sound.replace(b"Ami", b"Amy"), "does not match its hash"),
        (sound + sound, "Commit 2 is bad"),
        (export_of(Chain(D6, now=now() + 86_400_000)), "future"),
        (chunks(), "at most 1 MiB"),
    ]:
        status, problem = await node.call("POST", "/api/imports", data=export)
        assert (status // 100, cause in problem["message"]) == (4, True), problem
    assert await store.keys("tw:{*") == []


async def test_an_import_on_its_way_has_only_keys_that_expire_and_none_once_it_fails(node, store):
    chain, lifetimes = Chain(D6), []
    for _ in range(12):
        chain.play("ami", "post", text="я" * 50_000)

    async def staged():
        keys = await store.keys("tw:{*")
        return len(keys) == 3 and keys

    async def chunks():
        yield export_of(chain)
        lifetimes.extend([await store.ttl(key) > 0 for key in await eventually(staged)])
        yield b"rubbish"

    assert (await node.call("POST", "/api/imports", data=chunks()))[0] == 422
    assert (lifetimes, await store.keys("tw:{*")) == ([True] * 3, [])


async def test_import_and_fork_print_working_links(node, tmp_path):
    (file := tmp_path / "duel.jsonl").write_bytes(export_of(Chain(D6)))
    imported = await turnwright("import", file, "--server", node.url)
    links = dict(line.split() for line in imported.stdout.splitlines())
    assert list(links) == ["GM", "Ami", "Beryl", "Invitation", "Spectators"]
    forked = await turnwright("fork", links["Spectators"], "--at", 2, "--json")
    copy = adopted(node, (201, json.loads(forked.stdout)))
    assert (await copy.get())["origin"]["battle"] == Link.parse(links["GM"]).battle
    assert await copy.play("ami", "shield") == 4


async def test_verify_tells_where_the_key_of_an_adopted_log_changed(node, tmp_path):
    origin = await node.create()
    await origin.play("ami", "shield")
    imported = adopted(node, await upload(node, await origin.seat().export()))
    forked = await fork(imported)
    (file := tmp_path / "duel.jsonl").write_bytes(await forked.seat().export())
    done = await turnwright("verify", file)
    assert done.returncode == 0
    assert done.stdout.splitlines()[1:3] == [
        f"Commit 3 imports battle {origin.id}; the dice key changes there.",
        f"Commit 4 forks battle {imported.id}; the dice key changes there.",
    ]
