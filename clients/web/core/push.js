// This browser's Web Push subscription, which serves every battle.

import { Refusal, request } from "./api.js";
import { t } from "./i18n.js";

const WORKER = "/app/worker.js";
export const canPush = globalThis.isSecureContext && "serviceWorker" in navigator && "PushManager" in window;

// The page's policy admits no script address as a plain string.
const trusted = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("worker", {
  createScriptURL: () => WORKER,
});

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(trusted?.createScriptURL("") ?? WORKER);
  while (!registration.active) await new Promise((resolve) => setTimeout(resolve, 50));
  return registration;
}

/** This browser's subscription, and whether it was made under the key with which the server signs now. */
async function subscription() {
  const made = await (await navigator.serviceWorker.getRegistration(WORKER))?.pushManager.getSubscription();
  if (!made) return null;
  const { key } = await request("/push");
  const own = String.fromCharCode(...new Uint8Array(made.options.applicationServerKey ?? new ArrayBuffer(0)));
  return { made, works: own === atob(key.replaceAll("-", "+").replaceAll("_", "/")) };
}

/** The address at which this device gets notices, or "" if it gets none. */
export async function pushEndpoint() {
  const own = canPush ? await subscription() : null;
  return own?.works ? own.made.endpoint : "";
}

export async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") throw new Refusal("denied", t("pushDenied"));
  const [{ key }, old] = await Promise.all([request("/push"), subscription()]);
  try {
    if (old && !old.works) await old.made.unsubscribe(); // A browser holds only one.
    return await (await activeWorker()).pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: key,
    });
  } catch {
    throw new Refusal("no_push", t("pushFailed"));
  }
}
