/** Feeds the card table from the room's frames, and sends its moves. */

import { createTable } from "../table/index.js";
import { t } from "../texts.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("./room.js").Seat} Seat
 * @typedef {import("../table/wire.js").Row} Row
 */

/** The cards keep up with the bots. @type {Record<string, number>} */
const SPEEDS = { normal: 1, fast: 1.5, instant: Number.POSITIVE_INFINITY };

/**
 * Give a row of the sheet the names of those who played its deal.
 * @param {Row & {holders: Seat[][]}} row
 * @param {Room} room
 */
function namePlayers(row, room) {
  row.players = row.holders.map((holders, seat) => {
    const bot = room.facts.seats[seat].user ? t("room.bot") : room.names[seat];
    return holders.map(({ user, name }) => (user ? room.nameOf(user, name) : bot));
  });
}

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function playAt(root, room) {
  const table = createTable(root, {
    async onMove(move) {
      const answer = await room.line.ask({ type: "move", move, seq: room.line.seq });
      return answer.type === "error" ? answer.message : null;
    },
    async onWhy(card) {
      const answer = await room.line.ask({ type: "why", card });
      return answer.type === "error" ? answer.message : room.read(answer.text);
    },
    onChange(shown) {
      room.table = shown;
      room.line.racing = Object.values(shown.layout.verbs).some((verb) => verb.reaction);
      room.redraw();
    },
  });
  const people = () =>
    room.facts.seats.map(({ user, bot }, seat) => ({
      name: room.names[seat],
      bot,
      away: !bot && room.isAway(user),
    }));
  let enabled = true;

  room.listen((frame) => {
    if (frame.table === null) room.table = null;
    if (frame.room) table.setSpeed(SPEEDS[room.facts.pace]);
    for (const row of frame.table?.sheet ?? []) namePlayers(row, room);
    for (const { row } of frame.events ?? []) if (row) namePlayers(row, room);
    if (frame.table) table.show(frame.table, frame.events?.length ? null : room.turn, room.seat, people());
    else if (room.table && (frame.room || frame.type === "presence")) table.setPeople(people());
    if (room.table && frame.events && (frame.events.length || !frame.table))
      table.play(frame.events, room.turn);
  });
  room.watch(() => {
    const wanted = room.line.condition === "up" && !room.facts.adjourned;
    if (wanted === enabled || !room.table) return;
    enabled = wanted;
    table.setEnabled(enabled);
  });
  return table;
}
