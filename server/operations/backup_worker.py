"""The process that makes and scrubs daily backups, since that holds whole battles in memory, and a core."""

import asyncio
import logging
import sys
from contextlib import aclosing
from pathlib import Path

from ...domain.base.phrase import Refusal
from ...domain.base.value import Value
from ..base.logs import start_logging
from ..base.workers import take_job
from ..storage.connection import RedisUnavailable
from ..storage.store import Store
from .daily_backups import DailyBackups


class BackupJob(Value):
    redis_url: str
    data: str
    scrub: set[str]
    """With no battles to scrub, today's backup is made."""


def main() -> int:
    job = take_job(BackupJob)
    start_logging("json", "info", ())
    try:
        return 0 if asyncio.run(_work(job)) else 1
    except (Refusal, RedisUnavailable, OSError) as error:
        logging.getLogger(__name__).warning("Work on the daily backups is put off: %s", error)
        return 1


async def _work(job: BackupJob) -> bool:
    """Whether there is no use in trying again."""
    async with aclosing(await Store.open(job.redis_url, to_keep=False)) as store:
        backups = DailyBackups(store, Path(job.data))
        if job.scrub:
            return "no room" not in await backups.scrub(job.scrub)
        await backups.make_if_due()
        return True


if __name__ == "__main__":
    sys.exit(main())
