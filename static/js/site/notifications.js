/** Switches this device's notifications on and off, and saves its choices as they are made. */

import { registerWorker } from "../ui/installed-app.js";
import { byId } from "./parts.js";

/** @typedef {{endpoint: string, muted: string[], quiet: [number, number] | null}} Choices */

const API = `/api/notifications?lang=${document.documentElement.lang}`;

const [quiet, ...hours] = /** @type {HTMLInputElement[]} */ (
  ["quiet", "quiet-from", "quiet-until"].map(byId)
);
/** @type {HTMLInputElement[]} */
const kinds = Array.from(document.querySelectorAll('input[name="kind"]'));
const outcome = byId("outcome");

let key = "";
/** @type {PushSubscription | null} */
let subscription = null;
/** One thing at a time, so that the last change is also the last to be saved. */
let queue = Promise.resolve();

/** A refusal in the server's own words. */
class Refusal extends Error {}

/** @param {string} state */
function show(state) {
  for (const part of document.querySelectorAll("[data-state]"))
    part.toggleAttribute("hidden", part.getAttribute("data-state") !== state);
}

/** @returns {string | null} why this browser cannot be notified */
function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only iOS has `standalone`, and there only an app on the Home Screen has the rest.
  const isInSafari = /** @type {any} */ (navigator).standalone === false && navigator.maxTouchPoints > 0;
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker))
    return isInSafari || /iPhone|iPad/.test(navigator.userAgent) ? "home-screen" : "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

/** @param {() => Promise<unknown>} work */
function attempt(work) {
  queue = queue.then(async () => {
    outcome.textContent = "";
    outcome.removeAttribute("data-error");
    try {
      await work();
    } catch (error) {
      outcome.setAttribute("data-error", "");
      outcome.textContent = error instanceof Refusal ? error.message : (outcome.dataset.failed ?? "");
    }
  });
}

/**
 * @param {string} method
 * @param {object} [body]
 */
async function ask(method, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(API, { method, headers, body: body && JSON.stringify(body) });
  if (!response.ok) throw new Refusal((await response.json()).detail);
  return response;
}

function save() {
  const [from, until] = hours.map((input) => input.valueAsNumber / 60_000);
  return ask("PUT", {
    ...subscription?.toJSON(),
    muted: kinds.filter((kind) => !kind.checked).map((kind) => kind.value),
    quiet: quiet.checked ? [from, until] : null,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone || "UTC",
  });
}

/** @param {Choices | null} choices */
function fillIn(choices) {
  for (const kind of kinds) kind.checked = !choices?.muted.includes(kind.value);
  quiet.checked = Boolean(choices?.quiet);
  for (const [at, minute] of (choices?.quiet ?? []).entries()) hours[at].valueAsNumber = minute * 60_000;
  byId("hours").hidden = !quiet.checked;
}

async function load() {
  const reason = obstacle();
  if (reason) return show(reason);
  const [answer, worker] = await Promise.all([
    ask("GET").then((response) => response.json()),
    registerWorker(),
  ]);
  if (!answer.key || !worker) return show(worker ? "unavailable" : "unsupported");
  key = answer.key;
  subscription = await worker.pushManager.getSubscription();
  fillIn(answer.subscription);
  show(subscription && subscription.endpoint === answer.subscription?.endpoint ? "on" : "off");
}

/** @param {Promise<NotificationPermission>} asked */
async function switchOn(asked) {
  if ((await asked) !== "granted") return show(obstacle() ?? "off");
  if (!byId("choices").hidden) return; // a second tap
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left from somebody else, or from another key, would not do.
  await subscription?.unsubscribe();
  subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => {
      throw new Refusal(outcome.dataset.noService);
    });
  await save();
  show("on");
  byId("choices").querySelector("h2")?.focus();
}

byId("switch-on").onclick = () => {
  const asked = Notification.requestPermission(); // it must be asked within the tap itself
  attempt(() => switchOn(asked));
};

byId("switch-off").onclick = () =>
  attempt(async () => {
    await ask("DELETE");
    show("off");
    byId("switch-on").focus();
    await subscription?.unsubscribe();
    subscription = null;
  });

byId("choices").onsubmit = (event) => event.preventDefault();
byId("choices").onchange = () => {
  byId("hours").hidden = !quiet.checked;
  if (quiet.checked && !hours.every((input) => input.reportValidity())) return;
  attempt(async () => {
    await save();
    outcome.textContent = outcome.dataset.saved ?? "";
  });
};

attempt(load);
