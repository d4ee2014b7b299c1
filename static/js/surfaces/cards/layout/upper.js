/** Lays out all that is above the prompt: the other seats, the marks, the goal and the middle. */

import { cornerForGoal, layRibbon, makeRoomForMarks, parkStacks } from "./margins.js";
import { arrangeMiddle } from "./middle.js";
import { seatOpponents } from "./seating.js";

/**
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./scene.js").Nook} Nook
 * @typedef {import("../state.js").Table} Table
 * @typedef {import("./blocks.js").Viewer} Viewer
 * @typedef {ReturnType<typeof import("./blocks.js").blocksOf>} Blocks
 */

const WIDEST_MIDDLE = 900;
const WIDEST_CORNER = 260;
const MIN_EASY_CARD = 34;
/** Where there is room, a card in the middle is so many times as wide as one in the hand. */
const PLAYED_CARD = 1.28;

/**
 * Where the seats leave no corner for the goal, it takes a ribbon above them.
 * @param {Table} table
 * @param {Viewer} viewer
 * @param {Blocks} blocks
 * @param {Frame} frame
 * @param {Box} upper
 */
export function layAbove(table, viewer, blocks, frame, upper) {
  let laid = layUpper(table, viewer, blocks, frame, upper, false);
  const ribbon = laid.goal ? undefined : layRibbon(table, viewer, upper, frame);
  const below = ribbon ? { ...upper, y: upper.y + ribbon.goal.h, h: upper.h - ribbon.goal.h } : upper;
  const goal = ribbon?.goal ?? laid.goal ?? upper;
  if (ribbon) laid = layUpper(table, viewer, blocks, frame, below, false, ribbon.marks);
  if (laid.trays && laid.smallest < MIN_EASY_CARD)
    laid = layUpper(table, viewer, blocks, frame, below, true, ribbon?.marks);
  return { ...laid, goal };
}

/**
 * The other seats, the table's marks and the middle.
 * @param {Table} table
 * @param {Viewer} viewer
 * @param {Blocks} blocks
 * @param {Frame} frame
 * @param {Box} box what the hand and the prompt bar have left
 * @param {boolean} tight whether the cards by the other seats must give way to the middle
 * @param {Nook} [nook] a place for the marks, in the ribbon
 */
function layUpper(table, viewer, { trays, middle: blocks }, frame, box, tight, nook) {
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
    modest: used.has("small-seats"),
    labels: used.has("two-labels") ? 2 : 1,
    apart: flat && has("grid") && !used.has("own") && frame.promptBar.w > 0,
  };
  // When room is tight, a face-down packet is shown as a hidden hand is: by a number at the seat.
  const lying = tight ? trays.map((some) => some.filter(({ zone }) => zone.name !== "packet")) : trays;
  const seated = seatOpponents({ seats, trays: lying, tight, reviewing, ...plan }, box, frame);
  const w = Math.min(seated.middle.w, WIDEST_MIDDLE, frame.roomy ? box.w * 0.8 : box.w);
  const parked = parkStacks(
    blocks,
    { ...seated.middle, x: seated.middle.x + (seated.middle.w - w) / 2, w },
    card,
  );
  const corners = cornersOf(seated, box);
  const room = makeRoomForMarks(table.marks, viewer, parked, nook ? () => [nook] : corners, frame);
  // A trick's farthest card stands alone, so it fits between the seats on either side.
  const lone = parked.blocks.length === 1 && parked.blocks[0].kind === "trick";
  const rise =
    lone && room.middle.y === seated.middle.y ? Math.min(seated.notch ?? 0, room.middle.h / 4.4) : 0;
  const play = { ...room.middle, y: room.middle.y - rise, h: room.middle.h + rise };
  const areas = arrangeMiddle(parked.blocks, play, card * PLAYED_CARD);
  const played = areas.filter(([, area]) => !area.round && area.cards.length);
  return {
    ...room,
    goal: cornerForGoal(table, corners, frame),
    plates: seated.plates,
    areas: [...seated.areas, ...parked.areas, ...areas],
    trays: seated.areas.length > 0,
    smallest: Math.min(...played.map(([, area]) => area.anchor.w)),
  };
}

/**
 * For a given depth, the room that the seats leave in the top left and top right corners.
 * @param {import("./seating.js").Seated} seated
 * @param {Box} upper
 * @returns {(depth: number) => Nook[]}
 */
function cornersOf({ plates, areas, middle }, upper) {
  const seats = [...plates.values()].flatMap(({ box, face, unit, text, form }) => {
    const centred = form === "upright" || form === "badge";
    const w = Math.min(box.w, text * (form === "badge" ? 6.5 : centred ? 7.4 : 16));
    if (!centred) return { ...box, w };
    const labels = Math.min(box.w, text * 12);
    return [
      { ...box, x: face.x - w / 2, w },
      { ...box, x: face.x - labels / 2, y: face.y + unit * 1.3 + text * 1.3, w: labels },
    ];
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
