/** Measures labels without laying them out. Fonts differ too much between phones to count letters. */

const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
const SIZE = 100;
/** In ems: a label's padding, and how much wider a drawn suit is than its sign. */
const PADDING = 1.4;
const SUIT = 0.7;
let fontIsSet = false;

/**
 * @param {string} text
 * @param {number} size of its type
 */
export function labelWidth(text, size) {
  if (!fontIsSet) pen.font = `600 ${SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  fontIsSet = true;
  const suits = text.match(/[♣♦♥♠]/g)?.length ?? 0;
  return (pen.measureText(text).width / SIZE + PADDING + suits * SUIT) * size;
}
