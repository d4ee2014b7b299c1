/** Draws the seats' plates, and the marks that stand at seats, at zones and on the table. */

import { suited } from "../cards.js";
import { el, fill, icon, setAttributes, svg } from "../dom.js";
import { read, show, t } from "../texts.js";
import { LABEL } from "./flow.js";
import { putBox } from "./painter.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./wire.js").Mark} Mark
 */

export const HUES = [212, 12, 275, 32, 186, 330, 95, 245];
const RING = 2 * Math.PI * 22;

/**
 * @param {Mark} mark
 * @param {readonly string[]} names
 */
const markElement = (mark, names) =>
  el("span", { class: `mark ${mark.style}` }, suited(read(mark.text, names)));

/**
 * Refill an element only when what it shows has changed, so that nothing flickers or loses a tap.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => import("../dom.js").Child[]} children
 */
export function refill(element, facts, children) {
  const key = JSON.stringify(facts);
  if (shownFacts.get(element) === key) return;
  shownFacts.set(element, key);
  fill(element, ...children());
}

/** @type {WeakMap<HTMLElement, string>} */
const shownFacts = new WeakMap();

class PlateView {
  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
    this.ring = svg("circle", { cx: 24, cy: 24, r: 22, "stroke-dasharray": RING });
    this.clock = svg("svg", { class: "seat-clock", viewBox: "0 0 48 48", "aria-hidden": "true" }, this.ring);
    this.badges = el("span", { "aria-hidden": "true" });
    this.name = el("span", { class: "seat-name", "aria-hidden": "true" });
    this.marks = el("span", { class: "seat-marks" });
    this.target = el("button", { type: "button", class: "seat-target", hidden: true });
    const face = el("span", { class: "seat-face" }, this.clock, this.badges);
    const words = el("span", { class: "seat-words" }, this.name, this.marks);
    this.element = el("div", { class: "seat", role: "group", "data-seat": seat }, face, words, this.target);
  }

  /**
   * @param {import("./seating.js").Plate} plate
   * @param {number | undefined} held
   * @param {State} state
   */
  draw({ box, unit, form }, held, { table, turn, people, names, seat: viewer }) {
    const { seat } = this;
    const { bot, away } = people[seat] ?? {};
    const side = table.layout.sides.findIndex((seats) => seats.includes(seat));
    const partner = viewer !== null && viewer !== seat && table.layout.sides[side]?.includes(viewer);
    const total = table.totals.some(Boolean) ? table.totals[seat] : null;
    const [dealer, waited] = [table.dealer === seat, turn.waiting.includes(seat)];
    const spoken = [
      names[seat],
      bot && t("table.bot"),
      away && t("table.away"),
      partner && t("table.partner"),
      dealer && t("table.dealer"),
      held && t("table.cards", { count: held }),
      total !== null && t("table.total", { total }),
      waited && t("table.on-turn"),
    ];
    putBox(this.element, box);
    this.element.style.fontSize = `${unit}px`;
    this.element.style.setProperty("--hue", String(HUES[Math.max(0, side) % HUES.length]));
    this.target.setAttribute("aria-label", names[seat]);
    setAttributes(this.element, {
      "aria-label": spoken.filter(Boolean).join(", "),
      "data-form": form,
      "data-waited": waited,
      "data-away": Boolean(away),
      "data-winner": table.winners.includes(seat),
    });
    refill(this.badges, [names[seat], bot, away, dealer, held], () => [
      away ? icon("away") : bot ? icon("bot") : [...names[seat]][0]?.toUpperCase(),
      dealer && el("span", { class: "seat-dealer", title: t("table.dealer") }, t("table.dealer-sign")),
      held !== undefined && el("span", { class: "seat-held" }, String(held)),
    ]);
    refill(this.name, [names[seat], total], () => [
      el("bdi", {}, names[seat]),
      total !== null && el("b", {}, show(total, "")),
    ]);
    const marks = table.marks.filter((mark) => mark.seat === seat && mark.zone === undefined);
    refill(this.marks, [marks, names], () => marks.map((mark) => markElement(mark, names)));
  }

  /**
   * @param {number | undefined} left milliseconds
   * @param {number} whole
   */
  runClock(left, whole) {
    this.running?.cancel();
    this.clock.classList.toggle("running", left !== undefined);
    if (left === undefined) return;
    const frames = [
      { strokeDashoffset: 0, stroke: "#fff" },
      { stroke: "#fff", offset: 0.7 },
      { stroke: "#ff7a6b", offset: 0.75 },
      { strokeDashoffset: -RING, stroke: "#ff7a6b" },
    ];
    this.running = this.ring.animate(frames, {
      duration: Math.max(whole, left, 1),
      fill: "forwards",
      id: "clock",
    });
    this.running.currentTime = Math.max(0, whole - left);
  }
}

