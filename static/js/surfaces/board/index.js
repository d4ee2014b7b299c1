/** The surface of every board game, and its entry module. It draws pieces, signs and legal moves, and holds no rules. */

import { NO_TURN } from "../../net/turn.js";
import { alertPlayer, markTabTitle, playTune, setWakeLock, vibrate } from "../../ui/alerts.js";
import { read, t } from "../../ui/texts.js";
import { captionOf } from "./bar.js";
import { Choice } from "./choice.js";
import { Input } from "./input.js";
import { Sender } from "./sender.js";
import { advance } from "./state.js";
import { View } from "./view.js";

/**
 * @typedef {import("./state.js").Table} Table
 * @typedef {import("./state.js").TableEvent} TableEvent
 * @typedef {import("../../net/turn.js").Turn} Turn
 * @typedef {import("../../room/surface.js").Person} Person
 * @typedef {import("../../room/surface.js").Surface} Surface
 * @typedef {Partial<import("../../room/surface.js").Handlers> &
 *   {onMove: (move: string) => Promise<string | null>, reviewing?: boolean}} Handlers
 */

/** Neither tall enough for the result beneath the board, nor wide enough for it beside. */
const RESULT_COVERS = "(max-height: 739px) and (max-aspect-ratio: 3/2)";
const SLIDE_MILLIS = 160;
const BETWEEN_MISSED_MILLIS = 700;
/** Stone on wood. @type {import("../../ui/alerts.js").Note[]} */
const CLICK = [
  { wave: "triangle", at: 0, pitch: 1900, bend: 700, seconds: 0.035 },
  { wave: "sine", at: 0, pitch: 330, bend: 180, seconds: 0.08 },
];

/**
 * Make a board that fills `root`, which must be positioned and have a size. Load the texts first.
 * @param {HTMLElement} root
 * @param {Handlers} handlers
 */
export const createTable = (root, handlers) => new BoardTable(root, handlers);

