// A trial of the setup by bots.

import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { creating } from "../ui/creating.js";
import { bar, button } from "../ui/widgets.js";
import { setupOf } from "./draft.js";

/**
 * @import {Data} from "../types.js"
 * @import {Draft} from "./draft.js"
 */

const percent = (/** @type {number} */ share) => number(share, { style: "percent" });

export function balanceCard() {
  /** @type {{of: string, result: Data} | null} */
  let trial = null;
  let running = false;

  /** What the result depends on: once that is edited, the result is no longer shown. @param {Draft} draft */
  function basis(draft) {
    const { rules, house, fighters } = setupOf(draft);
    return JSON.stringify({ rules, house, fighters });
  }

  /** @param {Draft} draft */
  async function run(draft) {
    if (running) return;
    running = true;
    const of = basis(draft);
    const result = await creating("/simulations", { setup: JSON.parse(of) });
    [trial, running] = [result ? { of, result } : null, false];
  }

  return (/** @type {Draft} */ draft) =>
    h(
      "section.card.stack",
      null,
      h("h2", null, t("balance")),
      h("p.muted", null, t("balanceHint")),
      button(t(running ? "simulating" : "simulate"), () => run(draft), { "aria-disabled": running }),
      h("div.stack.tight.trial", { role: "status" }, trial?.of === basis(draft) && report(trial.result)),
    );
}

/** @param {Data} result */
function report({ battles, unfinished, teams, turns }) {
  if (!battles) return h("p.warning", null, t("noTrial"));
  const row = (/** @type {Data} */ { name, rate, low, high }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      h("td.gauge", null, bar(rate)),
      h("td", null, percent(rate)),
      h("td.muted", null, `${percent(low)}–${percent(high)}`),
    );
  return [
    h("table.odds", null, h("caption", null, t("winRates", { battles })), h("tbody", null, teams.map(row))),
    turns?.median > 0 &&
      h(
        "p",
        null,
        t("battleLength", { median: number(turns.median), low: number(turns.p10), high: number(turns.p90) }),
      ),
    unfinished > 0 && h("p.warning", null, t("unfinished", { count: unfinished })),
  ];
}
