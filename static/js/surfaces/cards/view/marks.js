/** Draws the marks that stand on the table itself and at its zones. */

import { withLargeEmoji, withSuitSigns } from "../../../ui/cards.js";
import { el, refill, setAttributes } from "../../../ui/dom.js";
import { read } from "../../../ui/texts.js";
import { LABEL } from "../layout/flow.js";
import { labelWidth } from "../layout/lettering.js";
import { TALL } from "../layout/shapes.js";
import { putBox } from "./card-layer.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("../layout/scene.js").Scene} Scene
 * @typedef {import("../state.js").Mark} Mark
 */

/**
 * @param {Mark} mark
 * @param {readonly string[]} names
 */
export const markElement = (mark, names) =>
  el("span", { class: `mark ${mark.style}` }, withLargeEmoji(read(mark.text, names)));

/**
 * @param {HTMLElement} element
 * @param {import("../layout/scene.js").Nook} box
 */
function putInCorner(element, box) {
  putBox(element, box);
  setAttributes(element, { "data-corner": box.corner });
}

/** @param {string[]} aims the goal, and perhaps a limit */
const goalElement = ([goal, limit]) =>
  goal && el("span", { class: "mark goal" }, withSuitSigns(goal), limit && el("small", {}, limit));

/**
 * The largest type at which a text fits a box, with some slack for the display face and for broken lines.
 * @param {string} text
 * @param {import("../layout/flow.js").Box} box
 */
function largestType(text, { w, h }) {
  const ems = labelWidth(text, 1) * 1.2;
  let size = text.length > 4 ? 44 : 60;
  while (size > 13 && (Math.ceil((ems * size) / w) * 1.2 + 0.2) * size > h) size -= 1;
  return size;
}

export class Marks {
  constructor() {
    this.quiet = el("div", { class: "table-marks" });
    this.goal = el("div", { class: "table-goal" });
    this.loud = el("div", { class: "table-loud" });
    this.gestures = el("div");
    this.element = el("div", {}, this.quiet, this.goal, this.loud, this.gestures);
  }

  /**
   * @param {Scene} scene
   * @param {State} state
   */
  draw(scene, state) {
    const { table, names } = state;
    const general = table.marks.filter((mark) => mark.seat === undefined && mark.zone === undefined);
    const loud = general.filter((mark) => mark.style === "loud");
    const quiet = general.filter((mark) => mark.style !== "loud");
    const aims = [table.goal, table.layout.limit].map((text) => (text ? read(text, names) : ""));
    refill(this.quiet, [quiet, names], () => quiet.map((mark) => markElement(mark, names)));
    refill(this.goal, aims, () => [goalElement(aims)]);
    putInCorner(this.quiet, scene.marks);
    putInCorner(this.goal, scene.goal);

    const size = largestType(loud.map((mark) => read(mark.text, names)).join(" "), scene.loud);
    putBox(this.loud, scene.loud);
    this.loud.style.fontSize = `${size}px`;
    refill(this.loud, [loud, names], () => loud.map((mark) => markElement(mark, names)));
    this.drawGestures(scene, state);
  }

  /**
   * A seat's loud mark, such as a hand sign, is drawn large in the middle, on that seat's side of it.
   * @param {Scene} scene
   * @param {State} state
   */
  drawGestures({ stage, plates }, { table, names }) {
    const marks = table.marks.filter((mark) => mark.style === "loud" && mark.seat !== undefined);
    const size = Math.min(140, stage.h / 2.3, stage.w / Math.max(3, Math.min(plates.size - 1, 6)));
    refill(this.gestures, [marks, names, stage], () =>
      marks.map((mark) => {
        const { face, form } = /** @type {import("../layout/seating.js").Plate} */ (
          plates.get(mark.seat ?? 0)
        );
        const toward = form === "mine" ? { x: stage.x + stage.w / 2, y: stage.y + stage.h } : face;
        const inward = Math.max(stage.x + size / 2, Math.min(toward.x, stage.x + stage.w - size / 2));
        const x = toward.y < stage.y ? toward.x : inward;
        const y = Math.max(stage.y + size * 0.55, Math.min(toward.y, stage.y + stage.h - size * 0.75));
        const owner = el("span", { class: "visually-hidden" }, names[mark.seat ?? 0]);
        const gesture = el("div", { class: "gesture" }, owner, markElement(mark, names));
        putBox(gesture, { x: x - size / 2, y: y - size / 2, w: size, h: size });
        gesture.style.fontSize = `${Math.max(11, size / 6)}px`;
        return gesture;
      }),
    );
  }
}

/**
 * The labels beneath a zone and beneath its slots.
 * @param {import("../state.js").Zone} zone
 * @param {Scene} scene
 * @param {State} state
 */
export function labelsOf(zone, scene, { table, names }) {
  const { box, cards, gaps, counted } = /** @type {import("../layout/flow.js").Area} */ (
    scene.areas.get(zone.id)
  );
  const marks = table.marks.filter((mark) => mark.zone === zone.id);
  const owner =
    scene.blocks.get(zone.id)?.borrowed && el("span", { class: "mark plain" }, names[zone.seat ?? 0]);
  const slots = new Set([...marks.map((mark) => mark.slot), ...(owner ? [undefined] : [])]);
  return [...slots].map((slot) => {
    const heap = slot === undefined ? [] : [...cards, ...gaps].filter((card) => card.slot === slot);
    const [first] = heap;
    const here = marks.filter((mark) => mark.slot === slot).map((mark) => markElement(mark, names));
    const label = el("div", { class: "zone-label" }, slot === undefined && owner, ...here);
    let x = first ? (first.x + heap[heap.length - 1].x) / 2 : box.x + box.w / 2;
    let y = first ? first.y + (first.w * TALL) / 2 + 3 : box.y + box.h + (counted ? 6 : 3);
    // A grid has no room between its lines, so there a mark sits on its card: at its corner, if it has words.
    const tiled = scene.blocks.get(zone.id)?.tiled;
    if (first?.tall) y = first.y - 11 - (tiled ? (first.w * first.tall) / 2 - 1 : 0);
    if (first?.tall && tiled && "face" in first) x -= first.w / 2 - 3;
    label.classList.toggle("on-card", Boolean(first?.tall));
    label.classList.toggle("initial", Boolean(first && tiled && "face" in first));
    // Heaps lie side by side, so a heap's label may be no wider than the heap.
    const span = first && !first.tall ? 2 * (x - first.x) + first.w * 1.14 : scene.width;
    const w = Math.min(span, 2 * x, 2 * (scene.width - x));
    putBox(label, { x: x - w / 2, y, w, h: LABEL - 4 });
    return label;
  });
}
