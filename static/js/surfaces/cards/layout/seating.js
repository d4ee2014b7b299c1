/** Seats the other players in a horseshoe, clockwise from the viewer's left, each with its cards by it. */

import { flow, place } from "./flow.js";
import { INDEX_WIDTH, TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 *
 * @typedef {object} Plate where a seat's face, name and marks stand
 * @property {Box} box
 * @property {{x: number, y: number}} face its centre
 * @property {boolean} [flank] it sits at the side of the table
 * @property {number} unit the plate's type size, from which its parts are measured
 * @property {"upright" | "badge" | "sideways" | "line" | "mine"} form
 */

const MAX_WITH_FANS = 8;
const MAX_IN_TIERS = 5;
/** The height that the table's far edge takes when nobody sits there. */
const RAIL = 70;
/** A plate's least width, its height, and its face's centre, in its own units. With no `x` it is midway. */
const SIZES = {
  upright: { w: 5.3, h: 7.3, x: 0, y: 2.75 },
  badge: { w: 4.8, h: 5.6, x: 0, y: 1.55 },
  sideways: { w: 12, h: 4.5, x: 2.75, y: 2.75 },
  line: { w: 14, h: 3.3, x: 1.9, y: 1.65 },
};

/**
 * @typedef {object} SeatingPlan
 * @property {number[]} seats clockwise
 * @property {Block[][]} trays by seat, the zones that lie by it
 * @property {boolean} surround seats should flank the middle even if all would fit above it
 * @property {boolean} packed the middle needs the whole width
 * @property {boolean} open whole hands lie face up by the seats
 * @property {boolean} flat the screen is a phone on its side
 * @property {boolean} reviewing the other hands matter as much as the viewer's
 * @property {boolean} tight the trays must be small
 */

/**
 * @param {SeatingPlan} plan
 * @param {Box} box
 * @param {number} card the width of a card in the viewer's hand
 */
export function seatOpponents(plan, box, card) {
  const { seats, surround, packed, open, flat, tight, reviewing } = plan;
  const roomy = box.w >= 700 && !flat;
  const squeezed = packed && !roomy && !flat && seats.length > 5 && seats.length < MAX_WITH_FANS;
  const crowded = seats.length >= MAX_WITH_FANS || squeezed;
  const few = seats.length <= MAX_IN_TIERS;
  const unit = roomy ? (crowded ? 15 : box.h > 520 ? 19 : 17) : crowded || flat ? 12 : box.h < 420 ? 13 : 14;
  const form = crowded ? "badge" : open && few && !roomy ? "line" : flat && few ? "sideways" : "upright";
  const share = reviewing
    ? 0.8
    : seats.length > 2
      ? open && roomy
        ? 0.47
        : 0.58
      : flat || packed
        ? 0.66
        : 0.8;
  const seating = new Seating(plan, form, unit, card * share);
  if (form === "line" && !flat) return seating.inTiers(box);

  const { w, h } = seating.size;
  const flanked = seats.length >= 3 && (roomy || flat || (surround && (seats.length === 3 || box.h > 480)));
  const wide = roomy && !open ? (packed && seats.length === 2 ? 1 : Math.floor((seats.length + 1) / 4)) : 0;
  const over = squeezed ? 0 : seats.length - Math.floor(box.w / w);
  const perSide = Math.max(
    flanked ? 1 : 0,
    Math.min(wide, Math.floor(box.h / (h * 1.5))),
    Math.ceil(over / 2),
  );
  const depth = h + (tight ? 34 : Math.min(box.h * (perSide > 1 ? 0.14 : 0.22), card * 2));
  const side = roomy
    ? open
      ? Math.min(box.w * (reviewing ? 0.3 : 0.24), w * 3.6)
      : w * 1.8
    : form === "line"
      ? box.w * 0.25
      : w;
  return seating.inHorseshoe(box, perSide, perSide && side, depth);
}

class Seating {
  /**
   * @param {SeatingPlan} plan
   * @param {keyof typeof SIZES} form
   * @param {number} unit
   * @param {number} card the largest width for a card in a tray
   */
  constructor(plan, form, unit, card) {
    this.plan = plan;
    this.form = form;
    this.unit = unit;
    this.card = card;
    this.size = { w: SIZES[form].w * unit, h: SIZES[form].h * unit };
    /** @type {Map<number, Plate>} */
    this.plates = new Map();
    /** @type {[string, import("./flow.js").Area][]} */
    this.areas = [];
  }

  /**
   * @param {Box} box
   * @param {number} perSide
   * @param {number} side the width of each flank
   * @param {number} depth the most that the top row may take
   */
  inHorseshoe(box, perSide, side, depth) {
    const { seats } = this.plan;
    const above = seats.slice(perSide, seats.length - perSide);
    const top = above.length ? this.sitInRow(above, { ...box, h: depth }) + 4 : RAIL;
    const step = (box.h - top) / perSide;
    for (let at = 0; at < perSide; at += 1) {
      const cell = { y: box.y + box.h - (at + 1) * step, w: side, h: step };
      this.sit(seats[at], { ...cell, x: box.x }, true);
      this.sit(seats[seats.length - 1 - at], { ...cell, x: box.x + box.w - side }, true);
    }
    const middle = { x: box.x + side + 2, y: box.y + top, w: box.w - 2 * side - 4, h: box.h - top };
    return { plates: this.plates, areas: this.areas, middle };
  }

  /**
   * On a narrow screen open hands need the width, so seats go two to a row, the farthest first.
   * @param {Box} box
   */
  inTiers(box) {
    const { seats } = this.plan;
    const tiers = Math.ceil(seats.length / 2);
    const h = Math.max(this.size.h + 40, (box.h * 0.62) / Math.max(2, tiers));
    let y = box.y;
    for (let at = tiers - 1; at >= 0; at -= 1) {
      y += this.sitInRow([...new Set([seats[at], seats[seats.length - 1 - at]])], { ...box, y, h }) + 4;
    }
    return { plates: this.plates, areas: this.areas, middle: { ...box, y, h: box.y + box.h - y } };
  }

  /**
   * @param {number[]} seats
   * @param {Box} box
   * @returns {number} the height that they take
   */
  sitInRow(seats, box) {
    const { flat, open } = this.plan;
    const w = Math.min(box.w / seats.length, flat && !open ? 260 : 440);
    const start = box.x + (box.w - w * seats.length) / 2;
    return Math.max(0, ...seats.map((seat, at) => this.sit(seat, { ...box, x: start + at * w, w }, false)));
  }

  /**
   * @param {number} seat
   * @param {Box} cell
   * @param {boolean} centred in the cell's height
   * @returns {number} the height that it takes
   */
  sit(seat, cell, centred) {
    const { form, unit, size } = this;
    const blocks = this.plan.trays[seat];
    // In a low row the cards lie to the left of their owner's face, not beneath it.
    const beside = this.plan.flat && SIZES[form].x > 0 && cell.w > size.w * 1.5 && blocks.length > 0;
    const room = beside
      ? { x: cell.x, y: cell.y + 4, w: cell.w - size.w, h: Math.max(size.h + 6, 56) }
      : { x: cell.x + 3, y: cell.y + size.h, w: cell.w - 6, h: cell.h - size.h };
    const tray = fitTray(blocks, room, this.card, this.plan.reviewing);
    const h = beside ? Math.max(size.h, tray.h + 4) : size.h + tray.h;
    const drop = centred ? Math.max(0, cell.h - h) * 0.42 : 0;
    // The plate spans the cell, to give its marks room: centred under an upright face, or to the right of any other.
    const x = SIZES[form].x ? cell.x + Math.max(0, cell.w - size.w + (beside ? tray.w : 0)) / 2 : cell.x;
    const w = cell.x + cell.w - x;
    const face = { x: x + (SIZES[form].x * unit || w / 2), y: cell.y + drop + SIZES[form].y * unit };
    this.plates.set(seat, { box: { x, y: cell.y + drop, w, h: size.h }, face, unit, form, flank: centred });
    const laid = beside ? { ...room, x: x - tray.w, w: tray.w } : room;
    this.areas.push(...place(tray, { ...laid, y: room.y + drop, h: tray.h }));
    return h;
  }
}

/**
 * Cards that cannot be spread in the room are stacked.
 * @param {Block[]} blocks
 * @param {Box} room
 * @param {number} card
 * @param {boolean} always spread, even if they then overflow
 */
function fitTray(blocks, room, card, always) {
  // A hand is easier to read in one line, even of smaller cards.
  const longest = Math.max(0, ...blocks.map(({ kind, contents }) => (kind === "fan" ? contents.count : 0)));
  const inLine = room.w / (1 + Math.max(0, longest - 1) * INDEX_WIDTH);
  const spread = flow(blocks, room, inLine >= 33 ? Math.min(card, inLine) : card, 22);
  if (spread.fits || always) return spread;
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
  const shown = form === "upright" || form === "sideways" ? Math.min(count, 9) : 0;
  const cards = Array.from({ length: shown }, (_, position) => {
    const angle = (position - (shown - 1) / 2) * Math.min(20, 130 / shown);
    const turn = (angle * Math.PI) / 180;
    const [x, y] = [face.x + Math.sin(turn) * w * 0.95, face.y - Math.cos(turn) * w * 0.95];
    return { face: null, position, x, y, w, angle, buried: true };
  });
  const box = { x: face.x - w / 2, y: face.y - (w * TALL) / 2, w, h: w * TALL };
  return { box, anchor: { ...face, w, angle: 0 }, cards, gaps: [], counted: false };
}
