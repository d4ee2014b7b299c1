/** The words and buttons beneath the board: what is wanted, what has just happened, and the moves that are buttons. */

import { clockFace } from "../../ui/clock.js";
import { el, refill } from "../../ui/dom.js";
import { read, t } from "../../ui/texts.js";
import { markings, pieceElement, pointName } from "./pieces.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./choice.js").Option} Option
 */

/**
 * A move in words, for its button or for a hint.
 * @param {Option} option
 * @param {import("./state.js").Table} table
 */
export function captionOf({ name, verb, args }, table) {
  if (!verb.args.includes("point")) return t(["verb", name, ...args].join("."));
  if (args.length === 1) return pointName(args[0]);
  const [from, to] = args;
  const kind = t(`piece.${table.pieces[from]?.slice(1) ?? from}`);
  if (verb.args[0] === "piece") return t("board.drops", { kind, to });
  return t(verb.promotes ? "board.promotes" : "board.moves", { kind, from, to });
}

export class Bar {
  constructor() {
    this.prompt = el("p", { class: "board-prompt" });
    this.deadline = el("span", { class: "player-clock", role: "timer", "data-running": true, hidden: true });
    this.news = el("p", { class: "board-news" });
    this.controls = el("div", { class: "controls" });
    const words = el("div", { class: "board-words" }, el("div", {}, this.prompt, this.news), this.deadline);
    this.element = el("div", { class: "board-bar" }, words, this.controls);
  }

  /**
   * @param {State} state
   * @param {{settles: boolean, touch: boolean}} means whether a settlement can be asked for, and a finger is in use
   */
  draw(state, means) {
    const { table, choice, names, suggested } = state;
    const labels = table.labels.filter(({ colour }) => !colour).map(({ text }) => read(text, names));
    const goal = table.goal && !table.last && read(table.goal);
    this.prompt.textContent = promptOf(state);
    this.news.textContent = [goal, ...labels, state.news].filter(Boolean).join(" · ");
    const inputs = [choice.buttons, choice.whole, choice.placesStones, suggested, means, markings()];
    const isUnmarked = state.turn.negotiating && !table.signs.dead;
    refill(this.controls, [inputs, isUnmarked, table.layout.game], () => buttonsOf(state, means));
    for (const button of this.controls.querySelectorAll("button[data-move], [data-do='settle']")) {
      button.toggleAttribute("disabled", !state.enabled);
    }
    this.drawDeadline(state);
  }

  /**
   * @param {State} state
   * @returns {boolean} whether it is running
   */
  drawDeadline({ turn, arrived }) {
    const [deadline] = turn.negotiating ? Object.values(turn.deadlines ?? {}) : [];
    const left = deadline - (performance.now() - arrived);
    this.deadline.hidden = !(left < 3_600_000);
    this.deadline.textContent = this.deadline.hidden ? "" : clockFace(left);
    return !this.deadline.hidden && left > 0;
  }
}

/** @param {State} state */
function promptOf({ table, turn, choice, names }) {
  if (choice.whole.length > 1) return t("board.promote");
  if (choice.whole.length) return t("board.tap-again");
  if (choice.held)
    return t("board.where-to", { kind: t(`piece.${table.pieces[choice.held]?.slice(1) ?? choice.held}`) });
  if (turn.prompt) return read(turn.prompt, names);
  if (table.verdict) return read(table.verdict.text, names);
  return turn.waiting.length ? read({ id: "table.waiting", seats: turn.waiting }, names) : "";
}

/**
 * @param {State} state
 * @param {{settles: boolean, touch: boolean}} means
 */
function buttonsOf({ table, turn, choice, suggested }, { settles, touch }) {
  const [aimed] = choice.placesStones ? choice.whole : [];
  const offersSettling = settles && turn.negotiating && turn.legal.length > 0;
  const settleFirst = offersSettling && !table.signs.dead;
  /** @type {(look: string, attributes: import("../../ui/dom.js").Attributes, text: string) => HTMLElement} */
  const button = (look, attributes, text) =>
    el("button", { type: "button", class: `button ${look}`, ...attributes }, text);
  return [
    offersSettling &&
      button(settleFirst ? "gold" : "", { "data-do": "settle", "data-verb": "settle" }, t("board.settle")),
    ...choice.buttons.map((option, at) =>
      button(
        choice.placesStones || settleFirst || (turn.negotiating && at) || option.verb.confirm ? "" : "gold",
        { "data-move": option.move, "data-do": option.move, "data-suggested": option.move === suggested },
        captionOf(option, table),
      ),
    ),
    // It keeps its place while there is nothing to confirm, so that no other button comes under the finger.
    choice.placesStones &&
      touch &&
      (aimed
        ? button("gold", { "data-move": aimed.move }, t("board.confirm", { point: pointName(aimed.args[0]) }))
        : button("gold", { disabled: true }, t("board.confirm-nothing"))),
    table.layout.board.squares && markingsButton(table),
  ];
}

/** It shows a piece as it would then be. @param {import("./state.js").Table} table */
function markingsButton({ layout, pieces }) {
  const other = markings() === "moves" ? "script" : "moves";
  const [kind] = Object.values(pieces)
    .map((piece) => piece.slice(1))
    .sort();
  const attributes = { type: "button", class: "button markings", "data-do": "markings" };
  return el("button", attributes, pieceElement(`b${kind}`, layout.game, other), t(`board.markings.${other}`));
}
