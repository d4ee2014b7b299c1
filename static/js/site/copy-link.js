/** The buttons that copy a link. Without a script, it is copied by hand. */

import { copy, toast } from "../ui/dom.js";

for (const button of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll("#copy, [data-copy]")
)) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.copy ?? "link"));
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (await copy(field)) toast(button.dataset.done ?? "");
  });
}
