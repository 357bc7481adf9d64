// The controls for looking at a battle's past.

import { linkTo } from "../../core/api.js";
import { number, t } from "../../core/i18n.js";
import { h } from "../../drawing/dom.js";
import { icon } from "../../drawing/icons.js";
import { copy } from "../../ui/links.js";
import { button, chip, group, smallButton } from "../../ui/widgets.js";
import { chart } from "./chart.js";

/**
 * @import {Key} from "../../core/i18n.js"
 * @import {IconName} from "../../drawing/icons.js"
 * @import {Panel, State} from "../state/session.js"
 */

const SPEEDS = [0.5, 1, 2, 4];

/** @param {Panel} panel @param {NonNullable<State["moment"]>} moment */
export function replayPanel({ state: { id, view }, actions }, { at, playing, speed, views }) {
  const { seek, step, playOrStop, setSpeed } = actions;
  const position = t("position", { seq: at, last: view.seq });
  const slider = {
    type: "range",
    min: 1,
    max: view.seq,
    value: at,
    "aria-label": t("replay"),
    "aria-valuetext": position,
  };
  /** @param {IconName} name @param {Key} label @param {() => void} onclick */
  const control = (name, label, onclick) =>
    h("button.button", { type: "button", "aria-label": t(label), title: t(label), onclick }, icon(name));
  const middle = playing ? "stop" : "play";
  const speeds = SPEEDS.map((one) => chip(`${number(one)}×`, one === speed, () => setSpeed(one)));
  return h(
    "section.card.stack.replay",
    { "aria-label": t("replay") },
    h(
      "div.row.apart",
      h("strong", position),
      button(t("backToLive"), () => seek(null), { class: "primary small" }),
    ),
    h("input", { ...slider, oninput: (/** @type {any} */ event) => seek(Number(event.target.value)) }),
    h(
      "div.transport",
      control("start", "toStart", () => seek(1)),
      control("back", "back", () => step(-1)),
      control(middle, middle, playOrStop),
      control("forward", "forward", () => step(1)),
      control("end", "toEnd", () => seek(view.seq)),
    ),
    h(
      "div.row.apart.low",
      group(t("speed"), speeds),
      smallButton(t("momentLink"), () => copy(`${linkTo(id)}?at=${at}`)),
    ),
    chart(views, at, seek),
    h("p.muted.keys", t("keys")),
  );
}

/** @param {Panel} panel @param {KeyboardEvent} event */
export function replayKey({ state, actions: { seek, step, playOrStop } }, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.closest("input:not([type=range]), textarea, select, dialog");
  if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!state.moment && event.key !== "ArrowLeft") return;
  const action = {
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => seek(1),
    End: () => seek(state.view.seq),
    Escape: () => seek(null),
    " ": target.closest("button, summary, a") ? null : playOrStop,
  }[event.key];
  if (action) event.preventDefault();
  action?.();
}
