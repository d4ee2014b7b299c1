/** Words that appear at a seat for a moment: a call, or something that its player has said. */

import { el, fill } from "../../../ui/dom.js";
import { SEATS } from "../position.js";

const CALL_MILLIS = 1300;
const REMARK_MILLIS = 4000;
const EDGE = 4;

/** @param {import("../frame.js").Box} box */
const middleOf = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

export class Callouts {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.element = el("div", { class: "callouts", "aria-hidden": "true" });
  }

  clear() {
    fill(this.element);
  }

  /**
   * A call lies over its seat's hand, where it hides no discard. The viewer's own lies where its button was.
   * @param {string} text
   * @param {number | undefined} seat none for the whole table
   * @param {string} kind its message's id
   */
  call(text, seat, kind) {
    const { frame } = this.view;
    if (!frame) return;
    const place = seat === undefined ? null : this.placeOf(seat);
    const { x, y } = place ? frame.racks[place] : middleOf(place === 0 ? frame.dock : frame.centre);
    const callout = el("p", { class: place === null ? "banner" : "callout", "data-kind": kind }, text);
    this.put(callout, `call ${seat}`, x, y, CALL_MILLIS);
  }

  /**
   * @param {string} text
   * @param {number} seat
   */
  remark(text, seat) {
    const plate = this.view.frame?.plates[this.placeOf(seat)];
    if (!plate) return;
    const { x, y } = middleOf(plate);
    this.put(el("p", { class: "remark" }, text), `remark ${seat}`, x, y, REMARK_MILLIS);
  }

  /**
   * @private
   * @param {number} seat
   */
  placeOf(seat) {
    return (seat - (this.view.state.seat ?? 0) + SEATS.length) % SEATS.length;
  }

  /**
   * Centre it on a point, as nearly as the screen allows.
   * @private
   * @param {HTMLElement} element
   * @param {string} key it replaces any other with the same
   * @param {number} x
   * @param {number} y
   * @param {number} millis
   */
  put(element, key, x, y, millis) {
    this.element.querySelector(`[data-key="${key}"]`)?.remove();
    this.element.append(element);
    const { offsetWidth: w, offsetHeight: h } = element;
    const { clientWidth, clientHeight } = this.element;
    element.dataset.key = key;
    element.style.left = `${Math.max(EDGE, Math.min(x - w / 2, clientWidth - w - EDGE))}px`;
    element.style.top = `${Math.max(EDGE, Math.min(y - h / 2, clientHeight - h - EDGE))}px`;
    setTimeout(() => element.remove(), millis);
  }
}
