/** Turns taps, drags and keys into picks and moves. */

import { confirmed, toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { captionOf } from "./bar.js";
import { switchMarkings } from "./pieces.js";
import { moverColour } from "./state.js";

/**
 * @typedef {import("./view.js").View} View
 * @typedef {import("./sender.js").Sender} Sender
 * @typedef {{x: number, y: number}} Spot
 */

const DRAG_PIXELS = 8;
/** @type {Record<string, [number, number]>} */
const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-99, 0],
  End: [99, 0],
};

/** A point's name, or the kind of a piece in hand. @param {Element | null} target */
function thingAt(target) {
  const button = /** @type {HTMLElement | null | undefined} */ (
    target?.closest("[data-point], [data-kind]:enabled")
  );
  return button?.dataset.point ?? button?.dataset.kind;
}

export class Input {
  /**
   * @param {View} view
   * @param {Sender} sender
   */
  constructor(view, sender) {
    this.view = view;
    this.state = view.state;
    this.sender = sender;
    /** @type {{from: string, piece: HTMLElement, start: Spot, moved: boolean} | null} */
    this.drag = null;
    this.dragEndedAt = 0;
    this.lastTapped = "";
    const { element } = view;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.pull(event));
    element.addEventListener("pointerup", (event) => this.letGo(event));
    element.addEventListener("pointercancel", () => this.letGo(null));
    element.addEventListener("click", (event) => this.click(event));
    element.addEventListener("keydown", (event) => this.key(event));
  }

  /**
   * @private
   * @param {MouseEvent} event
   */
  async click({ target, clientX: x, clientY: y, detail, timeStamp }) {
    const { view, state, sender } = this;
    const button = /** @type {Element} */ (target).closest("button");
    if (!button || timeStamp - this.dragEndedAt < 50) return;
    if (button.dataset.do === "markings") {
      switchMarkings();
      return view.draw();
    }
    const [thing, spot] = [thingAt(button), detail ? { x, y } : null];
    if (!state.enabled || sender.isBusy) return;
    if (thing) return this.tap(thing, spot);
    if (!button.closest(".controls") || (spot && view.guard.rejects(spot, button))) return;
    if (spot) view.guard.noteAction(spot);
    if (button.dataset.do === "settle") return sender.settle();
    const { move } = button.dataset;
    const asking = state.choice.buttons.find((option) => option.move === move && option.verb.confirm);
    const { last } = state.table;
    if (asking && !(await confirmed(t("table.sure"), captionOf(asking, state.table)))) return;
    // The board may have changed while the question was open.
    if (move && state.table.last === last) sender.send(move);
  }

  /**
   * @private
   * @param {string} thing
   * @param {Spot | null} spot where a pointer touched it; null for a key
   */
  tap(thing, spot) {
    const { view, state, sender } = this;
    const { choice, table } = state;
    const { held } = choice;
    if (view.board.buttons.has(thing)) view.board.moveCursor(thing);
    if (!state.turn.legal.length) return;
    if (held && choice.whole.length > 1 && thing === choice.picked[1]) return;
    const picked = held && choice.reach.has(thing) ? [held, thing] : thing === held ? [] : [thing];
    const options = picked.length ? choice.startingWith(picked) : [];
    const only = options.length === 1 && options[0].args.length === picked.length ? options[0] : null;
    const needsSecondTap = picked.length === 1 && spot && view.touch && choice.picked[0] !== thing;
    if (only && (only.verb.at_once || !needsSecondTap)) {
      // Such a move is its own undoing, so a double tap would come to nothing.
      if (only.verb.at_once && spot && view.guard.rejects(spot, null) && thing === this.lastTapped) return;
      if (spot && only.verb.at_once) view.guard.noteAction(spot);
      this.lastTapped = thing;
      return void sender.send(only.move);
    }
    choice.picked = options.length ? picked : [];
    view.draw();
    if (options.length || !picked.length) return;
    const isOwn = !view.board.buttons.has(thing) || table.pieces[thing]?.[0] === moverColour(state);
    if (!table.layout.board.squares) sender.explain(thing);
    else if (isOwn) toast(t("board.stuck"));
    else if (held) sender.explain(`${held} ${thing}`);
  }

  /**
   * @private
   * @param {PointerEvent} event
   */
  press({ target, pointerType, clientX: x, clientY: y, isPrimary, button }) {
    const { view, state } = this;
    if (!isPrimary || button) return;
    view.touch = pointerType !== "mouse";
    const from = thingAt(/** @type {Element} */ (target));
    const piece = /** @type {Element} */ (target).closest("button")?.querySelector(".piece");
    const isMovable = from && state.enabled && !this.sender.isBusy && state.choice.starts.has(from);
    this.drag =
      isMovable && piece instanceof HTMLElement ? { from, piece, start: { x, y }, moved: false } : null;
  }

  /**
   * @private
   * @param {PointerEvent} event
   */
  pull({ clientX, clientY, pointerId }) {
    const { drag, view } = this;
    if (!drag) return;
    const [x, y] = [clientX - drag.start.x, clientY - drag.start.y];
    if (!drag.moved && Math.hypot(x, y) < DRAG_PIXELS) return;
    if (!drag.moved) {
      drag.moved = true;
      view.element.setPointerCapture(pointerId);
      this.state.choice.picked = [drag.from];
      view.draw();
    }
    Object.assign(drag.piece.style, { left: `${x}px`, top: `${y}px`, zIndex: 3 });
  }

  /**
   * @private
   * @param {PointerEvent | null} event
   */
  letGo(event) {
    const { drag, state } = this;
    this.drag = null;
    if (!drag?.moved) return;
    Object.assign(drag.piece.style, { left: "", top: "", zIndex: "" });
    if (!event) return;
    this.dragEndedAt = event.timeStamp;
    const spot = { x: event.clientX, y: event.clientY };
    const to = thingAt(document.elementFromPoint(spot.x, spot.y));
    if (to && to !== drag.from && state.choice.held === drag.from) this.tap(to, spot);
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  key(event) {
    const { view, state } = this;
    const { board } = view;
    const { point } = /** @type {HTMLElement} */ (event.target).dataset;
    if (event.key === "Escape" && state.choice.picked.length) {
      state.choice.picked = [];
      view.draw();
    } else if (point && event.key in ARROWS && !(event.altKey || event.ctrlKey || event.metaKey)) {
      const [column, row] = board
        .placeOf(point)
        .map((place, axis) => Math.min(Math.max(place + ARROWS[event.key][axis], 0), board.rows.length - 1));
      board.moveCursor(board.rows[row][column]);
      board.buttons.get(board.cursor)?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
