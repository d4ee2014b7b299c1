/** Decides where everything stands on a screen of a given size. It touches no element. */

import { blocksOf } from "./blocks.js";
import { areaOf, flow, hiddenAreaAt, measure, place } from "./flow.js";
import { makeRoomForMarks, parkStacks } from "./margins.js";
import { arrangeMiddle } from "./middle.js";
import { fanAt, seatOpponents } from "./seating.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Area} Area
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("../state.js").Table} Table
 * @typedef {import("./blocks.js").Viewer} Viewer
 *
 * @typedef {object} Frame what follows from the screen's size alone
 * @property {number} width
 * @property {Box} box
 * @property {boolean} flat a phone on its side
 * @property {boolean} roomy a desktop or a tablet
 * @property {number} card the width of a card in the hand
 * @property {Box} strip for the viewer's own plate and the tools
 * @property {Box} promptBar at its smallest; it may grow upward
 * @property {Box} hand at its smallest
 *
 * @typedef {object} Scene
 * @property {Map<string, Area>} areas by zone
 * @property {Map<number, import("./seating.js").Plate>} plates by seat
 * @property {Map<number, number>} held by seat, the size of a hand that is not spread out
 * @property {Map<string, Block>} blocks by zone, for those that are drawn
 * @property {number} width
 * @property {Box} middle
 * @property {Box} marks for those of the whole table
 * @property {Box} loud
 * @property {Box} stage the middle, with the room that marks take from it
 * @property {Box} promptBar
 * @property {Box} strip
 */

const WIDEST = 1180;
const WIDEST_MIDDLE = 900;
const MIN_EASY_CARD = 34;

/**
 * @param {number} width
 * @param {number} height
 * @param {"buttons" | "prompt" | "nothing"} needs what the prompt bar may come to hold
 * @returns {Frame}
 */
export function frameOf(width, height, needs) {
  const looking = needs === "nothing";
  const w = Math.min(width - 12, WIDEST);
  const box = { x: (width - w) / 2, y: height > 700 ? 8 : 2, w, h: height - (height > 700 ? 8 : 2) };
  const flat = height < 480 && width > height * 1.3;
  if (flat) {
    const card = Math.min(72, height * (looking ? 0.17 : 0.2));
    const [left, right] = [Math.min(140, w * 0.18), Math.min(220, w * 0.3)];
    const y = height - card * TALL - 6;
    const hand = { x: box.x + left, y, w: w - left - right - 8, h: card * TALL };
    const promptBar = { x: box.x + w - right, y, w: right, h: hand.h };
    return {
      width,
      box,
      flat,
      roomy: false,
      card,
      hand,
      promptBar,
      strip: { x: box.x, y, w: left, h: hand.h },
    };
  }
  const card = looking ? Math.min(w * 0.19, height * 0.11, 96) : Math.min(w * 0.225, height * 0.13, 120);
  const roomy = w >= 700 && height >= 700;
  const inset = Math.max(0, (w - 760) / 2);
  const strip = { x: box.x + inset, y: height - (roomy ? 56 : 48), w: w - 2 * inset, h: roomy ? 52 : 46 };
  const hand = { x: box.x, y: strip.y - card * TALL - 4, w, h: card * TALL };
  const h = looking ? 0 : needs === "prompt" ? 32 : roomy ? 98 : height > 640 ? 88 : 78;
  return {
    width,
    box,
    flat,
    roomy,
    card,
    hand,
    strip,
    promptBar: { ...strip, y: hand.y - h - card * (looking ? 0.08 : 0.24), h },
  };
}

/**
 * @param {Table} table
 * @param {Viewer} viewer
 * @param {Frame} frame
 * @param {number} barHeight
 * @returns {Scene}
 */
