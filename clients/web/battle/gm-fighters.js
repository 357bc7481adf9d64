// The GM's forms for changing a fighter and for bringing one in.

import { randomId } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { blankEntry, entryForm, tidyEntry } from "../ui/entry-form.js";
import { entry, heldBy, isOut, nameOf, namesOf, word } from "../ui/names.js";
import { fields, resolve } from "../ui/schema.js";
import { ask } from "../ui/shell.js";
import {
  button,
  checkbox,
  form,
  group,
  numberField,
  selectField,
  submitButton,
  textField,
} from "../ui/widgets.js";
import { namedTeams } from "./lobby.js";

/**
 * @import {Intervene} from "./gm.js"
 * @import {Session} from "./session.js"
 * @import {Data, View} from "../types.js"
 */

const NOT_NUMBERS = ["type", "by", "text", "reason", "fighter", "add", "remove"];
const NEW_SEAT = "@new";

/** @param {View} view */
function seatOptions(view) {
  const seats = [...new Set(Object.values(view.fighters).map(({ seat }) => seat))].filter(
    (seat) => seat !== "gm",
  );
  return [
    ["gm", t("gm")],
    ...seats.map((seat) => [seat, t("samePlayer", { name: namesOf(view, heldBy(view, seat)) })]),
    [NEW_SEAT, t("ownSeat")],
  ];
}

/** @param {string} choice */
const seatFor = (choice) => (choice === NEW_SEAT ? `s${randomId(3)}` : choice);

/** @param {Session} session @param {Intervene} intervene */
export function fighterEditor(session, intervene) {
  let chosen = "";
  /** @type {Data} Only what the GM has touched is sent, so a blow that lands meanwhile is not undone. */
  let edits = {};
  /** @type {Map<string, boolean>} */
  const ticks = new Map();
  let label = "";
  const bonus = { amount: /** @type {number | undefined} */ (1), roll: "" };

  function reset(fighter = chosen) {
    [chosen, edits, label] = [fighter, {}, ""];
    ticks.clear();
  }

  /** @param {string} fighter */
  function changes(fighter) {
    const { view, rules } = session;
    /** @type {Data} */
    const now = view.fighters[fighter];
    const keys = Object.keys(resolve(rules, rules.commands.adjust).properties).filter(
      (key) => !NOT_NUMBERS.includes(key),
    );
    const shown = {};
    for (const key of keys)
      Object.defineProperty(shown, key, {
        get: () => (key in edits ? edits[key] : now[key]),
        set: (value) => (edits[key] = value),
      });
    const names = [
      ...new Set([...(rules.conditions.length ? rules.conditions : now.conditions), "defeated"]),
    ].filter((name) => name !== "left");
    const ticked = (/** @type {boolean} */ on) =>
      [...ticks].filter(([, state]) => state === on).map(([name]) => name);
    const apply = async () => {
      const add = [...ticked(true), label.trim()].filter(Boolean);
      if (await intervene("adjust", { fighter, ...edits, add, remove: ticked(false) })) reset();
    };
    const tick = (/** @type {string} */ name) => (/** @type {boolean} */ on) =>
      on === now.conditions.includes(name) ? ticks.delete(name) : ticks.set(name, on);
    return form(
      apply,
      fields(rules, rules.commands.adjust, shown, NOT_NUMBERS),
      group(
        t("conditions"),
        names.map((name) =>
          checkbox(
            word(rules, `condition.${name}`),
            ticks.get(name) ?? now.conditions.includes(name),
            tick(name),
          ),
        ),
      ),
      !rules.conditions.length &&
        textField(t("newCondition"), label, (typed) => (label = typed), { maxlength: 64 }),
      submitButton(t("applyChanges")),
    );
  }

  /** @param {string} fighter */
  function grant(fighter) {
    const { rules } = session;
    if (!rules.grantable.length) return null;
    const rolls = [
      ["", t("anyRoll")],
      ...rules.grantable.map((roll) => [roll, word(rules, `roll.${roll}`).toLowerCase()]),
    ];
    return form(
      () => intervene("grant", { fighter, amount: bonus.amount, roll: bonus.roll || null }),
      h(
        "div.fields",
        null,
        numberField(t("bonus"), bonus.amount, (amount) => (bonus.amount = amount), { required: true }),
        selectField(t("bonusRoll"), bonus.roll, rolls, (roll) => (bonus.roll = roll)),
      ),
      submitButton(t("grant")),
    );
  }

  return () => {
    const { view } = session;
    const ids = Object.keys(view.fighters);
    const by = entry(view.fighters, chosen) ? chosen : ids[0];
    const fighter = view.fighters[by];
    const remove = async () =>
      (await ask(t("leaveWarning", { name: fighter.name }), t("removeFighter"))) === null ||
      intervene("leave", { by });
    return [
      selectField(
        t("fighter"),
        by,
        ids.map((id) => [id, nameOf(view, id)]),
        reset,
      ),
      view.phase !== "lobby" && changes(by),
      !isOut(fighter) && grant(by),
      selectField(t("playedBy"), fighter.seat, seatOptions(view), (seat) =>
        intervene("assign", { fighter: by, seat: seatFor(seat) }),
      ),
      checkbox(t("botPlays"), !!fighter.bot, (on) => intervene("set_bot", { by, on })),
      !isOut(fighter) && button(t("removeFighter"), remove, { class: "danger" }),
    ];
  };
}

/** @param {Session} session @param {Intervene} intervene */
export function newcomerForm(session, intervene) {
  let draft = blankEntry(session.rules);
  let [seat, bot] = ["gm", false];

  async function enter() {
    if (await intervene("enter", { fighter: { ...tidyEntry(draft), seat: seatFor(seat), bot } }))
      draft = blankEntry(session.rules);
  }

  return () => {
    const { view, rules } = session;
    // A guest's seat can be given a fighter, but cannot be named in a sheet.
    const seats = seatOptions(view).filter(([key]) => key === NEW_SEAT || !key.startsWith("@"));
    return form(
      enter,
      entryForm(
        rules,
        draft,
        namedTeams(view),
        selectField(t("playedBy"), seat, seats, (choice) => (seat = choice)),
      ),
      checkbox(t("botPlays"), bot, (on) => (bot = on)),
      submitButton(t("bringInYes")),
    );
  };
}
