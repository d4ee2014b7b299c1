/** Where each of a seat's tiles lies. A seat's own left-to-right is turned to its side of the table. */

import { HAND, LEAST_HELD, RACKED, RIVER_GAP, TALL } from "./frame.js";

/**
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./position.js").Holding} Holding
 * @typedef {{face: import("../../ui/cards.js").Face, x: number, y: number, w: number, angle: number}} Pose
 *   `x` and `y` are its middle
 * @typedef {Record<"hand" | "drawn" | "added" | "sets" | "river" | "offered", Pose[]>} Poses by zone
 */

const ROW = 6;
const ROWS = 3;
/** In a tile's widths. */
const APART = HAND - 14;
const OFFERED_OUT = 0.16;
const OWN_SETS = 0.8;

/**
 * @param {{x: number, y: number}} origin
 * @param {number} place 0 for the viewer, then right, across and left
 * @returns {(face: Pose["face"], along: number, toward: number, w: number, turned?: boolean) => Pose}
 */
function facing({ x, y }, place) {
  const [cos, sin] = [[1, 0, -1, 0][place], [0, -1, 0, 1][place]];
  return (face, along, toward, w, turned = false) => ({
    face,
    x: x + along * cos - toward * sin,
    y: y + along * sin + toward * cos,
    w,
    angle: [0, -90, 180, 90][place] - (turned ? 90 : 0),
  });
}

/**
 * @param {Holding} holding
 * @param {number} place
 * @param {Frame} frame
 * @returns {Poses}
 */
export const posesOf = (holding, place, frame) => ({
  ...onRack(holding, place, frame),
  ...inRiver(holding, place, frame),
});

/**
 * The hand starts at the rack's left end, and the sets at its right. Both shrink if they would meet.
 * @param {Holding} holding
 * @param {number} place
 * @param {Frame} frame
 */
function onRack({ hand, drawn, added, sets }, place, { racks, held, unit }) {
  const rack = racks[place];
  const pose = facing(rack, place);
  const laid = sets.flatMap(({ tiles }) => tiles);
  const setWidths =
    laid.length + laid.filter(({ turned }) => turned).length * (TALL - 1) + sets.length * APART;
  // A hand that has just called holds as many tiles as one that has drawn, so that nothing shifts between them.
  const handWidths = HAND - 3 * sets.length;
  const w = place ? Math.min(unit * RACKED, rack.length / (handWidths + setWidths)) : held;
  const small =
    place || !sets.length ? w : Math.min(w * OWN_SETS, (rack.length - handWidths * w) / setWidths);
  const length = Math.max(handWidths * w + setWidths * small, place ? 0 : HAND * w);
  const start = -Math.min(length, rack.length) / 2;
  const isCramped = !place && !sets.length && w <= LEAST_HELD && HAND * w > rack.length + 1;
  /** @param {Pose["face"]} face */
  const apart = (face) =>
    isCramped
      ? pose(face, -start - w / 2, -w * (TALL + APART), w)
      : pose(face, start + (hand.length + APART + 0.5) * w, 0, w);

  let end = -start;
  const foot = (w * TALL) / 2;
  const inSets = sets.flatMap(({ tiles }) => {
    const poses = [...tiles].reverse().map(({ face, turned }) => {
      const [along, deep] = turned ? [small * TALL, small] : [small, small * TALL];
      end -= along;
      return pose(face, end + along / 2, foot - deep / 2, small, turned);
    });
    end -= small * APART;
    return poses.reverse();
  });
  return {
    hand: hand.map((face, at) => pose(face, start + (at + 0.5) * w, 0, w)),
    drawn: drawn.map(apart),
    added: added.map(apart),
    sets: inSets,
  };
}

/**
 * Rows of six, which shrink to make room for a fourth. The tile on offer is not yet pushed home.
 * @param {Holding} holding
 * @param {number} place
 * @param {Frame} frame
 */
function inRiver({ river, offered, riichi }, place, { centre, unit }) {
  const pose = facing({ x: centre.x + centre.w / 2, y: centre.y + centre.h / 2 }, place);
  const tiles = [...river, ...offered];
  const w = unit * Math.min(1, ROWS / Math.ceil(tiles.length / ROW));
  const edge = (place % 2 ? centre.w : centre.h) / 2 + RIVER_GAP * unit;
  let along = 0;
  const poses = tiles.map((face, at) => {
    const [turned, out] = [at === riichi, at < river.length ? 0 : OFFERED_OUT * w];
    const width = turned ? w * TALL : w;
    along = (at % ROW ? along : (-ROW / 2) * w) + width;
    const toward = edge + (Math.floor(at / ROW) + 0.5) * w * TALL;
    return pose(face, along - width / 2 + out, toward + out, w, turned);
  });
  return { river: poses.slice(0, river.length), offered: poses.slice(river.length) };
}
