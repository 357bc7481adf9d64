// Settings that a GM chooses at creation and may change later.

import { h } from "../core/dom.js";
import { t, UNITS } from "../core/i18n.js";
import { word } from "./names.js";
import { group, numberField, selectField } from "./widgets.js";

/**
 * @import {Key} from "../core/i18n.js"
 * @import {Deadline, RuleSet} from "../types.js"
 * @typedef {Record<string, {count?: number, unit: string, move: string}>} Terms
 */

const PHASES = ["attacker", "defender", "gm"];

/** @param {Record<string, Deadline>} [deadlines] @returns {Terms} */
export function termsOf(deadlines = {}) {
  const terms = PHASES.map((phase) => {
    const { seconds = 0, move = "" } = deadlines[phase] ?? {};
    const [unit, size] = UNITS.find(([, size]) => seconds && seconds % size === 0) ?? UNITS[1];
    return [phase, { count: seconds / size || undefined, unit, move }];
  });
  return Object.fromEntries(terms);
}

/** @param {Terms} terms */
export function deadlinesOf(terms) {
  const set = Object.entries(terms).filter(([, term]) => term.count);
  return Object.fromEntries(
    set.map(([phase, { count, unit, move }]) => [
      phase,
      move ? { after: `${count}${unit[0]}`, move } : `${count}${unit[0]}`,
    ]),
  );
}

/** @param {RuleSet} rules @param {Terms} terms */
export function deadlineFields(rules, terms) {
  const units = UNITS.map(([unit]) => [unit, t(/** @type {Key} */ (`unit_${unit}`))]);
  const phases = PHASES.map((phase) => {
    const term = terms[phase];
    const label = t(/** @type {Key} */ (`deadline_${phase}`));
    const moves = rules.plain_moves.filter(
      (move) => move === "yield" || rules.replies.includes(move) === (phase === "defender"),
    );
    const options = [["", t("defaultMove")], ...moves.map((move) => [move, word(rules, move)])];
    return group(
      label,
      h(
        "div.fields",
        null,
        numberField(t("time"), term.count, (count) => (term.count = count), {
          min: 1,
          placeholder: t("noDeadline"),
          inputmode: "numeric",
        }),
        selectField(t("unit"), term.unit, units, (unit) => (term.unit = unit)),
        phase !== "gm" && selectField(t("onTimeout"), term.move, options, (move) => (term.move = move)),
      ),
    );
  });
  return [h("p.muted", null, t("deadlinesHint")), phases];
}

/** @param {string} value @param {(visibility: string) => unknown} set */
export function visibilityField(value, set) {
  const options = /** @type {const} */ (["unlisted", "public", "private"]).map((key) => [key, t(key)]);
  return selectField(t("visibility"), value, options, set);
}
