/** The patterns in which the other players can sit, each with its cards by it. */

import { flow, place } from "./flow.js";
import { INDEX_WIDTH } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("./seating.js").Plate} Plate
 * @typedef {import("./seating.js").SeatingPlan} SeatingPlan
 */

/** The height that the table's far edge takes when nobody sits there. */
const RAIL = 70;
/** How much lower the outer two of three seats sit on a tall phone. It leaves the corners free. */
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

export class Seating {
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
