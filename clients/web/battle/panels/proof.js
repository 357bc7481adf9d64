// The reader's own check of the chain and the dice.

import { t } from "../../core/i18n.js";
import { component, h } from "../../drawing/dom.js";
import { copy } from "../../ui/links.js";
import { attempt } from "../../ui/shell.js";
import { smallButton } from "../../ui/widgets.js";

/**
 * @import {Fault, Sound} from "../../proof/check.js"
 * @import {Actions} from "../state/session.js"
 */

const MOST_NAMED = 10;

export const proof = component((/** @type {Pick<Actions, "checkLog">} */ { checkLog }) => {
  /** @type {Fault | Sound | undefined} */
  let result;
  const run = async () => (result = (await attempt(checkLog())) ?? result);
  return () =>
    h(
      "div.foot.stack.tight",
      h("div.row", smallButton(t("check"), run)),
      h("div.verdict", { role: "status" }, result && verdict(result)),
    );
});

/** @param {Fault | Sound} result */
function verdict(result) {
  if ("fault" in result) return h("p.warning", t(result.fault, result));
  const { commits, dice, typed, head } = result;
  return [
    h("p.sound", t("sound", { commits, dice })),
    typed > 0 && h("p", t("typedDice", { dice: typed })),
    gaps(result),
    h("p.muted", t("headHash")),
    h(
      "div.row",
      h("code", head),
      smallButton(t("copy"), () => copy(head)),
    ),
  ];
}

/** What a sound log did not let the page see. @param {Sound} result */
function gaps(result) {
  return /** @type {const} */ (["withheld", "unchecked", "sealed"]).map((kind) => {
    const seqs = result[kind];
    const entries =
      seqs.slice(0, MOST_NAMED).join(", ") + (seqs.length > MOST_NAMED ? `… (${seqs.length})` : "");
    return seqs.length > 0 && h("p", t(`check_${kind}`, { entries }));
  });
}
