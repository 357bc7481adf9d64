"""What the process counts, for Prometheus."""

from prometheus_client import Counter, Histogram

COMMANDS = Counter("turnwright_commands", "Commands, by what became of them", ["outcome"])
CONFLICTS = Counter("turnwright_conflicts", "Commands decided again, because the cached battle was stale")
LOADS = Counter("turnwright_battle_loads", "Battles read from Redis into memory")
REDIS_FAILURES = Counter("turnwright_redis_failures", "Calls that Redis refused or did not answer")
REDIS_SECONDS = Histogram(
    "turnwright_redis_seconds",
    "Round trips to Redis, each with a batch of calls",
    buckets=(0.0005, 0.002, 0.01, 0.05, 0.25, 1),
)