export function sceneOf(table, viewer, frame, barHeight) {
  const blocks = blocksOf(table, viewer);
  const hand = blocks.hand ? layHand(blocks.hand, frame) : layAtHand(blocks.atHand, frame);
  const { promptBar, strip, upper } = layPromptBar(
    frame,
    viewer.used.has("own") ? hand.top : null,
    barHeight,
  );
  let laid = layUpper(table, viewer, blocks, { ...frame, box: upper }, false);
  if (laid.cramped) laid = layUpper(table, viewer, blocks, { ...frame, box: upper }, true);
  const { plates, middle, marks, loud, stage } = laid;
  const face = { x: strip.x + 32, y: strip.y + 23 };
  plates.set(viewer.seat ?? 0, { box: strip, face, unit: frame.roomy ? 17 : 14, form: "mine" });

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
 */
const layAtHand = (blocks, { hand, card }) => ({
  areas: place(flow(blocks, hand, card, 24), hand),
  top: hand.y,
});

/**
 * The prompt bar stands on the hand, or beside it on a flat screen, and leaves the rest to the table.
 * @param {Frame} frame
 * @param {number | null} handTop null if the viewer holds nothing in this game
 * @param {number} height of what is in the prompt bar
 */
function layPromptBar({ box, flat, card, hand, strip, promptBar: least }, handTop, height) {
  const h = Math.max(least.h, height);
  const rise = flat ? 0 : hand.y - (handTop ?? hand.y + hand.h + card * 0.2);
  const promptBar = { ...least, y: least.y + least.h - rise - h, h };
  if (!flat) return { promptBar, strip, upper: { ...box, h: promptBar.y - box.y } };
  if (handTop === null) {
    const upper = { ...box, w: box.w - promptBar.w - 6, h: box.h - 4 };
    return { promptBar: { ...promptBar, y: least.y - h - 12 }, strip: least, upper };
  }
  const floor = handTop - card * 0.2;
  return {
    promptBar,
    strip,
    upper: { ...box, w: box.w - (promptBar.y < floor - 20 ? promptBar.w + 6 : 0), h: floor - box.y },
  };
}

/**
 * The other seats, the table's marks and the middle.
 * @param {Table} table
 * @param {Viewer} viewer
 * @param {ReturnType<typeof blocksOf>} blocks
 * @param {Frame} frame
 * @param {boolean} tight whether the cards by the other seats must give way to the middle
 */
function layUpper(table, { seat, reviewing, used }, { trays, middle: blocks }, { box, flat, card }, tight) {
  const players = table.totals.length;
  const seats = Array.from({ length: players - 1 }, (_, at) => ((seat ?? 0) + 1 + at) % players);
  const has = (/** @type {string[]} */ ...kinds) =>
    table.layout.zones.some(({ kind }) => kinds.includes(kind));
  const hands = seats.flatMap((one) => trays[one]).filter(({ zone }) => zone.name === "hand");
  if (hands.some(({ contents }) => reviewing || contents.count > 4)) used.add("open");
  const plan = { surround: has("trick"), packed: has("grid", "ring"), open: used.has("open") };
  const seated = seatOpponents({ seats, trays, flat, tight, reviewing, ...plan }, box, card);
  const w = Math.min(seated.middle.w, WIDEST_MIDDLE);
  const parked = parkStacks(
    blocks,
    { ...seated.middle, x: seated.middle.x + (seated.middle.w - w) / 2, w },
    card,
  );
  const room = makeRoomForMarks(table.marks, used, parked, cornerOf(seated, box));
  // When the middle holds only piles, their cards may be larger than the cards in the hand.
  const lone = parked.blocks.every(({ kind }) => kind === "pile" || kind === "stock");
  const areas = arrangeMiddle(parked.blocks, room.middle, card * (lone ? 1.25 : 1.08));
  const cramped =
    seated.areas.length > 0 && areas.some(([, area]) => !area.round && area.anchor.w < MIN_EASY_CARD);
  return { ...room, plates: seated.plates, areas: [...seated.areas, ...parked.areas, ...areas], cramped };
}

/**
 * The top left corner of a phone, if the seats leave it free.
 * @param {ReturnType<typeof seatOpponents>} seated
 * @param {Box} upper
 */
function cornerOf({ plates, areas, middle }, upper) {
  const edges = [...plates.values()].map(({ face, unit, form }) => ({
    x: face.x - unit * (form === "upright" ? 4 : 2),
    y: face.y,
  }));
  const above = [...edges, ...areas.map(([, area]) => area.box)].filter(({ y }) => y < middle.y);
  const w = Math.min(...above.map(({ x }) => x)) - upper.x;
  const free = w >= 116 && (upper.w < 600 || upper.h < 300);
  return free ? { x: upper.x, y: upper.y + 6, w: Math.min(w, 160), h: 0 } : undefined;
}
