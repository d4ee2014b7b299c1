/** Lays out the margins of the playing area: stacks at the edges, and the marks of the whole table. */

import { read } from "../../../ui/texts.js";
import { areaOf, measure } from "./flow.js";
import { labelWidth } from "./lettering.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("./flow.js").Piece} Piece
 * @typedef {[string, import("./flow.js").Area][]} Areas
 */

const GAP = 8;
const WIDEST_LABEL = 92;
const MARK_LINE = 32;
const MIN_NOOK = 80;
const POT_LINE = 46;

/** @param {Block} block */
const isStage = ({ kind, zone }) => zone.seat === undefined && ["trick", "pairs", "loose"].includes(kind);

/** @param {Block} block */
const isStack = ({ kind, zone }) => zone.seat === undefined && (kind === "stock" || kind === "pile");

/** @param {Block} block */
const isOwned = ({ zone }) => zone.seat !== undefined;

/**
 * Put stacks at the edges, so that they stay still while the cards in the middle change:
 * in a row above the middle (the shelf) on a tall table, or else at its sides.
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} card
 * @returns {{areas: Areas, blocks: Block[], box: Box, shelf?: Box}} with the blocks and the room that remain
 */
export function parkStacks(blocks, box, card) {
  const stage = blocks.find(isStage);
  const right = blocks.filter((block) => block.parked);
  const left = blocks.filter((block) => stage && isStack(block) && !block.parked);
  const rest = blocks.filter((block) => !left.includes(block) && !right.includes(block));
  if (rest.length === blocks.length) return { areas: [], blocks, box };

  const tall = box.w < 520 && box.h > 290 && stage?.kind !== "trick";
  const shelved = ((box.w < 290 && box.h > 170) || tall) && !right.some(isOwned);
  const deepest = Math.max(left.length, right.length);
  const room = shelved ? box.h / 5.4 : Math.min(box.w / 7.6, (box.h / deepest - 30) / 1.4);
  const small = Math.max(26, Math.min(card * 0.78, room));
  const [before, after] = [left, right].map((some) =>
    some.map((block) => measure({ ...block, label: Math.min(block.label, WIDEST_LABEL) }, small, box)),
  );
  return { blocks: rest, ...(shelved ? onShelf : atSides)(before, after, box, small) };
}

/**
 * @param {Piece} piece
 * @param {number} card
 * @param {number} x
 * @param {number} y
 * @returns {Areas[0]}
 */
const put = ({ block, shape, w }, card, x, y) => [
  block.zone.id,
  areaOf(shape, card, x + (w - shape.w * card) / 2, y),
];

/**
 * @param {Piece[]} before
 * @param {Piece[]} after
 * @param {Box} box
 * @param {number} card
 */
function onShelf(before, after, box, card) {
  let [left, right] = [box.x + GAP, box.x + box.w];
  /** @type {Areas} */
  const areas = [];
  for (const piece of before) {
    areas.push(put(piece, card, left, box.y + 4));
    left += piece.w + GAP;
  }
  for (const piece of after) {
    right -= piece.w + GAP;
    areas.push(put(piece, card, right, box.y + 4));
  }
  const h = Math.max(...[...before, ...after].map((piece) => piece.h)) + 14;
  const shelf = { x: left, y: box.y, w: right - left - GAP, h: h - 6 };
  return { areas, shelf, box: { ...box, y: box.y + h, h: box.h - h } };
}

/**
 * @param {Piece[]} before
 * @param {Piece[]} after
 * @param {Box} box
 * @param {number} card
 */
function atSides(before, after, box, card) {
  const [left, right] = [before, after].map((some) => Math.max(0, ...some.map((piece) => piece.w + GAP)));
  /** @type {(pieces: Piece[], x: number) => Areas} */
  const column = (pieces, x) => {
    const spare = box.h - pieces.reduce((sum, piece) => sum + piece.h + GAP, -GAP);
    // The viewer's own stacks stay on the viewer's side of the table.
    let y = box.y + (pieces.some(({ block }) => isOwned(block)) ? spare - GAP : spare / 2);
    return pieces.map((piece) => {
      y += piece.h + GAP;
      return put(piece, card, x, y - piece.h - GAP);
    });
  };
  // Keep the playing area centred, as far as the width allows.
  const even = Math.min(Math.max(left, right), Math.max(0, box.w - 200 - Math.max(left, right)) / 2 + 20);
  const [from, to] = [Math.max(left, even), Math.max(right, even)];
  const areas = [...column(before, box.x + 4), ...column(after, box.x + box.w - right + 4)];
  return { areas, box: { ...box, x: box.x + from, w: box.w - from - to } };
}

/**
 * The width of marks side by side in a corner.
 * @param {import("../state.js").Mark[]} marks
 * @param {readonly string[]} names
 */
const inOneLine = (marks, names) =>
  marks.reduce(
    (sum, { style, text }) => sum + labelWidth(read(text, names), style === "plain" ? 13 : 15) + 4,
    -4,
  );

/**
 * The height that marks take in a corner, where a plain one is in smaller type and may take two lines.
 * @param {import("../state.js").Mark[]} marks
 * @param {readonly string[]} names
 * @param {number} width
 */
