/** The room between matches: the invitation, the seats, the rules, and the button that deals. */

import { el, refill } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { controls } from "../controls.js";
import { eventStatus } from "../event.js";
import { nameForm } from "../name-form.js";
import { historyLinks, tally } from "../result/evening.js";
import { readiness } from "../starting.js";
import { drawInvitation } from "./invite.js";
import { drawNextStep, takeAnySeat } from "./next-step.js";
import { drawSeats } from "./seats.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../controls.js").Actions} Actions
 */

export class WaitingRoom {
  /**
   * @param {Room} room
   * @param {import("../rules.js").Rules} rules
   * @param {() => void} showResult of the last match
   */
  constructor(room, rules, showResult) {
    this.room = room;
    this.rules = rules;
    this.showResult = showResult;
    this.ticker = 0;
    this.form = nameForm(room, () => takeAnySeat(room));
    this.title = el("h2");
    this.status = el("p", { class: "waiting-status" });
    this.welcome = el("div", { class: "panel welcome" }, this.form.element);
    this.seats = el("div", { class: "chairs inlay", role: "group", "aria-label": t("room.people.seated") });
    this.next = el("div", { class: "waiting-next" });
    this.invitation = el("div");
    this.houseRules = el("div");
    this.evening = el("section", { class: "panel" });
    /** @type {(title: string, body: HTMLElement) => HTMLElement} */
    const panel = (title, body) => el("section", { class: "panel" }, el("h2", {}, title), body);
    this.invitationPanel = panel(t("room.invite.title"), this.invitation);
    this.element = el(
      "div",
      { class: "waiting", hidden: true },
      el("section", { class: "gathering" }, this.title, this.status, this.welcome, this.seats, this.next),
      el(
        "div",
        { class: "waiting-panels" },
        this.invitationPanel,
        panel(t("room.rules.title"), this.houseRules),
        this.evening,
      ),
    );
  }

  draw() {
    const { room } = this;
    const { evening, names } = room.info;
    refill(this.title, this.rules.title, () => [this.rules.title]);
    this.drawStatus();
    this.welcome.hidden = room.you !== null;
    this.invitationPanel.hidden = room.you === null || room.info.event !== null;
    const submit = room.freeSeats.length ? t("room.seat.take") : t("room.name.come-in");
    refill(this.form.submit, submit, () => [submit]);
    drawSeats(this.seats, room);
    drawNextStep(this.next, room);
    drawInvitation(this.invitation, room);
    this.rules.draw(this.houseRules, false);
    /** @type {Actions} */
    const past = [
      room.info.result && {
        id: "last-result",
        icon: "flag",
        label: t("room.evening.last"),
        run: this.showResult,
      },
      ...historyLinks(room),
    ];
    this.evening.hidden = !past.some(Boolean);
    refill(this.evening, [evening, names, past], () => [
      el("h2", {}, t("room.evening.title")),
      tally(room),
      el("div", { class: "options" }, ...controls(past, "option")),
    ]);
  }

  /** @private */
  drawStatus() {
    const text = this.statusText();
    refill(this.status, text, () => [text]);
    clearTimeout(this.ticker);
    if (this.room.info.quick || this.room.info.event) this.ticker = setTimeout(() => this.drawStatus(), 250);
  }

  /** @private */
  statusText() {
    const { room } = this;
    const { allowed, info, countdowns } = room;
    if (info.event) return eventStatus(room);
    const [host, free] = [room.nameOf(info.host), room.freeSeats.length];
    if (info.quick && countdowns.starts_in !== undefined) {
      const seconds = Math.ceil(room.timeLeft(countdowns.starts_in) / 1000);
      if (!free) return t("room.waiting.starting");
      return t(room.seat === null ? "room.waiting.seat-kept" : "room.waiting.countdown", { host, seconds });
    }
    if (!room.you) return t("room.waiting.invited", { host });
    if (info.ended === "broken") return t("room.broken");
    if (free)
      return allowed.bot?.length ? t("room.waiting.fill", { free }) : t("room.waiting.free", { free });
    if (allowed.start && !info.rematch.length) return t("room.waiting.ready");
    if (room.seat === null && room.you !== info.host) return t("room.seat.none-left");
    return readiness(room) || t("room.waiting.for-host", { host });
  }
}
