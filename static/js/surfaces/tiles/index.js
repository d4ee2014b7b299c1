/** The mahjong table, and its entry module. It draws zones, marks and legal moves, and judges nothing. */

import { NO_TURN } from "../../net/turn.js";
import { alertPlayer, markTabTitle, setWakeLock } from "../../ui/alerts.js";
import { setAttributes } from "../../ui/dom.js";
import { rowCount } from "../../ui/sheet.js";
import { TapGuard } from "../../ui/tap-guard.js";
import { read, t } from "../../ui/texts.js";
import { Playback } from "../cards/playback.js";
import { SummaryHold } from "../cards/summary-hold.js";
import { Animator } from "./animator.js";
import { Input } from "./input.js";
import { Mover } from "./mover.js";
import { SEATS } from "./position.js";
import { automaticMove, verbOf } from "./state.js";
import { moveInWords } from "./view/dock.js";
import { View } from "./view/view.js";

/**
 * @typedef {import("../cards/index.js").Handlers} Handlers
 * @typedef {import("../cards/state.js").Table} Table
 * @typedef {import("../cards/state.js").TableEvent} TableEvent
 * @typedef {import("../../net/turn.js").Turn} Turn
 * @typedef {import("../../room/surface.js").Person} Person
 * @typedef {import("../../room/surface.js").Surface} Surface
 */

const BETWEEN_MISSED_MILLIS = 300;
const NO_CHOICE = { thrown: null, lifted: null, pointed: null, declaring: false, suggested: null };

/**
 * Make a table that fills `root`, which must be positioned and have a size. Load the texts first.
 * @param {HTMLElement} root
 * @param {Handlers} handlers
 */
export const createTable = (root, handlers) => new TileTable(root, handlers);

