// One fighter's name, team and sheet: for a new battle, for the lobby and for the GM.

import { randomId } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { defaults, fields } from "./schema.js";
import { sheetSource } from "./sheet-source.js";
import { textField } from "./widgets.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Data, RuleSet} from "../types.js"
 */

/** A nameless fighter on a ready-made sheet, which is easier to change than a blank is to fill. @param {RuleSet} rules @returns {Data} */
export function blankEntry(rules) {
  const { team: _team, at: _at, ...sheet } = structuredClone(rules.casts[0]?.fighters[0] ?? {});
  return { ...defaults(rules, rules.sheet), ...sheet, id: `f${randomId(3)}`, name: "" };
}

/** @param {RuleSet} rules @param {Data} entry @param {string[]} teams Those to suggest. @param {Child} [extra] */
export function entryForm(rules, entry, teams, extra) {
  const list = `teams-${entry.id}`;
  return [
    h(
      "div.fields",
      null,
      textField(t("name"), entry.name, (name) => (entry.name = name), { required: true, maxlength: 200 }),
      textField(t("team"), entry.team, (team) => (entry.team = team), {
        list,
        placeholder: t("alone"),
        maxlength: 200,
      }),
      extra,
    ),
    h(
      "datalist",
      { id: list },
      teams.map((team) => h("option", { value: team })),
    ),
    h("div.stack.tight", null, sheetSource(rules, entry)),
    fields(rules, rules.sheet, entry, ["at"]),
  ];
}

/** An entry as the server takes it. @param {Data} entry @returns {Data} */
export const tidyEntry = (entry) => ({
  ...entry,
  name: entry.name.trim(),
  team: entry.team?.trim() || undefined,
});
