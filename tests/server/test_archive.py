import asyncio
import itertools
import json

import msgspec
import pytest
from compatibility import keyspace
from compatibility.stored import releases

from support.chain import Chain
from support.nodes import AP, D6, eventually
from turnwright.domain.base.phrase import Refusal
from turnwright.domain.engine.codec import read_command
from turnwright.domain.log.draft import draft_commit
from turnwright.projections.search import Search
from turnwright.server.archive import archive
from turnwright.server.archive.archive import MARKS, Archive
from turnwright.server.archive.index import INDEX, POSITIONS, Index
from turnwright.server.archive.summaries import StoredSummary
from turnwright.server.archive.upgrade import Upgrade
from turnwright.server.base import clock, refusals
from turnwright.server.battles.room import Room
from turnwright.server.storage.store import Expected, Store, Write


@pytest.fixture(autouse=True)
def no_two_moments_alike(set_clock):
    """Activity is ordered by the millisecond."""
    set_clock(itertools.count(clock.now()).__next__)


@pytest.fixture
async def full(store):
    yield lambda: store.config_set("maxmemory", 1)
    await store.config_set("maxmemory", 0)


async def page(node, **query):
    status, body = await node.call("GET", "/api/battles", params=query)
    assert status == 200, body
    return body


async def titles(node, **query):
    return [battle["view"]["title"] for battle in (await page(node, **query))["battles"]]


async def public(node, title, setup=D6, **changes):
    return await node.create(setup, title=title, visibility="public", **changes)


@pytest.fixture
async def writer(redis_url):
    store = await Store.open(redis_url)
    yield Writer(store)
    await store.aclose()


class Writer:
    """A node that can stop between a hint and its commit."""

    def __init__(self, store):
        self.store, self.archive = store, Archive(store)
        self.chain = Chain(D6 | {"title": "Duel", "visibility": "public"})

    async def open(self):
        (first,) = self.chain.history.commits
        await self.store.append("duel", "gm", first.id, Expected(0, "", 0), Write(self.chain.log[0]))
        await self.archive.restore("duel", self.chain.history)

    async def hint(self, type, **fields):
        history = self.chain.history
        command = read_command(history.rules, {"by": "gm", "type": type, **fields})
        draft = draft_commit(history, command, "gm", type, self.chain.now, self.chain.key, b"")
        await self.archive.note("duel", draft)
        return draft

    async def append(self, draft):
        commit = draft.commit
        expected = Expected(commit.seq - 1, commit.prev, 0)
        assert await self.store.append("duel", "gm", commit.id, expected, Write(draft.stored)) == (
            "stored",
            commit.seq,
        )


async def test_the_latest_activity_comes_first_with_its_summary_on_any_node(nodes):
    near, far = await nodes.start(), await nodes.start()
    old, _ = await public(near, "Old"), await public(near, "New")
    assert await titles(far) == ["New", "Old"]
    await old.play("ami", "end_turn")
    listed = (await page(far))["battles"][0]
    assert (listed["id"], listed["at"]) == (old.id, (await old.commits())[-1]["at"])
    summary, view = listed["view"], await old.get()
    assert summary.pop("more_fighters") == 0
    assert list(summary["fighters"]) == ["ami", "beryl"]
    for id, fighter in summary.pop("fighters").items():
        assert fighter.items() <= view["fighters"][id].items()
    assert summary.items() <= view.items()
    assert (summary["seq"], summary["awaiting"]) == (2, ["beryl"])


async def test_the_largest_battle_takes_little_room(node, store):
    def name(n):
        return " ".join(chr(0x20000 + 50 * n + i) * 4 for i in range(40))

    fighters = [{"id": name(n)[:64], "name": name(n), "team": name(n + 50)} for n in range(50)]
    battle = await public(node, "\U00020000" * 300, fighters=fighters[:49], lobby=True)
    for n in range(100, 150):
        applicant = {"id": f"f{n}", "name": name(n)}
        status, body = await battle.submit("invite", {"type": "apply", "by": f"f{n}", "fighter": applicant})
        assert status == 200, body
    await battle.play("gm", "enter", fighter=fighters[49])
    (listed,) = (await page(node, q=name(0)))["battles"]
    assert len(listed["view"]["fighters"]) + listed["view"]["more_fighters"] == 50
    assert len(json.dumps(listed, ensure_ascii=False).encode()) < 8000
    assert sorted(await store.keys("*archive*")) == [INDEX.encode(), POSITIONS.encode()]
    assert await store.memory_usage(INDEX) < 8000
    assert await store.memory_usage(f"tw:{{{battle.id}}}:summaries") < 16_000


