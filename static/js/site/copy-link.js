/** The button that copies the page's link. Without a script, the link is copied by hand. */

import { copy, toast } from "../ui/dom.js";

const field = /** @type {HTMLInputElement} */ (document.querySelector("#link"));
const button = /** @type {HTMLButtonElement} */ (document.querySelector("#copy"));

button.hidden = false;
button.addEventListener("click", async () => {
  if (await copy(field)) toast(button.dataset.done ?? "");
});
