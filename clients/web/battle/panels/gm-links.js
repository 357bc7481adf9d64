// The seats' links, as far as this browser has issued them.

import { linkTo } from "../../core/api.js";
import { t } from "../../core/i18n.js";
import { issuedTokens } from "../../core/storage.js";
import { entry, present } from "../../core/view.js";
import { linkRow } from "../../ui/links.js";
import { seatName } from "../../ui/names.js";
import { confirmed } from "../../ui/shell.js";
import { button } from "../../ui/widgets.js";

/** @import {GmPanel} from "./gm.js" */

/** @param {GmPanel} gm */
export function linksList({ state: { id, token, view, endedTokens }, intervene }) {
  /** @type {Record<string, string | null>} */
  const tokens = { ...issuedTokens(id), gm: token };
  const players = new Set(present(view).map((fighter) => view.fighters[fighter].seat));
  players.delete("gm");

  /** @param {string} seat @param {string} name @param {string} warning */
  function row(seat, name, warning) {
    const token = entry(tokens, seat);
    const link = token && !endedTokens.value?.includes(token) ? linkTo(id, token) : null;
    const reissue = async () =>
      (await confirmed(warning, t("reissue"))) && intervene("reissue_link", { seat });
    return linkRow(name, link, button(t("reissue"), reissue, { "aria-label": t("reissueFor", { name }) }));
  }
  const playerRow = (/** @type {string} */ seat) =>
    row(seat, seatName(view, seat), t("reissuePlayer", { name: seatName(view, seat) }));
  return [
    [...players].map(playerRow),
    row("@invited", t("invitation"), t("reissueInvitation")),
    row("gm", t("gm"), t("reissueGm")),
  ];
}
