import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { pick } from "../../clients/web/battle/state/choice.js";
import { offer, TestBattle } from "./battle.js";

const [kickBeryl, kickCleo, biteBeryl, biteCleo] = ["kick", "bite"].flatMap((type) =>
  ["beryl", "cleo"].map((target) => offer(type, { target })),
);
const CHARGE = offer("charge", { allies: [] });

function choosing(picked) {
  const battle = new TestBattle();
  battle.offers([kickBeryl, biteBeryl, biteCleo, CHARGE], [{ ...kickCleo, message: "Too far" }]);
  battle.actions.choose(pick(picked));
  return battle;
}

test("a choice outlasts someone else's post, but not its question", () => {
  const battle = choosing(kickBeryl);
  battle.commit();
  equal(battle.state.choice.picked, kickBeryl);
  battle.commit({ prompt: 3 });
  equal(battle.state.offers, null);
  battle.offers([kickBeryl]);
  equal(battle.state.choice.picked, null);
});

test("offers from before the seat's own commit are not shown", () => {
  const battle = choosing(null);
  battle.commit({ seat: "ami" });
  deepEqual(battle.state.choice.moves, []);
});

test("a tap on a fighter turns the picked move, or picks the first that is legal", () => {
  for (const [picked, command] of [
    [kickBeryl, kickCleo.command],
    [null, biteCleo.command],
  ]) {
    const battle = choosing(picked);
    battle.actions.aimAt("cleo");
    deepEqual(battle.state.choice.command, command);
  }
});

test("the GM moves for a player only by choice, and for one question", () => {
  const battle = new TestBattle({ seat: "gm" });
  deepEqual(battle.state.choice.actors, []);
  battle.actions.choose({ forOthers: true });
  deepEqual(battle.state.choice.actors, ["ami"]);
  battle.commit({ prompt: 2 });
  deepEqual(battle.state.choice.actors, []);
});

test("the odds are those of the last tick, in whatever order the answers come", async () => {
  const battle = choosing(CHARGE);
  battle.actions.tick("allies", "beryl", true);
  battle.actions.tick("allies", "cleo", true);
  deepEqual([battle.state.choice.command.allies, battle.state.preview], [["beryl", "cleo"], undefined]);
  await battle.answer({ label: "both" }, 1);
  await battle.answer({ label: "one" });
  equal(battle.state.preview.label, "both");
});

test("a refused preview blocks the move, and an unreachable server does not", async () => {
  for (const [code, message] of [
    ["illegal", "No"],
    ["unavailable", undefined],
  ]) {
    const battle = choosing(CHARGE);
    battle.actions.tick("allies", "beryl", true);
    await battle.answer({ code, message: "No" });
    equal(battle.state.preview?.message, message);
  }
});
