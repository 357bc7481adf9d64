// Being told of one's move: on this device by Web Push, and for the whole battle by a webhook.

import { moment, t } from "../../core/i18n.js";
import { model } from "../../core/model.js";
import { canPush, subscribe } from "../../core/push.js";
import { component, h } from "../../drawing/dom.js";
import { hexDigest } from "../../proof/check.js";
import { attempt, tell } from "../../ui/shell.js";
import { checkbox, form, selectField, smallButton, submitButton, textField } from "../../ui/widgets.js";

/** @import {Actions, Panel} from "../state/session.js" */

const FORMATS = Object.entries({ discord: "Discord", json: "JSON" });

/** @param {Data} failure */
const failed = (failure) => t("webhookFailed", { when: moment(failure.at), why: failure.message });

/** The GM's settings are folded away, and open when a failure appears. */
const warning = component(() => {
  let unfolded = false;
  const after = (/** @type {HTMLElement} */ element) => {
    if (!unfolded) element.closest("details")?.setAttribute("open", "");
    unfolded = true;
  };
  return (/** @type {{failure: Data}} */ { failure }) => h("p.warning", { after }, failed(failure));
});

/** @param {Panel} panel */
export function noticeSettings(panel) {
  const { push = [], push_failures: failures, device = "" } = panel.state.notices.value ?? {};
  const id = hexDigest(device);
  const pushed = {
    value: push.includes(id),
    set: (/** @type {boolean} */ on) => attempt(setPush(panel.actions, device, on)),
  };
  return h(
    "div.stack.tight",
    h("p.muted", t("noticesHint")),
    canPush ? checkbox(t("pushHere"), pushed) : h("p", t("noPush")),
    failures?.[id] && warning({ failure: failures[id] }),
    webhookSettings(panel),
  );
}

/** The browser's subscription serves every battle, so switching off only tells this one. @param {Actions} actions @param {string} device @param {boolean} on */
async function setPush({ changeNotices }, device, on) {
  if (!on) return changeNotices("/push", "DELETE", { endpoint: device });
  const { endpoint, keys } = (await subscribe()).toJSON();
  return changeNotices("/push", "PUT", { subscription: { endpoint, keys } });
}

const webhookSettings = component((/** @type {Panel} */ { actions: { changeNotices } }) => {
  const [url, format] = [model(""), model("discord")];
  let disabled = false;

  /** Set the webhook, or with no fields keep it. Either sends a test message. @param {Data} fields */
  async function test(fields) {
    if (disabled) return;
    disabled = true;
    const webhook = (await attempt(changeNotices("/webhook", "PUT", fields)))?.webhook;
    disabled = false;
    if (!webhook) return;
    // Not as an error, which would stay over the form: the panel keeps the cause.
    tell(webhook.failure ? failed(webhook.failure) : t("webhookTested", webhook));
    if (!webhook.failure) url.set("");
  }

  const status = (/** @type {Data} */ webhook) =>
    h(
      "div.stack.tight",
      webhook.failure ? warning({ failure: webhook.failure }) : h("p", t("webhookSet", webhook)),
      h(
        "div.row",
        smallButton(t("webhookTest"), () => test({}), { disabled }),
        smallButton(t("webhookOff"), () => attempt(changeNotices("/webhook", "DELETE")), { disabled }),
      ),
    );

  function addressForm() {
    const address = { value: url.value, set: (/** @type {string} */ text) => url.set(text.trim()) };
    const field = textField(t("webhook"), address, {
      required: true,
      inputmode: "url",
      placeholder: "https://",
    });
    return form(
      () => test({ url: url.value, format: format.value }),
      h("div.fields", field, selectField(t("webhookFormat"), format, FORMATS)),
      submitButton(t("webhookOn"), { disabled }),
    );
  }

  return (/** @type {Panel} */ { state: { notices, isGm } }) => {
    const webhook = notices.value?.webhook;
    return [webhook && status(webhook), isGm && (!webhook || webhook.failure || url.value) && addressForm()];
  };
});
