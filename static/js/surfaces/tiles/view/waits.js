/** What the viewer's hand waits for, or would after the discard in mind, and what stands in the way of a win. */

import { cardName } from "../../../ui/cards.js";
import { el, refill, setAttributes, toast } from "../../../ui/dom.js";
import { t } from "../../../ui/texts.js";
import { holdingOf, unseen } from "../position.js";
import { preferences } from "../preferences.js";
import { moveWith } from "../state.js";
import { putBox, tilePicture } from "./parts.js";

/**
 * @typedef {import("../position.js").Waits} Waits
 * @typedef {import("../state.js").State} State
 */

const READING_MILLIS = 9000;
const FEW = 3;
/** The widths that the waits need for their words. */
const WORDY = { each: 44, beside: 80 };

export class WaitsPanel {
  constructor() {
    this.element = el("div", { class: "waits" });
  }

  /**
   * @param {State} state
   * @param {import("../frame.js").Frame} frame
   */
  draw(state, frame) {
    const { table, seat } = state;
    const waits = preferences.waits && !table.over ? waitsInMind(state) : undefined;
    const counts = waits?.tiles.map((tile) => unseen(table, seat ?? 0, tile)) ?? [];
    const warning = waits && warningOf(waits, state.declaring);
    putBox(this.element, frame.waits);
    this.element.style.setProperty("--count", String(Math.max(1, counts.length)));
    const isCramped = frame.waits.w < counts.length * WORDY.each + WORDY.beside;
    setAttributes(this.element, { "data-terse": counts.length > FEW || isCramped });
    refill(this.element, [waits?.tiles, counts, warning], () => [
      waits &&
        el(
          "div",
          { role: "group", "aria-label": t("waits") },
          el("small", { class: "waits-title", "aria-hidden": "true" }, t("waits")),
          el(
            "div",
            { class: "waits-tiles" },
            ...waits.tiles.map((tile, at) => wait(tile, counts[at], warning?.tiles)),
          ),
          warning &&
            el(
              "button",
              { type: "button", class: "warning", onclick: () => toast(warning.why, READING_MILLIS) },
              warning.text,
            ),
        ),
    ]);
  }
}

/**
 * @param {State} state
 * @returns {Waits | undefined}
 */
function waitsInMind(state) {
  const { table, turn, seat, lifted, pointed, thrown } = state;
  const tile = thrown ?? lifted?.tile ?? (pointed && moveWith(state, pointed) && pointed);
  if (tile) return /** @type {Waits | undefined} */ (turn.captions[`discard ${tile}`]);
  return seat === null ? undefined : holdingOf(table, seat).waits;
}

/**
 * @param {Waits} waits
 * @param {boolean} declaring riichi, which is a yaku
 * @returns {{text: string, why: string, tiles?: string[]} | undefined} `tiles`, if it is about only some
 */
function warningOf({ tiles, furiten, no_yaku: without = [], closed }, declaring) {
  const lacksYaku = without.length > 0 && !declaring;
  const isHopeless = lacksYaku && !closed && without.length === tiles.length;
  if (furiten && !isHopeless) return { text: t("tiles.furiten"), why: t(`furiten.${furiten}`) };
  if (!lacksYaku) return undefined;
  const why = closed ? t("tiles.no-yaku-closed") : t("tiles.no-yaku-open");
  const text = closed ? t("tiles.needs-riichi") : t("tiles.no-yaku");
  if (without.length === tiles.length) return { text, why };
  return { text, why: `${t("tiles.no-yaku-on", { names: without.map(cardName) })} ${why}`, tiles: without };
}

/**
 * @param {string} tile
 * @param {number} count unseen
 * @param {string[]} [withoutYaku]
 */
const wait = (tile, count, withoutYaku) =>
  el(
    "span",
    {
      class: "wait",
      "data-none": !count,
      "data-no-yaku": withoutYaku?.includes(tile),
      title: t("tiles.unseen-explained"),
    },
    tilePicture(tile),
    el("small", { "data-count": `×${count}` }, el("span", {}, t("tiles.unseen", { count }))),
  );
