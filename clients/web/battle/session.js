// One seat's live copy of a battle, and its one unanswered command.

import { fetchText, insist, linkTo, pause, RETRYABLE, randomId, request } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { lang, t } from "../core/i18n.js";
import { load, rememberSeat, rememberTokens, save, watch } from "../core/storage.js";
import { askedOf, heldBy, titleOf } from "../ui/names.js";
import { tell } from "../ui/shell.js";
import { Socket } from "./socket.js";

/** @import {Command, Commit, Data, Message, Offers, RuleSet, View} from "../types.js" */

export class Session {
  /** @type {Commit[]} */
  commits = [];
  /** @type {Offers | null} */
  sheet = null;
  /** @type {Message[]} */
  messages = [];
  /** @type {Map<string, Data>} Each fighter's sheet as they entered. */
  sheets = new Map();
  /** @type {Set<number>} The commits whose post the GM has hidden. */
  hidden = new Set();
  seat = "";
  viewers = 0;
  online = false;
  /** Why this link no longer works. */
  failure = "";
  /** How far the server's clock is ahead of ours. */
  skew = 0;
  /** @type {(accepted: boolean) => void} */
  #settle = () => {};
  #refusals = 0;
  #leaving = false;

  /** @param {string} id @param {string | null} token @param {View} view @param {RuleSet} rules */
  constructor(id, token, view, rules) {
    this.id = id;
    this.token = token;
    this.view = view;
    this.rules = rules;
    /** @type {string} The post being written. */
    this.draft = load(this.#key("draft"), "");
    // Otherwise a second tab would keep a post that has been sent, and send it again with the next move.
    watch(this.#key("draft"), () => {
      this.draft = load(this.#key("draft"), "");
      redraw();
    });
    /** @type {Data | null} Stored before it is sent, so that even a reload sends it again under its id. */
    this.unanswered = load(this.#key("unanswered"), null);
    this.socket = new Socket(`/api/battles/${id}/ws`, {
      hello: () => ({
        type: "hello",
        token,
        after: this.commits.length,
        hash: this.commits.at(-1)?.hash,
        offers: true,
        narration: true,
        chat: true,
        lang,
      }),
      onFrame: (frame) => this.#receive(frame),
      onLost: () => {
        this.online = false;
        redraw();
      },
    });
  }

  get isGm() {
    return this.seat === "gm";
  }

  get mine() {
    return heldBy(this.view, this.seat);
  }

  /** The offers for the present question. After someone else's post or reply they stand until fresh ones come. */
  get offers() {
    const { sheet, view } = this;
    if (!sheet || sheet.seq < view.prompt || sheet.seq > view.seq) return null;
    return this.commits.slice(sheet.seq).some(({ seat }) => seat === this.seat) ? null : sheet;
  }

  /** @param {string} text */
  setDraft(text) {
    this.draft = text;
    save(this.#key("draft"), text || null);
  }

  /** Resolves to whether it was accepted, however long that takes. @param {Command} command @param {Data} [guards] @returns {Promise<boolean>} */
  send(command, guards = {}) {
    if (this.unanswered) {
      tell(t("stillSending"));
      return Promise.resolve(false);
    }
    tell(null);
    // The token of a new link is made here, so that it is not lost with a lost answer.
    const minted = ["apply", "reissue_link"].includes(command.type) ? { new_token: randomId() } : {};
    this.#setUnanswered({ type: "command", id: randomId(), command, ...guards, ...minted });
    this.#transmit();
    return new Promise((settle) => {
      this.#settle = settle;
    });
  }

  /** @param {string} path @param {string} [method] @param {unknown} [body] */
  request(path, method, body) {
    return request(`/battles/${this.id}${path}`, { method, body, token: this.token });
  }

  /** @param {number} after @param {string} options @returns {Promise<Commit[]>} */
  async page(after, options) {
    return (
      await insist(`/battles/${this.id}/commits?after=${after}&${options}`, () => {}, { token: this.token })
    ).commits;
  }

  exported(format = "jsonl") {
    return fetchText(`/battles/${this.id}/export?format=${format}`, { token: this.token });
  }

  /** @param {string} what */
  #key(what) {
    return `${what}.${this.id}.${this.token?.slice(0, 8)}`;
  }

  /** @param {Data | null} frame */
  #setUnanswered(frame) {
    this.unanswered = frame;
    save(this.#key("unanswered"), frame);
  }

  #transmit() {
    if (this.unanswered && this.online) this.socket.send(this.unanswered);
  }

  /** @param {Data} frame */
  #receive(frame) {
    const { type } = frame;
    if (type === "welcome") this.#welcome(frame);
    else if (type === "commit") this.#commit(/** @type {Commit} */ (frame));
    else if (type === "offers") this.sheet = /** @type {Offers} */ (frame);
    else if (type === "heartbeat" && frame.seq > this.commits.length) this.socket.restart();
    else if (type === "viewers") this.viewers = frame.count;
    else if (type === "chat")
      this.messages = [...this.messages.filter(({ id }) => !frame.removed.includes(id)), ...frame.messages];
    else if ((type === "ack" || type === "reject") && frame.id === this.unanswered?.id) this.#answered(frame);
    else if (type === "error" && frame.fatal) this.#turnedOut(frame);
    // Not left to the redraw, which does not run in a background tab.
    const asked = !this.failure && this.view.phase !== "lobby" && askedOf(this.view, this.seat).length > 0;
    document.title = `${asked ? `● ${t("yourMove")} · ` : ""}${titleOf(this.view)} · Turnwright`;
    redraw();
  }