async def test_a_crowds_summary_has_both_sides_and_whoever_is_to_move(node):
    fighters = [{"id": f"f{n}", "team": "Many" if n < 29 else "One"} for n in range(30)]
    battle = await public(node, "Siege", fighters=fighters)
    for _ in range(20):
        await battle.play("gm", "skip")
    summary = (await page(node, q="f25"))["battles"][0]["view"]
    assert (len(summary["fighters"]), summary["more_fighters"]) == (12, 18)
    assert summary["awaiting"] == (await battle.get())["awaiting"]
    assert {*summary["awaiting"], "f29"} <= summary["fighters"].keys()


@pytest.mark.parametrize(
    "forms",
    [
        ("у Чёрной башни", "чёрная башня", "черную башню", "Чёрными башнями"),
        ("Заря", "Зарю", "Зарёй"),
        ("Иван", "Ивана", "Иваном"),
        ("Андрей", "Андрея", "Андрею"),
        ("Café", "cafe", "CAFE\u0301"),
        ("за\u0301мок", "замо\u0301к", "замок"),
        ("йод", "и\u0306од", "ЙОД"),
    ],
)
async def test_any_form_of_a_word_finds_the_others(node, forms):
    for title in (*forms, "Иод"):
        await public(node, title)
    for form in forms:
        assert await titles(node, q=form.removeprefix("у ")) == [*reversed(forms)]


async def test_a_stem_is_not_taken_for_a_beginning(node):
    await public(node, "Заряд")
    assert (await titles(node, q="зарю"), await titles(node, q="заря")) == ([], ["Заряд"])


async def test_words_are_found_by_their_beginnings(node):
    await public(node, "Ёлки у Чёрной-реки", AP)
    await public(node, "Черта: достопримечательность")
    await public(node, "Достопримечательности Kaya")
    found = {
        "ЕЛК": ["Ёлки"],
        "чё": ["Черт", "Ёлки"],
        "рек ore": ["Ёлки"],
        "kay": ["Дост", "Ёлки"],
        "kay, ber": ["Дост"],
        "достопримечательности": ["Дост", "Черт"],
        "достопримечательност": ["Дост", "Черт"],
        "лки": [],
        "state": [],
        "%*[": ["Дост", "Черт", "Ёлки"],
    }
    assert {q: [title[:4] for title in await titles(node, q=q)] for q in found} == found


async def test_filters_follow_a_battle_through_its_states(node):
    battle, _ = await public(node, "Dice", lobby=True), await public(node, "Grid", AP)

    async def by_state(**query):
        return [await titles(node, state=state, **query) for state in ("lobby", "live", "ended")]

    assert await by_state() == [["Dice"], ["Grid"], []]
    await battle.play("gm", "start")
    await battle.play("gm", "end")
    assert await by_state(rules="d6") == await by_state(q="ami") == [[], [], ["Dice"]]
    await battle.play("gm", "undo")
    assert await by_state(rules="d6") == [[], ["Dice"], []]
    assert await titles(node, rules="ap", q="", state="", start="") == ["Grid"]


async def test_a_latecomer_is_found_until_the_entry_is_undone(node):
    battle = await public(node, "Duel")
    await battle.play("gm", "enter", fighter={"id": "zoi", "name": "Zoisite"})
    assert await titles(node, q="zois") == ["Duel"]
    await battle.play("gm", "undo")
    assert await titles(node, q="zois") == []


async def test_undo_hides_and_shows_a_battle(node):
    hidden, shown = await node.create(title="Hidden"), await public(node, "Shown")
    await hidden.play("gm", "set_visibility", visibility="public")
    await shown.play("gm", "set_visibility", visibility="private")
    assert await titles(node) == ["Hidden"]
    await hidden.play("gm", "undo")
    await shown.play("gm", "undo")
    assert await titles(node) == ["Shown"]


