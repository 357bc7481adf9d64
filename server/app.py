"""The aiohttp application, from start to stop."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from .admission.callers import RequestFactory
from .api.middleware import count_answer, in_its_share, rates_by_address, refusals_as_json
from .api.openapi import ALL_ROUTES
from .api.pages import add_pages
from .api.requests import BODY_SECONDS, NODE
from .live.node import Node
from .settings import Settings
from .storage.connection import TIMEOUT_SECONDS
from .storage.store import Store

HEADER_SECONDS = 75
"""How long a connection may take over its next request's headers. A proxy keeps an idle one for about 60."""


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Malformed HTTP is answered with a 400, and needs no traceback in the operator's log."""
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


@asynccontextmanager
async def serving(
    redis_url: str, host: str, port: int, pages: Path, settings: Settings
) -> AsyncGenerator[str]:
    """Listen until the block ends, and yield the server's URL. `pages` is the browser app's folder."""
    store = await Store.open(redis_url, settings.wait_replicas, accept_loss=settings.accept_data_loss)
    async with aclosing(store):
        node = Node(store, settings)
        runner = await _runner(_application(node, pages), settings)
        async with node.running():
            try:
                await web.TCPSite(runner, host, port, backlog=1024).start()
                yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
            finally:
                await runner.cleanup()


async def _runner(app: web.Application, settings: Settings) -> web.AppRunner:
    runner = web.AppRunner(
        app,
        logger=log,
        access_log=None,
        shutdown_timeout=TIMEOUT_SECONDS,  # A command in flight has its answer by then.
        keepalive_timeout=HEADER_SECONDS,
        lingering_time=BODY_SECONDS,  # A browser reads a refusal only once it has sent its whole body.
        auto_decompress=False,  # Even a refused body would be unpacked, a thousand bytes for each one sent.
    )
    await runner.setup()
    assert runner.server
    runner.server.request_factory = RequestFactory(runner.server.request_factory, settings.trusted_proxies)
    return runner


def _application(node: Node, pages: Path) -> web.Application:
    app = web.Application(middlewares=[in_its_share, refusals_as_json])
    if node.settings.rate_limit:
        app.middlewares.append(rates_by_address)
    app[NODE] = node
    for routes in ALL_ROUTES:
        app.add_routes(routes.table)
    add_pages(app, pages)
    app.on_response_prepare.append(count_answer)
    app.on_shutdown.append(_dismiss_sockets)
    return app


async def _dismiss_sockets(app: web.Application) -> None:
    app[NODE].dismiss_sockets()
