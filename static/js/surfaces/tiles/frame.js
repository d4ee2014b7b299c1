/** Shares out the screen. Lengths on the board are measured in `unit`, the width of a discarded tile. */

/**
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {{x: number, y: number, length: number}} Rack the middle of the line on which a seat's tiles lie
 *
 * @typedef {object} Frame Lists go by place: the viewer, then right, across and left.
 * @property {"tall" | "wide" | "flat"} shape
 * @property {boolean} tight there is no room for the switches that are also in the options
 * @property {number} unit
 * @property {number} held the width of a tile in the viewer's hand
 * @property {Box} centre
 * @property {Rack[]} racks
 * @property {(Box & {lying: boolean})[]} plates a lying one has its words beside its face
 * @property {Box} dock
 * @property {Box} waits
 * @property {Box} tools
 * @property {Box} switches
 */

/** A tile's height, in widths. */
export const TALL = 1.36;
/** A full hand with its drawn tile set apart, in widths. */
export const HAND = 14.35;
export const RACKED = 0.82;
export const RIVER_GAP = 0.22;
export const LEAST_HELD = 24;

const RIVER = 3 * TALL + RIVER_GAP + 0.1;
const RACK = RACKED * TALL + 0.2;
const BESIDE_RIVER = 3.5;
const PLATE = 4;
/** What a flattened centre needs for its words, which do not shrink with the tiles. */
const FLAT_CENTRE = 244;
const LEAST_PLATE = 86;
const EDGE = 4;
/** Above the hand, in the widths of its tiles. */
const LIFT = 0.45;
const TOOLS = { w: 88, h: 44 };
const LARGEST = { unit: 46, held: 66 };
const SMALLEST_SQUARE_UNIT = 27;

/** @type {(x: number, y: number, w: number, h: number) => Box} */
const box = (x, y, w, h) => ({ x, y, w, h });

/** @type {(x: number, y: number, w: number, h: number) => Box} */
const around = (x, y, w, h) => box(x - w / 2, y - h / 2, w, h);

/**
 * @typedef {object} Screen
 * @property {number} width
 * @property {number} height
 * @property {number} top taken by a hint. The hand keeps its place and its size whether or not there is one
 * @property {boolean} isPlaying the viewer needs room for buttons
 */

/** @param {Screen} screen */
export const frameFor = (screen) => (screen.width > screen.height * 1.15 ? wide(screen) : tall(screen));

/**
 * The board is as wide as the screen, and the buttons lie between it and the hand.
 * @param {Screen} screen
 * @returns {Frame}
 */
function tall({ width, height, top, isPlaying }) {
  const length = Math.min(width - 2 * EDGE, LARGEST.held * HAND);
  const held = Math.max(length / HAND, Math.min(LEAST_HELD, length / 13));
  const tight = height - held * TALL < (isPlaying ? 630 : 500);
  const [head, waits] = tight ? [44, 0] : [56, 58];
  const dock = isPlaying ? (tight ? 60 : 96) : 0;
  const foot = isPlaying && !tight ? 62 : 9;
  const hand = height - foot - held * TALL;
  const room = hand - held * LIFT - dock - waits - head - top;
  const [narrowest, lowest, tallest] = [5.2, 6.3, 7.8];
  const unit = Math.min(
    width / (narrowest + 2 * (RIVER + RACK)),
    room / (lowest + 2 * RIVER + RACK),
    LARGEST.unit,
  );
  const centreWidth = Math.min(width / unit - 2 * (RIVER + RACK), 6.4) * unit;
  const centreHeight = Math.min(room / unit - 2 * RIVER - RACK, tallest) * unit;
  const [reachX, reachY] = [centreWidth / 2 + RIVER * unit, centreHeight / 2 + RIVER * unit];
  const spare = room - 2 * reachY - RACK * unit;
  const [x, y] = [width / 2, top + head + spare / 2 + RACK * unit + reachY];
  const side = { w: reachX - BESIDE_RIVER * unit, h: reachY - BESIDE_RIVER * unit };
  /** @type {(right: boolean, low: boolean) => Box} */
  const corner = (right, low) =>
    box(right ? x + reachX - side.w : x - reachX, low ? y + reachY - side.h : y - reachY, side.w, side.h);
  const [rackX, rackY] = [reachX + (RACK * unit) / 2, y - reachY - (RACK * unit) / 2];
  const left = (width - length) / 2;
  // On the narrowest phones the drawn tile stands above the hand's end, beside the buttons.
  const drawn = held * HAND > length + 1 ? held + EDGE : 0;
  return {
    shape: "tall",
    tight,
    unit,
    held,
    centre: around(x, y, centreWidth, centreHeight),
    racks: [
      { x, y: hand + (held * TALL) / 2, length },
      { x: x + rackX, y, length: 2 * reachY },
      { x, y: rackY, length: 2 * reachX },
      { x: x - rackX, y, length: 2 * reachY },
    ],
    plates: [
      { ...corner(false, true), lying: false },
      { ...corner(true, false), lying: false },
      { ...around(x, top + spare / 2 + head / 2, width - 2 * TOOLS.w, head - 6), lying: true },
      { ...corner(false, false), lying: false },
    ],
    dock: box(left, hand - held * LIFT - dock, length - drawn, dock),
    waits: tight ? corner(true, true) : box(left, hand - held * LIFT - dock - waits, length, waits),
    tools: box(width - TOOLS.w, top, TOOLS.w, TOOLS.h),
    switches: box(left, height - TOOLS.h - EDGE, length, TOOLS.h),
  };
}

