/** Taps, drags and keys. */

import { allowSound } from "../../ui/alerts.js";

export const DOUBLE_TAP_MILLIS = 400;
const DOUBLE_TAP_REACH = 36;
const DRAG_START = 12;
const TAPPABLE = "button.card, .zone-target, .seat-target";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Press
 * @property {HTMLElement | null} button what was under the finger when it came down
 * @property {number} pointer
 * @property {number} x
 * @property {number} y
 * @property {boolean} mouse
 * @property {boolean} dragged
 */

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

/** @param {Element} element */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export class Input {
  /**
   * @param {import("./view/view.js").View} view
   * @param {import("./move-sender.js").MoveSender} sender
   */
  constructor(view, sender) {
    this.view = view;
    this.sender = sender;
    /** @type {Press | null} */
    this.press = null;
    this.lastTap = { x: 0, y: 0 };
    this.byKeyboard = false;
    const { element } = view;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    element.addEventListener("pointercancel", (event) => this.up(event));
    element.addEventListener("click", (event) => this.click(event));
    element.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (!event.isPrimary || event.button) return;
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    this.press = {
      // Use the exact point: a phone moves a touch to the nearest button, often the wrong overlapping card.
      button: document.elementFromPoint(x, y)?.closest("button") ?? buttonOf(event),
      pointer,
      x,
      y,
      mouse: event.pointerType === "mouse",
      dragged: false,
    };
    this.byKeyboard = false;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { press } = this;
    const card = press?.button;
    if (!card || press.pointer !== event.pointerId || !event.buttons) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragged) {
      if (Math.hypot(across, down) < DRAG_START || !card.matches("[data-mine] .card[data-live]")) return;
      press.dragged = true;
      card.setPointerCapture(event.pointerId);
      card.classList.add("dragged");
      this.sender.lift(card);
    }
    card.style.setProperty("--drag", `translate(${across}px, ${down}px)`);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press } = this;
    const card = press?.button;
    if (!card || !press.dragged || press.pointer !== event.pointerId) return;
    press.button = null;
    const [centre, felt] = [centreOf(card), this.view.element.getBoundingClientRect()];
    const beneath = [{ x: event.clientX, y: event.clientY }, centre]
      .flatMap(({ x, y }) => /** @type {HTMLElement[]} */ (document.elementsFromPoint(x, y)))
      .filter((element) => element.matches(TAPPABLE) && element.parentElement !== card.parentElement);
    const thrown = event.type === "pointerup" && press.y - event.clientY > card.offsetWidth * 0.6;
    card.classList.remove("dragged");
    card.style.removeProperty("--drag");
    // A short slip of the finger is a tap, and leaves the card lifted.
    if (!thrown && !(beneath.length && event.type === "pointerup")) return;
    this.view.cardLayer.dropped = {
      x: centre.x - felt.left,
      y: centre.y - felt.top,
      w: card.offsetWidth,
      angle: 0,
    };
    this.sender.drop(beneath);
    this.view.cardLayer.dropped = null;
  }

  /** @param {MouseEvent} event */
  click(event) {
    allowSound();
    const press = event.detail ? this.press : null;
    this.press = null;
    if (press?.dragged || this.isSecondTap(event)) return;
    // If the table has changed under the finger, the tap still means what it came down on.
    const button = press ? press.button : buttonOf(event);
    if (button?.dataset.move) this.sender.press(button.dataset.move);
    else if (!button || button.matches("[data-cancel]")) this.sender.cancel();
    else if (button.isConnected && button.matches(`${TAPPABLE}, [data-value]`)) {
      this.sender.tap(button, press?.mouse ?? true);
    }
    this.keepFocus();
  }

  /**
   * Whether this is the second half of a double tap whose first half made a move.
   * @param {MouseEvent} event
   */
  isSecondTap({ clientX: x, clientY: y }) {
    const near = Math.hypot(x - this.lastTap.x, y - this.lastTap.y) < DOUBLE_TAP_REACH;
    this.lastTap = { x, y };
    return near && performance.now() - this.sender.sentAt < DOUBLE_TAP_MILLIS / this.sender.playback.speed;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    this.byKeyboard = true;
    const from = buttonOf(event);
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") {
      this.view.notices.dismissScore();
      this.sender.cancel();
      this.keepFocus();
    } else if (from && event.key in ARROWS) {
      event.preventDefault();
      this.neighbour(from, ARROWS[event.key])?.focus();
    }
  }

  /**
   * Left and right go along a zone or a row of buttons; up and down go to the nearest thing that way.
   * @param {HTMLButtonElement} from
   * @param {[number, number]} direction
   */
  neighbour(from, [across, down]) {
    if (across) {
      const row = [...(from.parentElement?.querySelectorAll("button") ?? [])];
      return row[(row.indexOf(from) + across + row.length) % row.length];
    }
    const here = centreOf(from);
    const ahead = this.usable(".zone[data-mine] button.card, [data-live], .controls button")
      .map((button) => ({ button, ...centreOf(button) }))
      .filter(({ y }) => (y - here.y) * down > 24);
    ahead.sort(
      (one, other) =>
        Math.hypot(one.x - here.x, one.y - here.y) - Math.hypot(other.x - here.x, other.y - here.y),
    );
    return ahead[0]?.button;
  }

  /** @param {string} selector */
  usable(selector) {
    const found = /** @type {HTMLElement[]} */ ([...this.view.element.querySelectorAll(selector)]);
    return found.filter((element) => !element.hidden);
  }

  /** When the card or button that had the focus has gone, move the focus to the next usable control. */
  keepFocus() {
    if (!this.byKeyboard || document.activeElement !== document.body) return;
    const wanted = ["[data-dismiss]", "[data-next]", "[data-live]", "[data-verb]", "[data-mine] button.card"];
    wanted.flatMap((selector) => this.usable(selector))[0]?.focus();
  }
}
