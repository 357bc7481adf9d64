// Filling a sheet without typing it: from a forum's text, or from this browser's roster.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { load, save } from "../core/storage.js";
import { defaults, resolve } from "./schema.js";
import { attempt, tell } from "./shell.js";
import { button, group, iconButton, labelled } from "./widgets.js";

/**
 * @import {Data, RuleSet} from "../types.js"
 * @typedef {{open: "paste" | "roster" | null, text: string, preview?: Data}} Source
 */

/** @type {WeakMap<Data, Source>} */
const sources = new WeakMap();

/** What the new sheet does not say is not kept from the old one. @param {RuleSet} rules @param {Data} entry @param {Data} fighter */
function fill(rules, entry, fighter) {
  for (const key of Object.keys(resolve(rules, rules.sheet).properties)) if (key !== "at") delete entry[key];
  Object.assign(entry, defaults(rules, rules.sheet), structuredClone(fighter));
}

/** @param {RuleSet} rules @returns {Data[]} */
const roster = (rules) => load(`roster.${rules.name}`, []);

/** @param {RuleSet} rules @param {string} name @param {Data[]} replacement */
function replaceInRoster(rules, name, replacement) {
  save(`roster.${rules.name}`, [...replacement, ...roster(rules).filter((kept) => kept.name !== name)]);
}

/** @param {RuleSet} rules @param {Data} entry */
function keep(rules, entry) {
  const name = entry.name.trim();
  if (!name) return tell(t("nameFirst"), true);
  const keys = Object.keys(resolve(rules, rules.sheet).properties).filter((key) => key !== "at");
  replaceInRoster(rules, name, [{ name, ...Object.fromEntries(keys.map((key) => [key, entry[key]])) }]);
  tell(t("kept", { name }));
}

/** @param {RuleSet} rules @param {Data} entry */
export function sheetSource(rules, entry) {
  const source = sources.get(entry) ?? { open: null, text: "" };
  sources.set(entry, source);
  /** @param {"paste" | "roster"} part */
  const toggle = (part) =>
    button(t(part), () => (source.open = source.open === part ? null : part), {
      class: "small",
      "aria-expanded": source.open === part,
    });
  const use = (/** @type {Data} */ fighter) => {
    fill(rules, entry, fighter);
    source.open = null;
  };
  return [
    h(
      "div.row",
      null,
      toggle("paste"),
      roster(rules).length > 0 && toggle("roster"),
      button(t("keep"), () => keep(rules, entry), { class: "small" }),
    ),
    source.open === "paste" && pasteBox(rules, source, use),
    source.open === "roster" &&
      group(
        t("rosterHint"),
        roster(rules).map((kept) =>
          h(
            "span.row.joined",
            { key: kept.name },
            button(kept.name, () => use(kept), { class: "small" }),
            iconButton("cross", t("forget", { name: kept.name }), () =>
              replaceInRoster(rules, kept.name, []),
            ),
          ),
        ),
      ),
  ];
}

/** @param {RuleSet} rules @param {Source} source @param {(fighter: Data) => void} use */
function pasteBox(rules, source, use) {
  async function read() {
    const { text } = source;
    const preview = await attempt(request("/sheets", { method: "POST", body: { rules: rules.name, text } }));
    if (text === source.text) source.preview = preview;
  }
  const oninput = (/** @type {any} */ event) => {
    Object.assign(source, { text: event.target.value, preview: undefined });
    return event.inputType === "insertFromPaste" && read();
  };
  const { preview } = source;
  return h(
    "div.stack.tight.paste",
    null,
    labelled(
      t("sheetText"),
      h("textarea", { value: source.text, oninput, rows: 5, placeholder: t("sheetExample") }),
    ),
    h("div.stack.tight", { role: "status" }, preview && report(preview)),
    preview?.read.length
      ? button(t("useSheet"), () => use(preview.fighter), { class: "primary" })
      : button(t("readSheet"), read),
  );
}

/** @param {Data} preview */
function report({ read, unread, missing }) {
  const understood = (/** @type {Data} */ { label, value, note }) =>
    h("li", null, `${label}: `, h("b", null, value), note && h("span.muted", null, ` — ${note}`));
  const skipped = (/** @type {Data} */ { text, message }) =>
    h("li", null, h("q", null, text), h("span.muted", null, ` — ${message}`));
  return [
    read.length > 0 && [h("p.sound", null, t("wasRead")), h("ul.read", null, read.map(understood))],
    unread.length > 0 && [h("p.warning", null, t("wasNotRead")), h("ul.unread", null, unread.map(skipped))],
    missing.length > 0 &&
      h(
        "p.warning",
        null,
        t("stillNeeded", { fields: missing.map((/** @type {Data} */ one) => one.label).join(", ") }),
      ),
  ];
}