function depthOf(marks, names, width) {
  if (inOneLine(marks, names) <= width) return MARK_LINE - 2;
  const depths = marks.map(({ style, text }) => {
    const words = read(text, names);
    if (style !== "plain") return labelWidth(words, 15) <= width ? MARK_LINE - 2 : Number.POSITIVE_INFINITY;
    const whole = labelWidth(words, 13);
    return whole <= width ? 24 : whole <= width * 1.55 ? 38 : Number.POSITIVE_INFINITY;
  });
  return depths.reduce((sum, depth) => sum + depth, 0);
}

/**
 * The table's marks take the shelf or a free corner, or else a line above the play. Loud ones take a band.
 * @param {import("../state.js").Mark[]} all
 * @param {import("./blocks.js").Viewer} viewer
 * @param {{box: Box, shelf?: Box, blocks: Block[]}} middle
 * @param {(depth: number) => Box[]} corners
 * @param {import("./frame.js").Frame} frame
 */
export function makeRoomForMarks(
  all,
  { used, names },
  { box, shelf, blocks },
  corners,
  { roomy, short, flat },
) {
  const general = all.filter((mark) => mark.seat === undefined && mark.zone === undefined);
  const quiet = general.filter((mark) => mark.style !== "loud");
  if (quiet.length) used.add("marks");
  if (quiet.some((mark) => mark.style === "chips")) used.add("pot");
  if (quiet.length < general.length) used.add("loud");
  // A desktop's corners are far from the play, so they are used only where a trick needs the height.
  const central = roomy && !blocks.some(({ kind, players }) => kind === "trick" && players > 3);
  const scale = roomy ? 1.27 : 1;
  const depths = central || used.has("pot") ? [] : [MARK_LINE, 2 * MARK_LINE + 4];
  const nooks = [...(shelf ? [shelf] : []), ...depths.map((depth) => corners(depth * scale)[0])];
  const aside = nooks.find(({ w, h }) => w >= MIN_NOOK && depthOf(quiet, names, w / scale) * scale <= h);

  const small = short || flat;
  const type = roomy ? 19 : small ? 13 : 16;
  const widths = quiet.map(({ style, text }) =>
    style === "chips"
      ? labelWidth(read(text, names), small ? 15 : 19) + 50
      : labelWidth(read(text, names), type) + 4,
  );
  const step = type * 1.6 + 5;
  const first = used.has("pot") && !small ? POT_LINE : step;
  const line = used.has("marks") && !aside ? first + (linesFor(widths, box.w) - 1) * step : 0;
  const rest = box.h - line;
  const band = !used.has("loud") ? 0 : blocks.length ? Math.min(76, rest * (flat ? 0.15 : 0.24)) : rest;
  const loud = { ...box, y: box.y + line, h: band };
  const play = { ...box, y: loud.y + band, h: rest - band - 6 };
  return { marks: aside ?? { ...box, h: line }, loud, middle: play, stage: box };
}

/**
 * The corner that holds the goal, on two lines if need be, or with the limit beneath it.
 * @param {import("../state.js").Table} table
 * @param {(depth: number) => Box[]} corners
 * @param {import("./frame.js").Frame} frame
 * @returns {Box | undefined}
 */
export function cornerForGoal({ goal, layout: { limit } }, corners, { roomy }) {
  const [, corner] = corners(roomy ? 50 : MARK_LINE + 4);
  const type = roomy ? 16 : 13;
  if (!goal) return corner;
  const width = labelWidth(read(goal), type);
  const least = limit
    ? Math.max(width, labelWidth(read(limit), type * 0.85))
    : Math.min(width, width * 0.5 + 26);
  return least <= corner.w ? corner : undefined;
}

/**
 * The goal's ribbon. The limit takes a second line if it must, except on a small phone: there height is so dear
 * that the marks join the ribbon too, if they fit.
 * @param {import("../state.js").Table} table
 * @param {import("./blocks.js").Viewer} viewer
 * @param {Box} box
 * @param {import("./frame.js").Frame} frame
 * @returns {{goal: Box, marks?: import("./scene.js").Nook}}
 */
export function layRibbon({ goal, marks, layout: { limit } }, { names }, box, { roomy, short, flat }) {
  const goalWidth = goal ? labelWidth(read(goal), 13) : 0;
  const quiet = marks.filter((mark) => mark.seat === undefined && !mark.zone && mark.style !== "loud");
  const w = Math.max(MIN_NOOK, inOneLine(quiet, names));
  if (short && quiet.length && !quiet.some(({ style }) => style === "chips") && w + goalWidth <= box.w) {
    return {
      goal: { ...box, x: box.x + w, w: box.w - w, h: 21 },
      marks: { ...box, w, h: MARK_LINE, corner: "left" },
    };
  }
  const whole = goalWidth + (limit ? labelWidth(read(limit), 11) - 22 : 0);
  return { goal: { ...box, h: roomy ? 26 : whole > box.w && !short && !flat ? 32 : 17 } };
}

/**
 * How many lines things of these widths wrap onto.
 * @param {number[]} widths
 * @param {number} room
 */
function linesFor(widths, room) {
  let [lines, filled] = [1, 0];
  for (const width of widths) {
    if (filled && filled + width > room) [lines, filled] = [lines + 1, 0];
    filled += width;
  }
  return lines;
}
