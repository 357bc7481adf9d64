"""The toy duel on pyeventsourcing and SQLite. Prints events replayed a second. Usage: aggregate.py EVENTS SECONDS"""

import sys
import tempfile
import time
from random import randint

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from bench.plan import lasting


class Duel(Aggregate):
    def __init__(self):
        self.hp, self.turn, self.dice = [1000, 1000], 0, (0, 0)

    @event("Rolled")
    def roll(self, d1, d2):
        self.dice = (d1, d2)

    @event("Damaged")
    def damage(self, target, amount):
        self.hp[target] -= amount

    @event("TurnPassed")
    def pass_turn(self, to):
        self.turn = to


def rate(folder, events, seconds):
    app = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/events.db"}
    )
    duel = Duel()
    while duel.version < events:
        duel.roll(randint(1, 6), randint(1, 6))
        duel.damage(1 - duel.turn, sum(duel.dice))
        duel.pass_turn(1 - duel.turn)
    app.save(duel)
    assert app.repository.get(duel.id) == duel
    start = time.monotonic()
    replayed = sum(app.repository.get(duel.id).version for _ in lasting(seconds))
    return replayed / (time.monotonic() - start)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="turnwright-bench-") as folder:
        figure = rate(folder, int(sys.argv[1]), float(sys.argv[2]))
    print(figure)
