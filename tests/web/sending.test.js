import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { Table } from "./table.js";

const POST = { type: "post", by: "ami", text: "She waits." };

test("an accepted post clears its draft, but not one that has been edited since", async () => {
  for (const [typed, left] of [
    [POST.text, ""],
    ["She runs.", "She runs."],
  ]) {
    const table = new Table();
    const accepted = table.actions.send(POST);
    table.actions.setDraft(typed);
    table.frame("ack", { id: table.sent[0].id });
    deepEqual([await accepted, table.state.draft, table.state.unanswered], [true, left, null]);
  }
});

test("a refused command says why and keeps the draft", async () => {
  const table = new Table();
  table.actions.setDraft(POST.text);
  const accepted = table.actions.send(POST);
  table.frame("reject", { id: table.sent[0].id, code: "stale", message: "Too late" });
  deepEqual([await accepted, table.told, table.state.draft], [false, ["Too late"], POST.text]);
});

test("a command made offline is sent under its id after a reload", () => {
  const table = new Table();
  table.owner.onLost();
  table.actions.send(POST, { prompt: 1 });
  deepEqual(table.sent, []);
  deepEqual(new Table({ id: table.id }).sent, [table.state.unanswered]);
});

test("a second command waits for the first, whatever other answers come", async () => {
  const table = new Table();
  table.actions.send(POST);
  table.frame("ack", { id: "another" });
  equal(await table.actions.send({ type: "leave", by: "ami" }), false);
  equal(table.sent.length, 1);
});

test("a command that the server cannot take yet is sent again", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const table = new Table();
  table.actions.send(POST);
  table.frame("reject", { id: table.sent[0].id, code: "rate_limited", message: "Wait" });
  mock.timers.runAll();
  deepEqual(table.sent, [table.state.unanswered, table.state.unanswered]);
});

test("the page moves to its own new link even if the old one ends before the answer", () => {
  const table = new Table({ seat: "gm" });
  table.actions.send({ type: "reissue_link", by: "gm", seat: "gm" });
  table.frame("error", { code: "bad_token", message: "", fatal: true });
  deepEqual([table.reopened, table.failure], [table.sent[0].new_token, undefined]);
});
