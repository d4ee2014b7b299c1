/** The buttons by the viewer's plate, and what they open: the last trick and the log. */

import { cardElement, cardRow, withSuitSigns } from "../../../ui/cards.js";
import { el, icon, openDialog, setAttributes } from "../../../ui/dom.js";
import { changeSettings, settings } from "../../../ui/settings.js";
import { read, t } from "../../../ui/texts.js";
import { heapsOf, lastEnding, playersOf } from "../recap.js";
import { putBox, zoneName } from "./card-layer.js";
import { marksAt } from "./seat-labels.js";

/** @typedef {import("../state.js").Said} Said */

/**
 * A line of the log, with its speaker's name unless the text has it already.
 * @param {Said} said
 * @param {readonly string[]} names
 */
export function lineOf({ text, seat }, names) {
  const line = read(text, names);
  return seat === undefined || text.seat === seat ? line : `${names[seat]}: ${line}`;
}

/**
 * An icon, with its name beside it where there is room.
 * @param {"review" | "log"} tool
 * @param {() => void} onclick
 */
const toolButton = (tool, onclick) =>
  el("button", { type: "button", class: "button quiet", "data-tool": tool, onclick }, icon(tool), el("span"));

/**
 * @param {HTMLElement} button
 * @param {string} name
 */
function nameTool(button, name) {
  if (button.title === name) return;
  setAttributes(button, { title: name, "aria-label": name });
  button.children[1].textContent = name;
}

export class Tools {
  /** @param {import("./view.js").State} state */
  constructor(state) {
    this.state = state;
    this.review = toolButton("review", () => this.openReview());
    const log = toolButton("log", () => this.openLog());
    nameTool(log, t("table.log"));
    this.routine = el("input", { type: "checkbox" });
    this.routine.onchange = () => changeSettings({ routine: this.routine.checked });
    this.auto = el(
      "label",
      { class: "auto", title: t("setting.routine.label") },
      this.routine,
      t("table.auto"),
    );
    this.element = el("div", { class: "table-tools" }, this.auto, this.review, log);
  }

  /**
   * @param {import("../layout/scene.js").Scene} scene
   * @param {boolean} flat
   */
  draw({ strip }, flat) {
    const { table, names, seat, reviewing } = this.state;
    // Where players only turn cards over, the switch for automatic moves is shown on the table.
    const flips = Object.values(table.layout.verbs).some((verb) => verb.routine && verb.tap);
    this.auto.hidden =
      seat === null || reviewing || !flips || table.layout.zones.some(({ kind }) => kind === "hand");
    this.routine.checked = settings.routine;
    const zone = table.layout.zones.find(({ kind }) => kind === "review");
    this.review.hidden = !zone;
    if (zone) {
      this.review.disabled = !heapsOf(table).length && !lastEnding(table)?.heaps.length;
      nameTool(this.review, zoneName({ ...zone, seat: undefined }, names));
    }
    const h = flat ? 44 : strip.h;
    putBox(this.element, { ...strip, y: strip.y + strip.h - h, h });
  }

  openLog() {
    const { table } = this.state;
    const ending = lastEnding(table);
    const earlier = ending?.log.length
      ? [heading(ending.deal), this.lines(ending.log), table.deal > 0 && heading(table.deal)]
      : [];
    const pages = el(
      "div",
      { class: "deal-log-pages", role: "group", tabindex: 0, "aria-label": t("table.log") },
      ...earlier,
      table.log.length ? this.lines(table.log) : el("p", {}, t("table.log-empty")),
      this.seatsInFull(),
    );
    openDialog(t("table.log"), pages);
    pages.scrollTop = pages.scrollHeight;
  }

  /** @param {Said[]} log */
  lines(log) {
    const { names } = this.state;
    const lines = log.map((said) =>
      el("li", {}, withSuitSigns(lineOf(said, names)), said.cards && cardRow(said.cards)),
    );
    return el("ol", { class: "deal-log" }, ...lines);
  }

  /** Every label of every seat, if any seat may have more than it shows. */
  seatsInFull() {
    const { table, names, seat: viewer } = this.state;
    const marks = names.map((_, seat) => marksAt(table, seat, viewer));
    if (marks.every((some) => some.length < 2)) return null;
    const lines = marks.map((some, seat) => {
      const words = some.map((mark) => read(mark.text, names)).join(" · ");
      return words && el("li", {}, el("b", {}, el("bdi", {}, names[seat])), withSuitSigns(words));
    });
    return el("ul", { class: "deal-log deal-log-seats" }, ...lines);
  }

  /** Until this deal has a trick of its own, the last one is that of the deal before. */
  openReview() {
    const { table, names } = this.state;
    const ending = heapsOf(table).length ? null : lastEnding(table);
    const heaps = (ending?.heaps ?? heapsOf(table)).map(({ zone: { seat, name }, cards }) => {
      const players = playersOf(cards);
      const owner = name.startsWith("last-")
        ? read({ id: "table.taken-by", seat }, names)
        : names[seat ?? -1];
      const played = players?.map((player, at) =>
        el(
          "figure",
          { "data-taker": player === seat },
          cardElement(cards[at]),
          el("figcaption", {}, names[player]),
        ),
      );
      const row = played ? el("div", { class: "cards" }, ...played) : cardRow(cards);
      return el("div", { class: "review" }, seat !== undefined && el("h3", {}, owner), row);
    });
    openDialog(this.review.title, ending && heading(ending.deal), ...heaps);
  }
}

/** @param {number} deal */
const heading = (deal) => el("p", { class: "deal-heading" }, t("sheet.deal", { number: deal }));
