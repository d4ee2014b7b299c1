/** Cards and mahjong tiles as elements; cards.css and tiles.css draw them. */

import { el, fill, setAttributes, svg } from "./dom.js";
import { hasText, SUIT_SIGNS, t } from "./texts.js";

/**
 * What is seen of a card: "QS", a suit alone ("?H"), a message (":id"), or null for its back.
 * @typedef {string | null} Face
 */

const LONGEST_UNBROKEN = 11;
const SIGN = /((?:10|[2-9JQKAВДКТ])?[♣♦♥♠])/;
const PICTURE = /^(?![♣♦♥♠])(\p{Extended_Pictographic}\uFE0F?)\s*(.*)$/u;
const STANDARD = /^([2-9TJQKA?][CDHS]|X[RB])$/;
const TILE = /^\d[mpsz]$/;
const TILE_FACES = new URL("../../art/tiles.svg", import.meta.url).pathname;

/**
 * The words on a card that is not from the usual deck. A game's own card has them under `card.<name>`.
 * @param {Face} face
 */
export function wordsOn(face) {
  if (face === null || STANDARD.test(face)) return null;
  if (face[0] === ":") return t(face.slice(1));
  if (TILE.test(face)) return t(`tile.${face}`);
  return hasText(`card.${face}`) ? t(`card.${face}`) : face;
}

/**
 * A card's spoken name: "queen of spades".
 * @param {Face} face
 */
export function cardName(face) {
  if (face === null) return t("table.face-down");
  const words = wordsOn(face);
  if (words !== null) return words;
  if (face[0] === "X") return t(`joker.${face}`);
  return `${face[0] === "?" ? t("table.some-card") : t(`rank.${face[0]}`)} ${t(`of-suit.${face[1]}`)}`;
}

/**
 * Make an element of class `card` show this face.
 * @param {HTMLElement} element
 * @param {Face} face
 * @param {number} [tall] its height in widths
 */
export function paintCard(element, face, tall = 1.4) {
  const words = wordsOn(face);
  setAttributes(element, {
    "data-card": words === null && face,
    "data-words": words !== null && face,
    "aria-label": cardName(face),
  });
  element.classList.toggle("worded", words !== null);
  fill(element, words !== null && el("span", {}, words));
  if (words !== null) element.style.setProperty("--words", typeSize(words, tall).toFixed(3));
}

/**
 * The largest type, in card widths, at which both the whole text and its longest word fit.
 * @param {string} words
 * @param {number} tall
 */
function typeSize(words, tall) {
  const longest = Math.max(...words.split(/[\s-]/).map((word) => word.length));
  return Math.min(
    tall * 0.25,
    1.32 / Math.min(longest, LONGEST_UNBROKEN),
    0.8 * Math.sqrt(tall / words.length),
  );
}

/** @param {string} tile */
export const tileFace = (tile) =>
  svg("svg", { viewBox: "0 0 60 80" }, svg("use", { href: `${TILE_FACES}#${tile}` }));

/** @param {readonly string[][]} groups of tiles, as of a hand and its sets */
export const tileGroups = (groups) =>
  el("div", { class: "tile-groups" }, ...groups.map((tiles) => el("span", {}, ...tiles.map(cardElement))));

/**
 * A picture of a card or a tile.
 * @param {Face} face
 */
export function cardElement(face) {
  if (face && TILE.test(face)) {
    const names = { "data-card": face, role: "img", "aria-label": cardName(face) };
    return el("span", { class: "mahjong-tile", ...names }, tileFace(face));
  }
  const element = el("span", { class: "card", role: "img" });
  paintCard(element, face);
  return element;
}

/**
 * Pictures of cards side by side, overlapping when there are many.
 * @param {readonly Face[]} faces
 */
export const cardRow = (faces) =>
  el("span", { class: faces.length > 4 ? "cards close" : "cards" }, ...faces.map(cardElement));

/**
 * A text with its suit signs drawn in their colours.
 * @param {string} text
 */
export function withSuitSigns(text) {
  const parts = text.split(SIGN).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = Object.keys(SUIT_SIGNS).find((letter) => part.endsWith(SUIT_SIGNS[letter]));
    const sign = el("span", {
      class: "suit",
      "data-suit": suit,
      role: "img",
      "aria-label": t(`suit.${suit}`),
    });
    return part.length > 1 ? el("span", { class: "slip" }, part.slice(0, -1), sign) : sign;
  });
  return el("span", {}, ...parts);
}

/**
 * A text whose leading emoji, if it has one, is set apart to be drawn large for those who cannot read yet.
 * @param {string} text
 */
export function withLargeEmoji(text) {
  const [, picture, words] = PICTURE.exec(text) ?? [];
  if (!picture) return withSuitSigns(text);
  return el(
    "span",
    { class: "pictured" },
    el("span", { class: "picture" }, picture),
    " ",
    withSuitSigns(words),
  );
}
