/** Hints for somebody who meets a game for the first time: one at a time, on a strip above the table. */

import { withSuitSigns } from "../../../ui/cards.js";
import { el, iconButton, refill } from "../../../ui/dom.js";
import { settings } from "../../../ui/settings.js";
import { inBrowser } from "../../../ui/storage.js";
import { hasText, read, t } from "../../../ui/texts.js";
import { heapsOf } from "../recap.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {{key: string, text: string, points?: string}} Tip `points` selects what it is about
 */

/** A hint that is ignored for so many of the viewer's moves gives way to the next. */
const PATIENCE = 4;
const GAME_TIPS = ["tip.1", "tip.2", "tip.3"];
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
    ...GAME_TIPS.map((id) => hasText(id) && { key: `${game} ${id}`, text: t(id) }),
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

export class Tips {
  /**
   * @param {(() => string) | undefined} game gives its id. Without it there are no hints
   * @param {() => void} onChange
   */
  constructor(game, onChange) {
    this.game = game;
    this.onChange = onChange;
    this.element = el("div", { class: "tip-place", role: "status" });
    /** @type {Set<string>} the keys of the hints that have been read, and the games for which none are wanted */
    this.seen = new Set(inBrowser.get("tips") ?? []);
    /** @type {Tip | undefined} */
    this.current = undefined;
    this.ignored = 0;
  }

  /**
   * @param {State} state
   * @param {boolean} wanted false while there is no room for a hint
   * @returns {number} the height that it takes
   */
  draw(state, wanted) {
    const game = this.game?.();
    const due = game && !this.seen.has(game) && state.seat !== null && !state.table.over;
    const next = due ? tipsFor(game, state).find(({ key }) => !this.seen.has(key)) : undefined;
    // A hint stays until it is read, unless the first card has to be played.
    if (!this.current || next?.key === PLAYING) this.current = next;
    const tip = due && wanted ? this.current : undefined;
    refill(this.element, [tip], () => [tip && this.strip(tip, game ?? "")]);
    this.element.parentElement?.setAttribute("data-tip", tip?.points ?? "");
    return tip ? this.element.offsetHeight : 0;
  }

  /** @param {import("../choice.js").Option} option that the viewer has played */
  moved({ args }) {
    if (!this.current) return;
    this.ignored += 1;
    const learnt = this.current.key === PLAYING && args.some((arg) => arg.held);
    if (learnt || this.ignored >= PATIENCE) this.retire(this.current.key);
  }

  /**
   * @private
   * @param {Tip} tip
   * @param {string} game
   */
  strip({ key, text }, game) {
    /** @param {string} done */
    const dismiss = (done) => () => {
      this.retire(done);
      this.onChange();
    };
    return el(
      "div",
      { class: "tip" },
      el("p", {}, withSuitSigns(text)),
      el(
        "button",
        { type: "button", class: "button", "data-do": "tip-read", onclick: dismiss(key) },
        t("table.tip.read"),
      ),
      iconButton("close", t("table.tip.enough"), { "data-do": "tips-off", onclick: dismiss(game) }),
    );
  }

  /**
   * @private
   * @param {string} key
   */
  retire(key) {
    inBrowser.set("tips", [...this.seen.add(key)]);
    this.current = undefined;
    this.ignored = 0;
  }
}
