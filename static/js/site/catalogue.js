/** The catalogue narrows as its filters change, and the address follows, so that Back returns to it. */

import { byId, fieldsOf, newestOnly } from "./parts.js";

const form = /** @type {HTMLFormElement} */ (byId("filters"));
const draw = newestOnly();

async function narrow() {
  const query = new URLSearchParams([...fieldsOf(form)].filter(([, value]) => value)).toString();
  const shelves = (await draw(`/parts/shelves?${query}`))?.querySelector("div");
  if (!shelves) return;
  byId("shelves").replaceChildren(shelves);
  byId("found").textContent = shelves.dataset.found ?? "";
  history.replaceState(null, "", `/${query && "?"}${query}#games`);
}

form.addEventListener("input", narrow);
