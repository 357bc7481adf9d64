import { insist, linkTo, Refusal, request, ruleSets } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { forgetSeat, mySeats, rememberTokens } from "../core/storage.js";
import { creating } from "../ui/creating.js";
import { listing, waitsForMe } from "../ui/listing.js";
import { titleOf } from "../ui/names.js";
import { ask, attempt, shell, tell } from "../ui/shell.js";
import { button, die, iconButton } from "../ui/widgets.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Seat} from "../core/storage.js"
 * @import {Listed} from "../ui/listing.js"
 * @import {RuleSet, View} from "../types.js"
 * @typedef {Seat & {view: View}} Mine
 */

const SHOWN = 5;

export function homePage() {
  /** @type {RuleSet[]} */
  let rules = [];
  /** @type {Mine[] | null} */
  let mine = null;
  /** @type {Record<string, Listed[]>} */
  const listed = { live: [], ended: [] };

  async function loadPublic(/** @type {string} */ state) {
    listed[state] = (await attempt(request(`/battles?state=${state}`)))?.battles.slice(0, SHOWN) ?? [];
    redraw();
  }

  async function loadMine() {
    mine = await myBattles();
    redraw();
  }

  async function forget(/** @type {Mine} */ seat) {
    if ((await ask(t("forgetWarning"), t("forgetYes"))) === null) return;
    forgetSeat(seat.token);
    await loadMine();
  }

  ruleSets((waiting) => tell(waiting.message)).then((loaded) => {
    rules = loaded;
    return Promise.all([loadPublic("live"), loadPublic("ended"), loadMine()]);
  });
  // Coming back from a battle, or to a tab left open for a day.
  document.addEventListener("visibilitychange", () => document.hidden || loadMine());

  /** @param {Mine} seat */
  const myRow = (seat) =>
    listing(
      rules,
      seat,
      iconButton("cross", t("forget", { name: titleOf(seat.view) }), () => forget(seat)),
    );
  const publicRows = (/** @type {string} */ state) => listed[state].map((battle) => listing(rules, battle));

  return () =>
    shell(
      h(
        "div.page.stack.loose",
        null,
        h(
          "section.hero",
          null,
          h("div.hero-dice", { "aria-hidden": true }, die(5), die(6)),
          h("h1", null, t("tagline")),
          h("p", null, t("pitch")),
          h("a.button.primary", { href: "/new" }, t("newBattle")),
        ),
        !!mine?.length && shelf(t("myBattles"), mine.map(myRow)),
        h("div.columns", null, rules.map(ruleCard)),
        h(
          "div.columns",
          null,
          shelf(t("live"), publicRows("live")),
          shelf(t("finished"), publicRows("ended")),
        ),
        h("a.button", { href: "/archive" }, t("toArchive")),
      ),
    );
}

/** Those that wait for me come first, and the finished last. */
async function myBattles() {
  const load = async (/** @type {Seat} */ seat) => {
    try {
      return [{ ...seat, view: await insist(`/battles/${seat.id}`, () => {}, { token: seat.token }) }];
    } catch (error) {
      // The seat is not forgotten for that: its link may be the only copy.
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  /** @type {Mine[]} */
  const seats = (await Promise.all(mySeats().map(load))).flat();
  const rank = (/** @type {Mine} */ seat) => (waitsForMe(seat) ? 0 : seat.view.phase === "ended" ? 2 : 1);
  return seats.sort((a, b) => rank(a) - rank(b));
}

/** @param {string} title @param {Child[]} rows */
function shelf(title, rows) {
  return h(
    "section.stack",
    null,
    h("h2", null, title),
    rows.length ? h("ul.stack.tight", null, rows) : h("p.muted", null, t("noneYet")),
  );
}

/** @param {RuleSet} rules */
function ruleCard(rules) {
  return h(
    "section.card.stack.rule-card",
    null,
    h("h2", null, rules.title),
    h("p", null, rules.summary),
    rules.casts.length > 0 &&
      button(t("tryDuel"), () => practise(rules), { "aria-label": `${t("tryDuel")}: ${rules.title}` }),
  );
}

/** @param {RuleSet} rules */
async function practise(rules) {
  const [me, ...others] = rules.casts[0].fighters;
  const fighters = [me, ...others.map((/** @type {object} */ other) => ({ ...other, bot: true }))];
  const body = { ...rules.casts[0], rules: rules.name, fighters };
  const created = await creating("/battles", body);
  if (!created) return;
  rememberTokens(created.id, { gm: created.tokens.gm });
  location.assign(linkTo(created.id, created.tokens.fighters[me.id]));
}
