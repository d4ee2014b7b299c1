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
 * @property {number} unit from which its face is measured
 * @property {number} text its type size
 * @property {number} labels how many it has room for
 * @property {"upright" | "badge" | "sideways" | "line" | "mine"} form
 */

const MAX_WITH_FANS = 8;
const MAX_IN_TIERS = 5;
/** The height that the table's far edge takes when nobody sits there. */
const RAIL = 70;
/** How much lower the outer two of three seats sit on a phone. It leaves the corners free. */
const ARC = { usual: 38, roundTrick: 68 };
/**
 * A plate's least width, its height, and its face's centre, in its own units.
 * With no `x` it is midway. An upright plate's words come on top of that height.
 */
const SIZES = {
  upright: { w: 5.3, h: 4.1, x: 0, y: 2.75 },
  badge: { w: 4.8, h: 5.5, x: 0, y: 1.55 },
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
 * @property {number} labels the most that a seat has shown
 * @property {boolean} apart the middle needs the whole height of a flat screen, so seats go above the prompt
 * @property {boolean} reviewing the other hands matter as much as the viewer's
 * @property {boolean} tight the trays must be small
 *
 * @typedef {object} Seated
 * @property {Map<number, Plate>} plates
 * @property {[string, import("./flow.js").Area][]} areas
 * @property {Box} middle
 * @property {number} [notch] how far the middle's centre may reach up between the seats
 */

/**
 * @param {SeatingPlan} plan
 * @param {Box} box
 * @param {import("./frame.js").Frame} frame
 * @returns {Seated}
 */
export function seatOpponents(plan, box, frame) {
  const { seats, surround, packed, open, tight, reviewing } = plan;
  const { flat, short, card } = frame;
  const roomy = box.w >= 700 && !flat;
  const squeezed = packed && !roomy && !flat && seats.length > 5 && seats.length < MAX_WITH_FANS;
  const crowded = seats.length >= MAX_WITH_FANS || squeezed;
  const few = seats.length <= MAX_IN_TIERS;
  const lined = open && few && !roomy;
  const low = crowded || plan.apart || (short && !roomy && !lined);
  const form = low ? "badge" : lined ? "line" : flat && few ? "sideways" : "upright";
  const unit = crowded ? (roomy ? 15 : 12) : unitFor(plan, frame, roomy);
  const share = reviewing
    ? 0.8
    : seats.length > 2
      ? open && roomy
        ? 0.47
        : 0.58
      : flat || packed
        ? 0.66
        : 0.8;
  const seating = new Seating(plan, frame, form, unit, card * share);
  if (plan.apart) return seating.apart(box, frame);
  if (form === "line" && !flat) return seating.inTiers(box);

  const { w, h } = seating.size;
  const flanked = seats.length >= 3 && (roomy || flat || (surround && seats.length > 3 && box.h > 480));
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
  // A small phone has no height for flanks of many seats, nor for their open hands.
  if (short && crowded && !roomy && perSide * h * 0.85 > box.h - h - (open ? 60 : 0)) {
    const trays = plan.trays.map((blocks) => blocks.filter(({ kind }) => kind !== "fan" || reviewing));
    return new Seating({ ...plan, trays }, frame, form, 11, card * share).inTwoRows(box);
  }
  if (seats.length === 3 && !perSide && !packed && !short) return seating.inArc(box, depth);
  return seating.inHorseshoe(box, perSide, perSide && side, depth);
}

/**
 * Few seats grow with the screen. That does not depend on the buttons, so seats keep their size in play.
 * @param {SeatingPlan} plan
 * @param {import("./frame.js").Frame} frame
 * @param {boolean} roomy
 */
function unitFor({ seats, packed, open, trays }, { box, flat, short }, roomy) {
  if (roomy) return Math.max(16, Math.min(box.h / (seats.length > 3 || packed ? 44 : 36), 25));
  if (flat) return seats.length > 3 ? 12 : 14;
  const busy = packed || open || seats.some((seat) => trays[seat].some(({ kind }) => kind !== "row"));
  const wanted = short ? 14 : box.h / (busy ? 50 : 36);
  return Math.max(short && seats.length > 3 ? 12 : 13, Math.min(wanted, box.w / seats.length / 6, 23));
}

class Seating {
  /**
   * @param {SeatingPlan} plan
   * @param {import("./frame.js").Frame} frame
   * @param {keyof typeof SIZES} form
   * @param {number} unit
   * @param {number} card the largest width for a card in a tray
   */
  constructor(plan, { flat, roomy }, form, unit, card) {
    this.plan = plan;
    this.flat = flat;
    this.text = Math.min(unit, roomy ? 19 : 16);
    this.form = form;
    this.unit = unit;
    this.card = card;
    this.size = { w: SIZES[form].w * unit, h: this.heightIn(0) };
    /** @type {Map<number, Plate>} */
    this.plates = new Map();
    /** @type {[string, import("./flow.js").Area][]} */
    this.areas = [];
  }

  /**
   * A plate's height. Under an upright face two labels take two lines, unless they fit side by side.
   * @param {number} width
   */
  heightIn(width) {
    const { form, unit, text, plan } = this;
    const wraps = form === "sideways" && plan.labels > 1 && width > 0 && width < text * 16;
    if (form !== "upright") return SIZES[form].h * unit + (wraps ? text * 1.2 : 0);
    return SIZES.upright.h * unit + text * (1.5 + 1.4 * (width < text * 14 ? plan.labels : 1));
  }

  /**
   * Three seats along the far edge of a phone, which leaves the whole width to the cards.
   * @param {Box} box
   * @param {number} depth the most that a seat may take
   */
  inArc(box, depth) {
    const [w, arc] = [box.w / 3, this.plan.surround ? ARC.roundTrick : ARC.usual];
    const ends = this.plan.seats.map((seat, at) => {
      const drop = at === 1 ? 0 : arc;
      return drop + this.sit(seat, { x: box.x + at * w, y: box.y + drop, w, h: depth }, false);
    });
    const top = Math.max(...ends) + 4;
    const middle = { ...box, y: box.y + top, h: box.h - top };
    return { plates: this.plates, areas: this.areas, middle, notch: Math.min(arc, top - ends[1]) };
  }

  /**
   * @param {Box} box
   * @param {import("./frame.js").Frame} frame
   */
  apart(box, { promptBar }) {
    const { seats } = this.plan;
    const each = seats.length > 6 ? 4 : seats.length > 4 ? 3 : 2;
    let y = box.y + 4;
    for (let at = 0; at < seats.length; at += each) {
      y += this.sitInRow(seats.slice(at, at + each), { ...promptBar, y });
    }
    return { plates: this.plates, areas: this.areas, middle: box };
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
   * The farthest seats, and beneath them those on the viewer's left and right.
   * @param {Box} box
   */
  inTwoRows(box) {
    const { seats } = this.plan;
    const perSide = Math.round(seats.length / 4 - 0.01);
    const near = [...seats.slice(0, perSide).reverse(), ...seats.slice(-perSide).reverse()];
    let y = box.y;
    for (const row of [seats.slice(perSide, -perSide), near])
      y += this.sitInRow(row, { ...box, y, h: this.size.h + 30 });
    return { plates: this.plates, areas: this.areas, middle: { ...box, y, h: box.y + box.h - y } };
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
    const { flat, plan } = this;
    const w = Math.min(box.w / seats.length, flat && !plan.open ? 260 : 440);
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
    const { form, unit, text } = this;
    const size = { w: this.size.w, h: this.heightIn(cell.w) };
    const blocks = this.plan.trays[seat];
    // In a low row the cards lie to the left of their owner's face, not beneath it.
    const beside = this.flat && SIZES[form].x > 0 && cell.w > size.w * 1.5 && blocks.length > 0;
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
    const labels = (form === "badge" || form === "line") && w < text * 15 ? 1 : 2;
    this.plates.set(seat, {
      box: { x, y: cell.y + drop, w, h: size.h },
      face,
      unit,
      text,
      labels,
      form,
      flank: centred,
    });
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
