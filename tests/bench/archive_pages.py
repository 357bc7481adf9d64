"""How long a page of the archive takes as public battles pile up: `python tests/bench/archive_pages.py`."""

import asyncio
import statistics
import tempfile
import time
from contextlib import aclosing
from pathlib import Path

from turnwright.domain.history import History
from turnwright.projections.listing import Search
from turnwright.server.directory import Directory
from turnwright.server.private_redis import private_redis
from turnwright.server.redis_install import find_redis
from turnwright.server.store import Basis, Store

SEARCHES = {
    "everything": Search(),
    "rules and state": Search(rules="d6", state="live"),
    "a common word": Search(("duel",)),
    "two words and a state": Search(("duel", "kaya"), state="live"),
    "two common words that never meet": Search(("kaya", "oren")),
}


async def add(store, directory, n):
    fighters = [{"id": "a", "name": ("Kaya", "Oren")[n % 2]}, {"id": "b", "name": "Beryl"}]
    setup = {"rules": "d6", "title": f"Duel {n}", "visibility": "public", "fighters": fighters}
    history, create = History.for_setup(setup)
    draft = history.draft(create, "gm", "id", n, b"key")
    await directory.note(f"b{n}", draft)
    await store.append(f"b{n}", "gm", "id", Basis(0, "", 0), draft.line, {})


async def milliseconds(directory, search):
    start = time.perf_counter()
    await directory.page(search, 0, 20)
    return (time.perf_counter() - start) * 1000


async def main(folder):
    async with private_redis(find_redis(), folder) as url, aclosing(Store(url)) as store:
        await store.redis.config_set("appendfsync", "no")  # Only to fill it sooner.
        directory = Directory(store)
        for first, last in ((0, 1000), (1000, 10_000)):
            for n in range(first, last):
                await add(store, directory, n)
            for name, search in SEARCHES.items():
                median = statistics.median([await milliseconds(directory, search) for _ in range(31)])
                print(f"{last:>6} battles, {name}: {median:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
