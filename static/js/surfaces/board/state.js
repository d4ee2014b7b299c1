/** The shapes that the server sends for a board game, and how an event changes a table. */

/**
 * @typedef {import("../../ui/texts.js").Message} Message
 * @typedef {"b" | "w"} Colour
 * @typedef {{columns: string[], rows: string[], stars: string[], squares: boolean}} Geometry
 * @typedef {{args: string[], numbered: boolean, confirm: boolean, at_once: boolean, promotes: boolean}} Verb
 * @typedef {{game: string, board: Geometry, verbs: Record<string, Verb>, sides: number[][], lowest_wins: boolean,
 *   unit: string}} Layout
 * @typedef {{event: "act", seat: number, verb: string, move: string, colour: Colour | null, number: number | null,
 *   text: Message}} Act
 * @typedef {{text: Message, colour: Colour | null}} Label
 * @typedef {Partial<Record<Colour, Record<string, number>>>} Hands
 * @typedef {import("../../ui/sheet.js").Row} Row
 * @typedef {import("../../ui/sheet.js").Verdict} Verdict
 */

/**
 * @typedef {object} Table
 * @property {Layout} layout
 * @property {number} deal
 * @property {number} dealer
 * @property {Message | null} goal
 * @property {number} black the seat that has that colour
 * @property {Record<string, string>} pieces by point: a colour, and for a piece its kind
 * @property {Record<string, string[]>} signs the points that have each
 * @property {Hands} hands
 * @property {Label[]} labels
 * @property {Colour | null} [placing] the next stone's colour, where that is not its player's own
 * @property {Act | null} last
 * @property {Row[]} sheet
 * @property {number[]} totals
 * @property {boolean} over
 * @property {number[]} winners
 * @property {Verdict | null} [verdict]
 * @property {Record<string, number>} [numbers] in a replay, the move on which each stone was played
 */

/**
 * @typedef {Act
 *   | {event: "deal", deal: number, dealer: number, goal: Message}
 *   | {event: "board", pieces?: Record<string, string | null>, signs?: Record<string, string[] | null>,
 *      hands?: Hands, labels?: Label[], black?: number, placing?: Colour | null}
 *   | {event: "say", text: Message, seat: number | null}
 *   | {event: "row", row: Row}
 *   | {event: "end", winners: number[], verdict: Verdict}} TableEvent
 */

/**
 * All that the parts of the surface draw.
 * @typedef {object} State
 * @property {Table} table
 * @property {import("../../net/turn.js").Turn} turn
 * @property {number} arrived when the turn did
 * @property {number | null} seat
 * @property {import("../../room/surface.js").Person[]} people
 * @property {string[]} names
 * @property {boolean} enabled
 * @property {import("./choice.js").Choice} choice
 * @property {string | null} sending the move that awaits its answer
 * @property {string | null} suggested
 * @property {string} news what was announced with the last move
 */

/**
 * The table after an event. The one given is left as it was.
 * @param {Table} table
 * @param {TableEvent} event
 * @returns {Table}
 */
export function advance(table, event) {
  switch (event.event) {
    case "deal":
      return { ...table, deal: event.deal, dealer: event.dealer, goal: event.goal };
    case "act":
      return { ...table, last: event };
    case "board": {
      const {
        hands = table.hands,
        labels = table.labels,
        black = table.black,
        placing = table.placing,
      } = event;
      const [pieces, signs] = [merged(table.pieces, event.pieces), merged(table.signs, event.signs)];
      return { ...table, pieces, signs, hands, labels, black, placing };
    }
    case "row":
      return { ...table, sheet: [...table.sheet, event.row], totals: event.row.totals };
    case "end":
      return { ...table, over: true, winners: event.winners, verdict: event.verdict };
    default:
      return table;
  }
}

/**
 * @template T
 * @param {Record<string, T>} before
 * @param {Record<string, T | null>} [changes] null takes a key away
 * @returns {Record<string, T>}
 */
export function merged(before, changes = {}) {
  const after = { ...before };
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) delete after[key];
    else after[key] = value;
  }
  return after;
}

/**
 * @param {Table} table
 * @param {number} seat
 * @returns {Colour}
 */
export const colourOf = ({ black }, seat) => (seat === black ? "b" : "w");

/** The seat that is drawn at the bottom: the viewer's, or for a watcher Black's. @param {State} state */
export const nearSeat = ({ seat, table }) => seat ?? table.black;

/** The colour that the viewer moves for. In a replay that is whoever's turn it is. @param {State} state */
export const moverColour = ({ table, turn, seat }) =>
  colourOf(
    table,
    seat !== null && (turn.waiting.includes(seat) || !turn.legal.length) ? seat : turn.waiting[0],
  );
