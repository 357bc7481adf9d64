// Filling a sheet without typing it: from a forum's text, or from this browser's roster.

import { request } from "../core/api.js";
import { t } from "../core/i18n.js";
import { model } from "../core/model.js";
import { load, save } from "../core/storage.js";
import { component, h } from "../drawing/dom.js";
import { defaults, sheetKeys } from "./schema.js";
import { attempt, tell } from "./shell.js";
import { button, group, iconButton, labelled, smallButton } from "./widgets.js";

/**
 * @import {Model} from "../core/model.js"
 * @import {RuleSetEntry} from "../protocol.js"
 * @typedef {{text: string, preview?: Data}} Paste
 */

/** What the new sheet does not say is not kept from the old one. @param {RuleSetEntry} rules @param {Data} entry @param {Data} fighter */
function filled(rules, entry, fighter) {
  const kept = Object.entries(entry).filter(([key]) => !sheetKeys(rules).includes(key));
  return { ...Object.fromEntries(kept), ...defaults(rules, rules.sheet), ...fighter };
}

/** @param {RuleSetEntry} rules @returns {Data[]} */
const roster = (rules) => load(`roster.${rules.name}`, []);

/** @param {RuleSetEntry} rules @param {string} name @param {Data[]} replacement */
function replaceInRoster(rules, name, replacement) {
  save(`roster.${rules.name}`, [...replacement, ...roster(rules).filter((kept) => kept.name !== name)]);
}

/** @param {RuleSetEntry} rules @param {Data} entry */
function keep(rules, entry) {
  const name = entry.name.trim();
  if (!name) return tell(t("nameFirst"), true);
  const sheet = Object.fromEntries(sheetKeys(rules).map((key) => [key, entry[key]]));
  replaceInRoster(rules, name, [{ name, ...sheet }]);
  tell(t("kept", { name }));
}

export const sheetSource = component(() => {
  let open = "";
  const paste = model(/** @type {Paste} */ ({ text: "" }));
  const toggle = (/** @type {"paste" | "roster"} */ part) =>
    smallButton(t(part), () => (open = open === part ? "" : part), { "aria-expanded": open === part });

  return (/** @type {{rules: RuleSetEntry, entry: Model<Data>}} */ { rules, entry }) => {
    const use = (/** @type {Data} */ fighter) => {
      entry.update((old) => filled(rules, old, fighter));
      open = "";
    };
    const row = (/** @type {Data} */ kept) =>
      h(
        "span.row.joined",
        { key: kept.name },
        smallButton(kept.name, () => use(kept)),
        iconButton("cross", t("forget", { name: kept.name }), () => replaceInRoster(rules, kept.name, [])),
      );
    const keepButton = smallButton(t("keep"), () => keep(rules, entry.value));
    return h(
      "div.stack.tight",
      h("div.row", toggle("paste"), roster(rules).length > 0 && toggle("roster"), keepButton),
      open === "paste" && pasteBox(rules, paste, use),
      open === "roster" && group(t("rosterHint"), roster(rules).map(row)),
    );
  };
});

/** @param {RuleSetEntry} rules @param {Model<Paste>} paste @param {(fighter: Data) => void} use */
function pasteBox(rules, paste, use) {
  async function read() {
    const { text } = paste.value;
    const preview = await attempt(request("/sheets", { method: "POST", body: { rules: rules.name, text } }));
    if (text === paste.value.text) paste.set({ text, preview });
  }
  const oninput = (/** @type {any} */ event) => {
    paste.set({ text: event.target.value });
    return event.inputType === "insertFromPaste" && read();
  };
  const { text, preview } = paste.value;
  const box = h("textarea", { value: text, oninput, rows: 5, placeholder: t("sheetExample") });
  return h(
    "div.stack.tight.paste",
    labelled(t("sheetText"), box),
    h("div.stack.tight", { role: "status" }, preview && report(preview)),
    preview?.read.length
      ? button(t("useSheet"), () => use(preview.fighter), { class: "primary" })
      : button(t("readSheet"), read),
  );
}

/** @param {Data} preview */
function report({ read, unread, missing }) {
  const understood = (/** @type {Data} */ { label, value, note }) =>
    h("li", `${label}: `, h("b", value), note && h("span.muted", ` — ${note}`));
  const skipped = (/** @type {Data} */ { text, message }) =>
    h("li", h("q", text), h("span.muted", ` — ${message}`));
  const needed = missing.map((/** @type {Data} */ one) => one.label).join(", ");
  return [
    read.length > 0 && [h("p.sound", t("wasRead")), h("ul.read", read.map(understood))],
    unread.length > 0 && [h("p.warning", t("wasNotRead")), h("ul.unread", unread.map(skipped))],
    needed && h("p.warning", t("stillNeeded", { fields: needed })),
  ];
}
