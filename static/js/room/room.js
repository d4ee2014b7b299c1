/** The room as this viewer knows it. The parts of the page read it, watch it, and send commands through it. */

import { Connection } from "../net/connection.js";
import { NO_TURN } from "../net/turn.js";
import { toast } from "../ui/dom.js";
import { read, t } from "../ui/texts.js";

/**
 * @typedef {import("../net/protocol.js").Frame} Frame
 * @typedef {import("../net/protocol.js").Holder} Holder
 * @typedef {import("../net/protocol.js").UpdateFrame} UpdateFrame
 * @typedef {Omit<UpdateFrame, "type" | "change" | "events"> & {change?: string, events?: any[]}} Update
 *   an update, or a whole state
 */

/** A whole sheet may take a slow line longer than the page waits for its first state. */
const SHEET_ROWS = 50;
/** A state has all of these fields, and an update those that have changed. */
const FIELDS = ["you", "seat", "status", "match", "people", "allowed", "automatic"];

export class Room {
  /**
   * @param {string} code
   * @param {(status: import("../net/connection.js").Status) => void} onStatus of the connection
   */
  constructor(code, onStatus) {
    this.code = code;
    /**
     * The frames' `room`. The first state sets it, and no listener or watcher is called before that.
     * @type {import("../net/protocol.js").RoomView}
     */
    this.info = /** @type {any} */ (null);
    /** What the server would accept from this viewer now. @type {import("../net/protocol.js").Allowed} */
    this.allowed = { propose: {} };
    /** @type {string | null} */
    this.you = null;
    /** @type {number | null} */
    this.seat = null;
    /** @type {import("../net/protocol.js").Status} */
    this.status = "waiting";
    /** @type {string | null} */
    this.match = null;
    /** Those who have a socket open. @type {import("../net/protocol.js").Person[]} */
    this.people = [];
    this.turn = NO_TURN;
    /** Which moves a slow room makes for the viewer. @type {NonNullable<UpdateFrame["automatic"]>} */
    this.automatic = "off";
    /** Whether the table is showing what the viewer has missed. */
    this.isCatchingUp = false;
    /** The last update's countdowns, for `timeLeft`. @type {Partial<Update>} */
    this.countdowns = {};
    /** @private */
    this.updatedAt = 0;
    /** As far as it has been animated, so that no score gives a deal away. @type {import("./surface.js").Table | null} */
    this.table = null;
    /** @private @type {((frame: Frame) => void)[]} */
    this.listeners = [];
    /** @private @type {(() => void)[]} */
    this.watchers = [];
    const query = `lang=${document.documentElement.lang}&rows=${SHEET_ROWS}`;
    this.connection = new Connection(
      () => `${location.origin.replace("http", "ws")}/ws/rooms/${this.code}?${query}`,
      (frame) => this.receive(frame),
      () => {
        onStatus(this.connection.status);
        this.redraw();
      },
    );
  }

  get isPlaying() {
    return this.status === "playing";
  }

  /** Whether the viewer has a seat in a match that is not over. */
  get isPlayer() {
    return this.isPlaying && this.seat !== null;
  }

  /** Whether the rules for strangers hold, rather than those for friends. */
  get isStrict() {
    return this.info.public || this.info.event !== null;
  }

  /** Whether the viewer has had a seat here. */
  get isMember() {
    return this.info.members.some(({ id }) => id === this.you);
  }

  /** By seat, as people sit now. */
  get names() {
    return this.namesOf(this.info.seats);
  }

  /** The seats of the match on the table. Once it is over, people may have stood up or moved. */
  get matchSeats() {
    return this.info.result?.seats ?? this.info.seats;
  }

  get matchNames() {
    return this.namesOf(this.matchSeats);
  }

  /** The viewer's seat in the match on the table. */
  get matchSeat() {
    if (!this.info.result) return this.seat;
    const seat = this.matchSeats.findIndex(({ user }) => user !== null && user === this.you);
    return seat < 0 ? null : seat;
  }

  get freeSeats() {
    return this.info.seats.flatMap(({ user, bot }, seat) => (user || bot ? [] : [seat]));
  }

  /** Those who are here without a seat. */
  get watching() {
    return this.people.filter(({ id }) => !this.info.seats.some(({ user }) => user === id));
  }

  /** The seated people who have no socket open. */
  get absentPlayers() {
    return this.info.seats.flatMap(({ user }) => (user && this.absenceOf(user) ? user : []));
  }