/** @implements {Surface} */
class TileTable {
  /**
   * @param {HTMLElement} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    /** `show` sets the table, and nothing is drawn before that. @type {any} */
    const table = null;
    /** @private @type {import("./state.js").State} */
    this.state = {
      ...NO_CHOICE,
      ...{ table, turn: NO_TURN, latest: NO_TURN, seat: null, people: [], names: [] },
      ...{ enabled: true, paused: false, sending: false, skipsCalls: false },
      reviewing: handlers.reviewing ?? false,
    };
    /** @private */
    this.handlers = handlers;
    this.hasRaces = false;
    const onWish = () => this.refresh();
    /** @private */
    this.view = new View(root, this.state, {
      game: handlers.game,
      onWish,
      onRead: () => this.hold.release(),
    });
    /** @private */
    this.playback = new Playback(handlers.speed ?? 1, () => this.updateSettled());
    /** @private */
    this.mover = new Mover(this.view, this.playback, handlers, () => this.updateSettled());
    /** @private */
    this.guard = new TapGuard(this.view.element, handlers.speed ?? 1);
    /** @private */
    this.input = new Input(this.view, this.mover, this.guard);
    /** @private @type {SummaryHold} */
    this.hold = new SummaryHold(this.view, this.playback, this.mover, () => {
      handlers.onDismiss?.();
      this.updateSettled();
    });
    /** @private */
    this.animator = new Animator(this.view, this.mover, this.hold, () =>
      handlers.onChange?.(this.state.table),
    );
    /** @private @type {(() => void)[]} */
    this.watchers = [];
    /** Whether the viewer has been told that this turn is theirs. @private */
    this.alerted = false;
    /** @private */
    this.resizes = new ResizeObserver(() => this.view.draw({ millis: 0 }));
    this.resizes.observe(this.view.element);
    /** @private */
    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("visibilitychange", () => this.wake(), { signal });
    // A change of the site's settings may make an automatic pass due.
    document.addEventListener("change", onWish, { signal });
  }

  /**
   * Show a whole table at once, dropping any animation that is left.
   * @param {Table} table
   * @param {Turn | null} turn
   * @param {number | null} seat null for a watcher
   * @param {Person[]} people by seat
   */
  show(table, turn, seat, people) {
    const { state, view } = this;
    const before = seat === state.seat ? state.table : null;
    this.playback.stop();
    Object.assign(state, NO_CHOICE, { table, seat, latest: turn ?? NO_TURN, paused: false });
    if (table.deal !== before?.deal) state.skipsCalls = false;
    this.setNames(people);
    view.reset();
    if (!before || rowCount(table) < rowCount(before)) view.summary.hide();
    // A hand that ended while the connection was down still shows its score.
    else if (rowCount(table) > rowCount(before)) this.hold.show(false);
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
    const shown = moves.map((events) => this.animator.stepsOf(events)).filter((steps) => steps.length);
    const done = () => {
      onDone();
      return 0;
    };
    this.enqueue([...shown.flatMap((steps) => [() => BETWEEN_MISSED_MILLIS, ...steps]), done], turn);
  }

  /** Show all that is left at once, summaries and all. */
  skipToEnd() {
    this.playback.skipToEnd();
    while (this.playback.held && this.view.summary.panel) {
      this.hold.release();
      this.playback.skipToEnd();
    }
  }

  /** @param {Person[]} people by seat */
  setPeople(people) {
    if (!this.state.table) return;
    this.setNames(people);
    this.view.draw();
  }

  /** @param {boolean} enabled while it is not, as when the connection is down, the table takes no move */
  setEnabled(enabled) {
    this.state.enabled = enabled;
    this.refresh();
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
    this.mover.choose({ lifted: null, declaring: verbOf(state.suggested ?? "") === "riichi" });
    return state.suggested ? moveInWords(state.suggested, " — ") : "";
  }

  /**
   * @param {number} seat
   * @param {string} text that somebody there has said
   */
  remark(seat, text) {
    this.view.callouts.remark(text, seat);
  }

  /** Put away the last hand's summary, unless the match's result is still waiting behind it. */
  dismissScore() {
    if (!this.playback.held) this.hold.release();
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
    this.listening.abort();
    this.view.stopClocks();
    this.view.element.remove();
    markTabTitle(false);
    setWakeLock(false);
  }

  /**
   * @private
   * @param {import("../cards/playback.js").Step[]} steps
   * @param {Turn | null} turn
   */
  enqueue(steps, turn) {
    const [latest, arrived] = [turn ?? NO_TURN, performance.now()];
    this.state.latest = latest;
    if (!latest.legal.includes(this.state.suggested ?? "")) this.state.suggested = null;
    this.view.element.removeAttribute("data-settled");
    this.playback.add([...steps, () => this.takeTurn(latest, arrived)]);
    if (this.playback.held) this.updateSettled();
  }

  /**
   * @private
   * @param {Turn} turn
   * @param {number} arrived
   */
  takeTurn(turn, arrived) {
    const { state, view } = this;
    this.hold.follow(turn, performance.now() - arrived);
    state.turn = turn;
    view.plates.follow(state, arrived);
    this.refresh();
    if (turn !== state.latest) return 0;
    const isMine = turn.legal.length > 0 && !automaticMove(state);
    if (isMine && !this.alerted) {
      alertPlayer();
      const calls = new Set(turn.legal.map(verbOf).filter((verb) => verb !== "discard"));
      const names = [...calls].map((verb) => t(`verb.${verb}`));
      view.announce([turn.prompt && read(turn.prompt, state.names), ...names].filter(Boolean).join(". "));
    }
    this.alerted = isMine;
    markTabTitle(isMine);
    setWakeLock(state.seat !== null && !state.table.over && !state.reviewing);
    return 0;
  }

  /** @private */
  refresh() {
    if (!this.state.table) return;
    this.mover.refresh();
    this.view.draw();
  }

  /** A browser lets go of the wake lock when the tab is hidden. @private */
  wake() {
    const { seat, table, reviewing } = this.state;
    this.playback.skipToEnd();
    setWakeLock(seat !== null && !table?.over && !reviewing);
  }

  /**
   * @private
   * @param {Person[]} people
   */
  setNames(people) {
    this.state.people = people;
    this.state.names = SEATS.map((seat) => people[seat]?.name || t("seat.number", { number: seat }));
  }

  /** @private */
  updateSettled() {
    const { state, view, playback } = this;
    const idle = (!playback.busy || playback.held) && !state.sending;
    if (idle && state.thrown) {
      state.thrown = null;
      view.draw();
    }
    clearTimeout(this.settledTimer);
    const wait = idle ? this.guard.wait : 0;
    if (wait) this.settledTimer = setTimeout(() => this.updateSettled(), wait);
    setAttributes(view.element, { "data-settled": idle && !wait, "data-sending": state.sending });
    if (idle && !wait) for (const resolve of this.watchers.splice(0)) resolve();
  }
}
