/** A copy of the pad being kept, which the service worker shows when its page is reloaded with no line. */

const [STATIC] = new URL(import.meta.url).pathname.split("/js/");
const CACHE = `kozyr ${STATIC} pad`;
const ANY_READER = { ignoreVary: true };

let copied = "";
let copying = Promise.resolve();

/**
 * Only the latest pad is copied, and only until its match ends.
 * @param {import("./state.js").Pad} pad
 */
export function keepSpare({ version, may_keep, status }) {
  if (!may_keep || copied === `${version} ${status}`) return;
  copied = `${version} ${status}`;
  copying = copying
    .then(status === "playing" ? copy : drop)
    // Plain HTTP has no caches, and a copy that the line has cut off leaves the earlier one.
    .catch(() => {});
}

async function copy() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map(({ url }) => url);
  const page = location.origin + location.pathname;
  const files = performance
    .getEntriesByType("resource")
    .map(({ name }) => name)
    .filter((url) => [`${STATIC}/`, "/texts/"].some((folder) => url.startsWith(location.origin + folder)));
  await cache.addAll([...new Set([page, ...files.filter((url) => !kept.includes(url))])]);
  for (const url of kept)
    if (url !== page && url.startsWith(`${location.origin}/p/`)) await cache.delete(url, ANY_READER);
}

async function drop() {
  await (await caches.open(CACHE)).delete(location.pathname, ANY_READER);
}
