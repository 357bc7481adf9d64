// One fighter's name, team and sheet: for a new battle, for the lobby and for the GM.

import { randomId } from "../core/api.js";
import { t } from "../core/i18n.js";
import { h } from "../drawing/dom.js";
import { defaults, fields } from "./schema.js";
import { sheetSource } from "./sheet-source.js";
import { textField } from "./widgets.js";

/**
 * @import {Child} from "../drawing/dom.js"
 * @import {Model} from "../core/model.js"
 * @import {RuleSetEntry} from "../protocol.js"
 */

/** A nameless fighter on a ready-made sheet, which is easier to change than a blank is to fill. @param {RuleSetEntry} rules @returns {Data} */
export function blankEntry(rules) {
  const { team: _team, at: _at, ...sheet } = rules.casts[0]?.fighters[0] ?? {};
  return { ...defaults(rules, rules.sheet), ...sheet, id: `f${randomId(3)}`, name: "" };
}

/** @param {RuleSetEntry} rules @param {Model<Data>} entry @param {string[]} teams Those to suggest. @param {Child} [extra] */
export function entryForm(rules, entry, teams, extra) {
  const list = `teams-${entry.value.id}`;
  return [
    h(
      "div.fields",
      textField(t("name"), entry.at("name"), { required: true, maxlength: 200 }),
      textField(t("team"), entry.at("team"), { list, placeholder: t("alone"), maxlength: 200 }),
      extra,
    ),
    h(
      "datalist",
      { id: list },
      teams.map((team) => h("option", { value: team })),
    ),
    sheetSource({ key: entry.value.id, rules, entry }),
    fields(rules, rules.sheet, entry, ["at"]),
  ];
}

/** An entry as the server takes it. @param {Data} entry @returns {Data} */
export const tidyEntry = (entry) => ({
  ...entry,
  name: entry.name.trim(),
  team: entry.team?.trim() || undefined,
});
