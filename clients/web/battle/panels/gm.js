// The GM's panel.

import { t } from "../../core/i18n.js";
import { model } from "../../core/model.js";
import { entry, present, teamsOf } from "../../core/view.js";
import { component, h } from "../../drawing/dom.js";
import { nameOf } from "../../ui/names.js";
import { confirmed, tell } from "../../ui/shell.js";
import { deadlineFields, deadlinesOf, termsOf, visibilityField } from "../../ui/table-form.js";
import { button, checkbox, fold, form, selectField, submitButton, textField } from "../../ui/widgets.js";
import { fighterEditor, newcomerForm } from "./gm-fighters.js";
import { linksList } from "./gm-links.js";
import { noticeSettings } from "./notices.js";

/**
 * @import {Guards} from "../state/outbox.js"
 * @import {Panel} from "../state/session.js"
 * @typedef {(type: string, fields?: Data, guards?: Guards) => Promise<boolean>} Intervene
 * @typedef {Panel & {intervene: Intervene}} GmPanel
 */

// These have their own controls. Any other GM command that the rule set names gets a plain button.
const DRAWN_ELSEWHERE = ["proceed", "start", "resume"];

export const gmPanel = component((/** @type {Panel} */ { actions }) => {
  const reason = model("");

  /** @type {Intervene} */
  async function intervene(type, fields, guards) {
    const given = reason.value.trim() && { reason: reason.value };
    const accepted = await actions.send({ type, by: "gm", ...fields, ...given }, guards);
    if (accepted) reason.set("");
    return accepted;
  }

  return (/** @type {Panel} */ { state }) => {
    const gm = { state, actions, intervene };
    const { view } = state;
    const going = view.phase !== "ended";
    return h(
      "div.scroller.stack.padded",
      textField(t("gmReason"), reason, { maxlength: 1000 }),
      playControls(gm),
      going && present(view).length > 0 && fold(t("editFighter"), fighterEditor(gm)),
      going && fold(t("bringIn"), newcomerForm(gm)),
      going && fold(t("deadlines"), deadlinesForm(gm)),
      fold(
        t("table"),
        visibilityField({
          value: view.visibility,
          set: (visibility) => intervene("set_visibility", { visibility }),
        }),
        checkbox(t("withChat"), { value: view.chat, set: (on) => intervene("set_chat", { on }) }),
      ),
      fold(t("notices"), noticeSettings(gm)),
      fold(t("links"), linksList(gm)),
      going && fold(t("endBattle"), endForm(gm)),
    );
  };
});

const deadlinesForm = component(() => {
  const terms = model(termsOf());
  let inForce = "{}";
  return (/** @type {GmPanel} */ { state: { view, rules }, intervene }) => {
    // An undo or another tab can change the deadlines under the form.
    const deadlines = JSON.stringify(view.deadlines ?? {});
    if (inForce !== deadlines) terms.set(termsOf(view.deadlines));
    inForce = deadlines;
    const save = () => intervene("set_deadlines", { deadlines: deadlinesOf(terms.value) });
    return form(save, deadlineFields(rules, terms), submitButton(t("saveDeadlines")));
  };
});

const endForm = component(() => {
  const winner = model("");
  return (/** @type {GmPanel} */ { state: { view }, intervene }) => {
    const teams = [["", t("nobody")], ...teamsOf(view).map((team) => [team, nameOf(view, team)])];
    const end = async () =>
      (await confirmed(t("endWarning"), t("endBattle"))) &&
      intervene("end", { winner: winner.value || undefined });
    return [selectField(t("winner"), winner, teams), button(t("endBattle"), end, { class: "danger" })];
  };
});

/** The log is on another tab, so the GM is told what went. @param {GmPanel} gm */
async function undo({ state: { view }, actions: { commitAt }, intervene }) {
  if (!(await intervene("undo", { keep_table: true }, { expect: view.seq }))) return;
  const first = commitAt(view.seq + 1)?.events.find(({ type }) => type === "commits_voided")?.seqs[0];
  tell(t("undid", { what: commitAt(first)?.narration?.find(({ kind }) => kind === "move")?.text ?? "" }));
}

/** @param {GmPanel} gm */
function playControls(gm) {
  const { view, rules } = gm.state;
  const { intervene } = gm;
  const asked = view.paused ? [] : view.awaiting.filter((id) => id !== "gm");
  const rulings = rules.gm_commands.filter(
    (type) => view.board?.pending && entry(rules.words, type) && !DRAWN_ELSEWHERE.includes(type),
  );
  const guard = { prompt: view.prompt };
  const pause = view.paused ? "resume" : "pause";
  const skip = (/** @type {string} */ fighter) =>
    button(t("skip", { name: nameOf(view, fighter) }), () => intervene("skip", { fighter }, guard), {
      key: `skip ${fighter}`,
    });
  return h(
    "div.row",
    button(t(pause), () => intervene(pause)),
    button(t("undo"), () => undo(gm)),
    asked.map(skip),
    rulings.map((type) => button(rules.words[type], () => intervene(type, {}, guard), { key: type })),
  );
}
