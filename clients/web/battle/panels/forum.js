// Taking a battle elsewhere: to a forum, to a file, or into a fork.

import { t } from "../../core/i18n.js";
import { model } from "../../core/model.js";
import { load, save } from "../../core/storage.js";
import { component, h } from "../../drawing/dom.js";
import { creating } from "../../ui/creating.js";
import { handOut } from "../../ui/handout.js";
import { copy } from "../../ui/links.js";
import { attempt, confirmed } from "../../ui/shell.js";
import {
  button,
  fold,
  form,
  group,
  numberField,
  selectField,
  smallButton,
  submitButton,
} from "../../ui/widgets.js";

/**
 * @import {Model} from "../../core/model.js"
 * @import {View} from "../../protocol.js"
 * @import {Panel, State} from "../state/session.js"
 * @typedef {Record<string, string | number | undefined>} Which
 */

const FILES = /** @type {const} */ ({ html: "html", markdown: "md", jsonl: "jsonl" });
const MARKUPS = Object.entries({ bbcode: "BBCode", markdown: "Markdown" });

export const forumPanel = component((/** @type {Panel} */ { actions }) => {
  const style = model(load("forum", { format: "bbcode", length: /** @type {number | undefined} */ (30000) }));
  const range = model(/** @type {Record<string, number | undefined>} */ ({}));
  /** @type {string[]} */
  let parts = [];

  /** @param {Which} which */
  async function copyPosts(which) {
    save("forum", style.value);
    const given = Object.entries({ ...style.value, ...which }).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
    parts = (await attempt(actions.request(`/forum?${query}`)))?.parts ?? [];
    if (parts.length)
      await copy(parts[0], parts.length > 1 ? t("copiedFirst", { count: parts.length }) : undefined);
  }

  return (/** @type {Panel} */ panel) => {
    const { view, moment } = panel.state;
    const at = moment?.at ?? view.seq;
    const styleFields = [
      selectField(t("markup"), style.at("format"), MARKUPS),
      numberField(t("postLength"), style.at("length"), { inputmode: "numeric" }),
    ];
    const formats = /** @type {(keyof typeof FILES)[]} */ (Object.keys(FILES));
    return h(
      "div.scroller.stack.padded",
      group(
        t("copyForForum"),
        view.turn > 0 && button(t("lastTurn"), () => copyPosts({ turn: "last" }), { class: "primary" }),
        button(t("wholeBattle"), () => copyPosts({})),
      ),
      h("div.stack", parts.map(part)),
      fold(t("otherPart"), rangeForms(view, range, copyPosts)),
      fold(t("postFormat"), h("div.fields", styleFields)),
      fold(
        t("download"),
        formats.map((format) => button(t(`file_${format}`), () => download(panel, format))),
      ),
      fold(
        t("fork"),
        h("p.muted", t("forkHint")),
        button(t("forkFrom", { seq: at }), () => fork(panel.state, at)),
      ),
    );
  };
});

/** Safari lets a page copy only straight after a tap, so each part also has a button of its own. @param {string} text @param {number} index @param {string[]} parts */
function part(text, index, parts) {
  const name = t("part", { n: index + 1, count: parts.length });
  const copyButton = smallButton(t("copy"), () => copy(text), { "aria-label": `${t("copy")}: ${name}` });
  return h(
    "div.stack.tight.part",
    h("div.row.apart", h("strong", name), copyButton),
    h("textarea", { readonly: true, value: text, rows: 3, "aria-label": name }),
  );
}

/** @param {View} view @param {Model<Record<string, number | undefined>>} range @param {(which: Which) => unknown} copyPosts */
function rangeForms({ seq, turn }, range, copyPosts) {
  /** @param {"from" | "to" | "turn"} key @param {number} max */
  const limit = (key, max) =>
    numberField(t(`range_${key}`), range.at(key), { min: 1, max, required: key === "turn" });
  const copyTurn = () => copyPosts({ turn: range.value.turn });
  const copyRange = () => copyPosts({ from: range.value.from, to: range.value.to });
  return [
    turn > 0 && form(copyTurn, h("div.row.low", limit("turn", turn), submitButton(t("copyTurn")))),
    form(copyRange, h("div.fields", limit("from", seq), limit("to", seq)), submitButton(t("copyRange"))),
  ];
}

/** @param {Panel} panel @param {keyof typeof FILES} format */
async function download({ state, actions }, format) {
  const exported = await attempt(actions.download(format));
  if (exported === undefined) return;
  const href = URL.createObjectURL(new Blob([exported], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${state.id}.${FILES[format]}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {State} state @param {number} at */
async function fork({ id, token }, at) {
  if (!(await confirmed(t("forkWarning", { seq: at }), t("forkYes")))) return;
  const created = await creating(`/battles/${id}/forks`, { at }, token);
  if (created) await handOut(created);
}
