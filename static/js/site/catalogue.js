/** The catalogue narrows as its filters change, and the address follows, so that Back returns to it. */

import { byId, fieldsOf, newestOnly } from "./parts.js";
import { stayPresent } from "./presence.js";

const form = /** @type {HTMLFormElement} */ (byId("filters"));
const draw = newestOnly();

async function applyFilters() {
  const query = new URLSearchParams([...fieldsOf(form)].filter(([, value]) => value)).toString();
  const sections = (await draw(`/parts/shelves?${query}`))?.querySelector("div");
  if (!sections) return;
  byId("sections").replaceChildren(sections);
  byId("found").textContent = sections.dataset.found ?? "";
  history.replaceState(null, "", `/${query && "?"}${query}#games`);
}

form.addEventListener("input", applyFilters);

const room = fieldsOf(form).get("room");
if (room) {
  const address = `/parts/presence?${new URLSearchParams({ room })}`;
  stayPresent(() => fetch(address, { method: "POST" }).catch(() => null));
}
