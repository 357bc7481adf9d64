import { ruleSets } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { load, save } from "../core/storage.js";
import { creating } from "../ui/creating.js";
import { blankEntry, entryForm } from "../ui/entry-form.js";
import { handOut } from "../ui/handout.js";
import { fields, resolve } from "../ui/schema.js";
import { message, shell, tell } from "../ui/shell.js";
import { deadlineFields, visibilityField } from "../ui/table-form.js";
import {
  button,
  checkbox,
  chip,
  fold,
  form,
  group,
  iconButton,
  selectField,
  submitButton,
  textField,
} from "../ui/widgets.js";
import { arenaEditor, colourIn, nameIn } from "./arena-editor.js";
import { balanceCard } from "./balance.js";
import { BOT, draftFrom, seatHolders, seatOf, setupOf } from "./draft.js";

/**
 * @import {Data, RuleSet} from "../types.js"
 * @import {Draft} from "./draft.js"
 */

export function createPage() {
  document.title = `${t("newBattle")} · Turnwright`;
  const [drawArena, drawBalance] = [arenaEditor(), balanceCard()];
  /** @type {RuleSet[]} */
  let all = [];
  /** @type {Draft | null} */
  let draft = load("setup", null);
  let busy = false;

  ruleSets((waiting) => tell(waiting.message)).then((loaded) => {
    all = loaded;
    if (!all.some((rules) => rules.name === draft?.rules)) draft = draftFrom(all[0]);
    redraw();
  });

  /** @param {Draft} draft */
  async function create(draft) {
    if (busy) return;
    busy = true;
    const created = await creating("/battles", setupOf(draft));
    if (created) await handOut(created);
    busy = false;
  }

  /** @param {Draft} old @param {RuleSet} rules @param {Data} [cast] */
  const startFrom = (old, rules, cast) =>
    (draft = {
      ...draftFrom(rules, cast),
      table: { ...old.table, ...(old.rules !== rules.name && { terms: draftFrom(rules).table.terms }) },
    });

  return () => {
    const rules = all.find((one) => one.name === draft?.rules);
    const now = draft;
    if (!rules || !now) return message(t("loading"));
    save("setup", now);
    return shell(
      h(
        "div.page.narrow.stack",
        null,
        h("h1", null, t("newBattle")),
        form(
          () => create(now),
          h(
            "section.card.stack",
            null,
            group(
              t("rules"),
              all.map((one) => chip(one.title, one === rules, () => one === rules || startFrom(now, one))),
            ),
            h("p.muted", null, rules.summary),
            rules.casts.length > 0 &&
              group(
                t("casts"),
                rules.casts.map((cast) =>
                  button(cast.title, () => startFrom(now, rules, cast), { class: "small" }),
                ),
              ),
            textField(t("title"), now.title, (title) => (now.title = title), { maxlength: 300 }),
          ),
          h("h2", null, t("fighters")),
          h("p.muted", null, t("teamsHint")),
          now.fighters.map((fighter) => fighterCard(rules, now, fighter)),
          button(
            t("addFighter"),
            () => now.fighters.push({ ...blankEntry(rules), team: now.fighters.at(-1)?.team }),
            { key: "add" },
          ),
          "width" in now.house && drawArena(rules, now),
          tableCard(rules, now),
          drawBalance(now),
          submitButton(t("create"), { "aria-disabled": busy }),
        ),
      ),
    );
  };
}

/** @param {RuleSet} rules @param {Draft} draft @param {Data} fighter */
function fighterCard(rules, draft, fighter) {
  const name = nameIn(draft, fighter);
  const shared = seatHolders(draft).filter((other) => other !== fighter);
  const seats = [
    ["", t("ownPlayer")],
    [BOT, t("aBot")],
    ["gm", t("gm")],
    ...shared.map((other) => [other.id, t("samePlayer", { name: nameIn(draft, other) })]),
  ];
  const teams = [...new Set(draft.fighters.map((other) => other.team).filter(Boolean))];
  const remove = () => draft.fighters.splice(draft.fighters.indexOf(fighter), 1);
  return h(
    "div.card.stack.entry",
    {
      key: fighter.id,
      class: colourIn(draft, fighter),
      role: "group",
      "aria-label": t("fighterNumber", { n: draft.fighters.indexOf(fighter) + 1 }),
    },
    h("div.row.apart", null, h("h3", null, name), iconButton("cross", t("removeItem", { name }), remove)),
    entryForm(
      rules,
      fighter,
      teams,
      selectField(t("playedBy"), seatOf(draft, fighter), seats, (seat) => (fighter.seat = seat)),
    ),
  );
}

/** @param {RuleSet} rules @param {Draft} draft */
function tableCard(rules, { table, house }) {
  return h(
    "section.card.stack",
    null,
    h("h2", null, t("table")),
    visibilityField(table.visibility, (visibility) => (table.visibility = visibility)),
    checkbox(t("withLobby"), table.lobby, (on) => (table.lobby = on)),
    checkbox(t("manualGm"), table.manual, (on) => (table.manual = on)),
    checkbox(t("withChat"), table.chat, (on) => (table.chat = on)),
    checkbox(t("withTableDice"), table.table_dice, (on) => (table.table_dice = on)),
    fold(t("deadlines"), deadlineFields(rules, table.terms)),
    Object.keys(resolve(rules, rules.house).properties).length > 0 &&
      fold(t("house"), fields(rules, rules.house, house, ["width", "height", "walls"])),
  );
}
