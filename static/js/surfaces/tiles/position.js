/** A table's zones and marks, read as mahjong: each seat's tiles, the round, the dora, and what is unseen. */

import { facesOf } from "../cards/state.js";

/**
 * @typedef {import("../cards/state.js").Table} Table
 * @typedef {import("../../ui/cards.js").Face} Face
 * @typedef {import("../../ui/texts.js").Message} Message
 * @typedef {{face: Face, turned?: boolean}} Laid a tile of a set. A turned one shows whom it came from
 * @typedef {Message & {tiles: string[], furiten?: string | null, no_yaku?: string[], closed?: boolean}} Waits
 *
 * @typedef {object} Holding one seat's part of the table
 * @property {Face[]} hand
 * @property {Face[]} drawn
 * @property {{tiles: Laid[], name?: Message}[]} sets
 * @property {Face[]} river
 * @property {Face[]} offered its discard, while the others answer
 * @property {Face[]} added likewise, the tile that it adds to a pon
 * @property {number | undefined} riichi the place in the river of the tile that lies turned
 * @property {number} stake its riichi stick's worth, once that is on the table
 * @property {Waits | undefined} waits
 */

export const SEATS = [0, 1, 2, 3];
const COPIES = 4;
const ORDER = "mpsz";

/** A red five is a five in all but its value. @param {string} tile */
export const plain = (tile) => tile.replace("0", "5");

/** @param {string} tile */
const placeInHand = (tile) => ORDER.indexOf(tile[1]) * 10 + (Number(tile[0]) || 4.5);

/** @param {readonly string[]} tiles */
export const inOrder = (tiles) => [...tiles].sort((one, other) => placeInHand(one) - placeInHand(other));

/**
 * @param {Table} table
 * @param {number} seat
 * @returns {Holding}
 */
export function holdingOf(table, seat) {
  const marks = table.marks.filter((mark) => mark.seat === seat);
  const riichi = marks.find(({ text }) => text.id === "in-riichi");
  const [hand, drawn, river, offered, added] = ["hand", "drawn", "river", "offered", "added"].map((name) =>
    facesOf(table.zones[`${name}:${seat}`]),
  );
  const { cards, slots = [] } = table.zones[`sets:${seat}`];
  const sets = [...new Set(slots)].map((slot) => {
    const name = marks.find((mark) => mark.zone === `sets:${seat}` && mark.slot === slot)?.text;
    const tiles = /** @type {string[]} */ (cards.filter((_, at) => slots[at] === slot));
    return { tiles: laidOut(tiles, seat, name), name };
  });
  const waits = /** @type {Waits | undefined} */ (marks.find(({ text }) => text.id === "waits")?.text);
  const stake = riichi?.text.stake ?? 0;
  return { hand, drawn, sets, river, offered, added, riichi: riichi?.slot, stake, waits };
}

/**
 * The called tile lies turned: on the left, in the middle or on the right, as its discarder sits.
 * @param {string[]} tiles those from the hand, then the called one, then an added one
 * @param {number} seat
 * @param {Message} [name]
 * @returns {Laid[]}
 */
function laidOut(tiles, seat, name) {
  if (!name) return tiles.map((face) => ({ face }));
  if (name.id === "set.closed-kan") {
    const [first, second] = inOrder(tiles); // a red five is among them
    return [null, first, second, null].map((face) => ({ face }));
  }
  const own = name.id === "set.open-kan" ? 3 : 2;
  /** @type {Laid[]} */
  const laid = inOrder(tiles.slice(0, own)).map((face) => ({ face }));
  const at = [0, own, 1, 0][(name.seat - seat + SEATS.length) % SEATS.length];
  laid.splice(at, 0, ...tiles.slice(own).map((face) => ({ face, turned: true })));
  return laid;
}

/**
 * The tile that the other three seats are answering, if there is one.
 * @param {Table} table
 */
export const tileOnOffer = ({ zones }) =>
  SEATS.flatMap((seat) => [...zones[`offered:${seat}`].cards, ...zones[`added:${seat}`].cards])[0] ?? null;

/**
 * @param {Table} table
 * @returns {Message | undefined} with the `round`, the `counters` and the `sticks` left over. None before a deal
 */
export const standingOf = ({ marks }) => marks.find(({ text }) => text.id === "standing")?.text;

/**
 * @param {Table} table
 * @param {number} seat
 * @returns {string} its wind's tile
 */
export const windOf = ({ dealer }, seat) => `${((seat - dealer + SEATS.length) % SEATS.length) + 1}z`;

/**
 * A stick leaves a total only when the hand is scored, but it leaves its owner at once.
 * @param {Table} table
 * @param {number} seat
 */
export function pointsOf(table, seat) {
  const isScored = table.sheet.some(({ deal }) => deal === table.deal);
  return table.totals[seat] - (isScored ? 0 : holdingOf(table, seat).stake);
}

/**
 * @param {Table} table
 * @param {"dora" | "ura"} zone
 */
export const indicatorsOf = ({ zones }, zone) => /** @type {string[]} */ (zones[zone].cards.filter(Boolean));

/**
 * Each indicator points to the next tile of its suit, of the winds, or of the dragons.
 * @param {readonly string[]} indicators
 */
export function doraOf(indicators) {
  return indicators.map(plain).map(([digit, suit]) => {
    const number = Number(digit);
    const [first, last] = suit !== "z" ? [1, 9] : number <= 4 ? [1, 4] : [5, 7];
    return `${number === last ? first : number + 1}${suit}`;
  });
}

/**
 * How many of a kind a seat cannot see. Other hands do not count, though a replay shows them.
 * @param {Table} table
 * @param {number} seat
 * @param {string} kind
 */
export function unseen({ layout, zones }, seat, kind) {
  const inSight = layout.zones.filter((zone) => zone.kind !== "hand" || zone.seat === seat);
  return (
    COPIES -
    inSight.flatMap(({ id }) => zones[id].cards).filter((tile) => tile && plain(tile) === kind).length
  );
}

/**
 * The table as it will be once the room has taken this discard, so that the tile can leave at once.
 * @param {Table} table
 * @param {number} seat
 * @param {string} tile
 * @returns {Table}
 */
export function withDiscard(table, seat, tile) {
  const { hand, drawn } = holdingOf(table, seat);
  const kept = inOrder(/** @type {string[]} */ ([...hand, ...drawn]));
  kept.splice(kept.indexOf(tile), 1);
  const changed = Object.entries({ hand: kept, drawn: [], offered: [tile] }).map(([name, cards]) => [
    `${name}:${seat}`,
    { count: cards.length, cards },
  ]);
  return { ...table, zones: { ...table.zones, ...Object.fromEntries(changed) } };
}
