/** A hand's summary: the winning hand laid out, each yaku with its han, its value, and who pays. */

import { el, fill } from "../../../ui/dom.js";
import { faceElement } from "../../../ui/faces.js";
import { read, show, t } from "../../../ui/texts.js";
import { doraOf, plain, SEATS } from "../position.js";
import { tilePicture } from "./parts.js";

/**
 * @typedef {import("../../../ui/sheet.js").Row} Row
 * @typedef {import("../../../ui/texts.js").Message} Message
 * @typedef {import("../state.js").State} State
 */

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : show(points, ""));

/** @param {Message} message @param {string} family */
const isOf = ({ id }, family) => id.startsWith(`${family}.`);

export class Summary {
  /** @param {() => void} onDismiss called when the viewer has read it */
  constructor(onDismiss) {
    this.onDismiss = onDismiss;
    this.element = el("div", { class: "hand-score-place" });
    /** @type {HTMLElement | null} */
    this.panel = null;
  }

  /**
   * It is drawn from the row alone, since a page that is opened meanwhile has no tiles on its table.
   * @param {Row} row
   * @param {State} state
   */
  show(row, state) {
    const [round, ...notes] = row.notes;
    const indicators = notes.filter((note) => isOf(note, "indicators"));
    const stories = notes.filter((note) => !indicators.includes(note));
    const winners = stories.filter((note) => isOf(note, "won")).map(({ seat }) => seat);
    const isLoser = state.seat !== null && winners.length > 0 && row.scores[state.seat] < 0;
    const mood = winners.includes(state.seat) ? "win" : isLoser ? "loss" : "plain";
    const fold = el("button", { type: "button", class: "button", "data-fold": true }, t("tiles.see-table"));
    const dismiss = { class: "button gold", "data-dismiss": true, onclick: () => this.onDismiss() };
    const panel = el(
      "section",
      { class: "hand-score", "aria-label": read(round), "data-mood": mood },
      el("h2", {}, read(round)),
      el(
        "div",
        { class: "hand-score-body", tabindex: 0, role: "group", "aria-label": t("sheet.title") },
        el("div", {}, ...stories.map((note) => story(note, row, indicators, state))),
        el("div", {}, indicators.length > 0 && indicatorLine(indicators), payments(row, state)),
      ),
      fold,
      el("button", { type: "button", ...dismiss }, t("table.continue")),
    );
    fold.onclick = () => {
      fold.textContent = panel.toggleAttribute("data-folded") ? t("tiles.see-score") : t("tiles.see-table");
    };
    this.panel = panel;
    fill(this.element, panel);
  }

  /** @param {number | null} millis until play goes on regardless, which drains from the button */
  runOut(millis) {
    const button = this.panel?.querySelector("[data-dismiss]");
    if (millis === null || !button || button.querySelector(".time-left")) return;
    const bar = button.appendChild(el("span", { class: "time-left" }));
    bar.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, { duration: Math.max(1, millis), id: "clock" });
  }

  hide() {
    this.panel = null;
    fill(this.element);
  }
}

/**
 * A win, a ready hand, or why the hand has ended.
 * @param {Message} note
 * @param {Row} row
 * @param {Message[]} indicators
 * @param {State} state
 */
function story(note, row, indicators, { names }) {
  const [text, isWin] = [read(note, names), isOf(note, "won")];
  if (!note.pictures) return el("h3", {}, text);
  if (!isWin) return el("div", { class: "story" }, el("p", {}, text), hand(note.pictures, [], false));
  const { items, role } = row.cells[note.seat];
  const yaku = items.filter((item) => item.text.id === "item.yaku").map((item) => item.text);
  const value = items.find((item) => isOf(item.text, "value"));
  const hasUra = yaku.some(({ name }) => name.id === "yaku.ura-dora");
  const dora = doraOf(indicators.slice(0, hasUra ? 2 : 1).flatMap(({ pictures }) => pictures[0]));
  const lines = yaku.map(({ name, worth }) =>
    el("li", {}, el("span", {}, read(name)), el("b", {}, read(worth))),
  );
  return el(
    "div",
    { class: "story" },
    el("h3", {}, role && el("b", {}, read(role)), " ", text),
    hand(note.pictures, dora, true),
    lines.length > 0 && el("ul", { class: "yaku" }, ...lines),
    value && el("p", { class: "worth" }, el("span", {}, read(value.text)), el("b", {}, String(value.points))),
  );
}

/**
 * @param {string[][]} groups
 * @param {string[]} dora
 * @param {boolean} isWin the last group is the winning tile
 */
function hand(groups, dora, isWin) {
  const drawn = groups.map((tiles, at) =>
    el(
      "span",
      { "data-winning": isWin && at === groups.length - 1 },
      ...tiles.map((tile) => tilePicture(tile, { "data-dora": dora.includes(plain(tile)) })),
    ),
  );
  const element = el("div", { class: "laid-out" }, ...drawn);
  element.style.setProperty(
    "--widths",
    String(Math.max(14, groups.flat().length + 0.4 * (groups.length - 1))),
  );
  return element;
}

/** @param {Message[]} notes */
function indicatorLine(notes) {
  const kinds = notes.map((note) => {
    const tiles = /** @type {string[]} */ (note.pictures[0]).map((tile) => tilePicture(tile));
    return el("span", {}, el("small", {}, read(note)), el("span", {}, ...tiles));
  });
  return el("p", { class: "indicators" }, ...kinds);
}

/**
 * @param {Row} row
 * @param {State} state
 */
function payments({ scores, totals, cells }, { names, people, seat: viewer }) {
  const lines = SEATS.map((seat) => {
    const paid = cells[seat].items.filter(({ points }) => points !== null);
    const reasons = paid
      .filter(({ text }) => !isOf(text, "value"))
      .map(({ text, points }) => read(text, names) + (paid.length > 1 ? ` ${signed(points ?? 0)}` : ""));
    return el(
      "li",
      { "data-sign": Math.sign(scores[seat]), "data-mine": seat === viewer },
      faceElement(people[seat]?.face),
      el("bdi", {}, names[seat]),
      el("b", {}, scores[seat] ? signed(scores[seat]) : ""),
      el("span", { title: t("sheet.total") }, `= ${show(totals[seat], "")}`),
      reasons.length > 0 && el("small", {}, ...reasons.map((reason) => el("span", {}, reason, " "))),
    );
  });
  return el("ul", { class: "payments" }, ...lines);
}