@pytest.mark.parametrize("query", [{}, {"q": "duel", "rules": "d6"}])
async def test_pages_are_full_and_load_no_log(nodes, monkeypatch, query):
    first = await nodes.start()
    battles = [await public(first, f"Duel {n}") for n in range(45)]
    await page(first)
    for battle in battles[-5:]:
        await battle.play("gm", "set_visibility", visibility="unlisted")
    monkeypatch.delattr(Room, "load")
    monkeypatch.delattr(Store, "read")
    second = await nodes.start()
    pages = [await page(second, start=start, **query) for start in (0, 20, 10**14)]
    assert [(len(one["battles"]), one["next"]) for one in pages] == [(20, 20), (20, None), (0, None)]
    assert [row["id"] for one in pages for row in one["battles"]] == [one.id for one in battles[39::-1]]


async def test_a_battle_that_is_not_public_writes_nothing(node, store):
    battle = await node.create()
    await battle.play("gm", "set_visibility", visibility="private")
    await battle.play("gm", "undo")
    assert await store.keys("*archive*") + await store.keys("*summaries") == []


async def test_marks_do_not_pile_up_while_nobody_lists(node, store):
    battle = await public(node, "Duel")
    for _ in range(5):
        await battle.play("ami", "post", text="…")

    async def settled():
        return not await store.exists(MARKS)

    await eventually(settled)
    assert await store.hkeys(f"tw:{{{battle.id}}}:summaries") == [b"6"]


async def test_proposals_that_are_never_stored_do_not_pile_up(node, writer, store):
    await writer.open()
    for n in range(40):
        draft = await writer.hint("post", text=str(n))
    assert await store.hlen("tw:{duel}:summaries") == 17
    await writer.append(draft)
    assert [row["view"]["seq"] for row in (await page(node))["battles"]] == [2]


async def test_a_pile_of_marks_hides_no_command_and_expires(node, store):
    await store.zadd(MARKS, {f"gone{n} 1": 1 for n in range(500)})
    await public(node, "Duel")
    assert (await titles(node), await store.zcard(MARKS)) == (["Duel"], 0)


async def crowd(store, size):
    positions = {f"b{n}": f"{n:015}:b{n}:ab" for n in range(size)}
    await store.hset(POSITIONS, mapping=positions)
    await store.zadd(INDEX, {f"{one}|rules=d6|state=live| duel {id}x ": 0 for id, one in positions.items()})


async def test_a_long_search_goes_in_steps_that_can_be_refused(writer, store):
    def refuse():
        raise refusals.UNAVAILABLE()

    await crowd(store, 5000)
    index, steps = Index(writer.store), []
    assert [*await index.find(Search(("duel",)), 0, 2, refuse)] == ["b4999", "b4998"]
    assert await index.find(Search(("duel",)), 10**14, 2, refuse) == {}
    assert [*await index.find(Search(("duel",)), 4997, 2, lambda: steps.append(1))] == ["b2", "b1"]
    assert 3 < len(steps) < 20
    with pytest.raises(Refusal):
        await index.find(Search(("duel", "b1x")), 0, 2, refuse)


async def test_a_battle_that_is_played_during_a_search_is_still_found(writer, store):
    await crowd(store, 5000)
    index, moves = Index(writer.store), []
    later = StoredSummary("cd", 9999, "|rules=d6|state=live| duel b1x ", msgspec.Raw(b"{}"))

    def play():
        moves.append(asyncio.create_task(index.move("b1", f"{1:015}:b1:ab", later)))

    assert await index.find(Search(("b1x",)), 0, 2, play) == {"b1": f"{9999:015}:b1:cd"}
    await asyncio.gather(*moves)


async def test_a_full_redis_is_listed_and_searched(node, writer, full):
    await writer.open()
    await public(node, "Башня")
    await writer.append(await writer.hint("end"))
    await full()
    assert (await titles(node, state="ended"), await titles(node, q="башни")) == (["Duel"], ["Башня"])
    await writer.archive.forget("duel")
    assert await titles(node) == ["Башня"]


