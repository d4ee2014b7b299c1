/** The stop of a replay that an address names. */

/** @typedef {import("./replay-player.js").Stop} Stop */

/**
 * The stop that an address asks for: `move` counts from 0; `deal` is a deal's start, and `end` its end.
 * @param {Stop[]} stops
 * @param {URLSearchParams} query
 */
export function stopAsked(stops, query) {
  const [move, deal, end] = ["move", "deal", "end"].map((name) => Number.parseInt(query.get(name) ?? "", 10));
  if ([move, deal, end].every(Number.isNaN)) return 0;
  const found = stops.findIndex(({ table, mover, move: made }) =>
    mover === null ? table.deal >= end || table.deal >= deal : made >= move || table.deal >= deal,
  );
  return found < 0 ? stops.length - 1 : found;
}

/** @param {Stop} stop */
export const queryOf = ({ table, mover, move }) => (mover === null ? `end=${table.deal}` : `move=${move}`);
