/** Seats the other players in a horseshoe, clockwise from the viewer's left, each with its cards by it. */

import { flow, place } from "./flow.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 *
 * @typedef {object} Plate where a seat's face, name and marks stand
 * @property {Box} box
 * @property {{x: number, y: number}} face its centre
 * @property {number} unit the plate's type size, from which its parts are measured
 * @property {"upright" | "badge" | "sideways" | "mine"} form
 */

const MOST_WITH_FANS = 8;
/** A plate's least width, its height, and the height of its face's centre, in its own units. */
const SIZES = {
  upright: { w: 5.3, h: 7.3, face: 2.75 },
  badge: { w: 4.8, h: 5.6, face: 1.55 },
  sideways: { w: 12, h: 4.5, face: 2.75 },
};

/**
 * @param {object} company
 * @param {number[]} company.seats clockwise
 * @param {Block[][]} company.trays by seat, the zones that lie by it
 * @param {boolean} company.surround whether seats should flank the middle even if all would fit above it
 * @param {boolean} company.flat whether the screen is a phone on its side
 * @param {boolean} company.tight whether the trays must be small
 * @param {Box} box
 * @param {number} card the width of a card in the viewer's hand
 */
export function seatOpponents({ seats, trays, surround, flat, tight }, box, card) {
  const crowded = seats.length >= MOST_WITH_FANS;
  const roomy = box.w >= 700 && !flat;
  const unit = roomy ? (crowded ? 15 : 17) : crowded || flat ? 12 : box.h < 420 ? 13 : 14;
  const form = crowded ? "badge" : flat && seats.length <= 5 ? "sideways" : "upright";
  const size = { w: SIZES[form].w * unit, h: SIZES[form].h * unit };
  const flanked = seats.length >= 3 && (roomy || flat || (surround && (seats.length === 3 || box.h > 480)));
  const perSide = Math.max(flanked ? 1 : 0, Math.ceil((seats.length - Math.floor(box.w / size.w)) / 2));
  const above = seats.slice(perSide, seats.length - perSide);
  const trayCard = card * (seats.length > 2 ? 0.56 : 0.7);

  /** @type {Map<number, Plate>} */
  const plates = new Map();
  /** @type {[string, import("./flow.js").Area][]} */
  const areas = [];
  /** @type {(seat: number, cell: Box, centred: boolean) => number} the height that it takes */
  const sit = (seat, cell, centred) => {
    const beside = form === "sideways" && cell.w > size.w * 1.6 && trays[seat].length > 0;
    const room = beside
      ? { x: cell.x + size.w, y: cell.y + 4, w: cell.w - size.w, h: size.h + 6 }
      : { x: cell.x + 3, y: cell.y + size.h, w: cell.w - 6, h: cell.h - size.h };
    const tray = fitTray(trays[seat], room, trayCard);
    const h = beside ? Math.max(size.h, tray.h + 4) : size.h + tray.h;
    const drop = centred ? Math.max(0, cell.h - h) * 0.42 : 0;
    const w = beside ? size.w : Math.min(cell.w, Math.max(size.w, unit * 11));
    const plate = { x: beside ? cell.x : cell.x + (cell.w - w) / 2, y: cell.y + drop, w, h: size.h };
    const face = {
      x: plate.x + (form === "sideways" ? 2.75 * unit : w / 2),
      y: plate.y + SIZES[form].face * unit,
    };
    plates.set(seat, { box: plate, face, unit, form });
    areas.push(...place(tray, { ...room, y: room.y + drop, h: tray.h }));
    return h;
  };

  const spread = above.some((seat) => trays[seat].some((block) => !["pile", "stock"].includes(block.kind)));
  const width = Math.min(box.w / above.length, flat && !spread ? 260 : 440);
  const start = box.x + (box.w - width * above.length) / 2;
  const depth = size.h + (tight ? 34 : Math.min(box.h * (perSide > 1 ? 0.14 : 0.22), card * 2));
  const heights = above.map((seat, at) =>
    sit(seat, { x: start + at * width, y: box.y, w: width, h: depth }, false),
  );
  const top = Math.max(0, ...heights) + 4;

  const side = perSide ? (roomy ? size.w * 1.8 : size.w) : 0;
  const step = (box.h - top) / perSide;
  for (let at = 0; at < perSide; at += 1) {
    const cell = { y: box.y + box.h - (at + 1) * step, w: side, h: step };
    sit(seats[at], { ...cell, x: box.x }, true);
    sit(seats[seats.length - 1 - at], { ...cell, x: box.x + box.w - side }, true);
  }
  const middle = { x: box.x + side + 2, y: box.y + top, w: box.w - 2 * side - 4, h: box.h - top };
  return { plates, areas, middle };
}

/**
 * Cards that cannot be spread in the room are squared up.
 * @param {Block[]} blocks
 * @param {Box} room
 * @param {number} card
 */
function fitTray(blocks, room, card) {
  const spread = flow(blocks, room, card, 22);
  if (spread.fits) return spread;
  const squared = blocks.map((block) => ({ ...block, kind: "pile", label: 0 }));
  return flow(squared, room, card, 18);
}

/**
 * A hidden hand, fanned behind its owner's face.
 * @param {number} count
 * @param {Plate} plate
 * @returns {import("./flow.js").Area}
 */
export function fanAt(count, { face, unit, form }) {
  const w = unit * 1.55;
  const shown = form === "badge" || form === "mine" ? 0 : Math.min(count, 9);
  const cards = Array.from({ length: shown }, (_, position) => {
    const angle = (position - (shown - 1) / 2) * Math.min(20, 130 / shown);
    const turn = (angle * Math.PI) / 180;
    const [x, y] = [face.x + Math.sin(turn) * w * 0.95, face.y - Math.cos(turn) * w * 0.95];
    return { face: null, position, x, y, w, angle, buried: true };
  });
  const box = { x: face.x - w / 2, y: face.y - (w * TALL) / 2, w, h: w * TALL };
  return { box, hub: { ...face, w, angle: 0 }, cards, gaps: [], counted: false };
}
