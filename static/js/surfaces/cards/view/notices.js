/** Overlays on the table: speech bubbles, the deal's score, the log, and words for a screen reader. */

import { cardName, cardRow, withSuitSigns } from "../../../ui/cards.js";
import { el, fill, iconButton, openDialog } from "../../../ui/dom.js";
import { changeSettings, settings } from "../../../ui/settings.js";
import { dealScore } from "../../../ui/sheet.js";
import { read, t } from "../../../ui/texts.js";
import { putBox, zoneName } from "./card-layer.js";

/**
 * @typedef {import("../layout/scene.js").Scene} Scene
 * @typedef {import("./view.js").State} State
 * @typedef {import("../state.js").Said} Said
 */

const SPOKEN_LINES = 12;

/**
 * A line of the log, with its speaker's name unless the text has it already.
 * @param {Said} said
 * @param {readonly string[]} names
 */
function lineOf({ text, seat }, names) {
  const line = read(text, names);
  return seat === undefined || text.seat === seat ? line : `${names[seat]}: ${line}`;
}

export class Notices {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.bubbles = el("div", { class: "bubbles", "aria-hidden": "true" });
    this.banners = el("div", { class: "banners", "aria-hidden": "true" });
    this.score = el("div", { class: "deal-score-place" });
    this.spoken = el("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
    this.review = iconButton("review", "", { "data-tool": "review", onclick: () => this.openReview() });
    const log = iconButton("log", t("table.log"), { "data-tool": "log", onclick: () => this.openLog() });
    this.routine = el("input", { type: "checkbox" });
    this.routine.onchange = () => changeSettings({ routine: this.routine.checked });
    this.auto = el(
      "label",
      { class: "auto", title: t("setting.routine.label") },
      this.routine,
      t("table.auto"),
    );
    this.tools = el("div", { class: "table-tools" }, this.auto, this.review, log);
    this.element = el("div", {}, this.tools, this.bubbles, this.banners, this.score, this.spoken);
  }

  /** @param {Scene} scene */
  draw({ strip, stage, promptBar }) {
    const { table, names, seat, reviewing } = this.state;
    // Where players only turn cards over, the switch for automatic moves is shown on the table.
    const flips = Object.values(table.layout.verbs).some((verb) => verb.routine && verb.tap);
    this.auto.hidden =
      seat === null || reviewing || !flips || table.layout.zones.some(({ kind }) => kind === "hand");
    this.routine.checked = settings.routine;
    const reviews = table.layout.zones.filter((zone) => zone.kind === "review");
    this.review.hidden = !reviews.length;
    this.review.disabled = !reviews.some((zone) => table.zones[zone.id].count);
    this.review.title = reviews.length ? zoneName({ ...reviews[0], seat: undefined }, names) : "";
    this.review.setAttribute("aria-label", this.review.title);
    putBox(this.tools, { ...strip, y: strip.y + strip.h - 44, h: 44 });
    this.banners.style.top = `${stage.y - 2}px`;
    this.score.style.height = `${promptBar.y + promptBar.h}px`;
  }

  /** @param {string} text */
  announce(text) {
    this.spoken.append(el("p", {}, text));
    if (this.spoken.children.length > SPOKEN_LINES) this.spoken.children[0].remove();
  }

  /**
   * @param {Said} said
   * @param {Scene} scene
   */
  say(said, scene) {
    const { names } = this.state;
    const cards = said.cards ?? [];
    this.announce([lineOf(said, names), ...cards.map(cardName)].join(", "));
    if (!said.call) return;
    const text = read(said.text, names);
    const bubble = el(
      "div",
      { class: "bubble", "data-speaker": said.seat },
      withSuitSigns(text),
      said.cards && cardRow(cards),
    );
    // A bubble with cards is large, so only the latest one stays.
    if (said.cards) this.element.querySelector(".bubble .cards")?.parentElement?.remove();
    this.showBubble(bubble, said.seat, scene, text.length * 45 + (cards.length ? 1400 : 0));
  }

  /**
   * @param {number} seat
   * @param {string} text
   * @param {Scene} scene
   */
  remark(seat, text, scene) {
    const bubble = el(
      "div",
      { class: "bubble chatter", "data-speaker": `chat ${seat}` },
      el("bdi", {}, text),
    );
    this.showBubble(bubble, seat, scene, 1000 + Math.min(text.length, 80) * 45);
  }

