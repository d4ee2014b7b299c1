/** Speech bubbles and refusals. Each stands as near to its speaker as it can without covering anything needed. */

import { cardRow, withSuitSigns } from "../../../ui/cards.js";
import { el, fill, setAttributes } from "../../../ui/dom.js";
import { read } from "../../../ui/texts.js";
import { cardObstacles, clearing, distanceTo, isClear, NEEDED } from "../layout/clearing.js";

/**
 * @typedef {import("../layout/flow.js").Box} Box
 * @typedef {import("../layout/clearing.js").Obstacle} Obstacle
 * @typedef {{element: HTMLElement, seat?: number, box?: Box, near?: {x: number, y: number}}} Bubble
 */

const REFUSAL = "refusal";
const REFUSAL_MILLIS = 4000;
const ONLY_EMOJI = /^(?:\p{Extended_Pictographic}\uFE0F?){1,3}$/u;
/** What it costs to cover each part of the table that is not a card. */
const COSTS = {
  ".mark, .zone-count, .zone-target:not([data-form=round]), .seat-target, .seat-bank": NEEDED,
  ".prompt, .countdown, .controls button, .chooser, .deal-score, .tip, .table-tools > *": NEEDED,
  ".seat-face": 0.08,
  ".seat-name": 0.06,
};

