import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { commit, page, Table } from "./table.js";

const seqs = ({ state }) => state.log.commits.map(({ seq }) => seq);

test("a long battle opens with no request, and reading its state makes none", () => {
  const table = new Table({ seq: 250 });
  deepEqual([seqs(table).length, table.asked], [100, []]);
});

test("a state that has been read does not change", () => {
  const table = new Table();
  const before = table.state;
  const copy = structuredClone(before);
  table.commit({ events: [{ type: "commits_voided", seqs: [1] }] });
  table.frame("chat", { messages: [{ id: "1" }], removed: [] });
  table.actions.choose({ aim: "beryl" });
  deepEqual(before, copy);
  equal(table.state.log.commits[0].voided, true);
});

test("a gap in the commits restarts the socket from the last one held", () => {
  const table = new Table();
  table.frame("commit", commit(3));
  table.frame("heartbeat", { seq: 3 });
  deepEqual([table.restarts, table.owner.hello().after, table.owner.hello().hash], [2, 1, "h1"]);
});

test("earlier commits are fetched again if an undo reached them meanwhile", async () => {
  const table = new Table({ seq: 150 });
  table.actions.showEarlier();
  table.commit({ events: [{ type: "commits_voided", seqs: [40] }] });
  await table.answer(page(1, 100));
  deepEqual([table.state.log.missing, table.asked], [true, ["/commits?after=0&narration=1"]]);
  await table.answer(page(1, 100));
  equal(seqs(table).length, 151);
});

test("the totals are read only while they are open, and one at a time", async () => {
  const table = new Table();
  table.actions.openTab("stats");
  table.commit();
  table.commit();
  deepEqual(table.asked, ["/stats"]);
  await table.answer({ seq: 1 });
  await table.answer({ seq: 3 });
  table.actions.openTab("log");
  table.commit();
  deepEqual([table.state.stats.value, table.asked], [{ seq: 3 }, []]);
});

test("a refused reading is told once, and can be asked for again", async () => {
  const table = new Table();
  table.actions.openTab("seat");
  await table.answer({ code: "unavailable", message: "Away" }, table.asked.indexOf("/orders/ami"));
  deepEqual(
    [table.told, table.state.orders.refusal.code, table.asked],
    [["Away"], "unavailable", ["/notices"]],
  );
  table.actions.rereadOrders();
  await table.answer({ orders: [] }, 1);
  deepEqual(table.state.orders.value.get("ami"), { orders: [] });
});

test("a tab that is no longer offered gives way to the log", () => {
  const table = new Table({ chat: true });
  table.actions.openTab("chat");
  equal(table.state.tab, "chat");
  table.commit({ chat: false });
  equal(table.state.tab, "log");
});

test("a replay keeps the last view while it fetches, and plays to the end", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const table = new Table({ seq: 3 });
  table.actions.seek(1);
  deepEqual([table.state.shown.seq, table.asked], [3, ["/commits?after=0&views=1&narration=1"]]);
  await table.answer(page(1, 3));
  deepEqual([table.state.shown.seq, seqs(table)], [1, [1]]);
  table.actions.playOrStop();
  for (const seq of [2, 3]) {
    equal(table.state.moment.playing, true);
    mock.timers.runAll();
    equal(table.state.shown.seq, seq);
  }
  deepEqual([table.state.moment.playing, table.asked], [false, []]);
});
