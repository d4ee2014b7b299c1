/**
 * Connects the room to the game's surface: the module that draws one kind of game, at
 * surfaces/<kind>/index.js. The room feeds it frames and sends its moves, and knows no kind by name.
 */

import { t } from "../ui/texts.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("./room.js").Seat} Seat
 * @typedef {import("../ui/sheet.js").Row} Row
 * @typedef {import("../net/turn.js").Turn} Turn
 * @typedef {import("../ui/sheet.js").Score & {over: boolean, winners: number[]}} Table
 *   what every kind of game has in a frame's `table`; the rest of it is for the surface alone
 * @typedef {{name: string, bot?: unknown, away?: boolean}} Person
 */

/**
 * @typedef {object} Handlers
 * @property {(move: string) => Promise<string | null>} onMove resolves with the reason for a refusal, or null
 * @property {(piece: string) => Promise<string>} onWhy asks why a card or a piece cannot be played
 * @property {(table: Table) => void} onChange the score or the result on the screen has changed
 */

/**
 * @typedef {object} Surface
 * @property {(table: any, turn: Turn | null, seat: number | null, people: Person[]) => void} show
 * @property {(events: any[], turn: Turn | null) => void} play
 * @property {(people: Person[]) => void} setPeople
 * @property {(enabled: boolean) => void} setEnabled
 * @property {(speed: number) => void} setSpeed
 * @property {(move: string | null) => string} suggest
 * @property {(seat: number, text: string) => void} remark
 * @property {() => void} dismissScore
 * @property {() => Promise<void>} settled
 * @property {boolean} hasRaces
 *
 * @typedef {(root: HTMLElement, handlers: Handlers) => Surface} CreateSurface
 */

/**
 * @param {string} kind
 * @returns {Promise<CreateSurface>}
 */
export const loadSurface = async (kind) => (await import(`../surfaces/${kind}/index.js`)).createTable;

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
 * @param {CreateSurface} createTable
 */
export function mountSurface(root, room, createTable) {
  const table = createTable(root, {
    async onMove(move) {
      const answer = await room.connection.ask({ type: "move", move, seq: room.connection.seq });
      return answer.type === "error" ? answer.message : null;
    },
    async onWhy(card) {
      const answer = await room.connection.ask({ type: "why", card });
      return answer.type === "error" ? answer.message : room.read(answer.text);
    },
    onChange(shown) {
      room.table = shown;
      room.connection.racing = table.hasRaces;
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
    const wanted = room.connection.condition === "up" && !room.facts.adjourned;
    if (wanted === enabled || !room.table) return;
    enabled = wanted;
    table.setEnabled(enabled);
  });
  return table;
}
