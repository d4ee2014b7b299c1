/** Taps, drags and keys. */

import { allowSound } from "../../ui/alerts.js";
import { settings } from "../../ui/settings.js";

const DRAG_START = 12;
const HELD = "button.mahjong-tile";
const CONTROLS = ".controls button";
/** Where the focus goes when what had it has gone. A call is never made by an Enter that came too soon. */
const NEXT_FOCUS = [
  "[data-dismiss]",
  '[data-move="ron"], [data-move="tsumo"]',
  '[data-move="pass"]',
  '[data-zone^="drawn"] [data-live]',
  "[data-live]",
  HELD,
];

/**
 * @typedef {object} Press
 * @property {HTMLElement | null} button what was under the finger when it came down
 * @property {boolean} rejected it was not meant for what is there
 * @property {number} x
 * @property {number} y
 * @property {boolean} mouse
 * @property {boolean} dragged
 */

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

/** @param {HTMLElement} element */
const pickedOf = ({ dataset: { card = "", key = "" } }) => ({ tile: card, key });

export class Input {
  /**
   * @param {import("./view/view.js").View} view
   * @param {import("./mover.js").Mover} mover
   * @param {import("../../ui/tap-guard.js").TapGuard} guard
   */
  constructor(view, mover, guard) {
    this.view = view;
    this.mover = mover;
    this.guard = guard;
    /** @type {Press | null} */
    this.press = null;
    /** Set while the viewer's own gesture is being acted on. */
    this.acting = false;
    this.byKeyboard = false;
    /** What the focus was last offered. @type {string | undefined} */
    this.offered = undefined;
    view.onDraw = () => {
      guard.noteButtons(this.acting || view.state.sending);
      this.keepFocus();
    };
    const { element } = view;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    element.addEventListener("pointercancel", (event) => this.up(event));
    element.addEventListener("click", (event) => this.click(event));
    element.addEventListener("keydown", (event) => this.key(event));
    element.addEventListener("pointerover", (event) => event.pointerType === "mouse" && this.point(event));
    element.addEventListener("focusin", (event) => this.byKeyboard && this.point(event));
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (!event.isPrimary || event.button) return;
    const { clientX: x, clientY: y } = event;
    // Use the exact point: a phone moves a touch to the nearest button, often the neighbouring tile.
    const button = document.elementFromPoint(x, y)?.closest("button") ?? buttonOf(event);
    const rejected = this.guard.rejects({ x, y }, button);
    this.press = { button, rejected, x, y, mouse: event.pointerType === "mouse", dragged: false };
    this.byKeyboard = false;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { press } = this;
    const tile = press?.button;
    if (!tile?.matches("[data-live]") || !press || press.rejected || !event.isPrimary || !event.buttons)
      return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragged) {
      if (Math.hypot(across, down) < DRAG_START) return;
      press.dragged = true;
      tile.setPointerCapture(event.pointerId);
      tile.classList.add("dragged");
      this.act(() => this.mover.choose({ lifted: pickedOf(tile) }));
    }
    tile.style.setProperty("--drag", `translate(${across}px, ${down}px)`);
  }

  /**
   * A tile that is thrown up the table is played. After a short slip of the finger it stays lifted.
   * @param {PointerEvent} event
   */
  up(event) {
    const { press } = this;
    const tile = press?.button;
    if (!tile || !press.dragged || !event.isPrimary) return;
    press.button = null;
    if (event.type === "pointerup" && press.y - event.clientY > tile.offsetHeight) {
      this.act(() => this.mover.tap(pickedOf(tile), true));
    }
    tile.classList.remove("dragged");
    tile.style.removeProperty("--drag");
  }

  /** @param {MouseEvent} event */
  click(event) {
    allowSound();
    const press = event.detail ? this.press : null;
    this.press = null;
    if (press?.dragged || press?.rejected) return;
    // If the table has changed under the finger, the tap still means what it came down on.
    const button = press ? press.button : buttonOf(event);
    const { mover } = this;
    const sent = mover.sent;
    this.act(() => {
      if (!button) mover.choose({ lifted: null });
      else if (button.dataset.move) mover.press(button.dataset.move);
      else if (button.matches("[data-declare]")) mover.choose({ declaring: true });
      else if (button.matches("[data-cancel]")) mover.choose({ declaring: false, lifted: null });
      else if (button.isConnected && button.matches(HELD))
        mover.tap(pickedOf(button), (press?.mouse ?? true) || settings.oneTap);
    });
    // These put other buttons where the finger is, without making a move.
    const swaps = button?.matches("[data-declare], [data-cancel], [data-dismiss]");
    if (press && (mover.sent > sent || swaps)) this.guard.noteAction(press);
    if (swaps) mover.onSending();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    this.byKeyboard = true;
    const from = buttonOf(event);
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") {
      if (this.view.summary.panel) this.view.summary.onDismiss();
      this.act(() => this.mover.choose({ declaring: false, lifted: null }));
    } else if (event.key.startsWith("Arrow") && from?.matches(`${HELD}, ${CONTROLS}`)) {
      event.preventDefault();
      this.neighbour(from, event.key)?.focus();
    }
  }

  /**
   * Left and right go along the hand or the buttons; up and down go from the one to the other.
   * @param {HTMLElement} from
   * @param {string} key
   */
  neighbour(from, key) {
    const [own, other] = from.matches(HELD) ? [HELD, CONTROLS] : [CONTROLS, HELD];
    if (key === "ArrowUp" || key === "ArrowDown") return this.all(other)[0];
    const row = this.all(own);
    return row[(row.indexOf(from) + (key === "ArrowLeft" ? row.length - 1 : 1)) % row.length];
  }

  /**
   * Show what the tile under the mouse or the focus would leave the hand waiting for.
   * @param {Event} event
   */
  point(event) {
    const { state } = this.view;
    const button = buttonOf(event);
    const pointed = (button?.matches(HELD) && button.dataset.card) || null;
    if (pointed === state.pointed) return;
    state.pointed = pointed;
    this.view.draw();
  }

  /** @param {() => void} action one that the viewer asked for, so that its effect on the buttons is no surprise */
  act(action) {
    this.acting = true;
    action();
    this.acting = false;
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.view.element.querySelectorAll(selector)]);
  }

  /** The focus follows the play: it leaves a tile that cannot be played for something that can be pressed. */
  keepFocus() {
    const focused = document.activeElement;
    const isIdle = focused?.matches(`${HELD}:not([data-live])`);
    if (!this.byKeyboard || !(focused === document.body || isIdle)) return;
    const [next] = NEXT_FOCUS.flatMap((selector) => this.all(selector));
    const wanted = next?.dataset.move ?? next?.dataset.key ?? next?.tagName;
    // Somebody who is reading along their hand is moved on only once for each new thing to do.
    if (!isIdle || (wanted !== this.offered && !next.matches(`${HELD}:not([data-live])`))) next?.focus();
    this.offered = wanted;
  }
}
