/** Refreshes the list of open tables while the page is visible. */

import { byId, newestOnly } from "./parts.js";

const EVERY_MILLIS = 3000;

const lobby = byId("lobby");
const draw = newestOnly();

async function refresh() {
  const list = document.hidden ? null : (await draw("/parts/lobby"))?.body.firstElementChild;
  if (list && !list.isEqualNode(lobby.firstElementChild)) {
    const focused = lobby.querySelector("a:focus")?.getAttribute("href");
    lobby.replaceChildren(list);
    [...lobby.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  }
  setTimeout(refresh, EVERY_MILLIS);
}

setTimeout(refresh, EVERY_MILLIS);
