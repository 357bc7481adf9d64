import { deepEqual, equal, ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { check, hexDigest } from "../../clients/web/proof/check.js";

const LOGS = JSON.parse(execFileSync("python", [fileURLToPath(new URL("dice_vectors.py", import.meta.url))]));

const exported = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

/** The log with its first roll changed, and a hash to match. */
function forged([first, { hash: _, ...second }], changes) {
  const record = { ...second, events: second.events.with(0, { ...second.events[0], ...changes }) };
  return exported([first, { ...record, hash: hexDigest(JSON.stringify(record, sorted)) }]);
}

test("dice of 2 to 1,000 sides fall as they did on the server", () => {
  ok(LOGS.length > 0);
  for (const log of LOGS)
    equal(check(exported(log), []).dice, log[1].events.flatMap(({ faces }) => faces).length);
});

test("faces that are claimed for another die, or for no die at all, are caught", () => {
  equal(check(forged(LOGS[0], {}), []).fault, undefined);
  for (const sides of [3, 0, 1, 2.5, "2", null, 100_000])
    deepEqual(check(forged(LOGS[0], { sides }), []), { fault: "bad_dice", seq: 2 });
});

test("a die that was shown with other sides than it had is caught", () => {
  const [first, second] = LOGS[0];
  const shown = (sides) => [undefined, { ...second, narration: [{ faces: second.events[0].faces, sides }] }];
  equal(check(exported([first, second]), shown(2)).fault, undefined);
  equal(check(exported([first, second]), shown(20)).fault, "bad_shown");
});
