import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { grid, sameCell } from "../ui/grid.js";
import { colour, word } from "../ui/names.js";
import { chip, group, numberField } from "../ui/widgets.js";
import { arenaOf } from "./draft.js";

/**
 * @import {Cell, Data, RuleSet} from "../types.js"
 * @import {Draft} from "./draft.js"
 */

/** @param {Draft} draft @param {Data} fighter */
export function colourIn(draft, fighter) {
  const teamOf = (/** @type {Data} */ one) => one.team?.trim() || one.id;
  return colour([...new Set(draft.fighters.map(teamOf))].indexOf(teamOf(fighter)));
}

/** @param {Draft} draft @param {Data} fighter */
export const nameIn = (draft, fighter) =>
  fighter.name.trim() || t("fighterNumber", { n: draft.fighters.indexOf(fighter) + 1 });

export function arenaEditor() {
  const drawGrid = grid();
  /** The id of the fighter being placed; with none, taps build walls. */
  let placing = "";

  /** @param {Draft} draft @param {Cell} cell */
  function pick(draft, cell) {
    const occupant = draft.fighters.find((fighter) => sameCell(fighter.at, cell));
    const placed = draft.fighters.find((fighter) => fighter.id === placing);
    /** @type {Cell[]} */
    const walls = draft.house.walls ?? [];
    const cleared = walls.filter((wall) => !sameCell(wall, cell));
    if (occupant) placing = occupant.id;
    else if (placed) [placed.at, draft.house.walls] = [cell, cleared];
    else draft.house.walls = cleared.length < walls.length ? cleared : [...walls, cell];
  }

  return (/** @type {RuleSet} */ rules, /** @type {Draft} */ draft) => {
    const arena = arenaOf(draft);
    const placed = draft.fighters.filter((fighter) => arena.holds(fighter.at));
    const tokens = placed.map((one) => ({
      id: one.id,
      name: nameIn(draft, one),
      at: one.at,
      classes: [colourIn(draft, one), one.id === placing && "asked"],
    }));
    const side = (/** @type {string} */ key) =>
      numberField(word(rules, key), draft.house[key], (n) => (draft.house[key] = n), {
        min: 1,
        max: 100,
        required: true,
        inputmode: "numeric",
      });
    return h(
      "section.card.stack",
      null,
      h("h2", null, t("arena")),
      h("div.fields", null, side("width"), side("height")),
      group(
        t("arenaHint"),
        chip(t("wall"), !draft.fighters.some(({ id }) => id === placing), () => (placing = "")),
        draft.fighters.map((one) => chip(nameIn(draft, one), one.id === placing, () => (placing = one.id))),
      ),
      drawGrid({ arena, tokens, onPick: (cell) => pick(draft, cell) }),
      placed.length < draft.fighters.length && h("p.muted", null, t("linedUp")),
    );
  };
}
