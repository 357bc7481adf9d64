import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { model } from "../../clients/web/core/model.js";

test("an edit deep in a list leaves the old value whole, and shares what it did not touch", () => {
  const first = { skills: [{ effects: [{ amount: 1 }] }, { effects: [] }] };
  const copy = structuredClone(first);
  const saved = [];
  const sheet = model(first, (next) => saved.push(next));
  sheet.at("skills").at(0).at("effects").at(0).at("amount").set(2);
  deepEqual([first, saved], [copy, [{ skills: [{ effects: [{ amount: 2 }] }, { effects: [] }] }]]);
  equal(sheet.value.skills[1], first.skills[1]);
});

test("two edits between two drawings both count", () => {
  const sheet = model({});
  const [name, team] = [sheet.at("name"), sheet.at("team")];
  name.set("Ami");
  team.set("Guards");
  deepEqual(sheet.value, { name: "Ami", team: "Guards" });
});
