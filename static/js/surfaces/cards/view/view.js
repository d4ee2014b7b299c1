/** Everything that is on the screen, drawn from one state. */

import { el, fill, setAttributes } from "../../../ui/dom.js";
import { t } from "../../../ui/texts.js";
import { Choice } from "../choice.js";
import { frameOf, sceneOf } from "../layout/scene.js";
import { withOptimisticMove } from "../optimistic-move.js";
import { CardLayer, putBox } from "./card-layer.js";
import { labelsOf, Marks } from "./marks.js";
import { Notices } from "./notices.js";
import { Plates } from "./plates.js";
import { PromptBar } from "./prompt-bar.js";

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
 * @property {Choice} choice
 * @property {string | null} suggested the move that a hint points out
 * @property {import("../optimistic-move.js").OptimisticMove | null} optimistic
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The tokens by which a card, a zone, a seat or a chooser's value may be known to a `Choice`.
 * @param {HTMLElement} element
 */
export function tokensAt(element) {
  const { card, words, position, target, verb, arg, value } = element.dataset;
  if (value !== undefined) return [`value ${verb} ${arg} ${value}`];
  if (target !== undefined) return [`zone ${target}`];
  const { zone, seat } = /** @type {HTMLElement} */ (element.closest("[data-zone], [data-seat]")).dataset;
  if (seat !== undefined) return [`seat ${seat}`];
  return [`card ${zone} ${card ?? words}`, `position ${zone} ${position}`];
}

/**
 * A game whose every move is one tap on a place on the table never shows a button.
 * @param {import("../state.js").Table} table
 */
const hasButtons = ({ layout }) =>
  Object.values(layout.verbs).some(({ args }) => args.length !== 1 || args[0].kind !== "position");

