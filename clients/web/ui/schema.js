// Forms for sheets and house rules, built from the rule set's JSON Schemas.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { word } from "./names.js";
import { button, checkbox, group, iconButton, numberField, textField } from "./widgets.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Data, RuleSet} from "../types.js"
 */

/** Follow a reference, and take the widest of several kinds. @param {RuleSet} rules @param {Data} schema @returns {Data} */
export function resolve(rules, schema) {
  if (schema.$ref) return rules.$defs[schema.$ref.split("/").pop()];
  const kind = schema.anyOf?.findLast((/** @type {Data} */ option) => option.type !== "null");
  return kind ? { ...resolve(rules, kind), default: schema.default } : schema;
}

/** A value with every default filled in. @param {RuleSet} rules @param {Data} schema @returns {Data} */
export function defaults(rules, schema) {
  const filled = Object.entries(resolve(rules, schema).properties).filter(
    ([, field]) => (field.default ?? null) !== null,
  );
  return structuredClone(Object.fromEntries(filled.map(([key, field]) => [key, field.default])));
}

/** Inputs that write straight into `value`. @param {RuleSet} rules @param {Data} schema @param {Data} value @param {string[]} [omit] @returns {Child} */
export function fields(rules, schema, value, omit = []) {
  const { properties, required = [] } = resolve(rules, schema);
  const keys = Object.keys(properties).filter((key) => !omit.includes(key));
  return h(
    "div.fields",
    null,
    keys.map((key) => field(rules, resolve(rules, properties[key]), value, key, required.includes(key))),
  );
}

/** @param {RuleSet} rules @param {Data} schema @param {Data} value @param {string} key @param {boolean} required */
function field(rules, schema, value, key, required) {
  const label = word(rules, key);
  const set = (/** @type {unknown} */ next) => {
    value[key] = next;
  };
  if (schema.type === "boolean") return checkbox(label, value[key], set);
  if (schema.type === "string")
    return textField(label, value[key], set, { required, maxlength: schema.maxLength });
  if (schema.prefixItems) return pair(label, value, key);
  if (schema.type === "array") return list(rules, schema, label, value, key);
  const step = schema.type === "number" ? "any" : 1;
  const inputmode = step === 1 && schema.minimum >= 0 ? "numeric" : null;
  return numberField(label, value[key], set, {
    required,
    step,
    inputmode,
    min: schema.minimum,
    max: schema.maximum,
  });
}

/** @param {string} label @param {Data} value @param {string} key */
function pair(label, value, key) {
  const set = (/** @type {number} */ axis) => (/** @type {number | undefined} */ n) => {
    const cell = [value[key]?.[0], value[key]?.[1]];
    cell[axis] = n;
    value[key] = cell.every((part) => part === undefined) ? undefined : cell;
  };
  return ["x", "y"].map((name, axis) =>
    numberField(`${label}, ${name}`, value[key]?.[axis], set(axis), { min: 0, required: !!value[key] }),
  );
}

/** @param {RuleSet} rules @param {Data} schema @param {string} label @param {Data} value @param {string} key */
function list(rules, schema, label, value, key) {
  /** @type {Data[]} */
  const items = value[key] ?? [];
  const rows = items.map((item, index) =>
    h(
      "div.item",
      null,
      fields(rules, schema.items, item),
      iconButton("cross", t("removeItem", { name: item.name || `${label} ${index + 1}` }), () =>
        items.splice(index, 1),
      ),
    ),
  );
  const add = () => (value[key] = [...items, defaults(rules, schema.items)]);
  return group(label, rows, button(t("add"), add, { class: "small", "aria-label": `${t("add")}: ${label}` }));
}

/** A sheet as words. @param {RuleSet} rules @param {Data} sheet */
export function summary(rules, sheet) {
  /** @type {(value: any) => string} */
  const show = (value) => {
    if (Array.isArray(value)) return value.map(show).join("; ");
    if (typeof value !== "object") return String(value);
    const { name, ...figures } = value;
    const parts = Object.entries(figures).map(([key, n]) => `${word(rules, key).toLowerCase()} ${n}`);
    return `${name ?? ""} (${parts.join(", ")})`;
  };
  const keys = Object.keys(resolve(rules, rules.sheet).properties).filter(
    (key) => key !== "at" && show(sheet[key] ?? ""),
  );
  return h(
    "dl.sheet",
    null,
    keys.map((key) => h("div", null, h("dt", null, word(rules, key)), h("dd", null, show(sheet[key])))),
  );
}
