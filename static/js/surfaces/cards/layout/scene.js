/** Decides where everything stands on a screen of a given size. It touches no element. */

import { standsApart } from "../choice.js";
import { blocksOf } from "./blocks.js";
import { areaOf, flow, hiddenAreaAt, measure, place } from "./flow.js";
import { LIFT } from "./frame.js";
import { cornerForGoal, makeRoomForMarks, parkStacks, ribbonForGoal } from "./margins.js";
import { arrangeMiddle } from "./middle.js";
import { fanAt, seatOpponents } from "./seating.js";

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

const WIDEST_MIDDLE = 900;
const MIN_EASY_CARD = 34;
const FLIP_WIDTH = 124;
const WIDEST_CORNER = 260;
/** Where there is room, a card in the middle is so many times as wide as one in the hand. */
const PLAYED_CARD = 1.28;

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
  let laid = layUpper(table, viewer, blocks, frame, upper, false);
  // Where the seats leave no corner for the goal, it takes a ribbon above them.
  const ribbon = laid.goal ? undefined : { ...upper, h: ribbonForGoal(table, upper.w, frame) };
  const below = ribbon ? { ...upper, y: upper.y + ribbon.h, h: upper.h - ribbon.h } : upper;
  if (ribbon) laid = layUpper(table, viewer, blocks, frame, below, false);
  if (laid.cramped) laid = layUpper(table, viewer, blocks, frame, below, true);
  const { plates, middle, marks, loud, stage } = laid;
  plates.set(viewer.seat ?? 0, ownPlate(strip, frame));
  const packetsEnd = Math.max(frame.hand.x, ...hand.areas.map(([, { box }]) => box.x + box.w));

  const areas = new Map([...laid.areas, ...hand.areas]);
  const held = new Map();
  for (const zone of table.layout.zones.filter(({ id }) => !areas.has(id))) {
    const plate = plates.get(zone.seat ?? -1);
    const count = zone.name === "hand" ? table.zones[zone.id].count : 0;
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
    goal: ribbon ?? laid.goal ?? upper,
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
  return { box: strip, face, unit, text: Math.min(unit, roomy ? 18 : 15), labels: 2, form: "mine" };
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

/**
 * The other seats, the table's marks and the middle.
 * @param {Table} table
 * @param {Viewer} viewer
 * @param {ReturnType<typeof blocksOf>} blocks
 * @param {Frame} frame
 * @param {Box} box what the hand and the prompt bar have left
 * @param {boolean} tight whether the cards by the other seats must give way to the middle
 */
function layUpper(table, viewer, { trays, middle: blocks }, frame, box, tight) {
  const { seat, reviewing, used } = viewer;
  const { card, flat } = frame;
  const players = table.totals.length;
  const seats = Array.from({ length: players - 1 }, (_, at) => ((seat ?? 0) + 1 + at) % players);
  const has = (/** @type {string[]} */ ...kinds) =>
    table.layout.zones.some(({ kind }) => kinds.includes(kind));
  const hands = seats.flatMap((one) => trays[one]).filter(({ zone }) => zone.name === "hand");
  if (hands.some(({ contents }) => reviewing || contents.count > 4)) used.add("open");
  const plan = {
    surround: has("trick"),
    packed: has("grid", "ring"),
    open: used.has("open"),
    labels: used.has("two-labels") ? 2 : 1,
    apart: flat && has("grid") && !used.has("own") && frame.promptBar.w > 0,
  };
  const seated = seatOpponents({ seats, trays, tight, reviewing, ...plan }, box, frame);
  const w = Math.min(seated.middle.w, WIDEST_MIDDLE, frame.roomy ? box.w * 0.8 : box.w);
  const parked = parkStacks(
    blocks,
    { ...seated.middle, x: seated.middle.x + (seated.middle.w - w) / 2, w },
    card,
  );
  const corners = cornersOf(seated, box);
  const room = makeRoomForMarks(table.marks, viewer, parked, corners, frame);
  // A trick's farthest card stands alone, so it fits between the seats on either side.
  const lone = parked.blocks.length === 1 && parked.blocks[0].kind === "trick";
  const rise =
    lone && room.middle.y === seated.middle.y ? Math.min(seated.notch ?? 0, room.middle.h / 4.4) : 0;
  const play = { ...room.middle, y: room.middle.y - rise, h: room.middle.h + rise };
  const areas = arrangeMiddle(parked.blocks, play, card * PLAYED_CARD);
  const cramped =
    seated.areas.length > 0 && areas.some(([, area]) => !area.round && area.anchor.w < MIN_EASY_CARD);
  return {
    ...room,
    goal: cornerForGoal(table, corners, frame),
    plates: seated.plates,
    areas: [...seated.areas, ...parked.areas, ...areas],
    cramped,
  };
}

/**
 * For a given depth, the room that the seats leave in the top left and top right corners.
 * @param {import("./seating.js").Seated} seated
 * @param {Box} upper
 * @returns {(depth: number) => Nook[]}
 */
function cornersOf({ plates, areas, middle }, upper) {
  const seats = [...plates.values()].map(({ box, face, text, form }) => {
    const centred = form === "upright" || form === "badge";
    const w = Math.min(box.w, text * (form === "badge" ? 6.5 : centred ? 7.4 : 16));
    return { ...box, x: centred ? face.x - w / 2 : box.x, w };
  });
  return (h) => {
    const taken = [...seats, ...areas.map(([, area]) => area.box), middle].filter(({ y }) => y < upper.y + h);
    const end = upper.x + upper.w;
    const left = Math.min(WIDEST_CORNER, ...taken.map(({ x }) => x - upper.x));
    const right = Math.min(WIDEST_CORNER, ...taken.map(({ x, w }) => end - x - w));
    return [
      { x: upper.x, y: upper.y + 2, w: left, h, corner: "left" },
      { x: end - right, y: upper.y + 2, w: right, h, corner: "right" },
    ];
  };
}
