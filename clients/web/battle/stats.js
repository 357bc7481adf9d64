// A battle's totals, as charts.

import { h, redraw } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { colourOf, entry } from "../ui/names.js";
import { attempt } from "../ui/shell.js";
import { bar } from "../ui/widgets.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Session} from "./session.js"
 * @import {Data} from "../types.js"
 */

/** Luck is drawn up to this many standard deviations. */
const LUCK_SPAN = 3;

/** @param {Session} session */
export function statsPanel(session) {
  /** @type {Data | undefined} */
  let stats;
  let askedAt = 0;
  let busy = false;

  async function refresh() {
    [askedAt, busy] = [session.view.seq, true];
    stats = (await attempt(session.request("/stats"))) ?? stats;
    busy = false;
    redraw();
  }

  /** @param {string} title @param {(fighter: Data) => [Child, string]} cells */
  function table(title, cells) {
    const rows = Object.entries(stats?.fighters ?? {}).map(([id, fighter]) => {
      const [gauge, figure] = cells(fighter);
      const colour = entry(session.view.fighters, id) && colourOf(session.view, id);
      return h(
        "tr",
        { class: colour },
        h("th", { scope: "row" }, fighter.name),
        h("td.gauge", null, gauge),
        h("td", null, figure),
      );
    });
    return h("table.odds.totals", null, h("caption", null, title), h("tbody", null, rows));
  }

  /** @param {string} title @param {(fighter: Data) => number} measure */
  function bars(title, measure) {
    const most = Math.max(0, ...Object.values(stats?.fighters ?? {}).map(measure));
    return table(title, (fighter) => [bar(measure(fighter) / (most || 1)), number(measure(fighter))]);
  }

  return () => {
    if (!busy && askedAt !== session.view.seq) refresh();
    if (!stats) return h("p.scroller.muted", null, t("loading"));
    /** @type {Data[]} */
    const counts = Object.values(stats.fighters)[0]?.counts ?? [];
    return h(
      "div.scroller.stack.padded",
      { tabindex: 0, role: "group", "aria-label": t("stats") },
      bars(t("dealt"), (fighter) => fighter.dealt),
      bars(t("taken"), (fighter) => fighter.taken),
      table(t("luck"), luck),
      h("p.muted", null, t("luckHint")),
      counts.map(({ label }, index) => bars(label, (fighter) => fighter.counts[index].value)),
    );
  };
}

/** @param {Data} fighter @returns {[Child, string]} */
function luck({ luck: { dice, total, expected, score } }) {
  const reach = Math.min(Math.abs(score) / LUCK_SPAN, 1) / 2;
  const gauge = h("span.bar.signed", {
    vars: { share: reach, start: score < 0 ? 0.5 - reach : 0.5 },
    "aria-hidden": true,
  });
  return [gauge, dice ? `${number(total)} / ${number(expected)}` : "—"];
}
