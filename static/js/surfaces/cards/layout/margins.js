/** Lays out the margins of the playing area: stacks at the edges, and the marks of the whole table. */

import { read } from "../../../ui/texts.js";
import { areaOf, measure } from "./flow.js";

/**
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("./flow.js").Piece} Piece
 * @typedef {[string, import("./flow.js").Area][]} Areas
 */

const GAP = 8;
const WIDEST_LABEL = 92;
const MARK_LINE = 32;
const POT_LINE = 46;

/** @param {Block} block */
const isStage = ({ kind, zone }) => zone.seat === undefined && (kind === "trick" || kind === "pairs");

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
  const shelved = (box.w < 290 || tall) && !right.some(isOwned);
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
 * The table's marks take the shelf or a free corner, or else a line above the play. Loud ones take a band.
 * @param {import("../state.js").Mark[]} all
 * @param {Set<string>} used
 * @param {{box: Box, shelf?: Box, blocks: Block[]}} middle
 * @param {Box | undefined} corner
 */
export function makeRoomForMarks(all, used, { box, shelf, blocks }, corner) {
  const general = all.filter((mark) => mark.seat === undefined && mark.zone === undefined);
  const quiet = general.filter((mark) => mark.style !== "loud");
  if (quiet.length) used.add("marks");
  if (quiet.some((mark) => mark.style === "chips")) used.add("pot");
  if (quiet.length < general.length) used.add("loud");
  const few = quiet.length <= 2;
  const aside = few && shelf && shelf.w >= 116 ? shelf : few && !used.has("pot") ? corner : undefined;
  const length = quiet.reduce((sum, mark) => sum + read(mark.text).length * 8.5 + 30, 1);
  const lines = (Math.ceil(length / box.w) - 1) * MARK_LINE + (used.has("pot") ? POT_LINE : MARK_LINE);
  const line = used.has("marks") && !aside ? lines : 0;
  const rest = box.h - line;
  const band = !used.has("loud") ? 0 : blocks.length ? Math.min(76, rest * 0.24) : rest;
  const loud = { ...box, y: box.y + line, h: band };
  const play = { ...box, y: loud.y + band, h: rest - band - 6 };
  return { marks: aside ?? { ...box, h: line }, loud, middle: play, stage: box };
}
