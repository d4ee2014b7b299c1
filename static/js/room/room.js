/** The room as this viewer knows it. The parts of the page read it, watch it, and send commands through it. */

import { Connection } from "../net/connection.js";
import { NO_TURN } from "../net/turn.js";
import { toast } from "../ui/dom.js";
import { read, t } from "../ui/texts.js";

/**
 * @typedef {import("../net/connection.js").Frame} Frame
 * @typedef {{user: string | null, name: string | null, bot: string | null}} Seat
 * @typedef {{id: string, name: string | null}} Member
 * @typedef {{id: number, what: string, by: string, seat: number | null, voters: string[], agreed: string[]}} Proposal
 *
 * @typedef {object} Facts a frame's `room`, as docs/protocol.md describes it
 * @property {string} code
 * @property {string} host
 * @property {string} game
 * @property {Record<string, unknown>} options
 * @property {boolean} public
 * @property {boolean} quick
 * @property {number | null} clock
 * @property {string} pace
 * @property {number[] | null} totals
 * @property {boolean} adjourned
 * @property {"abandoned" | "broken" | null} ended
 * @property {Proposal | null} proposal
 * @property {Seat[]} seats
 * @property {number[][]} sides
 * @property {string[]} levels
 * @property {boolean} allows_hints
 * @property {Member[]} members
 * @property {Record<string, string | null>} names
 * @property {{matches: number, wins: Record<string, number>}} evening
 * @property {{match: string | null, next: string, added: string[]}} fairness
 */

/** A frame sets those of these that it has. */
const STANDING = ["you", "seat", "status", "match", "people"];

export class Room {
  /**
   * @param {string} code
   * @param {(condition: import("../net/connection.js").Condition) => void} onCondition
   */
  constructor(code, onCondition) {
    this.code = code;
    /** Set by the first state, before which no watcher is called. @type {Facts} */
    this.facts = /** @type {any} */ (null);
    /** @type {string | null} */
    this.you = null;
    /** @type {number | null} */
    this.seat = null;
    /** @type {"waiting" | "playing" | "over"} */
    this.status = "waiting";
    /** @type {string | null} */
    this.match = null;
    /** Those who are here. @type {Member[]} */
    this.people = [];
    this.turn = NO_TURN;
    /** As far as it has been shown, so that no score gives a deal away. @type {import("./surface.js").Table | null} */
    this.table = null;
    /** @private @type {((frame: Frame) => void)[]} */
    this.listeners = [];
    /** @private @type {(() => void)[]} */
    this.watchers = [];
    this.connection = new Connection(
      () =>
        `${location.origin.replace("http", "ws")}/ws/rooms/${this.code}?lang=${document.documentElement.lang}`,
      (frame) => this.take(frame),
      () => {
        onCondition(this.connection.condition);
        this.redraw();
      },
    );
  }

  get isHost() {
    return this.you === this.facts.host;
  }

  get isPlaying() {
    return this.status === "playing";
  }

  /** Whether the viewer holds cards in a match that is not over. */
  get isPlayer() {
    return this.isPlaying && this.seat !== null;
  }

  /** By seat. Several bots are numbered. */
  get names() {
    const bots = this.facts.seats.filter(({ user, bot }) => bot && !user);
    return this.facts.seats.map((seat) => {
      if (seat.user) return this.nameOf(seat.user, seat.name);
      if (!seat.bot) return t("room.seat.free");
      return bots.length > 1 ? `${t("room.bot")} ${bots.indexOf(seat) + 1}` : t("room.bot");
    });
  }

  get freeSeats() {
    return this.facts.seats.flatMap(({ user, bot }, seat) => (user || bot ? [] : [seat]));
  }

  /** Those who are here without a seat. */
  get watching() {
    return this.people.filter(({ id }) => !this.facts.seats.some(({ user }) => user === id));
  }

  /** @param {string | null} user */
  isAway(user) {
    return user !== null && !this.people.some(({ id }) => id === user);
  }

  /**
   * @param {string} user
   * @param {string | null} [otherwise] for somebody who is neither a member nor here
   */
  nameOf(user, otherwise) {
    const name = this.facts.names[user] ?? this.people.find(({ id }) => id === user)?.name ?? otherwise;
    return name || t("person.deleted");
  }

  /** @param {import("../ui/texts.js").Message} message */
  read(message) {
    return read(message, this.names);
  }

  /** @param {(frame: Frame) => void} listener gets each frame, once the room has taken it in */
  listen(listener) {
    this.listeners.push(listener);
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
    if (this.facts) for (const draw of this.watchers) draw();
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
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<Frame | null>} the answer, unless it was refused
   */
  async command(type, fields = {}) {
    const answer = await this.connection.ask({ type, ...fields });
    if (answer.type !== "error") return answer;
    toast(answer.message);
    return null;
  }

  /**
   * @private
   * @param {Frame} frame
   */
  take(frame) {
    if (frame.type === "presence") this.people = frame.people;
    if ("seq" in frame) {
      for (const field of STANDING) if (field in frame) Object.assign(this, { [field]: frame[field] });
      const { legal, prompt, captions, waiting, moment, clock, deadlines } = frame;
      this.turn = { legal, prompt, captions, waiting, moment, clock, deadlines };
      this.facts = frame.room ?? this.facts;
      this.code = this.facts.code;
    }
    if (!this.facts) return;
    for (const listener of this.listeners) listener(frame);
    this.redraw();
  }
}
