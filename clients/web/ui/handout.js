// The links of a battle that has just been made, imported or forked.

import { linkTo, retrying } from "../core/api.js";
import { t } from "../core/i18n.js";
import { keepSeat } from "../core/seats.js";
import { rememberTokens } from "../core/storage.js";
import { h } from "../drawing/dom.js";
import { linkRow } from "./links.js";
import { seatName } from "./names.js";
import { tell } from "./shell.js";

/** @import {View} from "../protocol.js" */

/** The links go into the browser's history, so that a reload or a step back does not lose them. @param {Data} created */
export async function handOut({ id, tokens, warnings }) {
  const keeping = keepSeat({ id, token: tokens.gm, seat: "gm" });
  /** @type {View} */
  const view = await retrying(`/battles/${id}`, (waiting) => tell(waiting.message), { token: tokens.gm });
  const seated = Object.keys(view.fighters).filter((fighter) => Object.hasOwn(tokens.fighters, fighter));
  const players = new Map(seated.map((fighter) => [view.fighters[fighter].seat, tokens.fighters[fighter]]));
  rememberTokens(id, { ...Object.fromEntries(players), gm: tokens.gm, "@invited": tokens.invite });
  const links = [
    [t("gm"), linkTo(id, tokens.gm)],
    ...[...players].map(([seat, token]) => [seatName(view, seat), linkTo(id, token)]),
    ...(view.phase === "lobby" ? [[t("invitation"), linkTo(id, tokens.invite)]] : []),
    ...(view.visibility === "private" ? [] : [[t("spectators"), linkTo(id)]]),
  ];
  await keeping;
  history.pushState({ links, warnings }, "", "/new");
  history.scrollRestoration = "manual";
  location.reload();
}

/** @param {{links: string[][], warnings: string[]}} made */
export function linksScreen({ links, warnings }) {
  return h(
    "div.page.narrow.stack",
    h("h1", t("created")),
    warnings.map((warning) => h("p.warning", warning)),
    h("p", t("linksHint")),
    h(
      "div.card.stack",
      links.map(([name, link]) => linkRow(name, link)),
    ),
    h("a.button.primary", { href: links[0][1] }, t("openAsGm")),
  );
}
