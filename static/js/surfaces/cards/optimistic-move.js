/** The viewer's card leaves the hand at once, before the server has answered. */

import { zonesNamed } from "./state.js";

/**
 * @typedef {import("./state.js").Table} Table
 * @typedef {import("./view/card-layer.js").Route & {onto?: string, seat: number}} OptimisticMove
 */

/**
 * Where a move's card will go, if its verb says so and its place there can be predicted.
 * @param {import("./choice.js").Option} option
 * @param {Table} table
 * @param {number} seat
 * @returns {OptimisticMove | null}
 */
export function predictMove({ verb, args }, table, seat) {
  const card = args.find((arg) => arg.held && arg.kind === "card");
  const [to] = zonesNamed(table, verb.to ? [verb.to] : [], seat);
  if (!card?.zone || !to || to.kind === "grid" || to.id === card.zone) return null;
  const onto = args.find((arg) => arg.zone === to.id && arg.kind === "card")?.value;
  return { from: card.zone, to: to.id, cards: [card.value], onto, seat };
}

/**
 * The table as it will be if the server accepts the move.
 * @param {Table} table
 * @param {OptimisticMove | null} optimistic
 * @returns {Table}
 */
export function withOptimisticMove(table, optimistic) {
  const index = optimistic ? table.zones[optimistic.from].cards.indexOf(optimistic.cards[0]) : -1;
  if (!optimistic || index < 0) return table;
  const [source, target] = [table.zones[optimistic.from], table.zones[optimistic.to]];
  /** @type {<T>(items: T[]) => T[]} */
  const without = (items) => items.filter((_, at) => at !== index);
  const slots = target.slots ?? [];
  const isTrick = table.layout.zones.some(({ id, kind }) => id === optimistic.to && kind === "trick");
  const slot = isTrick
    ? optimistic.seat
    : (slots[target.cards.indexOf(optimistic.onto ?? "")] ?? Math.max(-1, ...slots) + 1);
  const zones = {
    [optimistic.from]: {
      count: source.count - 1,
      cards: without(source.cards),
      slots: source.slots && without(source.slots),
    },
    [optimistic.to]: {
      count: target.count + 1,
      cards: [...target.cards, ...optimistic.cards],
      slots: slots.length === target.count ? [...slots, slot] : undefined,
    },
  };
  return { ...table, zones: { ...table.zones, ...zones } };
}
