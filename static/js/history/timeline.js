/** A replay's stops: the positions at which it can pause, worked out from a match's events alone. */

import { advance } from "../surfaces/cards/state.js";
import { wordsOn } from "../ui/cards.js";
import { read, show, t } from "../ui/texts.js";

/**
 * @typedef {import("../surfaces/cards/state.js").Table} Table
 * @typedef {import("../surfaces/cards/state.js").TableEvent} TableEvent
 *
 * @typedef {object} Stop the table before a move, or at the end of a deal
 * @property {Table} table
 * @property {TableEvent[]} events since the stop before
 * @property {number} move how many of the match's moves have been made
 * @property {number | null} mover of the next move; null at the end of a deal
 */

/**
 * @param {Table} opening
 * @param {TableEvent[]} all
 * @returns {Stop[]}
 */
export function stopsOf(opening, all) {
  /** @type {Stop[]} */
  const stops = [];
  let [table, move, from] = [opening, 0, 0];
  for (const [at, event] of all.entries()) {
    if (event.event === "act" || (event.event === "deal" && at > 0)) {
      stops.push({
        table,
        events: all.slice(from, at),
        move,
        mover: event.event === "act" ? event.seat : null,
      });
      from = at;
    }
    if (event.event === "act") move += 1;
    table = advance(table, event);
  }
  return [...stops, { table, events: all.slice(from), move, mover: null }];
}

/**
 * The stop that an address asks for: `move` counts from 0; `deal` is a deal's start, and `end` its end.
 * @param {Stop[]} stops
 * @param {URLSearchParams} query
 */
export function stopAsked(stops, query) {
  const [move, deal, end] = ["move", "deal", "end"].map((name) => Number.parseInt(query.get(name) ?? "", 10));
  if ([move, deal, end].every(Number.isNaN)) return 0;
  const found = stops.findIndex(({ table, mover, move: made }) =>
    mover === null ? table.deal >= end || table.deal >= deal : made >= move || table.deal >= deal,
  );
  return found < 0 ? stops.length - 1 : found;
}

/** @param {Stop} stop */
export const queryOf = ({ table, mover, move }) => (mover === null ? `end=${table.deal}` : `move=${move}`);

/**
 * What led to a stop, in a few words: "Olya: Q♠".
 * @param {Stop} stop
 * @param {readonly string[]} names
 */
export function captionOf({ table, events: [act, ...effects] }, names) {
  if (act.event !== "act") return t("replay.dealt");
  if (act.seat < 0) return t("replay.time");
  const [first] = effects;
  const { args } = table.layout.verbs[act.verb];
  const takesCard = args.some(({ kind }) => kind === "card" || kind === "position");
  const [face] = (takesCard && effects.find((event) => event.event === "move")?.cards) || [];
  if (!face && first?.event === "say" && first.seat === act.seat) {
    const said = read(first.text, names);
    return first.text.seat === act.seat ? said : `${names[act.seat]}: ${said}`;
  }
  const card = face ? (wordsOn(face) ?? show(face, "card")) : "";
  const verb = face && act.verb === "play" ? "" : t(`verb.${act.verb}`);
  return [`${names[act.seat]}:`, verb, card].filter(Boolean).join(" ");
}