export class View {
  /**
   * @param {HTMLElement} root
   * @param {State} state
   */
  constructor(root, state) {
    this.state = state;
    this.cardLayer = new CardLayer();
    this.plates = new Plates();
    this.marks = new Marks();
    this.promptBar = new PromptBar();
    this.notices = new Notices(state);
    this.inlay = el("div", { class: "inlay" });
    const parts = [this.plates, this.marks, this.cardLayer, this.promptBar, this.notices].map(
      (part) => part.element,
    );
    this.element = el(
      "section",
      { class: "felt", "aria-label": t("table.label"), hidden: true },
      this.inlay,
      ...parts,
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
  }

  /** Start afresh, for another match or another seat. */
  reset() {
    const { table } = this.state;
    this.element.hidden = false;
    this.reserved.used.clear();
    this.raceHeight = 0;
    this.cardLayer.reset(table.layout.zones);
    this.plates.reset(table.totals.length);
    this.notices.clear();
  }

  /** @param {{route?: import("./card-layer.js").Route, turned?: string, millis?: number}} [motion] */
  draw({ route, turned, millis = 0 } = {}) {
    const { state, element, promptBar } = this;
    if (element.hidden || !element.clientWidth) return;
    const table = withOptimisticMove(state.table, state.optimistic);
    const { seat, reviewing } = state;
    const needs = reviewing ? "nothing" : seat !== null && hasButtons(table) ? "buttons" : "prompt";
    const frame = frameOf(element.clientWidth, element.clientHeight, needs);
    // While disconnected, the layout stays as it is but no move is offered.
    const choice = state.enabled ? state.choice : new Choice([]);
    setAttributes(element, {
      "data-flat": frame.flat,
      "data-roomy": frame.roomy,
      "data-disabled": !state.enabled,
    });
    promptBar.element.style.width = `${frame.promptBar.w}px`;
    promptBar.element.hidden = reviewing;
    promptBar.draw(choice, state);
    if (table.deal !== this.reserved.deal) this.reserved = { deal: table.deal, used: new Set() };
    const viewer = { seat, reviewing, options: state.choice.options, used: this.reserved.used };
    const height = promptBar.content.offsetHeight;
    if (choice.options.some(({ verb }) => verb.reaction)) this.raceHeight = height;
    const scene = sceneOf(table, viewer, frame, Math.max(height, this.raceHeight));
    this.scene = scene;
    putBox(promptBar.element, scene.promptBar);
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
    this.notices.draw(scene);
    this.highlight(choice);
    this.markSuggestion(choice);
  }

  /**
   * Size the oval cloth so that its edge runs through the seats' faces.
   * @param {import("../layout/scene.js").Scene} scene
   * @param {import("../layout/scene.js").Frame} frame
   */
  drawInlay({ plates }, { box, hand, flat, strip }) {
    const faces = [...plates.values()].filter((plate) => plate.form !== "mine").map((plate) => plate.face);
    const y = Math.min(box.y + 54, ...faces.map((face) => face.y));
    const inset = Math.min(box.w * 0.08, ...faces.map((face) => face.x - box.x));
    const flanked = faces.some((face) => face.y > y);
    const foot = flat
      ? hand.y + hand.h + 30
      : this.reserved.used.has("own")
        ? hand.y + hand.h * 0.55
        : strip.y + 20;
    const bleed = flat || box.w < 700 ? box.w * 0.22 : flanked ? -inset : -box.w * 0.03;
    putBox(this.inlay, { x: box.x - bleed, y, w: box.w + 2 * bleed, h: foot - y });
  }

  /**
   * Make what can be tapped stand out, and give the keyboard one stop in each zone.
   * @param {Choice} choice
   */
  highlight(choice) {
    for (const { target } of [...this.plates.views, ...this.cardLayer.views.values()]) {
      target.hidden = !this.markTappable(target, choice);
    }
    for (const { zone, cards, element } of this.cardLayer.views.values()) {
      const buttons = [...cards.values()]
        .map((card) => card.element)
        .filter((card) => card.matches("button"));
      const live = buttons.filter((button) => this.markTappable(button, choice));
      const mine = zone.seat === this.state.seat;
      setAttributes(element, {
        "data-mine": mine,
        "data-some-live": live.length > 0 && live.length < buttons.length,
      });
      const stop =
        buttons.find((button) => button === document.activeElement) ??
        live.find((button) => button.hasAttribute("data-next")) ??
        live[0] ??
        (mine && buttons[0]);
      for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
    }
  }

  /**
   * Mark whatever is still to be tapped for the suggested move.
   * @param {Choice} choice
   */
  markSuggestion(choice) {
    const { suggested } = this.state;
    for (const old of this.element.querySelectorAll("[data-suggested]"))
      old.removeAttribute("data-suggested");
    const option = choice.candidates.find(({ move }) => move === suggested);
    if (!option) return;
    const tokens = [...choice.openArgs(option).flatMap((arg) => arg.tokens), `zone ${option.tap}`];
    /** @type {NodeListOf<HTMLElement>} */
    const controls = this.element.querySelectorAll("[data-live], [data-value], [data-move]");
    for (const control of controls) {
      const { move } = control.dataset;
      const meant = move ? move === suggested : tokensAt(control).some((token) => tokens.includes(token));
      control.toggleAttribute("data-suggested", meant);
    }
  }

  /**
   * @param {HTMLElement} button
   * @param {Choice} choice
   * @returns {boolean} whether it can be tapped
   */
  markTappable(button, choice) {
    const tokens = tokensAt(button);
    const live = tokens.some((token) => choice.live.has(token));
    const { touched } = this;
    const twin = touched?.isConnected && touched !== button && tokensAt(touched)[0] === tokens[0];
    const picked = tokens.some((token, index) => choice.picked.includes(token) && !(twin && index === 0));
    setAttributes(button, {
      "data-live": live,
      "data-next": tokens.some((token) => choice.targets.has(token)),
      "aria-pressed": picked && "true",
      "aria-disabled": !live && "true",
    });
    return live;
  }
}
