// Requests for which a server may ask its creation key.

import { Refusal, request } from "../core/api.js";
import { t } from "../core/i18n.js";
import { load, save } from "../core/storage.js";
import { askFor, attempt } from "./shell.js";

/**
 * Post, asking for the key for as long as it is refused. Resolves to nothing if it fails or the person gives up.
 * @param {string} path @param {unknown} body @param {string | null} [token] @returns {Promise<any>}
 */
export const creating = (path, body, token) => attempt(withKey(path, body, token));

/** @param {string} path @param {unknown} body @param {string | null} [token] */
async function withKey(path, body, token) {
  /** @type {string | null} */
  let createKey = load("createKey", "");
  while (createKey !== null) {
    save("createKey", createKey || null); // At once, so that a fault in the setup does not lose it.
    try {
      return await request(path, { method: "POST", body, token, createKey });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "bad_create_key") throw error;
      save("createKey", null);
      createKey = await askFor(error.message, t("createKey"), createKey);
    }
  }
}
