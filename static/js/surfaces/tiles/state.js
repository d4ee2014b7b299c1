/** What the table knows, and what follows from it for the viewer's next move. */

import { settings } from "../../ui/settings.js";
import { holdingOf } from "./position.js";
import { preferences } from "./preferences.js";

/**
 * @typedef {import("../../net/turn.js").Turn} Turn
 * @typedef {{tile: string, key: string}} Picked a tile of the viewer's, and which of its copies
 *
 * @typedef {object} State
 * @property {import("../cards/state.js").Table} table
 * @property {Turn} turn the one on the screen
 * @property {Turn} latest the newest from the server, which is ahead of `turn` during an animation
 * @property {number | null} seat
 * @property {import("../../room/surface.js").Person[]} people
 * @property {string[]} names
 * @property {boolean} enabled
 * @property {boolean} reviewing
 * @property {boolean} paused what has been sent is held back until the hand's summary is dismissed
 * @property {boolean} sending a move is on its way
 * @property {string | null} thrown the tile that it discards
 * @property {Picked | null} lifted
 * @property {string | null} pointed the tile under the mouse or the keyboard's focus
 * @property {boolean} declaring the next discard is to be riichi
 * @property {boolean} skipsCalls for this hand
 * @property {string | null} suggested the move that a hint points out
 */

/** @param {string} move */
export const verbOf = (move) => move.split(" ")[0];

/** @param {string} move */
export const tilesOf = (move) => move.split(" ").slice(1);

/** @param {State} state */
export const isPlaying = ({ seat, reviewing, table }) => seat !== null && !reviewing && !table.over;

/**
 * The move that the viewer has asked to have made for them, if this turn has one. A win is never passed up.
 * @param {State} state
 */
export function automaticMove({ table, turn, latest, seat, skipsCalls }) {
  const { legal } = turn;
  if (turn !== latest || seat === null) return undefined;
  const win = legal.find((move) => move === "ron" || move === "tsumo");
  if (win) return preferences.autoWin ? win : undefined;
  if (legal.includes("pass")) return (legal.length > 1 ? skipsCalls : settings.autoPass) ? "pass" : undefined;
  const isForced = legal.length === 1 && holdingOf(table, seat).riichi !== undefined;
  return isForced && preferences.autoDiscard ? legal[0] : undefined;
}

/**
 * The moves that the viewer is asked to choose among. While events are still being shown, only those that
 * have stayed legal count.
 * @param {State} state
 */
export function choices(state) {
  if (state.sending || automaticMove(state)) return [];
  return state.turn.legal.filter((move) => state.latest.legal.includes(move));
}

/**
 * The move that playing this tile would make, if it can be played.
 * @param {State} state
 * @param {string} tile
 */
export function moveWith(state, tile) {
  const move = `${state.declaring ? "riichi" : "discard"} ${tile}`;
  return choices(state).includes(move) ? move : undefined;
}
