/** Everything that is on the screen, drawn from one state. */

import { NO_TURN } from "../../../net/turn.js";
import { el, fill, setAttributes } from "../../../ui/dom.js";
import { t } from "../../../ui/texts.js";
import { Choice } from "../choice.js";
import { frameOf } from "../layout/frame.js";
import { sceneOf } from "../layout/scene.js";
import { withOptimisticMove } from "../optimistic-move.js";
import { UNDRAWN } from "../state.js";
import { Bubbles } from "./bubbles.js";
import { CardLayer, putBox } from "./card-layer.js";
import { highlight } from "./highlights.js";
import { labelsOf, Marks } from "./marks.js";
import { Plates } from "./plates.js";
import { PromptBar } from "./prompt-bar.js";
import { marksAt } from "./seat-labels.js";
import { Summary } from "./summary.js";
import { Tips } from "./tips.js";
import { Tools } from "./tools.js";

/**
 * @typedef {object} State
 * @property {import("../state.js").Table} table as far as its events have been shown
 * @property {import("../state.js").Turn} turn the one that matches `table`
 * @property {import("../state.js").Turn} latest the newest from the server, which is ahead of `turn` during an animation
 * @property {number | null} seat
 * @property {import("../state.js").Person[]} people
 * @property {string[]} names
 * @property {boolean} enabled
 * @property {boolean} reviewing
 * @property {boolean} paused what has been sent is held back until the deal's summary is dismissed
 * @property {import("../state.js").Zones} kept a deal's last cards, which stay in sight though the rules have cleared them
 * @property {Choice} choice
 * @property {string | null} suggested the move that a hint points out
 * @property {import("../optimistic-move.js").OptimisticMove | null} optimistic
 */

const SPOKEN_LINES = 12;
/** The height in which the seats and a trick can still be made out. */
const LEAST_TABLE = 290;
const EASY_CARD = 40;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A game whose every move is one tap on a place on the table never shows a button.
 * In a trick, the buttons of a lifted card can stand in for the prompt.
 * @param {import("../state.js").Table} table
 */
function needsOf({ layout: { verbs, zones } }) {
  if (Object.values(verbs).every(({ args }) => args.length === 1 && args[0].kind === "position"))
    return "prompt";
  return zones.some(({ kind }) => kind === "trick") && zones.some(({ kind }) => kind === "hand")
    ? "either"
    : "both";
}

/**
 * Whether a card that has been played is hard to read. A grid never gives way, or its places would move.
 * @param {import("../layout/scene.js").Scene} scene
 */
const isCramped = ({ blocks, areas }) =>
  [...blocks].some(
    ([id, { kind }]) =>
      ["trick", "pairs"].includes(kind) && areas.get(id)?.cards.some(({ w }) => w < EASY_CARD),
  );

