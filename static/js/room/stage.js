/** The middle of the page, which shows one thing at a time: the waiting room, the table, or the result over it. */

import { el, refill, setAttributes, toast } from "../ui/dom.js";
import { inTab } from "../ui/storage.js";
import { t } from "../ui/texts.js";
import { askForASeat } from "./actions.js";
import { controls } from "./controls.js";
import { drawResult, verdict } from "./result/result.js";
import { mountSurface } from "./surface.js";
import { WaitingRoom } from "./waiting/waiting-room.js";

/** @typedef {import("./room.js").Room} Room */

export class Stage {
  /**
   * @param {Room} room
   * @param {import("./rules.js").Rules} rules
   * @param {import("./surface.js").CreateSurface} createSurface
   */
  constructor(room, rules, createSurface) {
    this.room = room;
    this.waiting = new WaitingRoom(room, rules, () => this.follow(room.match));
    this.cloth = el("div", { class: "cloth" });
    this.watching = el("div", { class: "watching", hidden: true });
    this.result = el("div", { class: "result", hidden: true });
    this.element = el(
      "div",
      { class: "stage" },
      this.cloth,
      this.watching,
      this.result,
      this.waiting.element,
    );
    /** The last result, for those whom a quick rematch takes it from. */
    this.lastVerdict = "";
    room.listen((frame) => {
      if (frame.change === "start" && frame.ref === undefined && this.lastVerdict) {
        toast(t("room.result.begun", { verdict: this.lastVerdict }));
      }
      if (frame.room && room.status !== "over") this.lastVerdict = "";
      if (frame.room && room.isPlaying) inTab.set("match", room.match);
    });
    this.table = mountSurface(this.cloth, room, createSurface);
    room.watch(() => this.draw());
  }

  /**
   * Show a line of the chat at its speaker's seat.
   * @param {string} user
   * @param {string} text
   * @returns {boolean} whether they have a seat that is in sight
   */
  remark(user, text) {
    const seat = this.room.facts.seats.findIndex((holder) => holder.user === user);
    if (seat < 0 || this.scene() !== "table") return false;
    this.table.remark(seat, text);
    return true;
  }

  /**
   * A result is for those who saw its match. Whoever opens the link next week finds the waiting room.
   * @private
   * @param {string | null} match
   */
  follow(match) {
    inTab.set("match", match);
    this.room.redraw();
  }

  /** @private */
  scene() {
    const { status, table, match, facts } = this.room;
    if (!table || status === "waiting" || (status === "over" && inTab.get("match") !== match))
      return "waiting";
    return status === "over" && (table.over || facts.ended) ? "result" : "table";
  }

  /** @private */
  draw() {
    const { room } = this;
    const [scene, before] = [this.scene(), document.body.dataset.scene];
    setAttributes(document.body, { "data-scene": scene });
    setAttributes(this.cloth, { hidden: scene === "waiting", inert: scene === "result" });
    this.waiting.element.hidden = scene !== "waiting";
    this.result.hidden = scene !== "result";
    this.watching.hidden = scene !== "table" || room.seat !== null;
    if (scene === "waiting") this.waiting.draw();
    if (!this.watching.hidden) this.drawWatching();
    // The result has the last deal's score. Shown just before it, "Continue" would draw a tap to the rematch.
    if (room.status === "over") this.table.dismissScore();
    if (scene !== "result" || !room.table) return;
    this.lastVerdict = verdict(room, room.table);
    drawResult(this.result, room, room.table, () => this.follow(null));
    if (before !== scene && !document.activeElement?.matches("input"))
      this.result.querySelector("h2")?.focus();
  }

  /** @private */
  drawWatching() {
    const ask = askForASeat(this.room, t("room.ask.a-seat"));
    refill(this.watching, ask, () => [el("p", {}, t("room.watching")), ...controls([ask], "button gold")]);
  }
}
