/** Shows an update beat by beat: what moves, what is heard, and how long the table pauses after it. */

import { NO_TURN } from "../../net/turn.js";
import { chime, rustle } from "../../ui/alerts.js";
import { cardName } from "../../ui/cards.js";
import { read, t } from "../../ui/texts.js";
import { advance } from "../cards/state.js";

/**
 * @typedef {import("../cards/state.js").TableEvent} TableEvent
 * @typedef {import("../cards/playback.js").Step} Step
 */

const FLIGHT_MILLIS = 260;
const PAUSE_MILLIS = { move: 200, call: 700, rest: 1100 };
/** Where the room does not wait for it to be read, a summary that keeps others waiting stays this long. */
const READING_MILLIS = 15000;
/** By the call's message. @type {Record<string, number[]>} */
const TUNES = {
  "call.riichi": [587, 880, 1175],
  "call.ron": [784, 988, 1175, 1568],
  "call.tsumo": [784, 988, 1175, 1568],
};
const CALL_TUNE = [523, 698];

export class Animator {
  /**
   * @param {import("./view/view.js").View} view
   * @param {import("./mover.js").Mover} mover
   * @param {import("../cards/summary-hold.js").SummaryHold} hold
   * @param {() => void} onScore called when the score or the result has changed
   */
  constructor(view, mover, hold, onScore) {
    this.view = view;
    this.state = view.state;
    this.mover = mover;
    this.hold = hold;
    this.onScore = onScore;
  }

  /**
   * Tiles that move between two pauses move together, so a set is drawn only once its mark says how it lies.
   * @param {TableEvent[]} events of one update
   * @returns {Step[]}
   */
  stepsOf(events) {
    /** @type {Step[]} */
    const steps = [];
    /** @type {TableEvent[]} */
    let together = [];
    const closeBeat = () => {
      const beat = together;
      if (beat.length) steps.push((speed) => this.move(beat, speed));
      together = [];
    };
    for (const [at, event] of events.entries()) {
      if (["move", "turn", "marks", "deal"].includes(event.event)) together.push(event);
      else if (event.event !== "act") {
        closeBeat();
        steps.push((speed) => this.mark(event, speed, events.slice(at)));
      }
    }
    closeBeat();
    return steps;
  }

  /**
   * @private
   * @param {TableEvent[]} events
   * @param {number} speed
   */
  move(events, speed) {
    const { state, view } = this;
    state.table = events.reduce(advance, state.table);
    const isDeal = events.some(({ event }) => event === "deal");
    if (isDeal) {
      this.hold.endWait();
      Object.assign(state, { turn: NO_TURN, skipsCalls: false, thrown: null });
    }
    const moves = events.flatMap((event) => (event.event === "move" ? [event] : []));
    for (const { to, cards } of moves) {
      const [zone, seat] = [to.split(":")[0], Number(to.split(":")[1])];
      if (zone === "drawn" && seat === state.seat)
        view.announce(t("tiles.drawn", { tile: cardName(cards[0]) }));
      if (zone !== "offered") continue;
      view.announce(`${state.names[seat]}: ${cardName(cards[0])}`);
      if (!state.thrown && Number.isFinite(speed)) rustle();
      state.thrown = null;
    }
    this.mover.refresh();
    view.draw({ millis: FLIGHT_MILLIS / speed, isDeal });
    return moves.length ? PAUSE_MILLIS.move : 0;
  }

  /**
   * @private
   * @param {TableEvent} event
   * @param {number} speed
   * @param {TableEvent[]} later
   */
  mark(event, speed, later) {
    const { state, view } = this;
    state.table = advance(state.table, event);
    if (event.event === "rest") return PAUSE_MILLIS.rest;
    if (event.event === "say") {
      const words = read(event.text, state.names);
      view.announce(event.seat === undefined ? words : `${state.names[event.seat]}: ${words}`);
      view.callouts.call(words, event.seat, event.text.id);
      if (Number.isFinite(speed)) chime(...(TUNES[event.text.id] ?? CALL_TUNE));
      return PAUSE_MILLIS.call;
    }
    if (event.event === "row") {
      // The match's result waits for the last hand to be read, as the next hand does.
      const isLast = later.some((one) => one.event === "end");
      const isAlone = state.people.every(({ bot }, seat) => Boolean(bot) !== (seat === state.seat));
      const overtaken = isLast || later.some((one) => one.event === "deal");
      const millis = isLast && isAlone ? null : READING_MILLIS;
      this.hold.show(overtaken, millis);
      if (state.paused) view.summary.runOut(millis);
    }
    this.onScore();
    return 0;
  }
}
