/** The header menu works without scripts. This adds the theme, and closing on Escape or a click outside. */

import { newKey } from "../net/keys.js";
import { registerWorker } from "../ui/installed-app.js";
import { changeSettings, settings } from "../ui/settings.js";

const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".masthead .menu"));
const theme = /** @type {HTMLSelectElement} */ (document.getElementById("theme"));

theme.value = settings.theme;
theme.onchange = () => changeSettings({ theme: theme.value });
theme.parentElement?.removeAttribute("hidden");

document.addEventListener("click", (event) => {
  if (!event.composedPath().includes(menu)) menu.open = false;
});
menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});

addEventListener("load", registerWorker);

// A form on a page that "Back" has brought out of the browser's memory is meant anew.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const key of document.getElementsByName("once")) key.setAttribute("value", newKey());
});
