// The battlefield: the grid if the view has an arena, the teams face to face, and the queue.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { grid, sameCell } from "../ui/grid.js";
import { icon } from "../ui/icons.js";
import { colourOf, entry, initials, isOut, nameOf, present, teamsOf, word } from "../ui/names.js";
import { summary } from "../ui/schema.js";
import { bar } from "../ui/widgets.js";

/**
 * @import {Choice} from "./choice.js"
 * @import {Session} from "./session.js"
 * @import {Arena, Cell, Data, Fighter, View} from "../types.js"
 */

/** With more fighters than this, a phone draws their cards small. */
const CROWD = 4;

/** Whatever has a `max_…` beside it is drawn as a bar: hp, then AP or energy. @param {Data} fighter */
const gauges = (fighter) =>
  Object.keys(fighter)
    .filter((key) => `max_${key}` in fighter)
    .map((key) => ({
      key,
      now: fighter[key],
      most: fighter[`max_${key}`],
      share: fighter[key] / (fighter[`max_${key}`] || 1),
    }));

/** @param {Session} session @param {Choice} choice */
export function board(session, choice) {
  const drawGrid = grid();
  let inspected = "";

  /** @param {View} view @param {string} id @param {boolean} live */
  function classesOf(view, id, live) {
    const command = live ? choice.command : null;
    const aimed = [command?.target, ...(command?.targets ?? []), ...(view.pending?.targets ?? [])].includes(
      id,
    );
    return [
      colourOf(view, id),
      view.awaiting.includes(id) && "asked",
      aimed && "aimed",
      isOut(view.fighters[id]) && "out",
    ];
  }

  /** @param {View} view @param {Arena} arena @param {boolean} live */
  function arenaScene(view, arena, live) {
    const at = (/** @type {string} */ id) => /** @type {Cell} */ (view.fighters[id].at);
    const ids = present(view).sort(
      (a, b) => Number(isOut(view.fighters[b])) - Number(isOut(view.fighters[a])),
    );
    const walks = live ? choice.moves.filter((offer) => offer.command.to && !offer.message) : [];
    const picked = live ? choice.picked : null;
    const onPick = (/** @type {Cell} */ cell) => {
      const walk = walks.find(({ command }) => sameCell(command.to, cell));
      const id = ids.findLast((one) => sameCell(at(one), cell));
      if (walk) choice.pick(walk);
      else if (id && live) choice.aimAt(id);
    };
    const { pending } = view;
    return drawGrid({
      arena,
      onPick,
      tokens: ids.map((id) => ({
        id,
        name: nameOf(view, id),
        at: at(id),
        classes: classesOf(view, id, live),
        bars: gauges(view.fighters[id]).map(({ share }) => share),
      })),
      steps: walks.map((walk) => ({
        at: walk.command.to,
        cost: walk.cost,
        label: `${walk.cost} ${word(session.rules, "cost")}`,
        chosen: walk === picked,
      })),
      reach: picked?.range === undefined ? null : { at: at(picked.command.by), range: picked.range },
      arrows: pending?.targets.map((id) => [at(pending.by), at(id)]),
    });
  }

  /** @param {View} view @param {string} id @param {boolean} live */
  function card(view, id, live) {
    const fighter = view.fighters[id];
    const onclick = () => {
      inspected = inspected === id ? "" : id;
      if (live) choice.aimAt(id);
    };
    const role = fighter.bot ? t("bot") : fighter.seat === session.seat && !session.isGm && t("you");
    return h(
      "button.fighter",
      { key: id, type: "button", class: classesOf(view, id, live), "data-fighter": id, onclick },
      h(
        "span.who",
        null,
        h("span.seal", { "aria-hidden": true }, initials(fighter.name)),
        h("strong", null, fighter.name),
        role && h("small", null, role),
      ),
      gauges(fighter).map(({ key, now, most, share }, row) =>
        h(
          "span.gauge",
          { title: word(session.rules, key) },
          h(
            "span.row.apart",
            null,
            h("span", null, word(session.rules, key)),
            h("b", null, `${now}/${most}`),
          ),
          bar(share, row ? "spare" : "life"),
        ),
      ),
      tags(session, fighter, entry(view.pending?.replies, id)),
    );
  }

  /** A team's cards, with each field drawn around those whom it covers. @param {View} view @param {string} team @param {boolean} live */
  function side(view, team, live) {
    const ids = present(view).filter((id) => view.fighters[id].team === team);
    if (!ids.length) return null;
    const fields = (view.fields ?? []).filter(({ covers }) => ids.includes(covers[0]));
    const bare = ids.filter((id) => !fields.some(({ covers }) => covers.includes(id)));
    return h(
      "div.team",
      { key: team, class: colourOf(view, ids[0]) },
      !entry(view.fighters, team) && h("h2", null, team),
      fields.map(({ strength, covers }) =>
        h(
          "div.dome",
          { role: "group", "aria-label": t("field", { strength }) },
          h("span.strength", null, t("field", { strength })),
          covers.map((id) => card(view, id, live)),
        ),
      ),
      bare.map((id) => card(view, id, live)),
    );
  }

  return (/** @type {View} */ view, /** @type {boolean} */ live) => {
    const sheet = view.arena && entry(view.fighters, inspected) && session.history.sheetOf(inspected);
    return h(
      "section.board",
      { "aria-label": t("board"), class: view.arena && "with-arena" },
      view.arena && arenaScene(view, view.arena, live),
      h(
        "div.teams",
        { class: present(view).length > CROWD && "crowd" },
        teamsOf(view).map((team) => side(view, team, live)),
      ),
      sheet &&
        h(
          "div.card.inspected",
          null,
          h("h2", null, t("sheet", { name: nameOf(view, inspected) })),
          summary(session.rules, sheet),
        ),
      view.turn > 0 && view.phase !== "ended" && queue(view),
    );
  };
}

/** @param {Session} session @param {Fighter} fighter @param {string | undefined} reply */
function tags({ rules }, { conditions, shield, bonuses = [] }, reply) {
  const charges = Object.entries(shield ?? {}).filter(([, count]) => count);
  return h(
    "span.tags",
    null,
    charges.map(([kind, count]) =>
      h(
        "span.tag.charge",
        null,
        icon("shield"),
        h("span.unseen", null, word(rules, "shield")),
        `${word(rules, `charge.${kind}`)}: ${count}`,
      ),
    ),
    conditions.map((name) => h("span.tag", null, word(rules, `condition.${name}`))),
    bonuses.map(({ amount, roll }) =>
      h(
        "span.tag.boon",
        null,
        `${amount > 0 ? "+" : "−"}${Math.abs(amount)} ${roll ? word(rules, `roll.${roll}`).toLowerCase() : ""}`,
      ),
    ),
    reply && h("span.tag.boon", null, `✓ ${word(rules, reply)}`),
  );
}

/** @param {View} view */
function queue(view) {
  const place = (/** @type {string} */ id) =>
    h("li", { key: id, class: colourOf(view, id), "aria-current": id === view.attacker }, nameOf(view, id));
  return h("div.queue", null, h("span.muted", null, t("queue")), h("ol", null, view.queue.map(place)));
}
