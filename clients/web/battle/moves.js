// Choosing a move, writing its post and sending it.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { entry, nameOf, word } from "../ui/names.js";
import { button, checkbox, chip, die, group, labelled, selectField } from "../ui/widgets.js";
import { targetOf } from "./choice.js";
import { gist, oddsTable } from "./odds.js";

/**
 * @import {Key} from "../core/i18n.js"
 * @import {Choice} from "./choice.js"
 * @import {Session} from "./session.js"
 * @import {Command, Offer} from "../types.js"
 */

/** @param {Session} session @param {Choice} choice */
export function movesPanel(session, choice) {
  const drawDicePad = dicePad(session);
  return () => {
    const { view, isGm, mine } = session;
    if (!isGm && !mine.length) return null;
    const fighting = !!choice.actor && choice.actor !== "gm";
    const othersAsked =
      !view.paused && view.awaiting.some((id) => id !== "gm" && view.fighters[id].seat !== "gm");
    return h(
      "section.card.stack.moves",
      { "aria-label": t("moves") },
      isGm && view.dice_wanted && !view.paused && drawDicePad(view.dice_wanted.count),
      isGm && othersAsked && checkbox(t("actFor"), choice.standingIn, (on) => (choice.standingIn = on)),
      choice.actors.length > 1 &&
        group(
          t("actingAs"),
          choice.actors.map((id) => chip(nameOf(view, id), id === choice.actor, () => (choice.actor = id))),
        ),
      fighting && (session.offers ? cards(session, choice) : h("p.muted", null, t("weighing"))),
      fighting && details(session, choice),
      composer(session, choice, fighting),
    );
  };
}

/** @param {Session} session @param {Offer} offer */
const price = ({ rules }, offer) =>
  offer.cost > 0 && h("span.cost", null, `${offer.cost} ${word(rules, "cost")}`);

/** Someone who is called to help is asked that before all else. @param {Offer} offer */
const answersCall = ({ command }) => ["join", "decline"].includes(command.type);

/** The offers that differ from one only in whom they name. @param {Choice} choice @param {Offer} offer */
const variants = (choice, offer) =>
  choice.moves.filter(({ label, command }) => label === offer.label && command.type === offer.command.type);

/** @param {Session} session @param {Choice} choice */
function cards(session, choice) {
  const { moves, picked } = choice;
  const steps = moves.filter(({ command }) => command.to);
  const firsts = moves.filter((offer) => !offer.command.to && variants(choice, offer)[0] === offer);
  firsts.sort((a, b) => Number(answersCall(b)) - Number(answersCall(a)));
  const undefended = moves.find(({ command }) => command.type === "take");
  const card = (/** @type {Offer} */ first) => {
    const alike = variants(choice, first);
    const offer = picked && alike.includes(picked) ? picked : choice.best(alike);
    const props = {
      key: `${first.command.type} ${first.label}`,
      type: "button",
      class: offer.message && "unavailable",
      "data-move": offer.command.type,
    };
    return h(
      "button.offer",
      { ...props, "aria-pressed": offer === picked, onclick: () => open(choice, offer) },
      h("span.row.apart", null, h("strong", null, offer.label), price(session, offer)),
      h("small", null, offer.message ?? gist(offer, undefended)),
    );
  };
  return h(
    "div.stack.tight",
    null,
    steps.length > 0 && h("p.muted", null, steps[0].message ?? t("stepHint")),
    undefended && firsts.some(answersCall) && h("p.muted", null, t("answerTwice")),
    h("div.cards", null, firsts.map(card)),
  );
}

/** On a phone, the odds would otherwise open out of sight. @param {Choice} choice @param {Offer} offer */
function open(choice, offer) {
  choice.pick(offer);
  redraw();
  requestAnimationFrame(() => document.querySelector(".details")?.scrollIntoView({ block: "nearest" }));
}

