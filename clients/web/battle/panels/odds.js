// An offer's figures.

import { number, t } from "../../core/i18n.js";
import { bar } from "../../drawing/board.js";
import { h } from "../../drawing/dom.js";
import { nameOf, word } from "../../ui/names.js";
import { barRow } from "../../ui/widgets.js";

/**
 * @import {Offer} from "../../protocol.js"
 * @import {State} from "../state/session.js"
 */

/** The characters of a fraction that a phone has room for. */
const SHORT_FRACTION = 8;

/** @param {string} [fraction] */
function decimal(fraction = "0/1") {
  const [top, bottom] = fraction.split("/").map(Number);
  return top / bottom;
}

/** Rounding must not turn a slim chance into "never" or "always". @param {number} chance */
function percent(chance) {
  const shown = (/** @type {number} */ n) => number(n, { style: "percent" });
  if (chance < 0.005) return `<${shown(0.01)}`;
  return chance > 0.995 && chance < 1 ? `>${shown(0.99)}` : shown(chance);
}

/** Outcomes that differ only in a number keep their order. @param {Offer} offer */
function outcomesOf({ odds = {}, outcomes = {} }) {
  const all = Object.entries(odds).map(([key, exact]) => ({
    key,
    exact,
    chance: decimal(exact),
    label: outcomes[key],
  }));
  const isScale = all.length > 1 && all.every(({ key }) => /\d$/.test(key));
  return { isScale, all: isScale ? all : all.sort((a, b) => b.chance - a.chance) };
}

/** @param {Offer} offer */
function averages(offer) {
  const [damage, healing] = [decimal(offer.damage), decimal(offer.healing)];
  return [
    damage && t("damage", { n: number(damage) }),
    healing && t("healing", { n: number(healing) }),
  ].filter(Boolean);
}

/**
 * The odds in a few words, for a card. An outcome that is as likely with no defence at all says nothing of a reply.
 * @param {Offer} offer @param {Offer} [baseline]
 */
export function shortOdds(offer, baseline) {
  const { all, isScale } = outcomesOf(offer);
  if (!all.length) return "";
  if (isScale) return `${all[0].label}–${all.at(-1)?.key.match(/\d+$/)}`;
  const means = averages(offer);
  const telling = all.find(({ key, exact }) => baseline?.odds?.[key] !== exact);
  const outcome = telling ?? (means.length ? null : all[0]);
  return [...means, ...(outcome ? [`${outcome.label} ${percent(outcome.chance)}`] : [])].join(" · ");
}

/** @param {State} state @param {Offer} offer */
export function oddsTable({ view, rules }, offer) {
  if (!offer.subject) return null;
  const replies = (offer.assumes ?? []).map(
    ({ by, type }) => `${nameOf(view, by)} — ${word(rules, type).toLowerCase()}`,
  );
  const rows = outcomesOf(offer).all.map(({ label, chance, exact }) => {
    const fraction = h("td.muted", { class: exact.length > SHORT_FRACTION && "long" }, exact);
    return barRow(label, bar(chance), percent(chance), fraction);
  });
  const caption = [t("oddsFor", { name: nameOf(view, offer.subject) }), ...averages(offer)].join(" · ");
  return [
    h("table.odds", h("caption", caption), h("tbody", rows)),
    replies.length > 0 && h("p.muted", t("assuming", { replies: replies.join("; ") })),
  ];
}
