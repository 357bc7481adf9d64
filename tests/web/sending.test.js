import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { TestBattle } from "./battle.js";

const POST = { type: "post", by: "ami", text: "She waits." };

test("an accepted post clears its draft, but not one that has been edited since", async () => {
  for (const [typed, left] of [
    [POST.text, ""],
    ["She runs.", "She runs."],
  ]) {
    const battle = new TestBattle();
    const accepted = battle.actions.send(POST);
    battle.actions.setDraft(typed);
    battle.frame("ack", { id: battle.sent[0].id });
    deepEqual([await accepted, battle.state.draft, battle.state.unanswered], [true, left, null]);
  }
});

test("a refused command says why and keeps the draft", async () => {
  const battle = new TestBattle();
  battle.actions.setDraft(POST.text);
  const accepted = battle.actions.send(POST);
  battle.frame("reject", { id: battle.sent[0].id, code: "stale", message: "Too late" });
  deepEqual([await accepted, battle.told, battle.state.draft], [false, ["Too late"], POST.text]);
});

test("a command made offline is sent under its id after a reload", () => {
  const battle = new TestBattle();
  battle.owner.onLost();
  battle.actions.send(POST, { prompt: 1 });
  deepEqual(battle.sent, []);
  deepEqual(new TestBattle({ id: battle.id }).sent, [battle.state.unanswered]);
});

test("a second command waits for the first, whatever other answers come", async () => {
  const battle = new TestBattle();
  battle.actions.send(POST);
  battle.frame("ack", { id: "another" });
  equal(await battle.actions.send({ type: "leave", by: "ami" }), false);
  equal(battle.sent.length, 1);
});

test("a command that the server cannot take yet is sent again", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const battle = new TestBattle();
  battle.actions.send(POST);
  battle.frame("reject", { id: battle.sent[0].id, code: "rate_limited", message: "Wait" });
  mock.timers.runAll();
  deepEqual(battle.sent, [battle.state.unanswered, battle.state.unanswered]);
});

test("the page moves to its own new link even if the old one ends before the answer", () => {
  const battle = new TestBattle({ seat: "gm" });
  battle.actions.send({ type: "reissue_link", by: "gm", seat: "gm" });
  battle.frame("error", { code: "bad_token", message: "", fatal: true });
  deepEqual([battle.reopened, battle.failure], [battle.sent[0].new_token, undefined]);
});
