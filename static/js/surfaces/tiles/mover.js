/** Turns taps into moves, makes those that the viewer leaves to the table, and sends them one at a time. */

import { chime, rustle } from "../../ui/alerts.js";
import { confirmed } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { automaticMove, choices, moveWith, tilesOf, verbOf } from "./state.js";

/** An automatic pass takes an uneven time, which is the same whether or not it skips a call. */
const PASS_MILLIS = { least: 250, most: 700 };
/** Long enough to see the tile that is about to go. */
const LOOK_MILLIS = 800;
const SOONEST_MILLIS = 20;

export class Mover {
  /**
   * @param {import("./view/view.js").View} view
   * @param {import("../cards/playback.js").Playback} playback
   * @param {import("../cards/index.js").Handlers} handlers
   * @param {() => void} onSending called when a move leaves, and when it has been answered
   */
  constructor(view, playback, handlers, onSending) {
    this.view = view;
    this.state = view.state;
    this.playback = playback;
    this.handlers = handlers;
    this.onSending = onSending;
    this.sent = 0;
    /** @type {{move: string, timer: number} | null} */
    this.planned = null;
  }

  /** After any change of the turn or of the viewer's wishes: drop a choice that is moot, and plan ahead. */
  refresh() {
    const { state } = this;
    if (!choices(state).some((move) => verbOf(move) === "riichi")) state.declaring = false;
    if (state.lifted && !moveWith(state, state.lifted.tile)) state.lifted = null;
    const move = state.enabled && !state.sending ? automaticMove(state) : undefined;
    if (move === this.planned?.move) return;
    clearTimeout(this.planned?.timer);
    const { least, most } = PASS_MILLIS;
    const millis = move === "pass" ? least + Math.random() * (most - least) : LOOK_MILLIS;
    const wait = Math.max(millis / this.playback.speed, SOONEST_MILLIS);
    this.planned = move ? { move, timer: setTimeout(() => this.send(move), wait) } : null;
  }

  /**
   * One tap lifts a tile, and a second plays it.
   * @param {import("./state.js").Picked} picked
   * @param {boolean} sure it needs no second tap
   */
  tap(picked, sure) {
    const { state } = this;
    if (!state.enabled) return;
    // A tap on a tile that is about to be playable cuts the animation short, but plays nothing unseen.
    const isEarly = state.turn !== state.latest && !moveWith(state, picked.tile);
    if (isEarly) this.playback.skipToEnd();
    const move = moveWith(state, picked.tile);
    if (!move) return void this.explain(picked.tile);
    if (!isEarly && (sure || state.lifted?.key === picked.key)) this.press(move);
    else this.choose({ lifted: picked });
  }

  /** @param {Partial<Pick<import("./state.js").State, "lifted" | "declaring">>} choice */
  choose(choice) {
    Object.assign(this.state, choice);
    this.view.dock.refuse(null);
    this.refresh();
    this.view.draw();
  }

  /** @param {string} move */
  async press(move) {
    const { state, view } = this;
    const verb = verbOf(move);
    if (state.table.layout.verbs[verb].confirm && !(await confirmed(t("table.sure"), t(`verb.${verb}`))))
      return;
    if (!choices(state).includes(move)) return;
    view.summary.hide();
    if (verb === "discard") view.tips.noteMove(true);
    this.send(move);
  }

  /**
   * @private
   * @param {string} tile
   */
  async explain(tile) {
    const { state, view } = this;
    if (state.table.over || state.sending) return;
    this.choose({ lifted: null });
    if (state.declaring) return view.dock.refuse(t("tiles.not-for-riichi"));
    if (state.latest.legal.includes(`discard ${tile}`)) return;
    const reason = await this.handlers.onWhy?.(tile).catch(() => undefined);
    if (reason && !moveWith(state, tile)) view.dock.refuse(reason);
  }

  /**
   * @private
   * @param {string} move
   */
  async send(move) {
    const { state, view } = this;
    clearTimeout(this.planned?.timer);
    this.planned = null;
    if (!state.enabled || !state.latest.legal.includes(move)) return;
    this.playback.skipToEnd();
    this.sent += 1;
    view.element.dataset.sent = `${this.sent} ${move}`;
    const thrown = state.table.layout.verbs[verbOf(move)].to ? tilesOf(move)[0] : null;
    Object.assign(state, { sending: true, thrown, suggested: null });
    if (thrown) rustle();
    if (move === "pass") view.draw();
    else this.choose({ lifted: null });
    this.onSending();
    const refusal = await this.handlers.onMove(move).catch(() => t("table.lost"));
    state.sending = false;
    if (refusal) {
      state.thrown = null;
      view.dock.refuse(refusal);
      chime(220);
    }
    this.refresh();
    view.draw();
    this.onSending();
  }
}
