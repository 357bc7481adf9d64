// Requests for which a server may ask its creation key.

import { outcome, request } from "../core/api.js";
import { t } from "../core/i18n.js";
import { load, save } from "../core/storage.js";
import { askFor, tell } from "./shell.js";

/**
 * Post, asking for the key for as long as it is refused. Resolves to nothing if it fails or the person gives up.
 * @param {string} path @param {unknown} body @param {string | null} [token] @returns {Promise<any>}
 */
export async function creating(path, body, token) {
  /** @type {string | null} */
  let createKey = load("createKey", "");
  while (createKey !== null) {
    save("createKey", createKey || null); // At once, so that a fault in the setup does not lose it.
    const { value, refusal } = await outcome(request(path, { method: "POST", body, token, createKey }));
    if (!refusal) return value;
    if (refusal.code !== "bad_create_key") return tell(refusal.message, true);
    save("createKey", null);
    createKey = await askFor(refusal.message, t("createKey"), createKey);
  }
}
