/**
 * Decides how long a deal's summary stays. Play never runs on behind it: either the room holds the next deal back
 * until people have read it, or else the table holds back what it has been sent.
 */

import { NO_TURN } from "../../net/turn.js";
import { rowCount } from "../../ui/sheet.js";
import { t } from "../../ui/texts.js";

/** Where the room does not wait, as for a watcher of bots, the summary goes by itself after this long. */
const READING_MILLIS = 7000;

/**
 * @typedef {Pick<import("./view/view.js").State, "table" | "names" | "seat" | "turn" | "latest" | "reviewing"
 *   | "paused">} State
 *
 * @typedef {object} View what this needs of a table, of cards or of tiles
 * @property {State} state
 * @property {{panel: HTMLElement | null, show(row: import("./state.js").Row, state: State): void,
 *   runOut(millis: number | null): void, hide(): void}} summary
 * @property {(text: string) => void} announce
 * @property {() => void} stopClocks
 * @property {() => void} draw
 */

export class SummaryHold {
  /**
   * @param {View} view
   * @param {import("./playback.js").Playback} playback
   * @param {{refresh(): void}} sender
   * @param {() => void} onDismiss
   */
  constructor(view, playback, sender, onDismiss) {
    this.view = view;
    this.playback = playback;
    this.sender = sender;
    this.onDismiss = onDismiss;
    this.timer = 0;
    /** Whether the room was waiting for the summary to be read, at the last turn that was shown. */
    this.awaited = false;
    /** The length of the sheet when a summary was last dismissed. */
    this.dismissed = 0;
  }

  /**
   * Show the last row of the sheet.
   * @param {boolean} overtaken the next deal has been sent already
   * @param {number | null} [millis] for which it then stays, or null for as long as the viewer likes
   */
  show(overtaken, millis = READING_MILLIS) {
    const { view, playback } = this;
    const { state } = view;
    const row = state.table.sheet[state.table.sheet.length - 1];
    clearTimeout(this.timer);
    this.dismissed = 0;
    view.summary.show(row, state);
    const scores = row.scores.map((score, seat) => `${state.names[seat]}: ${score}`);
    view.announce([t("sheet.deal", { number: row.deal }), ...scores].join(". "));
    const unawaited = overtaken && !state.reviewing;
    if (unawaited && millis) this.timer = setTimeout(() => this.release(), millis);
    // With no animation there is no play to miss.
    if (unawaited && Number.isFinite(playback.speed)) playback.held = state.paused = true;
    if (playback.held || state.latest.summary) {
      state.turn = NO_TURN;
      view.stopClocks();
    }
    this.sender.refresh();
    view.draw();
  }

  /**
   * @param {import("./state.js").Turn} turn that is being shown
   * @param {number} age of the turn, in milliseconds
   */
  follow({ summary }, age) {
    const { view } = this;
    const { seat, table } = view.state;
    if (!summary) return this.endWait();
    this.awaited = true;
    if (summary.waiting.includes(seat ?? -1) && !view.summary.panel) {
      // The room has not heard of a dismissal that was lost with the connection.
      if (this.dismissed === rowCount(table)) this.onDismiss();
      else this.show(false);
    }
    view.summary.runOut(summary.millis === null ? null : summary.millis - age);
  }

  /** The room has stopped waiting, so a summary that is still up has had its time. */
  endWait() {
    if (this.awaited) this.view.summary.hide();
    this.awaited = false;
  }

  release() {
    const { view, playback } = this;
    if (!view.summary.panel) return;
    clearTimeout(this.timer);
    this.dismissed = rowCount(view.state.table);
    view.summary.hide();
    view.state.paused = false;
    view.draw();
    playback.resume();
    this.onDismiss();
  }
}
