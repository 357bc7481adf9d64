"""What the server owes a battle waits after an undo, and is not misled by the system's clock."""

import time

import pytest

from support.nodes import eventually
from turnwright.domain.log.verify import verify
from turnwright.server.base import clock

YEAR = 365 * 86_400_000
TAKE = [{"command": {"type": "save"}}]
BOT = [{"id": "ami"}, {"id": "beryl", "bot": True}]


async def seats(battle):
    return [commit["seat"] for commit in await battle.commits()]


async def idle(battle):
    """Returns once the scheduler has gone round, which it shows by playing a bot in another battle."""
    for _ in range(2):
        other = await battle.node.create(fighters=[{"id": "bot", "bot": True}, {"id": "ami"}])
        await other.view_when(lambda view: view["seq"] > 1)


@pytest.fixture(params=["@orders", "@bot"])
async def undone(request, node):
    """Ami's attack was answered at once, and the GM has gone back to before the answer."""
    battle = await node.create(gm="manual", **({"fighters": BOT} if request.param == "@bot" else {}))
    await battle.seat("beryl").set_orders("beryl", TAKE)
    await battle.play("ami", "attack", kind="direct", targets=["beryl"])
    await battle.view_when(lambda view: view["seq"] == 3)
    await battle.play("gm", "undo", keep_table=True)
    battle.answerer = request.param
    return battle


async def test_after_an_undo_nothing_rolls_again_so_the_attack_can_be_undone_too(nodes, undone):
    await undone.play("ami", "post", text="Пост — не ход")
    await idle(undone.on(await nodes.start()))
    view = await undone.get()
    assert (view["seq"], view["on_hold"]) == (5, True)
    await undone.play("gm", "undo", to=1)
    view = await undone.get()
    assert (view["awaiting"], "on_hold" in view) == (["ami"], False)
    await undone.play("ami", "attack", kind="direct", targets=["beryl"])
    await undone.view_when(lambda view: view["seq"] == 8)
    assert (await seats(undone))[-1] == undone.answerer


async def test_the_gm_is_offered_to_go_on(undone):
    offer = (await undone.get("/offers", "gm"))["offers"][0]
    assert offer["command"] == {"type": "resume", "by": "gm"}
    assert (await undone.submit("gm", offer["command"]))[0] == 200
    assert "on_hold" not in await undone.view_when(lambda view: view["seq"] == 6)
    assert (await seats(undone))[-1] == undone.answerer
    assert verify((await undone.seat().export()).decode().splitlines()).seq == 6


async def test_when_time_runs_out_the_held_answer_is_played_rather_than_the_default(undone):
    await undone.play("gm", "set_deadlines", deadlines={"defender": 1})
    await undone.view_when(lambda view: view["seq"] == 6)
    assert (await seats(undone))[-1] == undone.answerer


class Machine:
    """The system's clock can be set, and time can be made to pass."""

    def __init__(self, set_clock):
        self.error = self.passed = 0
        self._set_clock = set_clock
        self.boot()

    def boot(self):
        self._set_clock(self._system, self._uptime)

    def set_for_good(self, error):
        self.error = error
        clock.now()
        self.passed += clock.PROBATION

    def _system(self):
        return time.time_ns() // 10**6 + self.passed + self.error

    def _uptime(self):
        return time.monotonic_ns() // 10**6 + self.passed


@pytest.fixture
def machine(set_clock):
    return Machine(set_clock)


async def test_a_clock_that_is_briefly_a_year_ahead_changes_nothing(machine, node, caplog):
    timed, botted = await node.create(deadlines={"attacker": "3d"}), await node.create(fighters=BOT)
    began = clock.now()
    machine.error = YEAR
    await botted.play("ami", "post", text="Из будущего?")
    await idle(timed)
    machine.error = 0
    await botted.play("ami", "end_turn")
    await botted.view_when(lambda view: view["seq"] > 3)
    assert await seats(timed) == ["gm"]
    assert all(commit["at"] < began + YEAR // 2 for commit in await botted.commits())
    assert "The system clock has jumped by +31536000 s" in caplog.text


async def test_a_jump_that_lasts_is_followed_and_a_deadline_that_it_passed_over_starts_afresh(machine, node):
    timed = await node.create(deadlines={"attacker": "3d"})
    due = (await timed.get())["deadline"]["due"]
    machine.set_for_good(YEAR)
    view = await timed.view_when(lambda view: view["seq"] > 1)
    await idle(timed)
    assert (await seats(timed), view["awaiting"]) == (["gm", "@watchdog"], ["ami"])
    assert view["deadline"]["due"] > due + YEAR

    machine.set_for_good(0)
    view = await timed.view_when(lambda view: view["seq"] > 2)
    assert due < view["deadline"]["due"] < due + YEAR // 2
    assert verify((await timed.seat().export()).decode().splitlines()).seq == 3


async def test_battles_that_were_dated_in_the_future_recover_after_a_restart(machine, nodes, store):
    machine.error = YEAR
    machine.boot()
    wrong = await nodes.start(bot_pause=3_600_000)
    timed, botted = await wrong.create(deadlines={"attacker": "3d"}), await wrong.create(fighters=BOT)
    await botted.play("ami", "end_turn")
    await wrong.stop()
    machine.error = 0
    machine.boot()
    node = await nodes.start()
    timed, botted = timed.on(node), botted.on(node)
    await botted.view_when(lambda view: view["seq"] > 2)

    async def is_rebooked():
        booked = await store.zrangebyscore("tw:agenda", clock.CLOCK.trusted_from, clock.CLOCK.trusted_from)
        return any(member.startswith(timed.id.encode()) for member in booked)

    await eventually(is_rebooked)
    assert await seats(timed) == ["gm"]
    machine.passed += clock.PROBATION
    view = await timed.view_when(lambda view: view["seq"] > 1)
    assert view["deadline"]["due"] <= clock.now() + 3 * 86_400_000
