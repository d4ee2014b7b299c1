/** Decides where everything stands on a screen of a given size. It touches no element. */

import { standsApart } from "../choice.js";
import { blocksOf } from "./blocks.js";
import { areaOf, flow, hiddenAreaAt, measure, place } from "./flow.js";
import { LIFT } from "./frame.js";
import { fanAt } from "./seating.js";
import { layAbove } from "./upper.js";

/**
 * @typedef {import("./flow.js").Area} Area
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("../state.js").Table} Table
 * @typedef {import("./blocks.js").Viewer} Viewer
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {Box & {corner?: "left" | "right"}} Nook
 *
 * @typedef {object} Scene
 * @property {Map<string, Area>} areas by zone
 * @property {Map<number, import("./seating.js").Plate>} plates by seat
 * @property {Map<number, number>} held by seat, the size of a hand that is not spread out
 * @property {Map<string, Block>} blocks by zone, for those that are drawn
 * @property {number} width
 * @property {Box} middle
 * @property {Nook} marks for those of the whole table
 * @property {Nook} goal
 * @property {Box} flip for the button that stands beside the viewer's packet
 * @property {Box} loud
 * @property {Box} stage the middle, with the room that marks take from it
 * @property {Box} promptBar
 * @property {Box} strip
 */

const MIN_BY_LARGE_SEATS = 52;
const FLIP_WIDTH = 124;

/**
 * @param {Table} table
 * @param {Viewer} viewer
 * @param {Frame} frame
 * @param {number} barHeight
 * @returns {Scene}
 */
export function sceneOf(table, viewer, frame, barHeight) {
  const blocks = blocksOf(table, viewer);
  const flips =
    viewer.seat !== null && Object.values(table.layout.verbs).some((verb) => standsApart(verb, table));
  const hand = blocks.hand ? layHand(blocks.hand, frame) : layAtHand(blocks.atHand, frame, flips);
  const playedOut = viewer.paused && !frame.flat && !hand.areas.some(([, area]) => area.cards.length);
  const { promptBar, strip, upper } = layPromptBar(
    frame,
    viewer.used.has("own") && !playedOut ? hand.top : null,
    barHeight,
  );
  let laid = layAbove(table, viewer, blocks, frame, upper);
  // Large seats give way to the cards for the rest of the deal, so that they do not come and go.
  if (
    laid.smallest < MIN_BY_LARGE_SEATS &&
    !frame.roomy &&
    !frame.flat &&
    !frame.short &&
    !viewer.used.has("small-seats")
  ) {
    viewer.used.add("small-seats");
    laid = layAbove(table, viewer, blocks, frame, upper);
  }
  const { plates, middle, marks, loud, stage } = laid;
  plates.set(viewer.seat ?? 0, ownPlate(strip, frame));
  const packetsEnd = Math.max(frame.hand.x, ...hand.areas.map(([, { box }]) => box.x + box.w));

  const areas = new Map([...laid.areas, ...hand.areas]);
  const held = new Map();
  for (const zone of table.layout.zones.filter(({ id }) => !areas.has(id))) {
    const plate = plates.get(zone.seat ?? -1);
    const count = ["hand", "packet"].includes(zone.name) ? table.zones[zone.id].count : 0;
    if (count) held.set(zone.seat, count);
    // The pack is dealt from the middle; other hidden zones are at the right edge.
    const x = zone.name === "stock" || zone.kind !== "aside" ? middle.x + middle.w / 2 : upper.x + upper.w;
    areas.set(
      zone.id,
      plate ? fanAt(count, plate) : hiddenAreaAt(x, middle.y + middle.h / 2, frame.card * 0.7),
    );
  }
  const drawn = new Map(blocks.all.map((block) => [block.zone.id, block]));
  return {
    areas,
    plates,
    held,
    blocks: drawn,
    middle,
    marks,
    goal: laid.goal,
    flip: { ...frame.hand, x: packetsEnd + 14, w: FLIP_WIDTH - 14 },
    loud,
    stage,
    promptBar,
    strip,
    width: frame.width,
  };
}

/**
 * The hand takes as few rows as it can, with cards up to a quarter smaller if that saves one.
 * @param {Block} block
 * @param {Frame} frame
 * @returns {{areas: [string, Area][], top: number}}
 */
function layHand(block, { hand, card }) {
  const sizes = Array.from({ length: 13 }, (_, step) => card * (1 - step * 0.02));
  const tries = sizes.map((size) => ({ size, shape: measure(block, size, hand).shape }));
  const { size, shape } = tries.reduce((best, tried) => (tried.shape.h < best.shape.h ? tried : best));
  const y = hand.y + hand.h - shape.h * size;
  const area = areaOf({ ...shape, gaps: [] }, size, hand.x + (hand.w - shape.w * size) / 2, y);
  return { areas: [[block.zone.id, area]], top: Math.min(y, hand.y) };
}

/**
 * @param {Block[]} blocks
 * @param {Frame} frame
 * @param {boolean} flips whether a button stands beside them
 */
function layAtHand(blocks, { hand, card }, flips) {
  const room = { ...hand, w: hand.w - (flips ? FLIP_WIDTH : 0) };
  return { areas: place(flow(blocks, room, card, 24), room), top: hand.y };
}

/**
 * @param {Box} strip
 * @param {Frame} frame
 * @returns {import("./seating.js").Plate}
 */
function ownPlate(strip, { flat, roomy }) {
  const unit = flat ? 13 : strip.h / 3;
  const face = { x: strip.x + unit * 2.1, y: strip.y + (flat ? unit : strip.h / 2) };
  return {
    box: strip,
    face,
    unit,
    text: Math.min(unit, roomy ? 18 : 15),
    labels: flat && strip.h < 90 ? 1 : 2,
    form: "mine",
  };
}

/**
 * The prompt bar stands on the hand, or beside it on a flat screen, and leaves the rest to the table.
 * @param {Frame} frame
 * @param {number | null} handTop null if the viewer holds nothing in this game
 * @param {number} height of what is in the prompt bar
 */
function layPromptBar({ box, flat, card, hand, strip, promptBar: least }, handTop, height) {
  const h = Math.max(least.h, height);
  const rise = flat ? 0 : hand.y - (handTop ?? hand.y + hand.h + card * LIFT);
  const promptBar = { ...least, y: least.y + least.h - rise - h, h };
  if (!flat) return { promptBar, strip, upper: { ...box, h: promptBar.y - box.y } };
  if (handTop === null && !least.w)
    return { promptBar, strip, upper: { ...box, x: box.x + strip.w, w: box.w - strip.w, h: box.h - 4 } };
  if (handTop === null) {
    const upper = { ...box, w: box.w - promptBar.w - 6, h: box.h - 4 };
    return { promptBar: { ...promptBar, y: least.y - h - 12 }, strip: least, upper };
  }
  const floor = handTop - card * LIFT;
  return {
    promptBar,
    strip,
    upper: { ...box, w: box.w - (promptBar.y < floor ? promptBar.w + 6 : 0), h: floor - box.y },
  };
}
