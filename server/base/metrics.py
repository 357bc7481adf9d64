"""What the process counts, for Prometheus."""

import asyncio
import time

from prometheus_client import Counter, Gauge, Histogram

LAG_PROBE_SECONDS = 0.25

COMMANDS = Counter("turnwright_commands", "Commands, by what became of them", ["outcome"])
CONFLICTS = Counter("turnwright_conflicts", "Commands decided again, because the cached battle was stale")
LOADS = Counter("turnwright_battle_loads", "Battles read from Redis into memory")
REDIS_FAILURES = Counter("turnwright_redis_failures", "Calls that Redis refused or did not answer")
REDIS_SECONDS = Histogram(
    "turnwright_redis_seconds",
    "Round trips to Redis, each with a batch of calls",
    buckets=(0.0005, 0.002, 0.01, 0.05, 0.25, 1),
)
HTTP_ANSWERS = Counter("turnwright_http_answers", "HTTP answers, by the class of their status", ["status"])
SLOW_READERS = Counter("turnwright_slow_readers", "Connections cut off because too much waited for them")
SOCKETS = Gauge("turnwright_sockets", "Websockets that follow a battle")
BATTLES = Gauge("turnwright_battles", "Battles in memory")
FREE_BYTES = Gauge(
    "turnwright_storage_free_bytes", "What may be stored before new battles are refused", ["resource"]
)
REFUSING = Gauge(
    "turnwright_storage_refusing", "Whether such writes are refused for want of room", ["writes"]
)
LAST_BACKUP = Gauge(
    "turnwright_daily_backup_timestamp_seconds", "When the newest daily backup was made, or 0"
)
LOOP_LAG = Histogram(
    "turnwright_loop_lag_seconds",
    "How late the event loop woke a sleeper",
    buckets=(0.005, 0.025, 0.1, 0.5, 2),
)


async def watch_lag() -> None:
    """A histogram, because a gauge would miss every stall between two scrapes."""
    while True:
        due = time.monotonic() + LAG_PROBE_SECONDS
        await asyncio.sleep(LAG_PROBE_SECONDS)
        LOOP_LAG.observe(max(time.monotonic() - due, 0))
