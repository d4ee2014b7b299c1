/** Chooses the size and the pattern in which the other players sit, clockwise from the viewer's left. */

import { Seating } from "./seat-patterns.js";
import { TALL } from "./shapes.js";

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
const MIN_FOR_ARC = 660;

/**
 * @typedef {object} SeatingPlan
 * @property {number[]} seats clockwise
 * @property {Block[][]} trays by seat, the zones that lie by it
 * @property {boolean} surround seats should flank the middle even if all would fit above it
 * @property {boolean} packed the middle needs the whole width
 * @property {boolean} open whole hands lie face up by the seats
 * @property {boolean} modest the cards in the middle need the height more than the seats do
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
  const { flat, card } = frame;
  const short = frame.short || plan.modest;
  const roomy = box.w >= 700 && !flat;
  const squeezed = packed && !roomy && !flat && seats.length > 5 && seats.length < MAX_WITH_FANS;
  const crowded = seats.length >= MAX_WITH_FANS || squeezed;
  const few = seats.length <= MAX_IN_TIERS;
  const lined = open && few && !roomy;
  const low = crowded || plan.apart || (short && !roomy && !lined);
  const form = low ? "badge" : lined ? "line" : flat && few ? "sideways" : "upright";
  const unit = crowded ? (roomy ? 15 : 12) : unitFor(plan, { ...frame, short }, roomy);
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
  if (seats.length === 3 && !perSide && !packed && !short && frame.box.h > MIN_FOR_ARC)
    return seating.inArc(box, depth);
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
  const wanted = short ? 14 : box.h / (busy ? 50 : box.h > MIN_FOR_ARC ? 36 : 42);
  return Math.max(short && seats.length > 3 ? 12 : 13, Math.min(wanted, box.w / seats.length / 6, 23));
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
