/** Checks a match's deals in this browser, and reveals those of the page's hidden findings that apply. */

import { withSuitSigns, wordsOn } from "../ui/cards.js";
import { el, fill } from "../ui/dom.js";
import { loadTexts, show, t } from "../ui/texts.js";
import { commitment, shuffle } from "./shuffle.js";

/**
 * @typedef {{commitment: string, seed: string, entropy: string[]}} Fairness
 * @typedef {{commitment: string, entropy: string | null}} Seen what the room's page noted as the match began
 */

const panel = /** @type {HTMLElement} */ (document.getElementById("proof"));
const listing = /** @type {HTMLElement} */ (document.getElementById("decks"));

/** @returns {Seen | null} */
function seenBefore() {
  try {
    return JSON.parse(localStorage.getItem(`kozyr.fair.${panel.dataset.match}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Fairness} fairness */
function* seedFindings(fairness) {
  const [hash, seen] = [commitment(fairness.seed), seenBefore()];
  const published = [fairness.commitment, panel.querySelector("code")?.textContent];
  yield published.every((one) => one === hash) ? "seed-fits" : "seed-differs";
  if (!seen?.commitment) yield "hash-unseen";
  else yield seen.commitment === hash ? "hash-seen" : "hash-differs";
  if (seen?.entropy)
    yield fairness.entropy.includes(seen.entropy.toLowerCase()) ? "bytes-used" : "bytes-unused";
}

/**
 * @param {string[]} findings
 * @param {number} [deal] the first that differs
 */
function report(findings, deal) {
  for (const line of panel.querySelectorAll("li")) {
    line.hidden = !findings.includes(line.dataset.finding ?? "");
    line.dataset.text ??= line.textContent;
    line.textContent = line.dataset.text.replace("{number}", String(deal));
  }
}

/** @param {{decks: string[], deck_deals: number[], fairness: Fairness}} record */
function check({ decks, deck_deals: deals, fairness }) {
  const fair = decks.map((deck, number) => shuffle(deck.split(" "), fairness, number).join(" "));
  const differs = decks.findIndex((deck, number) => deck !== fair[number]);
  report([differs < 0 ? "decks-follow" : "deck-differs", ...seedFindings(fairness)], deals[differs]);
  const entries = fair.flatMap((deck, number) => [
    deals[number] !== deals[number - 1] && el("dt", {}, t("sheet.deal", { number: deals[number] })),
    el(
      "dd",
      {},
      withSuitSigns(
        deck
          .split(" ")
          .map((card) => wordsOn(card) ?? show(card, "card"))
          .join(" "),
      ),
    ),
  ]);
  fill(/** @type {Element} */ (listing.querySelector("dl")), ...entries);
  listing.hidden = false;
}

export async function prove() {
  try {
    await loadTexts(`/texts/${document.documentElement.lang}.json`);
    check(await (await fetch(`/api/matches/${panel.dataset.match}/record`)).json());
  } catch {
    report(["failed"]);
  }
}
