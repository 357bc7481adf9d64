"""The `turnwright` command, with a watch on its event loop that SIGUSR1 starts and stops."""

import asyncio
import signal
import sys
import time
from contextlib import asynccontextmanager

from turnwright.clients.cli.main import main


class Watch:
    """A callback in every iteration of the loop. It reads CPU time, so a busy machine adds nothing."""

    def __init__(self):
        self._next, self._longest = None, 0

    def toggle(self):
        if self._next:
            self._next.cancel()
            self._next = None
            print(self._longest * 1000, flush=True)
        else:
            self._longest = 0
            self._tick(time.process_time())
            print("watching", flush=True)

    def _tick(self, before):
        now = time.process_time()
        self._longest = max(self._longest, now - before)
        self._next = asyncio.get_running_loop().call_soon(self._tick, now)


@asynccontextmanager
async def longest_hold(node, figures, name):
    """Put into `figures` the milliseconds of the longest iteration that `node` makes meanwhile."""
    node.child.send_signal(signal.SIGUSR1)
    await node.line()
    yield
    node.child.send_signal(signal.SIGUSR1)
    figures[name] = float(await node.line())


if __name__ == "__main__":
    watch = Watch()
    signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(watch.toggle))
    sys.exit(main())
