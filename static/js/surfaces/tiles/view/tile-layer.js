/** Draws the seats' tiles. One that appears flies from where a tile like it has just vanished. */

import { cardName } from "../../../ui/cards.js";
import { el, setAttributes } from "../../../ui/dom.js";
import { read, t } from "../../../ui/texts.js";
import { posesOf } from "../poses.js";
import { doraOf, holdingOf, indicatorsOf, plain, SEATS } from "../position.js";
import { preferences } from "../preferences.js";
import { choices, moveWith, verbOf } from "../state.js";
import { paintTile } from "./parts.js";

/**
 * @typedef {import("../poses.js").Pose} Pose
 * @typedef {import("../state.js").State} State
 * @typedef {Pose & {seat: number, zone: string, key: string}} Spot
 * @typedef {{spot: Spot, element: HTMLElement}} Drawn
 */

const ZONES = /** @type {const} */ (["hand", "drawn", "added", "sets", "river", "offered"]);

/** @param {Pose} pose */
const transformOf = ({ x, y, angle }) => `translate(${x}px, ${y}px) rotate(${angle}deg)`;

/** @param {string} zone */
const isHeld = (zone) => zone === "hand" || zone === "drawn";

export class TileLayer {
  constructor() {
    this.element = el("div", { class: "zones" });
    /** @type {Map<string, HTMLElement>} by the zone's id */
    this.groups = new Map();
    for (const id of SEATS.flatMap((seat) => ZONES.map((zone) => `${zone}:${seat}`))) {
      this.groups.set(id, this.element.appendChild(el("div", { "data-zone": id, role: "group" })));
    }
    /** @type {Map<string, Drawn>} by key */
    this.drawn = new Map();
  }

  clear() {
    for (const { element } of this.drawn.values()) element.remove();
    this.drawn.clear();
  }

  /**
   * @param {import("../../cards/state.js").Table} table
   * @param {State} state
   * @param {import("../frame.js").Frame} frame
   * @param {number} millis for which tiles fly
   */
  draw(table, state, frame, millis) {
    const spots = SEATS.flatMap((seat) => this.spotsOf(table, state, frame, seat));
    const keys = new Set(spots.map(({ key }) => key));
    const gone = [...this.drawn.values()].filter(({ spot }) => !keys.has(spot.key));
    // A tile that is let go flies on from under the finger.
    for (const { spot, element } of gone.filter((one) => one.element.matches(".dragged"))) {
      const { e: x, f: y } = new DOMMatrix(getComputedStyle(element).transform);
      Object.assign(spot, { x, y });
    }
    for (const { spot, element } of gone) {
      this.drawn.delete(spot.key);
      element.remove();
    }
    const origins = this.origins(spots, gone);
    const dora = doraOf(indicatorsOf(table, "dora"));
    this.element.style.setProperty("--flight", `${millis}ms`);
    /** @type {Element | null} */
    let previous = null;
    for (const spot of spots) {
      const group = /** @type {HTMLElement} */ (this.groups.get(`${spot.zone}:${spot.seat}`));
      let element = this.drawn.get(spot.key)?.element;
      if (!element) {
        element = this.create(spot, state);
        if (previous?.parentElement === group) previous.after(element);
        else group.prepend(element);
        if (millis) flyIn(element, spot, origins.get(spot), millis);
      }
      this.drawn.set(spot.key, { spot, element });
      element.style.setProperty("--pose", transformOf(spot));
      element.style.setProperty("--tile", `${spot.w}px`);
      element.dataset.angle = String((spot.angle + 360) % 360);
      highlight(element, spot, state, dora);
      previous = element;
    }
  }