  /** @param {Data} frame */
  #welcome({ view, seat, now }) {
    Object.assign(this, { view, seat, online: true, skew: now - Date.now(), messages: [] });
    if (this.token && seat !== "@invited") rememberSeat({ id: this.id, token: this.token, seat });
    this.#transmit();
  }

  /** @param {Commit} commit */
  #commit(commit) {
    if (commit.seq !== this.commits.length + 1) return this.socket.restart();
    this.commits.push(commit);
    if (commit.view && commit.seq > this.view.seq) this.view = commit.view;
    for (const event of commit.events) {
      if (event.type === "fighter_entered") this.sheets.set(event.fighter, event.sheet);
      if (event.type === "commits_voided") for (const seq of event.seqs) this.#void(seq);
      if (event.type === "post_hidden") this.#retell(event.seq, event.hidden);
    }
  }

  /** @param {number} seq */
  #void(seq) {
    this.#amend(seq, { voided: true });
    const hiding = this.commits[seq - 1].events.find(({ type }) => type === "post_hidden");
    if (hiding) this.#retell(hiding.seq, !hiding.hidden);
  }

  /** A commit is replaced rather than changed, because its drawing is cached. @param {number} seq @param {Partial<Commit>} changes */
  #amend(seq, changes) {
    this.commits[seq - 1] = { ...this.commits[seq - 1], ...changes };
  }

  /** @param {number} seq @param {boolean} hidden */
  async #retell(seq, hidden) {
    this.hidden[hidden ? "add" : "delete"](seq);
    const [{ narration }] = await this.page(seq - 1, "narration=1");
    this.#amend(seq, { narration });
    redraw();
  }

  /** @param {Data} answer */
  #answered(answer) {
    const { command, new_token: token } = this.unanswered ?? {};
    if (RETRYABLE.includes(answer.code))
      return void setTimeout(() => this.#transmit(), pause(this.#refusals++));
    this.#refusals = 0;
    this.#setUnanswered(null);
    this.#settle(answer.type === "ack");
    if (answer.type === "reject") return tell(answer.message, true);
    if (command.text === this.draft) this.setDraft("");
    if (command.type === "reissue_link") rememberTokens(this.id, { [command.seat]: token });
    if (command.type === "apply" || (token && command.seat === this.seat)) this.#moveTo(token);
  }

  /** @param {Data} error */
  #turnedOut({ code, message }) {
    this.socket.stop();
    const { command, new_token: token } = this.unanswered ?? {};
    if (code === "cursor_ahead") location.reload();
    else if (command?.type === "reissue_link" && command.seat === this.seat) this.#moveTo(token);
    else if (!this.#leaving) this.failure = message;
  }

  /** @param {string} token */
  #moveTo(token) {
    this.#leaving = true;
    location.replace(linkTo(this.id, token).replace("#", `${location.search}#`));
  }
}
