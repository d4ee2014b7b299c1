/** The card table's hints for a first game. */

import { settings } from "../../../ui/settings.js";
import { read, t } from "../../../ui/texts.js";
import { gameTips, TipStrip } from "../../../ui/tips.js";
import { heapsOf } from "../recap.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("../../../ui/tips.js").Tip} Tip
 */

const PLAYING = "playing";

/**
 * The hints that make sense just now, the most urgent first. Those about the table itself are given in one game only.
 * @param {string} game
 * @param {State} state
 * @returns {Tip[]}
 */
function tipsFor(game, { table, choice, names }) {
  const holds = choice.options.some(({ args }) => args.some((arg) => arg.held && arg.kind === "card"));
  const touch = matchMedia("(pointer: coarse)").matches && !settings.oneTap;
  const trump = table.marks.some(({ text, seat }) => text.id === "trump" && seat === undefined);
  const tricks = heapsOf(table).some(({ zone }) => zone.name === "last-trick");
  const tips = [
    holds && { key: PLAYING, text: t(touch ? "table.tip.lift" : "table.tip.click") },
    ...gameTips(game),
    trump && { key: "trump", text: t("table.tip.trump"), points: "trump" },
    table.goal && {
      key: `${game} goal`,
      text: read({ id: "table.tip.goal", goal: table.goal }, names),
      points: "goal",
    },
    tricks && { key: "review", text: t("table.tip.review"), points: "review" },
  ];
  return /** @type {Tip[]} */ (tips.filter(Boolean));
}

export class Tips extends TipStrip {
  /**
   * @param {(() => string) | undefined} game
   * @param {() => void} onChange
   */
  constructor(game, onChange) {
    super(game, onChange, PLAYING);
  }

  /**
   * @param {State} state
   * @param {boolean} wanted
   */
  draw(state, wanted) {
    const isPlaying = state.seat !== null && !state.table.over;
    return this.show(isPlaying ? (game) => tipsFor(game, state) : null, wanted);
  }

  /** @param {import("../choice.js").Option} option that the viewer has played */
  moved({ args }) {
    this.noteMove(args.some((arg) => arg.held));
  }
}
