// What a player can do at any time: standing orders, handing over to a bot, giving up.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isOut, nameOf, word } from "../ui/names.js";
import { ask, attempt } from "../ui/shell.js";
import { button, checkbox, iconButton, selectField } from "../ui/widgets.js";
import { noticeSettings } from "./notices.js";

/**
 * @import {Session} from "./session.js"
 * @import {Data} from "../types.js"
 * @typedef {{command: Data, against?: string[]}} Order
 */

/** @param {Session} session */
export function seatPanel(session) {
  /** @type {Map<string, ReturnType<typeof ordersEditor>>} */
  const editors = new Map();

  /** @param {string} type @param {string} by @param {"yieldWarning" | "leaveWarning"} warning @param {string} label */
  const exit = (type, by, warning, label) =>
    button(
      label,
      async () =>
        (await ask(t(warning, { name: nameOf(session.view, by) }), label)) === null ||
        session.send({ type, by }),
      { class: "danger" },
    );

  const fighter = (/** @type {string} */ by) => {
    const { view, rules } = session;
    if (rules.replies.length && !editors.has(by)) editors.set(by, ordersEditor(session, by));
    const active = view.phase !== "ended" && !isOut(view.fighters[by]);
    return h(
      "div.stack",
      { key: by, role: "group", "aria-label": nameOf(view, by) },
      h("h2", null, nameOf(view, by)),
      editors.get(by)?.(),
      active &&
        checkbox(t("botPlays"), !!view.fighters[by].bot, (on) => session.send({ type: "set_bot", by, on })),
      active &&
        h(
          "div.row",
          null,
          view.phase !== "lobby" && exit("yield", by, "yieldWarning", word(rules, "yield")),
          exit("leave", by, "leaveWarning", t("leave")),
        ),
    );
  };
  const drawNotices = noticeSettings(session);
  return () =>
    h(
      "div.scroller.stack.loose.padded",
      null,
      !session.isGm && h("div.stack.tight", null, h("h2", null, t("notices")), drawNotices()),
      session.mine.map(fighter),
    );
}

/** @param {Session} session @param {string} fighter */
function ordersEditor(session, fighter) {
  const path = `/orders/${encodeURIComponent(fighter)}`;
  /** @type {{orders: Order[], options: {command: Data, label: string}[]} | undefined} */
  let known;
  let [option, against] = ["0", ""];

  async function load() {
    known = await attempt(session.request(path));
    redraw();
  }
  load();

  const store = async (/** @type {Order[]} */ orders) =>
    Object.assign(known ?? {}, await attempt(session.request(path, "PUT", { orders })));

  return () => {
    if (!known) return button(t("orders"), load);
    const { orders, options } = known;
    const threat = (/** @type {string} */ kind) => word(session.rules, kind).toLowerCase();
    const describe = (/** @type {Order} */ { command, against = [] }) => {
      const usual = options.find((one) =>
        Object.entries(one.command).every(([key, value]) => command[key] === value),
      );
      return [usual?.label ?? word(session.rules, command.type), against.map(threat).join(", ")]
        .filter(Boolean)
        .join(" — ");
    };
    const row = (/** @type {Order} */ order) =>
      h(
        "li",
        null,
        h(
          "span.row.apart",
          null,
          describe(order),
          iconButton("cross", t("removeItem", { name: describe(order) }), () =>
            store(orders.filter((other) => other !== order)),
          ),
        ),
      );
    const add = () =>
      store([...orders, { command: options[Number(option)].command, against: against ? [against] : [] }]);
    return h(
      "div.stack.tight",
      null,
      h("h3", null, t("orders")),
      h("p.muted", null, t("ordersHint")),
      orders.length ? h("ol.orders", null, orders.map(row)) : h("p", null, t("noOrders")),
      h(
        "div.fields",
        null,
        selectField(
          t("orderReply"),
          option,
          options.map(({ label }, index) => [String(index), label]),
          (value) => (option = value),
        ),
        selectField(
          t("orderAgainst"),
          against,
          [["", t("anything")], ...session.rules.threats.map((kind) => [kind, threat(kind)])],
          (value) => (against = value),
        ),
      ),
      button(t("addOrder"), add),
    );
  };
}
