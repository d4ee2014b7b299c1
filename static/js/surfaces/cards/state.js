/** The shapes that the server sends for a card game, and how an event changes a table. */

/**
 * @typedef {import("../../ui/texts.js").Message} Message
 * @typedef {import("../../ui/cards.js").Face} Face
 * @typedef {{id: string, name: string, kind: string, seat?: number, columns?: number, size?: number}} Zone
 * @typedef {{count: number, cards: Face[], slots?: number[]}} Contents
 * @typedef {{kind: string, zones: string[]}} Arg
 * @typedef {{args: Arg[], to?: string, tap?: string, confirm?: true, routine?: true, idle?: true, reaction?: true,
 *   source?: string, pairs_by?: string}} Verb
 * @typedef {{zones: Zone[], verbs: Record<string, Verb>, sides: number[][], lowest_wins: boolean,
 *   unit?: string, limit?: Message | null}} Layout
 * @typedef {{text: Message, style: string, seat?: number, zone?: string, slot?: number, of_side?: true}} Mark
 * @typedef {{event: "say", text: Message, seat?: number, cards?: string[], call?: true, transient?: true}} Said
 * @typedef {import("../../ui/sheet.js").Row} Row
 * @typedef {import("../../ui/sheet.js").Verdict} Verdict
 * @typedef {import("../../net/turn.js").Turn} Turn
 * @typedef {import("../../net/turn.js").Moment} Moment
 * @typedef {import("../../room/surface.js").Person} Person
 */

/**
 * @typedef {object} Table
 * @property {Layout} layout
 * @property {number} deal
 * @property {number} dealer
 * @property {Message | null} [goal]
 * @property {Record<string, Contents>} zones
 * @property {Mark[]} marks
 * @property {Said[]} log
 * @property {Row[]} sheet
 * @property {number} [earlier_rows] that the room has left out of it
 * @property {number[]} totals
 * @property {boolean} over
 * @property {number[]} winners
 * @property {Verdict | null} [verdict]
 */

/**
 * @typedef {Record<string, Contents>} Zones
 * @typedef {Said
 *   | {event: "move", from: string, to: string, cards: Face[], zones: Zones}
 *   | {event: "turn", zones: Zones}
 *   | {event: "deal", deal: number, dealer: number, goal?: Message, zones: Zones}
 *   | {event: "act", seat: number, verb: string}
 *   | {event: "marks", marks: Mark[]}
 *   | {event: "rest"}
 *   | {event: "row", row: Row}
 *   | {event: "end", winners: number[], verdict?: Verdict}} TableEvent
 */

const LOG_LINES = 60;
export const UNDRAWN = ["aside", "review"];

/**
 * The table after an event. The one given is left as it was.
 * @param {Table} before
 * @param {TableEvent} event
 * @returns {Table}
 */
export function advance(before, event) {
  const table = "zones" in event ? { ...before, zones: { ...before.zones, ...event.zones } } : before;
  switch (event.event) {
    case "deal":
      return { ...table, deal: event.deal, dealer: event.dealer, goal: event.goal, log: [] };
    case "say":
      return event.transient ? table : { ...table, log: [...table.log, event].slice(-LOG_LINES) };
    case "marks":
      return { ...table, marks: event.marks };
    case "row":
      return { ...table, sheet: [...table.sheet, event.row], totals: event.row.totals };
    case "end":
      return { ...table, over: true, winners: event.winners, verdict: event.verdict };
    default:
      return table;
  }
}

/**
 * The zones that a verb may mean by a name, the likeliest first: the mover's own, the shared one, others'.
 * @param {Table} table
 * @param {readonly string[]} names
 * @param {number | null} seat
 */
export function zonesNamed(table, names, seat) {
  const named = table.layout.zones.filter((zone) => names.includes(zone.name));
  /** @param {Zone} zone */
  const distance = (zone) => (zone.seat === seat ? 0 : zone.seat === undefined ? 1 : 2);
  return named.sort((one, other) => distance(one) - distance(other));
}

/**
 * Every card of a zone in order, with a null for each that came only as part of the count.
 * @param {Contents} contents
 * @returns {Face[]}
 */
export const facesOf = ({ count, cards }) => [...Array(count - cards.length).fill(null), ...cards];

/**
 * The event that clears the last cards of a deal off the table, if these events end one.
 * @param {TableEvent[]} events
 * @param {Layout} layout
 */
export function lastSweep(events, { zones }) {
  const end = events.findIndex(({ event }) => event === "row");
  const isOff = (/** @type {Zone} */ { kind, name }) => UNDRAWN.includes(kind) || name === "discard";
  const off = zones.filter(isOff).map(({ id }) => id);
  const played = zones.filter((zone) => zone.seat === undefined && !isOff(zone)).map(({ id }) => id);
  const last = events
    .slice(0, Math.max(0, end))
    .filter((event) => event.event === "move" && [event.from, event.to].some((id) => played.includes(id)))
    .pop();
  return last?.event === "move" && off.includes(last.to) ? last : undefined;
}
