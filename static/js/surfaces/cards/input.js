/** Taps, drags and keys. */

import { allowSound } from "../../ui/alerts.js";

const DRAG_START = 12;
const TAPPABLE = "button.card, .zone-target, .seat-target";
const DRAGGABLE =
  "[data-mine] .card[data-live], .zone:not([data-kind=grid]) .card[data-live]:not([data-next]), [data-loose]";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Press
 * @property {HTMLElement | null} button what was under the finger when it came down
 * @property {HTMLElement | null} card the one there that can be dragged
 * @property {boolean} rejected it was not meant for what is there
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
   * @param {import("../../ui/tap-guard.js").TapGuard} guard
   */
  constructor(view, sender, guard) {
    this.view = view;
    this.sender = sender;
    /** @type {Press | null} */
    this.press = null;
    this.guard = guard;
    /** Set while the viewer's own gesture is being acted on. */
    this.acting = false;
    this.byKeyboard = false;
    view.onDraw = () => guard.noteButtons(this.acting || sender.sending);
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
    // Use the exact point: a phone moves a touch to the nearest button, often the wrong overlapping card.
    const [top, ...lower] = /** @type {HTMLElement[]} */ (document.elementsFromPoint(x, y));
    const hit = top?.matches("span[data-loose]") ? lower[0] : top;
    const button = hit?.closest("button") ?? buttonOf(event);
    const card = [top, button].find((one) => one?.matches(DRAGGABLE)) ?? null;
    this.press = {
      button,
      card,
      rejected: this.guard.rejects({ x, y }, button),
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
    const card = press?.card;
    if (!card || press.pointer !== event.pointerId || !event.buttons) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragged) {
      if (Math.hypot(across, down) < DRAG_START || !card.matches(DRAGGABLE)) return;
      press.dragged = true;
      card.setPointerCapture(event.pointerId);
      card.classList.add("dragged");
      this.act(() => this.sender.lift(card));
    }
    card.style.setProperty("--drag", `translate(${across}px, ${down}px)`);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press } = this;
    const card = press?.card;
    if (!card || !press.dragged || press.pointer !== event.pointerId) return;
    press.card = null;
    const [centre, felt] = [centreOf(card), this.view.element.getBoundingClientRect()];
    const points = [{ x: event.clientX, y: event.clientY }, centre];
    const beneath = points
      .flatMap(({ x, y }) => /** @type {HTMLElement[]} */ (document.elementsFromPoint(x, y)))
      .filter((element) => element.matches(TAPPABLE) && element.closest(".zone") !== card.closest(".zone"));
    // A card of the viewer's own is thrown up the table. Any other may be drawn in any direction.
    const [across, up] = [event.clientX - press.x, press.y - event.clientY];
    const reach = card.matches("[data-mine] [data-live]") ? up : Math.hypot(across, up);
    const thrown =
      event.type === "pointerup" && (reach > card.offsetWidth * 0.6 || card.matches("[data-loose]"));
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
    const zone = card.hasAttribute("data-loose") && card.closest(".zone")?.getAttribute("data-zone");
    const heap = this.heapAt(points[0].x - felt.left, points[0].y - felt.top);
    this.act(() => (zone ? this.sender.dropFrom(zone, beneath) : this.sender.drop(beneath, heap)));
    this.view.cardLayer.dropped = null;
  }

  /**
   * The slot of the shared heap that lies at this point of the felt.
   * @param {number} x
   * @param {number} y
   */
  heapAt(x, y) {
    const heaps = [...this.view.cardLayer.views.values()].filter(({ zone }) => zone.kind === "groups");
    const cards = heaps.flatMap((heap) => [...heap.cards.values()]);
    return cards.find((card) => Math.abs(card.x - x) < card.w / 2 && Math.abs(card.y - y) < card.w * 0.7)
      ?.slot;
  }

  /** @param {() => void} action one that the viewer asked for, so that its effect on the buttons is no surprise */
  act(action) {
    this.acting = true;
    action();
    this.acting = false;
  }

  /** @param {MouseEvent} event */
  click(event) {
    allowSound();
    const press = event.detail ? this.press : null;
    this.press = null;
    if (press?.dragged || press?.rejected) return;
    // If the table has changed under the finger, the tap still means what it came down on.
    const button = press ? press.button : buttonOf(event);
    const { sender } = this;
    const made = sender.made;
    this.act(() => {
      if (button?.dataset.move) sender.press(button.dataset.move);
      else if (!button || button.matches("[data-cancel]")) sender.cancel();
      else if (button.isConnected && button.matches(`${TAPPABLE}, [data-value]`))
        sender.tap(button, press?.mouse ?? true);
    });
    // These put other buttons where the finger is, without making a move.
    const swaps = button?.matches("[data-cancel], [data-value], [data-dismiss]");
    if (press && (sender.made > made || swaps)) this.guard.noteAction(press);
    if (swaps) sender.onSending();
    this.keepFocus();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    this.byKeyboard = true;
    const from = buttonOf(event);
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") {
      if (this.view.summary.panel) this.view.summary.onDismiss();
      this.act(() => this.sender.cancel());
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
