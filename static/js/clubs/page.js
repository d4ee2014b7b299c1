/** Keeps a club's or an event's page current, which also says that its reader is here, and takes them to their table. */

import { showLocalTimes } from "../site/local-time.js";
import { inTab } from "../ui/storage.js";

const EVERY_MILLIS = 2000;
const HIDDEN_MILLIS = 20_000;
const SECOND_TAP_MILLIS = 1500;

const live = document.getElementById("live");
const applicant = /** @type {HTMLElement | null} */ (document.querySelector("[data-until]"));
let [drawn, askedAt, sentAt] = ["", 0, -SECOND_TAP_MILLIS];
let [drawnAt, isPressed] = [performance.now(), false];

/** @param {string} address */
async function ask(address) {
  askedAt = performance.now();
  const response = await fetch(address, { signal: AbortSignal.timeout?.(10_000) }).catch(() => null);
  return { status: response?.status, html: (await response?.text().catch(() => "")) ?? "" };
}

/** @param {HTMLElement} part */
async function refresh(part) {
  const address = new URL(part.dataset.source ?? "", location.href);
  address.searchParams.set("stamp", part.firstElementChild?.getAttribute("data-stamp") ?? "");
  address.searchParams.set("lang", document.documentElement.lang);
  const { status, html } = await ask(address.href);
  if (status === 403 || status === 404) return location.assign("/clubs"); // removed, or the link replaced
  const fresh = status === 200 && new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  if (!fresh || html === drawn) return;
  goToTable(fresh);
  // A redraw would close a list that somebody is choosing from, or take a button from under their finger.
  if (isPressed || part.querySelector("select:focus")) return;
  redraw(part, fresh);
  [drawn, drawnAt] = [html, performance.now()];
  countDown();
}

/**
 * What was chosen, scrolled to and in focus stays so.
 * @param {HTMLElement} part
 * @param {Element} fresh
 */
function redraw(part, fresh) {
  /** @param {Element | null} control */
  const key = (control) => control?.getAttribute("href") ?? control?.getAttribute("value");
  const focused = key(part.querySelector(":focus"));
  const [chosen, scrolled] = [
    part.querySelector("select")?.value,
    part.querySelector(".bracket")?.scrollLeft,
  ];
  showLocalTimes(fresh);
  part.replaceChildren(fresh);
  for (const option of part.querySelectorAll("option")) option.selected = option.value === (chosen ?? "");
  part.querySelector(".bracket")?.scrollTo(scrolled ?? 0, 0);
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("a, button")))
    if (focused && key(control) === focused) control.focus({ preventScroll: true });
}

/**
 * Once for each table, so that a player can look at the standings in mid-match.
 * @param {Element} part
 */
function goToTable(part) {
  const code = part.querySelector("[data-table]")?.getAttribute("data-table");
  if (!code || inTab.get("event-table") === code) return;
  inTab.set("event-table", code);
  location.assign(`/r/${code}`);
}

function countDown() {
  const timer = live?.querySelector("[data-seconds]");
  if (!timer) return;
  const passed = (performance.now() - drawnAt) / 1000;
  const left = Math.max(0, Math.ceil(Number(timer.getAttribute("data-seconds")) - passed));
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

async function poll() {
  const isDue = !document.hidden || performance.now() - askedAt > HIDDEN_MILLIS;
  if (isDue && live) await refresh(live);
  if (isDue && applicant && (await ask(applicant.dataset.until ?? "")).status === 200) location.reload();
  setTimeout(poll, EVERY_MILLIS);
}

addEventListener("submit", (event) => {
  if (performance.now() - sentAt < SECOND_TAP_MILLIS) event.preventDefault();
  else sentAt = performance.now();
});
for (const type of ["pointerdown", "pointerup", "pointercancel"])
  addEventListener(type, () => {
    isPressed = type === "pointerdown";
  });
if (live) {
  goToTable(live);
  countDown();
  setInterval(countDown, 250);
}
if (live || applicant) setTimeout(poll, EVERY_MILLIS);
