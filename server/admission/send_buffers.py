"""What waits in a node's memory for slow readers. Past its budget, those who have waited longest are cut off."""

import asyncio
import socket
from contextlib import suppress

from ...domain.base.limits import MIB
from ..base import metrics

EACH_MIB, ALL_MIB = 32, 256
UNSENT_IN_KERNEL = 128 * 1024


class SendBuffers:
    def __init__(self) -> None:
        self._waiting: dict[str | None, dict[asyncio.Transport, int]] = {}
        """Buffers only shrink unnoticed, so these are upper bounds, and are looked at again only past a limit."""
        self._sums: dict[str | None, int] = {}
        self._total = 0

    def note(self, address: str | None, transport: asyncio.Transport, coming: int = 0) -> None:
        """Call it after a write that the peer has not taken, or just before one of `coming` bytes."""
        waiting = self._waiting.setdefault(address, {})
        size = transport.get_write_buffer_size() + coming
        self._count(address, size - waiting.get(transport, 0))
        waiting[transport] = size
        if address and self._sums[address] > EACH_MIB * MIB:
            self._look_again(address, transport)
            while self._sums[address] > EACH_MIB * MIB * 3 // 4 and self._cut(address, transport):
                pass
        if self._total > ALL_MIB * MIB:
            self.prune(transport)
            while self._total > ALL_MIB * MIB * 3 // 4:
                if not self._cut(max(self._sums, key=self._sums.__getitem__), transport):
                    break

    def prune(self, spared: asyncio.Transport | None = None) -> None:
        for address in list(self._waiting):
            self._look_again(address, spared)
            if not self._waiting[address]:
                del self._waiting[address], self._sums[address]

    def _look_again(self, address: str | None, spared: asyncio.Transport | None) -> None:
        sizes = {
            one: size if one is spared else one.get_write_buffer_size()
            for one, size in self._waiting[address].items()
        }
        self._waiting[address] = {one: size for one, size in sizes.items() if size}
        self._count(address, sum(sizes.values()) - self._sums[address])

    def _cut(self, address: str | None, spared: asyncio.Transport) -> bool:
        if oldest := next((one for one in self._waiting[address] if one is not spared), None):
            self._count(address, -self._waiting[address].pop(oldest))
            oldest.abort()
            metrics.SLOW_READERS.inc()
        return bool(oldest)

    def _count(self, address: str | None, change: int) -> None:
        self._sums[address] = self._sums.get(address, 0) + change
        self._total += change


def keep_kernel_buffer_small(transport: asyncio.Transport) -> None:
    """Or megabytes for each connection would wait there, outside the budget."""
    with suppress(AttributeError, OSError):  # Windows has no such option.
        option = socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_IN_KERNEL
        transport.get_extra_info("socket").setsockopt(*option)
