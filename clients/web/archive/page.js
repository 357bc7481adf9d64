// Searching the public battles, and bringing one in from a file.

import { request, ruleSets } from "../core/api.js";
import { t } from "../core/i18n.js";
import { h, redraw } from "../drawing/dom.js";
import { creating } from "../ui/creating.js";
import { handOut } from "../ui/handout.js";
import { listing } from "../ui/listing.js";
import { attempt, shell, tell } from "../ui/shell.js";
import { button, labelled, selectField, textField } from "../ui/widgets.js";

/**
 * @import {Listed} from "../ui/listing.js"
 * @import {RuleSetEntry} from "../protocol.js"
 */

const TYPING_MS = 250;
const STATES = /** @type {const} */ (["lobby", "live", "ended"]);

export function archivePage() {
  document.title = `${t("archive")} · Turnwright`;
  const query = new URLSearchParams(location.search);
  /** @type {RuleSetEntry[]} */
  let rules = [];
  /** @type {{battles: Listed[], next: number | null} | null} */
  let found = null;
  let timer = 0;
  let importing = false;

  async function search(start = 0) {
    const asked = String(query);
    const page = await attempt(request(`/battles?${asked}&start=${start}`));
    if (!page || asked !== String(query)) return;
    // A battle that moved up the list meanwhile would come twice.
    const all = [...(start ? (found?.battles ?? []) : []), ...page.battles];
    found = { battles: [...new Map(all.map((battle) => [battle.id, battle])).values()], next: page.next };
    history.replaceState(null, "", asked ? `?${asked}` : location.pathname);
    redraw();
  }

  const filter = (/** @type {string} */ key) => ({
    value: query.get(key) ?? "",
    set(/** @type {string} */ value) {
      if (value) query.set(key, value);
      else query.delete(key);
      clearTimeout(timer);
      timer = setTimeout(search, TYPING_MS);
    },
  });

  async function importFile(/** @type {any} */ { target }) {
    const [body] = target.files;
    if (!body) return;
    importing = true;
    const created = await creating("/imports", body);
    [importing, target.value] = [false, ""];
    if (created) await handOut(created);
  }

  ruleSets((waiting) => tell(waiting.message)).then((loaded) => {
    rules = loaded;
    return search();
  });

  return () => {
    const any = ["", t("any")];
    const states = STATES.map((state) => [state, t(`state_${state}`)]);
    return shell(
      h(
        "div.page.narrow.stack",
        h("h1", t("archive")),
        h(
          "div.fields",
          { role: "search" },
          textField(t("search"), filter("q"), { maxlength: 100 }),
          selectField(t("rules"), filter("rules"), [any, ...rules.map(({ name, title }) => [name, title])]),
          selectField(t("state"), filter("state"), [any, ...states]),
        ),
        h("p.muted", { role: "status" }, found ? !found.battles.length && t("nothingFound") : t("loading")),
        h(
          "ul.stack.tight",
          found?.battles.map((battle) => listing(rules, battle)),
        ),
        found && found.next !== null && button(t("more"), () => search(found?.next ?? 0)),
        h(
          "section.card.stack",
          h("h2", t("importTitle")),
          h("p.muted", t("importHint")),
          labelled(
            t(importing ? "importing" : "importFile"),
            h("input", { type: "file", onchange: importFile }),
          ),
        ),
      ),
    );
  };
}
