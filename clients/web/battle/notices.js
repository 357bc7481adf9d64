// Being told of one's move: on this device by Web Push, and for the whole battle by a webhook.

import { Refusal, request } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hexDigest } from "../proof/check.js";
import { attempt } from "../ui/shell.js";
import { button, checkbox, form, selectField, submitButton, textField } from "../ui/widgets.js";

/**
 * @import {Session} from "./session.js"
 * @import {Data} from "../types.js"
 */

const WORKER = "/app/worker.js";
const canPush = isSecureContext && "serviceWorker" in navigator && "PushManager" in window;

// The page's policy admits no script address as a plain string.
const trusted = /** @type {any} */ (window).trustedTypes?.createPolicy("worker", {
  createScriptURL: () => WORKER,
});

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(trusted?.createScriptURL("") ?? WORKER);
  while (!registration.active) await new Promise((resolve) => setTimeout(resolve, 50));
  return registration;
}

async function subscription() {
  return (await navigator.serviceWorker.getRegistration(WORKER))?.pushManager.getSubscription();
}

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") throw new Refusal("denied", t("pushDenied"));
  const { key } = await request("/push");
  try {
    return await (await activeWorker()).pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: key,
    });
  } catch {
    throw new Refusal("no_push", t("pushFailed"));
  }
}

/** @param {Session} session */
export function noticeSettings(session) {
  /** @type {Data} */
  let state = { push: [], webhook: null };
  let device = "";
  let loaded = false;
  const hook = { url: "", format: "discord" };

  /** @param {string} path @param {string} [method] @param {Data} [body] */
  async function change(path, method, body) {
    const changed = await attempt(session.request(`/notices${path}`, method, body));
    state = changed ?? state;
    redraw();
    return !!changed;
  }

  async function load() {
    loaded = true;
    device = (canPush && (await subscription())?.endpoint) || "";
    await change("");
  }

  /** The browser's subscription serves every battle, so switching off only tells this one. @param {boolean} on */
  async function setPush(on) {
    if (!on) return change("/push", "DELETE", { endpoint: device });
    const made = await attempt(subscribe());
    if (!made) return false;
    const { endpoint, keys } = made.toJSON();
    device = made.endpoint;
    return change("/push", "PUT", { subscription: { endpoint, keys } });
  }

  function webhook() {
    const formats = [
      ["discord", "Discord"],
      ["json", "JSON"],
    ];
    if (state.webhook) {
      return h(
        "div.row.apart",
        null,
        h("span", null, t("webhookSet", state.webhook)),
        button(t("webhookOff"), () => change("/webhook", "DELETE"), { class: "small" }),
      );
    }
    return form(
      async () => (await change("/webhook", "PUT", hook)) && Object.assign(hook, { url: "" }),
      h(
        "div.fields",
        null,
        textField(t("webhook"), hook.url, (url) => (hook.url = url.trim()), {
          required: true,
          inputmode: "url",
          placeholder: "https://",
        }),
        selectField(t("webhookFormat"), hook.format, formats, (format) => (hook.format = format)),
      ),
      submitButton(t("webhookOn")),
    );
  }

  return () => {
    if (!loaded) load();
    return h(
      "div.stack.tight",
      null,
      h("p.muted", null, t("noticesHint")),
      canPush
        ? checkbox(t("pushHere"), state.push.includes(hexDigest(device)), setPush)
        : h("p", null, t("noPush")),
      session.isGm && webhook(),
    );
  };
}
