// Forms for sheets and house rules, built from the rule set's JSON Schemas.

import { t } from "../core/i18n.js";
import { component, h } from "../drawing/dom.js";
import { word } from "./names.js";
import { checkbox, group, numberField, removeButton, smallButton, textField } from "./widgets.js";

/**
 * @import {Child} from "../drawing/dom.js"
 * @import {Model} from "../core/model.js"
 * @import {RuleSetEntry} from "../protocol.js"
 */

/** Follow a reference, and take the widest of several kinds. @param {RuleSetEntry} rules @param {Data} schema @returns {Data} */
export function resolve(rules, schema) {
  if (schema.$ref) return rules.$defs[schema.$ref.split("/").pop()];
  const kind = schema.anyOf?.findLast((/** @type {Data} */ option) => option.type !== "null");
  return kind ? { ...resolve(rules, kind), default: schema.default } : schema;
}

/** A value with every default filled in. @param {RuleSetEntry} rules @param {Data} schema @returns {Data} */
export function defaults(rules, schema) {
  const filled = Object.entries(resolve(rules, schema).properties).filter(
    ([, field]) => (field.default ?? null) !== null,
  );
  return Object.fromEntries(filled.map(([key, field]) => [key, field.default]));
}

/** The fields of a sheet, but for the fighter's cell, which is set on the arena. @param {RuleSetEntry} rules */
export const sheetKeys = (rules) =>
  Object.keys(resolve(rules, rules.sheet).properties).filter((key) => key !== "at");

/** @param {RuleSetEntry} rules @param {Data} schema @param {Model<Data>} data @param {string[]} [omit] @returns {Child} */
export function fields(rules, schema, data, omit = []) {
  const { properties, required = [] } = resolve(rules, schema);
  const one = (/** @type {string} */ key) =>
    field(rules, resolve(rules, properties[key]), word(rules, key), data.at(key), required.includes(key));
  const keys = Object.keys(properties).filter((key) => !omit.includes(key));
  return h("div.fields", keys.map(one));
}

/** @param {RuleSetEntry} rules @param {Data} schema @param {string} label @param {Model<any>} data @param {boolean} required */
function field(rules, schema, label, data, required) {
  if (schema.type === "boolean") return checkbox(label, data);
  if (schema.type === "string") return textField(label, data, { required, maxlength: schema.maxLength });
  if (schema.prefixItems) return cellFields(label, data);
  if (schema.type === "array") return list({ rules, schema: schema.items, label, items: data });
  const step = schema.type === "number" ? "any" : 1;
  return numberField(label, data, { required, step, min: schema.minimum, max: schema.maximum });
}

/** @param {string} label @param {Model<(number | undefined)[] | undefined>} cell */
function cellFields(label, cell) {
  return ["x", "y"].map((name, axis) => {
    const set = (/** @type {number | undefined} */ n) => {
      const both = [0, 1].map((one) => (one === axis ? n : cell.value?.[one]));
      cell.set(both.every((one) => one === undefined) ? undefined : both);
    };
    return numberField(
      `${label}, ${name}`,
      { value: cell.value?.[axis], set },
      { min: 0, required: !!cell.value },
    );
  });
}

/** Items have no ids, so the list gives each row a key, which stays with it when another row is removed. */
const list = component(() => {
  /** @type {number[]} */
  let keys = [];
  let issued = 0;
  return (/** @type {{rules: RuleSetEntry, schema: Data, label: string, items: Model<Data[]>}} */ props) => {
    const { rules, schema, label, items } = props;
    keys = (items.value ?? []).map((_, index) => keys[index] ?? issued++);
    const remove = (/** @type {number} */ key) => {
      items.update((old) => old.filter((_, index) => keys[index] !== key));
      keys = keys.filter((other) => other !== key);
    };
    const rows = keys.map((key, index) => {
      const cross = removeButton(items.value[index].name || `${label} ${index + 1}`, () => remove(key));
      return h("div.item", { key }, fields(rules, schema, items.at(index)), cross);
    });
    const add = () => items.update((old = []) => [...old, defaults(rules, schema)]);
    return group(
      label,
      rows,
      smallButton(t("add"), add, { key: "add", "aria-label": `${t("add")}: ${label}` }),
    );
  };
});

/** A sheet as words. @param {RuleSetEntry} rules @param {Data} sheet */
export function summary(rules, sheet) {
  /** @type {(value: any) => string} */
  const show = (value) => {
    if (Array.isArray(value)) return value.map(show).join("; ");
    if (typeof value !== "object") return String(value);
    const { name, ...figures } = value;
    const parts = Object.entries(figures).map(([key, n]) => `${word(rules, key).toLowerCase()} ${n}`);
    return `${name ?? ""} (${parts.join(", ")})`;
  };
  const keys = sheetKeys(rules).filter((key) => show(sheet[key] ?? ""));
  return h(
    "dl.sheet",
    keys.map((key) => h("div", h("dt", word(rules, key)), h("dd", show(sheet[key])))),
  );
}
