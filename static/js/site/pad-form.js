/** On the form that starts a score pad: a game opens when it is chosen, and a tap seats a member. */

import { byId } from "./parts.js";

const games = /** @type {HTMLFormElement} */ (byId("pad-game"));
const chips = document.getElementById("member-chips");

const names = () => [...byId("names").querySelectorAll("input")];

/** @param {HTMLButtonElement} chip */
function toggle({ value: name }) {
  const own = names().find(({ value }) => value === name);
  const field = own ?? names().find(({ value }) => !value.trim()) ?? names().pop();
  if (!field) return;
  field.value = own ? "" : name;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function markSeated() {
  for (const chip of chips?.querySelectorAll("button") ?? [])
    chip.setAttribute("aria-pressed", String(names().some(({ value }) => value === chip.value)));
}

// The arrow keys change a closed list at every step, so a keyboard keeps the button.
let isByKeyboard = false;
byId("choose-game").hidden = true;
games.addEventListener("keydown", () => {
  isByKeyboard = true;
  byId("choose-game").hidden = false;
});
games.addEventListener("change", () => isByKeyboard || games.submit());

chips?.removeAttribute("hidden");
for (const chip of chips?.querySelectorAll("button") ?? [])
  chip.addEventListener("click", () => toggle(chip));
byId("room-form").addEventListener("input", markSeated);
new MutationObserver(markSeated).observe(byId("room-form"), { childList: true, subtree: true });
markSeated();
