/** Sends the viewer's moves, one at a time, and says why one was refused. */

import { toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";

export class Sender {
  /**
   * @param {import("./view.js").View} view
   * @param {import("./index.js").Handlers} handlers
   * @param {() => void} onIdle
   */
  constructor(view, handlers, onIdle) {
    this.view = view;
    this.handlers = handlers;
    this.onIdle = onIdle;
    /** @private */
    this.isSettling = false;
    /** @private */
    this.count = 0;
  }

  get isBusy() {
    return this.isSettling || this.view.state.sending !== null;
  }

  /**
   * @param {string} move
   * @returns {Promise<boolean>} whether it was made
   */
  async send(move) {
    const { view } = this;
    const { state } = view;
    this.count += 1;
    view.element.dataset.sent = `${this.count} ${move}`;
    view.element.removeAttribute("data-settled");
    view.tips.noteMove(true);
    Object.assign(state, { sending: move, suggested: null });
    state.choice.picked = [];
    view.draw(true);
    const refusal = await this.handlers.onMove(move).catch(() => t("table.lost"));
    state.sending = null;
    if (refusal) toast(refusal);
    view.draw(true);
    this.onIdle();
    return !refusal;
  }

  /** Make the moves that the server proposes as a fair settlement. */
  async settle() {
    const { view } = this;
    this.isSettling = true;
    view.element.removeAttribute("data-settled");
    const { last } = view.state.table;
    const moves = await this.handlers.onSettle?.();
    // They undo and redo marks, so they mean something else once the other player has changed any.
    if (moves && view.state.table.last !== last) toast(t("board.settle-late"));
    else if (moves?.length === 0) toast(t("board.settled"));
    else for (const move of moves ?? []) if (!(await this.send(move))) break;
    this.isSettling = false;
    this.onIdle();
  }

  /** @param {string} tried the arguments of what is no move */
  async explain(tried) {
    const reason = await this.handlers.onWhy?.(tried);
    if (reason) toast(reason);
  }
}
