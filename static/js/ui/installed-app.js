/** The service worker, and what it shows outside the page. A browser that lacks a part does without. */

/** It is told the language of its offline page. Resolves with null where there can be none. */
export const registerWorker = async () =>
  navigator.serviceWorker?.register(`/sw.js?lang=${document.documentElement.lang}`).catch(() => null) ?? null;

/** @param {number} count of the tables at which it is this person's turn */
export function showCount(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}

/** Take away the notifications that lead to this page, now that it is being read. */
export async function clearNotifications() {
  try {
    const worker = await navigator.serviceWorker?.getRegistration();
    for (const shown of (await worker?.getNotifications?.({ tag: location.pathname })) ?? []) shown.close();
  } catch {
    // Storage is forbidden, so there is no worker and nothing was shown.
  }
}
