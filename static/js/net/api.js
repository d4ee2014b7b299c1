/** Calls to the site's JSON routes. */

import { t } from "../ui/texts.js";
import { newKey } from "./keys.js";

/** The last change, until it is answered: sent again, it has the same key. */
let unanswered = { request: "", key: "" };

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {{changes: boolean}} [kind] a request that changes nothing needs no key
 * @returns {Promise<{answer?: any, refusal?: string}>} the refusal is in the reader's words
 */
export async function call(method, path, body, { changes } = { changes: method !== "GET" }) {
  const request = JSON.stringify([method, path, body]);
  const change = !changes ? null : request === unanswered.request ? unanswered : { request, key: newKey() };
  unanswered = change ?? unanswered;
  try {
    const response = await fetch(`${path}?lang=${document.documentElement.lang}`, {
      method,
      headers: { "Content-Type": "application/json", ...(change && { "Idempotency-Key": change.key }) },
      body: JSON.stringify(body),
    });
    const answer = response.status === 204 ? undefined : await response.json();
    if (unanswered === change) change.request = "";
    return response.ok ? { answer } : { refusal: answer.detail };
  } catch {
    return { refusal: t("room.line.lost") };
  }
}
