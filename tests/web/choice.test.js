import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { pick } from "../../clients/web/battle/state/choice.js";
import { offer, Table } from "./table.js";

const [kickBeryl, kickCleo, biteBeryl, biteCleo] = ["kick", "bite"].flatMap((type) =>
  ["beryl", "cleo"].map((target) => offer(type, { target })),
);
const CHARGE = offer("charge", { allies: [] });

function choosing(picked) {
  const table = new Table();
  table.offers([kickBeryl, biteBeryl, biteCleo, CHARGE], [{ ...kickCleo, message: "Too far" }]);
  table.actions.choose(pick(picked));
  return table;
}

test("a choice outlasts someone else's post, but not its question", () => {
  const table = choosing(kickBeryl);
  table.commit();
  equal(table.state.choice.picked, kickBeryl);
  table.commit({ prompt: 3 });
  equal(table.state.offers, null);
  table.offers([kickBeryl]);
  equal(table.state.choice.picked, null);
});

test("offers from before the seat's own commit are not shown", () => {
  const table = choosing(null);
  table.commit({ seat: "ami" });
  deepEqual(table.state.choice.moves, []);
});

test("a tap on a fighter turns the picked move, or picks the first that is legal", () => {
  for (const [picked, command] of [
    [kickBeryl, kickCleo.command],
    [null, biteCleo.command],
  ]) {
    const table = choosing(picked);
    table.actions.aimAt("cleo");
    deepEqual(table.state.choice.command, command);
  }
});

test("the GM moves for a player only by choice, and for one question", () => {
  const table = new Table({ seat: "gm" });
  deepEqual(table.state.choice.actors, []);
  table.actions.choose({ forOthers: true });
  deepEqual(table.state.choice.actors, ["ami"]);
  table.commit({ prompt: 2 });
  deepEqual(table.state.choice.actors, []);
});

test("the odds are those of the last tick, in whatever order the answers come", async () => {
  const table = choosing(CHARGE);
  table.actions.tick("allies", "beryl", true);
  table.actions.tick("allies", "cleo", true);
  deepEqual([table.state.choice.command.allies, table.state.preview], [["beryl", "cleo"], undefined]);
  await table.answer({ label: "both" }, 1);
  await table.answer({ label: "one" });
  equal(table.state.preview.label, "both");
});

test("a refused preview blocks the move, and an unreachable server does not", async () => {
  for (const [code, message] of [
    ["illegal", "No"],
    ["unavailable", undefined],
  ]) {
    const table = choosing(CHARGE);
    table.actions.tick("allies", "beryl", true);
    await table.answer({ code, message: "No" });
    equal(table.state.preview?.message, message);
  }
});
