/** Keeps the home page's "Your turn", and the count on an installed app's icon, up to date. */

import { showCount } from "../ui/installed-app.js";
import { byId, newestOnly } from "./parts.js";

const EVERY_MILLIS = 30_000;

const draw = newestOnly();
const showBadge = () => showCount(Number(byId("turns").dataset.count));

async function refresh() {
  const fresh = document.hidden ? null : (await draw("/parts/turns"))?.getElementById("turns");
  if (!fresh) return;
  const focused = byId("turns").querySelector("a:focus")?.getAttribute("href");
  if (!fresh.isEqualNode(byId("turns"))) byId("turns").replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  showBadge();
}

showBadge();
setInterval(refresh, EVERY_MILLIS);
// An installed app is put aside and taken up again, not reloaded.
document.addEventListener("visibilitychange", refresh);
