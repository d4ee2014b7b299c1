/** Keeps one element for each card of a scene, and flies cards between zones. */

import { cardElement, cardName, paintCard } from "../../../ui/cards.js";
import { el, fill, refill, setAttributes } from "../../../ui/dom.js";
import { hasText, t } from "../../../ui/texts.js";

/**
 * @typedef {import("../layout/flow.js").Area} Area
 * @typedef {import("../layout/flow.js").Placed} Placed
 * @typedef {import("../layout/flow.js").Pose} Pose
 * @typedef {import("../state.js").Face} Face
 * @typedef {import("../state.js").Zone} Zone
 * @typedef {Placed & {element: HTMLElement}} Drawn
 * @typedef {{from: string, to: string, cards: Face[]}} Route
 */

const MAX_IN_FLIGHT = 13;
const SMALL_CARD = 64;
/** A narrower stack has room for the number of its cards, but not for the word. */
const WORDED_COUNT = 44;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/**
 * @param {HTMLElement} element
 * @param {import("../layout/flow.js").Box} box
 */
export function putBox({ style }, { x, y, w, h }) {
  Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Pose & {tall?: number, wide?: number}} pose
 */
function putPose(element, { x, y, w, angle, tall, wide }) {
  if (wide) element.style.setProperty("--wide", `${wide}em`);
  if (tall) element.style.setProperty("--tall", `${tall}em`);
  element.style.setProperty("--pose", `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) rotate(${angle}deg)`);
  element.style.setProperty("--card", `${w.toFixed(1)}px`);
  return element;
}

/**
 * The transform that shows a card of some width in this pose.
 * @param {Pose} pose
 * @param {number} width
 */
const transformOf = ({ x, y, w, angle }, width) =>
  `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${w / width})`;

/**
 * @param {Zone} zone
 * @param {readonly string[]} names
 */
export function zoneName({ name, seat }, names) {
  const parts = [seat !== undefined && names[seat], hasText(`zone.${name}`) && t(`zone.${name}`)];
  return parts.filter(Boolean).join(": ");
}

/** One zone's elements. */
class ZoneView {
  /** @param {Zone} zone */
  constructor(zone) {
    this.zone = zone;
    this.gaps = el("div");
    this.target = el("button", {
      type: "button",
      class: "zone-target",
      "data-target": zone.id,
      hidden: true,
    });
    this.holder = el("div");
    this.count = el("span", { class: "zone-count", "aria-hidden": "true" });
    this.labels = el("div");
    this.plane = el(
      "div",
      { class: "zone-plane" },
      this.gaps,
      this.target,
      this.holder,
      this.count,
      this.labels,
    );
    const attributes = { class: "zone", "data-zone": zone.id, "data-kind": zone.kind };
    this.element = el("div", attributes, this.plane);
    /** @type {Map<string, Drawn>} */
    this.cards = new Map();
    this.anchor = { x: 0, y: 0, w: 1, angle: 0 };
  }

  /**
   * @param {Area} area
   * @param {number} count
   * @param {import("../layout/flow.js").Block | undefined} block
   * @param {string} name
   */
  draw(area, count, block, name) {
    const label = [name, t("table.cards", { count })].filter(Boolean).join(", ");
    const seen = area.cards.length > 0;
    setAttributes(this.element, { role: seen && "group", "aria-label": seen && label });
    const verb = area.spot && t(`verb.${block?.spot}`);
    const form = area.spot ? "spot" : area.round && "round";
    setAttributes(this.target, { "aria-label": verb ?? label, "data-form": form });
    refill(this.target, [verb], () => [verb]);
    putBox(this.target, area.spot ?? area.box);
    this.target.style.setProperty("--card", `${area.anchor.w}px`);
    this.element.toggleAttribute("data-small", area.anchor.w < SMALL_CARD);
    this.scrollWithin(area);
    refill(this.gaps, area.gaps, () =>
      area.gaps.map((gap) => putPose(el("span", { class: "card gap" }), gap)),
    );
    const counted =
      area.counted && (area.anchor.w < WORDED_COUNT ? String(count) : t("table.cards", { count }));
    refill(this.count, [counted], () => [counted]);
    putPose(this.count, area.anchor);
    const from = this.anchor;
    this.anchor = area.anchor;
    return { from, ...this.lay(area.cards, this.cards, block?.tapped ?? false) };
  }

  /** @param {Area} area */
  scrollWithin({ window, box }) {
    this.element.classList.toggle("scrolls", Boolean(window));
    putBox(this.element, window ?? { x: 0, y: 0, w: 0, h: 0 });
    const plane = window && { x: -window.x, y: -window.y, w: 1, h: box.y + box.h + 6 };
    putBox(this.plane, plane ?? { x: 0, y: 0, w: 0, h: 0 });
  }

