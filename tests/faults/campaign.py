"""A run: faults one after another on one deployment, while a crowd plays."""

from dataclasses import dataclass

from .checker import Violation
from .crowd import Crowd
from .ledger import Ledger
from .rig import deployed


@dataclass
class Outcome:
    ledger: Ledger
    violations: list[Violation]


async def campaign(kind, faults, folder, *, seed, commands=0, report=lambda fault: None):
    """Inject `faults` in a seeded order, spread over at least `commands` acknowledged commands."""
    async with deployed(kind, folder, seed=seed) as rig:
        async with Crowd(rig) as crowd:
            await crowd.plays_on()
            for done, fault in enumerate(rig.rng.sample(faults, len(faults)), start=1):
                crowd.quota = -(-commands * done // len(faults))
                try:
                    await fault(rig)
                    await crowd.plays_on()
                    await crowd.fill_quota()
                except Exception as error:
                    error.add_note(f"At fault {done}, {fault.__name__}, on {kind.__name__} with seed {seed}")
                    raise
                report(fault)
            await crowd.leave()
        return Outcome(rig.ledger, await rig.violations())
