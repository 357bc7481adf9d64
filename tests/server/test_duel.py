"""Whole duels through the real command, real sockets and a real Redis."""

import asyncio

import pytest

from support.cli import serve, turnwright
from support.nodes import AP, D6


def next_move(view):
    (by,) = view["awaiting"]
    if by == "gm":
        return {"type": "proceed", "by": by}
    me, (foe,) = view["fighters"][by], set(view["fighters"]) - {by}
    if view["rules"] == "d6" and view["phase"] == "attacker":
        return {"type": "attack", "by": by, "kind": "direct", "targets": [foe], "text": "Луч!"}
    if view["rules"] == "d6":
        return {"type": "take" if "down" in me["conditions"] else "save", "by": by}
    if view["phase"] == "attacker":
        return (
            {"type": "attack", "by": by, "target": foe} if me["ap"] >= 4 else {"type": "end_turn", "by": by}
        )
    return {"type": "dodge" if me["ap"] >= 3 else "take", "by": by}


@pytest.mark.parametrize("setup", [AP, D6], ids=["ap", "d6"])
@pytest.mark.parametrize("stop", ["terminate", "kill"])
async def test_a_duel_replays_the_same_after_a_restart(nodes, tmp_path, setup, stop):
    async with serve("--port", 0, "--data", tmp_path) as server:
        battle = await (await nodes.reach(server.url)).create(setup, gm="manual")
        sockets = {
            seat: await battle.socket(seat) for seat in (*(f["id"] for f in setup["fighters"]), "gm", None)
        }
        views, frames = [sockets[None].welcome["view"]], []
        while views[-1]["phase"] != "ended":
            command = next_move(views[-1])
            await sockets[command["by"]].ws.send_json(
                {"type": "command", "id": f"c{len(views)}", "command": command}
            )
            seen = await asyncio.gather(*(socket.next("commit") for socket in sockets.values()))
            assert await sockets[command["by"]].next("ack", "reject") == {
                "type": "ack",
                "id": f"c{len(views)}",
                "seq": len(views) + 1,
            }
            assert all(frame == seen[0] for frame in seen)
            frames.append(seen[0])
            views.append(seen[0]["view"])
        assert views[-1]["winner"] in views[-1]["fighters"]
        getattr(server, stop)()
        assert await sockets[None].closed() == (1012 if stop == "terminate" else 1006)
        assert await server.wait() == (0 if stop == "terminate" else -9)

    async with serve(env={"TURNWRIGHT_PORT": "0", "TURNWRIGHT_DATA": str(tmp_path)}) as server:
        battle = battle.on(await nodes.reach(server.url))
        assert [await battle.get(f"?at={view['seq']}") for view in views] == views
        assert (await battle.commits("views=1"))[1:] == frames
        assert await battle.submit(command["by"], command, id=f"c{len(frames)}") == (200, {"seq": len(views)})
        export = tmp_path / "duel.jsonl"
        export.write_bytes(await battle.seat().export())
    verdict = await turnwright("verify", export, "--head", frames[-1]["hash"])
    assert (verdict.returncode, frames[-1]["hash"] in verdict.stdout) == (0, True)