/**
 * The board is as high as the screen, and the buttons lie in its corner. On a phone the centre is flattened.
 * @param {Screen} screen
 * @returns {Frame}
 */
function wide({ width, height, top }) {
  const held = Math.min((width - 2 * EDGE) / (HAND + 1), height / 8.4, LARGEST.held);
  const hand = height - held * (TALL + 0.22);
  const room = hand - held * 0.2 - top - EDGE;
  const across = 2 * (RIVER + RACK + PLATE);
  const square = Math.min(room / (6.4 + 2 * RIVER + RACK), width / (6.4 + across), LARGEST.unit);
  const flat = square < SMALLEST_SQUARE_UNIT;
  const unit = flat ? Math.min(room / (3.4 + 2 * RIVER), width / (11 + across)) : square;
  const centreHeight = flat ? Math.min(room - 2 * RIVER * unit, 6.4 * unit) : 6.4 * unit;
  const centreWidth = flat ? Math.min(Math.max(11 * unit, FLAT_CENTRE), width - across * unit) : 6.4 * unit;
  const [reachX, reachY] = [centreWidth / 2 + RIVER * unit, centreHeight / 2 + RIVER * unit];
  const [x, y] = [width / 2, top + EDGE + (room + (flat ? 0 : RACK * unit)) / 2];
  const inner = Math.min(x - EDGE - RACK * unit, reachX + 7 * unit);
  const rackX = inner + (RACK * unit) / 2;
  const side = inner - BESIDE_RIVER * unit - EDGE;
  const [high, low] = [y - reachY, y + 3.1 * unit];
  const [foot, mine] = [hand - held * 0.25 - low, flat ? Math.max(side * 0.4, LEAST_PLATE) : side];
  const plate = { w: inner - reachX, h: 5 * unit };
  const roof = flat ? 2.4 * unit : TOOLS.h + unit / 2;
  return {
    shape: flat ? "flat" : "wide",
    tight: flat,
    unit,
    held,
    centre: around(x, y, centreWidth, centreHeight),
    racks: [
      { x, y: hand + (held * TALL) / 2, length: Math.min(width - 2 * EDGE, held * (HAND + 1)) },
      { x: x + rackX, y, length: 2 * reachY },
      flat
        ? { x: x - inner + EDGE + side / 2, y: high + RACK * unit, length: side - EDGE }
        : { x, y: high - (RACK * unit) / 2, length: 2 * reachX },
      { x: x - rackX, y, length: 2 * reachY },
    ],
    plates: [
      { ...box(x - inner + EDGE, low + (flat ? 0 : foot - roof), mine, flat ? foot : roof), lying: true },
      { ...around(x + reachX + plate.w / 2, y, plate.w, plate.h), lying: false },
      { ...box(x + BESIDE_RIVER * unit, flat ? high : high + unit / 2, side - TOOLS.w, roof), lying: true },
      { ...around(x - reachX - plate.w / 2, y, plate.w, plate.h), lying: false },
    ],
    dock: box(x + BESIDE_RIVER * unit, low, side, foot),
    waits: flat
      ? box(x - inner + EDGE + mine, low, side - mine, foot)
      : box(x - inner + EDGE, low, side, foot - roof),
    tools: box(x + inner - TOOLS.w, flat ? high : top + EDGE, TOOLS.w, TOOLS.h),
    switches: box(x - inner + EDGE, high, side, 3 * unit),
  };
}
