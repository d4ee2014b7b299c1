/** Arranges the shared zones, and beneath them the viewer's own, in the middle of the table. */

import { areaOf, flow, measure, place } from "./flow.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {[string, import("./flow.js").Area][]} Areas
 */

const LEAST_CARD = 24;
const LEAST_RING_CARD = 30;
const FAIR_CARD = 36;
const LEAST_TILE = 64;

/** @param {Block} block */
const isStack = ({ kind, zone }) => zone.seat === undefined && (kind === "stock" || kind === "pile");

/**
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} card the largest width for a card
 * @returns {Areas}
 */
export function arrangeMiddle(blocks, box, card) {
  const stage = blocks.findIndex(
    ({ kind, zone }) => zone.seat === undefined && ["trick", "pairs"].includes(kind),
  );
  if (stage >= 0 && blocks.some(isStack)) return staged(blocks, stage, box, card);
  return ringed(blocks, box, card) ?? spread(blocks, box, card);
}

/**
 * Stacks keep to the corners or the sides, so that they stand still while play comes and goes between them.
 * @param {Block[]} blocks
 * @param {number} stage
 * @param {Box} box
 * @param {number} card
 * @returns {Areas}
 */
function staged(blocks, stage, box, card) {
  const shelved = box.h > box.w * 0.85;
  const small = Math.min(card * 0.8, shelved ? box.h / 5.6 : box.w / 7, box.h / 1.8);
  const [before, after] = [blocks.slice(0, stage), blocks.slice(stage)].map((some) =>
    some.filter(isStack).map((block) => measure(block, small, box.w)),
  );
  const tallest = Math.max(...[...before, ...after].map((piece) => piece.h));
  const top = shelved ? box.y + 4 : box.y + (box.h - tallest) / 2;
  let [left, right] = [box.x + 4, box.x + box.w - 4];
  /** @type {Areas} */
  const areas = [];
  for (const { block, shape, w } of before) {
    areas.push([block.zone.id, areaOf(shape, small, left + (w - shape.w * small) / 2, top)]);
    left += w + 10;
  }
  for (const { block, shape, w } of after) {
    areas.push([block.zone.id, areaOf(shape, small, right - (w + shape.w * small) / 2, top)]);
    right -= w + 10;
  }
  // A trick leaves its corners empty, so a narrow stack may reach into one.
  const narrow = Math.max(left - box.x, box.x + box.w - right) < box.w * 0.38;
  const shelf = blocks[stage].kind === "trick" && narrow ? tallest * 0.5 : tallest + 18;
  const rest = shelved
    ? { ...box, y: box.y + shelf, h: box.h - shelf }
    : { ...box, x: left, w: right - left };
  const others = blocks.filter((block) => !isStack(block));
  return [...areas, ...spread(others, rest, card)];
}

/**
 * A ring holds a pile within it. Where the ring would be too tight to tap, there is no answer.
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} card
 * @returns {Areas | null}
 */
function ringed(blocks, box, card) {
  const ring = blocks.find((block) => block.kind === "ring" && block.contents.count);
  if (!ring) return null;
  const inner = blocks.find((block) => isStack(block) && block.kind === "pile");
  const outer = blocks.filter((block) => block !== inner);
  const flowed = flow(outer, box, card, LEAST_RING_CARD);
  if (!flowed.fits) return null;
  const areas = place(flowed, box);
  const around = new Map(areas).get(ring.zone.id);
  if (!inner || !around) return areas;
  const size = Math.min(card, (around.box.w - 2 * TALL * flowed.card) / 2);
  const { shape } = measure(inner, size, box.w);
  const { x, y } = around.hub;
  return [...areas, [inner.zone.id, areaOf(shape, size, x - (shape.w * size) / 2, y - (shape.h * size) / 2)]];
}

/**
 * @param {Block[]} given
 * @param {Box} box
 * @param {number} most
 * @returns {Areas}
 */
function spread(given, box, most) {
  const blocks = given.map((block) => (block.kind === "ring" ? { ...block, kind: "fan" } : block));
  const grid = blocks.find((block) => block.kind === "grid" && block.zone.seat === undefined);
  const least = grid?.tiled ? LEAST_TILE : LEAST_CARD;
  const card = grid?.tiled ? most * 1.5 : most;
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
  const others = flow(rest, { ...box, h: box.h / 4 }, least, LEAST_CARD);
  const window = { ...box, h: box.h - others.h };
  const columns = Math.floor((box.w - 12) / (least * 1.2));
  const card = Math.floor((box.w - 12) / (columns * 1.08));
  const inside = { ...window, y: window.y + 4, h: 0 };
  const [[id, area]] = place(flow([{ ...grid, columns }], inside, card, card), inside);
  return [[id, { ...area, window }], ...place(others, { ...box, y: box.y + window.h, h: others.h })];
}
