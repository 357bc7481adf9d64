"""How many costly jobs of one kind a node takes on at once."""

from collections import Counter
from collections.abc import Generator
from contextlib import contextmanager

from ...domain.words import Reason
from ..node import Node

BUSY = Reason(
    "rate_limited",
    "The server is busy with {most} other requests of this kind. Try again in a few seconds",
    "Сервер занят такими же запросами (предел — {most}). Повторите через несколько секунд",
)


class Gate:
    """It refuses rather than queues: whoever waited would hold a connection and a body meanwhile."""

    def __init__(self, most: int) -> None:
        self._most, self._inside = most, Counter[Node]()

    @contextmanager
    def passed(self, node: Node) -> Generator[None]:
        if self._inside[node] >= self._most:
            raise BUSY(most=self._most)
        self._inside[node] += 1
        try:
            yield
        finally:
            self._inside -= Counter([node])  # This drops a count of zero, and the node with it.
