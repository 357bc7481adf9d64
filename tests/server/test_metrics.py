import asyncio
import time

from prometheus_client import REGISTRY
from prometheus_client.parser import text_string_to_metric_families

from support.nodes import eventually
from turnwright.server.base import metrics


async def scrape(node, **headers):
    async with node.session.get(f"{node.url}/metrics", headers=headers) as response:
        assert response.status == 200
        families = text_string_to_metric_families(await response.text())
    return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}


async def test_gauges_follow_battles_and_sockets(node):
    battle, _ = await node.create(), await node.create()
    sockets = [await battle.socket() for _ in range(3)]
    seen = await scrape(node)
    assert (seen["turnwright_battles",], seen["turnwright_sockets",]) == (2, 3)
    assert battle.id not in str(seen)

    async def one_has_left():
        return (await scrape(node))["turnwright_sockets",] == 2

    await sockets[0].ws.close()
    await eventually(one_has_left)


async def test_a_key_guards_the_metrics(nodes):
    node = await nodes.start(metrics_key="sesame")
    for token in (None, "sesam", "сезам"):
        status, body = await node.call("GET", "/metrics", token)
        assert (status, body["code"]) == (401, "bad_token")
    assert (await scrape(node, Authorization="Bearer sesame"))["turnwright_battles",] == 0


async def test_a_stalled_loop_shows_as_lag(monkeypatch):
    def lag():
        return REGISTRY.get_sample_value("turnwright_loop_lag_seconds_sum")

    async def has_shown():
        return lag() - before >= 0.04

    monkeypatch.setattr(metrics, "LAG_PROBE_SECONDS", 0.01)
    before, watching = lag(), asyncio.create_task(metrics.watch_lag())
    await asyncio.sleep(0)
    time.sleep(0.06)  # noqa: ASYNC251 - this is the stall
    await eventually(has_shown)
    watching.cancel()
