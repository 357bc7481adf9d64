import { h } from "../core/dom.js";
import { moment, t } from "../core/i18n.js";
import { load, save } from "../core/storage.js";
import { attempt } from "../ui/shell.js";
import { form, iconButton, submitButton, textField } from "../ui/widgets.js";

/**
 * @import {Session} from "./session.js"
 * @import {Message} from "../types.js"
 */

/** @param {Session} session */
export function chatPanel(session) {
  let name = load("chatName", "");
  let text = "";
  let busy = false;
  let newest = "";

  async function send() {
    if (busy || !text.trim()) return;
    busy = true;
    save("chatName", name);
    const sent = text;
    if ((await attempt(session.request("/chat", "POST", { name, text }))) && text === sent) text = "";
    busy = false;
  }

  // The role comes from the server, so no name can pass for the GM.
  const said = (/** @type {Message} */ { id, at, role, name, text }) =>
    h(
      "li.said",
      { key: id, title: moment(at) },
      h(
        "p",
        null,
        h("span.role", { class: role }, t(`role_${role}`)),
        name && h("b", null, `${name}: `),
        text,
      ),
      session.isGm &&
        iconButton("cross", t("removeItem", { name: text }), () =>
          attempt(session.request(`/chat/${id}`, "DELETE")),
        ),
    );
  const after = (/** @type {HTMLElement} */ list) => {
    const id = session.messages.at(-1)?.id ?? "";
    if (id !== newest || !list.dataset.seen) list.scrollTop = list.scrollHeight;
    [newest, list.dataset.seen] = [id, "yes"];
  };

  return () => [
    h(
      "div.scroller",
      { tabindex: 0, role: "log", "aria-label": t("chat"), after },
      session.messages.length
        ? h("ul", null, session.messages.map(said))
        : h("p.muted", null, t("chatEmpty")),
    ),
    h(
      "div.foot",
      null,
      form(
        send,
        h(
          "div.chat-form",
          null,
          textField(t("name"), name, (typed) => (name = typed), { maxlength: 60 }),
          textField(t("message"), text, (typed) => (text = typed), { maxlength: 500 }),
          submitButton(t("send")),
        ),
      ),
    ),
  ];
}
