/** The middle of the page, which shows one thing at a time: the waiting room, the table, or the result over it. */

import { el, refill, setAttributes, toast } from "../ui/dom.js";
import { inBrowser, inTab } from "../ui/storage.js";
import { t } from "../ui/texts.js";
import { askForASeat } from "./actions.js";
import { controls } from "./controls.js";
import { dailyResults } from "./daily.js";
import { skipButton } from "./pacing.js";
import { stamps } from "./result/occasions.js";
import { ResultCard } from "./result/result.js";
import { SlowStrip } from "./slow/strip.js";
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
    this.waiting = new WaitingRoom(room, rules, () => this.setSeenMatch(room.match));
    this.cloth = el("div", { class: "cloth" });
    this.skip = skipButton(room);
    this.watching = el("div", { class: "watching", hidden: true });
    this.strip = new SlowStrip(room, () => this.table.skipToEnd());
    this.result = new ResultCard(
      room,
      () => this.setSeenMatch(null),
      () => Boolean(this.table.isCovered),
    );
    this.element = el(
      "div",
      { class: "stage" },
      this.cloth,
      this.skip,
      this.watching,
      this.strip.element,
      stamps(room),
      this.result.element,
      this.waiting.element,
    );
    /** The last result, shown as a toast to those whose result screen somebody else's rematch replaces. */
    this.lastVerdict = "";
    room.onUpdate((frame) => {
      if (frame.change === "start" && frame.ref === undefined && this.lastVerdict) {
        toast(t("room.result.begun", { verdict: this.lastVerdict }));
      }
      if (frame.room && room.status !== "over") this.lastVerdict = "";
      if (frame.room && room.isPlaying) inTab.set("match", room.match);
      if (frame.room && room.info.result) this.showMissedForfeit();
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
    const seat = this.room.matchSeats.findIndex((holder) => holder.user === user);
    if (seat < 0 || this.scene() !== "table") return false;
    this.table.remark(seat, text);
    return true;
  }

  /**
   * Remember which match this tab has seen. Only that match's result is shown unasked: a later visitor finds the waiting room.
   * @private
   * @param {string | null} match
   */
  setSeenMatch(match) {
    inTab.set("match", match);
    this.room.redraw();
  }

  /**
   * A player who closed the page may have lost the match by it, so that result is shown unasked, once.
   * @private
   */
  showMissedForfeit() {
    const { info, matchSeat, match } = this.room;
    if (!info.forfeits.length || matchSeat === null || inBrowser.get("forfeit-shown") === match) return;
    inBrowser.set("forfeit-shown", match);
    inTab.set("match", match);
  }

  /** @private */
  scene() {
    const { status, table, match, info } = this.room;
    if (!table || status === "waiting" || (status === "over" && inTab.get("match") !== match && !info.event))
      return "waiting";
    // A match that was played out shows its result once its last moves have been animated.
    return info.result && !this.room.isCatchingUp && (table.over || info.result.reason !== "played")
      ? "result"
      : "table";
  }

  /** @private */
  draw() {
    const { room } = this;
    const [scene, before] = [this.scene(), document.body.dataset.scene];
    // A try at the daily deal has no next match to wait for.
    if (scene === "waiting" && room.info.daily) return location.replace(dailyResults(room).href);
    setAttributes(document.body, { "data-scene": scene });
    if (scene === "result") this.result.foldIfCovering();
    setAttributes(this.cloth, {
      hidden: scene === "waiting",
      inert: scene === "result" && !this.result.isFolded,
    });
    this.waiting.element.hidden = scene !== "waiting";
    this.result.element.hidden = scene !== "result";
    this.watching.hidden = scene !== "table" || room.matchSeat !== null;
    this.strip.draw(scene !== "waiting");
    if (scene === "waiting") this.waiting.draw();
    if (!this.watching.hidden) this.drawWatching();
    // Skip the last deal's score panel: the result repeats it, and a tap meant for "Continue" could hit "Play again".
    if (room.status === "over" && !room.isCatchingUp) this.table.dismissScore();
    if (scene !== "result" || !room.table || !room.info.result) return;
    this.lastVerdict = this.result.draw(room.info.result, room.table);
    if (before !== scene && !document.activeElement?.matches("input"))
      this.result.element.querySelector("h2")?.focus();
  }

  /** @private */
  drawWatching() {
    const ask = askForASeat(this.room, t("room.ask.a-seat"));
    refill(this.watching, ask, () => [
      el("p", {}, t("room.watching")),
      ...controls([ask], ask && ask.id === "my-seat" ? "button gold" : "link"),
    ]);
  }
}
