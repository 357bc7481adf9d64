// What the socket does not bring, and is read over HTTP for as long as it is on show.

import { outcome, RETRYABLE, retrying } from "../../core/api.js";
import { pushEndpoint } from "../../core/push.js";
import { Remote } from "../../core/remote.js";
import { issuedTokens } from "../../core/storage.js";
import { playedBy } from "../../core/view.js";

/**
 * @import {Offer, Order, OrderForm, RuleSetEntry, Statistics} from "../../protocol.js"
 * @import {Choice, Move} from "./choice.js"
 * @import {Feed} from "./feed.js"
 * @typedef {(path: string, method?: string, body?: unknown) => Promise<any>} Request Within the battle, as this seat.
 */

const ordersPath = (/** @type {string} */ fighter) => `/orders/${encodeURIComponent(fighter)}`;

export class Readings {
  /** Raise it to have the notices' settings read again, since a notice can fail at any time. */
  polls = 0;
  #id;
  #request;

  /** @param {string} id @param {Request} request @param {(refusal?: Error) => void} onChange */
  constructor(id, request, onChange) {
    this.#id = id;
    this.#request = request;
    // The others are read unasked, and the header says when the server is away.
    /** @type {Remote<Statistics>} */
    this.stats = new Remote(({ refusal }) => onChange(refusal));
    /** @type {Remote<Map<string, OrderForm>>} By fighter. */
    this.orders = new Remote(({ refusal }) => onChange(refusal));
    /** @type {Remote<Data>} With this `device`'s endpoint. */
    this.notices = new Remote(() => onChange());
    /** @type {Remote<string[]>} Of the tokens that this browser has issued. */
    this.endedTokens = new Remote(() => onChange());
    /** @type {Remote<Offer>} */
    this.preview = new Remote(() => onChange());
  }

  /** @param {string} tab @param {Feed} feed @param {RuleSetEntry} rules */
  fetchTab(tab, { view, seat, linksSeq }, rules) {
    // One at a time, as bots commit faster than totals are read.
    if (tab === "stats" && !this.stats.now.busy) this.stats.want(view.seq, () => this.#request("/stats"));
    if (tab === (seat === "gm" ? "gm" : "seat")) this.notices.want(this.polls, () => this.#readNotices());
    if (tab === "gm") this.endedTokens.want(linksSeq, () => this.#findEndedTokens());
    if (tab === "seat" && rules.replies.length) {
      const mine = playedBy(view, seat);
      this.orders.want(JSON.stringify(mine), () => this.#readOrders(mine));
    }
  }

  /** An offer's figures hold only for the fighters that it comes with. @param {Choice} choice @param {Feed} feed */
  fetchPreview({ command, ticked }, { view, online }) {
    const read = () => this.#request("/preview", "POST", { command });
    if (command && ticked) this.preview.want(JSON.stringify([view.seq, online, command]), read);
  }

  /** The picked offer's figures, for the fighters now ticked. None while the server works them out. @param {Choice} choice @returns {Move | undefined} */
  previewOf({ picked, ticked }) {
    if (!picked || !ticked) return picked ?? undefined;
    const { value, refusal } = this.preview.now;
    // A lost connection says nothing against the move, which can still be confirmed and sent later.
    if (!refusal || RETRYABLE.includes(refusal.code)) return value;
    return { command: picked.command, label: picked.label, cost: picked.cost, message: refusal.message };
  }

  /** @param {string} fighter @param {Order[]} orders */
  async saveOrders(fighter, orders) {
    const saved = await this.#request(ordersPath(fighter), "PUT", { orders });
    const all = this.orders.now.value;
    this.orders.set(new Map(all).set(fighter, { ...all?.get(fighter), ...saved }));
  }

  /** @param {string} path @param {string} method @param {Data} [body] @returns {Promise<Data>} */
  async changeNotices(path, method, body) {
    const changed = await this.#request(`/notices${path}`, method, body);
    this.notices.set({ ...changed, device: body?.subscription?.endpoint ?? this.notices.now.value?.device });
    return changed;
  }

  async #readNotices() {
    const [device, settings] = await Promise.all([pushEndpoint(), this.#request("/notices")]);
    return { ...settings, device };
  }

  /** @param {string[]} fighters */
  async #readOrders(fighters) {
    const all = await Promise.all(fighters.map((fighter) => this.#request(ordersPath(fighter))));
    return new Map(fighters.map((fighter, index) => [fighter, all[index]]));
  }

  async #findEndedTokens() {
    const ended = [...(this.endedTokens.now.value ?? [])];
    const check = async (/** @type {string} */ token) => {
      const { refusal } = await outcome(retrying(`/battles/${this.#id}/invitation`, () => {}, { token }));
      if (refusal?.code === "bad_token") ended.push(token);
    };
    const unchecked = Object.values(issuedTokens(this.#id)).filter((token) => !ended.includes(token));
    await Promise.all(unchecked.map(check));
    return ended;
  }
}
