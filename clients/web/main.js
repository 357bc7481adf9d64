import { archivePage } from "./archive/page.js";
import { battlePage } from "./battle/page.js";
import { mount } from "./core/dom.js";
import { lang } from "./core/i18n.js";
import { mySeats } from "./core/storage.js";
import { createPage } from "./create/page.js";
import { homePage } from "./home/page.js";
import { linksScreen } from "./ui/handout.js";
import { applyTheme, shell } from "./ui/shell.js";

/** The fragment or, for someone who comes from a notice, the token remembered for the seat named. @param {string} id */
function tokenFor(id) {
  const named = new URLSearchParams(location.search).get("seat");
  const remembered = mySeats().find((seat) => seat.id === id && seat.seat === named);
  if (remembered && !location.hash) history.replaceState(null, "", `/b/${id}#${remembered.token}`);
  return location.hash.slice(1) || null;
}

function route() {
  const { state } = history;
  if (state?.links) return () => shell(linksScreen(state));
  const battle = location.pathname.match(/^\/b\/(\w+)$/);
  if (battle) return battlePage(battle[1], tokenFor(battle[1]));
  if (location.pathname === "/archive") return archivePage();
  return location.pathname === "/new" ? createPage() : homePage();
}

document.documentElement.lang = lang;
applyTheme();
// Browsers do not load a page again when only its fragment, which is the seat, or its history's state changes.
addEventListener("popstate", () => location.reload());
mount(/** @type {HTMLElement} */ (document.getElementById("app")), route());
