/** Steps a replay through its stops (see timeline.js), by hand or on autoplay. */

import { NO_TURN } from "../net/turn.js";

/** @typedef {any} Stop as its kind of game's timeline makes it: `table`, `shown`, `events`, `steps`, `move` and `mover` */

const MOVE_MILLIS = 650;
const SCORE_MILLIS = 3000;

/** @param {Stop} stop */
const turnAt = ({ mover }) => ({ ...NO_TURN, waiting: mover === null || mover < 0 ? [] : [mover] });

export class ReplayPlayer {
  /**
   * @param {import("../room/surface.js").Surface} table
   * @param {Stop[]} stops
   * @param {import("../room/surface.js").Person[]} people
   * @param {() => void} onChange called when the stop changes, and when autoplay starts or ends
   */
  constructor(table, stops, people, onChange) {
    this.table = table;
    this.stops = stops;
    this.people = people;
    this.onChange = onChange;
    this.at = 0;
    this.seat = 0;
    /** Identifies the present run of autoplay, so that an earlier run knows to stop. @type {symbol | null} */
    this.playing = null;
    /** Rises whenever the stops are replaced. */
    this.edition = 0;
    /**
     * What the table is given for a stop. With no turn, it waits for the next mover.
     * @type {(stop: Stop) => {table: Stop["shown"], turn: import("../net/turn.js").Turn | null}}
     */
    this.dress = (stop) => ({ table: stop.shown, turn: null });
  }

  get stop() {
    return this.stops[this.at];
  }

  get ended() {
    return this.at === this.stops.length - 1;
  }

  /** The first and the last stop of this deal. */
  get deal() {
    const { deal } = this.stop.table;
    const next = this.stops.findIndex(({ table }) => table.deal > deal);
    return [
      this.stops.findIndex(({ table }) => table.deal === deal),
      (next < 0 ? this.stops.length : next) - 1,
    ];
  }

  /** @param {number} at */
  jump(at) {
    this.playing = null;
    this.at = Math.max(0, Math.min(at, this.stops.length - 1));
    const { stop, table, seat, people } = this;
    const scored = stop.events.some((/** @type {{event: string}} */ { event }) => event === "row");
    // A table shows a deal's score when its sheet grows.
    const { table: shown, turn } = this.dress(stop);
    if (scored) table.show({ ...shown, sheet: [] }, null, seat, people);
    table.show(shown, turn ?? turnAt(stop), seat, people);
    if (!scored) table.dismissScore();
    this.onChange();
  }

  /**
   * @param {Stop[]} stops
   * @param {number} at
   */
  replace(stops, at) {
    this.stops = stops;
    this.edition += 1;
    this.jump(at);
  }

  moveOn() {
    this.playing = null;
    this.step();
  }

  moveBack() {
    this.jump(this.at - 1);
  }

  dealOn() {
    this.jump(this.deal[1] + 1);
  }

  /** To this deal's start, and from there to the one before. */
  dealBack() {
    const { deal } = this.stops[Math.max(0, this.at - 1)].table;
    this.jump(this.stops.findIndex(({ table }) => table.deal === deal));
  }

  async playOrPause() {
    if (this.playing) {
      this.playing = null;
      return this.onChange();
    }
    if (this.ended) this.jump(0);
    const run = Symbol("playing");
    this.playing = run;
    while (this.playing === run) {
      this.step();
      await this.table.settled();
      const millis = this.stop.mover === null ? SCORE_MILLIS : MOVE_MILLIS;
      await new Promise((resolve) => setTimeout(resolve, millis));
    }
  }

  /** @private */
  step() {
    if (!this.ended) {
      this.at += 1;
      this.table.dismissScore();
      const { table, turn } = this.dress(this.stop);
      this.table.play(this.stop.steps, turn ?? turnAt(this.stop));
      // Events say nothing of what the page has added to the table, such as the stones' numbers.
      if (table !== this.stop.shown)
        this.table.show(table, turn ?? turnAt(this.stop), this.seat, this.people);
    }
    if (this.ended) this.playing = null;
    this.onChange();
  }
}
