// Taking a battle elsewhere: to a forum, to a file, or into a fork.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { load, save } from "../core/storage.js";
import { creating } from "../ui/creating.js";
import { handOut } from "../ui/handout.js";
import { copy } from "../ui/links.js";
import { ask, attempt } from "../ui/shell.js";
import { button, fold, form, group, numberField, selectField, submitButton } from "../ui/widgets.js";

/**
 * @import {Replay} from "./replay.js"
 * @import {Session} from "./session.js"
 */

const FILES = { html: "html", markdown: "md", jsonl: "jsonl" };

/** @param {Session} session @param {keyof typeof FILES} format */
async function download(session, format) {
  const exported = await attempt(session.exported(format));
  if (exported === undefined) return;
  const href = URL.createObjectURL(new Blob([exported], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${session.id}.${FILES[format]}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {Session} session @param {number} at */
async function fork(session, at) {
  if ((await ask(t("forkWarning", { seq: at }), t("forkYes"))) === null) return;
  const created = await creating(`/battles/${session.id}/forks`, { at }, session.token);
  if (created) await handOut(created);
}

/** @param {Session} session @param {Replay} replay */
export function forumPanel(session, replay) {
  const style = load("forum", { format: "bbcode", length: /** @type {number | undefined} */ (30000) });
  /** @type {Record<string, number | undefined>} */
  const range = {};
  /** @type {string[]} */
  let parts = [];

  /** @param {Record<string, string | number | undefined>} which */
  async function take(which) {
    save("forum", style);
    const given = Object.entries({ ...style, ...which }).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
    parts = (await attempt(session.request(`/forum?${query}`)))?.parts ?? [];
    if (parts.length)
      await copy(parts[0], parts.length > 1 ? t("copiedFirst", { count: parts.length }) : undefined);
  }

  // Safari lets a page copy only straight after a tap, so each part also has a button of its own.
  const part = (/** @type {string} */ text, /** @type {number} */ index) => {
    const name = t("part", { n: index + 1, count: parts.length });
    return h(
      "div.stack.tight.part",
      null,
      h(
        "div.row.apart",
        null,
        h("strong", null, name),
        button(t("copy"), () => copy(text), { class: "small", "aria-label": `${t("copy")}: ${name}` }),
      ),
      h("textarea", { readonly: true, value: text, rows: 3, "aria-label": name }),
    );
  };
  /** @param {"from" | "to" | "turn"} key @param {number} most */
  const bound = (key, most) =>
    numberField(t(`range_${key}`), range[key], (n) => (range[key] = n), {
      min: 1,
      max: most,
      inputmode: "numeric",
      required: key === "turn",
    });

  return () => {
    const { seq, turn } = session.view;
    const at = replay.at ?? seq;
    return h(
      "div.scroller.stack.padded",
      null,
      group(
        t("copyForForum"),
        turn > 0 && button(t("lastTurn"), () => take({ turn: "last" }), { class: "primary" }),
        button(t("wholeBattle"), () => take({})),
      ),
      h("div.stack", null, parts.map(part)),
      fold(
        t("otherPart"),
        turn > 0 &&
          form(
            () => take({ turn: range.turn }),
            h("div.row.low", null, bound("turn", turn), submitButton(t("copyTurn"))),
          ),
        form(
          () => take({ from: range.from, to: range.to }),
          h("div.fields", null, bound("from", seq), bound("to", seq)),
          submitButton(t("copyRange")),
        ),
      ),
      fold(
        t("postFormat"),
        h(
          "div.fields",
          null,
          selectField(
            t("markup"),
            style.format,
            [
              ["bbcode", "BBCode"],
              ["markdown", "Markdown"],
            ],
            (format) => (style.format = format),
          ),
          numberField(t("postLength"), style.length, (length) => (style.length = length), {
            inputmode: "numeric",
          }),
        ),
      ),
      fold(
        t("download"),
        /** @type {const} */ (["html", "markdown", "jsonl"]).map((format) =>
          button(t(`file_${format}`), () => download(session, format)),
        ),
      ),
      fold(
        t("fork"),
        h("p.muted", null, t("forkHint")),
        button(t("forkFrom", { seq: at }), () => fork(session, at)),
      ),
    );
  };
}
