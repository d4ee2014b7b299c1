/**
 * Connects the room to the game's surface: the module that draws one kind of game, at
 * surfaces/<kind>/index.js. The room feeds it frames and sends its moves, and knows no kind by name.
 */

import { holderFace } from "../ui/faces.js";
import { inTab } from "../ui/storage.js";
import { t } from "../ui/texts.js";
import { TIME_OUTS_TO_FORFEIT } from "./notices/forfeits.js";
import { waitForSummaries } from "./pacing.js";
import { botName } from "./room.js";
import { unseenMoves } from "./slow/looking.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("../net/protocol.js").Holder} Holder
 * @typedef {import("../ui/sheet.js").Row} Row
 * @typedef {import("../net/turn.js").Turn} Turn
 * @typedef {import("../ui/sheet.js").Verdict} Verdict
 * @typedef {import("../ui/sheet.js").Score & {over: boolean, winners: number[], verdict?: Verdict | null}} Table
 *   what every kind of game has in a frame's `table`; the rest of it is for the surface alone
 * @typedef {{name: string, face?: string | null, bot?: unknown, away?: boolean, status?: string}} Person
 *   `status` is a word or two to show at the seat, such as "away"
 */

/**
 * @typedef {object} Handlers
 * @property {(move: string) => Promise<string | null>} onMove resolves with the reason for a refusal, or null
 * @property {(piece: string) => Promise<string>} onWhy asks why a card or a piece cannot be played
 * @property {() => Promise<string[] | null>} onSettle asks for the moves that settle a negotiation fairly
 * @property {() => void} onDismiss the viewer has put a deal's summary away
 * @property {() => string} game the game's id
 * @property {(table: Table) => void} onChange the score or the result on the screen has changed
 */

/**
 * @typedef {object} Surface
 * @property {(table: any, turn: Turn | null, seat: number | null, people: Person[]) => void} show
 * @property {(events: any[], turn: Turn | null) => void} play
 * @property {(moves: any[][], turn: Turn, onDone: () => void) => void} playMissed
 * @property {() => void} skipToEnd
 * @property {(people: Person[]) => void} setPeople
 * @property {(enabled: boolean) => void} setEnabled
 * @property {(speed: number) => void} setSpeed
 * @property {(move: string | null) => string} suggest
 * @property {(seat: number, text: string) => void} remark
 * @property {() => void} dismissScore
 * @property {() => Promise<void>} settled
 * @property {boolean} hasRaces
 * @property {boolean} [isCovered] the result's card would hide the final position, so it starts folded
 *
 * @typedef {(root: HTMLElement, handlers: Handlers) => Surface} CreateSurface
 */

/**
 * @param {string} kind
 * @returns {Promise<CreateSurface>}
 */
export const loadSurface = async (kind) => (await import(`../surfaces/${kind}/index.js`)).createTable;

/** Animation speeds by pace, so that the table keeps up with the bots. @type {Record<string, number>} */
const SPEEDS = { normal: 1, fast: 1.5, instant: Number.POSITIVE_INFINITY };

/**
 * Give a row of the sheet the names of those who played its deal.
 * @param {Row & {holders: Holder[][]}} row
 * @param {Room} room
 */
function namePlayers(row, room) {
  row.players = row.holders.map((holders, seat) => {
    const bot = botName(seat, room.matchSeats, room.info);
    return holders.map(({ user, name }) => (user ? room.nameOf(user, name) : bot));
  });
}

/**
 * The most important thing to know about a seat in play, in a word or two.
 * @param {Room} room
 * @param {number} seat
 */
function statusOf(room, seat) {
  const { seats, forfeits, timed_out, time_outs } = room.info;
  if (!room.isPlaying) return undefined;
  const forfeit = forfeits.find((one) => one.seat === seat);
  if (forfeit) return forfeit.reason === "resigned" ? t("table.resigned") : t("table.forfeited");
  if (timed_out.includes(seat)) return t("table.bot-moves");
  const { user, bot } = seats[seat];
  if (user && bot) return t("table.stand-in");
  if (room.info.overdue.includes(seat)) return t("slow.overdue");
  const absence = room.absenceOf(user);
  if (absence) return t(`table.${absence}`);
  const count = room.isStrict && time_outs[seat];
  return count ? t("table.time-outs", { count, limit: TIME_OUTS_TO_FORFEIT }) : undefined;
}

/**
 * @param {Room} room
 * @returns {Person[]} by seat
 */
function peopleAt(room) {
  const names = room.matchNames;
  return room.matchSeats.map(({ user, bot }, seat) => ({
    name: names[seat],
    face: holderFace(room.info, room.matchSeats[seat], seat),
    bot: bot || room.info.timed_out.includes(seat),
    away: !bot && room.absenceOf(user) !== null,
    status: statusOf(room, seat),
  }));
}

/**
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {CreateSurface} createTable
 */
export function mountSurface(root, room, createTable) {
  const table = createTable(root, {
    async onMove(move) {
      const answer = await room.connection.request({ type: "move", move, seq: room.connection.seq });
      return answer.type === "error" ? answer.message : null;
    },
    async onWhy(card) {
      const answer = await room.connection.request({ type: "why", card });
      return answer.type === "why" ? room.read(answer.text) : answer.type === "error" ? answer.message : "";
    },
    async onSettle() {
      const answer = await room.command({ type: "settle" });
      return answer?.type === "settlement" ? answer.moves : null;
    },
    onDismiss: waitForSummaries(room),
    game: () => room.info.game,
    onChange(shown) {
      room.table = shown;
      room.connection.racing = table.hasRaces;
      room.redraw();
    },
  });
  let enabled = true;

  /** @param {import("../net/protocol.js").Missed} missed */
  function catchUp(missed) {
    const rows = [...missed.table.sheet, ...missed.moves.flat().flatMap(({ row }) => row ?? [])];
    for (const row of rows) namePlayers(row, room);
    inTab.set("match", room.match); // so that its result is shown too, if it has ended
    table.show(missed.table, null, room.matchSeat, peopleAt(room));
    table.playMissed(missed.moves, room.turn, () => {
      room.isCatchingUp = false;
      room.redraw();
    });
  }

  room.onUpdate((frame) => {
    if (frame.table === null) room.table = null;
    if (frame.room) table.setSpeed(room.info.skipping ? SPEEDS.instant : SPEEDS[room.info.pace]);
    const missed = unseenMoves(room, frame);
    if (missed || frame.table) room.isCatchingUp = Boolean(missed);
    if (missed) return catchUp(missed);
    for (const row of frame.table?.sheet ?? []) namePlayers(row, room);
    for (const { row } of frame.events ?? []) if (row) namePlayers(row, room);
    if (frame.table)
      table.show(frame.table, frame.events?.length ? null : room.turn, room.matchSeat, peopleAt(room));
    else if (room.table && frame.room) table.setPeople(peopleAt(room));
    if (room.table && frame.events && (frame.events.length || !frame.table))
      table.play(frame.events, room.turn);
  });
  room.onFrame(({ type }) => type === "presence" && room.table && table.setPeople(peopleAt(room)));
  room.watch(() => {
    const wanted = room.connection.status === "up" && !room.info.adjourned;
    if (wanted === enabled || !room.table) return;
    enabled = wanted;
    table.setEnabled(enabled);
  });
  return table;
}
