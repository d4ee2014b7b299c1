/** The stops in the replay of a game with deals: the positions at which it can pause, worked out from a match's events alone. */

import { advance, UNDRAWN } from "../surfaces/cards/state.js";
import { withSuitSigns, wordsOn } from "../ui/cards.js";
import { el } from "../ui/dom.js";
import { read, show, t } from "../ui/texts.js";

/**
 * @typedef {import("../surfaces/cards/state.js").Table} Table
 * @typedef {import("../surfaces/cards/state.js").TableEvent} TableEvent
 *
 * @typedef {object} Stop the table before a move, or at the end of a deal
 * @property {Table} table
 * @property {TableEvent[]} events since the stop before
 * @property {Table} shown the table, but with the move's card still on it if the move cleared it away
 * @property {TableEvent[]} steps the events that lead to `shown` from that of the stop before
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
  /** @type {TableEvent[]} */
  let owed = [];
  /** @param {number} at @param {number | null} mover */
  const stopAt = (at, mover) => {
    const events = all.slice(from, at);
    const { shown, steps, later } = withoutSweep(stops[stops.length - 1]?.table ?? opening, events, table);
    stops.push({ table, events, shown, steps: [...owed, ...steps], move, mover });
    [owed, from] = [later, at];
  };
  for (const [at, event] of all.entries()) {
    if (event.event === "act") {
      // A secret answer shows nothing until the last one is in.
      if (event.verb !== "answer" || all[at - 1].event !== "act") stopAt(at, event.seat);
      move += 1;
    } else if (event.event === "deal" && at > 0) stopAt(at, null);
    table = advance(table, event);
  }
  stopAt(all.length, null);
  return stops;
}

/**
 * A move that ends a trick or a bout also clears it away. That is put off until the next move.
 * @param {Table} before
 * @param {TableEvent[]} events
 * @param {Table} after
 * @returns {{shown: Table, steps: TableEvent[], later: TableEvent[]}}
 */
function withoutSweep(before, events, after) {
  const moves = events.flatMap((event) => (event.event === "move" ? [event] : []));
  const emptied = after.layout.zones
    .filter(({ id, seat, kind }) => seat === undefined && !UNDRAWN.includes(kind) && !after.zones[id].count)
    .map(({ id }) => id);
  const [laid, ...rest] = moves;
  const sweep =
    events[0]?.event === "act" && emptied.includes(laid?.to) && rest.find(({ from }) => from === laid.to);
  if (!sweep) return { shown: after, steps: events, later: [] };

  const sweeps = rest.filter(({ from, to }) => emptied.includes(from) && to === sweep.to);
  const start = events.indexOf(sweeps[0]);
  const held = [sweep.to, ...sweeps.map(({ from }) => from)];
  /** @param {Table} table */
  const heldIn = ({ zones }) => Object.fromEntries(held.map((id) => [id, zones[id]]));
  const lying = heldIn(events.slice(0, start).reduce(advance, before));
  const shown = { ...after, zones: { ...after.zones, ...lying } };
  // The table itself keeps a deal's last cards in sight.
  if (events.some(({ event }) => event === "row")) return { shown, steps: events, later: [] };

  const steps = events
    .filter((event) => !sweeps.some((one) => one === event))
    .map((event, at) =>
      at >= start && "zones" in event ? { ...event, zones: { ...event.zones, ...lying } } : event,
    );
  return { shown, steps, later: [{ ...sweep, zones: heldIn(after) }] };
}

/**
 * @param {Stop} stop
 * @param {number} made
 * @param {number} moves
 */
export const placeOf = ({ table }, made, moves) => t("replay.place", { number: table.deal, made, moves });

/**
 * What led to a stop: "Olya: Q♠". The name is apart, so that it alone is cut short where room is lacking.
 * @param {Stop} stop
 * @param {readonly string[]} names
 */
export function captionOf(stop, names) {
  const [text, [act]] = [inWords(stop, names), stop.events];
  const name = (act.event === "act" && names[act.seat]) || "";
  const at = name ? text.indexOf(name) : -1;
  if (at < 0) return [withSuitSigns(text)];
  return [withSuitSigns(text.slice(0, at)), el("bdi", {}, name), withSuitSigns(text.slice(at + name.length))];
}

/**
 * @param {Stop} stop
 * @param {readonly string[]} names
 */
function inWords({ table, events: [act, ...effects] }, names) {
  if (act.event !== "act") return t("replay.dealt");
  if (act.seat < 0) return t("replay.time");
  if (act.verb === "answer") return answersInWords(effects, names);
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

/**
 * What came of the answers to a discard: a call, or else the next draw.
 * @param {TableEvent[]} effects
 * @param {readonly string[]} names
 */
function answersInWords(effects, names) {
  const [said] = effects.flatMap((event) => (event.event === "say" ? [event] : []));
  if (said) return [names[said.seat ?? -1], read(said.text, names)].filter(Boolean).join(": ");
  const [drawn] = effects.flatMap((event) =>
    event.event === "move" && event.to.startsWith("drawn") ? [event] : [],
  );
  const seat = Number(drawn?.to.split(":")[1]);
  return drawn ? read({ id: "tiles.draws", seat }, names) : read({ id: "verb.pass" });
}