/** @implements {Surface} */
class BoardTable {
  /**
   * @param {HTMLElement} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    /** `show` sets the table, and nothing is drawn before that. @type {any} */
    const table = null;
    const blank = { turn: NO_TURN, arrived: 0, seat: null, sending: null, suggested: null, news: "" };
    /** @private @type {import("./state.js").State} */
    this.state = { table, ...blank, choice: new Choice([], {}), people: [], names: [], enabled: true };
    /** @private */
    this.handlers = handlers;
    /** @private */
    this.view = new View(root, this.state, handlers);
    /** @private */
    this.sender = new Sender(this.view, handlers, () => this.updateSettled());
    new Input(this.view, this.sender);
    /** Missed moves, and what came while they were being shown. @private @type {(() => void)[]} */
    this.backlog = [];
    /** @private @type {(() => void)[]} */
    this.watchers = [];
    /** @private */
    this.speed = 1;
    this.hasRaces = false;
    document.addEventListener("visibilitychange", () => this.state.table && this.keepAwake());
  }

  /**
   * Show a whole table at once.
   * @param {Table} table
   * @param {Turn | null} turn
   * @param {number | null} seat null for a watcher
   * @param {Person[]} people by seat
   */
  show(table, turn, seat, people) {
    this.backlog = [];
    Object.assign(this.state, { table, seat, suggested: null });
    this.setNames(people);
    this.state.news = this.inWords(table.last ? [table.last] : []);
    this.takeTurn(turn ?? NO_TURN, performance.now(), false);
  }

  /**
   * Show what has happened since the last `show` or `play`, and then ask for what `turn` wants.
   * @param {TableEvent[]} events
   * @param {Turn | null} turn
   */
  play(events, turn) {
    const arrived = performance.now();
    if (this.backlog.length) this.backlog.push(() => this.apply(events, turn ?? NO_TURN, arrived));
    else this.apply(events, turn ?? NO_TURN, arrived);
  }

  /**
   * Like `play`, for moves that were made while the viewer was out: one by one.
   * @param {TableEvent[][]} moves
   * @param {Turn} turn
   * @param {() => void} onDone called once they have been shown or skipped
   */
  playMissed(moves, turn, onDone) {
    const arrived = performance.now();
    const finish = () => {
      this.takeTurn(turn, arrived, true);
      onDone();
    };
    const backlog = [...moves.map((events) => () => this.apply(events, NO_TURN, arrived)), finish];
    const next = () => {
      if (this.backlog !== backlog || !backlog.length) return;
      backlog.shift()?.();
      if (backlog.includes(finish) && backlog[0] !== finish) setTimeout(next, BETWEEN_MISSED_MILLIS);
      else this.skipToEnd();
    };
    this.backlog = backlog;
    this.updateSettled();
    setTimeout(next, BETWEEN_MISSED_MILLIS);
  }

  skipToEnd() {
    while (this.backlog.length) this.backlog.shift()?.();
    this.updateSettled();
  }

  /** @param {Person[]} people by seat */
  setPeople(people) {
    if (!this.state.table) return;
    this.setNames(people);
    this.view.draw();
  }

  /** @param {boolean} enabled false while the connection is down, or the match is adjourned */
  setEnabled(enabled) {
    this.state.enabled = enabled;
    this.view.draw();
  }

  /** @param {number} speed of all animation: 1 is usual, Infinity is none */
  setSpeed(speed) {
    this.speed = speed;
  }

  /**
   * Point out a legal move without making it.
   * @param {string | null} move
   * @returns {string} the move in words
   */
  suggest(move) {
    const { state } = this;
    const option = state.choice.options.find((one) => one.move === move);
    state.suggested = option ? move : null;
    this.view.draw();
    return option ? captionOf(option, state.table) : "";
  }

  /**
   * @param {number} seat
   * @param {string} text that they said in the chat
   */
  remark(seat, text) {
    this.view.players.find((player) => player.seat === seat)?.say(text);
  }

  get isCovered() {
    return matchMedia(RESULT_COVERS).matches;
  }

  /** A game on a board has no summary between deals. */
  dismissScore() {}

  /**
   * Resolves when every move has been shown and none is on its way; `.felt` then has `data-settled`.
   * @returns {Promise<void>}
   */
  settled() {
    if (this.view.element.hasAttribute("data-settled")) return Promise.resolve();
    return new Promise((resolve) => this.watchers.push(resolve));
  }

  /**
   * @private
   * @param {TableEvent[]} events
   * @param {Turn} turn
   * @param {number} arrived
   */
  apply(events, turn, arrived) {
    const { state, view } = this;
    const before = state.table;
    state.table = events.reduce(advance, before);
    const acts = events.filter(({ event }) => event === "act");
    const { last } = state.table;
    if (last && acts.length) {
      // A match that begins from a position comes with all the moves that led to it.
      state.news = this.inWords(events.slice(events.indexOf(last)));
      state.suggested = null;
      view.announce([state.names[last.seat], state.news || read(last.text)].filter(Boolean).join(": "));
    }
    const isOwn = last !== null && last.move === state.sending;
    this.takeTurn(turn, arrived, acts.length === 1, isOwn);
    if (!last || acts.length !== 1 || last.seat < 0) return;
    const [name, ...args] = last.move.split(" ");
    const kinds = state.table.layout.verbs[name].args;
    if (kinds.includes("point")) playTune(CLICK);
    const isStill = isOwn || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (kinds.join() === "point,point" && !isStill)
      view.board.slide(args[0], args[1], SLIDE_MILLIS / this.speed);
  }

  /**
   * "12. Q16 · Captures 3 stones"
   * @private
   * @param {TableEvent[]} events of one move
   */
  inWords(events) {
    const lines = events.map((event) => {
      if (event.event !== "act" && event.event !== "say") return "";
      if (event.event === "act" && this.handlers.reviewing) return ""; // the replay's own page names the move
      const text = read(event.text, this.state.names);
      return event.event === "act" && event.number
        ? t("board.numbered", { number: event.number, text })
        : text;
    });
    return lines.filter(Boolean).join(" · ");
  }

  /**
   * @private
   * @param {Turn} turn
   * @param {number} arrived
   * @param {boolean} alerts whether the viewer is told if it has become their turn
   * @param {boolean} [foreseen] whether the viewer has brought it about
   */
  takeTurn(turn, arrived, alerts, foreseen = false) {
    const { state, view } = this;
    /** @param {Turn} one */
    const mine = (one) => one.legal.length > 0 && one.waiting.includes(state.seat ?? -1);
    const isPlayer = !this.handlers.reviewing;
    // Every move has its click, so a chime is only for somebody who is not looking.
    if (isPlayer && alerts && mine(turn) && !mine(state.turn)) (document.hidden ? alertPlayer : vibrate)();
    if (turn.prompt && JSON.stringify(turn.prompt) !== JSON.stringify(state.turn.prompt))
      view.announce(read(turn.prompt, state.names));
    // An update that is no move, such as a vote, leaves a piece in the hand that has taken it up.
    if (turn.legal.join() !== state.turn.legal.join())
      state.choice = new Choice(turn.legal, state.table.layout.verbs);
    Object.assign(state, { turn, arrived });
    view.draw(foreseen);
    if (isPlayer) markTabTitle(mine(turn));
    this.keepAwake();
    this.handlers.onChange?.(state.table);
    this.updateSettled();
  }

  /**
   * @private
   * @param {Person[]} people
   */
  setNames(people) {
    const { state } = this;
    state.people = people;
    state.names = state.table.totals.map(
      (_, seat) => people[seat]?.name || t("seat.number", { number: seat }),
    );
  }

  /** @private */
  keepAwake() {
    setWakeLock(this.state.seat !== null && !this.state.table.over && !this.handlers.reviewing);
  }

  /** @private */
  updateSettled() {
    const { element, guard } = this.view;
    const idle = !this.backlog.length && !this.sender.isBusy;
    clearTimeout(this.settledTimer);
    const wait = idle ? guard.wait : 0;
    if (wait) this.settledTimer = setTimeout(() => this.updateSettled(), wait);
    element.toggleAttribute("data-settled", idle && !wait);
    if (idle && !wait) for (const resolve of this.watchers.splice(0)) resolve();
  }
}
