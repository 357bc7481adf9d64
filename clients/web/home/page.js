import { linkTo, Refusal, request, ruleSets } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { forgetSeat, mySeats, rememberTokens } from "../core/storage.js";
import { askedOf, headline, lineUp, titleOf } from "../ui/names.js";
import { ask, attempt, shell, tell } from "../ui/shell.js";
import { button, die, iconButton } from "../ui/widgets.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Seat} from "../core/storage.js"
 * @import {RuleSet, View} from "../types.js"
 * @typedef {Seat & {view: View}} Mine
 */

export function homePage() {
  /** @type {RuleSet[]} */
  let rules = [];
  /** @type {Mine[] | null} */
  let mine = null;
  /** @type {{id: string, view: View}[]} */
  let listed = [];
  /** @type {number | null} */
  let next = null;

  async function loadPublic(start = 0) {
    const page = await attempt(request(`/battles?start=${start}`));
    if (page) [listed, next] = [[...listed.slice(0, start), ...page.battles], page.next];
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
    return Promise.all([loadPublic(), loadMine()]);
  });
  // Coming back from a battle, or to a tab left open for a day.
  document.addEventListener("visibilitychange", () => document.hidden || loadMine());

  /** @param {string} id @param {View} view @param {Seat} [seat] @param {Child} [extra] */
  const row = (id, view, seat, extra) =>
    h(
      "li.listing",
      { class: seat && waitsFor({ ...seat, view }) && "mine" },
      h(
        "a",
        { href: linkTo(id, seat?.token) },
        h("strong", null, titleOf(view)),
        h(
          "span.muted",
          null,
          [
            seat?.seat === "gm" && t("gm"),
            rules.find((one) => one.name === view.rules)?.title,
            view.title && lineUp(view),
          ]
            .filter(Boolean)
            .join(" · "),
        ),
        h("span.state", null, headline(view, seat?.seat ?? "")),
      ),
      extra,
    );

  /** @param {Mine} seat */
  const myRow = (seat) =>
    row(
      seat.id,
      seat.view,
      seat,
      iconButton("cross", t("forget", { name: titleOf(seat.view) }), () => forget(seat)),
    );

  /** @param {boolean} ended */
  const publicRows = (ended) =>
    listed.filter(({ view }) => (view.phase === "ended") === ended).map(({ id, view }) => row(id, view));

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
        h("div.columns", null, shelf(t("live"), publicRows(false)), shelf(t("finished"), publicRows(true))),
        next !== null && button(t("more"), () => loadPublic(next ?? 0)),
      ),
    );
}

/** @param {Mine} seat */
function waitsFor({ view, seat }) {
  return askedOf(view, seat).length > 0;
}

/** Those that wait for me come first, and the finished last. */
async function myBattles() {
  const load = async (/** @type {Seat} */ seat) => {
    try {
      return [{ ...seat, view: await request(`/battles/${seat.id}`, { token: seat.token }) }];
    } catch (error) {
      // The seat is not forgotten for that: its link may be the only copy.
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  /** @type {Mine[]} */
  const seats = (await Promise.all(mySeats().map(load))).flat();
  const rank = (/** @type {Mine} */ seat) => (waitsFor(seat) ? 0 : seat.view.phase === "ended" ? 2 : 1);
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
  const created = await attempt(request("/battles", { method: "POST", body }));
  if (!created) return;
  rememberTokens(created.id, { gm: created.tokens.gm });
  location.assign(linkTo(created.id, created.tokens.fighters[me.id]));
}
