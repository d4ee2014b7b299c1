/** The replay's page: its buttons and keys, its address, and the sheet and moves beside the table. */

import "../ui/settings.js";
import { copy, el, fill, refill, setAttributes, toast } from "../ui/dom.js";
import { scoreSheet } from "../ui/sheet.js";
import { queryOf, stopAsked } from "./address.js";
import { ReplayPlayer } from "./replay-player.js";

/**
 * @typedef {import("./replay-player.js").Stop} Stop
 *
 * @typedef {object} Timeline what a kind of game makes of its events
 * @property {(opening: any, events: any[]) => Stop[]} stopsOf
 * @property {(stop: any, names: readonly string[]) => (Node | string)[]} captionOf what led to a stop
 * @property {(stop: any, made: number, moves: number) => string} placeOf among the moves of its deal
 */

/** Safari throws if the address changes more often. */
const ADDRESS_MILLIS = 300;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

export class ReplayPage {
  /**
   * @param {(root: HTMLElement) => import("../room/surface.js").Surface} createTable
   * @param {Timeline} timeline
   */
  constructor(createTable, timeline) {
    /** @type {{opening: unknown, people: {name: string}[], events: unknown[][]} & Record<string, any>} */
    this.recording = JSON.parse(byId("recording").textContent);
    const { opening, people, events } = this.recording;
    this.names = people.map(({ name }) => name);
    this.timeline = timeline;
    const stops = timeline.stopsOf(opening, events.flat());
    this.player = new ReplayPlayer(createTable(byId("table")), stops, people, () => this.draw());
    /** @private */
    this.addressTimer = 0;
  }

  open() {
    const { player } = this;
    const buttons = this.buttons();
    for (const [id, act] of Object.entries(buttons)) byId(id)?.addEventListener("click", act);
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: buttons["move-back"],
      ArrowRight: buttons["move-on"],
      ArrowUp: buttons["deal-back"],
      ArrowDown: buttons["deal-on"],
      Home: () => player.jump(0),
      End: () => player.jump(player.stops.length),
      " ": buttons.autoplay,
      Escape: () => this.showSide(false),
    };
    // Capture keys before the table does: it would use the arrows to move along a hand.
    addEventListener("keydown", (event) => press(event, keys), { capture: true });
    byId("position").oninput = () => player.jump(Number(byId("position").value));
    addEventListener("resize", () => byId("more").offsetWidth || this.showSide(false));
    byId("seat").onchange = () => this.showFromSeat(player.at);

    const query = new URLSearchParams(location.search);
    const askedSeat = Number.parseInt(query.get("seat") ?? "", 10); // it ends the link, so a full stop may follow
    if (askedSeat in this.names) byId("seat").value = String(askedSeat);
    this.showFromSeat(stopAsked(player.stops, query));
    if (byId("note")) toast(byId("note").textContent);
  }

  draw() {
    const { at, stop, stops, ended, playing } = this.player;
    const [first, last] = this.player.deal;
    const place = this.timeline.placeOf(stop, at - first, last - first);
    fill(byId("made"), ...this.timeline.captionOf(stop, this.names));
    fill(byId("place"), place);
    setAttributes(byId("position"), { max: stops.length - 1, "aria-valuetext": place });
    byId("position").value = String(at);
    byId("deal")?.setAttribute("value", String(stop.table.deal));
    byId("autoplay").toggleAttribute("data-playing", playing !== null);
    // A button that was disabled outright would lose the keyboard's focus.
    for (const id of ["deal-back", "move-back"]) setAttributes(byId(id), { "aria-disabled": !at && "true" });
    for (const id of ["deal-on", "move-on"]) setAttributes(byId(id), { "aria-disabled": ended && "true" });
    refill(byId("sheet"), [stop.table.sheet.length, stop.table.over, this.player.edition], () => [
      scoreSheet(stop.table, this.names),
    ]);
    this.drawMoves(first, last);
    if (byId("link")) this.drawLink();
  }

  /** The stop that the page's address names. */
  get linked() {
    return this.player.stop;
  }

  /** On a narrow screen the sidebar lies over the table. @param {boolean} shown */
  showSide(shown) {
    byId("more").setAttribute("aria-expanded", String(shown));
    byId("side").toggleAttribute("data-shown", shown);
    // The keyboard must not wander among controls that the sidebar covers.
    byId("stage").inert = shown;
    this.draw();
  }

  /**
   * @private
   * @returns {Record<string, () => void>} by id
   */
  buttons() {
    const { player } = this;
    return {
      "deal-back": () => player.dealBack(),
      "move-back": () => player.moveBack(),
      autoplay: () => player.playOrPause(),
      "move-on": () => player.moveOn(),
      "deal-on": () => player.dealOn(),
      more: () => this.showSide(!byId("side").hasAttribute("data-shown")),
      copy: async () => (await copy(byId("link"))) && toast(byId("copy").dataset.done ?? ""),
    };
  }

  /**
   * @private
   * @param {number} first
   * @param {number} last
   */
  drawMoves(first, last) {
    const { player } = this;
    /** @param {number} at */
    const line = (at) => {
      const onclick = () => {
        player.jump(at);
        this.showSide(false);
      };
      const caption = this.timeline.captionOf(player.stops[at], this.names);
      return el("li", {}, el("button", { type: "button", onclick }, ...caption));
    };
    const list = byId("moves");
    refill(list, [first, player.edition], () =>
      Array.from({ length: last - first }, (_, made) => line(first + 1 + made)),
    );
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.querySelectorAll("button")[player.at - first - 1];
    current?.setAttribute("aria-current", "step");
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  /** @private */
  drawLink() {
    const link = `${location.pathname}?${queryOf(this.linked)}&seat=${this.player.seat}`;
    byId("link").value = byId("link").dataset.site + link;
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_MILLIS);
  }

  /**
   * @private
   * @param {number} at
   */
  showFromSeat(at) {
    this.player.seat = Number(byId("seat").value);
    this.player.jump(at);
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {Record<string, () => void>} keys
 */
function press(event, keys) {
  const handlesKeyItself = `dialog, select, #link, .sheet, [data-own-keys] [role="grid"]${event.key === " " ? ", button, input[type=checkbox]" : ""}`;
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in keys) || modified || /** @type {Element} */ (event.target).closest(handlesKeyItself))
    return;
  event.preventDefault();
  event.stopPropagation();
  keys[event.key]();
}
