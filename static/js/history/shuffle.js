/** The shuffle of docs/fair-deals.md, as `Fair` in app/engine/shuffles.py makes it. */

import { hmac, sha256 } from "./sha256.js";

const STANDARD = [
  ...[..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit)),
  "XR",
  "XB",
];

/** @param {string} hex */
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @param {string} seed */
export const commitment = (seed) =>
  Array.from(sha256(bytesOf(seed)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * A game's own cards come last, by name.
 * @param {readonly string[]} cards
 */
function standardOrder(cards) {
  const own = cards.filter((card) => !STANDARD.includes(card)).sort();
  return [...STANDARD.flatMap((name) => cards.filter((card) => card === name)), ...own];
}

/**
 * @param {string} seed
 * @param {string} prefix
 * @returns {Generator<number, never>}
 */
function* words(seed, prefix) {
  for (let block = 0; ; block += 1) {
    const digest = new DataView(hmac(bytesOf(seed), new TextEncoder().encode(`${prefix}:${block}`)).buffer);
    for (let at = 0; at < digest.byteLength; at += 4) yield digest.getUint32(at);
  }
}

/**
 * These cards, top card first, as a match's shuffle of this number leaves them.
 * @param {readonly string[]} cards in any order
 * @param {{seed: string, entropy: string[]}} fairness
 * @param {number} number from 0
 */
export function shuffle(cards, { seed, entropy }, number) {
  const deck = standardOrder(cards);
  const stream = words(seed, `${entropy.join(",")}:${number}`);
  for (let last = deck.length - 1; last > 0; last -= 1) {
    const choices = last + 1;
    let word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % choices)) word = stream.next().value;
    [deck[last], deck[word % choices]] = [deck[word % choices], deck[last]];
  }
  return deck;
}
