/** The viewer's card leaves the hand at once, before the server has answered. */

import { zonesNamed } from "./state.js";

/**
 * @typedef {import("./state.js").Table} Table
 * @typedef {import("./view/card-layer.js").Route & {onto?: string, seat: number}} Guess
 */

/**
 * Where a move's card will go, if its verb says so and its place there is plain.
 * @param {import("./choice.js").Option} option
 * @param {Table} table
 * @param {number} seat
 * @returns {Guess | null}
 */
export function guessOf({ verb, args }, table, seat) {
  const card = args.find((arg) => arg.held && arg.kind === "card");
  const [to] = zonesNamed(table, verb.to ? [verb.to] : [], seat);
  if (!card?.zone || !to || to.kind === "grid" || to.id === card.zone) return null;
  const onto = args.find((arg) => arg.zone === to.id && arg.kind === "card")?.value;
  return { from: card.zone, to: to.id, cards: [card.value], onto, seat };
}

/**
 * The table as it will be if the move is taken.
 * @param {Table} table
 * @param {Guess | null} guess
 * @returns {Table}
 */
export function withGuess(table, guess) {
  const index = guess ? table.zones[guess.from].cards.indexOf(guess.cards[0]) : -1;
  if (!guess || index < 0) return table;
  const [source, target] = [table.zones[guess.from], table.zones[guess.to]];
  /** @type {<T>(items: T[]) => T[]} */
  const without = (items) => items.filter((_, at) => at !== index);
  const slots = target.slots ?? [];
  const isTrick = table.layout.zones.some(({ id, kind }) => id === guess.to && kind === "trick");
  const slot = isTrick
    ? guess.seat
    : (slots[target.cards.indexOf(guess.onto ?? "")] ?? Math.max(-1, ...slots) + 1);
  const zones = {
    [guess.from]: {
      count: source.count - 1,
      cards: without(source.cards),
      slots: source.slots && without(source.slots),
    },
    [guess.to]: {
      count: target.count + 1,
      cards: [...target.cards, ...guess.cards],
      slots: slots.length === target.count ? [...slots, slot] : undefined,
    },
  };
  return { ...table, zones: { ...table.zones, ...zones } };
}
