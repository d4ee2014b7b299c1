/** Fits zones into a box, with cards as large as will go. Lengths are in pixels. */

import { ring, trick } from "./round-shapes.js";
import {
  EMPTY,
  grid,
  HAND_ARC,
  heaped,
  house,
  INDEX_WIDTH,
  lanes,
  loose,
  pile,
  spread,
  stock,
  TALL,
} from "./shapes.js";

/**
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {{x: number, y: number, w: number, angle: number}} Pose a card's centre, width and tilt
 * @typedef {import("./shapes.js").CardPlacement & Pose} Placed
 *
 * @typedef {object} Block a zone that is to be drawn
 * @property {import("../state.js").Zone} zone
 * @property {import("../state.js").Contents} contents
 * @property {string} kind how it is drawn here, which need not be its own
 * @property {number} players
 * @property {number} bottom
 * @property {boolean} borrowed it is another seat's, brought to the middle to be tapped
 * @property {boolean} tiled its cards carry sentences, so they are drawn wide
 * @property {boolean} tapped its cards must each show enough to be tapped
 * @property {number} label the width of the line beneath it, for a mark or its owner's name; 0 if it has none
 * @property {boolean} slotsLabelled
 * @property {boolean} parked it is out of play, and lies small at the edge
 * @property {string} [spot] the verb for which it shows a free place
 * @property {boolean} [newLine]
 *
 * @typedef {object} Area a zone as it is drawn
 * @property {Box} box
 * @property {Pose} anchor where a flight starts or ends for a card that is not drawn
 * @property {Placed[]} cards
 * @property {(Pose & {slot?: number, tall?: number, wide?: number})[]} gaps
 * @property {Box} [spot]
 * @property {boolean} [round]
 * @property {boolean} counted
 * @property {Box} [window] the part of the table within which it scrolls
 *
 * @typedef {{block: Block, shape: import("./shapes.js").Shape, w: number, h: number}} Piece
 * @typedef {{card: number, gap: number, lines: Piece[][], w: number, h: number, fits: boolean}} Flow
 */

export const LABEL = 26;
export const TAP_STRIP = 24.1;
const SMALL_CARD = 62;

/** @type {Record<string, import("./shapes.js").Shaper>} */
const SHAPES = {
  hand: spread(0.7, HAND_ARC),
  held: spread(0.62, 42),
  fan: spread(0.62),
  row: spread(1.08),
  pairs: heaped({ x: 0.38, y: 0.14, angle: 11 }, 2),
  groups: heaped({ x: 0.36, y: 0, angle: 0 }, 1),
  loose,
  stock,
  pile,
  trick,
  ring,
  house,
  grid,
  lanes,
};
const SHAPED_WHEN_EMPTY = ["grid", "lanes", "trick"];
const OUTLINED = ["stock", "pile"];

/**
 * @param {Block} block
 * @param {number} card
 * @param {{w: number, h: number}} room
 * @returns {Piece}
 */
export function measure(block, card, { w: width, h: height }) {
  const { zone, contents, kind, players, bottom } = block;
  const shape =
    !contents.count && !SHAPED_WHEN_EMPTY.includes(kind)
      ? { ...EMPTY, gaps: OUTLINED.includes(kind) ? EMPTY.gaps : [] }
      : SHAPES[kind](contents, {
          width: width / card,
          height: height / card,
          small: card <= SMALL_CARD,
          spot: Boolean(block.spot),
          strip: Math.max(INDEX_WIDTH, block.tapped ? TAP_STRIP / card : 0),
          label: block.slotsLabelled ? LABEL / card : 0,
          columns: zone.columns ?? Math.max(1, Math.floor(width / card / 1.08)),
          size: zone.size,
          tiled: block.tiled,
          players,
          bottom,
        });
  const w = Math.max(shape.w * card, Math.min(block.label, width));
  return { block, shape, w, h: shape.h * card + (block.label ? LABEL : 0) };
}

/** @param {Piece[]} line */
const heightOf = (line) => Math.max(...line.map((piece) => piece.h));

/**
 * @param {Piece[]} line
 * @param {number} gap
 */
const widthOf = (line, gap) => line.reduce((sum, piece) => sum + piece.w + gap, -gap);

/**
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} card
 * @returns {Flow}
 */
function flowAt(blocks, box, card) {
  const gap = card * 0.24;
  /** @type {Piece[][]} */
  const lines = [];
  for (const block of blocks) {
    const piece = measure(block, card, box);
    const line = lines[lines.length - 1];
    if (line && !block.newLine && widthOf([...line, piece], gap) <= box.w) line.push(piece);
    else lines.push([piece]);
  }
  const h = Math.max(
    0,
    lines.reduce((sum, line) => sum + heightOf(line) + gap, -gap),
  );
  const w = Math.max(0, ...lines.map((line) => widthOf(line, gap)));
  return { card, gap, lines, w, h, fits: h <= box.h + 0.5 && w <= box.w + 0.5 };
}

/**
 * The blocks in lines, at the largest card width that fits, or else at the smallest allowed.
 * @param {Block[]} blocks
 * @param {Box} box
 * @param {number} most
 * @param {number} least
 */
export function flow(blocks, box, most, least) {
  for (let card = Math.floor(most); card > least; card -= card > 48 ? 2 : 1) {
    const tried = flowAt(blocks, box, card);
    if (tried.fits) return tried;
  }
  return flowAt(blocks, box, least);
}

/**
 * Lay a flow in the middle of a box, or from its top if it is too tall.
 * @param {Flow} flowed
 * @param {Box} box
 * @returns {[string, Area][]} by zone
 */
export function place({ card, gap, lines, h }, box) {
  let top = box.y + Math.max(0, box.h - h) / 2;
  return lines.flatMap((line) => {
    let left = box.x + (box.w - widthOf(line, gap)) / 2;
    const tallest = Math.max(...line.map((piece) => piece.shape.h * card));
    /** @type {[string, Area][]} */
    const areas = line.map(({ block, shape, w }) => {
      const area = areaOf(shape, card, left + (w - shape.w * card) / 2, top + (tallest - shape.h * card) / 2);
      left += w + gap;
      return [block.zone.id, area];
    });
    top += heightOf(line) + gap;
    return areas;
  });
}

/**
 * @param {import("./shapes.js").Shape} shape
 * @param {number} card
 * @param {number} left
 * @param {number} top
 * @returns {Area}
 */
export function areaOf(shape, card, left, top) {
  /** @param {{x: number, y: number}} point */
  const pose = ({ x, y }) => ({ x: left + x * card, y: top + y * card, w: card });
  const spot = shape.spot && pose(shape.spot);
  return {
    spot: spot && { x: spot.x - card * 0.62, y: spot.y - (card * TALL) / 2, w: card * 1.24, h: card * TALL },
    round: shape.round,
    box: { x: left, y: top, w: shape.w * card, h: shape.h * card },
    anchor: { ...pose(shape.anchor ?? { x: shape.w / 2, y: shape.h / 2 }), angle: 0 },
    cards: shape.cards.map((lying) => ({ ...lying, ...pose(lying) })),
    gaps: (shape.gaps ?? []).map((gap) => ({ ...gap, ...pose(gap), angle: 0 })),
    counted: shape.counted ?? false,
  };
}

/**
 * The area of a zone that is not drawn: cards only fly to and from it.
 * @param {number} x
 * @param {number} y
 * @param {number} card
 */
export const hiddenAreaAt = (x, y, card) =>
  areaOf({ w: 1, h: TALL, cards: [] }, card, x - card / 2, y - (card * TALL) / 2);
