/** The shapes that app/engine/views.py sends, and how an event changes a table. */

/**
 * @typedef {import("../texts.js").Message} Message
 * @typedef {import("../cards.js").Face} Face
 * @typedef {{id: string, name: string, kind: string, seat?: number, columns?: number, size?: number}} Zone
 * @typedef {{count: number, cards: Face[], slots?: number[]}} Contents
 * @typedef {{kind: string, zones: string[]}} Arg
 * @typedef {{args: Arg[], to?: string, tap?: string, confirm?: true, routine?: true, reaction?: true}} Verb
 * @typedef {{zones: Zone[], verbs: Record<string, Verb>, sides: number[][], lowest_wins: boolean}} Layout
 * @typedef {{text: Message, style: string, seat?: number, zone?: string, slot?: number}} Mark
 * @typedef {{event: "say", text: Message, seat?: number, cards?: string[], call?: true, transient?: true}} Said
 * @typedef {{items: {text: Message, points: number | null, struck: boolean}[], marks: Message[]}} Cell
 * @typedef {{number: number, millis: number, quiet: boolean}} Moment
 * @typedef {{name: string, bot?: unknown, away?: boolean}} Person
 */

/**
 * @typedef {object} Row
 * @property {number} deal
 * @property {number} dealer
 * @property {number[]} scores
 * @property {number[]} totals
 * @property {Message[]} notes
 * @property {Cell[]} cells
 * @property {string[][]} [players] by seat, the names of all who played the deal there
 */

/**
 * @typedef {object} Table
 * @property {Layout} layout
 * @property {number} deal
 * @property {number} dealer
 * @property {Record<string, Contents>} zones
 * @property {Mark[]} marks
 * @property {Said[]} log
 * @property {Row[]} sheet
 * @property {number[]} totals
 * @property {boolean} over
 * @property {number[]} winners
 */

/**
 * @typedef {object} Turn
 * @property {string[]} legal
 * @property {Message | null} prompt
 * @property {Record<string, Message>} captions
 * @property {number[]} waiting
 * @property {Moment | null} moment
 * @property {Record<string, number>} [deadlines] milliseconds left, by seat
 * @property {number | null} [clock] seconds for a move
 */

/**
 * @typedef {Record<string, Contents>} Zones
 * @typedef {Said
 *   | {event: "move", from: string, to: string, cards: Face[], zones: Zones}
 *   | {event: "turn", zones: Zones}
 *   | {event: "deal", deal: number, dealer: number, zones: Zones}
 *   | {event: "act", seat: number, verb: string}
 *   | {event: "marks", marks: Mark[]}
 *   | {event: "rest"}
 *   | {event: "row", row: Row}
 *   | {event: "end", winners: number[]}} TableEvent
 */

const LOG_LINES = 60;

/** @type {Turn} */
export const NO_TURN = { legal: [], prompt: null, captions: {}, waiting: [], moment: null };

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
      return { ...table, deal: event.deal, dealer: event.dealer, log: [] };
    case "say":
      return event.transient ? table : { ...table, log: [...table.log, event].slice(-LOG_LINES) };
    case "marks":
      return { ...table, marks: event.marks };
    case "row":
      return { ...table, sheet: [...table.sheet, event.row], totals: event.row.totals };
    case "end":
      return { ...table, over: true, winners: event.winners };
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
