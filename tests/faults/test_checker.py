"""The checker must catch what is planted in the record of a real run."""

import asyncio
import copy
from dataclasses import replace

import pytest

from faults.checker import check
from faults.crowd import Crowd
from faults.rig import deployed
from faults.stores import Single
from support.forgery import with_parts
from turnwright.domain.engine.codec import read_command
from turnwright.domain.log.draft import draft_commit
from turnwright.domain.log.verify import verify


class Recording:
    """A ledger and its logs, with the first battle, a d6 duel, at hand."""

    def __init__(self, ledger, logs):
        self.ledger, self.logs = ledger, logs
        battle = ledger.battles[0]
        self.log = logs[battle]
        self.seen = next(one for one in ledger.seen if one.battle == battle)
        self.accepted = {one.acks[0]: one for one in ledger.sent if one.battle == battle and one.acks}

    def found(self):
        return {(violation.kind, violation.seq) for violation in check(self.ledger, self.logs)}

    def append(self, seat, id, command):
        """Add a commit as a faulty server would: legal, sealed and chained. Returns its seq."""
        history = verify(line.decode() for line in self.log.values())
        command = read_command(history.rules, command)
        draft = draft_commit(history, command, seat, id, history.commits[-1].at, b"a post rolls no dice", b"")
        self.log[draft.commit.seq] = with_parts(*draft.stored)
        return draft.commit.seq

    def a_post(self):
        return next(one for one in self.accepted.values() if one.command["type"] == "post")


async def record(folder):
    async with deployed(Single, folder, nodes=1) as rig:
        async with Crowd(rig) as crowd:
            await crowd.tables[0].followers[-1].reach(30)
            await crowd.leave()
        table = crowd.tables[0]
        for _ in range(4):
            seq = await table.battle.deliver(
                table.battle.draft({"type": "post", "by": "ami", "text": "Well?"})
            )
        for follower in table.followers:
            await follower.reach(seq)
        assert await rig.violations() == []
        return Recording(rig.ledger, await rig.logs())


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    return asyncio.run(record(tmp_path_factory.mktemp("recorded")))


@pytest.fixture
def run(recorded):
    return copy.deepcopy(recorded)


def test_a_loss_at_the_end_is_caught_though_the_log_is_sound(run):
    seq, _ = run.log.popitem()
    assert run.found() == {("lost", seq), ("seen but not stored", seq)}


def test_a_loss_in_the_middle_is_caught(run):
    del run.log[3]
    assert run.found() >= {("lost", 3), ("unsound", None)}


def test_a_duplicate_is_caught(run):
    post = run.a_post()
    seq = run.append(post.seat, post.id, post.command)
    assert run.found() == {("doubled", seq), ("unsound", None)}


def test_a_reordered_log_is_caught_though_its_chain_is_sound(run):
    first, second = (replace(run.a_post(), id=id) for id in ("first", "second"))
    seqs = [run.append(one.seat, one.id, one.command) for one in (second, first)]
    first.answers, second.answers = seqs[:1], seqs[1:]
    run.ledger.sent += [first, second]
    assert run.found() == {("misnumbered", seq) for seq in seqs}


def test_swapped_entries_are_caught(run):
    run.log[3], run.log[4] = run.log[4], run.log[3]
    assert run.found() >= {("reordered", 3), ("reordered", 4), ("unsound", None)}


@pytest.mark.parametrize(
    ("order", "caught"),
    [([1, 3, 2, 4], {2, 3, 4}), ([1, 2, 4], {4}), ([1, 2, 2, 3], {2})],
    ids=["swap", "gap", "repeat"],
)
def test_a_feed_out_of_order_is_caught(run, order, caught):
    run.seen.sights = [run.seen.sights[seq - 1] for seq in order]
    assert run.found() == {("out of order", seq) for seq in caught}


@pytest.mark.parametrize("field", ["hash", "events"])
def test_a_client_that_saw_another_commit_is_caught(run, field):
    sights = run.seen.sights
    sights[2] = sights[2]._replace(**{field: getattr(sights[3], field)})
    assert run.found() == {("seen but not stored", 3)}


def test_a_client_that_saw_another_view_is_caught(run):
    sights = run.seen.sights
    sights[-1] = sights[-1]._replace(view=sights[-2].view)
    assert run.found() == {("views differ", sights[-1].seq)}


def test_a_refused_command_in_the_log_is_caught(run):
    run.accepted[2].answers = ["unavailable", "stale"]
    assert run.found() == {("refused but stored", 2)}


def test_an_unanswered_command_may_be_in_the_log_or_not(run):
    run.accepted[2].answers = ["unavailable"]
    run.ledger.sent.append(absent := replace(run.accepted[2], id="absent", answers=["unavailable"]))
    assert run.found() == set()
    absent.answers.append("unknown_battle")
    assert run.found() == {("wrongly refused", None)}


def test_a_command_that_nobody_sent_is_caught(run):
    post = run.a_post()
    seq = run.append(post.seat, "forged", post.command)
    assert run.found() == {("invented", seq)}


def test_a_second_answer_to_a_prompt_is_caught(run):
    first, second = sorted(seq for seq, one in run.accepted.items() if one.prompt)[:2]
    run.accepted[second].prompt = run.accepted[first].prompt
    assert run.found() == {("answered twice", second)}
