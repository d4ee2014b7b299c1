/** Puts the surface's parts together, upright or sideways, and draws them from one state. */

import { el, setAttributes } from "../../ui/dom.js";
import { TapGuard } from "../../ui/tap-guard.js";
import { t } from "../../ui/texts.js";
import { gameTips, TipStrip } from "../../ui/tips.js";
import { Bar } from "./bar.js";
import { BoardView } from "./board-view.js";
import { Chooser } from "./chooser.js";
import { PlayerView } from "./player-view.js";
import { colourOf, nearSeat } from "./state.js";

const CLOCK_MILLIS = 200;
/** The least width that the players and the bar need beside the board. */
const SIDE_WIDTH = 250;
const SIDE_SHARE = 0.33;
const ROOM_FOR_TIPS = 640;
const ROOM_FOR_HANDS = 570;
const PLACING = "placing";

export class View {
  /**
   * @param {HTMLElement} root
   * @param {import("./state.js").State} state
   * @param {import("./index.js").Handlers} handlers
   */
  constructor(root, state, handlers) {
    this.state = state;
    this.handlers = handlers;
    /** Whether the board was last touched with a finger, which needs a second tap. */
    this.touch = matchMedia("(pointer: coarse)").matches;
    this.board = new BoardView();
    this.players = [new PlayerView("near"), new PlayerView("far")];
    this.bar = new Bar();
    this.chooser = new Chooser();
    this.tips = new TipStrip(handlers.game, () => this.draw(true), PLACING);
    this.live = el("div", { class: "visually-hidden", "aria-live": "polite" });
    this.board.element.append(this.chooser.element);
    this.place = el("div", { class: "board-place" }, this.board.element);
    const [near, far] = this.players.map(({ element }) => element);
    const parts = [this.tips.element, far, this.place, near, this.bar.element, this.live];
    this.element = el("section", { class: "felt board-table", "aria-label": t("board.table") }, ...parts);
    this.guard = new TapGuard(this.element, 1);
    /** @private */
    this.clockTimer = 0;
    root.append(this.element);
    new ResizeObserver(() => this.draw(true)).observe(this.element);
  }

  /** @param {boolean} [foreseen] whether the viewer has brought about any change of the buttons */
  draw(foreseen = true) {
    const { state, element } = this;
    if (!state.table) return;
    const hadFocus = element.contains(document.activeElement);
    const near = nearSeat(state);
    const { clientWidth: width, clientHeight: height } = element;
    const sideways = width >= height * 0.9 + SIDE_WIDTH;
    setAttributes(element, {
      "data-sideways": sideways,
      "data-short": height < (sideways ? 440 : ROOM_FOR_TIPS),
      "data-tight": !sideways && height < (this.handlers.reviewing ? ROOM_FOR_TIPS : ROOM_FOR_HANDS),
      "data-near": colourOf(state.table, near),
      "data-over": state.table.over && !this.handlers.reviewing,
      "data-reviewing": this.handlers.reviewing,
      "data-disabled": !state.enabled,
      "data-sending": state.sending !== null,
    });
    this.board.draw(state);
    for (const [at, player] of this.players.entries()) player.draw(state, at ? 1 - near : near);
    this.bar.draw(state, { settles: Boolean(this.handlers.onSettle), touch: this.touch });
    this.chooser.draw(state, this.board);
    const isPlaying = state.seat !== null && !state.table.over;
    this.tips.show(isPlaying ? (game) => this.tipsFor(game) : null, height >= ROOM_FOR_TIPS);
    this.fit(width, height, sideways);
    this.guard.noteButtons(foreseen);
    this.runClocks();
    // A button that has gone must not take the keyboard's place on the page with it.
    if (hadFocus && !element.querySelector(":focus:not([hidden] *)"))
      this.board.buttons.get(this.board.cursor)?.focus({ preventScroll: true });
  }

  /** @param {string} text for a screen reader */
  announce(text) {
    this.live.append(el("p", {}, text));
    if (this.live.childElementCount > 4) this.live.firstElementChild?.remove();
  }

  /**
   * The parts around the board keep their heights through a game, so the board never changes size under a finger.
   * @private
   * @param {number} width
   * @param {number} height
   * @param {boolean} sideways
   */
  fit(width, height, sideways) {
    const around = [...this.players.map((player) => player.element), this.bar.element, this.tips.element];
    const taken = around.reduce((sum, part) => sum + part.offsetHeight, 0);
    const padding = Number.parseFloat(getComputedStyle(this.element).paddingBottom);
    this.board.fit(
      sideways
        ? Math.min(height * 0.97, width - Math.max(SIDE_WIDTH, width * SIDE_SHARE))
        : Math.min(width - 2, height - taken - padding - 6),
    );
  }

  /** @private */
  runClocks() {
    clearTimeout(this.clockTimer);
    const running = [
      ...this.players.map((player) => player.drawClock(this.state)),
      this.bar.drawDeadline(this.state),
    ];
    if (running.includes(true)) this.clockTimer = setTimeout(() => this.runClocks(), CLOCK_MILLIS);
  }

  /**
   * @private
   * @param {string} game
   */
  tipsFor(game) {
    const teachesPlacing = this.touch && !this.state.table.layout.board.squares;
    return [...(teachesPlacing ? [{ key: PLACING, text: t("board.tip") }] : []), ...gameTips(game)];
  }
}
