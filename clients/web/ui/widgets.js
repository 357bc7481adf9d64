import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "./icons.js";

/**
 * @import {Child, Props} from "../core/dom.js"
 * @import {IconName} from "./icons.js"
 */

/** A button that takes the second tap of a double tap for nothing. @param {Child} label @param {() => unknown} action @param {Props} [props] */
export function button(label, action, props = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => (event.detail > 1 ? undefined : action());
  return h("button.button", { type: "button", onclick, ...props }, label);
}

/** @param {IconName} name @param {string} label @param {() => unknown} action @param {Props} [props] */
export function iconButton(name, label, action, props = {}) {
  return button(icon(name), action, { class: "bare", "aria-label": label, title: label, ...props });
}

/** One of a row of choices. @param {Child} label @param {boolean} pressed @param {() => unknown} onclick @param {Props} [props] */
export function chip(label, pressed, onclick, props = {}) {
  return h("button.chip", { type: "button", "aria-pressed": pressed, onclick, ...props }, label);
}

/** @param {string} label @param {...Child} children */
export const group = (label, ...children) =>
  h("fieldset.group", null, h("legend", null, label), h("div.row", null, children));

/** @param {string} label @param {Child} control @param {Props} [props] */
export const labelled = (label, control, props) => h("label.field", props, h("span", null, label), control);

/** @param {string} label @param {string | undefined} value @param {(value: string) => void} set @param {Props} [props] */
export function textField(label, value, set, props = {}) {
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  return labelled(label, h("input", { type: "text", autocomplete: "off", value, oninput, ...props }), {
    class: "wide",
  });
}

/** @param {string} label @param {number | undefined} value @param {(value: number | undefined) => void} set @param {Props} [props] */
export function numberField(label, value, set, props = {}) {
  const oninput = (/** @type {any} */ event) =>
    set(event.target.value === "" ? undefined : Number(event.target.value));
  return labelled(label, h("input", { type: "number", value, oninput, ...props }));
}

/** @param {string} label @param {string} value @param {string[][]} options Values with their labels. @param {(value: string) => unknown} set */
export function selectField(label, value, options, set) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const items = options.map(([key, text]) => h("option", { key, value: key }, text));
  return labelled(label, h("select", { value, onchange }, items), { class: "wide" });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function checkbox(label, checked, set) {
  const onchange = (/** @type {any} */ event) => set(event.target.checked);
  return h("label.check", null, h("input", { type: "checkbox", checked, onchange }), h("span", null, label));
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
  h("details.fold", null, h("summary", null, summary), h("div.stack", null, children));

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  const pips = PIPS[face - 1].map((n) =>
    h("circle", { cx: 6.5 + 5.5 * (n % 3), cy: 6.5 + 5.5 * Math.floor(n / 3), r: 2.1 }),
  );
  const body = h("rect", { x: 0.75, y: 0.75, width: 22.5, height: 22.5, rx: 5 });
  return h(
    "svg.die",
    { viewBox: "0 0 24 24", role: "img", "aria-label": t("face", { n: face }) },
    body,
    pips,
  );
}

/** @param {number} share From 0 to 1. @param {string} [kind] */
export const bar = (share, kind) => h("span.bar", { class: kind, vars: { share }, "aria-hidden": true });
