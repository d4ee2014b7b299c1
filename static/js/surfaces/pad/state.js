/** A score pad as the server gives it: see `PadState` in the API's description. */

/**
 * @typedef {import("../../ui/texts.js").Message} Message
 * @typedef {Record<string, any>} Facts a form's `kind`, and a value for each of its fields
 * @typedef {{kind: string, fields: Field[], note: Message | null}} Form
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"seat" | "side" | "suit" | "number" | "numbers" | "counts"} type
 * @property {number} low
 * @property {number} high
 * @property {number | null} total
 * @property {number | null} default
 * @property {boolean} optional
 * @property {boolean} rare
 */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {Facts} facts
 * @property {number} deal
 * @property {boolean} scored
 * @property {boolean} removed
 * @property {number[] | null} was
 * @property {string | null} refusal
 */

/**
 * @typedef {object} Pad
 * @property {string} code
 * @property {number} version
 * @property {string | null} match
 * @property {{user: string | null, name: string}[]} players
 * @property {import("../../ui/sheet.js").Scoring} layout
 * @property {"playing" | "over" | "abandoned"} status
 * @property {number[]} totals
 * @property {number[]} winners
 * @property {import("../../ui/sheet.js").Verdict | null} verdict
 * @property {number} deal
 * @property {number} dealer
 * @property {Message | null} goal
 * @property {Message[]} reminders
 * @property {import("../../ui/sheet.js").Row[]} sheet
 * @property {Entry[]} entries
 * @property {Form[]} forms
 * @property {boolean} may_keep
 * @property {Record<string, string>} members
 * @property {string | null} room
 */

/** These are about the match, and the other kinds of entry are about a deal. */
const MATCH_KINDS = ["dealer", "finish", "stop", "online"];

/** @param {{kind?: string}} formOrFacts */
export const isOfADeal = ({ kind = "" }) => !MATCH_KINDS.includes(kind);

/** @param {Pad} pad */
export const namesOf = (pad) => pad.players.map(({ name }) => name);

/** @param {Pad} pad */
export const sideNames = (pad) =>
  pad.layout.sides.map((side) => side.map((seat) => pad.players[seat].name).join(", "));
