/** Calls to the site's JSON routes. */

import { t } from "../ui/texts.js";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{answer?: any, refusal?: string}>} the refusal is in the reader's words
 */
export async function call(method, path, body) {
  try {
    const response = await fetch(`${path}?lang=${document.documentElement.lang}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const answer = response.status === 204 ? undefined : await response.json();
    return response.ok ? { answer } : { refusal: answer.detail };
  } catch {
    return { refusal: t("room.line.lost") };
  }
}