@pytest.mark.parametrize("is_full", [False, True])
async def test_the_first_releases_archive_is_taken_over(nodes, writer, store, full, monkeypatch, is_full):
    release = releases()[0]
    views = {one.id: one.views[-1] for one in release.battles.values()}
    views = {id: view for id, view in views.items() if view["visibility"] == "public"}
    await keyspace.load(store, release.keys)
    with monkeypatch.context() as crashing:
        crashing.delattr(Archive, "_reindex")
        with pytest.raises(AttributeError):
            await Upgrade(writer.store, writer.archive).finish()
    if is_full:
        await full()
    await asyncio.gather(*(Upgrade(writer.store, Archive(writer.store)).finish() for _ in range(2)))
    assert await store.keys("*cards") == []
    assert sorted(await store.keys("*archive*")) == [INDEX.encode(), POSITIONS.encode()]
    await store.config_set("maxmemory", 0)
    node = await nodes.start()
    assert {row["id"] for row in (await page(node))["battles"]} == views.keys()
    for id, view in views.items():
        name = next(iter(view["fighters"].values()))["name"]
        assert id in [row["id"] for row in (await page(node, q=f"{view['title']} {name}"))["battles"]]


async def test_a_hint_counts_only_once_its_commit_is_stored(node, writer):
    await writer.open()
    draft = await writer.hint("end")
    assert (await titles(node, state="live"), await titles(node, state="ended")) == (["Duel"], [])
    await writer.append(draft)
    assert (await titles(node, state="ended"), await titles(node, state="live")) == (["Duel"], [])


async def test_the_loser_of_a_race_leaves_no_trace(node, writer, store):
    await writer.open()
    winner, _ = await writer.hint("pause"), await writer.hint("end")
    await writer.append(winner)
    await writer.hint("skip")
    assert [row["view"]["paused"] for row in (await page(node, state="live"))["battles"]] == [True]
    assert (await store.hlen("tw:{duel}:summaries"), await store.zcard(MARKS)) == (1, 0)


async def test_a_public_hint_that_loses_to_a_private_commit_shows_nothing(node, writer):
    await writer.open()
    await writer.append(await writer.hint("set_visibility", visibility="private"))
    await writer.hint("pause")
    assert await titles(node) == []


async def test_a_crashed_writers_mark_expires_and_a_late_commit_still_shows(node, writer, store, monkeypatch):
    await writer.open()
    draft = await writer.hint("end")
    monkeypatch.setattr(archive, "GRACE", -1000)
    assert await titles(node, state="live") == ["Duel"]
    assert await store.zcard(MARKS) == 0
    await writer.append(draft)
    assert (await titles(node, state="live"), await titles(node, state="ended")) == ([], ["Duel"])


async def test_a_page_passes_over_stray_entries(node, store):
    battle = await public(node, "Duel")
    await store.zadd(INDEX, {f"1:{battle.id}:ab| x ": 0, "2:gone:ab| x ": 0, " x ": 0})
    assert await titles(node, q="x") == []
    assert await titles(node, q="d") == ["Duel"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"rules": "d7"}, "d6"),
        ({"state": "end"}, "ended"),
        ({"start": "-1"}, "start"),
        ({"q": "я" * 301}, "300"),
    ],
)
async def test_a_bad_search_is_refused_with_its_cause(node, query, cause):
    status, body = await node.call("GET", "/api/battles", params=query)
    assert status == 400
    assert cause in body["message"]


async def test_statistics_are_for_those_who_may_see_the_battle(node):
    battle = await node.create(AP, visibility="private")
    await battle.play("kaya", "attack", target="oren")
    seq = await battle.play("oren", "take")
    assert (await battle.call("GET", "/stats"))[0] == 403
    stats = await battle.get("/stats?lang=ru", "oren")
    kaya, lost = stats["fighters"]["kaya"], 300 - (await battle.get(seat="gm"))["fighters"]["oren"]["hp"]
    assert (stats["seq"], kaya["dealt"], kaya["luck"]["dice"]) == (seq, lost, 3)
    assert kaya["counts"][0] == {"key": "attacks", "label": "Атаки", "value": 1}
