/** The card at the end of a match: who won and why, the totals, the rematch, and the evening so far. */

import { withSuitSigns } from "../../ui/cards.js";
import { el, icon, iconButton, refill, setAttributes } from "../../ui/dom.js";
import { faceElement } from "../../ui/faces.js";
import { dealScore } from "../../ui/sheet.js";
import { t } from "../../ui/texts.js";
import { controls } from "../controls.js";
import { dailyResults } from "../daily.js";
import { Usher, wayBack } from "../event.js";
import { mayAskRematch, readiness, rematch } from "../starting.js";
import { canSeeHistory, historyLinks, reviewLink, tally } from "./evening.js";
import { confetti, faceAt, medallion, occasionLine, sound } from "./occasions.js";
import { outcomeOf } from "./outcome.js";
import { offerPicture } from "./picture.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../net/protocol.js").Result} Result
 * @typedef {import("../surface.js").Table} Table
 * @typedef {import("./outcome.js").Outcome} Outcome
 * @typedef {import("../controls.js").Actions} Actions
 */

export class ResultCard {
  /**
   * @param {Room} room
   * @param {() => void} leave for the waiting room
   * @param {() => boolean} mustNotCover whether the table is to stay wholly in sight at first
   */
  constructor(room, leave, mustNotCover) {
    this.mustNotCover = mustNotCover;
    this.room = room;
    this.leave = leave;
    this.usher = new Usher(room);
    /** Folded, it leaves the whole table in sight. */
    this.isFolded = false;
    /** The match whose end this page saw, and has not yet marked. @type {string | null} */
    this.unmarked = null;
    this.head = el("header", { class: "result-head" });
    this.standing = el("div");
    this.evening = el("div");
    this.details = el("div");
    this.next = el("p", { class: "result-next" });
    this.foot = el("div", { class: "result-actions" });
    this.fold = iconButton("down", "", { "data-do": "fold", onclick: () => this.toggle() });
    const more = el("details", {}, el("summary", {}, t("room.result.more")), this.details);
    const body = el("div", { class: "result-body" }, this.standing, this.evening, more);
    const attributes = { class: "result-card", "aria-label": t("room.result.title") };
    const card = el("section", attributes, this.head, this.fold, body, this.foot);
    this.element = el("div", { class: "result", hidden: true }, card);
    room.onUpdate(({ change }) => {
      if (!room.isPlaying) return;
      this.unmarked = room.match;
      if (change === "start" || change === undefined) this.isFolded = more.open = false;
    });
  }

  /**
   * @param {Result} result
   * @param {Table} table
   * @returns {string} its title
   */
  draw(result, table) {
    const { room, isFolded } = this;
    const outcome = outcomeOf(room, result, table);
    const faces = room.matchSeats.map((_, seat) => faceAt(room, seat));
    const rating =
      (room.info.public || room.info.in_club) &&
      t(result.rated ? "room.result.rated" : "room.result.unrated");
    const label = t(isFolded ? "room.result.unfold" : "room.result.fold");
    setAttributes(this.element, { "data-mood": outcome.mood, "data-folded": isFolded });
    setAttributes(this.fold, { "aria-label": label, title: label, "aria-expanded": String(!isFolded) });
    refill(this.head, [room.match, outcome, faces, rating], () => this.headOf(outcome, rating));
    refill(this.standing, [outcome, faces], () => this.standingOf(outcome));
    refill(this.evening, [room.info.evening, room.info.names], () => [tally(room)]);
    // A long list of seats leaves no room for the tally, if the last cards are to stay in sight.
    if (outcome.lines.length > 2) this.details.before(this.evening);
    else this.standing.after(this.evening);
    this.drawDetails(table);
    this.drawFoot(() => offerPicture(room, outcomeOf(room, result, table, null)));
    if (this.unmarked === room.match) this.mark(outcome);
    return outcome.title;
  }

  /** On a short screen the card would cover the very thing that has just ended the game. */
  foldIfCovering() {
    if (this.unmarked === this.room.match && this.mustNotCover()) this.isFolded = true;
  }

  /** @private */
  toggle() {
    this.isFolded = !this.isFolded;
    this.room.redraw();
  }

