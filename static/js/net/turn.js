/** The part of a frame that says who must move now, and how. It is the same for every kind of game. */

/**
 * @typedef {import("../ui/texts.js").Message} Message
 * @typedef {{number: number, millis: number, quiet: boolean}} Moment
 */

/**
 * Times are the milliseconds that were left when the frame arrived.
 * @typedef {object} Turn
 * @property {string[]} legal
 * @property {Message | null} prompt
 * @property {Record<string, Message>} captions
 * @property {number[]} waiting
 * @property {Moment | null} moment
 * @property {import("./protocol.js").SummaryView} [summary] while play waits for people to read a row of the sheet
 * @property {boolean} [answering] those waited for give answers that are secret until all are in
 * @property {boolean} [negotiating] all seats act at will, and share one deadline
 * @property {Record<string, number>} [deadlines] by seat, for the clocks that are running
 * @property {number | null} [clock] seconds for a move
 * @property {(import("./protocol.js").BankView | null)[]} [banks] by seat; null where a bot plays for good
 * @property {number} [byoyomi] the seconds in one of a bank's periods
 */

/** @type {Turn} */
export const NO_TURN = { legal: [], prompt: null, captions: {}, waiting: [], moment: null };
