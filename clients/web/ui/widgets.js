import { t } from "../core/i18n.js";
import { h } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";

/**
 * @import {Child, Props} from "../drawing/dom.js"
 * @import {IconName} from "../drawing/icons.js"
 */

/** @template T @typedef {{value: T | undefined, set: (value: T) => unknown}} Bound What a field shows, and where its edits go: usually a `Model`. */

/** A button that takes the second tap of a double tap for nothing. @param {Child} label @param {() => unknown} action @param {Props} [props] */
export function button(label, action, props = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => (event.detail > 1 ? undefined : action());
  return h("button.button", { type: "button", onclick, ...props }, label);
}

/** @param {Child} label @param {() => unknown} action @param {Props} [props] */
export const smallButton = (label, action, props) => button(label, action, { class: "small", ...props });

/** @param {IconName} name @param {string} label @param {() => unknown} action @param {Props} [props] */
export function iconButton(name, label, action, props = {}) {
  return button(icon(name), action, { class: "bare", "aria-label": label, title: label, ...props });
}

/** @param {string} name @param {() => unknown} remove */
export const removeButton = (name, remove) => iconButton("cross", t("removeItem", { name }), remove);

/** One of a row of choices. @param {Child} label @param {boolean} pressed @param {() => unknown} onclick @param {Props} [props] */
export function chip(label, pressed, onclick, props = {}) {
  return h("button.chip", { type: "button", "aria-pressed": pressed, onclick, ...props }, label);
}

/** @param {string} label @param {...Child} children */
export const group = (label, ...children) => h("fieldset.group", h("legend", label), h("div.row", children));

/** @param {string} label @param {Child} control @param {Props} [props] */
export const labelled = (label, control, props) => h("label.field", props, h("span", label), control);

/** @param {string} label @param {Bound<string>} text @param {Props} [props] */
export function textField(label, { value, set }, props = {}) {
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  const input = h("input", { type: "text", autocomplete: "off", value, oninput, ...props });
  return labelled(label, input, { class: "wide" });
}

/** @param {string} label @param {Bound<number | undefined>} number @param {Props} [props] */
export function numberField(label, { value, set }, props = {}) {
  const oninput = (/** @type {any} */ { target }) =>
    set(target.value === "" ? undefined : Number(target.value));
  const inputmode = props.min >= 0 && props.step !== "any" ? "numeric" : null;
  return labelled(label, h("input", { type: "number", value, oninput, inputmode, ...props }));
}

/** @param {string} label @param {Bound<string>} chosen @param {string[][]} options Values with their labels. */
export function selectField(label, { value, set }, options) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const items = options.map(([key, text]) => h("option", { key, value: key }, text));
  return labelled(label, h("select", { value, onchange }, items), { class: "wide" });
}

/** @param {string} label @param {Bound<boolean>} ticked */
export function checkbox(label, { value, set }) {
  const onchange = (/** @type {any} */ event) => set(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked: !!value, onchange }), h("span", label));
}

/** @param {() => unknown} submit @param {...Child} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return submit();
  };
  // The browser cannot point at a wrong field while it is folded away.
  const after = (/** @type {HTMLElement} */ element) => element.addEventListener("invalid", unfold, true);
  return h("form.stack", { onsubmit, after }, children);
}

/** @param {Event} event */
function unfold(event) {
  /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", "");
}

/** @param {string} label @param {Props} [props] */
export function submitButton(label, props) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  return h("button.button.primary", { type: "submit", onclick, ...props }, label);
}

/** @param {string} summary @param {...Child} children */
export const fold = (summary, ...children) =>
  h("details.fold", h("summary", summary), h("div.stack", children));

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Pips on six sides, and a number on any other. @param {number} face */
export function die(face, sides = 6) {
  const pip = (/** @type {number} */ n) =>
    h("circle", { cx: 6.5 + 5.5 * (n % 3), cy: 6.5 + 5.5 * Math.floor(n / 3), r: 2.1 });
  const size = Math.min(15, 30 / String(face).length);
  const marks = sides === 6 ? PIPS[face - 1].map(pip) : h("text", { x: 12, y: 12, "font-size": size }, face);
  const body = h("rect", { x: 0.75, y: 0.75, width: 22.5, height: 22.5, rx: 5 });
  const label = t("face", { n: face }) + (sides === 6 ? "" : ` (d${sides})`);
  return h("svg.die", { viewBox: "0 0 24 24", role: "img", "aria-label": label }, body, marks);
}

/** A row of a table of bars. @param {string} name @param {Child} gauge @param {string} figure @param {Child} [detail] @param {Props} [props] */
export const barRow = (name, gauge, figure, detail, props) =>
  h("tr", props, h("th", { scope: "row" }, name), h("td.gauge", gauge), h("td", figure), detail);
