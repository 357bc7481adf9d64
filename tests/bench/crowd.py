"""Thousands of spectators of one battle on one node, and what they do to its other battles."""

import asyncio
import json
import random
import resource
import sys
import time
from statistics import median

from . import spectators
from .duels import DUELS
from .figures import Figures, note, percentile
from .party import HELLOS, connected, in_batches
from .processes import CpuMeter, durable_redis, launch, serving

PAUSE = 1
"""Seconds between the moves of the crowd's battle, and at most between those of any other."""
SPARE_FILES = 500


async def latency(node, duels, seconds):
    """Moves at random moments, which a stall cannot put off as it would in a closed loop."""

    async def play(duel):
        times, end = [], time.monotonic() + seconds
        while (pause := random.uniform(0, min(PAUSE, seconds))) < end - time.monotonic() or not times:
            await asyncio.sleep(pause)
            times.append((await duel.play()).commit)
        return times

    cpu, start = CpuMeter(node), time.monotonic()
    times = [ms for some in await asyncio.gather(*map(play, duels)) for ms in some]
    busy = cpu.us() / 1e4 / (time.monotonic() - start)
    return {
        "p50, ms": median(times),
        "p99, ms": percentile(times, 99),
        "slowest, ms": max(times),
        "node's CPU, %": busy,
    }


async def perform(stage, crowd, until, seconds):
    """Move the crowd's battle until a task is done. Returns the milliseconds to each last delivery."""
    times = []
    while not (times and until.done()):
        start = time.monotonic()
        await stage.play()
        times.append((float(await crowd.line()) - start) * 1000)
        await asyncio.wait([until], timeout=max(0, start + min(PAUSE, seconds) - time.monotonic()))
    return times


async def measure(plan, size, kind, deliveries, others):
    async with durable_redis() as redis, serving(redis) as node, connected() as clients:
        duels = await in_batches(plan.scaled(100), lambda _: clients.open([node], DUELS["d6"]))
        stage = await clients.open([node], DUELS["d6"])
        if not others.rows:
            for _ in range(plan.runs):
                others.add("no crowd", await latency(node, duels, plan.seconds))
        before = node.rss_kib()
        arguments = [f"{node.url}{stage.path}/ws", size, json.dumps(HELLOS[kind])]
        async with launch(sys.executable, "-m", spectators.__name__, *arguments) as crowd:
            start = float(await crowd.line())
            deliveries.add(kind, {"all join, s": float(await crowd.line()) - start})
            await asyncio.sleep(plan.seconds / 2)  # The count of viewers is still going round.
            for _ in range(plan.runs):
                others.add(f"{kind} crowd, still", await latency(node, duels, plan.seconds))
                playing = asyncio.create_task(latency(node, duels, plan.seconds))
                times = await perform(stage, crowd, playing, plan.seconds)
                others.add(f"{kind} crowd, moving", await playing)
                deliveries.add(kind, {"to the last delivery, ms": median(times)})
            after = node.rss_kib()
            deliveries.add(kind, {"node, MiB": after / 1024, "KiB a spectator": (after - before) / size})


async def run(plan):
    size, (most_files, _) = plan.scaled(10_000), resource.getrlimit(resource.RLIMIT_NOFILE)
    if most_files < size + SPARE_FILES:
        sys.exit(f"The crowd needs {size + SPARE_FILES} open files, and `ulimit -Hn` allows {most_files}.")
    deliveries, others = Figures(), Figures()
    try:
        for kind in HELLOS:
            await measure(plan, size, kind, deliveries, others)
    finally:  # A crowd that overwhelms the node does not void the one before.
        deliveries.show(f"{size:,} spectators")
        others.show(f"a move in {plan.scaled(100)} other duels")
    note(
        "A browser crowd asks for offers, narration and chat, and a plain one for none. A moving crowd's battle "
        "makes a move a second, and each other duel about two, timed until both its players have the commit. "
        "Joining and memory are measured once."
    )
