/** The stops in the replay of a game on a board: one for the start, and one after each move. */

import { advance, merged } from "../../surfaces/board/state.js";
import { el } from "../../ui/dom.js";
import { read, t } from "../../ui/texts.js";

/**
 * @typedef {import("../../surfaces/board/state.js").Table} Table
 * @typedef {import("../../surfaces/board/state.js").TableEvent} TableEvent
 *
 * @typedef {object} Stop
 * @property {Table} table
 * @property {Table} shown
 * @property {TableEvent[]} events since the stop before
 * @property {TableEvent[]} steps
 * @property {number} move how many moves have been made
 * @property {number | null} mover of the next move; null at the end
 * @property {Record<string, number>} numbers by point, the move on which its stone was played
 * @property {boolean} isOwn whether it is of the viewer's own line
 */

/**
 * @param {Table} opening
 * @param {TableEvent[]} all
 * @returns {Stop[]}
 */
export function stopsOf(opening, all) {
  const starts = [0, ...all.flatMap(({ event }, at) => (event === "act" ? at : []))];
  /** @type {Stop[]} */
  const stops = [];
  let before = { table: opening, numbers: {}, move: -1 };
  for (const [index, from] of starts.entries()) {
    const next = all[starts[index + 1]];
    const stop = stopAfter(
      before,
      all.slice(from, starts[index + 1]),
      next?.event === "act" ? next.seat : null,
    );
    stops.push(stop);
    before = stop;
  }
  return stops;
}

/**
 * @param {Pick<Stop, "table" | "numbers" | "move">} before
 * @param {TableEvent[]} events of one move
 * @param {number | null} mover of the next
 * @returns {Stop}
 */
export function stopAfter(before, events, mover) {
  const table = events.reduce(advance, before.table);
  const number = table.last?.number ?? null;
  const changed = events.flatMap((event) =>
    event.event === "board" ? Object.entries(event.pieces ?? {}) : [],
  );
  const numbers = merged(
    before.numbers,
    Object.fromEntries(changed.map(([point, piece]) => [point, piece ? number : null])),
  );
  return { table, shown: table, events, steps: events, move: before.move + 1, mover, numbers, isOwn: false };
}

/**
 * "12. ● Q16"
 * @param {Stop} stop
 * @param {readonly string[]} names
 */
export function captionOf({ table: { last }, isOwn }, names) {
  if (!last) return [el("span", {}, t("study.start"))];
  const colour = last.colour && {
    role: "img",
    "data-colour": last.colour,
    "aria-label": t(`colour.${last.colour}`),
  };
  return [
    el("span", { class: "move-number" }, last.number ? `${last.number}.` : ""),
    el("span", { class: "move-colour", ...colour }),
    el("span", { "data-own": isOwn }, read(last.text, names)),
  ];
}

/**
 * @param {Stop} stop
 * @param {number} made
 * @param {number} moves
 */
export const placeOf = ({ isOwn }, made, moves) =>
  isOwn ? t("study.trying") : t("study.place", { made, moves });
