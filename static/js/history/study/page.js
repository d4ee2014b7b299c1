/** The replay of a game on a board, in which the viewer can number the stones and try a line of their own. */

import { call } from "../../net/api.js";
import { NO_TURN } from "../../net/turn.js";
import { createTable } from "../../surfaces/board/index.js";
import { allowSound } from "../../ui/alerts.js";
import { setAttributes, toast } from "../../ui/dom.js";
import { inBrowser } from "../../ui/storage.js";
import { loadTexts, read, t } from "../../ui/texts.js";
import { byId, ReplayPage } from "../replay-page.js";
import * as timeline from "./timeline.js";

/**
 * @typedef {timeline.Stop & {turn?: import("../../net/turn.js").Turn}} Stop with what may be played, once that is known
 * @typedef {{events: timeline.TableEvent[], seat: number | null, turn: import("../../net/turn.js").Turn,
 *   why: import("../../ui/texts.js").Message | null}} Position
 */

/** A slider that is being dragged passes many positions, and only the one where it rests is asked about. */
const REST_MILLIS = 120;
const UNDECIDED = { over: false, winners: [], verdict: null, sheet: [], totals: [0, 0] };

class StudyPage extends ReplayPage {
  constructor() {
    const handlers = {
      reviewing: true,
      onMove: (/** @type {string} */ move) => this.tryMove(move),
      onWhy: (/** @type {string} */ tried) => this.explain(tried),
    };
    super((root) => createTable(root, handlers), timeline);
    /** The game as it was played. @type {Stop[]} */
    this.played = this.player.stops;
    this.isTrying = false;
    /** @private */
    this.restTimer = 0;
    this.player.dress = (/** @type {Stop} */ stop) => {
      const turn = this.isTrying ? (stop.turn ?? NO_TURN) : null;
      // The game may have been resigned here, and the viewer's line goes on as if it had not.
      const isRevived = Boolean(turn?.legal.length) && stop.table.over;
      const table = isRevived ? { ...stop.table, ...UNDECIDED } : stop.table;
      return { table: byId("numbers")?.checked ? { ...table, numbers: stop.numbers } : table, turn };
    };
  }

  open() {
    const numbers = byId("numbers");
    if (numbers) numbers.checked = Boolean(inBrowser.get("numbers"));
    numbers?.addEventListener("change", () => {
      inBrowser.set("numbers", numbers.checked);
      this.player.jump(this.player.at);
    });
    byId("try").onclick = () => this.setTrying(!this.isTrying);
    document.addEventListener("click", allowSound, true);
    super.open();
  }

  /** @returns {Stop} */
  get stop() {
    return this.player.stop;
  }

  /** A line of one's own has no address, so the link leads to where it left the game. */
  get linked() {
    return this.played[Math.min(this.player.at, this.branchAt)];
  }

  /** @private */
  get branchAt() {
    const first = this.player.stops.findIndex((/** @type {Stop} */ stop) => stop.isOwn);
    return first < 0 ? this.played.length - 1 : first - 1;
  }

  draw() {
    super.draw();
    const { stop, isTrying } = this;
    const comment = (!stop.isOwn && this.recording.comments[stop.move]) || "";
    byId("try").textContent = t(isTrying ? "study.back" : "study.try");
    setAttributes(byId("stage"), { "data-own-keys": isTrying });
    setAttributes(byId("comment"), { hidden: !Object.keys(this.recording.comments).length });
    byId("comment").textContent = comment;
    byId("line").value = JSON.stringify(this.line());
    clearTimeout(this.restTimer);
    if (isTrying && !stop.turn) this.restTimer = setTimeout(() => this.learnTurn(stop), REST_MILLIS);
  }

  /**
   * @private
   * @param {boolean} isTrying
   */
  setTrying(isTrying) {
    const at = Math.min(this.player.at, this.branchAt);
    this.isTrying = isTrying;
    this.player.replace(this.played, at);
  }

  /**
   * The moves up to the position on show, as the server takes them.
   * @private
   */
  line() {
    const { stops, at } = this.player;
    const { layout, dealer } = this.stop.table;
    const moves = stops.slice(1, at + 1).map(({ table: { last } }) => [last.seat, last.move]);
    return { game: layout.game, options: this.recording.options, dealer, moves };
  }

  /**
   * @private
   * @param {object} asked
   * @returns {Promise<{answer?: Position, refusal?: string}>}
   */
  ask(asked) {
    return call("POST", "/replay/line", { ...this.line(), ...asked }, { changes: false });
  }

  /**
   * @private
   * @param {Stop} stop
   */
  async learnTurn(stop) {
    const { answer, refusal } = await this.ask({});
    if (!answer) return void toast(refusal ?? "");
    stop.turn = turnOf(answer);
    if (stop === this.stop && this.isTrying) this.player.jump(this.player.at);
  }

  /**
   * @private
   * @param {string} move
   */
  async tryMove(move) {
    const { stop, player } = this;
    const { answer, refusal } = await this.ask({
      moves: [...this.line().moves, [stop.turn?.waiting[0], move]],
    });
    if (!answer) return refusal ?? null;
    if (stop !== this.stop || !this.isTrying) return null;
    const next = timeline.stopAfter(
      { ...stop, table: { ...stop.table, ...UNDECIDED } },
      answer.events,
      answer.seat,
    );
    player.replace(
      [...player.stops.slice(0, player.at + 1), { ...next, isOwn: true, turn: turnOf(answer) }],
      player.at,
    );
    player.moveOn();
    return null;
  }

  /**
   * @private
   * @param {string} tried
   */
  async explain(tried) {
    const { answer, refusal } = await this.ask({ tried });
    return answer?.why ? read(answer.why, this.names) : (refusal ?? "");
  }
}

/** The viewer moves for one seat at a time, even where both may. @param {Position} position */
const turnOf = ({ seat, turn }) => ({ ...turn, waiting: seat === null ? [] : [seat] });

loadTexts(document.body.dataset.texts ?? "").then(() => new StudyPage().open());
