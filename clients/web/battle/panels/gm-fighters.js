// The GM's forms for changing a fighter and for bringing one in.

import { randomId } from "../../core/api.js";
import { t } from "../../core/i18n.js";
import { Model, model } from "../../core/model.js";
import { entry, isOut, namedTeams } from "../../core/view.js";
import { component, h } from "../../drawing/dom.js";
import { blankEntry, entryForm, tidyEntry } from "../../ui/entry-form.js";
import { nameOf, seatName, word } from "../../ui/names.js";
import { fields } from "../../ui/schema.js";
import { confirmed } from "../../ui/shell.js";
import {
  button,
  checkbox,
  form,
  group,
  numberField,
  selectField,
  submitButton,
  textField,
} from "../../ui/widgets.js";

/**
 * @import {View} from "../../protocol.js"
 * @import {GmPanel} from "./gm.js"
 * @typedef {GmPanel & {fighter: string}} Editing
 */

const NOT_NUMBERS = ["type", "by", "text", "reason", "fighter", "add", "remove"];
const NEW_SEAT = "@new";

/** @param {View} view */
function seatOptions(view) {
  const seats = new Set(Object.values(view.fighters).map(({ seat }) => seat));
  seats.delete("gm");
  return [
    ["gm", t("gm")],
    ...[...seats].map((seat) => [seat, t("samePlayer", { name: seatName(view, seat) })]),
    [NEW_SEAT, t("ownSeat")],
  ];
}

/** @param {string} choice */
const seatFor = (choice) => (choice === NEW_SEAT ? `s${randomId(3)}` : choice);

export const fighterEditor = component(() => {
  const chosen = model("");
  return (/** @type {GmPanel} */ gm) => {
    const { view, rules } = gm.state;
    const { intervene } = gm;
    const options = Object.keys(view.fighters).map((id) => [id, nameOf(view, id)]);
    const by = entry(view.fighters, chosen.value) ? chosen.value : options[0][0];
    const fighter = view.fighters[by];
    const assign = (/** @type {string} */ seat) => intervene("assign", { fighter: by, seat: seatFor(seat) });
    const remove = async () =>
      (await confirmed(t("leaveWarning", { name: fighter.name }), t("removeFighter"))) &&
      intervene("leave", { by });
    return [
      selectField(t("fighter"), { value: by, set: chosen.set }, options),
      view.phase !== "lobby" && adjustForm({ ...gm, fighter: by, key: by }),
      !isOut(fighter) && rules.grantable.length > 0 && grantForm({ ...gm, fighter: by }),
      selectField(t("playedBy"), { value: fighter.seat, set: assign }, seatOptions(view)),
      checkbox(t("botPlays"), { value: fighter.bot, set: (on) => intervene("set_bot", { by, on }) }),
      !isOut(fighter) && button(t("removeFighter"), remove, { class: "danger" }),
    ];
  };
});

/** Only what the GM has touched is sent, so a blow that lands meanwhile is not undone. */
const adjustForm = component(() => {
  const untouched = { edits: /** @type {Data} */ ({}), ticks: new Map(), label: "" };
  const changes = model(untouched);
  return (/** @type {Editing} */ { state: { view, rules }, intervene, fighter }) => {
    const { conditions } = view.fighters[fighter];
    /** @type {Data} */
    const shown = { ...view.fighters[fighter], ...changes.value.edits };
    const edit = (/** @type {Data} */ next) => {
      const touched = Object.entries(next).filter(([key, value]) => value !== shown[key]);
      changes.at("edits").update((old) => ({ ...old, ...Object.fromEntries(touched) }));
    };
    const condition = (/** @type {string} */ name) => {
      const has = conditions.includes(name);
      const set = (/** @type {boolean} */ on) => {
        const others = [...changes.value.ticks].filter(([other]) => other !== name);
        changes.at("ticks").set(new Map(on === has ? others : [...others, [name, on]]));
      };
      return checkbox(word(rules, `condition.${name}`), { value: changes.value.ticks.get(name) ?? has, set });
    };
    const apply = async () => {
      const { edits, ticks, label } = changes.value;
      const ticked = (/** @type {boolean} */ on) =>
        [...ticks.keys()].filter((name) => ticks.get(name) === on);
      const add = [...ticked(true), label.trim()].filter(Boolean);
      if (await intervene("adjust", { fighter, ...edits, add, remove: ticked(false) }))
        changes.set(untouched);
    };
    const names = new Set([...(rules.conditions.length ? rules.conditions : conditions), "defeated"]);
    names.delete("left");
    return form(
      apply,
      fields(rules, rules.commands.adjust, new Model(() => shown, edit), NOT_NUMBERS),
      group(t("conditions"), [...names].map(condition)),
      !rules.conditions.length && textField(t("newCondition"), changes.at("label"), { maxlength: 64 }),
      submitButton(t("applyChanges")),
    );
  };
});

const grantForm = component(() => {
  const [amount, roll] = [model(/** @type {number | undefined} */ (1)), model("")];
  return (/** @type {Editing} */ { state: { rules }, intervene, fighter }) => {
    const rolls = rules.grantable.map((one) => [one, word(rules, `roll.${one}`).toLowerCase()]);
    return form(
      () => intervene("grant", { fighter, amount: amount.value, roll: roll.value || null }),
      h(
        "div.fields",
        numberField(t("bonus"), amount, { required: true }),
        selectField(t("bonusRoll"), roll, [["", t("anyRoll")], ...rolls]),
      ),
      submitButton(t("grant")),
    );
  };
});

export const newcomerForm = component((/** @type {GmPanel} */ { state: { rules }, intervene }) => {
  const [draft, seat, bot] = [model(blankEntry(rules)), model("gm"), model(false)];

  async function enter() {
    const fighter = { ...tidyEntry(draft.value), seat: seatFor(seat.value), bot: bot.value };
    if (await intervene("enter", { fighter })) draft.set(blankEntry(rules));
  }

  return (/** @type {GmPanel} */ { state: { view } }) => {
    // A guest's seat can be given a fighter, but cannot be named in a sheet.
    const seats = seatOptions(view).filter(([key]) => key === NEW_SEAT || !key.startsWith("@"));
    const sheet = entryForm(rules, draft, namedTeams(view), selectField(t("playedBy"), seat, seats));
    return form(enter, sheet, checkbox(t("botPlays"), bot), submitButton(t("bringInYes")));
  };
});