export class View {
  /**
   * @param {HTMLElement} root
   * @param {State} state
   * @param {{game?: () => string, onSummaryRead: () => void}} handlers
   */
  constructor(root, state, { game, onSummaryRead }) {
    this.state = state;
    this.cardLayer = new CardLayer();
    this.plates = new Plates();
    this.marks = new Marks();
    this.promptBar = new PromptBar();
    this.tools = new Tools(state);
    this.bubbles = new Bubbles(this);
    this.summary = new Summary(onSummaryRead);
    this.tips = new Tips(game, () => this.draw());
    this.spoken = el("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
    this.inlay = el("div", { class: "inlay" });
    const parts = [
      this.tips,
      this.plates,
      this.marks,
      this.cardLayer,
      this.promptBar,
      this.tools,
      this.summary,
      this.bubbles,
    ];
    this.element = el(
      "section",
      { class: "felt", "aria-label": t("table.label"), hidden: true },
      this.inlay,
      ...parts.map((part) => part.element),
      this.promptBar.apart,
      this.spoken,
    );
    fill(root, this.element);
    /** @type {import("../layout/scene.js").Scene | undefined} */
    this.scene = undefined;
    /** Of two equal cards, the one that was tapped. @type {HTMLElement | null} */
    this.touched = null;
    /** The parts that have been given space in this deal. They keep it, so that the layout stays still. @type {{deal: number, used: Set<string>}} */
    this.reserved = { deal: 0, used: new Set() };
    /** The height that a race's buttons last needed. It stays reserved, so that the contested card never jumps. */
    this.raceHeight = 0;
    /** The screen and the panels for which the seats were last given their size. */
    this.sizedFor = "";
    /** Called once the buttons are in their places. */
    this.onDraw = () => {};
  }

  stopClocks() {
    this.plates.runClocks(NO_TURN, 0);
    this.promptBar.runCountdown(null, 0);
  }

  /** Start afresh, for another match or another seat. */
  reset() {
    const { table } = this.state;
    this.element.hidden = false;
    this.reserved.used.clear();
    this.raceHeight = 0;
    this.cardLayer.reset(table.layout.zones);
    this.plates.reset(table.totals.length);
    this.bubbles.clear();
    this.summary.hide();
  }

  /** @param {string} text for a screen reader */
  announce(text) {
    this.spoken.append(el("p", {}, text));
    if (this.spoken.children.length > SPOKEN_LINES) this.spoken.children[0].remove();
  }

  /** @param {{route?: import("./card-layer.js").Route, turned?: string, millis?: number}} [motion] */
  draw({ route, turned, millis = 0 } = {}) {
    const { state, element, promptBar } = this;
    if (element.hidden || !element.clientWidth) return;
    const table = withOptimisticMove(
      { ...state.table, zones: { ...state.table.zones, ...state.kept } },
      state.optimistic,
    );
    // While disconnected, the layout stays as it is but no move is offered.
    const choice = state.enabled ? state.choice : new Choice([]);
    const top = this.tips.draw(state, !this.summary.panel);
    let { frame, scene } = this.layOut(table, choice, top);
    if (top && isCramped(scene))
      ({ frame, scene } = this.layOut(table, choice, this.tips.draw(state, false)));
    this.scene = scene;
    putBox(promptBar.element, scene.promptBar);
    putBox(promptBar.apart, scene.flip);
    this.drawInlay(scene, frame);
    this.cardLayer.draw(scene, table, state.names, {
      route,
      turned,
      millis: reducedMotion.matches ? 0 : millis,
    });
    this.plates.draw(scene, state);
    this.marks.draw(scene, state);
    for (const { zone, labels } of this.cardLayer.views.values())
      fill(labels, ...labelsOf(zone, scene, state));
    this.tools.draw(scene, frame.flat);
    highlight(this, choice);
    this.bubbles.draw();
    this.onDraw();
  }

  /**
   * Draw the prompt bar and the summary, since the rest of the table gets what they leave.
   * @param {import("../state.js").Table} table
   * @param {Choice} choice
   * @param {number} top the height of the hint
   */
  layOut(table, choice, top) {
    const { state, element, promptBar } = this;
    const { seat, reviewing, paused } = state;
    const screen = { w: element.clientWidth, h: element.clientHeight };
    const holds = table.layout.zones.some(
      (zone) => zone.seat === (seat ?? 0) && !UNDRAWN.includes(zone.kind) && table.zones[zone.id].count,
    );
    const still = Boolean(this.summary.panel) && (paused || table.over || Boolean(state.latest.summary));
    const least = LEAST_TABLE + (holds || !still ? screen.h * 0.2 : 0) + (still || reviewing ? 0 : 90);
    const needs = reviewing ? "nothing" : seat !== null && !still && !table.over ? needsOf(table) : "prompt";
    const frame = frameOf(screen, needs, { top, ...this.summary.fit(screen, least) }, still);
    setAttributes(element, {
      "data-flat": frame.flat,
      "data-low": frame.flat && frame.strip.h < 90,
      "data-short": frame.short,
      "data-terse": frame.terse && choice.picked.length > 0,
      "data-roomy": frame.roomy,
      "data-disabled": !state.enabled,
    });
    promptBar.element.style.width = `${frame.promptBar.w}px`;
    promptBar.element.hidden = reviewing || still;
    promptBar.draw(choice, state);
    const { used } = this.reserved;
    // Room for a second label is kept for the whole match, or the table would jump in every deal.
    if (table.deal !== this.reserved.deal)
      for (const part of used) if (part !== "two-labels") used.delete(part);
    this.reserved.deal = table.deal;
    const room = JSON.stringify([screen, top > 0, Boolean(this.summary.panel)]);
    if (room !== this.sizedFor) used.delete("small-seats");
    this.sizedFor = room;
    const labels = (/** @type {number} */ at) =>
      marksAt(table, at, seat).length + Number(Boolean(state.people[at]?.status));
    if (table.totals.some((_, at) => at !== seat && labels(at) > 1)) used.add("two-labels");
    const height = promptBar.content.offsetHeight;
    if (choice.options.some(({ verb }) => verb.reaction)) this.raceHeight = height;
    const viewer = {
      seat,
      names: state.names,
      reviewing,
      paused: still,
      options: state.choice.options,
      used,
    };
    return { frame, scene: sceneOf(table, viewer, frame, still ? 0 : Math.max(height, this.raceHeight)) };
  }

  /**
   * Size the oval cloth so that its edge runs through the seats' faces.
   * @param {import("../layout/scene.js").Scene} scene
   * @param {import("../layout/frame.js").Frame} frame
   */
  drawInlay({ plates, stage }, { box, hand, flat, strip }) {
    const faces = [...plates.values()].filter((plate) => plate.form !== "mine").map((plate) => plate.face);
    const y = Math.min(box.y + 54, ...faces.map((face) => face.y));
    const inset = Math.min(box.w * 0.08, ...faces.map((face) => face.x - box.x));
    const flanked = faces.some((face) => face.y > y);
    const foot = flat
      ? hand.y + hand.h + 30
      : this.reserved.used.has("own")
        ? Math.max(hand.y + hand.h * 0.55, stage.y + stage.h + 8)
        : strip.y + 20;
    const bleed = flat || box.w < 700 ? box.w * 0.22 : flanked ? -inset : -box.w * 0.03;
    putBox(this.inlay, { x: box.x - bleed, y, w: box.w + 2 * bleed, h: foot - y });
  }
}
