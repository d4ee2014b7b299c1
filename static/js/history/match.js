/** What a match's page gains from a script: rows that fold, and buttons to copy, print and verify. */

import { copy, toast } from "../ui/dom.js";

const rows = [...document.querySelectorAll(".sheet-row")];

/**
 * @param {Element} row
 * @param {boolean} open
 */
function fold(row, open) {
  row.querySelector("button")?.setAttribute("aria-expanded", String(open));
  row.nextElementSibling?.toggleAttribute("hidden", !open);
}

/**
 * Show a button that is of no use without this script, if the page has it.
 * @param {string} id
 * @param {(button: HTMLElement) => void} act
 */
function offer(id, act) {
  const button = document.getElementById(id);
  button?.removeAttribute("hidden");
  button?.addEventListener("click", () => act(button));
}

for (const row of rows) {
  const isCorrection = row.getAttribute("data-deal") === "0";
  fold(row, rows.length === 1 || isCorrection);
  row.addEventListener("click", () => fold(row, !row.querySelector("[aria-expanded=true]")));
}

offer("itemise", (button) => {
  const open = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", String(open));
  for (const row of rows) fold(row, open);
});
offer("print", () => print());
offer("copy", async (button) => {
  if (await copy(/** @type {HTMLInputElement} */ (document.getElementById("link"))))
    toast(button.dataset.done ?? "");
});
offer("verify", async () => (await import("./proof.js")).prove());