  /**
   * Somebody with no socket is only `offline` at first, and still counts as present, until the server calls them `away`.
   * In a slow room nobody is either.
   * @param {string | null} user
   * @returns {"offline" | "away" | null}
   */
  absenceOf(user) {
    if (user === null || this.info.slow || this.people.some(({ id }) => id === user)) return null;
    return this.info.away.includes(user) ? "away" : "offline";
  }

  /**
   * @param {string} user
   * @param {string | null} [fallback] for somebody who is neither a member nor here
   */
  nameOf(user, fallback) {
    const name = this.info.names[user] ?? this.people.find(({ id }) => id === user)?.name ?? fallback;
    return name || t("person.deleted");
  }

  /** @param {readonly Holder[]} seats */
  namesOf(seats) {
    return seats.map(({ user, name, bot }, seat) => {
      if (user) return this.nameOf(user, name);
      return bot ? botName(seat, seats, this.info) : t("room.seat.free");
    });
  }

  /**
   * How much is left now of one of the last update's countdowns.
   * @param {number} millis
   */
  timeLeft(millis) {
    return Math.max(0, millis - (performance.now() - this.updatedAt));
  }

  /** @param {import("../ui/texts.js").Message} message */
  read(message) {
    return read(message, this.matchNames);
  }

  /** @param {(frame: Frame) => void} listener gets each frame, once the room has applied it */
  onFrame(listener) {
    this.listeners.push(listener);
  }

  /** @param {(update: Update) => void} listener gets each state and update, once the room has applied it */
  onUpdate(listener) {
    this.onFrame((frame) => "seq" in frame && listener(frame));
  }

  /**
   * @param {() => void} draw called whenever anything may have changed
   * @returns {() => void} which stops that
   */
  watch(draw) {
    this.watchers.push(draw);
    return () => {
      this.watchers = this.watchers.filter((watcher) => watcher !== draw);
    };
  }

  redraw() {
    if (this.info) for (const draw of this.watchers) draw();
  }

  /**
   * Resolves once the condition holds.
   * @param {() => unknown} condition
   * @returns {Promise<void>}
   */
  until(condition) {
    return new Promise((resolve) => {
      const stop = this.watch(() => {
        if (!condition()) return;
        stop();
        resolve();
      });
      this.redraw();
    });
  }

  /**
   * Send a command, and show the reason if it is refused.
   * @param {import("../net/protocol.js").Command} command
   * @returns the answer, unless it was refused
   */
  async command(command) {
    const answer = await this.connection.request(command);
    if (answer.type !== "error") return answer;
    toast(answer.message);
    return null;
  }

  /**
   * @private
   * @param {Frame} frame
   */
  receive(frame) {
    if (frame.type === "presence") this.people = frame.people;
    if (frame.type === "allowed") this.allowed = frame.allowed;
    if ("seq" in frame) {
      const changed = Object.entries(frame).filter(([field]) => FIELDS.includes(field));
      Object.assign(this, Object.fromEntries(changed));
      this.info = frame.room ?? this.info;
      this.code = this.info.code;
      const { legal, prompt, captions, waiting, moment, clock, deadlines, summary } = frame;
      const phase = { answering: frame.answering, negotiating: frame.negotiating };
      const { seats, forfeits } = this.info;
      const banks = frame.banks?.map((bank, seat) =>
        seats[seat].user && !forfeits.some((one) => one.seat === seat) ? bank : null,
      );
      const byoyomi = this.info.bank?.byoyomi;
      const times = { clock, deadlines, banks, byoyomi };
      this.turn = { legal, prompt, captions, waiting, moment, summary, ...phase, ...times };
      const { starts_in, no_shows_in, forfeits_in, lapses_in, refusable_in } = frame;
      this.countdowns = { starts_in, no_shows_in, forfeits_in, lapses_in, refusable_in };
      this.updatedAt = performance.now();
    }
    if (!this.info) return;
    for (const listener of this.listeners) listener(frame);
    this.redraw();
  }
}

/**
 * A bot has a name, as in app/texts/bot_names.py. In a match from before that it has its seat's number,
 * unless it is the only one at a table of two.
 * @param {number} seat
 * @param {readonly Holder[]} seats
 * @param {import("../net/protocol.js").RoomView} info
 */
export function botName(seat, seats, { bots }) {
  if (bots[seat]) return t(`bot-name.${bots[seat]}`);
  const numbered = seats.length > 2 || seats.every(({ user, bot }) => bot && !user);
  return numbered ? `${t("room.bot")} ${seat + 1}` : t("room.bot");
}
