// The battles in which this browser keeps a seat.

import { addressOf } from "../core/address.js";
import { outcome, retrying } from "../core/api.js";
import { t } from "../core/i18n.js";
import { forgetSeat, mySeats, setCookie } from "../core/seats.js";
import { h, redraw } from "../drawing/dom.js";
import { listing, waitsForMe } from "../ui/listing.js";
import { titleOf } from "../ui/names.js";
import { confirmed } from "../ui/shell.js";
import { iconButton } from "../ui/widgets.js";

/**
 * @import {Seat} from "../core/seats.js"
 * @import {RuleSetEntry, View} from "../protocol.js"
 * @typedef {Seat & {title: string, view?: View}} Mine With no view, an application to a private battle.
 */

export class MyBattles {
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Map<string, Mine | null>} By token. */
  #found = new Map();

  get isEmpty() {
    return !this.#battles.length;
  }

  /** Those that wait for me come first, and the finished last. */
  get #battles() {
    const rank = (/** @type {Mine} */ { view, ...seat }) =>
      view && waitsForMe({ ...seat, view }) ? 0 : view?.phase === "ended" ? 2 : 1;
    return this.#seats.flatMap(({ token }) => this.#found.get(token) ?? []).sort((a, b) => rank(a) - rank(b));
  }

  async load() {
    const { seats, cookieless } = await mySeats();
    this.#seats = seats.filter(({ seat }) => seat !== "@invited");
    const find = async (/** @type {Seat} */ seat) => {
      this.#found.set(seat.token, await lookUp(seat));
      redraw();
    };
    await Promise.all(this.#seats.map(find));
    // One at a time, since each rewrites the cookie that lists the battles.
    for (const seat of cookieless.reverse()) if (this.#found.get(seat.token)) await setCookie(seat);
  }

  /** @param {RuleSetEntry[]} rules */
  rows(rules) {
    return this.#battles.map((mine) => {
      const { id, seat, title, view } = mine;
      const cross = iconButton("cross", t("forget", { name: title }), () => this.#forget(mine));
      if (view) return listing(rules, { id, seat, view }, cross);
      const words = [h("strong", title), h("span.state", t("awaitingAdmission"))];
      return h("li.listing", h("a", { href: addressOf(id, seat) }, words), cross);
    });
  }

  /** @param {Seat} seat */
  async #forget(seat) {
    if (!(await confirmed(t("forgetWarning"), t("forgetYes")))) return;
    this.#found.delete(seat.token);
    await forgetSeat(seat);
  }
}

/** A seat that is refused is not forgotten for that: its link may be the only copy. @param {Seat} seat @returns {Promise<Mine | null>} */
async function lookUp(seat) {
  const read = (path = "?board=1") =>
    outcome(retrying(`/battles/${seat.id}${path}`, () => {}, { token: seat.token }));
  const { value: view, refusal } = await read();
  if (!refusal) return { ...seat, title: titleOf(view), view };
  const invitation = refusal.code === "private" && (await read("/invitation")).value;
  return invitation?.status === "applied" ? { ...seat, title: invitation.title || t("privateBattle") } : null;
}
