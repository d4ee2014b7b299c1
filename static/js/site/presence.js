/** A host on the room's forms has no socket open. Each request counts as five minutes of being present. */

const EVERY_MILLIS = 60_000;

/**
 * Call `renew` every minute, and when the page comes back into view: a phone stops a hidden page's timers.
 * @param {() => unknown} renew
 */
export function stayPresent(renew) {
  setInterval(renew, EVERY_MILLIS);
  document.addEventListener("visibilitychange", () => document.hidden || renew());
}
