// What a person can do about a refusal, where the server's words do not say.

import { t } from "../core/i18n.js";

/** @param {string} code */
export const adviceFor = (code) => (code === "corrupt" ? t("askOperator") : "");
