"""`turnwright serve` and `turnwright install-redis`."""

import asyncio
import gc
import logging
import os
import signal
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from ...domain.rulesets.registry import RULE_SETS
from ...server.app import serving
from ...server.base.logs import start_logging, without_secrets
from ...server.base.metrics import watch_lag
from ...server.local_redis.private_redis import private_redis
from ...server.local_redis.redis_install import find_redis
from ...server.settings import Settings
from ...server.storage.connection import RedisUnavailable

if sys.platform != "win32":
    import resource

log = logging.getLogger(__name__)

PAGES = Path(__file__).parents[1] / "web"
MOST_FILES = 1 << 20


def serve(arguments: Namespace) -> int:
    start_logging(arguments.log_format, arguments.log_level, (arguments.create_key, arguments.metrics_key))
    _allow_open_files()
    try:
        binary = None if arguments.redis_url else find_redis(install=arguments.install_redis)
        with asyncio.Runner(loop_factory=_fastest_loop) as runner:
            runner.run(_serve(arguments, binary))
    except RedisUnavailable as error:
        return _cannot_start(arguments, str(error))
    except (OSError, UnicodeError) as error:  # The second is for a name that no host could have.
        number = getattr(error, "errno", None) or 0
        why = os.strerror(number) if number > 0 else error
        return _cannot_start(
            arguments, f"Cannot listen on {arguments.host}:{arguments.port}: {why}. Try --port or --host."
        )
    return 0


def _fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # It has no build for Windows.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _cannot_start(arguments: Namespace, why: str) -> int:
    if arguments.log_format == "json":
        log.error("%s", why)
    else:
        print(without_secrets(why), file=sys.stderr)
    return 1


def _calm_collector() -> None:
    """By default, the search for cycles takes a fifth of a busy node's time, mostly to look at live sockets.

    A full pass stops a node of 10,000 sockets for a third of a second, and play leaves it next to nothing to find.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 2, 200)


def _allow_open_files() -> None:
    """Each socket is a file, and the usual soft limit is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and refuses anything above a ceiling that it does not report.
        wanted = MOST_FILES if hard == resource.RLIM_INFINITY else hard
        while wanted > soft != resource.RLIM_INFINITY:
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            wanted = wanted * 7 // 8


async def _serve(arguments: Namespace, binary: Path | None) -> None:
    async with AsyncExitStack() as stack:
        redis_url = arguments.redis_url
        if binary:
            redis_url = await stack.enter_async_context(
                private_redis(binary, arguments.data, arguments.max_memory)
            )
            log.info("Battles are kept in %s", arguments.data)
        elif arguments.max_memory:
            log.warning("--max-memory is for the private Redis. Set maxmemory in your own")
        stopped = asyncio.Event()
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stopped.set)
        settings = Settings(
            rate_limit=not arguments.no_rate_limit,
            trusted_proxies=arguments.trusted_proxies or (),
            most_sockets=arguments.max_sockets,
            create_key=arguments.create_key,
            metrics_key=arguments.metrics_key,
            wait_replicas=arguments.wait_replicas,
            accept_data_loss=arguments.accept_data_loss,
            data=arguments.data if binary else None,
            redis_disk=arguments.redis_disk,
            idle_seconds=arguments.idle_seconds,
            public_url=arguments.public_url,
            allow_private_notices=arguments.allow_private_notices,
        )
        log.info(
            "Rule sets: %s", ", ".join(RULE_SETS)
        )  # Any that is unfit is told of now, not in mid-request.
        url = await stack.enter_async_context(
            serving(redis_url, arguments.host, arguments.port, PAGES, settings)
        )
        stack.callback(asyncio.create_task(watch_lag()).cancel)
        _calm_collector()
        log.info("Listening", extra={"url": url})
        print(url, flush=True)
        await stopped.wait()
        log.info("Stopping")


def install_redis(arguments: Namespace) -> int:
    try:
        print(find_redis(install=True))
    except RedisUnavailable as error:
        print(error, file=sys.stderr)
        return 1
    return 0
