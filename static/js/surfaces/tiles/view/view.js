/** Puts the table's parts together, and draws them from its state. */

import { el, fill, setAttributes } from "../../../ui/dom.js";
import { t } from "../../../ui/texts.js";
import { gameTips, TipStrip } from "../../../ui/tips.js";
import { frameFor } from "../frame.js";
import { indicatorsOf, withDiscard } from "../position.js";
import { preferences } from "../preferences.js";
import { isPlaying } from "../state.js";
import { Callouts } from "./callouts.js";
import { Centre } from "./centre.js";
import { Dock } from "./dock.js";
import { Plates } from "./plates.js";
import { Summary } from "./summary.js";
import { TileLayer } from "./tile-layer.js";
import { Tools } from "./tools.js";
import { WaitsPanel } from "./waits.js";

const SPOKEN_LINES = 12;
const USUAL_FLIGHT_MILLIS = 220;
/** With smaller tiles than this, the centre has no room for its lesser words. */
const CRAMPED_UNIT = 21;
const FIRST_TIP = "tiles lift";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class View {
  /**
   * @param {HTMLElement} root
   * @param {import("../state.js").State} state
   * @param {{game?: () => string, onWish: () => void, onRead: () => void}} handlers
   */
  constructor(root, state, { game, onWish, onRead }) {
    this.state = state;
    this.tips = new TipStrip(game, () => this.draw(), FIRST_TIP);
    this.centre = new Centre();
    this.plates = new Plates(() => this.draw());
    this.tiles = new TileLayer();
    this.waits = new WaitsPanel();
    this.dock = new Dock((text) => this.announce(text));
    this.tools = new Tools(state, onWish);
    this.callouts = new Callouts(this);
    this.summary = new Summary(onRead);
    this.spoken = el("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
    const { tips, centre, plates, tiles, waits, dock, tools, callouts, summary } = this;
    const parts = [tips, centre, plates, tiles, dock, waits, tools, callouts, summary];
    this.element = el(
      "section",
      { class: "felt", "aria-label": t("tiles.table"), hidden: true },
      ...parts.map((part) => part.element),
      this.spoken,
    );
    fill(root, this.element);
    /** @type {import("../frame.js").Frame | undefined} */
    this.frame = undefined;
    /** Called once the buttons are in their places. */
    this.onDraw = () => {};
  }

  /** Forget where the tiles lay, so that the next drawing moves none of them. */
  reset() {
    this.element.hidden = false;
    this.frame = undefined;
    this.tiles.clear();
    this.callouts.clear();
  }

  /** @param {{millis?: number, isDeal?: boolean}} [motion] */
  draw({ millis = USUAL_FLIGHT_MILLIS, isDeal = false } = {}) {
    const { state, element } = this;
    const { clientWidth: width, clientHeight: height } = element;
    if (!state.table || !width) return;
    const { table, seat, thrown } = state;
    setAttributes(element, {
      "data-short": height < 600,
      "data-numbers": preferences.numbers,
      "data-disabled": !state.enabled,
    });
    const top = this.tips.show(isPlaying(state) ? (game) => this.tipsFor(game) : null, !this.summary.panel);
    const frame = frameFor({ width, height, top, isPlaying: isPlaying(state) });
    const flight = this.frame && !reducedMotion.matches ? millis : 0;
    this.frame = frame;
    setAttributes(element, {
      "data-shape": frame.shape,
      "data-tight": frame.tight,
      "data-cramped": frame.unit < CRAMPED_UNIT,
    });
    element.style.setProperty("--unit", `${frame.unit}px`);
    if (isDeal) this.tiles.clear();
    this.tiles.draw(thrown && seat !== null ? withDiscard(table, seat, thrown) : table, state, frame, flight);
    const waited = this.plates.turn.waiting;
    this.centre.draw(state, frame, waited);
    this.plates.draw(state, frame);
    this.waits.draw(state, frame);
    this.dock.draw(state, frame, waited);
    this.tools.draw(frame);
    this.onDraw();
  }

  stopClocks() {
    this.plates.stop();
  }

  /** @param {string} text for a screen reader */
  announce(text) {
    this.spoken.append(el("p", {}, text));
    if (this.spoken.children.length > SPOKEN_LINES) this.spoken.firstChild?.remove();
  }

  /**
   * @private
   * @param {string} game
   */
  tipsFor(game) {
    const lift = { key: FIRST_TIP, text: t("tiles.tip.lift") };
    const scoring = ["yaku", "dora"].map((name) => ({ key: `tiles ${name}`, text: t(`tiles.tip.${name}`) }));
    return [lift, ...gameTips(game), ...(indicatorsOf(this.state.table, "dora").length ? scoring : [])];
  }
}
