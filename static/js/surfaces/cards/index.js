/** The surface of every card game, and its entry module. It draws zones, marks and legal moves, and holds no rules. */

import { NO_TURN } from "../../net/turn.js";
import { alertPlayer, markTabTitle, setWakeLock } from "../../ui/alerts.js";
import { setAttributes } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { rowCount } from "../../ui/sheet.js";
import { TapGuard } from "../../ui/tap-guard.js";
import { read, t } from "../../ui/texts.js";
import { Choice, optionsOf } from "./choice.js";
import { EventAnimator } from "./event-animator.js";
import { Input } from "./input.js";
import { MoveSender } from "./move-sender.js";
import { Playback } from "./playback.js";
import { finalTrick } from "./recap.js";
import { SummaryHold } from "./summary-hold.js";
import { captionOf } from "./view/prompt-bar.js";
import { View } from "./view/view.js";

/**
 * @typedef {import("./state.js").Person} Person
 * @typedef {import("./state.js").Table} Table
 * @typedef {import("./state.js").TableEvent} TableEvent
 * @typedef {import("./state.js").Turn} Turn
 *
 * @typedef {object} Handlers
 * @property {(move: string) => Promise<string | null>} onMove sends a move. It resolves with the reason
 *   for a refusal, or with null once the move's own update has been given to `play` or `show`
 * @property {(card: string) => Promise<string>} [onWhy] asks why a card cannot be played
 * @property {(table: Table) => void} [onChange] the score or the result on the screen has changed
 * @property {() => void} [onDismiss] the viewer has dismissed a deal's summary
 * @property {() => string} [game] its id, by which first-time hints are remembered
 * @property {boolean} [reviewing] a replay: nobody moves, and every hand is shown
 * @property {number} [speed] of all animation: 1 is usual, Infinity is none
 */

const BETWEEN_MISSED_MILLIS = 500;

/**
 * Make a table that fills `root`, which must be positioned and have a size. Load the texts first.
 * @param {HTMLElement} root
 * @param {Handlers} handlers
 */
export const createTable = (root, handlers) => new CardTable(root, handlers);

/** @typedef {import("../../room/surface.js").Surface} Surface */

