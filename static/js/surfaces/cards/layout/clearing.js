/** Finds a place for a bubble where it covers nothing that the player needs. Lengths are in pixels. */

import { LIFT } from "./frame.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Box} Box
 * @typedef {Box & {cost: number}} Obstacle `cost` is that of covering one square pixel of it
 * @typedef {{x: number, y: number}} Point
 */

/** The cost of what must not be covered. One pixel farther from the speaker costs 1. */
export const NEEDED = 1000;
/** The cost of a place to which a card may yet come. */
export const VACANT = 0.012;
const MARGIN = 4;

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  const w = Math.min(one.x + one.w, other.x + other.w) - Math.max(one.x, other.x);
  const h = Math.min(one.y + one.h, other.y + other.h) - Math.max(one.y, other.y);
  return w > 0.5 && h > 0.5 ? w * h : 0;
}

/**
 * @param {Box} box
 * @param {Obstacle[]} obstacles
 */
export const isClear = (box, obstacles) => !obstacles.some((one) => one.cost === NEEDED && overlap(box, one));

/**
 * @param {Box} box
 * @param {Point} point
 */
export const distanceTo = ({ x, y, w, h }, point) =>
  Math.hypot(Math.max(x - point.x, point.x - x - w, 0), Math.max(y - point.y, point.y - y - h, 0));

/**
 * The cheapest place for a box of this size. It is either centred on the point or flush with an obstacle.
 * @param {{w: number, h: number}} size
 * @param {Point} near
 * @param {Obstacle[]} obstacles
 * @param {{w: number, h: number}} screen
 * @returns {Box}
 */
export function clearing({ w, h }, near, obstacles, screen) {
  /** @type {(wanted: number[], most: number) => Set<number>} */
  const within = (wanted, most) =>
    new Set(wanted.map((at) => Math.round(Math.max(2, Math.min(at, most - 2)))));
  const xs = obstacles.flatMap((one) => [one.x - w - MARGIN, one.x + one.w + MARGIN]);
  const ys = obstacles.flatMap((one) => [one.y - h - MARGIN, one.y + one.h + MARGIN]);
  const rows = within([near.y - h / 2, ...ys], screen.h - h);
  let best = { box: { x: 0, y: 0, w, h }, cost: Number.POSITIVE_INFINITY };
  for (const x of within([near.x - w / 2, ...xs], screen.w - w)) {
    for (const y of rows) {
      const box = { x, y, w, h };
      let cost = distanceTo(box, near) + 0.2 * Math.hypot(x + w / 2 - near.x, y + h / 2 - near.y);
      for (let at = 0; at < obstacles.length && cost < best.cost; at += 1) {
        cost += overlap(box, obstacles[at]) * obstacles[at].cost;
      }
      if (cost < best.cost) best = { box, cost };
    }
  }
  return best.box;
}

/**
 * The box round some cards.
 * @param {import("./flow.js").Placed[]} cards
 * @param {number} lift how far they may rise, in card widths
 * @returns {Box}
 */
function boxOf(cards, lift) {
  const halves = cards.map(({ x, y, w, angle, tall = TALL }) => {
    const [sin, cos] = [Math.sin, Math.cos].map((f) => Math.abs(f((angle * Math.PI) / 180)));
    return { x, y, across: (w * (cos + tall * sin)) / 2, down: (w * (sin + tall * cos)) / 2, rise: w * lift };
  });
  const x = Math.min(...halves.map((one) => one.x - one.across));
  const y = Math.min(...halves.map((one) => one.y - one.down - one.rise));
  const w = Math.max(...halves.map((one) => one.x + one.across)) - x;
  return { x, y, w, h: Math.max(...halves.map((one) => one.y + one.down)) - y };
}

/**
 * The cards of a scene, where they will lie once they have landed.
 * @param {import("./scene.js").Scene} scene
 * @returns {Obstacle[]}
 */
export function cardObstacles({ areas, blocks }) {
  return [...blocks].flatMap(([id, { kind, tapped }]) => {
    const area = areas.get(id);
    if (!area) return [];
    if (area.window) return [{ ...area.window, cost: NEEDED }];
    const needed = tapped || kind === "ring" || area.cards.some(({ face }) => face !== null);
    const heaps = kind === "trick" ? area.cards.map((card) => [card]) : [area.cards];
    const lying = heaps
      .filter((cards) => cards.length)
      .map((cards) => boxOf(cards, kind === "hand" ? LIFT - 0.08 : 0));
    return [{ ...area.box, cost: VACANT }, ...lying.map((box) => ({ ...box, cost: needed ? NEEDED : 0.1 }))];
  });
}