  /**
   * @private
   * @param {Outcome} outcome
   */
  mark({ mood }) {
    this.unmarked = null;
    sound(mood);
    this.element.querySelector(".confetti")?.remove();
    if (mood === "win" && this.room.matchSeat !== null) this.element.prepend(confetti());
  }

  /**
   * @private
   * @param {Outcome} outcome
   * @param {string | false} rating
   */
  headOf({ mood, title, reasons, occasion, heroes }, rating) {
    const lines = [...reasons, rating].flatMap((text) =>
      text ? el("span", {}, withSuitSigns(text), " ") : [],
    );
    return [
      heroes.length > 0 && medallion(this.room, mood, heroes),
      el("h2", { tabindex: -1 }, title),
      lines.length > 0 && el("p", { class: "result-reason" }, ...lines),
      occasion && occasionLine(this.room, occasion),
    ];
  }

  /**
   * @private
   * @param {Outcome} outcome
   */
  standingOf({ lines, unit }) {
    const { room } = this;
    const items = lines.map(({ seats, name, total, place, won, fool }) =>
      el(
        "li",
        { "data-winner": won, "data-fool": fool },
        place !== null && el("small", {}, won ? icon("crown") : String(place)),
        el("span", { class: "standing-faces" }, ...seats.map((seat) => faceElement(faceAt(room, seat)))),
        el("bdi", {}, name),
        el("b", {}, total),
      ),
    );
    return [unit && el("p", { class: "standing-unit" }, unit), el("ol", { class: "standing" }, ...items)];
  }

  /**
   * @private
   * @param {Table} table
   */
  drawDetails({ sheet, layout }) {
    const { room } = this;
    const href = `/matches/${room.match}`;
    /** @type {Actions} */
    const links = [
      canSeeHistory(room) && { id: "match", icon: "review", label: t("room.result.match"), href },
      ...(room.info.event || room.info.daily ? [] : historyLinks(room)),
    ];
    const last = sheet[sheet.length - 1];
    refill(this.details, [room.match, links, room.matchNames], () => [
      last && el("div", { class: "last-deal" }, dealScore(last, layout.sides, room.matchNames, layout.unit)),
      el("div", { class: "options" }, ...controls(links, "option")),
    ]);
  }

  /**
   * @private
   * @param {() => unknown} share
   */
  drawFoot(share) {
    const { room } = this;
    const mayRematch = mayAskRematch(room);
    const back = room.info.event ? wayBack(room) : room.info.daily !== null && dailyResults(room);
    /** @param {boolean} rotate */
    const again = (rotate) => () => rematch(room, rotate);
    /** @type {Actions} */
    const main = [
      mayRematch && { id: "rematch", look: "gold large", label: t("room.result.rematch"), run: again(false) },
      back && { ...back, icon: undefined, look: "gold large" },
    ];
    const hasPartners = room.info.sides.some((side) => side.length > 1);
    const seats = room.allowed.configure ? t("room.result.seats-and-rules") : t("room.result.seats");
    /** @type {Actions} */
    const others = [
      mayRematch &&
        hasPartners && { id: "rotate", icon: "swap", label: t("room.result.rotate"), run: again(true) },
      !back && { id: "seats", icon: "seat", label: seats, run: this.leave },
      this.usher.note !== "" && {
        id: "stay",
        icon: "pause",
        label: t("room.event.stay"),
        run: () => this.usher.stay(),
      },
      reviewLink(room),
      { id: "picture", icon: "share", label: t("room.picture.offer"), run: share },
    ];
    const next = back ? this.usher.note : nextMatchNote(room);
    refill(this.next, next, () => [next]);
    this.next.hidden = !next;
    refill(this.foot, [room.match, main, others], () => [
      this.next,
      ...controls(main),
      el("div", { class: "result-others" }, ...controls(others, "button quiet")),
    ]);
  }
}

/**
 * What the next match is waiting for.
 * @param {Room} room
 */
function nextMatchNote(room) {
  const free = room.freeSeats.length;
  if (free) return t("room.next.free", { free });
  return room.info.rematch.length || room.absentPlayers.length ? readiness(room) : "";
}