  /**
   * Also names the seat's zones.
   * @private
   * @param {import("../../cards/state.js").Table} table
   * @param {State} state
   * @param {import("../frame.js").Frame} frame
   * @param {number} seat
   * @returns {Spot[]}
   */
  spotsOf(table, { seat: viewer, names }, frame, seat) {
    const holding = holdingOf(table, seat);
    const poses = posesOf(holding, (seat - (viewer ?? 0) + SEATS.length) % SEATS.length, frame);
    const sets = holding.sets.flatMap(({ name }) => (name ? read(name, names) : []));
    return ZONES.flatMap((zone) => {
      const label = [`${names[seat]}: ${t(`zone.${zone}`)}`, ...(zone === "sets" ? sets : [])].join(". ");
      const group = /** @type {HTMLElement} */ (this.groups.get(`${zone}:${seat}`));
      setAttributes(group, { "aria-label": label, hidden: !poses[zone].length });
      return poses[zone].map((pose, at, all) => {
        const copy = all.slice(0, at).filter(({ face }) => face === pose.face).length;
        return { ...pose, seat, zone, key: `${zone}:${seat} ${pose.face} ${copy}` };
      });
    });
  }

  /**
   * Match each new tile with one that has gone: of the same face if there is one, or else a back of its seat.
   * @private
   * @param {Spot[]} spots
   * @param {Drawn[]} gone
   */
  origins(spots, gone) {
    const left = gone.map(({ spot }) => spot).reverse();
    /** @type {Map<Spot, Spot>} */
    const origins = new Map();
    /** @type {((old: Spot, spot: Spot) => boolean)[]} */
    const likenesses = [
      (old, spot) => old.face === spot.face && (old.seat === spot.seat || spot.zone === "sets"),
      (old, spot) => old.seat === spot.seat && (!old.face || !spot.face),
    ];
    for (const isLike of likenesses) {
      for (const spot of spots.filter((one) => !this.drawn.has(one.key) && !origins.has(one))) {
        const at = left.findIndex(
          (old) => isLike(old, spot) && (spot.zone !== "drawn" || old.zone !== "offered"),
        );
        if (at >= 0) origins.set(spot, left.splice(at, 1)[0]);
      }
    }
    return origins;
  }

  /**
   * @private
   * @param {Spot} spot
   * @param {State} state
   */
  create({ face, seat, zone, key }, { seat: viewer, reviewing }) {
    const element =
      face && seat === viewer && isHeld(zone) && !reviewing
        ? el("button", { type: "button", class: "mahjong-tile", "data-key": key })
        : el("span", { class: "mahjong-tile", role: face && "img" });
    paintTile(element, face);
    return element;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {Spot | undefined} origin with none, it comes from the wall
 * @param {number} millis
 */
function flyIn(element, spot, origin, millis) {
  const from = origin
    ? { transform: `${transformOf(origin)} scale(${origin.w / spot.w})`, zIndex: 900 }
    : { transform: `${transformOf(spot)} translateY(-0.7em)`, opacity: 0 };
  const to = { transform: transformOf(spot), ...(origin ? { zIndex: 900 } : { opacity: 1 }) };
  element.animate([from, to], { duration: millis, easing: "ease-out" });
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {State} state
 * @param {string[]} dora
 */
function highlight(element, { face, zone, key, y }, state, dora) {
  // A tile's side shows below it, where the next tile down the screen must cover it.
  element.style.setProperty("--depth", String(Math.round(y / 4)));
  if (!face) return;
  const isButton = element.matches("button");
  const move = isButton ? moveWith(state, face) : undefined;
  const isChoosing = isButton && choices(state).some((one) => verbOf(one) === "discard");
  const isReadying =
    Boolean(move) && preferences.waits && !state.declaring && `discard ${face}` in state.turn.captions;
  const isDora = dora.includes(plain(face));
  const picked = state.lifted?.tile ?? state.pointed;
  const remarks = [isDora && t("tiles.dora"), isReadying && t("tiles.leaves-ready")];
  setAttributes(element, {
    "aria-label": [cardName(face), ...remarks].filter(Boolean).join(", "),
    "aria-pressed": isButton && state.lifted?.key === key && "true",
    "data-live": Boolean(move),
    "data-barred": isChoosing && !move,
    "data-readying": isReadying,
    "data-dora": isDora,
    "data-alike": !isHeld(zone) && picked !== null && plain(picked) === plain(face),
    "data-suggested": state.suggested === move,
  });
}
