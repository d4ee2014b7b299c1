/** The server validates the form as it is filled in: a preset sets the rules, and a refusal shows at once. */

import { byId, fieldsOf, newestOnly } from "./parts.js";
import { stayPresent } from "./presence.js";

const form = /** @type {HTMLFormElement} */ (byId("room-form"));
const search = /** @type {HTMLInputElement | null} */ (document.getElementById("find-preset"));
const draw = newestOnly();

async function check() {
  const body = fieldsOf(form);
  body.set("do", "check");
  body.set("once", ""); // it changes nothing, so it needs no receipt
  const page = await draw(form.action, { method: "POST", body });
  for (const fresh of page?.querySelectorAll("[data-live]") ?? []) update(byId(fresh.id), fresh);
}

/**
 * Update controls in place where possible, since replacing one would lose its focus and caret.
 * @param {Element} part
 * @param {Element} fresh
 */
function update(part, fresh) {
  const [olds, news] = [part, fresh].map((each) => [...each.querySelectorAll("input, select")]);
  part.toggleAttribute("hidden", fresh.hasAttribute("hidden"));
  if (olds.length && olds.length === news.length && part.textContent === fresh.textContent) {
    for (const [at, control] of olds.entries()) copyValue(news[at], control);
  } else if (!part.isEqualNode(fresh)) part.replaceWith(fresh);
}

/**
 * @param {any} from
 * @param {any} to
 */
function copyValue(from, to) {
  if (to.value !== from.value) to.value = from.value;
  if ("checked" in to) to.checked = from.checked;
}

/** @param {string} text */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

/** @param {string} query */
function narrowPresets(query) {
  const words = plain(query).split(/\s+/);
  const presets = [...byId("more-presets").querySelectorAll(".preset")];
  for (const preset of presets) {
    const text = plain(preset.textContent ?? "");
    preset.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
  }
  byId("no-preset").hidden = presets.some((preset) => !preset.hasAttribute("hidden"));
}

form.addEventListener("input", ({ target }) => {
  if (search && target === search) narrowPresets(search.value);
  else check();
  // Its time limit is the next thing to choose.
  if (target instanceof HTMLInputElement && target.name === "slow" && target.checked)
    byId("table-rules").setAttribute("open", "");
});
if (form.elements.namedItem("room_id")) stayPresent(check);
search?.parentElement?.removeAttribute("hidden");
search?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
// Going back, a browser restores the controls but not the parts that depend on them.
addEventListener("pageshow", () => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "back_forward") check();
});
