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
const MIN_TILE = 64;
/** The width of three pairs, which should share a line before cards grow any larger. */
const PAIRS_ABREAST = 4.5;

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
  const least = grid?.tiled ? MIN_TILE : MIN_CARD;
  const bouts = blocks.some((block) => block.kind === "pairs" && block.zone.seat === undefined);
  const card = grid?.tiled ? most * 1.5 : bouts ? Math.min(most, Math.max(64, box.w / PAIRS_ABREAST)) : most;
  let best = flow(blocks, box, card, least);
  if (!grid || (best.fits && best.card >= FAIR_CARD && !grid.tiled)) return place(best, box);

  // A large grid takes the number of columns that suits this screen.
  for (let columns = 2; columns * least <= box.w; columns += 1) {
    const regridded = blocks.map((block) => (block === grid ? { ...block, columns } : block));
    const tried = flow(regridded, box, card, least);
    if (tried.fits && (!best.fits || tried.card > best.card * 1.15)) best = tried;
  }
  if (best.fits) return place(best, box);
  return scrolled(blocks, grid, box, least);
}

/**
 * The last resort: the grid scrolls within what the other zones leave.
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
  const columns = Math.floor((box.w - 12) / (least * 1.2));
  const card = Math.floor((box.w - 12) / (columns * 1.08));
  const inside = { ...window, y: window.y + 4, h: 0 };
  const [[id, area]] = place(flow([{ ...grid, columns }], inside, card, card), inside);
  return [[id, { ...area, window }], ...place(others, { ...box, y: box.y + window.h, h: others.h })];
}
