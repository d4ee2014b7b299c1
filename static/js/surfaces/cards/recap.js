/**
 * What the table remembers beyond the server's view: who played each card of the last trick, and how the last deal
 * ended. It is kept in the tab, so that it outlives a reload.
 */

import { inTab } from "../../ui/storage.js";

/**
 * @typedef {import("./state.js").Table} Table
 * @typedef {import("./state.js").Face} Face
 * @typedef {{zone: import("./state.js").Zone, cards: Face[]}} Heap
 * @typedef {{stamp: string, deal: number, log: import("./state.js").Said[], heaps: Heap[]}} Ending
 */

/**
 * Tells one deal's ending from that of any other match.
 * @param {Table} table
 */
function stampOf({ sheet, layout }) {
  const { deal, totals, cells } = sheet[sheet.length - 1] ?? {};
  return JSON.stringify([location.pathname, deal, totals, cells, layout.zones.length]);
}

/**
 * The cards that are off the table but may be looked at.
 * @param {Table} table
 * @returns {Heap[]}
 */
export const heapsOf = ({ layout, zones }) =>
  layout.zones
    .filter(({ id, kind }) => kind === "review" && zones[id].count)
    .map((zone) => ({ zone, cards: zones[zone.id].cards }));

/** @param {import("./state.js").Contents} trick as it is gathered */
export const rememberTrick = (trick) => inTab.set("trick", trick);

/**
 * The seats that played these cards, if they are the last trick that this tab saw.
 * @param {Face[]} cards
 * @returns {number[] | undefined}
 */
export function playersOf(cards) {
  const trick = inTab.get("trick");
  return String(trick?.cards) === String(cards) ? trick.slots : undefined;
}

/** @param {Table} table as its deal is scored */
export function rememberEnding(table) {
  const heaps = heapsOf(table).filter(({ zone }) => zone.name.startsWith("last-"));
  inTab.set("ending", { stamp: stampOf(table), deal: table.deal, log: table.log, heaps });
}

/**
 * How the deal before this one ended, if this tab saw it.
 * @param {Table} table
 * @returns {Ending | null}
 */
export function lastEnding(table) {
  const ending = inTab.get("ending");
  return ending?.stamp === stampOf(table) && ending.deal !== table.deal ? ending : null;
}

/**
 * The last trick of a deal that has just ended, laid out again as it was played.
 * @param {Table} table
 * @returns {import("./state.js").Zones}
 */
export function finalTrick(table) {
  const zone = table.layout.zones.find(({ kind }) => kind === "trick");
  // While a summary is read, a fresh view is a bare table with no deal.
  const [heap] = table.over ? heapsOf(table) : (!table.deal && lastEnding(table)?.heaps) || [];
  const slots = heap && playersOf(heap.cards);
  if (!slots || !zone || table.zones[zone.id].count) return {};
  return { [zone.id]: { count: slots.length, cards: heap.cards, slots } };
}
