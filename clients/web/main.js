import { battlePage } from "./battle/page.js";
import { mount } from "./core/dom.js";
import { lang } from "./core/i18n.js";
import { createPage } from "./create/page.js";
import { homePage } from "./home/page.js";
import { applyTheme } from "./ui/shell.js";

function route() {
  const battle = location.pathname.match(/^\/b\/(\w+)$/);
  if (battle) return battlePage(battle[1], location.hash.slice(1) || null);
  return location.pathname === "/new" ? createPage() : homePage();
}

document.documentElement.lang = lang;
applyTheme();
// The fragment is the seat, and browsers do not load a page again when only that changes.
addEventListener("hashchange", () => location.reload());
mount(/** @type {HTMLElement} */ (document.getElementById("app")), route());
