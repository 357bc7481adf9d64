import sys
from contextlib import AsyncExitStack

import pytest

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]  # It needs prctl, prlimit and /proc.


@pytest.fixture
async def deploy(tmp_path):
    from faults.rig import deployed

    async with AsyncExitStack() as stack:
        yield lambda kind, **options: stack.enter_async_context(deployed(kind, tmp_path, **options))
