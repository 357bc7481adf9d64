"""The long run: `make faults`."""

import argparse
import asyncio
import itertools
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from .campaign import campaign
from .catalogue import FAULTS


def plan(count):
    """`count` faults, by topology. Every fault comes once on each of its topologies before any comes twice."""
    rounds = itertools.zip_longest(*([(kind, fault) for fault in faults] for kind, faults in FAULTS.items()))
    every = [pair for pairs in rounds for pair in pairs if pair]
    planned = {}
    for kind, fault in itertools.islice(itertools.cycle(every), count):
        planned.setdefault(kind, []).append(fault)
    return planned


async def run(arguments, folder, struck):
    """The outcome on each topology. Each takes a share of the commands that matches its share of the faults."""
    outcomes = {}
    for kind, faults in plan(arguments.faults).items():

        def report(fault, kind=kind):
            struck[fault.__name__, kind] += 1
            print(f"{struck.total()}/{arguments.faults} {kind.__name__}: {fault.__name__}", file=sys.stderr)

        commands = -(-arguments.commands * len(faults) // arguments.faults)
        outcomes[kind] = await campaign(
            kind, faults, folder / kind.__name__, seed=arguments.seed, commands=commands, report=report
        )
    return outcomes


def table(struck, outcomes):
    rows = {name: [struck[name, kind] for kind in outcomes] for name in sorted({name for name, _ in struck})}
    rows["faults"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    ledgers = [outcome.ledger for outcome in outcomes.values()]
    rows["commands acknowledged"] = [ledger.acknowledged for ledger in ledgers]
    rows["commands refused as stale"] = [sum(bool(one.refusals) for one in ledger.sent) for ledger in ledgers]
    rows["retries"] = [ledger.retries for ledger in ledgers]
    rows["commits seen by clients"] = [sum(len(one.sights) for one in ledger.seen) for ledger in ledgers]
    rows["violations"] = [len(outcome.violations) for outcome in outcomes.values()]
    yield " " * 30 + "".join(f"{name:>11}" for name in [*(kind.__name__ for kind in outcomes), "all"])
    for name, counts in rows.items():
        yield f"{name.replace('_', ' '):30}" + "".join(f"{count:>11,}" for count in [*counts, sum(counts)])


def _positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main():
    parser = argparse.ArgumentParser(prog="make faults", description="Inject faults, and check the promise.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=_positive, default=4 * sum(map(len, FAULTS.values())))
    parser.add_argument("--commands", type=_positive, default=100_000, help="at least, acknowledged")
    arguments = parser.parse_args()
    folder, struck, began = Path(tempfile.mkdtemp(prefix="turnwright-faults-")), Counter(), time.monotonic()
    try:
        outcomes = asyncio.run(run(arguments, folder, struck))
    except Exception:
        traceback.print_exc()
        return f"FAILED: the run could not go on. Logs and data are in {folder}"
    print(*table(struck, outcomes), sep="\n")
    violations = [violation for outcome in outcomes.values() for violation in outcome.violations]
    if violations:
        print(*violations[:20], sep="\n")
        return f"FAILED: {len(violations)} violations. Logs and data are in {folder}"
    shutil.rmtree(folder)
    print(f"Nothing lost, doubled or reordered (seed {arguments.seed}, {time.monotonic() - began:.0f} s).")
    return 0


if __name__ == "__main__":
    sys.exit(main())
