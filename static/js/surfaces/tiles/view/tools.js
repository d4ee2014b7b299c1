/** The switches for playing with fewer taps, the dialog that has all the options, and the hand's log. */

import { cardRow } from "../../../ui/cards.js";
import { el, iconButton, openDialog, setAttributes } from "../../../ui/dom.js";
import { read, t } from "../../../ui/texts.js";
import { indicatorsOf } from "../position.js";
import { changePreferences, preferences } from "../preferences.js";
import { isPlaying } from "../state.js";
import { putBox } from "./parts.js";

/** @typedef {"skipsCalls" | keyof typeof preferences} Wish */

/** @type {Wish[]} */
const FOR_PLAYERS = ["skipsCalls", "autoWin", "autoDiscard"];
/** @type {Wish[]} */
const FOR_LOOKS = ["waits", "numbers"];

export class Tools {
  /**
   * @param {import("../state.js").State} state
   * @param {() => void} onWish
   */
  constructor(state, onWish) {
    this.state = state;
    this.onWish = onWish;
    this.options = iconButton("sliders", t("tiles.options"), {
      "data-tool": "options",
      onclick: () => this.openOptions(),
    });
    const log = iconButton("log", t("table.log"), { "data-tool": "log", onclick: () => this.openLog() });
    this.buttons = el("div", { class: "tile-tools" }, this.options, log);
    this.chips = FOR_PLAYERS.map((wish) => {
      const onclick = () => this.set(wish, !this.has(wish));
      const about = { "data-wish": wish, title: t(`tiles.wish.${wish}.label`) };
      return el(
        "button",
        { type: "button", class: "switch", ...about, onclick },
        t(`tiles.wish.${wish}.short`),
      );
    });
    this.switches = el("div", { class: "switches" }, ...this.chips);
    this.element = el("div", {}, this.switches, this.buttons);
  }

  /** @param {import("../frame.js").Frame} frame */
  draw(frame) {
    putBox(this.buttons, frame.tools);
    putBox(this.switches, frame.switches);
    this.switches.hidden = frame.tight || !isPlaying(this.state);
    setAttributes(this.options, { "data-skipping": frame.tight && this.state.skipsCalls });
    for (const [at, chip] of this.chips.entries()) {
      chip.hidden = !this.offered.includes(FOR_PLAYERS[at]);
      chip.setAttribute("aria-pressed", String(this.has(FOR_PLAYERS[at])));
    }
  }

  /** Simple scoring has no riichi. @private */
  get offered() {
    const hasRiichi = "riichi" in this.state.table.layout.verbs;
    return isPlaying(this.state) ? FOR_PLAYERS.filter((wish) => hasRiichi || wish !== "autoDiscard") : [];
  }

  /**
   * @private
   * @param {Wish} wish
   */
  has(wish) {
    return wish === "skipsCalls" ? this.state.skipsCalls : preferences[wish];
  }

  /**
   * @private
   * @param {Wish} wish
   * @param {boolean} wanted
   */
  set(wish, wanted) {
    if (wish === "skipsCalls") this.state.skipsCalls = wanted;
    else changePreferences({ [wish]: wanted });
    this.onWish();
  }

  /** @private */
  openOptions() {
    const checks = [...this.offered, ...FOR_LOOKS].map((wish) => {
      const input = el("input", { type: "checkbox", name: wish, checked: this.has(wish) });
      input.onchange = () => this.set(wish, input.checked);
      return el("label", { class: "check" }, input, t(`tiles.wish.${wish}.label`));
    });
    const hasDora = indicatorsOf(this.state.table, "dora").length > 0;
    const note = hasDora && el("p", { class: "muted small" }, t("tiles.dora-explained"));
    openDialog(t("tiles.options"), ...checks, note);
  }

  /** @private */
  openLog() {
    const { table, names } = this.state;
    const lines = table.log.map(({ text, seat, cards }) => {
      const speaker = seat === undefined ? "" : `${names[seat]}: `;
      return el("li", {}, speaker + read(text, names), cards && cardRow(cards));
    });
    const log = lines.length ? el("ol", { class: "call-log" }, ...lines) : el("p", {}, t("table.log-empty"));
    openDialog(t("table.log"), log);
  }
}