export class Plates {
  constructor() {
    this.seats = el("div");
    this.general = el("div", { class: "table-marks" });
    this.loud = el("div", { class: "table-loud" });

    this.element = el("div", { class: "plates" }, this.seats, this.general, this.loud);
    /** @type {PlateView[]} */
    this.views = [];
  }

  /** @param {number} players */
  reset(players) {
    this.views = Array.from({ length: players }, (_, seat) => new PlateView(seat));
    fill(this.seats, ...this.views.map((view) => view.element));
  }

  /**
   * @param {Scene} scene
   * @param {State} state
   */
  draw(scene, state) {
    const { table, names } = state;
    for (const [seat, plate] of scene.plates) this.views[seat].draw(plate, scene.held.get(seat), state);
    const general = table.marks.filter((mark) => mark.seat === undefined && mark.zone === undefined);
    const loud = general.filter((mark) => mark.style === "loud");
    const quiet = general.filter((mark) => mark.style !== "loud");
    putBox(this.general, scene.marks);
    this.general.classList.toggle("cornered", scene.marks.h === 0);
    refill(this.general, [quiet, names], () => quiet.map((mark) => markElement(mark, names)));
    putBox(this.loud, scene.loud);
    const length = loud.map((mark) => read(mark.text, names)).join("").length;
    const size = Math.min(
      44,
      scene.loud.h * 0.55,
      Math.sqrt((scene.loud.w * scene.loud.h) / (length * 1.5 + 1)),
    );
    this.loud.style.fontSize = `${Math.max(13, size)}px`;
    refill(this.loud, [loud, names], () => loud.map((mark) => markElement(mark, names)));
  }

  /**
   * @param {import("./wire.js").Turn} turn
   * @param {number} age of the turn, in milliseconds
   */
  runClocks({ deadlines, clock }, age) {
    for (const view of this.views) {
      const left = clock ? deadlines?.[view.seat] : undefined;
      view.runClock(left === undefined ? left : left - age, (clock ?? 0) * 1000);
    }
  }
}

/**
 * The lines beneath a zone and beneath its slots.
 * @param {import("./wire.js").Zone} zone
 * @param {Scene} scene
 * @param {State} state
 */
export function labelsOf(zone, scene, { table, names }) {
  const { box, cards, gaps, counted } = /** @type {import("./flow.js").Area} */ (scene.areas.get(zone.id));
  const marks = table.marks.filter((mark) => mark.zone === zone.id);
  const owner =
    scene.blocks.get(zone.id)?.guest && el("span", { class: "mark plain" }, names[zone.seat ?? 0]);
  const slots = new Set([...marks.map((mark) => mark.slot), ...(owner ? [undefined] : [])]);
  return [...slots].map((slot) => {
    const heap = slot === undefined ? [] : [...cards, ...gaps].filter((card) => card.slot === slot);
    const [first] = heap;
    const here = marks.filter((mark) => mark.slot === slot).map((mark) => markElement(mark, names));
    const label = el("div", { class: "zone-label" }, slot === undefined && owner, ...here);
    const x = first ? (first.x + heap[heap.length - 1].x) / 2 : box.x + box.w / 2;
    let y = first ? first.y + (first.w * TALL) / 2 + 3 : box.y + box.h + (counted ? 6 : 3);
    // A grid has no room between its lines, so there a mark sits on its card's upper edge.
    if (first?.tall) y = first.y - (first.w * first.tall) / 2 - 12;
    label.classList.toggle("on-card", Boolean(first?.tall));
    const w = 2 * Math.min(x, scene.width - x);
    putBox(label, { x: x - w / 2, y, w, h: LABEL - 4 });
    return label;
  });
}
