/** A deal's summary. It takes an edge of the screen, and the table closes up to stay in sight beside it. */

import { el, fill, openDialog, setAttributes } from "../../../ui/dom.js";
import { dealScore } from "../../../ui/sheet.js";
import { t } from "../../../ui/texts.js";

/** From every item on a line of its own, down to the bare scores in as many columns as will go. */
const DENSITIES = ["full", "close", "scores", "two", "many"];
const SIDE = { least: 290, most: 400, share: 0.36 };

export class Summary {
  /** @param {() => void} onDismiss called when the viewer has read it */
  constructor(onDismiss) {
    this.onDismiss = onDismiss;
    this.element = el("div", { class: "deal-score-place" });
    /** @type {HTMLElement | null} */
    this.panel = null;
    this.fitted = { key: "", right: 0, bottom: 0 };
  }

  /**
   * @param {import("../state.js").Row} row
   * @param {import("./view.js").State} state
   */
  show(row, { table, names }) {
    const title = t("sheet.deal", { number: row.deal });
    const score = () => dealScore(row, table.layout.sides, names, table.layout.unit);
    const more = { class: "button", "data-details": true, onclick: () => openDialog(title, score()) };
    const dismiss = { class: "button primary", "data-dismiss": true, onclick: () => this.onDismiss() };
    this.panel = el(
      "section",
      { class: "panel deal-score", "aria-label": title },
      el("h2", {}, title),
      el("div", { class: "deal-score-items" }, score()),
      el("button", { type: "button", ...more }, t("table.details")),
      el("button", { type: "button", ...dismiss }, t("table.continue")),
    );
    this.fitted.key = "";
    fill(this.element, this.panel);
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

  /**
   * Say as much as there is room for, and always every score.
   * @param {{w: number, h: number}} screen
   * @param {number} least the height that the table needs. With less, the summary lies over it
   * @returns {{right: number, bottom: number}} what it takes from the table
   */
  fit(screen, least) {
    const { panel } = this;
    if (!panel) return { right: 0, bottom: 0 };
    const key = JSON.stringify([screen, least]);
    if (key === this.fitted.key) return this.fitted;
    const beside = screen.w > screen.h * 1.3 && screen.w >= 2.2 * SIDE.least;
    const width = Math.max(SIDE.least, Math.min(screen.w * SIDE.share, SIDE.most));
    /** @type {(place: string, height: number) => boolean} */
    const fits = (place, height) => {
      setAttributes(this.element, { "data-place": place });
      this.element.style.width = place === "beside" ? `${width}px` : "";
      return DENSITIES.some((density) => {
        panel.dataset.density = density;
        return panel.scrollHeight <= height;
      });
    };
    const apart = beside ? fits("beside", screen.h - 14) : fits("below", screen.h - least);
    if (!apart) fits("over", screen.h - 14);
    this.fitted = {
      key,
      right: apart && beside ? width : 0,
      bottom: apart && !beside ? panel.offsetHeight : 0,
    };
    return this.fitted;
  }
}
