/** The middle of the table: the round, the dora, the wall, counters and sticks, and each seat's wind. */

import { el, refill, setAttributes } from "../../../ui/dom.js";
import { read, t } from "../../../ui/texts.js";
import { holdingOf, indicatorsOf, SEATS, standingOf, windOf } from "../position.js";
import { putBox, tilePicture, windLetter } from "./parts.js";

/** @typedef {import("../../cards/state.js").Table} Table */

export class Centre {
  constructor() {
    this.facts = el("div", { class: "centre-facts" });
    this.edges = SEATS.map((place) => el("div", { class: "centre-edge", "data-place": place }));
    this.element = el("div", { class: "centre" }, ...this.edges, this.facts);
  }

  /**
   * @param {import("../state.js").State} state
   * @param {import("../frame.js").Frame} frame
   * @param {number[]} waited the seats that are shown to be on turn
   */
  draw({ table, seat: viewer }, { centre }, waited) {
    putBox(this.element, centre);
    for (const [place, edge] of this.edges.entries()) {
      const seat = (place + (viewer ?? 0)) % SEATS.length;
      const [wind, { stake }] = [windOf(table, seat), holdingOf(table, seat)];
      setAttributes(edge, { "data-waited": waited.includes(seat), "aria-hidden": "true" });
      refill(edge, [wind, stake], () => [
        el("b", { class: "wind", "data-wind": wind }, windLetter(wind)),
        stake > 0 && el("span", { class: "stick" }),
      ]);
    }
    const { goal, zones } = table;
    this.facts.style.setProperty("--count", String(indicatorsOf(table, "dora").length));
    refill(this.facts, [goal, standingOf(table), zones.stock.count, zones.dora, zones.ura], () =>
      factsOf(table),
    );
  }
}

/** @param {Table} table */
function factsOf(table) {
  const standing = standingOf(table);
  if (!standing) return [];
  const dora = indicatorsOf(table, "dora");
  const { counters, sticks, round } = standing;
  return [
    el(
      "p",
      { class: "centre-round" },
      el("b", {}, read(round)),
      table.goal && el("small", {}, read(table.goal)),
    ),
    dora.length > 0 &&
      el(
        "div",
        { class: "centre-dora", role: "group", "aria-label": t("zone.dora") },
        el("span", { title: t("tiles.dora-explained") }, ...dora.map((tile) => tilePicture(tile))),
        el("small", { "aria-hidden": "true" }, t("tiles.indicator")),
      ),
    el(
      "p",
      { class: "centre-counts" },
      el(
        "span",
        { class: "centre-wall" },
        `${t("tiles.wall")} `,
        el("b", {}, String(table.zones.stock.count)),
      ),
      counters > 0 && count("counter", t("tiles.counters", { count: counters }), counters),
      sticks > 0 && count("stick", t("tiles.sticks", { count: sticks }), sticks),
    ),
  ];
}

/**
 * @param {"counter" | "stick"} kind
 * @param {string} label
 * @param {number} number
 */
const count = (kind, label, number) =>
  el("span", { role: "img", "aria-label": label, title: label }, el("span", { class: kind }), `×${number}`);
