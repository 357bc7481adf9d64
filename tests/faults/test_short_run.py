"""Every fault once, on each topology that it suits."""

import pytest

from faults.campaign import campaign
from faults.catalogue import FAULTS


@pytest.mark.parametrize("kind", FAULTS)
async def test_the_promise_holds_through_every_fault(kind, tmp_path):
    outcome = await campaign(kind, FAULTS[kind], tmp_path, seed=1, commands=200)
    assert [str(violation) for violation in outcome.violations] == []
    assert outcome.ledger.acknowledged >= 200