/** @implements {Surface} */
class CardTable {
  /**
   * @param {HTMLElement} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    const blank = { turn: NO_TURN, latest: NO_TURN, seat: null, optimistic: null, suggested: null };
    /** `show` sets the table, and nothing is drawn before that. @type {any} */
    const table = null;
    /** @private @type {import("./view/view.js").State} */
    this.state = {
      reviewing: handlers.reviewing ?? false,
      ...blank,
      table,
      choice: new Choice([]),
      people: [],
      names: [],
      enabled: true,
      paused: false,
      kept: {},
    };
    /** @private */
    this.handlers = handlers;
    /** @private */
    this.view = new View(root, this.state, { game: handlers.game, onSummaryRead: () => this.hold.release() });
    /** @private */
    this.playback = new Playback(handlers.speed ?? 1, () => this.updateSettled());
    /** @private */
    this.sender = new MoveSender(this.view, this.playback, handlers, () => this.updateSettled());
    /** @private */
    this.guard = new TapGuard(this.view.element, handlers.speed ?? 1);
    /** @private */
    this.input = new Input(this.view, this.sender, this.guard);
    /** @private @type {SummaryHold} */
    this.hold = new SummaryHold(this.view, this.playback, this.sender, () => {
      handlers.onDismiss?.();
      this.updateSettled();
    });
    /** @private */
    this.animator = new EventAnimator(this.view, this.sender, this.hold, () => {
      handlers.onChange?.(this.state.table);
      this.input.keepFocus();
    });
    /** @private @type {(() => void)[]} */
    this.watchers = [];
    /** @private */
    this.resizes = new ResizeObserver(() => this.view.draw());
    this.resizes.observe(this.view.element);
    /** @private */
    this.onVisibility = () => {
      this.playback.skipToEnd();
      this.keepAwake();
    };
    document.addEventListener("visibilitychange", this.onVisibility);
    /** Switching automatic moves on may make one due at once. @private */
    this.onSetting = () => {
      this.sender.planRoutine();
      this.view.draw();
    };
    document.addEventListener("change", this.onSetting);
  }

  /**
   * Show a whole table at once, dropping any animation that is left.
   * @param {Table} table
   * @param {Turn | null} turn
   * @param {number | null} seat null for a watcher
   * @param {Person[]} people by seat
   */
  show(table, turn, seat, people) {
    const { state } = this;
    const before = state.table;
    const same = seat === state.seat && JSON.stringify(table.layout) === JSON.stringify(before?.layout);
    this.playback.stop();
    Object.assign(state, {
      table,
      seat,
      optimistic: null,
      suggested: null,
      latest: turn ?? NO_TURN,
      paused: false,
      kept: finalTrick(table),
    });
    this.setNames(people);
    if (!same) this.view.reset();
    else if (rowCount(table) < rowCount(before)) this.view.summary.hide();
    // A deal that ended while the connection was down still shows its score.
    else if (rowCount(table) > rowCount(before)) this.hold.show(false);
    this.animator.actor = -1;
    this.takeTurn(state.latest, performance.now());
    this.handlers.onChange?.(table);
    this.updateSettled();
  }

  /**
   * Animate what has happened since the last `show` or `play`, and then ask for what `turn` wants.
   * @param {TableEvent[]} events
   * @param {Turn | null} turn
   */
  play(events, turn) {
    this.enqueue(this.animator.stepsOf(events), turn);
  }

  /**
   * Like `play`, for moves that were made while the viewer was out: one by one, and with no hurry.
   * @param {TableEvent[][]} moves
   * @param {Turn} turn
   * @param {() => void} onDone called once they have been shown or skipped
   */
  playMissed(moves, turn, onDone) {
    const steps = moves.flatMap((events) => [() => BETWEEN_MISSED_MILLIS, ...this.animator.stepsOf(events)]);
    const done = () => {
      onDone();
      return 0;
    };
    this.enqueue([() => BETWEEN_MISSED_MILLIS, ...steps, done], turn);
  }

  /** Show all that is left at once, summaries and all. */
  skipToEnd() {
    this.playback.skipToEnd();
    while (this.playback.held && this.view.summary.panel) {
      this.hold.release();
      this.playback.skipToEnd();
    }
  }

  /**
   * @private
   * @param {import("./playback.js").Step[]} steps
   * @param {Turn | null} turn
   */
  enqueue(steps, turn) {
    const [latest, arrived] = [turn ?? NO_TURN, performance.now()];
    const { verbs } = this.state.table.layout;
    this.state.latest = latest;
    if (!latest.legal.includes(this.state.suggested ?? "")) this.state.suggested = null;
    this.playback.urgent = latest.legal.some((move) => verbs[move.split(" ")[0]].reaction);
    this.view.element.removeAttribute("data-settled");
    this.playback.add([...steps, () => this.takeTurn(latest, arrived)]);
    if (this.playback.held) this.updateSettled();
  }

  /** @param {Person[]} people by seat */
  setPeople(people) {
    if (!this.state.table) return;
    this.setNames(people);
    this.view.draw();
  }

  /**
   * While disabled, as when the connection is down, the table takes no move.
   * @param {boolean} enabled
   */
  setEnabled(enabled) {
    this.state.enabled = enabled;
    this.sender.planRoutine();
    this.view.draw();
  }

  /** @param {number} speed of all animation: 1 is usual, Infinity is none */
  setSpeed(speed) {
    this.playback.speed = speed;
  }

  /**
   * Point out a legal move without making it, for as long as it stays legal and the viewer makes no other.
   * @param {string | null} move
   * @returns {string} the move in words
   */
  suggest(move) {
    const { state } = this;
    state.suggested = move !== null && state.latest.legal.includes(move) ? move : null;
    this.playback.skipToEnd();
    this.sender.choose(new Choice(state.choice.options));
    const [option] = optionsOf(state.suggested ? [state.suggested] : [], state.table, state.seat);
    return option ? captionOf(option, new Choice([option]), state) : "";
  }

  /**
   * Show what somebody said in a bubble at their seat. It does not join the log.
   * @param {number} seat
   * @param {string} text
   */
  remark(seat, text) {
    this.view.bubbles.remark(seat, text);
  }

  /** Whether the game has moves that the fastest player wins. */
  get hasRaces() {
    return Object.values(this.state.table.layout.verbs).some((verb) => verb.reaction);
  }

  /** Put away the panel with the last deal's score. */
  dismissScore() {
    this.hold.release();
  }

  /**
   * Resolves when every event has been shown and no move is on its way; `.felt` then has `data-settled`.
   * @returns {Promise<void>}
   */
  settled() {
    if (this.view.element.hasAttribute("data-settled")) return Promise.resolve();
    return new Promise((resolve) => this.watchers.push(resolve));
  }

  destroy() {
    this.playback.stop();
    this.setEnabled(false);
    this.resizes.disconnect();
    document.removeEventListener("visibilitychange", this.onVisibility);
    document.removeEventListener("change", this.onSetting);
    this.view.element.remove();
    markTabTitle(false);
    setWakeLock(false);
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

  /**
   * @private
   * @param {Turn} turn
   * @param {number} arrived
   */
  takeTurn(turn, arrived) {
    const { state, view } = this;
    /** @param {Turn} one */
    const passes = ({ legal }) =>
      settings.autoPass && legal.length === 1 && state.table.layout.verbs[legal[0]]?.idle;
    /** @param {Turn} one */
    const mine = (one) => one.legal.length > 0 && one.waiting.includes(state.seat ?? -1) && !passes(one);
    if (mine(turn) && turn === state.latest && !mine(state.turn) && !turn.moment) alertPlayer();
    if (turn.prompt && JSON.stringify(turn.prompt) !== JSON.stringify(state.turn.prompt)) {
      view.announce(read(turn.prompt, state.names));
    }
    this.hold.follow(turn, performance.now() - arrived);
    state.turn = turn;
    this.sender.refresh();
    view.promptBar.runCountdown(turn.moment, performance.now() - arrived);
    view.plates.runClocks(turn, performance.now() - arrived);
    view.draw();
    markTabTitle(mine(turn));
    this.keepAwake();
    this.input.keepFocus();
    return 0;
  }

  /** @private */
  keepAwake() {
    const { seat, table, reviewing } = this.state;
    setWakeLock(seat !== null && !table?.over && !reviewing);
  }

  /**
   * Keep `data-settled` true: it is set while nothing is animating and no move awaits its answer.
   * @private
   */
  updateSettled() {
    const { state, view, sender, playback } = this;
    const idle = (!playback.busy || playback.held) && !sender.sending;
    if (idle && state.optimistic) {
      state.optimistic = null;
      view.draw();
    }
    clearTimeout(this.settledTimer);
    const wait = idle ? this.guard.wait : 0;
    if (wait) this.settledTimer = setTimeout(() => this.updateSettled(), wait);
    const settled = idle && !wait;
    setAttributes(view.element, { "data-settled": settled, "data-sending": sender.sending });
    if (settled) for (const resolve of this.watchers.splice(0)) resolve();
  }
}
