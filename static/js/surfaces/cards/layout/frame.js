/** What follows from the screen's size alone: the places of the hand, the prompt and the viewer's own plate. */

import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Box} Box
 *
 * @typedef {object} Frame
 * @property {number} width
 * @property {Box} box
 * @property {boolean} flat a phone on its side
 * @property {boolean} short a small phone, or what a panel has left of a larger one
 * @property {boolean} roomy a desktop or a tablet
 * @property {boolean} terse a lifted card's buttons take the prompt's place, to leave more height to a trick
 * @property {number} card the width of a card in the hand
 * @property {Box} strip for the viewer's own plate and the tools
 * @property {Box} promptBar at its smallest; it may grow upward
 * @property {Box} hand at its smallest
 *
 * @typedef {{top: number, right: number, bottom: number}} Insets what panels take from the screen's edges
 */

const WIDEST = 1180;
const SHORT = 560;
/** The room above the hand for a lifted card, in card widths. */
export const LIFT = 0.32;

/**
 * @param {{w: number, h: number}} screen
 * @param {"both" | "either" | "prompt" | "nothing"} needs what the prompt bar may come to hold, of a prompt and buttons
 * @param {Insets} insets
 * @param {boolean} still play stands still, so there is no prompt
 * @returns {Frame}
 */
export function frameOf(screen, needs, insets, still) {
  const looking = needs === "nothing";
  const [width, foot] = [screen.w - insets.right, screen.h - insets.bottom];
  const w = Math.min(width - 12, WIDEST);
  const top = insets.top + (screen.h > 700 ? 8 : 2);
  const box = { x: (width - w) / 2, y: top, w, h: foot - top };
  const flat = screen.h < 480 && screen.w > screen.h * 1.3;
  const roomy = w >= 700 && screen.h >= 700;
  const short = !flat && foot < SHORT;
  const terse = needs === "either" && (roomy || screen.h <= 700);
  const common = { width, box, flat, roomy, short, terse };
  if (flat) {
    const card = Math.min(72, screen.h * (looking ? 0.17 : 0.2));
    const [left, right] = [Math.min(150, w * 0.2), still ? 0 : Math.min(220, w * 0.3)];
    const y = foot - card * TALL - 6;
    const hand = { x: box.x + left, y, w: w - left - right - 8, h: card * TALL };
    const promptBar = { x: box.x + w - right, y, w: right, h: hand.h };
    return { ...common, card, hand, promptBar, strip: { x: box.x, y, w: left, h: hand.h } };
  }
  const card = looking ? Math.min(w * 0.19, screen.h * 0.11, 96) : Math.min(w * 0.24, screen.h * 0.125, 120);
  const inset = Math.max(0, (w - 760) / 2);
  const [rise, tall] = roomy ? [60, 56] : screen.h > 700 ? [54, 52] : [46, 44];
  const strip = { x: box.x + inset, y: foot - rise, w: w - 2 * inset, h: tall };
  const hand = { x: box.x, y: strip.y - card * TALL - 4, w, h: card * TALL };
  const buttons = terse ? (short ? 52 : 56) : roomy ? 92 : short ? 76 : 86;
  const h = looking || still ? 0 : needs === "prompt" ? 32 : buttons;
  const promptBar = { ...strip, y: hand.y - h - card * (looking ? 0.08 : LIFT), h };
  return { ...common, card, hand, strip, promptBar };
}
