/**
 * Shows notifications, and a page of its own or a score pad's spare copy when the site cannot be reached. Nothing
 * comes from a cache while the server answers, so no script can be stale. The server fills in the version.
 */

const STATIC = "/static/VERSION";

/** The checker knows only a page's globals. @type {any} */
const worker = self;
const language = new URL(worker.location.href).searchParams.get("lang") ?? "en";

const CACHE = `kozyr ${STATIC} ${language}`;
const PAD_CACHE = `kozyr ${STATIC} pad`;
const OFFLINE = `/offline?lang=${encodeURIComponent(language)}`;
const ITS_FILES = ["css/ui/base.css", "css/site/site.css", "icons/icon.svg"].map(
  (file) => `${STATIC}/${file}`,
);
const SUBSCRIPTION = "/api/notifications";

/** @type {(type: string, handle: (event: any) => Promise<unknown>) => void} */
const on = (type, handle) =>
  worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(handle(event)));

on("install", async () => {
  await (await caches.open(CACHE)).addAll([OFFLINE, ...ITS_FILES]);
  await worker.skipWaiting();
});

on("activate", async () => {
  for (const name of await caches.keys()) if (name !== CACHE && name !== PAD_CACHE) await caches.delete(name);
  await worker.clients.claim();
});

/** Whether the last page could not be fetched, so that its files may not be either. */
let isOffline = false;

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const isFile = /^\/(static|texts)\//.test(new URL(request.url).pathname);
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (isOffline && isFile)
    event.respondWith(fetch(request).catch(async () => (await spare(request)) ?? Response.error()));
});

/** @param {Request} request */
async function page(request) {
  const fresh = await fetch(request).catch(() => null);
  isOffline = !fresh;
  return fresh ?? (await spare(new URL(request.url).pathname)) ?? (await spare(OFFLINE)) ?? Response.error();
}

/** @param {RequestInfo} request */
const spare = (request) => caches.match(request, { ignoreVary: true });

// Every push shows something, since an iPhone ends a subscription whose pushes do not.
on("push", async ({ data }) => {
  const { title = "Kozyr", body, url = "/", lang, count } = read(data);
  const icon = `${STATIC}/icons/icon-192.png`;
  // Safari does not replace by tag.
  for (const older of await worker.registration.getNotifications({ tag: url })) older.close();
  await worker.registration.showNotification(title, { body, lang, icon, tag: url, renotify: true });
  if (count !== undefined) await worker.navigator.setAppBadge?.(count).catch(() => {});
});

on("notificationclick", async ({ notification }) => {
  notification.close();
  const path = notification.tag || "/";
  /** @type {any[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => new URL(page.url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
});

on("pushsubscriptionchange", async ({ newSubscription }) => {
  const { key, subscription } = await (await fetch(SUBSCRIPTION)).json();
  if (!subscription) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const fresh = newSubscription ?? (await worker.registration.pushManager.subscribe(options));
  const body = JSON.stringify({ ...subscription, ...fresh.toJSON() });
  await fetch(SUBSCRIPTION, { method: "PUT", headers: { "Content-Type": "application/json" }, body });
});

/**
 * @param {{json: () => any} | null} data
 * @returns {{title?: string, body?: string, url?: string, lang?: string, count?: number}}
 */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}