  /**
   * Show a bubble in place of its speaker's last, for long enough to read it.
   * @param {HTMLElement} bubble
   * @param {number | undefined} seat
   * @param {Scene} scene
   * @param {number} reading milliseconds
   */
  showBubble(bubble, seat, scene, reading) {
    const plate = scene.plates.get(seat ?? -1);
    if (plate) {
      this.bubbles.querySelector(`[data-speaker="${bubble.dataset.speaker}"]`)?.remove();
      const others = /** @type {HTMLElement[]} */ ([...this.bubbles.children]);
      this.bubbles.append(bubble);
      avoidOverlap(bubble, others, positionBubble(bubble, plate, scene));
    } else {
      if (this.banners.children.length > 1) this.banners.children[0].remove();
      this.banners.append(bubble);
    }
    setTimeout(() => bubble.remove(), 1900 + reading);
  }

  /** @param {import("../state.js").Row} row */
  showScore(row) {
    const { table, names } = this.state;
    const title = t("sheet.deal", { number: row.deal });
    const attributes = { type: "button", class: "button primary", "data-dismiss": true };
    const dismiss = el("button", { ...attributes, onclick: () => this.dismissScore() }, t("table.continue"));
    const items = el(
      "div",
      { class: "deal-score-items", tabindex: 0 },
      dealScore(row, table.layout.sides, names),
    );
    fill(
      this.score,
      el("section", { class: "panel deal-score", "aria-label": title }, el("h2", {}, title), items, dismiss),
    );
    this.announce([title, ...row.scores.map((score, seat) => `${names[seat]}: ${score}`)].join(". "));
  }

  dismissScore() {
    fill(this.score);
  }

  /** Remove every bubble, banner and score panel. */
  clear() {
    for (const element of [this.bubbles, this.banners, this.score]) fill(element);
  }

  openLog() {
    const { table, names } = this.state;
    const lines = table.log.map((said) =>
      el("li", {}, withSuitSigns(lineOf(said, names)), said.cards && cardRow(said.cards)),
    );
    const log = lines.length ? el("ol", { class: "deal-log" }, ...lines) : el("p", {}, t("table.log-empty"));
    openDialog(t("table.log"), log);
    lines[lines.length - 1]?.scrollIntoView({ block: "nearest" });
  }

  openReview() {
    const { table, names } = this.state;
    const zones = table.layout.zones.filter((zone) => zone.kind === "review" && table.zones[zone.id].count);
    const heaps = zones.map(({ id, seat }) =>
      el(
        "div",
        { class: "review" },
        seat !== undefined && el("h3", {}, names[seat]),
        cardRow(table.zones[id].cards),
      ),
    );
    openDialog(this.review.title, ...heaps);
  }
}

/**
 * Hang a bubble where it hides the least: beneath a seat at the top, above one at the side,
 * and the viewer's own above the buttons.
 * @param {HTMLElement} bubble
 * @param {import("../layout/seating.js").Plate} plate
 * @param {Scene} scene
 * @returns {1 | -1} whether it hangs down or up
 */
function positionBubble(bubble, { face, unit, form, flank = false }, { promptBar, middle, width }) {
  const mine = form === "mine";
  bubble.classList.add(mine || flank ? "from-below" : "from-above");
  bubble.classList.toggle("narrow", flank);
  const x = mine ? middle.x + middle.w / 2 : face.x;
  const left = Math.max(6, Math.min(x - bubble.offsetWidth / 2, width - bubble.offsetWidth - 6));
  const foot = mine ? Math.max(promptBar.y - 2, middle.y + middle.h) : face.y - unit * 2.2;
  const top = mine || flank ? foot - bubble.offsetHeight : face.y + unit * (form === "upright" ? 3.5 : 2.6);
  Object.assign(bubble.style, { left: `${left}px`, top: `${Math.max(2, top)}px` });
  bubble.style.setProperty("--tail", `${x - left}px`);
  return mine || flank ? -1 : 1;
}

/**
 * Move a bubble clear of those that are still being read.
 * @param {HTMLElement} bubble
 * @param {HTMLElement[]} others
 * @param {1 | -1} way down or up
 */
function avoidOverlap(bubble, others, way) {
  const { offsetLeft: left, offsetWidth: width, offsetHeight: height } = bubble;
  let top = bubble.offsetTop;
  for (const other of others.sort((one, next) => (one.offsetTop - next.offsetTop) * way)) {
    const [above, below] = [other.offsetTop - height, other.offsetTop + other.offsetHeight];
    const inLine = other.offsetLeft < left + width && left < other.offsetLeft + other.offsetWidth;
    if (inLine && top > above && top < below) top = way > 0 ? below + 8 : above - 8;
  }
  bubble.style.top = `${top}px`;
}