export class Bubbles {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.speech = el("div", { "aria-hidden": "true" });
    this.alert = el("div", { role: "alert" });
    this.element = el("div", { class: "bubbles" }, this.speech, this.alert);
    /** By speaker, the newest last. @type {Map<string, Bubble>} */
    this.shown = new Map();
  }

  /** @param {import("../state.js").Said} said */
  say({ text, seat, cards }) {
    const words = read(text, this.view.state.names);
    const element = el(
      "div",
      { class: seat === undefined ? "bubble banner" : "bubble" },
      withSuitSigns(words),
      cards && cardRow(cards),
    );
    // A bubble with cards is large, so only the latest one stays.
    for (const [speaker, other] of this.shown)
      if (cards && other.element.querySelector(".cards")) this.remove(speaker);
    const speaker = seat === undefined ? `table ${text.id}` : `seat ${seat}`;
    this.show(speaker, { element, seat }, 1900 + words.length * 45 + (cards ? 1400 : 0));
  }

  /**
   * A line of the chat, or a reaction.
   * @param {number} seat
   * @param {string} text
   */
  remark(seat, text) {
    const element = el(
      "div",
      { class: "bubble chatter", "data-reaction": ONLY_EMOJI.test(text) },
      el("bdi", {}, text),
    );
    this.show(`chat ${seat}`, { element, seat }, 2900 + Math.min(text.length, 80) * 45);
  }

  /**
   * Show for a few seconds why a move was refused. With no text, clear it.
   * @param {string} [text]
   */
  refuse(text) {
    if (!text) return this.remove(REFUSAL);
    const element = el("div", { class: "bubble refusal" }, withSuitSigns(text));
    this.show(REFUSAL, { element }, REFUSAL_MILLIS + text.length * 20);
  }

  clear() {
    this.shown.clear();
    fill(this.speech);
    fill(this.alert);
  }

  /** Move aside whatever the table has come to lie under. The newest bubble has the first choice. */
  draw() {
    if (!this.shown.size || !this.view.scene) return;
    const screen = { w: this.view.element.clientWidth, h: this.view.element.clientHeight };
    const obstacles = [...cardObstacles(this.view.scene), ...this.obstacles()];
    const bubbles = [...this.shown].reverse();
    for (const [speaker, bubble] of bubbles) {
      const { box } = bubble;
      const others = bubbles.flatMap(([, other]) =>
        other !== bubble && other.box ? [{ ...other.box, cost: 1 }] : [],
      );
      // A refusal answers the prompt, and so may stand in its place.
      const around = speaker === REFUSAL ? obstacles.filter((one) => !("prompt" in one)) : obstacles;
      const face = this.view.scene.plates.get(bubble.seat ?? -1)?.face;
      const followed = !face || (face.x === bubble.near?.x && face.y === bubble.near.y);
      const stays =
        box && followed && isClear(box, around) && box.x + box.w <= screen.w && box.y + box.h <= screen.h;
      if (!stays) this.place(bubble, speaker, [...around, ...others], screen);
      if (bubble.box) obstacles.push({ ...bubble.box, cost: NEEDED });
    }
  }

  /**
   * @private
   * @param {string} speaker
   * @param {Bubble} bubble
   * @param {number} millis
   */
  show(speaker, bubble, millis) {
    this.remove(speaker);
    this.shown.set(speaker, bubble);
    (speaker === REFUSAL ? this.alert : this.speech).append(bubble.element);
    this.draw();
    setTimeout(() => this.shown.get(speaker) === bubble && this.remove(speaker), millis);
  }

  /**
   * @private
   * @param {string} speaker
   */
  remove(speaker) {
    this.shown.get(speaker)?.element.remove();
    this.shown.delete(speaker);
  }

  /**
   * @private
   * @returns {Obstacle[]}
   */
  obstacles() {
    const felt = this.view.element;
    const origin = felt.getBoundingClientRect();
    return Object.entries(COSTS).flatMap(([selector, cost]) =>
      [...felt.querySelectorAll(selector)].flatMap((element) => {
        const { left, top, width: w, height: h } = element.getBoundingClientRect();
        const prompt = element.matches(".prompt") && { prompt: true };
        return w && h ? [{ x: left - origin.left, y: top - origin.top, w, h, cost, ...prompt }] : [];
      }),
    );
  }

  /**
   * A bubble that finds no room by its speaker is made smaller, and then stands farther off with their name on it.
   * If there is no room at all it waits out of sight: its words are in the log or the chat.
   * @private
   * @param {Bubble} bubble
   * @param {string} speaker
   * @param {Obstacle[]} obstacles
   * @param {{w: number, h: number}} screen
   */
  place(bubble, speaker, obstacles, screen) {
    const { element, seat } = bubble;
    const { plates, stage, promptBar } = /** @type {import("../layout/scene.js").Scene} */ (this.view.scene);
    const plate = plates.get(seat ?? -1);
    const home = speaker === REFUSAL ? { ...promptBar, y: promptBar.y + promptBar.h - 20 } : stage;
    const near = plate?.face ?? { x: home.x + home.w / 2, y: home.y };
    const reach = plate ? plate.unit * 1.5 + plate.text * 3 : Number.POSITIVE_INFINITY;
    const name = seat === undefined ? null : this.view.state.names[seat];
    bubble.near = near;
    element.hidden = false;
    for (const [size, named] of [["usual"], ["narrow"], ["small"], ["usual", name], ["small", name]]) {
      setAttributes(element, { "data-size": size, "data-name": named });
      bubble.box = clearing({ w: element.offsetWidth, h: element.offsetHeight }, near, obstacles, screen);
      if (isClear(bubble.box, obstacles) && (named || distanceTo(bubble.box, near) <= reach)) break;
    }
    const box = /** @type {Box} */ (bubble.box);
    Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px` });
    if (plate) pointAt(element, box, near);
    if (isClear(box, obstacles) || speaker === REFUSAL) return;
    element.hidden = true;
    bubble.box = undefined;
  }
}

/**
 * Put a bubble's tail at the point of its edge that is nearest to the speaker.
 * @param {HTMLElement} element
 * @param {Box} box
 * @param {{x: number, y: number}} speaker
 */
function pointAt({ style }, { x, y, w, h }, speaker) {
  const [across, down] = [speaker.x - x, speaker.y - y];
  const beside = Math.max(-across, across - w) > Math.max(-down, down - h);
  /** @type {(at: number, most: number, onEdge: boolean) => number} */
  const tail = (at, most, onEdge) =>
    onEdge ? (at < most / 2 ? 1 : most - 1) : Math.max(14, Math.min(at, most - 14));
  style.setProperty("--tail-x", `${tail(across, w, beside)}px`);
  style.setProperty("--tail-y", `${tail(down, h, !beside)}px`);
}
