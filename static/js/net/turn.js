/** The part of a frame that says who must move now, and how. It is the same for every kind of game. */

/**
 * @typedef {import("../ui/texts.js").Message} Message
 * @typedef {{number: number, millis: number, quiet: boolean}} Moment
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

/** @type {Turn} */
export const NO_TURN = { legal: [], prompt: null, captions: {}, waiting: [], moment: null };
