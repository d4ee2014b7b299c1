/** Arranges the shared zones, and beneath them the viewer's own, in the middle of the table. */

import { areaOf, flow, measure, place, TAP_STRIP } from "./flow.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {[string, import("./flow.js").Area][]} Areas
 */

const MIN_CARD = 24;
const MIN_RING = 160;
const FAIR_CARD = 36;
const EASY_CARD = 56;
const MIN_TILE = 64;
const MAX_TILE = 170;
const PAIR = 1.54;

/**
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} card the largest width for a card
 * @returns {Areas}
 */
export const arrangeMiddle = (blocks, box, card) => inRing(blocks, box, card) ?? spread(blocks, box, card);

/**
 * Lay the other zones inside a ring of cards. Null if there is no ring, or it would be too tight to tap or read.
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} card
 * @returns {Areas | null}
 */
function inRing(blocks, box, card) {
  const ring = blocks.find((block) => block.kind === "ring" && block.contents.count);
  const [w, h] = [Math.min(box.w - 8, box.h * 1.7), Math.min(box.h - 4, box.w * 1.15)];
  if (!ring || Math.min(w, h) < MIN_RING) return null;
  if (ring.tapped && (Math.PI * (w + h)) / 2 < ring.contents.count * TAP_STRIP) return null;
  // A ring that is only drawn from may be thin, to leave the middle to the cards that matter.
  const thin = !ring.tapped && h < 260;
  const share = ring.contents.cards.some(Boolean) ? 0.17 : thin ? 0.1 : 0.135;
  const size = Math.min(card * 0.66, Math.min(w, h) * share);
  const [x, y] = [box.x + box.w / 2, box.y + box.h / 2];
  const inner = { w: (w - 2 * TALL * size) * 0.8, h: (h - 2 * TALL * size) * 0.74 };
  const within = { ...inner, x: x - inner.w / 2, y: y - inner.h / 2 };
  const others = blocks.filter((block) => block !== ring && (block.contents.count || block.kind !== "pairs"));
  const flowed = flow(others, within, card, FAIR_CARD - 4);
  if (!flowed.fits) return null;
  const area = areaOf(measure(ring, size, { w, h }).shape, size, x - w / 2, y - h / 2);
  // Cards leave by the top of the ring, not from the hole in it.
  const anchor = { ...area.anchor, y: area.box.y + (size * TALL) / 2 };
  return [[ring.zone.id, { ...area, anchor }], ...place(flowed, within)];
}

/**
 * A ring for which there is no room is spread out if its cards matter one by one, or else stacked.
 * @param {Block} block
 */
function withoutRing(block) {
  if (block.kind !== "ring") return block;
  return { ...block, kind: block.tapped || block.contents.cards.some(Boolean) ? "fan" : "stock" };
}

/**
 * @param {Block[]} given
 * @param {Box} box
 * @param {number} most
 * @returns {Areas}
 */
function spread(given, box, most) {
  const blocks = given.map(withoutRing);
  const grid = blocks.find((block) => block.kind === "grid" && block.zone.seat === undefined);
  const bout = blocks.find((block) => block.kind === "pairs" && block.zone.seat === undefined);
  const least = grid?.tiled ? MIN_TILE : MIN_CARD;
  const card = grid?.tiled ? MAX_TILE : bout ? Math.min(most, Math.max(64, box.w / widthOfBout(bout))) : most;
  let flowed = flow(blocks, box, card, least);
  // The viewer's own zones give up their separate line before cards become hard to read.
  if (flowed.card < EASY_CARD && blocks.some((block) => block.newLine)) {
    flowed = flow(
      blocks.map((block) => ({ ...block, newLine: false })),
      box,
      card,
      least,
    );
  }
  return flowed.fits || !grid ? place(flowed, box) : scrolled(blocks, grid, box, least);
}

/**
 * Two pairs, and later three, should share a line before cards grow any larger.
 * @param {Block} bout
 */
const widthOfBout = ({ contents, spot }) =>
  PAIR * (new Set(contents.slots).size + Number(Boolean(spot)) > 2 ? 3 : 2);

/**
 * The last resort: the grid scrolls within what the other zones leave. Its places are known by heart,
 * so it keeps its rows and columns on every screen.
 * @param {Block[]} blocks
 * @param {Block} grid
 * @param {Box} box
 * @param {number} least
 * @returns {Areas}
 */
function scrolled(blocks, grid, box, least) {
  const rest = blocks.filter((block) => block !== grid);
  const others = flow(rest, { ...box, h: box.h / 4 }, least, MIN_CARD);
  const window = { ...box, h: box.h - others.h };
  const across = measure(grid, least, window).shape.w;
  const card = Math.floor(Math.min((box.w - 6) / across, least * 1.8));
  const inside = { ...window, y: window.y + 4, h: 0 };
  const [[id, area]] = place(flow([grid], inside, card, card), inside);
  return [[id, { ...area, window }], ...place(others, { ...box, y: box.y + window.h, h: others.h })];
}
