// Pages are functions from state to a tree. Patching the DOM in place keeps focus, scrolling and typing
// through every update, and text can enter only as text nodes.

/**
 * @typedef {{tag: string, props: Props, children: Node_[]}} Tree
 * @typedef {Tree | string} Node_
 * @typedef {Record<string, any>} Props
 * @typedef {Tree | string | number | false | null | undefined | Children} Child
 * @typedef {{[index: number]: Child, flat: Function}} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Node_>} */
const drawn = new WeakMap();
/** @type {(() => void) | null} */
let draw = null;
/** @type {(() => void)[]} Run once the whole page is patched, since they measure it. */
const hooks = [];
let scheduled = false;

/**
 * An element. Besides attributes, `props` takes `on…` handlers, `key`, `vars` (CSS variables),
 * `class` (a string, or a list whose falsy items are dropped) and `after` (called with the patched element).
 * @param {string} selector A tag and classes, as in "button.primary".
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Tree}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, ...[props?.class].flat()].filter(Boolean).join(" ");
  /** @type {any[]} */
  const flat = /** @type {any[]} */ (children).flat(9);
  return {
    tag,
    props: { ...props, class: names || null },
    // An absent child keeps its place as empty text, so that its siblings keep their elements.
    children: flat.map((child) => (typeof child === "number" ? String(child) : child || "")),
  };
}

/** @param {HTMLElement} root @param {() => Tree} page */
export function mount(root, page) {
  draw = () => {
    const havens = focusHavens();
    patchChildren(root, [page()]);
    for (const hook of hooks.splice(0)) hook();
    if (document.activeElement === document.body) refocus(havens.find((element) => element.isConnected));
  };
  draw();
}

/** The focused element and the sections around it, innermost first. */
function focusHavens() {
  /** @type {HTMLElement[]} */
  const havens = [];
  let element = document.activeElement === document.body ? null : document.activeElement;
  for (; element; element = element.parentElement?.closest("section, main") ?? null)
    havens.push(/** @type {HTMLElement} */ (element));
  return havens;
}

/** A control that is moved or removed would throw the keyboard back to the top of the page. @param {HTMLElement} [element] */
function refocus(element) {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}

/** Draw once in the next frame. Event handlers need not call it. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    draw?.();
  });
}

/** @param {Element} parent @param {Node_[]} children */
function patchChildren(parent, children) {
  /** @type {Map<string, ChildNode>} */
  const old = new Map();
  const identify = identities();
  for (const node of parent.childNodes) old.set(identify(drawn.get(node) ?? ""), node);

  const ids = children.map(identities());
  const wanted = new Set(ids);
  for (const [id, node] of old) if (!wanted.has(id)) node.remove();

  let cursor = parent.firstChild;
  children.forEach((child, index) => {
    const node = old.get(ids[index]) ?? create(parent, child);
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
    patch(node, child);
  });
}

/** Siblings are told apart by tag and key, and those with no key by their place among the like. */
function identities() {
  let place = 0;
  return (/** @type {Node_} */ child) => {
    if (typeof child === "string") return `${place++}`;
    return child.props.key === undefined ? `${place++} ${child.tag}` : `${child.tag} ${child.props.key}`;
  };
}

/** @param {Element} parent @param {Node_} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {any} node @param {Node_} child */
function patch(node, child) {
  const before = drawn.get(node);
  if (before === child) return;
  drawn.set(node, child);
  if (typeof child === "string") {
    node.data = child;
    return;
  }
  const was = typeof before === "object" ? before.props : {};
  const { props } = child;
  for (const name of Object.keys({ ...was, ...props })) {
    if (props[name] !== was[name]) setProp(node, name, props[name]);
  }
  patchChildren(node, child.children);
  if ("checked" in props) node.checked = props.checked;
  // A number half typed, such as "1.", must not be tidied under the typist's fingers.
  const isTyping = node === document.activeElement && node.type === "number" && props.value === was.value;
  if ("value" in props && !isTyping && node.value !== String(props.value ?? ""))
    node.value = props.value ?? "";
  if (props.after) hooks.push(() => props.after(node));
}

/** @param {any} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (["key", "after", "checked"].includes(name) || (name === "value" && element.tagName !== "OPTION"))
    return;
  if (name.startsWith("on")) {
    element[name] = value && ((/** @type {Event} */ event) => handle(value, event));
  } else if (name === "vars") {
    for (const [key, amount] of Object.entries(value ?? {})) element.style.setProperty(`--${key}`, amount);
  } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/** @param {(event: Event) => unknown} handler @param {Event} event */
function handle(handler, event) {
  Promise.resolve(handler(event)).finally(redraw);
  redraw();
}