/** On a phone, picking a move has scrolled the fighters and the latest lines out of sight. */
function showResult() {
  redraw();
  requestAnimationFrame(() => {
    if (matchMedia("(min-width: 60rem)").matches) return;
    for (const part of [".teams", ".latest"])
      document.querySelector(part)?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Session} session @param {Choice} choice */
function details(session, choice) {
  const { picked, command, appraised } = choice;
  if (!picked || !command) return null;
  const { view, rules } = session;
  const hint = entry(rules.words, `hint.${command.kind ?? command.aim ?? command.type}`);
  const ticks = Object.entries(picked.choices ?? {}).map(([field, ids]) =>
    group(
      t(/** @type {Key} */ (`choice_${field}`)),
      ids.map((id) =>
        checkbox(nameOf(view, id), !!command[field]?.includes(id), (on) => choice.tick(field, id, on)),
      ),
    ),
  );
  return h(
    "div.details.stack.tight",
    null,
    h(
      "div.row.apart",
      null,
      h("h2", null, picked.label),
      picked.range !== undefined && h("span.muted", null, t("range", { n: picked.range })),
      price(session, picked),
    ),
    hint && h("p.muted", null, hint),
    !picked.choices?.targets && targetChips(session, choice, picked),
    ticks,
    !appraised && h("p.muted", null, t("weighing")),
    appraised?.message && h("p.warning", null, appraised.message),
    appraised && oddsTable(session, appraised),
    picked.odds && appraised && !appraised.odds && !appraised.message && h("p.muted", null, t("noOdds")),
  );
}

/** @param {Session} session @param {Choice} choice @param {Offer} picked */
function targetChips({ view }, choice, picked) {
  const alike = variants(choice, picked);
  const label = (/** @type {Offer} */ offer) => {
    const name = nameOf(view, targetOf(offer) ?? offer.command.by);
    return offer.command.against ? t("against", { name, causer: nameOf(view, offer.command.against) }) : name;
  };
  const pick = (/** @type {Offer} */ offer) => {
    choice.aim = targetOf(offer) ?? "";
    choice.pick(offer);
  };
  return (
    alike.length > 1 &&
    group(
      t(picked.command.type === "rescue" ? "rescuer" : "target"),
      alike.map((offer) => chip(label(offer), offer === picked, () => pick(offer))),
    )
  );
}

/** @param {Session} session @param {Choice} choice @param {boolean} fighting */
function composer(session, choice, fighting) {
  const { view, draft, unanswered } = session;
  const text = draft.trim() ? { text: draft } : {};
  const { author, authors } = choice;
  const move = async (/** @type {Command} */ command) => {
    if (!(await session.send({ ...command, ...text }, { prompt: view.prompt }))) return;
    choice.pick(null);
    showResult();
  };
  const { command, picked, appraised } = choice;
  const ready = command && !appraised?.message && !unanswered;
  const own = (session.offers?.offers ?? []).filter((offer) => offer.command.by === "gm");
  const oninput = (/** @type {any} */ event) => session.setDraft(event.target.value);
  return [
    labelled(
      t("post"),
      h("textarea", { value: draft, oninput, rows: 2, maxlength: 50000, placeholder: t("postHint") }),
    ),
    !picked &&
      text.text &&
      authors.length > 1 &&
      selectField(
        t("postAs"),
        author,
        authors.map((id) => [id, nameOf(view, id)]),
        (id) => (choice.author = id),
      ),
    h(
      "div.row.commit-row",
      { class: picked && "pinned" },
      fighting &&
        button(
          picked ? t("confirm", { move: picked.label }) : t("chooseMove"),
          () => ready && move(command),
          { class: "primary", "aria-disabled": !ready },
        ),
      own.map((offer) =>
        button(offer.label, () => move(offer.command), { key: offer.command.type, class: "primary" }),
      ),
      !picked &&
        button(
          t(author === "gm" ? "narrate" : "postOnly"),
          () => text.text && session.send({ type: "post", by: author, ...text }),
          { "aria-disabled": !text.text },
        ),
    ),
    h("p.muted", { role: "status" }, unanswered && t(session.online ? "sending" : "willSend")),
  ];
}

/** Where the GM types in table dice. @param {Session} session */
function dicePad(session) {
  /** @type {number[]} */
  let faces = [];
  const enter = async () => {
    if (await session.send({ type: "enter_dice", by: "gm", faces }, { expect: session.view.seq })) faces = [];
  };
  let roll = "";
  return (/** @type {number} */ count) => {
    // Dice typed for a roll that was undone must not stand for the next.
    const wanted = JSON.stringify([session.view.prompt, session.view.dice_wanted]);
    if (roll !== wanted) [roll, faces] = [wanted, []];
    return h(
      "div.stack.tight",
      null,
      group(
        t("diceWanted"),
        [1, 2, 3, 4, 5, 6].map((face) =>
          h(
            "button.button.bare.pad",
            { type: "button", onclick: () => faces.length < count && faces.push(face) },
            die(face),
          ),
        ),
      ),
      h(
        "div.row",
        null,
        h("span.row", { role: "status" }, faces.map(die), `${faces.length} / ${count}`),
        button(t("erase"), () => (faces = [])),
        button(t("enterDice"), () => faces.length === count && enter(), {
          class: "primary",
          "aria-disabled": faces.length !== count,
        }),
      ),
    );
  };
}
