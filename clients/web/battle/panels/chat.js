import { moment, t } from "../../core/i18n.js";
import { model } from "../../core/model.js";
import { load, save } from "../../core/storage.js";
import { component, h } from "../../drawing/dom.js";
import { attempt } from "../../ui/shell.js";
import { form, removeButton, submitButton, textField } from "../../ui/widgets.js";

/**
 * @import {ChatMessage} from "../../protocol.js"
 * @import {Panel} from "../state/session.js"
 */

export const chatPanel = component((/** @type {Panel} */ { actions }) => {
  const [name, text] = [model(load("chatName", "")), model("")];
  let busy = false;
  let newest = "";

  async function send() {
    const body = { name: name.value, text: text.value };
    if (busy || !body.text.trim()) return;
    busy = true;
    save("chatName", body.name);
    if ((await attempt(actions.request("/chat", "POST", body))) && text.value === body.text) text.set("");
    busy = false;
  }

  return (/** @type {Panel} */ panel) => {
    const { messages } = panel.state;
    const after = (/** @type {HTMLElement} */ list) => {
      const id = messages.at(-1)?.id ?? "";
      if (id !== newest || !list.dataset.seen) list.scrollTop = list.scrollHeight;
      [newest, list.dataset.seen] = [id, "yes"];
    };
    const rows = messages.map((message) => row(panel, message));
    const fields = [
      textField(t("name"), name, { maxlength: 60 }),
      textField(t("message"), text, { maxlength: 500 }),
    ];
    return [
      h(
        "div.scroller",
        { tabindex: 0, role: "log", "aria-label": t("chat"), after },
        rows.length ? h("ul", rows) : h("p.muted", t("chatEmpty")),
      ),
      h("div.foot", form(send, h("div.chat-form", fields, submitButton(t("send"))))),
    ];
  };
});

/** The role comes from the server, so no name can pass for the GM. @param {Panel} panel @param {ChatMessage} message */
function row({ state, actions }, { id, at, role, name, text }) {
  return h(
    "li.chat-message",
    { key: id, title: moment(at) },
    h("p", h("span.role", { class: role }, t(`role_${role}`)), name && h("b", `${name}: `), text),
    state.isGm && removeButton(text, () => attempt(actions.request(`/chat/${id}`, "DELETE"))),
  );
}
