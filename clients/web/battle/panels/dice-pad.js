// Where the GM types in table dice.

import { t } from "../../core/i18n.js";
import { component, h } from "../../drawing/dom.js";
import { button, die, group } from "../../ui/widgets.js";

/** @import {Panel} from "../state/session.js" */

export const dicePad = component(() => {
  /** @type {number[]} */
  let faces = [];
  let roll = "";

  return (/** @type {Panel} */ { state: { view }, actions }) => {
    // Dice typed for a roll that was undone must not stand for the next.
    const wanted = JSON.stringify([view.prompt, view.dice_wanted]);
    if (roll !== wanted) [roll, faces] = [wanted, []];
    const count = view.dice_wanted?.count ?? 0;
    const add = (/** @type {number} */ face) => (faces = [...faces, face].slice(0, count));
    const enter = async () => {
      const command = { type: "enter_dice", by: "gm", faces };
      if (faces.length === count && (await actions.send(command, { expect: view.seq }))) faces = [];
    };
    const key = (/** @type {number} */ face) =>
      h("button.button.bare.pad", { type: "button", onclick: () => add(face) }, die(face));
    return h(
      "div.stack.tight",
      group(t("diceWanted"), [1, 2, 3, 4, 5, 6].map(key)),
      h(
        "div.row",
        h(
          "span.row",
          { role: "status" },
          faces.map((face) => die(face)),
          `${faces.length} / ${count}`,
        ),
        button(t("erase"), () => (faces = [])),
        button(t("enterDice"), enter, { class: "primary", "aria-disabled": faces.length !== count }),
      ),
    );
  };
});
