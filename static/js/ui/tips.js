/** Hints for somebody who meets a game for the first time: one at a time, on a strip above the table. */

import { withSuitSigns } from "./cards.js";
import { el, iconButton, refill } from "./dom.js";
import { inBrowser } from "./storage.js";
import { hasText, t } from "./texts.js";

/** @typedef {{key: string, text: string, points?: string}} Tip `points` selects what it is about */

/** A hint that is ignored for so many of the viewer's moves gives way to the next. */
const PATIENCE = 4;

/**
 * @param {string} game
 * @returns {Tip[]} those in the game's own texts
 */
export const gameTips = (game) =>
  ["tip.1", "tip.2", "tip.3"].filter(hasText).map((id) => ({ key: `${game} ${id}`, text: t(id) }));

export class TipStrip {
  /**
   * @param {(() => string) | undefined} game gives its id. Without it there are no hints
   * @param {() => void} onChange
   * @param {string} first the key of the hint that says how to move, which goes before any other
   */
  constructor(game, onChange, first) {
    this.game = game;
    this.onChange = onChange;
    this.first = first;
    this.element = el("div", { class: "tip-place", role: "status" });
    /** @type {Set<string>} the keys of the hints that have been read, and the games for which none are wanted */
    this.seen = new Set(inBrowser.get("tips") ?? []);
    /** @type {Tip | undefined} */
    this.current = undefined;
    this.ignored = 0;
  }

  /**
   * @param {((game: string) => Tip[]) | null} tips those that make sense now, the most urgent first; null for no player
   * @param {boolean} wanted false while there is no room for a hint
   * @returns {number} the height that it takes
   */
  show(tips, wanted) {
    const game = this.game?.();
    const due = game && !this.seen.has(game) && tips;
    const next = due ? due(game).find(({ key }) => !this.seen.has(key)) : undefined;
    // A hint stays until it is read, unless the first move has to be made.
    if (!this.current || next?.key === this.first) this.current = next;
    const tip = due && wanted ? this.current : undefined;
    refill(this.element, [tip], () => [tip && this.strip(tip, game ?? "")]);
    this.element.parentElement?.setAttribute("data-tip", tip?.points ?? "");
    return tip ? this.element.offsetHeight : 0;
  }

  /** @param {boolean} asTaught whether the viewer has moved in the way that the first hint says */
  noteMove(asTaught) {
    if (!this.current) return;
    this.ignored += 1;
    const learnt = this.current.key === this.first && asTaught;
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
