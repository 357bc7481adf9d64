// The move that a player is putting together. The board and the list of moves both pick it.

import { RETRYABLE, Refusal } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { askedOf } from "../ui/names.js";

/**
 * @import {Session} from "./session.js"
 * @import {Command, Offer} from "../types.js"
 */

const keyOf = (/** @type {Offer} */ offer) => JSON.stringify(offer.command);

/** @param {Offer} offer @returns {string | undefined} */
export const targetOf = ({ command }) =>
  command.target ?? command.targets?.[0] ?? (command.type === "rescue" ? command.with[0] : undefined);

export class Choice {
  /** Whether the GM has chosen to act for a player. */
  standingIn = false;
  /** The fighter last tapped, whom moves aim at where they can. */
  aim = "";
  #actor = "";
  #author = "";
  #key = "";
  #prompt = 0;
  #previewed = "";
  /** @type {Record<string, string[]>} The fighters ticked in the offer's `choices`. */
  #ticked = {};
  /** @type {Offer | null} */
  #preview = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** A choice outlives posts and edits, but not the question that it answered. */
  update() {
    if (this.#prompt !== this.session.view.prompt) {
      this.#prompt = this.session.view.prompt;
      this.standingIn = false;
      this.pick(null);
    }
    const wanted = Object.keys(this.#ticked).length
      ? JSON.stringify([this.session.view.seq, this.session.online, this.command])
      : "";
    if (wanted !== this.#previewed) this.#fetchPreview(wanted);
  }

  /** Those whose move this seat may make now. */
  get actors() {
    const { view, seat, isGm } = this.session;
    if (view.paused || view.dice_wanted) return [];
    return isGm && this.standingIn ? view.awaiting : askedOf(view, seat);
  }

  get actor() {
    return this.actors.includes(this.#actor) ? this.#actor : this.actors[0];
  }

  set actor(id) {
    this.#actor = id;
  }

  /** Those in whose name this seat may post without a move; "gm" stands for the GM's own voice. */
  get authors() {
    const { isGm, mine } = this.session;
    return [...new Set([this.actor, isGm ? "gm" : "", ...mine].filter(Boolean))];
  }

  get author() {
    return this.authors.includes(this.#author) ? this.#author : this.authors[0];
  }

  set author(id) {
    this.#author = id;
  }

  /** The actor's moves, legal or not. Yielding has its place among the seat's settings. */
  get moves() {
    const { offers = [], unavailable = [] } = this.session.offers ?? {};
    return [...offers, ...unavailable].filter(
      ({ command }) => command.by === this.actor && command.type !== "yield",
    );
  }

  get picked() {
    return this.moves.find((offer) => keyOf(offer) === this.#key) ?? null;
  }

  /** The picked offer's figures, for the fighters now ticked. Null while the server works them out. */
  get appraised() {
    return this.#previewed ? this.#preview : this.picked;
  }

  /** @returns {Command | null} */
  get command() {
    return this.picked && { ...this.picked.command, ...this.#ticked };
  }

  /** @param {Offer | null} offer */
  pick(offer) {
    this.#key = offer ? keyOf(offer) : "";
    [this.#ticked, this.#preview] = [{}, null];
  }

  /** Of the offers that share a label, the one for the fighter aimed at, else the first that is legal. @param {Offer[]} offers */
  best(offers) {
    const legal = offers.filter((offer) => !offer.message);
    return legal.find((offer) => targetOf(offer) === this.aim) ?? legal[0] ?? offers[0];
  }

  /** Turn the picked move on a fighter or, with none picked, pick the first move that reaches them. @param {string} id */
  aimAt(id) {
    this.aim = id;
    const aimed = this.moves.filter((offer) => targetOf(offer) === id);
    if (aimed.length) this.pick(aimed.find(({ label }) => label === this.picked?.label) ?? this.best(aimed));
  }

  /** @param {string} field @param {string} id @param {boolean} on */
  tick(field, id, on) {
    const others = (this.command?.[field] ?? []).filter((/** @type {string} */ other) => other !== id);
    this.#ticked = { ...this.#ticked, [field]: on ? [...others, id] : others };
    [this.#previewed, this.#preview] = ["", null];
  }

  /** @param {string} wanted */
  async #fetchPreview(wanted) {
    const { picked, command } = this;
    this.#previewed = wanted;
    if (!picked || !command || !wanted) return;
    const preview = await this.session.request("/preview", "POST", { command }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      // A lost connection says nothing against the move, which can still be confirmed and sent later.
      if (RETRYABLE.includes(error.code)) return this.#preview;
      return { command, label: picked.label, cost: picked.cost, message: error.message };
    });
    if (this.#previewed === wanted) this.#preview = preview;
    redraw();
  }
}
