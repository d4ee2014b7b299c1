/** The circular layouts: a trick, and a ring. Lengths are in card widths, as in shapes.js. */

import { heaps, INDEX_WIDTH, range, TALL, tilt, unplaced } from "./shapes.js";

/** @typedef {import("./shapes.js").Shaper} Shaper */

const MAX_APART = 8;

/**
 * The direction from the middle of the table toward each seat, from the bottom one clockwise.
 * @param {number} players
 */
const bearings = (players) =>
  range(players).map((place) => {
    const turn = Math.PI / 2 + (2 * Math.PI * place) / players;
    return { x: Math.cos(turn), y: Math.sin(turn) };
  });

/**
 * Ovals, from flat to tall, on which the seats' cards do not hide one another.
 * @param {number} players
 * @param {number} wide the width of a seat's cards
 */
function ovals(players, wide) {
  const ways = bearings(players);
  const [xs, ys] = [ways.map(({ x }) => x), ways.map(({ y }) => y)];
  const clear = players > MAX_APART ? { x: wide - 0.2, y: 0.9 } : { x: wide + 0.04, y: TALL + 0.03 };
  const pairs = ways.flatMap((one, at) =>
    ways.slice(at + 1).map(({ x, y }) => ({ x: Math.abs(one.x - x), y: Math.abs(one.y - y) })),
  );
  const all = range(30).map((step) => {
    const down = 0.48 + step * 0.12;
    const across = Math.max(0, ...pairs.filter(({ y }) => y * down < clear.y).map(({ x }) => clear.x / x));
    const top = Math.min(...ys) * down;
    return { across, down, top, w: 2 * Math.max(...xs) * across + wide + 0.06, h: down - top + TALL + 0.06 };
  });
  // Drop ovals so flat that two cards in one column would overlap at any width.
  return all.filter(({ across }) => across < players);
}

/** @type {Shaper} */
export function trick(contents, { players, bottom, width, height }) {
  const bySeat = heaps(contents);
  const wide = 1 + Math.max(0, ...bySeat.map((heap) => heap.length - 1)) * INDEX_WIDTH;
  if (players === 2 && height < 2 * TALL + 0.1) return abreast(bySeat, bottom, wide, height);
  const roundest = ovals(players, wide).sort((one, other) => one.w + one.h * 1.1 - other.w - other.h * 1.1);
  const { across, down, top, w, h } = roundest.find(({ w, h }) => w <= width && h <= height) ?? roundest[0];
  const ways = bearings(players);
  const cards = bySeat.flatMap((heap) =>
    heap.map((card, index) => {
      const way = ways[((card.slot ?? bottom) - bottom + players) % players];
      const x = w / 2 + way.x * across + (index - (heap.length - 1) / 2) * INDEX_WIDTH;
      return { ...card, x, y: TALL / 2 + 0.03 + way.y * down - top, angle: tilt(card.slot ?? 0) * 0.6 };
    }),
  );
  return { w, h, cards };
}

/**
 * Where two seats' cards cannot lie one above the other, they lie side by side, each still toward its owner.
 * @param {ReturnType<typeof heaps>} bySeat
 * @param {number} bottom
 * @param {number} wide the width of a seat's cards
 * @param {number} height
 */
function abreast(bySeat, bottom, wide, height) {
  const drop = Math.max(0.2, Math.min(height - TALL - 0.07, TALL / 2));
  const cards = bySeat.flatMap((heap) =>
    heap.map((card, index) => {
      const near = Number((card.slot ?? bottom) === bottom);
      const x = 0.53 + near * (wide + 0.08) + index * INDEX_WIDTH;
      return { ...card, x, y: TALL / 2 + 0.03 + near * drop, angle: tilt(card.slot ?? 0) * 0.6 };
    }),
  );
  return { w: 2 * wide + 0.14, h: TALL + 0.06 + drop, cards };
}

/**
 * An oval that fills its room, with the cards' outer ends evenly spaced along its edge.
 * @type {Shaper}
 */
export function ring(contents, { width: w, height: h }) {
  let edge = 0;
  const points = range(360).map((degree) => {
    const [sin, cos] = [Math.sin((degree * Math.PI) / 180), Math.cos((degree * Math.PI) / 180)];
    const outward = Math.atan2(sin * h, cos * w);
    const along = edge;
    edge += Math.hypot(cos * w, sin * h);
    const x = (w + sin * w - Math.sin(outward) * TALL) / 2;
    const y = (h - cos * h + Math.cos(outward) * TALL) / 2;
    return { along, x, y, angle: (outward * 180) / Math.PI };
  });
  const cards = unplaced(contents).map((card) => {
    const wanted = (edge * card.position) / contents.count;
    const { x, y, angle } = points.find(({ along }) => along >= wanted) ?? points[0];
    // A face stays upright, to be read.
    return { ...card, x, y, angle: card.face ? 0 : angle };
  });
  return { w, h, cards, round: true };
}
