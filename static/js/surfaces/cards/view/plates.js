/** Draws the seats' plates, with their marks and clocks. */

import { clockFace, readBank } from "../../../ui/clock.js";
import { el, fill, icon, refill, setAttributes, svg } from "../../../ui/dom.js";
import { faceElement } from "../../../ui/faces.js";
import { HUES } from "../../../ui/side-colours.js";
import { read, t } from "../../../ui/texts.js";
import { putBox } from "./card-layer.js";
import { markElement } from "./marks.js";
import { marksAt } from "./seat-labels.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("../layout/scene.js").Scene} Scene
 */

const LOW_BANK_MILLIS = 10000;
const BANK_TICK_MILLIS = 200;
const RING = 2 * Math.PI * 22;
/** Two cards being dealt, on a 24 × 24 grid. */
const DEALING = "M11.5 4.5l8 2-3.2 13-8-2zM8 6.8L3.8 8.3 6 14.6";

class PlateView {
  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
    this.ring = svg("circle", { cx: 24, cy: 24, r: 22, "stroke-dasharray": RING });
    this.clock = svg("svg", { class: "seat-clock", viewBox: "0 0 48 48", "aria-hidden": "true" }, this.ring);
    this.portrait = el("span", { class: "seat-portrait" });
    this.badges = el("span", { "aria-hidden": "true" });
    this.name = el("span", { class: "seat-name", "aria-hidden": "true" });
    this.marks = el("span", { class: "seat-marks" });
    this.target = el("button", { type: "button", class: "seat-target", hidden: true });
    this.bank = el("span", { class: "seat-bank", role: "timer", hidden: true });
    const face = el("span", { class: "seat-face" }, this.clock, this.portrait, this.badges);
    const words = el("span", { class: "seat-words" }, this.name, this.marks);
    this.element = el(
      "div",
      { class: "seat", role: "group", "data-seat": seat },
      face,
      this.bank,
      words,
      this.target,
    );
  }

  /**
   * @param {import("../layout/seating.js").Plate} plate
   * @param {number | undefined} held
   * @param {State} state
   */
  draw({ box, unit, text, labels, form, flank }, held, { table, turn, people, names, seat: viewer }) {
    const { seat } = this;
    const { bot, away, status, face } = people[seat] ?? {};
    const side = table.layout.sides.findIndex((seats) => seats.includes(seat));
    const partner = viewer !== null && viewer !== seat && table.layout.sides[side]?.includes(viewer);
    const total = table.totals.some(Boolean) ? table.totals[seat] : null;
    const [dealer, waited] = [table.dealer === seat, turn.waiting.includes(seat)];
    const marks = marksAt(table, seat, viewer);
    const shown = marks.slice(0, labels - Number(Boolean(status)));
    const spoken = [
      names[seat],
      bot && t("table.bot"),
      status ?? (away && t("table.away")),
      partner && t("table.partner"),
      dealer && t("table.dealer"),
      held && t("table.cards", { count: held }),
      total !== null && t("table.total", { total }),
      ...marks.slice(shown.length).map((mark) => mark.style !== "score" && read(mark.text, names)),
      waited && t("table.on-turn"),
    ];
    putBox(this.element, box);
    this.element.style.fontSize = `${unit}px`;
    this.element.style.setProperty("--text", `${text}px`);
    this.element.style.setProperty("--hue", String(HUES[Math.max(0, side) % HUES.length]));
    this.target.setAttribute("aria-label", names[seat]);
    setAttributes(this.element, {
      "aria-label": spoken.filter(Boolean).join(", "),
      "data-form": form,
      "data-flank": flank,
      "data-waited": waited,
      "data-away": Boolean(away),
      "data-winner": table.winners.includes(seat),
    });
    refill(this.portrait, [face], () => [faceElement(face)]);
    // A bot has a robot's face and name. One that stands in for a person keeps theirs, and so needs a badge.
    const standIn = Boolean(bot) && !face?.startsWith("bots/");
    refill(this.badges, [standIn, away, dealer, held], () => [
      (away || standIn) && el("span", { class: "seat-badge seat-state" }, icon(away ? "away" : "bot")),
      dealer &&
        el(
          "span",
          { class: "seat-badge seat-dealer", title: t("table.dealer") },
          svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: DEALING })),
        ),
      held !== undefined &&
        el("span", { class: "seat-held", title: t("table.cards", { count: held }) }, String(held)),
    ]);
    refill(this.name, names[seat], () => [el("bdi", {}, names[seat])]);
    refill(this.marks, [shown, names, status], () => [
      status && el("span", { class: "mark seat-status", "aria-hidden": "true" }, status),
      ...shown.map((mark) => markElement(mark, names)),
    ]);
  }

  /** @param {ReturnType<typeof readBank>} bank */
  drawBank(bank) {
    this.bank.hidden = !bank;
    if (!bank) return;
    const { millis, periods, running } = bank;
    const time = clockFace(millis);
    setAttributes(this.bank, {
      "data-running": running,
      "data-low": millis <= LOW_BANK_MILLIS,
      "aria-label": periods ? t("clock.period-left", { time, periods }) : t("clock.left", { time }),
    });
    refill(this.bank, [time, periods], () => [time, periods > 0 && el("small", {}, `×${periods}`)]);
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
    this.element = el("div");
    /** @type {PlateView[]} */
    this.views = [];
    this.bankTimer = 0;
  }

  /** @param {number} players */
  reset(players) {
    this.views = Array.from({ length: players }, (_, seat) => new PlateView(seat));
    fill(this.element, ...this.views.map((view) => view.element));
  }

  /**
   * @param {Scene} scene
   * @param {State} state
   */
  draw(scene, state) {
    for (const [seat, plate] of scene.plates) this.views[seat].draw(plate, scene.held.get(seat), state);
  }

  /**
   * @param {import("../state.js").Turn} turn
   * @param {number} age of the turn, in milliseconds
   */
  runClocks(turn, age) {
    const { deadlines, clock } = turn;
    this.runBanks(turn, performance.now() - age);
    for (const view of this.views) {
      const left = clock ? deadlines?.[view.seat] : undefined;
      view.runClock(left === undefined ? left : left - age, (clock ?? 0) * 1000);
    }
  }

  /**
   * @param {import("../state.js").Turn} turn
   * @param {number} arrived when the turn did
   */
  runBanks(turn, arrived) {
    clearTimeout(this.bankTimer);
    const banks = this.views.map(({ seat }) => readBank(turn, seat, performance.now() - arrived));
    for (const view of this.views) view.drawBank(banks[view.seat]);
    if (banks.some((bank) => bank?.running && bank.millis))
      this.bankTimer = setTimeout(() => this.runBanks(turn, arrived), BANK_TICK_MILLIS);
  }
}