  /**
   * @param {Placed[]} cards
   * @param {Map<string, Drawn>} old
   * @param {boolean} tapped
   */
  lay(cards, old, tapped) {
    this.cards = new Map();
    /** @type {Drawn[]} */
    const added = [];
    for (const card of cards) {
      let key = `${card.face} ${card.place}`;
      while (this.cards.has(key)) key += "+";
      const drawn = { ...card, element: this.elementFor(old.get(key), card, tapped && !card.buried) };
      if (!old.delete(key)) added.push(drawn);
      this.cards.set(key, drawn);
    }
    for (const { element } of old.values()) element.remove();
    // Later cards lie on top, and the order of the elements is also the keyboard's.
    [...this.cards.values()].forEach(({ element }, index) => {
      const there = this.holder.children[index] ?? null;
      if (there !== element) this.holder.insertBefore(element, there);
    });
    return { added, removed: [...old.values()] };
  }

  /**
   * @param {Drawn | undefined} known
   * @param {Placed} card
   * @param {boolean} button
   */
  elementFor(known, card, button) {
    let element = known?.element;
    if (!element || element instanceof HTMLButtonElement !== button) {
      element?.remove();
      element = button
        ? el("button", { type: "button", class: "card" })
        : el("span", { class: "card", role: "img" });
    }
    if (element !== known?.element || card.tall !== known.tall) paintCard(element, card.face, card.tall);
    const numbered = button && card.face === null;
    setAttributes(element, {
      "data-position": !card.buried && card.position,
      "aria-hidden": (card.buried || (!button && card.face === null)) && "true",
      "aria-label":
        cardName(card.face) + (numbered ? `, ${t("table.place", { number: card.position + 1 })}` : ""),
    });
    return putPose(element, card);
  }
}

export class CardLayer {
  constructor() {
    this.element = el("div", { class: "zones" });
    /** @type {Map<string, ZoneView>} */
    this.views = new Map();
    /** Where the viewer let go of a card, so that its flight starts there. @type {Pose | null} */
    this.dropped = null;
  }

  /** @param {Zone[]} zones */
  reset(zones) {
    this.views = new Map(zones.map((zone) => [zone.id, new ZoneView(zone)]));
    const views = [...this.views.values()];
    // Hands come last: above all else, and next to the buttons in the keyboard's order.
    views.sort((one, other) => Number(one.zone.name === "hand") - Number(other.zone.name === "hand"));
    fill(this.element, ...views.map((view) => view.element));
  }

  /**
   * @param {import("../layout/scene.js").Scene} scene
   * @param {import("../state.js").Table} table
   * @param {readonly string[]} names
   * @param {{route?: Route, turned?: string, millis: number}} motion
   */
  draw(scene, table, names, { route, turned, millis }) {
    const changes = new Map();
    for (const [id, area] of scene.areas) {
      const view = /** @type {ZoneView} */ (this.views.get(id));
      changes.set(
        id,
        view.draw(area, table.zones[id].count, scene.blocks.get(id), zoneName(view.zone, names)),
      );
    }
    if (millis && turned) for (const card of changes.get(turned).added) flip(card, millis);
    if (millis && route && route.from !== route.to) {
      const [source, target] = [changes.get(route.from), changes.get(route.to)];
      const anchor = /** @type {Area} */ (scene.areas.get(route.to)).anchor;
      const faces = route.cards.slice(0, MAX_IN_FLIGHT);
      const [starts, ends] = [matched(faces, source.removed), matched(faces, target.added)];
      faces.forEach((face, index) => {
        const timing = { duration: millis, delay: (index * millis * 0.5) / faces.length, easing: EASING };
        this.fly(face, this.dropped ?? starts[index] ?? source.from, ends[index], anchor, timing);
      });
    }
  }

  /**
   * A card that has no place of its own where it goes, or lies there face down, flies as a temporary element.
   * @param {Face} face
   * @param {Pose} start
   * @param {Drawn | undefined} end
   * @param {Pose} anchor
   * @param {KeyframeAnimationOptions} timing
   */
  fly(face, start, end, anchor, timing) {
    const temporary = !end || end.face !== face;
    const element = temporary ? this.element.appendChild(putPose(cardElement(face), start)) : end.element;
    const width = temporary ? start.w : end.w;
    const frames = [
      { transform: transformOf(start, width) },
      { opacity: 1, offset: 0.85 },
      { transform: transformOf(end ?? anchor, width), opacity: temporary ? 0 : 1 },
    ];
    element.classList.add("flying");
    if (temporary) element.setAttribute("aria-hidden", "true");
    if (temporary)
      end?.element.animate({ opacity: [0, 0, 0, 1] }, { ...timing, easing: "linear", fill: "backwards" });
    const flight = element.animate(frames, { ...timing, fill: temporary ? "both" : "backwards" });
    flight.onfinish = flight.oncancel = () =>
      temporary ? element.remove() : element.classList.remove("flying");
  }
}

/**
 * For each face, the card that shows it, or else any that is left over.
 * @param {Face[]} faces
 * @param {Drawn[]} cards
 */
function matched(faces, cards) {
  const spare = [...cards];
  const exact = faces.map((face) => {
    const index = spare.findIndex((card) => card.face === face);
    return index < 0 ? undefined : spare.splice(index, 1)[0];
  });
  return exact.map((card) => card ?? spare.pop());
}

/**
 * @param {Drawn} card
 * @param {number} millis
 */
function flip(card, millis) {
  const lying = transformOf(card, card.w);
  card.element.animate({ transform: [`${lying} scaleX(0.05)`, `${lying} scaleX(1)`] }, millis * 0.6);
}
