"""How often one address or one seat may act, on one node."""

import time
from typing import Literal

from . import refusals

Activity = Literal["create", "command", "chat", "preview", "heavy"]

PER_MINUTE: dict[Activity, int] = {"create": 300, "command": 3000, "chat": 30, "preview": 600, "heavy": 30}


class RateLimits:
    """Each caller has a bucket that holds a minute's allowance and refills evenly."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._full_at: dict[tuple[Activity, object], float] = {}

    def spend(self, activity: Activity, caller: object) -> None:
        if self._enabled:
            now = time.monotonic()
            full_at = max(self._full_at.get((activity, caller), now), now) + 60 / PER_MINUTE[activity]
            if full_at > now + 60:
                raise refusals.RATE_LIMITED(count=PER_MINUTE[activity])
            self._full_at[activity, caller] = full_at

    def prune(self) -> None:
        now = time.monotonic()
        self._full_at = {bucket: at for bucket, at in self._full_at.items() if at > now}
